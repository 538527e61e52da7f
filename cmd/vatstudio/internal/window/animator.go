package window

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
)

// animatorView is what the Animator workspace keeps from tick to tick.
type animatorView struct {
	sideWidth, previewHeight int

	model   *session.Model
	layer   int // as graph.Path counts them
	cameras map[int]*diagram.Camera
	selection
	gesture gesture
	// inspected tells when the inspector has something else to show, from its top.
	inspected string
	// carried is the clip that is being dragged from the list.
	carried   *session.Row
	blendDrag blendDrag

	// diagram is that of a layer of drawnGraph.
	diagram    *diagram.Diagram
	drawnGraph *session.Graph
	drawnLayer int
}

// selection is what the inspector shows: some nodes, a transition, a parameter, or else the layer.
type selection struct {
	nodes                 []int
	transition, parameter int // or -1
	// motion leads to a tree within the selected state's.
	motion []int
	// inTree shows that tree on the canvas, in place of the states.
	inTree bool
}

func nodesSelected(nodes ...int) selection {
	return selection{nodes: nodes, transition: -1, parameter: -1}
}

func transitionSelected(i int) selection { return selection{transition: i, parameter: -1} }

func parameterSelected(i int) selection { return selection{transition: -1, parameter: i} }

// editor lays out panels for one version of a graph. A menu or a field may keep it
// for longer, so its edits are refused once the graph has changed in another way.
type editor struct {
	*Window
	at      *animatorView
	model   *session.Model
	graph   *session.Graph
	index   int // of layer
	layer   graphedit.Layer
	diagram *diagram.Diagram
	camera  *diagram.Camera
}

// editor returns one for a model's graph as it is now, and drops from the selection what has gone.
func (w *Window) editor(m *session.Model) editor {
	v, g := &w.animator, m.Graph()
	if v.model != m {
		*v = animatorView{sideWidth: v.sideWidth, previewHeight: v.previewHeight, model: m, cameras: map[int]*diagram.Camera{}, selection: nodesSelected()}
	}
	if v.layer >= len(g.Machines) {
		v.showLayer(len(g.Machines) - 1)
	}
	if v.drawnGraph != g || v.drawnLayer != v.layer {
		v.diagram, v.drawnGraph, v.drawnLayer = diagram.New(g.Machines[v.layer]), g, v.layer
		v.diagram.Mark(v.layer, g.Problems, g.Warnings)
	}
	if v.cameras[v.layer] == nil {
		v.cameras[v.layer] = &diagram.Camera{}
	}
	e := editor{w, v, m, g, v.layer, g.Machines[v.layer], v.diagram, v.cameras[v.layer]}
	gone := func(node int) bool { return node >= len(e.diagram.Nodes) }
	if slices.ContainsFunc(v.nodes, gone) || v.transition >= len(*e.layer.Transitions) || v.parameter >= len(g.Parameters) {
		v.selection, v.gesture = nodesSelected(), gesture{}
	}
	if _, ok := e.tree(); !ok {
		v.motion, v.inTree = nil, false
	}
	return e
}

func (v *animatorView) showLayer(layer int) {
	v.layer, v.selection, v.gesture = layer, nodesSelected(), gesture{}
}

// try makes an edit that may be refused.
func (e editor) try(change func(graphedit.Layer) error) {
	e.session.EditGraph(e.model, e.graph, e.index, change)
	e.runGraph()
}

func (e editor) edit(change func(graphedit.Layer)) {
	e.try(func(l graphedit.Layer) error {
		change(l)
		return nil
	})
}

// arrange makes an edit that would change the automatic layout, and so first pins the nodes.
func (e editor) arrange(change func(graphedit.Layer)) {
	e.camera.Hold()
	e.edit(func(l graphedit.Layer) {
		e.diagram.Pin(l)
		change(l)
	})
}

// nameRow is the row of a form that renames something.
func (e editor) nameRow(f form, tip, name string, rename func(l graphedit.Layer, name string) error) {
	f.row("Name", tip).text(name, "", func(name string) error {
		e.try(func(l graphedit.Layer) error { return rename(l, name) })
		return nil
	})
}

