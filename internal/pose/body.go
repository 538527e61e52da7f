package pose

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ebitenvat/vat/internal/finite"
)

// Body is every joint of one character, which the game and springs may change.
type Body struct {
	rig    *Rig
	locals []Transform
	// placed holds the joints in model space. Those from stale on are out of date.
	placed []Matrix
	stale  int

	weights []weight // one for each spring
	motion  motion
	// colliders and around are for the step under way.
	colliders []Solid
	around    []Matrix
}

// BodyHandle is to a body what [Handle] is to a pose.
type BodyHandle struct{ body Body }

func (h *BodyHandle) heldBody() *Body { return &h.body }

// BodyOf returns the body in something that embeds a [BodyHandle].
func BodyOf(h interface{ heldBody() *Body }) *Body { return h.heldBody() }

// Init makes b a body of a rig, in the rest pose.
func (b *Body) Init(r *Rig) {
	*b = Body{
		rig: r, locals: make([]Transform, len(r.Joints)), placed: make([]Matrix, len(r.Joints)), weights: make([]weight, len(r.Springs)),
	}
	if len(r.Springs) > 0 {
		b.colliders, b.around = make([]Solid, len(r.Capsules)), make([]Matrix, r.chains().joints)
	}
	for i := range b.locals {
		b.locals[i] = r.Joints[i].Rest
	}
	b.keepAnimated()
}

// Rig returns nil before Init.
func (b *Body) Rig() *Rig { return b.rig }

// Like reports whether the bodies of two rigs are interchangeable, as when one file is loaded twice.
// Either may be nil.
func (r *Rig) Like(other *Rig) bool {
	if r == nil || other == nil {
		return false
	}
	return r == other || r.hierarchy().Fingerprint() == other.hierarchy().Fingerprint() &&
		len(r.Joints) == len(other.Joints) && len(r.Springs) == len(other.Springs) && len(r.Timeline.Clips) == len(other.Timeline.Clips)
}

// Locals returns each joint relative to its parent. The caller must not change them.
func (b *Body) Locals() []Transform { return b.locals }

// SetPose sets every joint, from a pose that the rig takes.
func (b *Body) SetPose(p *Pose) {
	var blend Blend
	blend.Set(b.rig, p)
	blend.Locals(b.locals)
	b.stale = 0
	b.keepAnimated()
}

func (b *Body) keepAnimated() {
	for i := range b.weights {
		b.weights[i].animated = quaternionOf(&b.locals[b.rig.Springs[i].Joint].Rotation)
	}
}

// SetLocal sets a joint relative to its parent. It refuses numbers that cannot be drawn.
func (b *Body) SetLocal(joint int, t Transform) bool {
	q := quaternionOf(&t.Rotation)
	if square := q.dot(q); !inRange(&t) || !(square > 1e-30 && square <= largest) {
		return false
	} else if abs(square-1) > 1e-6 { // so that writing back what was read changes nothing
		q = q.unit()
	}
	t.Rotation = q.array()
	b.locals[joint], b.stale = t, min(b.stale, joint)
	if spring := b.rig.chains().springOf[joint]; spring >= 0 {
		b.weights[spring].animated = q
	}
	return true
}

// place returns a joint's matrix in model space, or the identity for -1.
func (b *Body) place(joint int) *Matrix {
	if joint < 0 {
		return &unitMatrix
	}
	for ; b.stale <= joint; b.stale++ {
		m := &b.placed[b.stale]
		if *m = b.locals[b.stale].Matrix(); b.rig.Joints[b.stale].Parent >= 0 {
			m.follow(&b.placed[b.rig.Joints[b.stale].Parent])
		}
	}
	return &b.placed[joint]
}

// Model returns a joint in model space, without the scale that it has at rest.
func (b *Body) Model(joint int) Matrix {
	m := *b.place(joint)
	m.scaleAxes(1 / b.rig.units()[joint])
	return m
}

