package window

import (
	"image/color"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
)

// fadingArrows returns the arrows that may have started the fade in progress.
func (e editor) fadingArrows(live []graph.LiveState) []int {
	if len(live) < 2 {
		return nil
	}
	arrives := func(i int) bool { return (*e.layer.Transitions)[i].To == live[0].Name }
	if own := lists.Filter(e.layer.Exits(live[1].Name), arrives); len(own) > 0 {
		return own
	}
	return lists.Filter(e.layer.Exits(graph.AnyState), arrives)
}

func (e editor) arrow(i int, hovered, fading bool, live []graph.LiveState) label {
	a := &e.diagram.Arrows[i]
	ink, width := ui.Faint, float32(1.5)
	switch {
	case a.From == diagram.EntryNode:
		ink = ui.Mix(defaultFill, ui.Amber, 0.4)
	case i == e.at.transition:
		ink, width = ui.Bright, 2.5
	case len(a.Problems) > 0:
		ink = ui.Red
	case hovered:
		ink = ui.Ink
	}
	if fading {
		ink, width = liveInk, 2.5
	}
	middle, direction := e.drawPath(a.Path, width, ink)
	if a.From == diagram.EntryNode {
		return label{}
	}
	t := &(*e.layer.Transitions)[i]
	id := "arrow/" + nodeTitle(&e.diagram.Nodes[a.From]) + "/" + t.To
	head := ui.Around(diagram.Point(middle), 10, 10)
	e.Describe(id, head, describeTransition(t))
	if hovered {
		e.Tip(ui.Around(e.Input().Cursor, 2, 2), describeTransition(t))
	}
	if fading {
		at, _ := a.Path.Along(live[0].Weight)
		e.Describe(id+"/live", head, "")
		e.Icon(ui.Around(diagram.Point(e.camera.Show(at)), 10, 10), ui.Disc, ui.Ink)
	}
	e.flag(id, head, diagram.Point(middle.Sub(direction.Mul(20))), a.Problems, nil)
	return label{describeTransition(t), ink, middle, diagram.Left(direction)}
}

// drawPath draws a path of the diagram with a head halfway. It returns where that is, and its direction.
func (e editor) drawPath(path diagram.Path, width float32, ink color.RGBA) (middle, direction mgl32.Vec2) {
	middle, direction = path.Along(0.5)
	middle, direction = e.camera.Show(middle), direction.Mul(1/max(direction.Len(), 1e-6))
	for i := range len(path) - 1 {
		e.Line(e.camera.Show(path[i]), e.camera.Show(path[i+1]), width, ink)
	}
	if size := max(3, 7*min(e.camera.Scale, 1.3)); direction.Len() > 0 {
		back, side := middle.Sub(direction.Mul(0.7*size)), diagram.Left(direction).Mul(0.8*size)
		e.Polygon(ink, middle.Add(direction.Mul(size)), back.Add(side), back.Sub(side))
	}
	return middle, direction
}

// label is text for beside the head of an arrow.
type label struct {
	text       string
	ink        color.RGBA
	head, side mgl32.Vec2
}

// showLabels leaves out those that would touch a node, an arrow's head or another label.
func (e editor) showLabels(labels []label) {
	style := ui.Style{Size: e.scaled(smallText), Align: ui.Middle}
	if style.Size < smallestText+2 {
		return
	}
	var taken []ui.Rect
	for i := range e.diagram.Nodes {
		if r := e.camera.ShowBox(e.diagram.Nodes[i].Bounds()); e.InView(r) {
			taken = append(taken, r)
		}
	}
	head := func(l label) ui.Rect { return ui.Around(diagram.Point(l.head), 4, 4) }
	labels = slices.DeleteFunc(labels, func(l label) bool { return l.text == "" || !e.InView(head(l)) })
	taken = append(taken, lists.Map(labels, head)...)
	for _, l := range labels {
		width, height := min(e.Width(l.text, style), e.scaled(116)), style.Size+2
		// Far enough that the box's nearest corner clears the line.
		distance := float32(e.scaled(7)) + mgl32.Abs(l.side.X())*float32(width)/2 + mgl32.Abs(l.side.Y())*float32(height)/2
		if r := ui.Around(diagram.Point(l.head.Add(l.side.Mul(distance))), width, height); !slices.ContainsFunc(taken, r.Overlaps) {
			style.Color, taken = l.ink, append(taken, r)
			e.Label(r, l.text, style)
		}
	}
}

func describeTransition(t *graph.Transition) string {
	parts := slices.Clone(t.When)
	if t.ExitTime != 0 {
		parts = append(parts, "at "+formatNumber(100*t.ExitTime)+"%")
	}
	if len(parts) == 0 {
		return "at once"
	}
	return strings.Join(parts, ", ")
}
