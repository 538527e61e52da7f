package sockets

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

// Socket is one socket of a [Set]. It is safe for concurrent use, and its
// queries do not allocate. A nil Socket is always absent.
type Socket struct {
	name     string
	clips    []graph.Clip
	matrices [][]mgl32.Mat4
	keys     [][]key
	unit     float32 // the median scale
	absent   error
}

func newSocket(clips []graph.Clip, t Track) *Socket {
	s := &Socket{
		name: t.Name, clips: clips, matrices: slices.Clone(t.Clips), keys: make([][]key, len(t.Clips)),
		unit: medianScale(t.Clips), absent: fmt.Errorf("sockets: socket %q is %w", t.Name, ErrAbsent),
	}
	for i, frames := range t.Clips {
		s.keys[i] = makeKeys(frames)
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

// Model returns the socket's transform in model space. Its position blends
// linearly, as the vertices do, and its rotation stays a rotation.
//
// It returns the identity and false if the pose is empty, or has a clip that was
// baked without the socket.
func (s *Socket) Model(pose *graph.Pose) (mgl32.Mat4, bool) {
	if s == nil || pose.Len() == 0 {
		return mgl32.Ident4(), false
	}
	var sum key
	for i := range pose.Len() {
		clip, seconds, weight := pose.At(i)
		if clip < 0 || clip >= len(s.keys) || len(s.keys[clip]) == 0 {
			return mgl32.Ident4(), false
		}
		keys := s.keys[clip]
		frame, fraction := s.clips[clip].Locate(float64(seconds))
		if fraction == 0 && pose.Len() == 1 {
			return s.matrices[clip][frame], true
		}
		next := min(frame+1, len(keys)-1)
		sum.add(&keys[frame], &keys[next], fraction, weight)
	}
	return sum.matrix(), true
}

// World returns the socket's transform in world space, for a character with the
// given world matrix; see [Placement]. If the socket is absent, it returns that
// matrix and false.
func (s *Socket) World(pose *graph.Pose, character mgl32.Mat4) (mgl32.Mat4, bool) {
	m, ok := s.Model(pose)
	return character.Mul4(m), ok
}

// Mount is [Socket.Model] without the scale that the socket usually has, such as
// the 0.01 of a rig made in centimetres. Something modelled in metres keeps its
// size there, and still grows and shrinks when a clip scales the socket.
func (s *Socket) Mount(pose *graph.Pose) (mgl32.Mat4, bool) {
	m, ok := s.Model(pose)
	if ok {
		for i := range 11 {
			m[i] /= s.unit
		}
	}
	return m, ok
}
