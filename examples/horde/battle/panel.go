package battle

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"strconv"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/gomedium"
)

const help = "Drag: select     Right-drag or WASD: pan     Wheel or Z, X: zoom"

var (
	panelColor = color.RGBA{0x0e, 0x13, 0x1a, 0xd8}
	dimColor   = color.RGBA{0xb4, 0xc0, 0xcc, 0xff}
)

type button struct {
	label, hint string
	keys        []ebiten.Key
	press       func()
	bounds      image.Rectangle
}

// panel shows the statistics and the buttons.
type panel struct {
	font    *text.GoTextFaceSource
	buttons []button
	size    image.Point
	unit    float64 // pixels of the screen in one of the layout

	title, names, values string
	rows                 int
	written              time.Time
}

func newPanel(buttons []button) (*panel, error) {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(gomedium.TTF))
	return &panel{font: font, buttons: buttons}, err
}

// These are in the layout's pixels.
const (
	margin, rowHeight         = 10, 17
	buttonWidth, buttonHeight = 76, 44
	statsWidth, helpWidth     = 210, 420
)

func (p *panel) layout(size image.Point, scale float64) {
	p.size = size
	p.unit = min(scale, float64(size.X)/float64(len(p.buttons)*(buttonWidth+4)+2*margin))
	for i := range p.buttons {
		p.buttons[i].bounds = p.rect(margin+i*(buttonWidth+4), -margin-buttonHeight, buttonWidth, buttonHeight).Add(image.Pt(0, size.Y))
	}
}

func (p *panel) rect(x, y, width, height int) image.Rectangle {
	return image.Rectangle{Min: point(vec(x, y).Mul(p.unit)), Max: point(vec(x+width, y+height).Mul(p.unit))}
}

func (p *panel) buttonAt(at image.Point) *button {
	for i := range p.buttons {
		if at.In(p.buttons[i].bounds) {
			return &p.buttons[i]
		}
	}
	return nil
}

func (p *panel) write(s *Stats, timings bool) {
	p.title, p.names, p.values, p.rows, p.written = thousands(s.Characters)+" characters", "", "", 0, time.Now()
	if s.Characters == 1 {
		p.title = "1 character"
	}
	row := func(name, value string) { p.names, p.values, p.rows = p.names+name+"\n", p.values+value+"\n", p.rows+1 }
	if timings {
		row("Frames a second", fmt.Sprintf("%.0f", ebiten.ActualFPS()))
		row("Update, Draw", fmt.Sprintf("%.1f, %.1f ms", s.Update.Seconds()*1000, s.Draw.Seconds()*1000))
	}
	row("Quality", s.Quality)
	row("Exact", thousands(s.Exact))
	row("Shared", thousands(s.Shared))
	row("Substituted", thousands(s.Substituted))
	row("Out of view", thousands(s.Culled))
	row("Cells rendered", thousands(s.CellsRendered))
	row("Budget", strconv.FormatFloat(s.Budget, 'f', 2, 64))
	row("Short of", s.Limit.String())
	row("Draw calls", thousands(s.DrawCalls))
	row("GPU memory", fmt.Sprintf("%.1f MiB", float64(s.CellBytes+s.WorkBytes+s.ModelBytes)/(1<<20)))
	if s.Selected > 0 {
		row("Selected", thousands(s.Selected))
	}
}

func (p *panel) draw(screen *ebiten.Image, s *Stats, timings bool) {
	// Figures that changed on every frame could not be read.
	if !timings || time.Since(p.written) > time.Second/4 {
		p.write(s, timings)
	}
	box := p.rect(margin, margin, statsWidth, 42+p.rows*rowHeight)
	fill(screen, box, panelColor)
	p.print(screen, p.title, box, 8, 18, text.AlignStart, color.White)
	p.print(screen, p.names, box, 35, 13, text.AlignStart, dimColor)
	p.print(screen, p.values, box, 35, 13, text.AlignEnd, color.White)

	for _, b := range p.buttons {
		fill(screen, b.bounds, panelColor)
		p.print(screen, b.label, b.bounds, 6, 14, text.AlignCenter, color.White)
		p.print(screen, b.hint, b.bounds, 25, 11, text.AlignCenter, dimColor)
	}
	box = p.rect(-margin-helpWidth, -margin-28, helpWidth, 28).Add(p.size)
	if box.Min.X > p.buttons[len(p.buttons)-1].bounds.Max.X {
		fill(screen, box, panelColor)
		p.print(screen, help, box, 6, 13, text.AlignCenter, dimColor)
	}
}

// print writes in a box, so far below its top.
func (p *panel) print(screen *ebiten.Image, s string, box image.Rectangle, top, size float64, align text.Align, c color.Color) {
	op := &text.DrawOptions{LayoutOptions: text.LayoutOptions{LineSpacing: rowHeight * p.unit, PrimaryAlign: align}}
	x := float64(box.Min.X+box.Max.X) / 2
	switch align {
	case text.AlignStart:
		x = float64(box.Min.X) + margin*p.unit
	case text.AlignEnd:
		x = float64(box.Max.X) - margin*p.unit
	}
	op.GeoM.Translate(float64(int(x)), float64(box.Min.Y+int(top*p.unit)))
	op.ColorScale.ScaleWithColor(c)
	text.Draw(screen, s, &text.GoTextFace{Source: p.font, Size: size * p.unit}, op)
}

func fill(screen *ebiten.Image, r image.Rectangle, c color.Color) {
	vector.FillRect(screen, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), c, false)
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}
