package retarget

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// transfer carries poses between different rigs.
type transfer struct {
	*Match
	joints []joint // of each of the model's nodes
	// unturn and unscale undo the rotation and scale of each of the other's nodes in its reference.
	unturn  []mgl64.Quat
	unscale []float64
	legs    *legs // nil unless both are humanoids
}

// joint is how one of the model's nodes is posed.
type joint struct {
	local   mgl64.Mat4 // in its parent, in the reference pose
	aligned mgl64.Mat4 // in the world, once turned to the other's reference
	// A joint that slides copies its partner's translation too. That is measured from place, the partner's
	// reference position in the space of the anchor node, or of the world for -1.
	slides bool
	anchor int
	place  mgl64.Vec3
}

func (m *Match) newTransfer() *transfer {
	t := &transfer{Match: m, joints: make([]joint, len(m.links))}
	for _, world := range m.other.reference {
		t.unturn, t.unscale = append(t.unturn, rotationOf(world).Conjugate()), append(t.unscale, median(appendRatio(nil, 1, scaleOf(world))))
	}
	anchors := slices.Repeat([]int{-1}, len(m.links))
	for _, node := range m.order {
		parent, from := m.parents[node], m.links[node].from
		j := joint{local: m.model.reference.local(parent, node), aligned: m.turns[node].Mat4().Mul4(m.model.reference[node]), anchor: -1}
		if parent >= 0 {
			j.anchor = anchors[parent]
		}
		if anchors[node] = j.anchor; from >= 0 {
			anchors[node] = from
			j.slides, j.place = j.anchor < 0 || m.other.holds(j.anchor, from), position(m.other.reference.local(j.anchor, from))
		}
		t.joints[node] = j
	}
	if body := m.model.body; body != nil {
		// A humanoid keeps its bones' lengths, and its legs place its hips.
		for _, node := range body.joints() {
			t.joints[node].slides = false
		}
		t.legs = m.newLegs()
	}
	return t
}

// joints returns all that have a role, but for the root.
func (h *humanoid) joints() []int {
	nodes := slices.Concat(h.spine, h.neck)
	for s := range noSide {
		for _, l := range h.limbs[s] {
			nodes = append(nodes, l[:]...)
		}
	}
	return slices.DeleteFunc(nodes, func(node int) bool { return node < 0 })
}

// pose sets p from a pose of the other file, which it changes.
func (t *transfer) pose(p, from pose) {
	heading := t.heading.Mat4()
	for node := range from {
		from[node] = heading.Mul4(from[node])
	}
	turnOf := func(node int) mgl64.Quat { return rotationOf(from[node]).Mul(t.unturn[node]) }
	for _, node := range t.order {
		j, l := &t.joints[node], t.links[node]
		if p[node] = p.world(t.parents[node], j.local); l.from < 0 {
			continue
		}
		at, turn := p.at(node), turnOf(l.from)
		if l.share != 0 {
			turn = mgl64.QuatSlerp(turn, turnOf(l.toward), l.share)
		}
		if j.slides {
			at = at.Add(from.at(l.from).Sub(position(from.world(j.anchor, translation(j.place)))).Mul(t.Scale))
		}
		p[node] = movedTo(turn.Mat4().Mul4(scaling(scaleOf(from[l.from])*t.unscale[l.from])).Mul4(j.aligned), at)
	}
	if t.legs != nil {
		t.legs.stand(p, from)
	}
}
