package retarget

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
)

// correct works out how to carry a clip from one rig to a different one.
func (m *Match) correct(bones []bone, samples []pose, posed bool) {
	m.doubts, m.heading, m.parents = map[int]string{}, mgl64.QuatIdent(), m.model.scene.Parents()
	if body := m.model.body; body != nil {
		m.parents = body.parents(m.model.Rig)
	}
	m.order, _ = scene.ParentsFirst(m.parents)
	m.Scale, m.size = m.legRatio(), m.sizeRatio()
	m.chooseReference(bones, samples, posed)
	m.align()
}

func (m *Match) chooseReference(bones []bone, samples []pose, posed bool) {
	ours, theirs := m.model.body, m.other.body
	switch {
	case posed && m.sameAxes(bones):
		if m.other.reference = m.borrowedPose(true); theirs != nil {
			m.other.reference = theirs.stood(m.other.reference, samples)
		}
		return
	case ours == nil && posed && !m.sameShape(bones):
		m.other.reference, m.guessed = m.borrowedPose(false), true
		return
	case ours == nil:
		m.heading = m.bestHeading(bones)
		m.other.reference = m.other.neutral.placed(m.heading.Mat4())
		return
	case posed && !theirs.isNeutral(m.other.neutral):
		m.other.reference, m.guessed = theirs.stood(straightened(m.other.Rig, theirs, samples), samples), true
	}
	// Some exports store a body on its back, and stand it up in the clips. The
	// reference is then stood up too, but the clips are only ever turned about +Y.
	front := squared(ours.facing(m.model.reference))
	turn := front.Mul(squared(theirs.facing(m.other.reference)).Conjugate())
	m.other.reference = m.other.reference.placed(turn.Mat4())
	if angleBetween(turn.Rotate(up), up) < sameDirection {
		m.heading = turn
	} else {
		m.heading = twist(forward, front.Rotate(forward), up)
	}
	if !ours.hasFeet() || !theirs.hasFeet() {
		m.Scale = median(appendRatio(nil, m.model.pelvisHeight(), m.other.pelvisHeight()))
	}
}

// bestHeading returns the quarter turns about +Y that make the other's bones point most like the model's.
func (m *Match) bestHeading(bones []bone) mgl64.Quat {
	// clearly is how much better, for each bone, a turn must be than none.
	const clearly = 0.2
	best, most := mgl64.QuatIdent(), math.Inf(-1)
	for quarters := range 4 {
		turn, agreement := mgl64.QuatRotate(float64(quarters)*math.Pi/2, up), 0.0
		if quarters == 0 {
			agreement = clearly * float64(len(bones))
		}
		for _, b := range bones {
			agreement += unit(m.model.neutral.bone(b.parent, b.node)).Dot(unit(turn.Rotate(m.other.neutral.bone(b.fromParent, b.from))))
		}
		if agreement > most {
			best, most = turn, agreement
		}
	}
	return best
}

// legRatio returns the length of the model's legs over the other's. The leg of a
// creature that is no humanoid is the run of bones that comes down to its lowest joint.
func (m *Match) legRatio() float64 {
	ours, theirs := m.model.neutral, m.other.neutral
	if a, b := m.model.body, m.other.body; a != nil && a.hasFeet() && b.hasFeet() {
		return median(appendRatio(nil, a.legLength(ours), b.legLength(theirs)))
	}
	isEnd := func(node int) bool {
		return m.links[node].from >= 0 && m.model.inBody[node] && m.links[m.model.parent(node)].from >= 0
	}
	node := -1
	for n := range m.links {
		if isEnd(n) && (node < 0 || ours.at(n).Y() < ours.at(node).Y()) {
			node = n
		}
	}
	var a, b float64
	for ; node >= 0 && isEnd(node); node = m.model.parent(node) {
		parent := m.model.parent(node)
		// A bone that is nearer level than upright is a foot, or else the back, where the leg ends.
		if d := ours.bone(node, parent); d.Y() > d.Len()/2 {
			a, b = a+d.Len(), b+theirs.bone(m.links[node].from, m.links[parent].from).Len()
		} else if a > 0 {
			break
		}
	}
	if a <= tiny || b <= tiny {
		return m.sizeRatio()
	}
	return a / b
}

// aim is the way that one of the model's bones points in each reference pose.
type aim struct {
	ours, theirs mgl64.Vec3
}

