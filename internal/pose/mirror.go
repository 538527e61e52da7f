package pose

import (
	"cmp"
	"slices"

	"github.com/ebitenvat/vat/internal/finite"
)

// Mirror exchanges left and right in the poses of a rig. It is found from the
// names of the joints and from a pose that is its own mirror image.
type Mirror struct {
	Joints []Reflection
	Morphs []int // the morph target whose weight each one takes
	// Across is the unit normal of the mirror, which goes through the model's origin.
	Across Vector
}

// Reflection makes a joint's mirrored transform from the transform of joint From.
type Reflection struct {
	From int

	before, after Quaternion
	move          Matrix // takes the translation
	stretch       Matrix // takes the scale
}

// Mirror returns nil if no joint has a counterpart on the other side.
func (r *Rig) Mirror() *Mirror { return r.mirror() }

func newMirror(s *Skeleton) *Mirror {
	named, rest := pairJoints(s.Joints, nil), newStance(s.Joints, nil)
	m := &Mirror{Across: rest.mirrorNormal(named)}
	// A mesh is bound in a symmetric pose, but a file's rest pose is often a frame of a clip.
	// Where that is all there is, as with rigid parts, the joints' own axes may be mirror images.
	at, square, least := rest, false, float32(finite.Largest)
	for i, candidate := range [...]*stance{newStance(s.Joints, boundRotations(s, rest)), rest, rest} {
		if _, misfit := candidate.reflections(s.Joints, named, m.Across, i == 2); misfit < least {
			at, square, least = candidate, i == 2, misfit/2-float32(1e-3*rest.size) // a later one must be plainly better
		}
	}
	pairs := pairJoints(s.Joints, func(a, b int) bool {
		const near = 0.01 // of the model's size
		p, q := at.joints[a].position, at.joints[b].position
		return p.Minus(q).Length() > 2*near*at.size && p.Plus(m.Across, -2*p.Dot(m.Across)).Minus(q).Length() < near*at.size
	})
	m.Joints, _ = at.reflections(s.Joints, pairs, m.Across, square)
	if !slices.ContainsFunc(pairs, func(pair int) bool { return pair != unpaired && pairs[pair] != pair }) {
		return nil
	}
	for i := range s.Morphs {
		m.Morphs = append(m.Morphs, i)
	}
	pairNames(slices.Clone(m.Morphs), func(i int) string { return s.Morphs[i].Name }, func(left, right int) {
		if m.Morphs[left] == left && m.Morphs[right] == right {
			m.Morphs[left], m.Morphs[right] = right, left
		}
	})
	return m
}

// stance is a pose in model space.
type stance struct {
	joints []standing
	size   float32 // the farthest that a joint is from the origin
}

// standing is a joint whose matrix is its rotation times its scale, which is negative if it is mirrored.
type standing struct {
	position Vector
	rotation Quaternion
	scale    float32
}

// splitScale returns a uniform scale, and the half turn that makes its signs those of s.
func splitScale(s [3]float32) (float32, Quaternion) {
	scale := cmp.Or(VectorOf(s).Largest(), 1)
	x, y, z := s[0] < 0, s[1] < 0, s[2] < 0
	if x != y != z {
		scale = -scale
	}
	switch {
	case x == y && y == z:
		return scale, identity
	case y == z:
		return scale, Quaternion{x: 1}
	case x == z:
		return scale, Quaternion{y: 1}
	}
	return scale, Quaternion{z: 1}
}

// newStance returns the rest pose, with other rotations for some joints.
func newStance(joints []Joint, rotations map[int]Quaternion) *stance {
	s := &stance{}
	for i := range joints {
		rest, above := &joints[i].Rest, s.of(joints[i].Parent)
		scale, half := splitScale(rest.Scale)
		rotation, ok := rotations[i]
		if !ok {
			rotation = above.rotation.After(QuaternionOf(&rest.Rotation)).After(half).Unit()
		}
		position := above.position.Plus(above.rotation.Rotate(VectorOf(rest.Translation)), above.scale)
		s.joints, s.size = append(s.joints, standing{position, rotation, above.scale * scale}), max(s.size, position.Length())
	}
	return s
}

// of returns the model's own space for -1.
func (s *stance) of(joint int) standing {
	if joint < 0 {
		return standing{rotation: identity, scale: 1}
	}
	return s.joints[joint]
}

// boundRotations returns how the joints that turn were turned when the mesh was bound to them.
func boundRotations(s *Skeleton, rest *stance) map[int]Quaternion {
	rotations, upright := map[int]Quaternion{}, identity
	for _, bone := range slices.SortedStableFunc(slices.Values(s.Bones), func(a, b Bone) int { return a.Joint - b.Joint }) {
		if _, seen := rotations[bone.Joint]; seen || s.Joints[bone.Joint].Moves&Rotation == 0 {
			continue
		}
		bind := MatrixOf(&bone.Bind)
		if bind.Volume() < 0 {
			bind.ScaleAxes(-1)
		}
		q := RotationOfAxes(bind.Y, bind.Z).inverse()
		if len(rotations) == 0 {
			// The mesh's axes are the model's in some order, and the topmost joint is turned least from its place.
			turn := rest.joints[bone.Joint].rotation.After(q.inverse())
			y := nearestAxis(turn.Rotate(Vector{Y: 1}))
			upright = RotationOfAxes(y, nearestAxis(turn.Rotate(Vector{Z: 1}).Across(y)))
		}
		rotations[bone.Joint] = upright.After(q)
	}
	return rotations
}

