package window

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
)

// blendDrag holds the axes still while a motion is dragged along them.
type blendDrag struct {
	axes    []diagram.Axis
	dragged bool
}

// blendPlot is the picture of a 1D or 2D tree.
type blendPlot struct {
	editor
	id   string
	root graph.Motion
	box  ui.Rect // within the labels of the axes
	axes []diagram.Axis
}

// blendSpace shows the selected tree's motions on a line or a plane. Dragging one moves it,
// and dragging anywhere else plays the state with those parameters.
func (e editor) blendSpace(id string, r ui.Rect) {
	tree, _ := e.tree()
	if n := len(tree.Blend); n != 1 && n != 2 {
		e.note(r, "A direct tree has no picture. Each of its motions has a weight of its own.")
		return
	}
	p := blendPlot{editor: e, id: id, root: tree}
	p.fit(r)
	p.ticks()
	if len(p.axes) == 1 {
		p.tents()
	}
	steering := e.Widget(id, r, "")
	values, running := p.parameterValues()
	weights := graphedit.Weights(&tree, values)
	onMotion := false
	for i := range tree.Motions {
		onMotion = p.handle(i, weights[i], running) || onMotion
	}
	if running {
		p.playhead(values)
	}
	if steering.Held && !onMotion {
		e.runGraph()
		if steering.Pressed {
			e.playState()
		}
		for i, x := range p.valuesAt(e.Input().Cursor) {
			e.viewer.Animator.SetFloat(tree.Blend[i], x)
		}
	}
	if clip, ok := e.dropped(r); ok {
		e.editMotion(func(g *graph.Definition, m *graph.Motion) {
			graphedit.AddMotion(g, m, graph.Motion{Clip: clip, At: p.valuesAt(e.Input().Cursor)})
		})
	}
}

func (p *blendPlot) fit(r ui.Rect) {
	const tallestLine = 240
	p.box = ui.Pad(r, 14+r.Dx()/30, 8+r.Dy()/30)
	ui.Bottom(&p.box, 14)
	if len(p.root.Blend) == 1 {
		p.box = ui.Center(p.box, p.box.Dx(), min(p.box.Dy(), tallestLine))
		ui.Bottom(&p.box, 4)
	} else {
		ui.Left(&p.box, 16)
	}
	ends := [][2]int{{p.box.Min.X, p.box.Max.X}, {p.box.Max.Y, p.box.Min.Y}}
	for axis := range p.root.Blend {
		values := lists.Map(p.root.Motions, func(m graph.Motion) float64 { return coordinates(&m, 2)[axis] })
		p.axes = append(p.axes, diagram.NewAxis(values, ends[axis][0], ends[axis][1]))
	}
	if drag := &p.at.blendDrag; p.Input().Down && len(drag.axes) == len(p.axes) {
		p.axes = drag.axes
	} else {
		*drag = blendDrag{}
	}
}

func (p *blendPlot) pixel(values []float64) image.Point {
	if len(p.axes) == 1 {
		return image.Pt(p.axes[0].Pixel(values[0]), p.box.Max.Y)
	}
	return image.Pt(p.axes[0].Pixel(values[0]), p.axes[1].Pixel(values[1]))
}

func (p *blendPlot) valuesAt(pixel image.Point) (values []float64) {
	for i, axis := range p.axes {
		values = append(values, axis.Value([]int{pixel.X, pixel.Y}[i]))
	}
	return values
}

// parameterValues reports false if the preview does not have them.
func (p *blendPlot) parameterValues() (values []float64, running bool) {
	values = make([]float64, len(p.axes))
	for i, name := range p.root.Blend {
		if !p.steers(name, graph.Float) {
			return values, false
		}
		values[i] = p.viewer.Animator.Float(name)
	}
	return values, true
}

