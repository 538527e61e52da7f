package window

import (
	"cmp"
	"fmt"
	"path"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/recipe"
)

func (f settingsForm) sockets() {
	ui.Top(f.column, ui.Gap)
	if info := f.model.Info; info != nil {
		f.choice("Add", help("sockets"), "Choose a node", info.Nodes, func(i int) {
			f.edit(func(r *recipe.Model) { session.AddSocket(r, info.Nodes[i]) })
		})
	}
	if len(f.model.Settings.Sockets) == 0 {
		f.hint("A socket follows a joint, so that a game can put a sword in a hand.")
	}
	for i, socket := range f.model.Settings.Sockets {
		each := f
		each.id = fmt.Sprint("settings/sockets/", i)
		each.socket(i, socket)
	}
}

func (f settingsForm) socket(i int, socket recipe.Socket) {
	edit := func(change func(*recipe.Model)) {
		f.edit(func(r *recipe.Model) {
			// The recipe may have been reloaded under a field.
			if i < len(r.Sockets) && r.Sockets[i].Node == socket.Node {
				change(r)
			}
		})
	}
	ui.Top(f.column, 4)
	title := f.line()
	if f.iconButton(f.id+"/delete", &title, ui.Cross, "Delete this socket") {
		edit(func(r *recipe.Model) { session.DeleteSocket(r, i) })
	}
	f.Label(title, socket.Node, sectionStyle)
	f.text("Name", "The name that the game asks for.", socket.Name, socket.Node, func(name string) (err error) {
		edit(func(r *recipe.Model) { err = session.RenameSocket(r, i, name) })
		return err
	})
	if f.check("Axes", "The model's, at rest", "Has +Y up and +Z forward, as a hat needs, in place of the node's own axes.", socket.Aligned) {
		edit(func(r *recipe.Model) { r.Sockets[i].Aligned = !socket.Aligned })
	}
	f.vector("Offset", "Meters along those axes.", socket.Offset, 1e4, func(axis int, x float64) {
		edit(func(r *recipe.Model) { r.Sockets[i].Offset[axis] = x })
	})
	f.vector("Rotation", "Degrees about X, Y and Z, in that order.", socket.RotationDegrees, 360, func(axis int, x float64) {
		edit(func(r *recipe.Model) { r.Sockets[i].RotationDegrees[axis] = x })
	})
	f.prop(session.SocketName(socket))
}

func (f settingsForm) prop(socket string) {
	const none = "None"
	put := func(path string) { f.edit(func(r *recipe.Model) { session.SetProp(r, socket, path) }) }
	commands := []ui.Command{{Text: none, Do: func() { put("") }}}
	for _, other := range f.session.Models() {
		if other != f.model {
			commands = append(commands, ui.Command{Text: other.Name(), Do: func() { put(other.Path()) }})
		}
	}
	commands = append(commands, ui.Command{Text: "Open…", Do: func() { f.pick("Put a model or a .vat on "+socket, propExtensions, put) }})
	id, r := f.row("Prop", "A model to show on the socket, in the preview only.")
	f.Pick(id, r, path.Base(cmp.Or(session.PropOn(&f.model.Settings, socket), none)), commands...)
}
