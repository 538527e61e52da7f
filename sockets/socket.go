package sockets

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// Socket is one socket of a [Set]. It is safe for concurrent use, and its
// queries do not allocate. A nil Socket is always absent.
type Socket struct {
	name     string
	timeline *pose.Timeline
	matrices [][]mgl32.Mat4
	unit     float32 // the median scale
	absent   error

	// A socket blends the joints above its bone or, if it has none, its own keys.
	rig  *pose.Rig
	bone *pose.Bone
	keys [][]key
}

func newSocket(frames *pose.Timeline, t Track, rig *pose.Rig, bone *pose.Bone) *Socket {
	s := &Socket{
		name: t.Name, timeline: frames, matrices: slices.Clone(t.Clips), rig: rig, bone: bone,
		unit: medianScale(t.Clips), absent: fmt.Errorf("sockets: socket %q is %w", t.Name, ErrAbsent),
	}
	if bone == nil {
		for _, matrices := range t.Clips {
			s.keys = append(s.keys, makeKeys(matrices))
		}
	}
	return s
}

// medianScale samples a few frames of each clip, skipping those scaled to nothing.
func medianScale(clips [][]mgl32.Mat4) float32 {
	var scales []float32
	for _, frames := range clips {
		for i := 0; i < len(frames); i += len(frames)/8 + 1 {
			if scale := float32(meanScale(&frames[i])); scale > 1e-12 {
				scales = append(scales, scale)
			}
		}
	}
	if len(scales) == 0 {
		return 1
	}
	slices.Sort(scales)
	return scales[len(scales)/2]
}

// Name returns the socket's name.
func (s *Socket) Name() string {
	if s == nil {
		return ""
	}
	return s.name
}

// Model returns the socket's transform in model space. It blends as the vertices
// do, so it stays on the mesh through fades, layers and aims.
//
// It returns the identity and false if the pose is empty, or its base has a clip
// that was baked without the socket.
func (s *Socket) Model(p *graph.Pose) (mgl32.Mat4, bool) {
	if s == nil || p.Len() == 0 {
		return mgl32.Ident4(), false
	}
	for i := range p.Len() {
		if clip, _, _ := p.At(i); clip < 0 || clip >= len(s.matrices) || len(s.matrices[clip]) == 0 {
			return mgl32.Ident4(), false
		}
	}
	if clip, seconds, _ := p.At(0); p.Len() == 1 && pose.Of(p).Plain() {
		if at := s.timeline.Locate(clip, seconds); at.Fraction == 0 {
			return s.matrices[clip][at.Frame-s.timeline.First[clip]], true
		}
	}
	if s.bone != nil {
		return s.blendJoints(p)
	}
	return s.blendKeys(p), true
}

func (s *Socket) blendJoints(p *graph.Pose) (mgl32.Mat4, bool) {
	if _, ok := s.timeline.Check(pose.Of(p)); !ok {
		return mgl32.Ident4(), false
	}
	var blend pose.Blend
	blend.Set(s.rig, pose.Of(p))
	m := blend.Chain(s.bone)
	return m.Mat4(), true
}

// blendKeys moves the position linearly, as a model without a skeleton does, and keeps the rotation a rotation.
func (s *Socket) blendKeys(p *graph.Pose) mgl32.Mat4 {
	var sum key
	for i := range p.Len() {
		clip, seconds, weight := p.At(i)
		at, keys, first := s.timeline.Locate(clip, seconds), s.keys[clip], s.timeline.First[clip]
		sum.add(&keys[at.Frame-first], &keys[at.Next-first], at.Fraction, weight)
	}
	return sum.matrix()
}

// World returns the socket's transform in world space, for a character with the
// given world matrix; see [Placement]. If the socket is absent, it returns that
// matrix and false.
func (s *Socket) World(p *graph.Pose, character mgl32.Mat4) (mgl32.Mat4, bool) {
	m, ok := s.Model(p)
	return character.Mul4(m), ok
}

// Mount is [Socket.Model] without the scale that the socket usually has, such as
// the 0.01 of a rig made in centimeters. Something modeled in meters keeps its
// size there, and still grows and shrinks when a clip scales the socket.
func (s *Socket) Mount(p *graph.Pose) (mgl32.Mat4, bool) {
	m, ok := s.Model(p)
	if ok {
		for i := range 11 {
			m[i] /= s.unit
		}
	}
	return m, ok
}
