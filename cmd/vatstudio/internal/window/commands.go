package window

import (
	"image"
	"slices"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
)

// commands returns what can be done with the selection.
func (e editor) commands() (commands []ui.Command) {
	v := e.at
	add := func(when bool, text string, do func()) {
		if when {
			commands = append(commands, ui.Command{Text: text, Do: do})
		}
	}
	editable, single := !e.model.Baked(), len(v.nodes) == 1
	state, isState := e.state()
	_, isTree := e.tree()
	name := ""
	if isState {
		name = (*e.layer.States)[state].Name
	}
	add(editable && single && e.diagram.Nodes[v.nodes[0]].Kind != diagram.Missing, "Make transition", func() {
		if len(v.nodes) == 1 {
			v.gesture, v.inTree = gesture{kind: connecting, from: v.nodes[0]}, false
		}
	})
	add(editable && isState && name != *e.layer.Default, "Set as default", func() { e.setDefault(name) })
	add(isState && e.runs(e.model), "Play", e.playState)
	add(isTree, "Open blend tree", func() { v.inTree = true })
	add(editable && isState, "Rename", e.rename)
	add(editable && len(e.selectedStates()) > 0, "Duplicate", e.duplicate)
	add(editable && (v.transition >= 0 || v.parameter >= 0 || slices.Max(append([]int{0}, v.nodes...)) >= diagram.FirstState), "Delete", e.deleteSelection)
	return commands
}

// contextCommands returns the menu of a right click.
func (e editor) contextCommands() []ui.Command {
	if commands := e.commands(); len(commands) > 0 {
		return commands
	}
	fit, cursor := ui.Command{Text: "Fit", Do: e.camera.Fit}, e.Input().Cursor
	if e.model.Baked() {
		return []ui.Command{fit}
	}
	add := func() {
		e.Menu(ui.Around(cursor, 0, 0), e.newStates(func() image.Point { return diagram.Snap(e.camera.Under(cursor)) })...)
	}
	return []ui.Command{{Text: "Add state…", Do: add}, {Text: "Lay out", Do: e.layOutNodes}, fit}
}

// noClip is what a layer's state plays if it lets what is underneath show.
const noClip = "(nothing)"

// newStates returns the states that can be added at a place.
func (e editor) newStates(at func() image.Point) (commands []ui.Command) {
	for _, kind := range []graphedit.Kind{graphedit.Line, graphedit.Plane} {
		commands = append(commands, ui.Command{Text: kindNames[kind], Do: func() {
			e.addState(graph.StateDefinition{Name: "Blend"}, at())
			e.editor(e.model).setKind(kind)
		}})
	}
	if e.index > 0 {
		commands = append(commands, ui.Command{Text: noClip, Do: func() { e.addState(graph.StateDefinition{Name: "None"}, at()) }})
	}
	return append(commands, e.clipCommands(func(clip string) { e.addClip(clip, at()) })...)
}

// clipCommands offers every clip of the model. One that is not exported is, once it is chosen.
func (e editor) clipCommands(choose func(clip string)) []ui.Command {
	return ui.Options(e.graph.Rows, func(row session.Row) { choose(e.session.Export(row)) })
}

func (e editor) addClip(clip string, at image.Point) {
	e.addState(graph.StateDefinition{Name: clip, Clip: clip}, at)
}

func (e editor) addState(state graph.StateDefinition, at image.Point) {
	e.arrange(func(l graphedit.Layer) { l.AddState(state, at) })
	e.at.selection = nodesSelected(diagram.FirstState + len(*e.layer.States))
	e.camera.Reveal((&diagram.Node{Kind: diagram.State, At: at}).Bounds())
}

// playState has the preview go to the selected state.
func (e editor) playState() {
	if i, ok := e.state(); ok && e.runs(e.model) {
		e.viewer.Jump(e.layer.Name, (*e.layer.States)[i].Name)
	}
}

// rename has the selected state's name typed.
func (e editor) rename() {
	e.ScrollTo("state", 0)
	e.Focus("state/Name")
}

func (e editor) setDefault(name string) { e.arrange(func(l graphedit.Layer) { *l.Default = name }) }

func (e editor) layOutNodes() {
	e.edit(graphedit.Layer.ForgetPositions)
	e.camera.Fit()
}

// selectedStates returns their indices, in order.
func (e editor) selectedStates() []int {
	return lists.Indices(len(*e.layer.States), func(i int) bool { return slices.Contains(e.at.nodes, diagram.FirstState+i) })
}

// duplicate copies the selected states, with the transitions between them.
func (e editor) duplicate() {
	states := e.selectedStates()
	if len(states) == 0 {
		return
	}
	e.arrange(func(l graphedit.Layer) { l.Duplicate(states, image.Pt(3*diagram.Grid, 6*diagram.Grid)) })
	first := diagram.FirstState + len(*e.layer.States)
	e.at.selection = nodesSelected(lists.Indices(first+len(states), func(node int) bool { return node >= first })...)
}

func (e editor) deleteSelection() {
	switch v := e.at; {
	case v.parameter >= 0:
		e.edit(func(l graphedit.Layer) {
			l.Model.Graph.Parameters = slices.Delete(l.Model.Graph.Parameters, v.parameter, v.parameter+1)
		})
	case v.transition >= 0:
		e.arrange(func(l graphedit.Layer) { *l.Transitions = slices.Delete(*l.Transitions, v.transition, v.transition+1) })
	case len(v.nodes) > 0:
		e.arrange(func(l graphedit.Layer) {
			for _, node := range slices.Backward(slices.Sorted(slices.Values(v.nodes))) {
				switch n := &e.diagram.Nodes[node]; n.Kind {
				case diagram.State:
					l.DeleteState(node - diagram.FirstState)
				case diagram.Missing:
					l.DeleteReferences(n.Name)
				}
			}
		})
	}
	e.at.selection, e.at.gesture = nodesSelected(), gesture{}
}
