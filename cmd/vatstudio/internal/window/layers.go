package window

import (
	"cmp"
	"slices"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/recipe"
)

func layerTitle(l graphedit.Layer) string { return cmp.Or(l.Name, "Base") }

// layers cuts the list of layers off the top of a panel.
func (e editor) layers(panel *ui.Rect) {
	layers, bar := e.graph.Machines, e.heading(panel, "Layers")
	if !e.model.Baked() && len(e.graph.Layers) < graph.MaxLayers {
		e.plus("layers", &bar, ui.Button{Tip: "Add a layer, which plays over the others on some joints", Do: func() {
			e.changeLayers(len(layers), graphedit.AddLayer)
			e.Focus("layer/Name")
		}})
	}
	list := ui.Top(panel, min(len(layers), 1+graph.MaxLayers)*ui.RowHeight+ui.Gap)
	e.List("layers", ui.Pad(list, 0, 4), len(layers), ui.RowHeight, func(i int, r ui.Rect) {
		l, style := layers[i], plain
		if e.Row("layers/"+layerTitle(l), r, i == e.index) {
			e.at.showLayer(i)
		}
		if slices.ContainsFunc(e.graph.Problems, func(p graph.Problem) bool { return p.Path.Layer == i && p.Path.Section != "parameters" }) {
			style.Color = ui.Red
		}
		r = ui.Pad(r, margin, 0)
		e.Label(ui.Left(&r, min(e.Width(layerTitle(l), style)+ui.Gap, r.Dx())), layerTitle(l), style)
		running := e
		running.index, running.layer = i, l
		if live := running.live(); len(live) > 0 && r.Dx() > 4*ui.Gap {
			e.Label(r, live[0].Name, ui.Style{Color: liveInk, Align: ui.End, Size: smallText})
		}
	})
}

// changeLayers adds, moves or deletes a layer, and then shows one.
func (e editor) changeLayers(show int, change func(*recipe.Model)) {
	e.edit(func(l graphedit.Layer) { change(l.Model) })
	clear(e.at.cameras)
	e.at.showLayer(show)
}

// problems returns the messages of those that lie where a path says, whatever their keys.
func (e editor) problems(layer int, section string, index int) []string {
	here := func(p graph.Problem) bool {
		return p.Path.Layer == layer && p.Path.Section == section && p.Path.Index == index
	}
	return lists.Map(lists.Filter(e.graph.Problems, here), func(p graph.Problem) string { return p.Message })
}

func (e editor) layerForm(f form) {
	if e.index == 0 {
		e.defaultChoice(f)
		f.hint("The base layer moves the whole body. Select a state or a transition to edit it.")
		return
	}
	l := &e.layer.Model.Graph.Layers[e.index-1]
	e.nameRow(f, "What the game calls the layer.", l.Name, func(l graphedit.Layer, name string) error { return graphedit.RenameLayer(l.Model, e.index, name) })
	e.defaultChoice(f)
	f.row("Weight", "A float parameter, from 0 to 1, that says how much the layer shows.").optional("always 1", &l.Weight, e.floats())
	f.row("Space", "Keeps the joints pointing as the clip has them, however the layers underneath turn the hips.").check("The model's", &l.ModelSpace)
	f.row("Blending", "Adds each clip's difference from a reference pose to what is underneath, in place of replacing that.").
		on(func() { l.ReferenceClip, l.ReferenceRest = "", false }).check("Additive", &l.Additive)
	if l.Additive {
		const first, rest = "(each clip's first frame)", "(the rest pose)"
		c := f.row("Reference", "The pose that the differences are taken from. For a clip, that is its first frame.")
		setRest, setClip := store(c.on(func() { l.ReferenceClip = "" }), &l.ReferenceRest), store(c.on(func() { l.ReferenceRest = false }), &l.ReferenceClip)
		c.pick(cmp.Or(l.ReferenceClip, map[bool]string{false: first, true: rest}[l.ReferenceRest]),
			slices.Concat(option(first, false, setRest), option(rest, true, setRest), e.clipCommands(setClip))...)
	}
	move := func(text string, to int) ui.Button {
		swap := func(r *recipe.Model) {
			r.Graph.Layers[e.index-1], r.Graph.Layers[to-1] = r.Graph.Layers[to-1], r.Graph.Layers[e.index-1]
		}
		return ui.Button{Text: text, Disabled: to < 1 || to > len(e.graph.Layers), Do: func() { e.changeLayers(to, swap) }}
	}
	remove := func() { e.changeLayers(e.index-1, func(r *recipe.Model) { graphedit.DeleteLayer(r, e.index) }) }
	f.buttons(move("Move up", e.index-1), move("Move down", e.index+1), ui.Button{Text: "Delete layer", Do: remove})
	e.maskForm(f, l.Joints)
}

func (e editor) defaultChoice(f form) {
	if names := e.layer.StateNames(); len(names) > 0 {
		f.row("Default", "The state that the layer starts in.").pick(*e.layer.Default, ui.Options(names, e.setDefault)...)
	}
}

// maskForm shows which joints the layer moves, as a tree to tick them in.
func (e editor) maskForm(f form, roots []string) {
	f.title("Mask")
	f.hint("Tick a joint, or click it on the model. The layer then moves only the ticked joints and those below them.")
	moved := e.graph.Joints.Mask(roots)
	// One that the model lacks can still be unticked.
	unknown := lists.Filter(roots, func(name string) bool { return !moved[name] })
	for _, b := range append(lists.Map(unknown, func(name string) session.Branch { return session.Branch{Name: name, Leaf: true} }), e.unfolded(e.graph.Joints)...) {
		if r := ui.Top(f.column, treeRow); e.InView(r) {
			e.branch(&r, b)
			id := "layer/joints/" + b.Name
			if e.Check(id, ui.Left(&r, 22), "", slices.Contains(roots, b.Name)) || e.Touch(id+"/name", r).Clicked {
				e.toggleMask(b.Name)
			}
			e.Name(r, b.Name, map[bool]ui.Style{false: faint, true: {Color: maskInk}}[moved[b.Name]])
		}
	}
}

// showMask draws it on the model, while the inspector shows the layer.
func (e editor) showMask(m marks) {
	if v := e.at; e.index > 0 && len(v.nodes) == 0 && v.transition < 0 && v.parameter < 0 {
		roots := e.graph.Layers[e.index-1].Joints
		if clicked := m.skeleton(e.graph.Joints.Mask(roots), roots...); clicked != "" {
			e.toggleMask(clicked)
		}
	}
}

func (e editor) toggleMask(joint string) {
	e.edit(func(l graphedit.Layer) {
		roots := &l.Model.Graph.Layers[e.index-1].Joints
		*roots = lists.Include(*roots, joint, !slices.Contains(*roots, joint))
	})
}