// align turns each bone to point as its partner does, which makes an A-pose a T-pose.
// A humanoid's trunk and feet are left alone: they differ by the character's build, not by its pose.
func (m *Match) align() {
	const mostTurn = 110 * degree // arms may hang down, a quarter turn from a T
	var feet []int
	if body := m.model.body; body != nil {
		m.aims, feet = m.limbAims(), []int{body.limbs[leftSide][leg][foot], body.limbs[rightSide][leg][foot]}
	} else {
		m.aims = m.chainAims()
	}
	m.turns = make([]mgl64.Quat, len(m.links))
	for _, node := range m.order {
		turn := mgl64.QuatIdent()
		if parent := m.parents[node]; parent >= 0 && !slices.Contains(feet, node) {
			turn = m.turns[parent]
		}
		if a, ok := m.aims[node]; ok {
			turn = swing(turn.Rotate(a.ours), a.theirs).Mul(turn)
		}
		if m.turns[node] = turn; m.swings(node) && m.ownTurn(node) > mostTurn && m.links[node].by != ByHand {
			m.doubts[node] = fmt.Sprintf("points %.0f degrees away from it", m.ownTurn(node)/degree)
		}
	}
}

func (m *Match) swings(node int) bool {
	_, ok := m.aims[node]
	return ok
}

// ownTurn returns how far a node's bone was turned beyond its parent's turn.
func (m *Match) ownTurn(node int) float64 {
	if parent := m.parents[node]; parent >= 0 {
		return angleOf(m.turns[node].Mul(m.turns[parent].Conjugate()))
	}
	return angleOf(m.turns[node])
}

// addAim adds the bone from a node to a tip, if both have partners.
func (m *Match) addAim(aims map[int]aim, node, tip int) bool {
	if node < 0 || tip < 0 || m.links[node].from < 0 || m.links[tip].from < 0 {
		return false
	}
	aims[node] = aim{m.model.reference.bone(node, tip), m.other.reference.bone(m.links[node].from, m.links[tip].from)}
	return true
}

// chainAims returns the bones of the body that lead to just one joint.
func (m *Match) chainAims() map[int]aim {
	aims, children := map[int]aim{}, make([]int, len(m.links))
	for _, b := range m.bones() {
		if children[b.parent]++; children[b.parent] == 1 {
			m.addAim(aims, b.parent, b.node)
		} else {
			delete(aims, b.parent)
		}
		if !m.other.holds(b.fromParent, b.from) && m.links[b.node].by != ByHand {
			m.doubts[b.node] = fmt.Sprintf("does not hang from %q", m.other.name(b.fromParent))
		}
	}
	return aims
}

func (m *Match) limbAims() map[int]aim {
	aims := map[int]aim{}
	for s := range noSide {
		ours, theirs := &m.model.body.limbs[s], &m.other.body.limbs[s]
		m.addLimb(aims, ours[arm][upperArm:], theirs[arm][upperArm:])
		m.addLimb(aims, ours[leg][:toe], theirs[leg][:toe])
		// The finger must be the same one on both hands.
		for _, i := range knuckles {
			if m.addAim(aims, ours[arm][hand], ours[i][0]) {
				break
			}
		}
		for _, finger := range ours[thumb:] {
			m.addAim(aims, finger[0], finger[1])
			m.addAim(aims, finger[1], finger[2])
		}
	}
	return aims
}

// addLimb adds the two long bones of an arm or a leg. Where a rig lacks the joint at the end of one, its mesh shows the way.
func (m *Match) addLimb(aims map[int]aim, ours, theirs []int) {
	for i, node := range ours[:2] {
		if node < 0 || m.links[node].from < 0 || m.addAim(aims, node, ours[i+1]) {
			continue
		}
		aims[node] = aim{m.model.reach(node, ours[i+1]), m.other.reach(m.links[node].from, theirs[i+1])}
	}
}

// knuckles are the middle and index fingers, which show which way a hand points.
var knuckles = []int{thumb + 2, thumb + 1}

// knuckle returns the first joint of one of them, or -1.
func (l *half) knuckle() int {
	if i := slices.IndexFunc(knuckles, func(i int) bool { return l[i][0] >= 0 }); i >= 0 {
		return l[knuckles[i]][0]
	}
	return -1
}

// reach returns the way from a joint to its tip in the reference pose. Without a
// tip, it is the way to the middle of the vertices below the joint, or else zero.
func (f *figure) reach(joint, tip int) (sum mgl64.Vec3) {
	if tip >= 0 {
		return f.reference.bone(joint, tip)
	}
	for p := range f.vertices(joint) {
		sum = sum.Add(p.Sub(f.reference.at(joint)))
	}
	return sum
}

// vertices yields those that go with a joint or with a node below it, in the reference pose.
func (f *figure) vertices(joint int) iter.Seq[mgl64.Vec3] {
	return func(yield func(mgl64.Vec3) bool) {
		for _, part := range f.scene.Parts {
			for v, p := range part.Mesh.Positions {
				bone := part.Bone(f.scene, part.MainBone(uint32(v)))
				if f.holds(joint, bone.Node) && !yield(transform(f.reference[bone.Node], transform(bone.Bind, surface.Double(p)))) {
					return
				}
			}
		}
	}
}
