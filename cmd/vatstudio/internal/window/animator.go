package window

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/viewer"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/recipe"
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

var errOutdated = errors.New("the graph changed while it was being edited; make the edit again")

// try makes an edit that may be refused.
func (e editor) try(change func(*recipe.Model, graphedit.Layer) error) {
	e.session.EditGraph(e.model, func(r *recipe.Model) error {
		if e.model.Graph().Definition != e.graph.Definition {
			return errOutdated
		}
		return change(r, graphedit.Layers(r)[e.index])
	})
	e.runGraph()
}

func (e editor) edit(change func(*recipe.Model)) {
	e.try(func(r *recipe.Model, _ graphedit.Layer) error {
		change(r)
		return nil
	})
}

// arrange makes an edit that would change the automatic layout, and so first pins the nodes.
func (e editor) arrange(change func(graphedit.Layer)) {
	e.camera.Hold()
	e.try(func(_ *recipe.Model, l graphedit.Layer) error {
		e.diagram.Pin(l)
		change(l)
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
	v, m := &w.animator, w.session.Selected()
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
	w.smallPreview(preview)
	w.editor(m).inspect(inspector)
	w.editor(m).carry()

	w.split("log/edge", log, &w.logHeight)
	edge := inspector.Sub(image.Pt(0, 3))
	if moved := w.Splitter("preview/edge", ui.Top(&edge, 6)); moved != 0 {
		v.previewHeight = preview.Dy() + moved
	}
	edge = side.Sub(image.Pt(3, 0))
	if moved := w.Splitter("side/edge", ui.Left(&edge, 6)); moved != 0 {
		v.sideWidth = side.Dx() - moved
	}
}

func (w *Window) smallPreview(r ui.Rect) {
	bar := w.heading(&r, "Preview")
	if !w.viewer.Ready() {
		w.emptyPreview(r)
		return
	}
	if _, clicked := w.barButton(&bar, resetView); clicked {
		w.viewer.Orbit = viewer.Orbit{}
	}
	if _, clicked := w.barButton(&bar, ui.Button{Text: "Restart", Tip: "Go back to the default states and parameters"}); clicked {
		w.runGraph()
		w.viewer.Restart()
	}
	w.smallTransport(ui.Bottom(&r, 36))
	w.Clipped(r, func() {
		w.character(r)
		w.status(r)
	})
}

// inspect lays out the form of what is selected.
func (e editor) inspect(r ui.Rect) {
	v := e.at
	id, title, layOut, problems := "layer", "Layer", e.layerForm, e.problems(e.index, "", 0)
	if len(v.nodes) > 0 {
		problems = e.diagram.Nodes[v.nodes[0]].Problems
	}
	switch state, isState := e.state(); {
	case isState:
		id, title, layOut = "state", "State", func(f form) { e.stateForm(f, state) }
	case len(v.nodes) > 0:
		id, title, layOut = "nodes", "Selection", e.nodesForm
	case v.transition >= 0:
		id, title, layOut = "transition", "Transition", func(f form) { e.transitionForm(f, v.transition) }
		problems = e.diagram.Arrows[v.transition].Problems
	case v.parameter >= 0:
		id, title, layOut = "parameter", "Parameter", func(f form) { e.parameterForm(f, v.parameter) }
		problems = e.problems(0, "parameters", v.parameter)
	}
	if now := fmt.Sprint(v.layer, v.selection); now != v.inspected {
		v.inspected = now
		e.ScrollTo(id, 0)
	}
	bar := e.heading(&r, title)
	if commands := e.commands(); len(commands) > 0 {
		if at, clicked := e.barButton(&bar, ui.Button{ID: "inspector/actions", Text: "Actions…", Tip: "A right click on the canvas gives these too."}); clicked {
			e.Menu(at, commands...)
		}
	}
	e.problemBox(id, &r, problems)
	e.form(id, r, func(f form) {
		ui.Top(f.column, 4)
		layOut(f)
	})
}

// problemBox cuts a box off the bottom of the inspector, where it moves no row of the form as it comes and goes.
func (e editor) problemBox(id string, r *ui.Rect, problems []string) {
	if text := strings.Join(problems, "\n"); text != "" {
		box := ui.Bottom(r, min(len(e.Wrap(text, r.Dx()-2*margin)), 5)*ui.LineHeight+ui.Gap)
		e.Describe(id+"/problem", box, text)
		e.Fill(box, ui.Mix(ui.Panel, ui.Red, 0.12))
		box = ui.Pad(box, margin, ui.Gap/2)
		e.Paragraph(&box, text, ui.Style{Color: ui.Red})
	}
}
