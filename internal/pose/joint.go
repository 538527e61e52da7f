package pose

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
)

// Local returns a joint's transform relative to its parent. It has the same bits on every architecture.
func (b *Blend) Local(joint int) (t Transform) {
	b.local(joint, &t)
	return t
}

// Locals writes the first len(dst) joints, each relative to its parent.
func (b *Blend) Locals(dst []Transform) {
	for i := range dst {
		b.local(i, &dst[i])
	}
}

func (b *Blend) local(joint int, t *Transform) {
	if b.joints != nil {
		*t = b.joints[joint]
		return
	}
	*t = b.rig.rests[joint]
	if moves := b.rig.Joints[joint].Moves | b.stirred; moves != 0 {
		layers := b.shown(b.layerCount, joint)
		if moves&Translation != 0 {
			b.vector(layers, joint, Translation).put(&t.Translation)
		}
		if moves&Scale != 0 {
			b.vector(layers, joint, Scale).put(&t.Scale)
		}
		if moves&Rotation != 0 {
			b.rotation(layers, joint).put(&t.Rotation)
		}
	}
	for i := range b.turns[:b.turnCount] {
		if turn := &b.turns[i]; int(turn.Joint) == joint {
			VectorOf(t.Translation).Add(VectorOf(turn.Move)).put(&t.Translation)
			QuaternionOf(&turn.Rotation).After(QuaternionOf(&t.Rotation)).put(&t.Rotation)
		}
	}
}

// vector blends a joint's translations or its scales.
func (b *Blend) vector(layers uint, joint int, c Channels) (v Vector) {
	for ; layers != 0; layers &= layers - 1 {
		l := &b.layers[bits.TrailingZeros(layers)]
		if !l.additive {
			v = v.Times(1 - l.weight)
		}
		for i := l.first; i < l.end; i++ {
			s := &b.samples[i]
			key := b.rig.vectorKey(joint, c, s.Moment, s.mirror)
			if l.additive {
				key = key.Minus(b.rig.vectorKey(joint, c, onFrame(b.start(l, s)), s.mirror))
			}
			v = v.Plus(key, s.weight)
		}
	}
	return v
}

// Placed is a joint in model space.
type Placed struct {
	Matrix
	// Stretch is the most that the matrix lengthens anything by.
	Stretch float32
}

func (p *Placed) setLocal(t *Transform) {
	p.set(t)
	p.Stretch = Vector{t.Scale[0], t.Scale[1], t.Scale[2]}.Largest()
}

// Place places the first len(joints) joints.
func (b *Blend) Place(joints []Placed) {
	var t Transform
	for i := range joints {
		b.local(i, &t)
		joints[i].setLocal(&t)
	}
	b.rig.compose(joints)
}

// Place places the first len(dst) joints, given what [Blend.Locals] wrote.
func (r *Rig) Place(dst []Placed, locals []Transform) {
	for i := range dst {
		dst[i].setLocal(&locals[i])
	}
	r.compose(dst)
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

// Chain places one bone, and blends only the joints above it.
func (b *Blend) Chain(bone *Bone) Matrix { return b.climb(MatrixOf(&bone.Bind), bone.Joint, -1) }

// within returns a joint's matrix in the space of an ancestor, or in model space for -1.
func (b *Blend) within(joint, ancestor int) Matrix { return b.climb(UnitMatrix, joint, ancestor) }

// climb takes m from the space of a joint to that of an ancestor.
func (b *Blend) climb(m Matrix, joint, ancestor int) Matrix {
	var t Transform
	var local Matrix
	for ; joint > ancestor; joint = b.parent(joint) {
		b.local(joint, &t)
		local.set(&t)
		m.follow(&local)
	}
	return m
}

func (b *Blend) parent(joint int) int { return b.rig.Joints[joint].Parent }

// Columns returns the columns of a bone's matrix, given the joints.
func (b *Bone) Columns(joints []Placed) [4]mgl32.Vec3 {
	m := MatrixOf(&b.Bind)
	m.follow(&joints[b.Joint].Matrix)
	return [4]mgl32.Vec3{m.X.Vec3(), m.Y.Vec3(), m.Z.Vec3(), m.Origin.Vec3()}
}