func nearestAxis(v Vector) Vector {
	switch v.Largest() {
	case abs(v.X):
		return Vector{X: v.X}.Unit()
	case abs(v.Y):
		return Vector{Y: v.Y}.Unit()
	}
	return Vector{Z: v.Z}.Unit()
}

// mirrorNormal returns +X, unless the pairs plainly lie along Z, as in a model that faces sideways.
func (s *stance) mirrorNormal(pairs []int) Vector {
	var x, z float32
	for i, pair := range pairs {
		if pair != unpaired {
			apart := s.joints[i].position.Minus(s.joints[pair].position)
			x, z = x+abs(apart.X), z+abs(apart.Z)
		}
	}
	if z > 3*x {
		return Vector{Z: 1}
	}
	return Vector{X: 1}
}

// reflections takes the stance to be its own mirror image. With square, a joint whose axes
// are nearly those of its counterpart's image is taken to have just those. The misfit is
// how far, in sum, the joints that turn are from where their parents' images would put them.
func (s *stance) reflections(joints []Joint, pairs []int, across Vector, square bool) (list []Reflection, misfit float32) {
	// An exchange takes a joint's space to that of its counterpart's image, with a scale of -1. The first is the model's.
	exchanges := make([]Quaternion, 1+len(joints))
	exchanges[0] = quaternionFrom(across, 0)
	local := func(joint int) Quaternion {
		return s.of(joints[joint].Parent).rotation.inverse().After(s.joints[joint].rotation)
	}
	for i, pair := range pairs {
		if pair == unpaired {
			list = append(list, Reflection{From: i, before: identity, after: identity, move: UnitMatrix, stretch: UnitMatrix})
			continue
		}
		own, other := &joints[i], &joints[pair]
		outer, turns := exchanges[1+own.Parent], (own.Moves|other.Moves)&Rotation != 0
		if exchanges[1+i] = local(pair).inverse().After(outer).After(local(i)).Unit(); square && turns {
			exchanges[1+i] = squared(exchanges[1+i])
		}
		f := newReflection(own, other, outer, exchanges[1+i], -s.of(other.Parent).scale/s.of(own.Parent).scale)
		if turns {
			off := f.move.Point(VectorOf(other.Rest.Translation)).Minus(VectorOf(own.Rest.Translation))
			misfit += float32(off.Length() * abs(s.of(own.Parent).scale))
		}
		if f.From = pair; (own.Moves|other.Moves)&Translation == 0 {
			// What never slides stays where it is, as a scabbard on one hip must.
			f.move = Matrix{Origin: VectorOf(own.Rest.Translation)}
		}
		list = append(list, f)
	}
	return list, misfit
}

// squared returns the half turn about an axis, or the identity, that is within 80° of q. If none is, it returns q.
func squared(q Quaternion) Quaternion {
	for _, square := range [...]Quaternion{{x: 1}, {y: 1}, {z: 1}, identity} {
		if abs(q.Dot(square)) > 0.766 {
			return square
		}
	}
	return q
}

// newReflection takes the exchanges of the joints' parents and of the joints, and the parents' ratio of scales.
func newReflection(own, other *Joint, outer, inner Quaternion, scale float32) Reflection {
	_, ownHalf := splitScale(own.Rest.Scale)
	_, otherHalf := splitScale(other.Rest.Scale)
	f := Reflection{before: outer.inverse(), after: otherHalf.After(inner).After(ownHalf.inverse())}
	if !(abs(scale) > 1e-9 && abs(scale) < 1e9) {
		scale = -1
	}
	f.move.set(&Transform{Rotation: f.before.Array(), Scale: [3]float32{scale, scale, scale}})
	// Each axis takes its scale from the counterpart's axis that it lies along.
	for i, axis := range [...]Vector{UnitMatrix.X, UnitMatrix.Y, UnitMatrix.Z} {
		along := nearestAxis(inner.Rotate(axis))
		ratio := float32(1)
		from := Vector{abs(along.X), abs(along.Y), abs(along.Z)}
		if rest := from.Dot(VectorOf(other.Rest.Scale)); abs(rest) > 1e-9 && own.Rest.Scale[i] != 0 {
			ratio = own.Rest.Scale[i] / rest
		}
		f.stretch.X, f.stretch.Y, f.stretch.Z = f.stretch.X.Plus(axis, from.X*ratio), f.stretch.Y.Plus(axis, from.Y*ratio), f.stretch.Z.Plus(axis, from.Z*ratio)
	}
	return f
}
