package pose

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
)

// Local returns a joint's transform relative to its parent. It has the same bits on every architecture.
func (b *Blend) Local(joint int) Transform {
	translation, rotation, scale, _ := b.local(joint)
	return Transform{Translation: translation.Vec3(), Rotation: rotation.array(), Scale: scale.Vec3()}
}

func (b *Blend) local(joint int) (translation Vector, rotation quaternion, scale Vector, flips uint64) {
	if b.joints != nil {
		t := &b.joints[joint]
		return VectorOf(t.Translation), quaternionOf(&t.Rotation), VectorOf(t.Scale), 0
	}
	j := &b.rig.Joints[joint]
	translation, rotation, scale = VectorOf(j.Rest.Translation), b.rig.rests[joint], VectorOf(j.Rest.Scale)
	layers, moves := b.shown(joint), j.Moves|b.stirred
	if moves&Translation != 0 {
		translation = b.vector(layers, joint, Translation)
	}
	if moves&Scale != 0 {
		scale = b.vector(layers, joint, Scale)
	}
	if moves&Rotation != 0 {
		rotation, flips = b.rotation(layers, joint)
	}
	for i := range b.Turns() {
		if t := &b.turns[i]; int(t.Joint) == joint {
			translation, rotation = translation.plus(VectorOf(t.Move), 1), quaternionOf(&t.Rotation).after(rotation)
		}
	}
	return translation, rotation, scale, flips
}

// vector blends a joint's translations or its scales.
func (b *Blend) vector(layers uint, joint int, c Channels) (v Vector) {
	for ; layers != 0; layers &= layers - 1 {
		l := &b.layers[bits.TrailingZeros(layers)]
		if !l.Additive {
			v = v.times(1 - l.weight)
		}
		for i := l.First; i < l.End; i++ {
			s := &b.samples[i]
			key := b.rig.vectorKey(joint, c, s.Moment, s.Mirror)
			if l.Additive {
				key = key.minus(b.rig.vectorKey(joint, c, onFrame(b.Start(s)), s.Mirror))
			}
			v = v.plus(key, s.Weight)
		}
	}
	return v
}

// Placed is a joint in model space.
type Placed struct {
	Matrix
	// Stretch is the most that the matrix lengthens anything by.
	Stretch float32
	// Flips has a bit for each sample whose quaternion was negated to blend it.
	// The shaders are told, so that they cannot go another way round.
	Flips uint64
}

// Place places the first len(joints) joints.
func (b *Blend) Place(joints []Placed) {
	// Blending them all first lets the processor work on several at once.
	for i := range joints {
		b.relative(i, &joints[i])
	}
	b.rig.compose(joints)
}

// compose takes the first joints from their parents' spaces to model space.
func (r *Rig) compose(joints []Placed) {
	for i := range joints {
		if parent := r.Joints[i].Parent; parent >= 0 {
			j, above := &joints[i], &joints[parent]
			j.follow(&above.Matrix)
			j.Stretch *= above.Stretch
		}
	}
}

// relative places a joint in its parent.
func (b *Blend) relative(joint int, dst *Placed) {
	if b.rig.Joints[joint].Moves == 0 && b.turnCount == 0 && !b.given {
		*dst = b.rig.stills[joint]
		return
	}
	translation, rotation, scale, flips := b.local(joint)
	dst.set(translation, rotation, scale)
	dst.Stretch, dst.Flips = scale.Largest(), flips
}

// Chain places one bone, and blends only the joints above it.
func (b *Blend) Chain(bone *Bone) Matrix {
	m := MatrixOf(&bone.Bind)
	var local Placed
	for joint := bone.Joint; joint >= 0; joint = b.rig.Joints[joint].Parent {
		b.relative(joint, &local)
		m.follow(&local.Matrix)
	}
	return m
}

// Columns returns the columns of a bone's matrix, given the joints.
func (b *Bone) Columns(joints []Placed) [4]mgl32.Vec3 {
	m := MatrixOf(&b.Bind)
	m.follow(&joints[b.Joint].Matrix)
	return [4]mgl32.Vec3{m.X.Vec3(), m.Y.Vec3(), m.Z.Vec3(), m.Origin.Vec3()}
}

// Locals writes the first len(dst) joints, each relative to its parent.
func (b *Blend) Locals(dst []Transform) {
	for i := range dst {
		dst[i] = b.Local(i)
	}
}

// Place places the first len(dst) joints in model space, given what [Blend.Locals] wrote.
func (r *Rig) Place(dst []Placed, locals []Transform) {
	for i := range dst {
		j, t := &dst[i], &locals[i]
		j.set(VectorOf(t.Translation), quaternionOf(&t.Rotation), VectorOf(t.Scale))
		j.Stretch = VectorOf(t.Scale).Largest()
	}
	r.compose(dst)
}
