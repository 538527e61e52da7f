package sockets

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/names"
	"github.com/ebitenvat/vat/internal/pose"
)

// ErrAbsent is wrapped by the error for a pose that is empty, or that has a
// clip which was baked without the socket.
var ErrAbsent = errors.New("absent from a clip in the pose")

// Set is the sockets of one model. It is safe for concurrent use.
type Set struct {
	names  []string
	byName map[string]*Socket
	// unknown spares a game that repeats a mistake on every tick the allocation.
	unknown atomic.Pointer[unknownError]
}

type unknownError struct {
	name  string
	valid []string
}

func (e *unknownError) Error() string {
	if len(e.valid) == 0 {
		return fmt.Sprintf("sockets: no socket %q; the model has none, so bake it with --socket", e.name)
	}
	return fmt.Sprintf("sockets: no socket %q%s", e.name, names.Hint(e.name, e.valid))
}

// NewSet checks tracks against the clips that poses refer to. The set keeps
// the tracks' matrices, which must not change afterwards.
func NewSet(clips []graph.Clip, tracks []Track) (*Set, error) {
	return NewRigSet(clips, tracks, nil)
}

// NewRigSet is [NewSet] for sockets that follow the joints of a rig, which may be
// nil. Only package asset has one to give: a game gets such a set from its asset.
func NewRigSet(clips []graph.Clip, tracks []Track, rig *pose.Rig) (*Set, error) {
	timings := make([]pose.Timing, len(clips))
	for i, c := range clips {
		timings[i] = pose.Timing{Duration: c.Duration, Rate: c.Rate, Steps: c.Steps}
	}
	frames := pose.NewTimeline(timings)
	bones := map[string]*pose.Bone{}
	for i := 0; rig != nil && i < len(rig.Sockets); i++ {
		bones[rig.Sockets[i].Name] = &rig.Sockets[i].Bone
	}
	s := &Set{byName: make(map[string]*Socket, len(tracks))}
	for _, t := range tracks {
		if s.byName[t.Name] != nil {
			return nil, fmt.Errorf("sockets: two sockets are named %q", t.Name)
		}
		if err := t.check(clips); err != nil {
			return nil, fmt.Errorf("sockets: socket %q: %w", t.Name, err)
		}
		s.names = append(s.names, t.Name)
		s.byName[t.Name] = newSocket(&frames, t, rig, bones[t.Name])
	}
	return s, nil
}

func (t *Track) check(clips []graph.Clip) error {
	if t.Name == "" {
		return errors.New("a socket needs a name")
	}
	if len(t.Clips) != len(clips) {
		return fmt.Errorf("has %d clips, but the model has %d", len(t.Clips), len(clips))
	}
	for i, frames := range t.Clips {
		if n := len(frames); n > 0 && n != clips[i].Frames() {
			return fmt.Errorf("has %d frames in clip %q, which has %d", n, clips[i].Name, clips[i].Frames())
		}
		if frame := slices.IndexFunc(frames, func(m mgl32.Mat4) bool { return !finite.All(m[:]...) }); frame >= 0 {
			return fmt.Errorf("frame %d of clip %q is not finite", frame, clips[i].Name)
		}
	}
	return nil
}

// Names returns the sockets' names in the order baked.
func (s *Set) Names() []string { return slices.Clone(s.names) }

// Socket returns the named socket, which spares hot loops the look-up.
// The error for an unknown name suggests the nearest valid one.
func (s *Set) Socket(name string) (*Socket, error) {
	if socket := s.byName[name]; socket != nil {
		return socket, nil
	}
	err := s.unknown.Load()
	if err == nil || err.name != name {
		err = &unknownError{name, s.names}
		s.unknown.Store(err)
	}
	return nil, err
}

// Model is [Socket.Model] by name. If the socket is absent, the error wraps [ErrAbsent].
func (s *Set) Model(name string, pose *graph.Pose) (mgl32.Mat4, error) {
	socket, err := s.Socket(name)
	if err != nil {
		return mgl32.Ident4(), err
	}
	m, ok := socket.Model(pose)
	if !ok {
		return m, socket.absent
	}
	return m, nil
}

// World is [Socket.World] by name, with the errors of [Set.Model].
func (s *Set) World(name string, pose *graph.Pose, character mgl32.Mat4) (mgl32.Mat4, error) {
	m, err := s.Model(name, pose)
	return character.Mul4(m), err
}

// Placement returns the world matrix of a character at position, turned by yaw
// radians from +Z toward +X. A zero scale is 1.
func Placement(position mgl32.Vec3, yaw, scale float64) mgl32.Mat4 {
	return pose.Placement(position, yaw, cmp.Or(scale, 1))
}
