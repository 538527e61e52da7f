package window

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
)

// The nodes have the colors that they have in Unity's Animator.
var (
	entryFill   = color.RGBA{0x2c, 0x7a, 0x4b, 0xff}
	anyFill     = color.RGBA{0x2a, 0x78, 0x80, 0xff}
	defaultFill = color.RGBA{0xa3, 0x5d, 0x1a, 0xff}
	stateFill   = color.RGBA{0x3f, 0x46, 0x53, 0xff}
	liveInk     = color.RGBA{0x4f, 0xd8, 0xa0, 0xff}
	gridInk     = color.RGBA{0x20, 0x23, 0x29, 0xff}
	shadow      = color.RGBA{A: 0x50}
)

// stage is the middle of the Animator: the layer's states, or the blend tree that was opened.
func (e editor) stage(r ui.Rect) {
	e.stageBar(e.heading(&r, ""))
	e.Fill(r, ui.Sunken)
	e.Clipped(r, func() {
		if e = e.editor(e.model); e.at.inTree {
			e.blendSpace("canvas/blend", r)
			e.at.inTree = e.Typing() || e.modal() || !e.Input().Take(ebiten.KeyEscape)
			return
		}
		e.camera.Aim(e.diagram, r)
		e.followMouse(r)
		if clip, ok := e.dropped(r); ok {
			e.addClip(clip, diagram.Snap(e.camera.Under(e.Input().Cursor)))
		}
		e.editor(e.model).followKeys()
		e = e.editor(e.model)
		e.camera.Aim(e.diagram, r)
		e.canvas(r)
	})
}

func (e editor) stageBar(bar ui.Rect) {
	ui.Left(&bar, 4)
	if models := e.session.Models; len(models) > 1 {
		show := func(m *session.Model) { e.session.Selected = m }
		e.Pick("canvas/model", ui.Pad(ui.Left(&bar, min(e.ButtonWidth(e.model.Name())+ui.Gap, 150)), 0, 4), e.model.Name(), ui.Options(models, show)...)
	}
	if state, ok := e.state(); ok && e.at.inTree {
		back := ui.Button{ID: "canvas/back", Text: "‹ " + layerTitle(e.layer), Flat: true, Tip: "Back to the states (Escape)", Do: func() { e.at.inTree = false }}
		e.Button(ui.Pad(ui.Left(&bar, e.ButtonWidth(back.Text)), 2, 4), back)
		e.Label(bar, (*e.layer.States)[state].Name+motionTrail(e.at.motion), ui.Style{Bold: true})
		return
	}
	if e.barButtons(&bar, ui.Button{Text: "Fit", Tip: "Bring everything into view (F)", Do: e.camera.Fit}); !e.model.Baked() {
		add := ui.Button{Text: "Add state…", Menu: e.newStates(e.diagram.FreePlace)}
		e.barButtons(&bar, add, ui.Button{Text: "Lay out", Tip: "Arrange the nodes automatically", Do: e.layOutNodes})
	}
	if problems := e.graph.Problems; len(problems) > 0 {
		text := session.Count(len(problems), "problem")
		r := ui.Pad(ui.Right(&bar, e.ButtonWidth(text)), 4, 4)
		e.Button(r, ui.Button{ID: "canvas/problems", Flat: true, Tip: problems[0].Message, Do: func() { e.reveal(problems[0].Path) }})
		e.Label(r, text, ui.Style{Color: ui.Red, Align: ui.Middle})
	}
	ui.Left(&bar, 6)
	e.Label(bar, layerTitle(e.layer), ui.Style{Bold: true})
}

// reveal selects what has a problem.
func (e editor) reveal(path graph.Path) {
	v := e.at
	switch v.showLayer(path.Layer); path.Section {
	case "state":
		v.nodes = []int{diagram.FirstState + path.Index}
	case "transition":
		v.transition = path.Index
	case "parameters":
		v.parameter = path.Index
	}
	e.editor(e.model).camera.Fit()
}

