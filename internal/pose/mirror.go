package pose

import (
	"cmp"
	"slices"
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

	before, after quaternion
	move          Matrix // takes the translation
	stretch       Matrix // takes the scale
}

// Mirror returns nil if no joint has a counterpart on the other side.
func (r *Rig) Mirror() *Mirror { return r.mirror() }

func newMirror(s *Skeleton) *Mirror {
	named := pairJoints(s.Joints, nil)
	at := newStance(s.Joints, nil)
	m := &Mirror{Across: at.across(named)}
	// A file's rest pose is often a frame of a clip, but its mesh was bound in a symmetric one.
	if bound := newStance(s.Joints, boundRotations(s, at)); bound.asymmetry(named, m.Across) <= at.asymmetry(named, m.Across)+float32(1e-3*at.size) {
		at = bound
	}
	pairs := pairJoints(s.Joints, func(a, b int) bool {
		const near = 0.01 // of the model's size
		apart := at.joints[a].position.minus(at.joints[b].position).length()
		return apart > 2*near*at.size && at.gap(a, b, m.Across) < near*at.size
	})
	paired := false
	for i, pair := range pairs {
		paired = paired || pair != i && pair != unpaired
		m.Joints = append(m.Joints, at.reflection(s.Joints, pairs, i, m.Across))
	}
	if !paired {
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
	rotation quaternion
	scale    float32
}

// splitScale returns a uniform scale, and the half turn that makes its signs those of s.
func splitScale(s [3]float32) (float32, quaternion) {
	scale := cmp.Or(VectorOf(s).Largest(), 1)
	x, y, z := s[0] < 0, s[1] < 0, s[2] < 0
	if x != y != z {
		scale = -scale
	}
	switch {
	case x == y && y == z:
		return scale, identity
	case y == z:
		return scale, quaternion{x: 1}
	case x == z:
		return scale, quaternion{y: 1}
	}
	return scale, quaternion{z: 1}
}

// newStance returns the rest pose, with other rotations for some joints.
func newStance(joints []Joint, rotations map[int]quaternion) *stance {
	s := &stance{}
	for i := range joints {
		rest, above := &joints[i].Rest, s.of(joints[i].Parent)
		scale, half := splitScale(rest.Scale)
		rotation, ok := rotations[i]
		if !ok {
			rotation = above.rotation.after(quaternionOf(&rest.Rotation)).after(half).unit()
		}
		position := above.position.plus(above.rotation.rotate(VectorOf(rest.Translation)), above.scale)
		s.joints, s.size = append(s.joints, standing{position, rotation, above.scale * scale}), max(s.size, position.length())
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

// boundRotations returns how the joints of the main skin were turned when it was bound.
func boundRotations(s *Skeleton, rest *stance) map[int]quaternion {
	// A bone's matrix holds the size of its mesh, which tells the bones of one skin from others.
	size := func(b *Bone) float32 {
		m := MatrixOf(&b.Bind)
		return float32(m.stretch() * abs(rest.joints[b.Joint].scale))
	}
	var skin []Bone
	for seen := []float32(nil); len(seen) < 16; { // a model with more skins than this is made of rigid parts
		known := func(b Bone, k float32) bool { return abs(size(&b)-k) <= 1e-3*k }
		i := slices.IndexFunc(s.Bones, func(b Bone) bool {
			return !slices.ContainsFunc(seen, func(k float32) bool { return known(b, k) })
		})
		if i < 0 {
			break
		}
		seen = append(seen, size(&s.Bones[i]))
		if same := slices.DeleteFunc(slices.Clone(s.Bones), func(b Bone) bool { return !known(b, seen[len(seen)-1]) }); len(same) > len(skin) {
			skin = same
		}
	}
	slices.SortStableFunc(skin, func(a, b Bone) int { return a.Joint - b.Joint })
	rotations, upright := map[int]quaternion{}, identity
	for i := range skin {
		bind := MatrixOf(&skin[i].Bind)
		if bind.volume() < 0 {
			bind.scaleAxes(-1)
		}
		q := rotationOfAxes(bind.Y, bind.Z).inverse()
		if i == 0 {
			// The mesh's axes are the model's in some order, and the topmost joint is turned least from its place.
			turn := rest.joints[skin[0].Joint].rotation.after(q.inverse())
			y := nearestAxis(turn.rotate(Vector{Y: 1}))
			upright = rotationOfAxes(y, nearestAxis(turn.rotate(Vector{Z: 1}).across(y)))
		}
		rotations[skin[i].Joint] = upright.after(q)
	}
	return rotations
}

func nearestAxis(v Vector) Vector {
	switch v.Largest() {
	case abs(v.X):
		return Vector{X: v.X}.unit()
	case abs(v.Y):
		return Vector{Y: v.Y}.unit()
	}
	return Vector{Z: v.Z}.unit()
}

// across returns +X, unless the pairs plainly lie along Z, as in a model that faces sideways.
func (s *stance) across(pairs []int) Vector {
	var x, z float32
	for i, pair := range pairs {
		if pair != unpaired {
			apart := s.joints[i].position.minus(s.joints[pair].position)
			x, z = x+abs(apart.X), z+abs(apart.Z)
		}
	}
	if z > 3*x {
		return Vector{Z: 1}
	}
	return Vector{X: 1}
}

// gap returns how far one joint is from the mirror image of another.
func (s *stance) gap(a, b int, across Vector) float32 {
	p := s.joints[a].position
	return p.plus(across, -2*p.dot(across)).minus(s.joints[b].position).length()
}

func (s *stance) asymmetry(pairs []int, across Vector) (sum float32) {
	for i, pair := range pairs {
		if pair != unpaired {
			sum += s.gap(i, pair, across)
		}
	}
	return sum
}

// exchange returns the rotation and the scale that take a joint's space to that of
// its counterpart's mirror image. A reflection is a half turn and a scale of -1.
func (s *stance) exchange(joint, pair int, across Vector) (quaternion, float32) {
	own, other := s.of(joint), s.of(pair)
	return other.rotation.inverse().after(quaternionFrom(across, 0)).after(own.rotation).unit(), -own.scale / other.scale
}

func (s *stance) reflection(joints []Joint, pairs []int, joint int, across Vector) Reflection {
	pair := pairs[joint]
	if pair == unpaired {
		return Reflection{From: joint, before: identity, after: identity, move: unitMatrix, stretch: unitMatrix}
	}
	own, other := &joints[joint], &joints[pair]
	outer, scale := s.exchange(own.Parent, other.Parent, across)
	inner, _ := s.exchange(joint, pair, across)
	_, ownHalf := splitScale(own.Rest.Scale)
	_, otherHalf := splitScale(other.Rest.Scale)
	f := Reflection{From: pair, before: outer.inverse(), after: otherHalf.after(inner).after(ownHalf.inverse())}
	if !(abs(scale) > 1e-9 && abs(scale) < 1e9) {
		scale = -1
	}
	f.move.set(Vector{}, f.before, Vector{1 / scale, 1 / scale, 1 / scale})
	if (own.Moves|other.Moves)&Translation == 0 {
		// What never slides stays where it is, as a scabbard on one hip must.
		f.move = Matrix{Origin: VectorOf(own.Rest.Translation)}
	}
	// Each axis takes its scale from the counterpart's axis that it lies along.
	for i, axis := range [...]Vector{unitMatrix.X, unitMatrix.Y, unitMatrix.Z} {
		along := nearestAxis(inner.rotate(axis))
		ratio := float32(1)
		from := Vector{abs(along.X), abs(along.Y), abs(along.Z)}
		if rest := from.dot(VectorOf(other.Rest.Scale)); abs(rest) > 1e-9 && own.Rest.Scale[i] != 0 {
			ratio = own.Rest.Scale[i] / rest
		}
		f.stretch.X, f.stretch.Y, f.stretch.Z = f.stretch.X.plus(axis, from.X*ratio), f.stretch.Y.plus(axis, from.Y*ratio), f.stretch.Z.plus(axis, from.Z*ratio)
	}
	return f
}
