package window

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/recipe"
)

func layerTitle(l graphedit.Layer) string { return cmp.Or(l.Name, "Base") }

// layers cuts the list of layers off the top of a panel.
func (e editor) layers(panel *ui.Rect) {
	layers, bar := e.graph.Machines, e.heading(panel, "Layers")
	room := !e.model.Baked() && len(e.graph.Layers) < graph.MaxLayers
	if ui.Right(&bar, 6); room && e.iconButton("layers/add", &bar, ui.Plus, "Add a layer, which plays over the others on some joints") {
		e.edit(graphedit.AddLayer)
		e.at.showLayer(len(layers))
		e.Focus("layer/Name")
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

// problems returns the messages of those that lie where a path says, whatever their keys.
func (e editor) problems(layer int, section string, index int) (messages []string) {
	for _, p := range e.graph.Problems {
		if p.Path.Layer == layer && p.Path.Section == section && p.Path.Index == index {
			messages = append(messages, p.Message)
		}
	}
	return messages
}

func (e editor) layerForm(f form) {
	if e.index == 0 {
		e.defaultChoice(f)
		f.hint("The base layer moves the whole body. Select a state or a transition to edit it.")
		return
	}
	l := &e.graph.Layers[e.index-1]
	edit := func(change func(*graph.LayerDefinition)) {
		e.edit(func(r *recipe.Model) { change(&r.Graph.Layers[e.index-1]) })
	}
	f.text("Name", "What the game calls the layer.", l.Name, "", func(name string) error {
		e.try(func(r *recipe.Model, _ graphedit.Layer) error { return graphedit.RenameLayer(r, e.index, name) })
		return nil
	})
	e.defaultChoice(f)
	f.optional("Weight", "A float parameter, from 0 to 1, that says how much the layer shows.", "always 1", l.Weight, e.floats(), func(name string) {
		edit(func(l *graph.LayerDefinition) { l.Weight = name })
	})
	if f.check("Blending", "Additive", "Adds each clip's difference from its first frame to what is underneath, in place of replacing that.", l.Additive) {
		edit(func(l *graph.LayerDefinition) { l.Additive = !l.Additive })
	}

	f.title("Joints")
	for i, joint := range l.Joints {
		r := f.line()
		if e.iconButton(fmt.Sprint("layer/joints/", i, "/delete"), &r, ui.Cross, "Leave this joint to the layers underneath") {
			edit(func(l *graph.LayerDefinition) { l.Joints = slices.Delete(l.Joints, i, i+1) })
		}
		e.Label(r, joint+", and all below it", plain)
	}
	if len(l.Joints) == 0 {
		e.Label(f.line(), "Every joint, until one is added.", faint)
	}
	joints := slices.DeleteFunc(slices.Clone(e.graph.Joints), func(joint string) bool { return slices.Contains(l.Joints, joint) })
	f.choice("Add", "The layer moves this joint and all below it. For the upper body, choose the spine.", "Choose a joint", joints, func(i int) {
		edit(func(l *graph.LayerDefinition) { l.Joints = append(l.Joints, joints[i]) })
	})
	f.buttons(e.layerCommands()...)
}

func (e editor) layerCommands() (commands []ui.Command) {
	move := func(text string, to int) {
		if to >= 1 && to <= len(e.graph.Layers) {
			commands = append(commands, ui.Command{Text: text, Do: func() {
				e.edit(func(r *recipe.Model) {
					list := r.Graph.Layers
					list[e.index-1], list[to-1] = list[to-1], list[e.index-1]
				})
				clear(e.at.cameras)
				e.at.showLayer(to)
			}})
		}
	}
	move("Move up", e.index-1)
	move("Move down", e.index+1)
	return append(commands, ui.Command{Text: "Delete layer", Do: func() {
		e.edit(func(r *recipe.Model) { graphedit.DeleteLayer(r, e.index) })
		clear(e.at.cameras)
		e.at.showLayer(e.index - 1)
	}})
}

func (e editor) defaultChoice(f form) {
	if names := e.layer.StateNames(); len(names) > 0 {
		f.choice("Default", "The state that the layer starts in.", *e.layer.Default, names, func(i int) { e.setDefault(names[i]) })
	}
}
