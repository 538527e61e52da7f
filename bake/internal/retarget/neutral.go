package retarget

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// This file makes a neutral pose for a file that stores none.

// isNeutral reports whether a pose could be a T- or an A-pose: its knees are about
// straight, and its halves mirror each other.
func (h *humanoid) isNeutral(p pose) bool {
	const mostBend, mostLopsided = 30 * degree, 8 * degree
	upright := h.facing(p).Conjugate()
	for _, i := range []int{arm, leg} {
		l, r := h.limbs[leftSide][i], h.limbs[rightSide][i]
		for j := 1; j < len(l); j++ {
			if min(l[j-1], l[j], r[j-1], r[j]) < 0 {
				continue
			}
			a, b := upright.Rotate(p.bone(l[j-1], l[j])), upright.Rotate(p.bone(r[j-1], r[j]))
			if b[0] = -b[0]; angleBetween(a, b) > mostLopsided || i == leg && j <= foot && angleBetween(a, up.Mul(-1)) > mostBend {
				return false
			}
		}
	}
	return true
}

// borrowedPose returns a pose of the other file's rig that stands where the model does. With
// angles, its joints also take the rotations of the model's neutral pose.
func (m *Match) borrowedPose(angles bool) pose {
	rest := m.other.rest()
	p := make(pose, len(rest))
	for from, node := range m.inModel {
		parent := m.other.parent(from)
		if p[from] = p.world(parent, rest.local(parent, from)); node < 0 {
			continue
		}
		ours := m.model.reference[node]
		if angles {
			p[from] = about(rotationOf(ours).Mul(rotationOf(p[from]).Conjugate()), p.at(from)).Mul4(p[from])
		}
		if !m.model.inBody[node] {
			p[from] = movedTo(p[from], position(ours).Mul(1/m.Scale))
		}
	}
	if body := m.other.body; body != nil {
		reattach(p, m.other.Rig, body)
	}
	return p
}

// reattach puts the feet and hands that do not hang from their limbs back on them.
func reattach(p pose, r *Rig, body *humanoid) {
	for node, parent := range body.parents(r) {
		if parent != r.parent(node) {
			by := translation(position(p.world(parent, r.rest().local(parent, node))).Sub(p.at(node)))
			for below := range p {
				if r.holds(node, below) {
					p[below] = by.Mul4(p[below])
				}
			}
		}
	}
}

// straightener bends a humanoid's pose into a T, facing +Z.
type straightener struct {
	pose           pose
	parents, order []int
}

// turn rotates a joint with all below it.
func (s *straightener) turn(joint int, q mgl64.Quat) {
	m, below := about(q, s.pose.at(joint)), make([]bool, len(s.pose))
	for _, node := range s.order {
		if parent := s.parents[node]; node == joint || parent >= 0 && below[parent] {
			s.pose[node], below[node] = m.Mul4(s.pose[node]), true
		}
	}
}

// square takes out the twist that is left, by guessing that in a T-pose a joint's axes lie along the world's.
func (s *straightener) square(joint int) {
	q := rotationOf(s.pose[joint])
	s.turn(joint, squared(q).Mul(q.Conjugate()))
}

// limb points three joints along a direction, and twists the first so that the second bends toward a side.
func (s *straightener) limb(joints []int, along, bend mgl64.Vec3) {
	const clearBend = 20 * degree // enough to tell the hinge from the shape of the bones
	p := s.pose
	for i, joint := range joints[:2] {
		next := joints[i+1]
		if next < 0 {
			return
		}
		s.turn(joint, swing(p.bone(joint, next), along))
		if i == 0 && joints[2] >= 0 && angleBetween(p.bone(next, joints[2]), along) > clearBend {
			s.turn(joint, twist(p.bone(next, joints[2]), bend, along))
		}
		s.square(joint)
	}
}

