package sockets

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// Socket is one socket of a [Set]. It is safe for concurrent use, and its
// queries do not allocate. A nil Socket is always absent.
type Socket socket

type socket pose.Mount

// Name returns the socket's name.
func (s *Socket) Name() string {
	if s == nil {
		return ""
	}
	return (*pose.Mount)(s).Name()
}

// Model returns the socket's transform in model space. It blends as the vertices
// do, so it stays on the mesh through fades, layers and aims. Its axes are a meter
// long whatever the units of the source file, unless a clip scales the socket.
//
// It returns the identity and false if the pose is empty, or its base has a clip
// that was baked without the socket.
func (s *Socket) Model(p *graph.Pose) (mgl32.Mat4, bool) {
	if p == nil {
		return mgl32.Ident4(), false
	}
	return (*pose.Mount)(s).Model(pose.Of(p))
}

// World returns the socket's transform in world space, for a character with the
// given world matrix; see [Placement]. If the socket is absent, it returns that
// matrix and false.
func (s *Socket) World(p *graph.Pose, character mgl32.Mat4) (mgl32.Mat4, bool) {
	m, ok := s.Model(p)
	return pose.Product(&character, &m), ok
}
