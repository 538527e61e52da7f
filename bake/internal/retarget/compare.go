package retarget

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// bone is a node and its parent in the model, and their partners.
type bone struct {
	node, parent, from, fromParent int
}

// bones returns those of the model's body whose ends both have partners.
func (m *Match) bones() (bones []bone) {
	for node, l := range m.links {
		if body := m.model.body; body != nil && node == body.hips() {
			continue
		}
		if parent := m.model.parent(node); l.from >= 0 && m.model.inBody[node] && !m.model.props[node] && m.links[parent].from >= 0 {
			bones = append(bones, bone{node, parent, l.from, m.links[parent].from})
		}
	}
	return bones
}

// offset returns a bone in meters along its parent's axes, which no rotation of a joint changes.
func offset(p pose, parent, node int) mgl64.Vec3 {
	return rotationOf(p[parent]).Conjugate().Rotate(p.bone(parent, node))
}

// compare decides whether the two files have the same rig, and if not, how to correct for it.
func (m *Match) compare() {
	m.measureUnits()
	bones := m.bones()
	var first, samples []pose
	if !m.other.bound {
		first, samples = m.other.samples()
	}
	posed := !m.other.bound && m.isPosed(bones, first, samples)
	same := m.sameBones(bones, posed)
	if !same || !posed {
		units := m.Scale
		m.correct(bones, samples, posed)
		if m.Corrected = !same || m.rolled(bones); m.Corrected {
			return
		}
		m.Scale, m.doubts = units, nil
	}
	if m.Scale != 1 {
		m.warn("its skeleton is scaled by %.4g to match the model's", m.Scale)
	}
}

// measureUnits finds what differs when the same skeleton is exported in other units.
func (m *Match) measureUnits() {
	var scales []float64
	for node, l := range m.links {
		if l.from >= 0 {
			scales = appendRatio(scales, scaleOf(m.model.rest()[node]), scaleOf(m.other.rest()[l.from]))
		}
	}
	m.Scale = unitChange(m.sizeRatio())
	m.axes = unitChange(median(scales)) / m.Scale
}

// sizeRatio returns the length of a typical bone of the model over its partner's.
func (m *Match) sizeRatio() float64 {
	var ratios []float64
	for node, l := range m.links {
		if parent := m.model.parent(node); l.from >= 0 && parent >= 0 && m.links[parent].from >= 0 {
			ratios = appendRatio(ratios, m.model.rest().bone(parent, node).Len(), m.other.rest().bone(m.links[parent].from, l.from).Len())
		}
	}
	return median(ratios)
}

func appendRatio(ratios []float64, a, b float64) []float64 {
	if a > tiny && b > tiny {
		return append(ratios, a/b)
	}
	return ratios
}

// median returns 1 if there are no ratios.
func median(ratios []float64) float64 {
	if len(ratios) == 0 {
		return 1
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/2]
}

// unitChange returns 1 for a ratio that is too near 1 to be a change of unit.
func unitChange(ratio float64) float64 {
	if math.Abs(math.Log2(ratio)) < 1 {
		return 1
	}
	return ratio
}

// sameBones reports whether each bone has its partner's length, and its direction along the parent's
// axes. A clip may shift joints such as shoulders, so if a file stores a frame as its pose, it is
// enough that most bones agree, and that those within limbs nearly do.
func (m *Match) sameBones(bones []bone, posed bool) bool {
	// These are shares of a bone's own length plus the mean.
	const rounding, stretching = 0.005, 0.03
	if slices.ContainsFunc(m.links, func(l link) bool { return l.share != 0 }) {
		return false
	}
	mean, children := 0.0, make([]int, len(m.links))
	for _, b := range bones {
		mean += m.model.rest().bone(b.parent, b.node).Len() / float64(len(bones))
		children[b.parent]++
	}
	differ := 0
	for _, b := range bones {
		ours, theirs := offset(m.model.rest(), b.parent, b.node), offset(m.other.rest(), b.fromParent, b.from)
		gap, length := ours.Sub(theirs.Mul(m.Scale)).Len(), ours.Len()+mean
		if gap > stretching*length && children[b.parent] == 1 && children[b.node] > 0 {
			return false
		}
		if gap > rounding*length {
			differ++
		}
	}
	return differ == 0 || (posed || m.model.isPosed() || m.other.isPosed()) && 2*differ < len(bones)
}

