package window

import (
	"cmp"
	"path"
	"slices"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/preview"
	"github.com/ebitenvat/vat/recipe"
)

func (f settingsForm) sockets() {
	if f.model.Info != nil {
		f.row("Add", help("sockets")).pick("Choose a node", treeMenu(f.model.Nodes(), f.addSocket)...)
	}
	if len(f.edited.Sockets) == 0 {
		f.hint("A socket follows a joint, so that a game can put a sword in a hand.")
	}
	for i := range f.edited.Sockets {
		settingsForm{f.within("sockets", i), f.model, f.edited}.socket(i)
	}
}

func (f settingsForm) addSocket(node string) {
	f.edit(func(r *recipe.Model) { session.AddSocket(r, node) })
	f.settingsTab = "Sockets"
}

func (f settingsForm) socket(i int) {
	socket := &f.edited.Sockets[i]
	name, title := session.SocketName(*socket), f.title(socket.Node)
	f.row("Name", "The name that the game asks for.").text(socket.Name, socket.Node, func(name string) error {
		defer f.save()
		return session.RenameSocket(f.edited, i, name)
	})
	f.row("Axes", "Has +Y up and +Z forward, as a hat needs, in place of the node's own axes.").check("The model's, at rest", &socket.Aligned)
	f.row("Offset", "Meters along those axes. You can also drag the socket's dot on the model.").vector(&socket.Offset, 1e4)
	f.row("Rotation", "Degrees about X, Y and Z, in that order.").vector(&socket.RotationDegrees, 360)
	f.prop(name)
	title.cross("socket", func() { f.edit(func(r *recipe.Model) { session.DeleteSocket(r, name) }) })
}

func (f settingsForm) prop(socket string) {
	const none = "None"
	put := func(path string) { f.edit(func(r *recipe.Model) { session.SetProp(r, socket, path) }) }
	others := lists.Include(slices.Clone(f.session.Models), f.model, false)
	commands := slices.Concat(option(none, "", put), ui.Options(others, func(m *session.Model) { put(m.Path()) }),
		option("Open…", "Put a model or a .vat on "+socket, func(title string) { f.askForFile(title, propExtensions, put) }))
	prop := session.PropOn(&f.model.Settings, socket)
	f.row("Prop", "A model to show on the socket, in the preview only.").pick(path.Base(cmp.Or(prop, &preview.Prop{Path: none}).Path), commands...)
	if prop != nil {
		const tip = "Scales the prop as much as this model is scaled, so that the two stay in proportion. A prop that is a model of the recipe is baked that way."
		scaled, _ := f.session.PropScale(f.model, *prop)
		f.row("Prop scale", tip).on(func() { f.session.ScaleProp(f.model, *prop, scaled) }).check("The model's", &scaled)
	}
}
