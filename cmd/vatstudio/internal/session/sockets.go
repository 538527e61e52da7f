package session

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/names"
	"github.com/ebitenvat/vat/internal/preview"
	"github.com/ebitenvat/vat/recipe"
)

// SocketName returns the name that a game asks for.
func SocketName(socket recipe.Socket) string { return cmp.Or(socket.Name, socket.Node) }

// SocketNamed returns one of a model's sockets, or nil.
func SocketNamed(r *recipe.Model, name string) *recipe.Socket {
	return lists.Find(r.Sockets, func(socket recipe.Socket) bool { return SocketName(socket) == name })
}

// AddSocket adds a socket on a node, under a name that no other has.
func AddSocket(r *recipe.Model, node string) {
	socket := recipe.Socket{Node: node}
	if name := names.Free(node, lists.Map(r.Sockets, SocketName)); name != node {
		socket.Name = name
	}
	r.Sockets = append(r.Sockets, socket)
}

// RenameSocket keeps the socket's prop on it. An empty name stands for the node's.
func RenameSocket(r *recipe.Model, i int, name string) error {
	old, renamed := SocketName(r.Sockets[i]), cmp.Or(name, r.Sockets[i].Node)
	if renamed != old && SocketNamed(r, renamed) != nil {
		return fmt.Errorf("cannot rename socket %q: there is already one named %q", old, renamed)
	}
	r.Sockets[i].Name = name
	if prop := PropOn(r, old); prop != nil {
		prop.Socket = renamed
	}
	return nil
}

// DeleteSocket also takes its prop away.
func DeleteSocket(r *recipe.Model, name string) {
	SetProp(r, name, "")
	r.Sockets = slices.DeleteFunc(r.Sockets, func(socket recipe.Socket) bool { return SocketName(socket) == name })
}

// PropOn returns what the preview shows on a socket, or nil.
func PropOn(r *recipe.Model, socket string) *preview.Prop {
	return lists.Find(r.Studio.Props, func(p preview.Prop) bool { return p.Socket == socket })
}

// PropScale reports whether a prop takes the scale of its bearer, and returns
// the factor that the preview must apply for that. A model of the recipe needs none.
func (s *Session) PropScale(m *Model, prop preview.Prop) (scaled bool, factor float64) {
	switch own := s.sourceAt(resolve(m.Settings.Dir, prop.Path)); {
	case own != nil:
		return resolve(own.Settings.Dir, own.Settings.ScaleAs) == m.Path(), 1
	case prop.Scaled:
		return true, cmp.Or(m.Report.Scale, m.Estimate.Scale, 1)
	}
	return false, 1
}

// ScaleProp has a prop take the scale of its bearer, or keep its own. One that is a model of the recipe is baked that way.
func (s *Session) ScaleProp(m *Model, prop preview.Prop, scaled bool) {
	switch own := s.sourceAt(resolve(m.Settings.Dir, prop.Path)); {
	case own == nil:
		s.Edit(m, func(r *recipe.Model) { PropOn(r, prop.Socket).Scaled = scaled })
	case scaled:
		s.Resize(own, 0, 0, m.Settings.Path)
	default:
		s.Resize(own, 0, 0, "")
	}
}

// SetProp has the preview show the file at an absolute path on a socket, or nothing for "".
func SetProp(r *recipe.Model, socket, path string) {
	r.Studio.Props = slices.DeleteFunc(r.Studio.Props, func(p preview.Prop) bool { return p.Socket == socket })
	if path != "" {
		r.Studio.Props = append(r.Studio.Props, preview.Prop{Socket: socket, Path: relative(r.Dir, path)})
	}
}

// SocketPlace returns the transform from a socket's node to the socket.
func SocketPlace(socket *recipe.Socket) mgl32.Mat4 {
	angle := func(axis int) float32 { return mgl32.DegToRad(float32(socket.RotationDegrees[axis])) }
	move := mgl32.Translate3D(float32(socket.Offset[0]), float32(socket.Offset[1]), float32(socket.Offset[2]))
	return move.Mul4(mgl32.AnglesToQuat(angle(2), angle(1), angle(0), mgl32.ZYX).Mat4())
}

// SocketShift returns the transform from where a socket was baked for a preview to where
// it has been moved since. It reports false if the preview has it on another node, or lacks it.
func (m *Model) SocketShift(name string, previewed *recipe.Model) (mgl32.Mat4, bool) {
	then, now := SocketNamed(previewed, name), SocketNamed(&m.Settings, name)
	if then == nil || now == nil || then.Node != now.Node || then.Aligned != now.Aligned {
		return mgl32.Ident4(), false
	}
	return SocketPlace(then).Inv().Mul4(SocketPlace(now)), true
}