func (e editor) canvas(r ui.Rect) {
	e.grid(r)
	live, under := e.live(), e.under(r)
	fading := e.fadingArrows(live)
	var labels []label
	for i := range e.diagram.Arrows {
		labels = append(labels, e.arrow(i, i == under.arrow, slices.Contains(fading, i), live))
	}
	e.showLabels(labels)
	e.showGesture()
	for i := range e.diagram.Nodes {
		e.node(i, under, live)
	}
	e.showBox()
	e.Label(ui.Pad(ui.Bottom(&r, 24), margin, 0), e.advice(), ui.Style{Color: ui.Faint, Size: smallText + 1})
	if m := &e.model.Settings; !e.model.Baked() && m.Graph == nil && len(m.Clips)+len(m.Actions) == 0 && len(e.graph.Clips) > 1 {
		const tip = "Makes states for moving, attacking and dying, and adds sockets, as vatbake init does."
		guess := ui.Button{ID: "canvas/guess", Text: "Guess a graph from the clips", Tip: tip, Disabled: !e.model.CanGuess(), Do: func() {
			e.session.Guess(e.model)
			e.runGraph()
		}}
		e.Button(ui.Center(ui.Bottom(&r, 60), 220, 28), guess)
	}
}

// advice says what to do next.
func (e editor) advice() string {
	switch {
	case e.model.Baked():
		return "A .vat is already baked, so its graph cannot be changed."
	case e.at.gesture.kind == connecting:
		return "Choose the state to go to. Escape cancels."
	case len(*e.layer.States) == 0:
		return "Drag a clip here to make the first state."
	}
	return "Drag a state's dot to another to connect them. Right-click for more."
}

func (e editor) grid(r ui.Rect) {
	const closest = 16 // pixels between lines
	step := 5 * diagram.Grid
	for float32(step)*e.camera.Scale < closest {
		step *= 5
	}
	low, high := e.camera.Under(r.Min), e.camera.Under(r.Max)
	for x := low.X - low.X%step; x <= high.X; x += step {
		at := e.camera.ShowBox(image.Rect(x, 0, x, 0)).Min.X
		e.Fill(image.Rect(at, r.Min.Y, at+1, r.Max.Y), gridInk)
	}
	for y := low.Y - low.Y%step; y <= high.Y; y += step {
		at := e.camera.ShowBox(image.Rect(0, y, 0, y)).Min.Y
		e.Fill(image.Rect(r.Min.X, at, r.Max.X, at+1), gridInk)
	}
}

// scaled returns a length of the diagram in the window.
func (e editor) scaled(length int) int { return int(float32(length)*e.camera.Scale + 0.5) }

// smallestText is the least size that can still be read.
const smallestText = 6

func nodeTitle(n *diagram.Node) string {
	switch n.Kind {
	case diagram.Entry:
		return "Entry"
	case diagram.Any:
		return "Any State"
	}
	return n.Name
}

func (e editor) node(i int, under target, live []graph.LiveState) {
	n := &e.diagram.Nodes[i]
	r, radius := e.camera.ShowBox(n.Bounds()), e.scaled(7)
	if !e.InView(r.Inset(-ui.Gap)) {
		return
	}
	fill, caption := e.looks(i)
	if i == under.node {
		fill = ui.Lighter(fill)
	}
	border, weight, progress := ui.Mix(fill, ui.Ink, 0.18), 0.0, 0.0
	if n.Kind == diagram.State {
		weight, progress = liveState(live, n.Name)
	}
	if len(n.Problems) > 0 || n.Kind == diagram.Missing {
		border = ui.Red
	}
	e.Round(r.Add(image.Pt(0, 3)).Inset(-1), radius+1, shadow)
	if weight > 0 {
		e.Round(r.Inset(-5), radius+5, ui.Mix(color.RGBA{}, liveInk, 0.3*weight))
		border = ui.Mix(border, liveInk, weight)
	}
	if slices.Contains(e.at.nodes, i) {
		e.Round(r.Inset(-2), radius+2, ui.Bright)
	}
	e.Round(r, radius, border)
	e.Round(r.Inset(1), radius-1, fill)

	id, inner := "node/"+nodeTitle(n), r.Inset(e.scaled(5))
	e.Describe(id, r, caption)
	if weight > 0 {
		bar := ui.Pad(r, e.scaled(9), e.scaled(4))
		bar = ui.Bottom(&bar, max(2, e.scaled(3)))
		e.Describe(id+"/live", bar, fmt.Sprintf("%.2f", weight))
		e.Fill(bar, ui.Mix(fill, ui.Backdrop, 0.5))
		e.Fill(ui.Left(&bar, int(progress*float64(bar.Dx()))), ui.Mix(fill, liveInk, weight))
	}
	if e.scaled(smallText) >= smallestText && caption != "" && caption != n.Name {
		ui.Bottom(&inner, e.scaled(4))
		e.Label(ui.Bottom(&inner, e.scaled(15)), caption, ui.Style{Color: ui.Mix(fill, ui.Ink, 0.72), Align: ui.Middle, Size: e.scaled(smallText)})
	}
	if size := e.scaled(ui.FontSize); size >= smallestText {
		e.Label(inner, nodeTitle(n), ui.Style{Bold: true, Align: ui.Middle, Size: size})
	}
	e.port(i, under)
	e.flag(id, r, image.Pt(r.Max.X-3, r.Min.Y+2), n.Problems, n.Warnings)
}

