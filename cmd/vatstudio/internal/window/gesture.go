package window

import (
	"image"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/lists"
)

// gesture is what the mouse is doing on the canvas.
type gesture struct {
	kind  gestureKind
	start image.Point // in the window
	// dragged tells a drag from a click.
	dragged bool
	// from is the node that a transition is being drawn from.
	from int
	// grips are where the selected nodes are held, from their middles.
	grips []image.Point
}

type gestureKind int

const (
	resting gestureKind = iota
	panning
	moving
	boxing
	connecting
)

// target is what is under the cursor. Its indices are -1 for nothing.
type target struct {
	node, arrow int
	port        bool
}

func (e editor) under(canvas ui.Rect) target {
	const reach = 8 // pixels by which a port or an arrow may be missed
	cursor := e.Input().Cursor
	if !e.Hovered(canvas) {
		return target{node: -1, arrow: -1}
	}
	at := e.camera.Under(cursor)
	if node := e.diagram.NodeAt(at, int(reach/e.camera.Scale)); node >= 0 {
		if port, ok := e.portOf(node); ok && cursor.In(ui.Around(port, 2*reach, 2*reach)) {
			return target{node, -1, true}
		}
	}
	if node := e.diagram.NodeAt(at, 0); node >= 0 {
		return target{node: node, arrow: -1}
	}
	return target{node: -1, arrow: e.diagram.ArrowAt(at, reach/e.camera.Scale)}
}

func (e editor) followMouse(canvas ui.Rect) {
	in, g := e.Input(), &e.at.gesture
	if notches := e.Wheel(canvas); notches != 0 {
		e.camera.Zoom(in.Cursor, notches)
	}
	if g.from >= len(e.diagram.Nodes) {
		*g = gesture{}
	}
	switch t, under := e.Widget("canvas", canvas, layerTitle(e.layer)), e.under(canvas); {
	case t.Pressed && g.kind == connecting && !in.Secondary:
		// The source was chosen by a click, and the release will choose the destination.
		g.dragged = true
	case t.Pressed:
		e.press(under)
	case in.Pressed:
		*g = gesture{}
	case g.kind == resting || !t.Held && !in.Released:
	default:
		if g.dragged = g.dragged || e.Strayed(); g.dragged {
			e.drag()
		}
		if in.Released {
			e.release(under)
		}
	}
}

func (e editor) press(under target) {
	in, v := e.Input(), e.at
	v.gesture = gesture{kind: panning, start: in.Cursor}
	e.runGraph()
	switch {
	case in.Secondary:
	case under.port:
		v.gesture.kind, v.gesture.from = connecting, under.node
	case under.node >= 0:
		e.pressNode(under.node)
	case in.Shift:
		v.gesture.kind = boxing
	}
}

func (e editor) pressNode(node int) {
	in, v := e.Input(), e.at
	switch selected := slices.Contains(v.nodes, node); {
	case in.Shift && selected:
		v.nodes = slices.DeleteFunc(v.nodes, func(other int) bool { return other == node })
	case in.Shift:
		v.selection = nodesSelected(append(v.nodes, node)...)
	case !selected:
		v.selection = nodesSelected(node)
	}
	if v.gesture.kind = moving; e.model.Baked() {
		v.gesture.kind = resting
	}
	v.gesture.grips = lists.Map(v.nodes, func(i int) image.Point { return e.camera.Under(in.Cursor).Sub(e.diagram.Nodes[i].At) })
	if _, ok := e.state(); ok && in.Double && !in.Shift {
		v.gesture.kind = resting
		if _, v.inTree = e.tree(); !v.inTree {
			e.rename()
		}
	}
}

func (e editor) drag() {
	v, cursor := e.at, e.Input().Cursor
	switch g := &v.gesture; g.kind {
	case panning:
		e.camera.Pan(cursor.Sub(g.start))
		g.start = cursor
	case moving:
		if len(g.grips) != len(v.nodes) {
			return
		}
		e.arrange(func(l graphedit.Layer) {
			for i, node := range v.nodes {
				l.Move(e.diagram.Nodes[node].Name, diagram.Snap(e.camera.Under(cursor).Sub(g.grips[i])))
			}
		})
	case boxing:
		e.selectNodes(func(i int) bool { return e.camera.ShowBox(e.diagram.Nodes[i].Bounds()).Overlaps(e.box()) })
	}
}

func (e editor) release(under target) {
	in, v, g := e.Input(), e.at, e.at.gesture
	v.gesture = gesture{}
	switch {
	case g.kind == connecting && !g.dragged:
		v.gesture = g
	case g.kind == connecting && under.node >= 0:
		e.connect(g.from, under.node)
	case g.dragged || in.Shift:
	case in.Secondary:
		if !slices.Contains(v.nodes, under.node) {
			e.selectTarget(under)
		}
		e.Menu(ui.Around(in.Cursor, 0, 0), e.contextCommands()...)
	default:
		e.selectTarget(under)
	}
}

func (e editor) selectNodes(chosen func(node int) bool) {
	e.at.selection = nodesSelected(lists.Indices(len(e.diagram.Nodes), chosen)...)
}

func (e editor) selectTarget(t target) {
	switch e.at.selection = nodesSelected(); {
	case t.node >= 0:
		e.at.nodes = []int{t.node}
	case t.arrow < len(*e.layer.Transitions):
		e.at.transition = t.arrow
	default:
		e.at.nodes = []int{diagram.EntryNode}
	}
}

func (e editor) connect(from, to int) {
	source, destination := e.diagram.Nodes[from], e.diagram.Nodes[to]
	switch {
	case destination.Kind != diagram.State:
	case source.Kind == diagram.Entry:
		e.setDefault(destination.Name)
	default:
		e.arrange(func(l graphedit.Layer) { l.Connect(source.Name, destination.Name) })
		e.at.selection = transitionSelected(len(*e.layer.Transitions))
	}
}

func (e editor) followKeys() {
	in, v := e.Input(), e.at
	_, isState := e.state()
	switch {
	case e.Typing() || e.modal():
	case in.Take(ebiten.KeyEscape):
		if v.gesture.kind == resting {
			v.selection = nodesSelected()
		}
		v.gesture = gesture{}
	case in.Take(ebiten.KeyF):
		e.camera.Fit()
	case in.Shortcut('a'):
		e.selectNodes(func(int) bool { return true })
	case in.Down || e.model.Baked():
	case takeDelete(in):
		e.deleteSelection()
	case in.Shortcut('d'):
		e.duplicate()
	case in.Take(ebiten.KeyF2) && isState:
		e.rename()
	}
}

// showGesture draws the transition that is being made.
func (e editor) showGesture() {
	if g := e.at.gesture; g.kind == connecting && g.from < len(e.diagram.Nodes) {
		e.drawPath(diagram.Path{diagram.Vector(e.diagram.Nodes[g.from].At), diagram.Vector(e.camera.Under(e.Input().Cursor))}, 2, ui.Bright)
	}
}

func (e editor) box() ui.Rect { return ui.Rect{Min: e.at.gesture.start, Max: e.Input().Cursor}.Canon() }

func (e editor) showBox() {
	if e.at.gesture.kind == boxing {
		e.Fill(e.box(), ui.Mix(color.RGBA{}, ui.Bright, 0.15))
	}
}
