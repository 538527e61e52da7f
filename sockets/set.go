package sockets

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// ErrAbsent is wrapped by the error for a pose that is empty, or that has a
// clip which was baked without the socket.
var ErrAbsent = errors.New("absent from a clip in the pose")

// Set is the sockets of one model: those that were baked, and every joint of its
// skeleton. It comes from an asset, and is safe for concurrent use.
type Set set

type set pose.Mounts

func (s *Set) mounts() *pose.Mounts { return (*pose.Mounts)(s) }

// Names returns the names of the sockets that were baked, in their order. It leaves out the joints.
func (s *Set) Names() []string {
	all, baked := s.mounts().Names()
	return all[:baked:baked]
}

// Socket returns the named socket or joint, which spares hot loops the look-up.
// The error for an unknown name suggests the nearest valid one.
func (s *Set) Socket(name string) (*Socket, error) {
	if m := s.mounts().Find(name); m != nil {
		return (*Socket)(m), nil
	}
	return nil, s.mounts().Unknown(name)
}

// Model is [Socket.Model] by name. If the socket is absent, the error wraps [ErrAbsent].
func (s *Set) Model(name string, p *graph.Pose) (mgl32.Mat4, error) {
	socket, err := s.Socket(name)
	if err != nil {
		return mgl32.Ident4(), err
	}
	m, ok := socket.Model(p)
	if !ok {
		return m, absentError{socket}
	}
	return m, nil
}

// World is [Socket.World] by name, with the errors of [Set.Model].
func (s *Set) World(name string, p *graph.Pose, character mgl32.Mat4) (mgl32.Mat4, error) {
	m, err := s.Model(name, p)
	return pose.Product(&character, &m), err
}

// absentError is the size of a pointer, so returning one allocates nothing.
type absentError struct{ socket *Socket }

func (e absentError) Error() string {
	return fmt.Sprintf("sockets: socket %q is %v", e.socket.Name(), ErrAbsent)
}

func (e absentError) Unwrap() error { return ErrAbsent }

// Placement returns the world matrix of a character at position, turned by yaw
// radians from +Z toward +X. A zero scale is 1.
func Placement(position mgl32.Vec3, yaw, scale float64) mgl32.Mat4 {
	return pose.Placement(position, yaw, cmp.Or(scale, 1))
}

// Flipped returns the world matrix of a character that is drawn with Flip: it is mirrored along X, about its own position.
func Flipped(character mgl32.Mat4) mgl32.Mat4 {
	character[0], character[4], character[8] = -character[0], -character[4], -character[8]
	return character
}