// SetModel makes Model return m, as nearly as a joint can that has no shear.
func (b *Body) SetModel(joint int, m Matrix) bool {
	m.scaleAxes(b.rig.units()[joint])
	m = b.place(b.rig.Joints[joint].Parent).pullMatrix(m)
	// The joint keeps the axes that it is mirrored in, where it can.
	was := b.locals[joint].Scale
	withSign := func(size, sign float32) float32 { return float32(math.Copysign(float64(size), float64(sign))) }
	y, z := withSign(m.Y.length(), was[1]), withSign(m.Z.length(), was[2])
	x := withSign(m.X.length(), withSign(1, m.volume())*withSign(1, y)*withSign(1, z))
	rotation := rotationOfAxes(m.Y.times(withSign(1, y)), m.Z.times(withSign(1, z)))
	return b.SetLocal(joint, Transform{m.Origin.Vec3(), rotation.array(), [3]float32{x, y, z}})
}

// CopyFrom makes b the same as a body of the same rig.
func (b *Body) CopyFrom(src *Body) {
	copy(b.locals, src.locals)
	copy(b.weights, src.weights)
	b.motion, b.stale = src.motion, 0
}

// bodyVersion begins a snapshot. The skeleton's fingerprint follows, then a byte
// that says whether the springs have started, and then the numbers.
const bodyVersion, bodyHeader = 1, 6

// eachNumber visits the body's state in the order of a snapshot.
func (b *Body) eachNumber(visit func(*float32)) {
	vectors := func(list ...*Vector) {
		for _, v := range list {
			visit(&v.X)
			visit(&v.Y)
			visit(&v.Z)
		}
	}
	for i := range b.locals {
		t := &b.locals[i]
		for _, numbers := range [...][]float32{t.Translation[:], t.Rotation[:], t.Scale[:]} {
			for k := range numbers {
				visit(&numbers[k])
			}
		}
	}
	for i := range b.weights {
		w := &b.weights[i]
		for _, x := range [...]*float32{&w.animated.x, &w.animated.y, &w.animated.z, &w.animated.w} {
			visit(x)
		}
		vectors(&w.home, &w.offset, &w.velocity)
	}
	m := &b.motion
	vectors(&m.world.X, &m.world.Y, &m.world.Z, &m.world.Origin, &m.measured, &m.velocity)
}

// AppendSnapshot appends all that a body's future depends on.
func (b *Body) AppendSnapshot(dst []byte) []byte {
	dst = append(le.AppendUint32(append(dst, bodyVersion), b.rig.hierarchy().Fingerprint()), 0)
	if b.motion.started {
		dst[len(dst)-1] = 1
	}
	b.eachNumber(func(x *float32) { dst = le.AppendUint32(dst, math.Float32bits(*x)) })
	return dst
}

// Restore undoes AppendSnapshot, or else changes nothing.
func (b *Body) Restore(data []byte) error {
	size := bodyHeader
	b.eachNumber(func(*float32) { size += 4 })
	switch {
	case len(data) < bodyHeader || data[0] == 0 || data[bodyHeader-1] > 1:
		return errors.New("the data is not a body's snapshot")
	case data[0] > bodyVersion:
		return fmt.Errorf("the snapshot has version %d, and this library reads up to %d; update the library", data[0], bodyVersion)
	case le.Uint32(data[1:]) != b.rig.hierarchy().Fingerprint():
		return errors.New("the snapshot is of a model with other joints")
	case len(data) != size:
		return fmt.Errorf("the snapshot has %d bytes, not %d: it is cut short, or of a model with other springs", len(data), size)
	}
	for number := range slices.Chunk(data[bodyHeader:], 4) {
		if !finite.Within(largest, numberAt(number)) {
			return fmt.Errorf("the snapshot %w", errRange)
		}
	}
	b.motion.started, b.stale, data = data[bodyHeader-1] == 1, 0, data[bodyHeader:]
	b.eachNumber(func(x *float32) { *x, data = numberAt(data), data[4:] })
	return nil
}
