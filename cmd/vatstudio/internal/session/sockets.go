package session

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/internal/names"
	"github.com/ebitenvat/vat/internal/preview"
	"github.com/ebitenvat/vat/recipe"
)

// SocketName returns the name that a game asks for.
func SocketName(socket recipe.Socket) string { return cmp.Or(socket.Name, socket.Node) }

func socketNames(r *recipe.Model) (taken []string) {
	for _, socket := range r.Sockets {
		taken = append(taken, SocketName(socket))
	}
	return taken
}

// AddSocket adds a socket on a node, under a name that no other has.
func AddSocket(r *recipe.Model, node string) {
	socket := recipe.Socket{Node: node}
	if name := names.Free(node, socketNames(r)); name != node {
		socket.Name = name
	}
	r.Sockets = append(r.Sockets, socket)
}

// RenameSocket keeps the socket's prop on it. An empty name stands for the node's.
func RenameSocket(r *recipe.Model, i int, name string) error {
	old, renamed := SocketName(r.Sockets[i]), cmp.Or(name, r.Sockets[i].Node)
	if renamed != old && slices.Contains(socketNames(r), renamed) {
		return fmt.Errorf("cannot rename socket %q: there is already one named %q", old, renamed)
	}
	r.Sockets[i].Name = name
	for i := range r.Studio.Props {
		if prop := &r.Studio.Props[i]; prop.Socket == old {
			prop.Socket = renamed
		}
	}
	return nil
}

// DeleteSocket also takes its prop away.
func DeleteSocket(r *recipe.Model, i int) {
	SetProp(r, SocketName(r.Sockets[i]), "")
	r.Sockets = slices.Delete(r.Sockets, i, i+1)
}

// PropOn returns the file that the preview shows on a socket, or "".
func PropOn(r *recipe.Model, socket string) string {
	if i := slices.IndexFunc(r.Studio.Props, func(p preview.Prop) bool { return p.Socket == socket }); i >= 0 {
		return r.Studio.Props[i].Path
	}
	return ""
}

// SetProp has the preview show the file at an absolute path on a socket, or nothing for "".
func SetProp(r *recipe.Model, socket, path string) {
	r.Studio.Props = slices.DeleteFunc(r.Studio.Props, func(p preview.Prop) bool { return p.Socket == socket })
	if path != "" {
		r.Studio.Props = append(r.Studio.Props, preview.Prop{Socket: socket, Path: relative(r.Dir, path)})
	}
}