func (p *blendPlot) ticks() {
	style := ui.Style{Color: ui.Disabled, Size: smallText, Align: ui.Middle}
	ink := func(value float64) color.RGBA {
		return map[bool]color.RGBA{true: ui.Edge, false: ui.Heading}[value == 0]
	}
	for _, value := range p.axes[0].Ticks(40) {
		x := p.axes[0].Pixel(value)
		p.Fill(image.Rect(x, p.box.Min.Y, x+1, p.box.Max.Y), ink(value))
		p.Label(ui.Around(image.Pt(x, p.box.Max.Y+15), 40, 14), formatNumber(value), style)
	}
	if len(p.axes) == 1 {
		p.Fill(image.Rect(p.box.Min.X, p.box.Max.Y, p.box.Max.X, p.box.Max.Y+1), ui.Edge)
		return
	}
	for _, value := range p.axes[1].Ticks(30) {
		y := p.axes[1].Pixel(value)
		p.Fill(image.Rect(p.box.Min.X, y, p.box.Max.X, y+1), ink(value))
		p.Label(ui.Around(image.Pt(p.box.Min.X-16, y), 30, 14), formatNumber(value), style)
	}
}

// tents draws how each motion's weight rises and falls along a line.
func (p *blendPlot) tents() {
	places := lists.Map(p.root.Motions, func(m graph.Motion) int { return p.pixel(coordinates(&m, 1)).X })
	slices.Sort(places)
	top, bottom, fill := p.box.Min.Y+ui.LineHeight, p.box.Max.Y, ui.Mix(color.RGBA{}, ui.Accent, 0.28)
	for i, x := range places {
		if i == 0 {
			p.Fill(image.Rect(p.box.Min.X, top, x, bottom), fill)
		}
		if i == len(places)-1 {
			p.Fill(image.Rect(x, top, p.box.Max.X, bottom), fill)
		}
		for _, other := range places[max(i-1, 0):min(i+2, len(places))] {
			if peak, foot := diagram.Vector(image.Pt(x, top)), diagram.Vector(image.Pt(other, bottom)); other != x {
				p.Polygon(fill, peak, foot, diagram.Vector(image.Pt(x, bottom)))
				p.Line(peak, foot, 1, ui.Accent)
			}
		}
	}
}

// handle lays out one motion, and reports whether the mouse holds it.
func (p *blendPlot) handle(i int, weight float64, running bool) bool {
	m, id, drag := &p.root.Motions[i], fmt.Sprint(p.id, "/", i), &p.at.blendDrag
	at, cursor := p.pixel(coordinates(m, len(p.axes))), p.Input().Cursor
	r := ui.Around(at, 14, 14)
	p.Describe(id, r, fmt.Sprint(m.At))
	t, ink := p.Touch(id, r.Inset(-3)), ui.Bright
	if t.Pressed {
		*drag = blendDrag{axes: p.axes}
	} else if to := p.valuesAt(cursor); t.Held && (drag.dragged || p.Strayed()) && !graphedit.Occupied(&p.root, to) {
		drag.dragged = true
		p.editMotion(func(_ *graph.Definition, tree *graph.Motion) { tree.Motions[i].At = to })
	}
	if t.Hovered || t.Held {
		ink = ui.Ink
	}
	if size := 14 + 2*int(math.Sqrt(weight)*float64(min(p.box.Dy(), 300))/10); running && weight > 0 {
		p.Round(ui.Around(at, size, size), size/2, ui.Mix(color.RGBA{}, liveInk, 0.25))
	}
	p.Icon(r, ui.Diamond, ink)
	label := image.Pt(at.X, at.Y-16)
	if len(p.axes) == 1 {
		label.Y = p.box.Min.Y + ui.Gap
	}
	p.Label(ui.Around(label, max(p.box.Dx()/len(p.root.Motions), p.box.Dx()/3), 14), describeMotion(m), ui.Style{Color: ink, Size: smallText + 1, Align: ui.Middle})
	return t.Held
}

// playhead marks the parameters' values in the preview.
func (p *blendPlot) playhead(values []float64) {
	at := p.pixel(values)
	if len(p.axes) == 1 {
		p.Fill(image.Rect(at.X-1, p.box.Min.Y+ui.LineHeight, at.X+1, at.Y), liveInk)
	}
	p.Icon(ui.Around(at, 8, 8), ui.Disc, liveInk)
}