// state returns the index of the state that is selected, if it is the only node.
func (e editor) state() (int, bool) {
	if nodes := e.at.nodes; len(nodes) == 1 && nodes[0] < len(e.diagram.Nodes) && e.diagram.Nodes[nodes[0]].Kind == diagram.State {
		return nodes[0] - diagram.FirstState, true
	}
	return 0, false
}

// live returns the states of the layer that show in the preview, the current one first.
func (e editor) live() []graph.LiveState {
	a := &e.viewer.Animator
	if !e.runs(e.model) || e.index > 0 && !slices.Contains(a.Graph().Layers(), e.layer.Name) {
		return nil
	}
	return a.Layer(e.layer.Name).AppendLiveStates(nil)
}

func (w *Window) layOutAnimator(r ui.Rect) {
	v, m := &w.animator, w.session.Selected
	if m == nil || m != w.viewed {
		w.log(w.panel(&r, ui.Bottom, w.logHeight))
		w.emptyPreview(r)
		return
	}
	left := w.panel(&r, ui.Left, w.listWidth(r.Dx()))
	side := w.panel(&r, ui.Right, min(max(v.sideWidth, 280), r.Dx()-480))
	log := w.panel(&r, ui.Bottom, min(max(w.logHeight, 54), r.Dy()-300))
	inspector := side
	preview := w.panel(&inspector, ui.Top, min(max(v.previewHeight, 160), side.Dy()-240))

	w.bakeButton(&left)
	w.editor(m).layers(&left)
	w.editor(m).parameters(&left)
	w.editor(m).clips(left)
	w.editor(m).stage(r)
	w.log(log)
	w.editor(m).smallPreview(preview)
	w.editor(m).inspect(inspector)
	w.editor(m).carry()

	w.Splitter("log/edge", log, ui.Top, &w.logHeight)
	w.Splitter("preview/edge", preview, ui.Bottom, &v.previewHeight)
	w.Splitter("side/edge", side, ui.Left, &v.sideWidth)
}

func (e editor) smallPreview(r ui.Rect) {
	bar, v := e.heading(&r, "Preview"), e.viewer
	if !v.Ready() {
		e.emptyPreview(r)
		return
	}
	e.barButtons(&bar, ui.Button{Text: "Restart", Tip: "Go back to the default states and parameters", Do: func() {
		e.runGraph()
		v.Restart()
	}}, e.resetView())
	e.smallTransport(ui.Bottom(&r, 36))
	e.character(r, e.showMask)
}

// inspect lays out the form of what is selected. Its controls point into a copy of the graph.
func (e editor) inspect(r ui.Rect) {
	v := e.at
	title, layOut, problems := "Layer", editor.layerForm, e.problems(e.index, "", 0)
	switch _, isState := e.state(); {
	case isState:
		title, layOut, problems = "State", editor.stateForm, e.diagram.Nodes[v.nodes[0]].Problems
	case len(v.nodes) > 0:
		title, layOut, problems = "Selection", editor.nodesForm, e.diagram.Nodes[v.nodes[0]].Problems
	case v.transition >= 0:
		title, layOut, problems = "Transition", editor.transitionForm, e.diagram.Arrows[v.transition].Problems
	case v.parameter >= 0:
		title, layOut, problems = "Parameter", editor.parameterForm, e.problems(0, "parameters", v.parameter)
	}
	id := strings.ToLower(title)
	if now := fmt.Sprint(v.layer, v.selection); now != v.inspected {
		v.inspected = now
		e.ScrollTo(id, 0)
	}
	bar := e.heading(&r, title)
	if commands := e.commands(); len(commands) > 0 {
		e.barButtons(&bar, ui.Button{ID: "inspector/actions", Text: "Actions…", Tip: "A right click on the canvas gives these too.", Menu: commands})
	}
	// At the bottom, the problems move no row of the form as they come and go.
	e.messages(id, &r, ui.Bottom, ui.Red, problems...)
	e.form(id, r, func(f form) {
		f, edited := f.editing(e.model, e.graph.Settings)
		f.save, e.layer = cell{save: f.save}.on(e.runGraph).save, graphedit.Layers(edited)[e.index]
		layOut(e, f)
	})
}