// trunk stands the joints from the hips to the head upright.
func (s *straightener) trunk(joints []int) {
	// A longer spine than any humanoid's would take time, and gains nothing.
	const mostJoints = 16
	p := s.pose
	for i, joint := range joints[:min(len(joints), mostJoints)] {
		if i > 0 && i+1 < len(joints) && p.bone(joint, joints[i+1]).Y() > 0 {
			s.turn(joint, swing(p.bone(joint, joints[i+1]), up))
		}
		// The head has no bone to go by, but has the neck's axes if the joint before the neck does.
		if i > 1 && i+1 == len(joints) && turnBetween(p[joints[i-1]], p[joints[i-2]]) < sameDirection {
			s.turn(joint, rotationOf(p[joints[i-1]]).Mul(rotationOf(p[joint]).Conjugate()))
		}
		s.square(joint)
	}
}

// hand points a hand outward, with its thumb forward and a little down.
func (s *straightener) hand(l *half, outward mgl64.Vec3) {
	p, wrist := s.pose, l[arm][hand]
	if wrist < 0 {
		return
	}
	// Without fingers, it is taken to lie along the same axis as the forearm.
	along := rotationOf(p[wrist]).Mul(rotationOf(p[l[arm][forearm]]).Conjugate()).Rotate(outward)
	if knuckle := l.knuckle(); knuckle >= 0 {
		along = p.bone(wrist, knuckle)
	}
	if s.turn(wrist, swing(along, outward)); l[thumb][0] >= 0 {
		s.turn(wrist, twist(p.bone(wrist, l[thumb][0]), forward.Sub(up.Mul(0.5)), outward))
	}
	s.square(wrist)
}

// straightened returns a guess at the T-pose of a humanoid, from any pose and some frames of its clips.
func straightened(r *Rig, h *humanoid, samples []pose) pose {
	s := straightener{pose: slices.Clone(r.rest()), parents: h.parents(r)}
	s.order, _ = scene.ParentsFirst(s.parents)
	s.turn(h.hips(), h.facing(s.pose).Conjugate())
	s.trunk(slices.Concat(h.spine, h.neck[1:]))
	for side, outward := range []mgl64.Vec3{left, left.Mul(-1)} {
		l := &h.limbs[side]
		s.limb(l[arm][upperArm:], outward, forward)
		s.hand(l, outward)
		s.limb(l[leg][:], up.Mul(-1), forward.Mul(-1))
		s.flatten(l[leg], h.limbs[1-side][leg][foot], samples)
	}
	return s.pose
}

// flatten gives a foot the angles that it has when its ankle is lowest, and points it forward.
func (s *straightener) flatten(l limb, other int, samples []pose) {
	if l[foot] < 0 {
		return
	}
	planted := s.pose
	if len(samples) > 0 {
		planted = lowest(samples, l[foot])
	}
	// A foot that stays above the other by half its own length never stands.
	if l[toe] < 0 || other < 0 || planted.bone(other, l[foot]).Y() > planted.bone(l[foot], l[toe]).Len()/2 {
		s.square(l[foot])
		return
	}
	heading := twist(planted.bone(l[foot], l[toe]), forward, up)
	for _, joint := range l[foot:] {
		s.turn(joint, heading.Mul(rotationOf(planted[joint])).Mul(rotationOf(s.pose[joint]).Conjugate()))
	}
}

func lowest(samples []pose, node int) pose {
	return slices.MinFunc(samples, func(a, b pose) int { return cmp.Compare(a.at(node).Y(), b.at(node).Y()) })
}

// stood returns a pose moved over the origin, with its ankles as low as the clips ever have them.
func (h *humanoid) stood(p pose, samples []pose) pose {
	// A clip may never touch the ground, but no ankle is higher than this share of the leg, or than the foot is long.
	const highestAnkle = 0.45
	if !h.hasFeet() || len(samples) == 0 {
		return p
	}
	height := highestAnkle * h.legLength(p)
	for s := range noSide {
		l := h.limbs[s][leg]
		if height = math.Min(height, lowest(samples, l[foot]).at(l[foot]).Y()); l[toe] >= 0 {
			height = math.Min(height, p.bone(l[foot], l[toe]).Len())
		}
	}
	pelvis := h.pelvis(p)
	by := translation(mgl64.Vec3{-pelvis.X(), math.Max(height, 0) - h.ankles(p).Y(), -pelvis.Z()})
	moved := p.placed(by)
	if h.root >= 0 {
		moved[h.root] = movedTo(p[h.root], mgl64.Vec3{})
	}
	return moved
}