// looks returns a node's color, and what it says under its name.
func (e editor) looks(i int) (fill color.RGBA, caption string) {
	switch n := &e.diagram.Nodes[i]; {
	case n.Kind == diagram.Entry:
		return entryFill, ""
	case n.Kind == diagram.Any:
		return anyFill, ""
	case n.Kind == diagram.Missing:
		return ui.Panel, "no such state"
	case n.Name == *e.layer.Default:
		fill = defaultFill
	default:
		fill = stateFill
	}
	s := &(*e.layer.States)[i-diagram.FirstState]
	return fill, describeMotion(&graph.Motion{Clip: s.Clip, Blend: s.Blend, Motions: s.Motions})
}

func describeMotion(m *graph.Motion) string {
	switch graphedit.KindOf(m) {
	case graphedit.Clip:
		return cmp.Or(m.Clip, noClip)
	case graphedit.Direct:
		return "direct blend"
	}
	return "blend by " + strings.Join(m.Blend, ", ")
}

// portOf returns where the dot is that starts a transition from a node, and false if it has none.
func (e editor) portOf(node int) (image.Point, bool) {
	n := &e.diagram.Nodes[node]
	r := e.camera.ShowBox(n.Bounds())
	return image.Pt(r.Max.X, (r.Min.Y+r.Max.Y)/2), n.Kind != diagram.Missing && !e.model.Baked() && e.scaled(ui.FontSize) >= smallestText
}

func (e editor) port(node int, under target) {
	at, ok := e.portOf(node)
	if !ok {
		return
	}
	size, ink := 10, ui.Faint
	if under.node == node && under.port {
		size, ink = 14, ui.Bright
	}
	e.Describe("node/"+nodeTitle(&e.diagram.Nodes[node])+"/port", ui.Around(at, size, size), "")
	e.Icon(ui.Around(at, size, size), ui.Disc, ink)
	e.Icon(ui.Around(at, size-4, size-4), ui.Disc, ui.Sunken)
}

// flag marks something that has problems or warnings, and shows them while the cursor rests on it.
func (e editor) flag(id string, over ui.Rect, at image.Point, problems, warnings []string) {
	messages, ink := slices.Concat(problems, warnings), ui.Red
	if len(messages) == 0 {
		return
	}
	if id += "/problem"; len(problems) == 0 {
		id, ink = strings.TrimSuffix(id, "problem")+"warning", ui.Amber
	}
	r, text := ui.Around(at, 16, 16), strings.Join(messages, "\n")
	e.Describe(id, r, text)
	e.Tip(over.Union(r), text)
	e.Icon(r, ui.Disc, ink)
	e.Label(r, "!", ui.Style{Color: ui.Backdrop, Bold: true, Align: ui.Middle, Size: smallText})
}

// liveState returns how much a state shows, and how far it has played.
func liveState(live []graph.LiveState, name string) (weight, progress float64) {
	for _, state := range slices.Backward(live) {
		if state.Name == name {
			weight, progress = weight+float64(state.Weight), state.Progress
		}
	}
	return min(weight, 1), progress
}
