package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// batch is what goes onto the game's image, in order.
type batch struct {
	quads
	runs []run
}

// run is quads that one draw can take, or a callback.
type run struct {
	kind   runKind
	first  int // vertex
	source int // the callback, or the sprite
}

type runKind uint8

const (
	cellRun runKind = iota
	smoothRun
	shadowRun
	spriteRun
	callbackRun
)

// Filtering takes four reads for one, so unfiltered quads avoid that shader.
// It draws them just the same, though, which is better than a draw for each few.
const leastCellRun = 4 * 128

// shadowOpacity is that of a shadow's middle.
const shadowOpacity = 0.35

func (b *batch) begin(kind runKind, source int) {
	if n := len(b.runs); n == 0 || b.runs[n-1].kind != kind || kind >= spriteRun {
		b.runs = append(b.runs, run{kind, len(b.vertices), source})
	}
}

// Draw implements crowd.Canvas.
func (c *Canvas) Draw(q *crowd.Quad) {
	s := &q.Style
	// kage/cell.kage takes the flags from the flash.
	kind, flash, margin := cellRun, s.Flash, float32(0)
	if q.Sprite {
		flash += 2
	}
	if q.Filtered {
		kind, flash = smoothRun, flash+4
		if !q.Sprite {
			margin = 0.5 // as far as filtering spreads the outermost texels
		}
	}
	c.final.begin(kind, 0)

	// A premultiplied team color that is not opaque tints less.
	clear := 1 - float32(s.Team.A)/255
	r, g, b := float32(s.Team.R)/255+clear, float32(s.Team.G)/255+clear, float32(s.Team.B)/255+clear
	v := c.final.next()
	for i := range v {
		v := &v[i]
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = s.Color[0], s.Color[1], s.Color[2], s.Color[3]
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = r, g, b, flash
	}
	x, y, w, h := float32(q.Source.X), float32(q.Source.Y), float32(q.Source.Width), float32(q.Source.Height)
	if margin == 0 || w == 0 {
		place(v, &q.Affine, x, y, x+w, y+h)
		return
	}
	dx, dy := q.X.Mul(margin/w), q.Y.Mul(margin/h)
	place(v, &crowd.Affine{At: q.At.Sub(dx).Sub(dy), X: q.X.Add(dx.Mul(2)), Y: q.Y.Add(dy.Mul(2))}, x-margin, y-margin, x+w+margin, y+h+margin)
}

func place(v *[4]ebiten.Vertex, a *crowd.Affine, left, top, right, bottom float32) {
	x, y := a.At[0], a.At[1]
	v[0].DstX, v[0].DstY, v[0].SrcX, v[0].SrcY = x, y, left, top
	v[1].DstX, v[1].DstY, v[1].SrcX, v[1].SrcY = x+a.X[0], y+a.X[1], right, top
	x, y = x+a.Y[0], y+a.Y[1]
	v[2].DstX, v[2].DstY, v[2].SrcX, v[2].SrcY = x, y, left, bottom
	v[3].DstX, v[3].DstY, v[3].SrcX, v[3].SrcY = x+a.X[0], y+a.X[1], right, bottom
}

// DrawSprite implements crowd.Canvas.
func (c *Canvas) DrawSprite(source int, q *crowd.Quad) {
	c.final.begin(spriteRun, source)
	flash := 2 + q.Style.Flash
	if q.Filtered {
		flash += 4
	}
	color, r := &q.Style.Color, c.frame.Sprites[source].Bounds()
	v := c.final.add(image.Rectangle{}, image.Point{}, &[8]float32{color[0], color[1], color[2], color[3], 1, 1, 1, flash})
	place(v, &q.Affine, float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y))
}

// Shadow implements crowd.Canvas.
func (c *Canvas) Shadow(disc *crowd.Affine, opacity float32) {
	c.final.begin(shadowRun, 0)
	v := c.final.add(image.Rectangle{}, image.Point{}, &[8]float32{3: shadowOpacity * opacity})
	place(v, &crowd.Affine{At: disc.At.Sub(disc.X).Sub(disc.Y), X: disc.X.Mul(2), Y: disc.Y.Mul(2)}, -1, -1, 1, 1)
}

// Call implements crowd.Canvas.
func (c *Canvas) Call(source int) { c.final.begin(callbackRun, source) }

// Warm has the driver compile the shaders of the final batch, by drawing nothing with each.
func (c *Canvas) Warm() {
	c.atlas.reserve(image.Pt(1, 1), true)
	corner := c.dst.Bounds().Min
	c.final.add(image.Rectangle{corner, corner.Add(image.Pt(1, 1))}, image.Point{}, &[8]float32{})
	for _, kind := range [...]runKind{cellRun, smoothRun, shadowRun} {
		c.final.drawRun(c.dst, c.atlas.image, c.frame, run{kind: kind}, len(c.final.vertices))
	}
	c.final.reset()
}

func (b *batch) flush(dst, atlas *ebiten.Image, frame *Frame) {
	b.begin(callbackRun, 0) // only marks the end
	for i := 0; i < len(b.runs)-1; {
		r := b.runs[i]
		for i++; b.joins(r, i); i++ {
			r.kind = smoothRun
		}
		b.drawRun(dst, atlas, frame, r, b.runs[i].first)
	}
	b.runs = b.runs[:0]
	b.reset()
}

// joins reports whether run i goes into one filtered draw with r, which ends there.
func (b *batch) joins(r run, i int) bool {
	next := b.runs[i]
	fits := func(r run, end int) bool {
		return r.kind == smoothRun || r.kind == cellRun && end-r.first < leastCellRun
	}
	return next.kind <= smoothRun && fits(r, next.first) && fits(next, b.runs[i+1].first)
}

func (b *batch) drawRun(dst, atlas *ebiten.Image, frame *Frame, r run, end int) {
	shader := "cell-smooth"
	switch r.kind {
	case callbackRun:
		frame.Callbacks[r.source](dst)
		return
	case cellRun:
		shader = "cell"
	case shadowRun:
		shader, atlas = "shadow", nil
	case spriteRun:
		atlas = frame.Sprites[r.source]
	}
	b.options.Images[0] = atlas
	b.draw(dst, b.vertices[r.first:end], shader, ebiten.BlendSourceOver)
	b.options.Images[0] = nil
}