// isPosed reports whether the stored pose is known not to be the one that the mesh was bound in.
func (r *Rig) isPosed() bool { return !slices.Equal(r.neutral, r.rest()) }

// sameDirection allows for the rounding of exporters.
const sameDirection = 1 * degree

// sameShape reports whether every bone points the same way in both neutral poses.
func (m *Match) sameShape(bones []bone) bool {
	return !slices.ContainsFunc(bones, func(b bone) bool {
		ours, theirs := m.model.neutral.bone(b.parent, b.node), m.other.neutral.bone(b.fromParent, b.from)
		return angleBetween(unit(ours), unit(theirs)) > sameDirection
	})
}

// isPosed reports whether a file without a skin stores a frame of a clip in place of a neutral pose.
func (m *Match) isPosed(bones []bone, first, samples []pose) bool {
	rest := m.other.rest()
	if body := m.other.body; body != nil && !body.isNeutral(rest) {
		return true
	}
	differs := func(p pose, node int) bool {
		parent := m.other.parent(node)
		return turnBetween(p.local(parent, node), rest.local(parent, node)) > sameDirection
	}
	isStored := func(p pose) bool {
		return !slices.ContainsFunc(m.links, func(l link) bool { return l.from >= 0 && differs(p, l.from) })
	}
	if !slices.ContainsFunc(first, isStored) {
		return false
	}
	if !m.sameShape(bones) {
		return true
	}
	return !m.showsOtherAxes(samples)
}

// showsOtherAxes looks at a stored pose that has the model's shape, but some joints rotated
// differently. It reports whether those have other axes, and are not just posed: they are
// most of the joints, or one of them never moves in the clips.
func (m *Match) showsOtherAxes(samples []pose) bool {
	rest, turned, total := m.other.rest(), 0, 0
	for node, l := range m.links {
		if l.from < 0 || m.model.props[node] || !m.model.inBody[node] && !m.model.carries[node] {
			continue
		}
		if total++; turnBetween(m.model.neutral[node], rest[l.from]) <= sameDirection {
			continue
		}
		if turned++; !slices.ContainsFunc(samples, func(p pose) bool { return turnBetween(p[l.from], rest[l.from]) > sameDirection }) {
			return true
		}
	}
	return turned > 1 && 2*turned > total
}

// rolled reports whether joints are turned about their own bones, which leaves all offsets the same.
func (m *Match) rolled(bones []bone) bool {
	// Between two poses of one rig, a limb's twist can be told only roughly.
	most, sameShape := 60*degree, m.sameShape(bones)
	if sameShape {
		most = 2 * sameDirection
	}
	for node, l := range m.links {
		if l.from < 0 || !m.model.carries[node] || m.model.props[node] || !sameShape && (m.model.body == nil || !m.swings(node)) {
			continue
		}
		if turnBetween(m.turns[node].Mat4().Mul4(m.model.reference[node]), m.other.reference[l.from]) > most {
			return true
		}
	}
	return false
}

// sameAxes reports whether the two files follow one convention for the axes of
// their joints: they have the same names, and most bones leave their parents the same way.
func (m *Match) sameAxes(bones []bone) bool {
	const anatomy = 30 * degree // how much two characters may differ
	agree := 0
	for _, b := range bones {
		ours, theirs := offset(m.model.rest(), b.parent, b.node), offset(m.other.rest(), b.fromParent, b.from)
		if m.links[b.node].by != ByRole && angleBetween(unit(ours), unit(theirs)) < anatomy {
			agree++
		}
	}
	return 5*agree >= 4*len(bones)
}
