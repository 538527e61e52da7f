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

// Each of the first three draws what those before it do, just the same but more slowly.
const (
	cellRun runKind = iota
	tintedRun
	smoothRun
	shadowRun
	spriteRun
	callbackRun
)

var runShaders = [...]string{cellRun: "cell", tintedRun: "cell-tinted", smoothRun: "cell-smooth", shadowRun: "shadow", spriteRun: "cell-smooth"}

// leastRun is how many vertices make a faster shader worth a draw of its own.
const leastRun = 4 * 256

// shadowOpacity is that of a shadow's middle.
const shadowOpacity = 0.35

func (b *batch) begin(kind runKind, source int) {
	if n := len(b.runs); n == 0 || b.runs[n-1].kind != kind || kind >= spriteRun {
		b.runs = append(b.runs, run{kind, len(b.vertices), source})
	}
}

// flags returns custom.w of kage/cell.kage.
func flags(q *crowd.Quad) float32 {
	w := 1 + q.Style.Flash
	if q.Filtered {
		w += 2
	}
	if q.Masked {
		return w
	}
	return -w
}

// Draw implements crowd.Canvas.
func (c *Canvas) Draw(q *crowd.Quad) {
	s := &q.Style
	kind := cellRun
	if q.Filtered {
		kind = smoothRun
	} else if q.Masked || s.Flash > 0 {
		kind = tintedRun
	}
	c.final.begin(kind, 0)

	// The color is premultiplied, so one that is not opaque tints less.
	less := func(channel uint8) float32 { return float32(int(channel)-int(s.Team.A)) * (1.0 / 255) }
	r, g, b, flash := less(s.Team.R), less(s.Team.G), less(s.Team.B), flags(q)
	v := c.final.next()
	for i := range v {
		v := &v[i]
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = s.Color[0], s.Color[1], s.Color[2], s.Color[3]
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = r, g, b, flash
	}
	x, y, w, h := float32(q.Source.X), float32(q.Source.Y), float32(q.Source.Width), float32(q.Source.Height)
	if !q.Filtered || q.Sprite || w == 0 {
		place(v, &q.Affine, x, y, x+w, y+h)
		return
	}
	const margin = 0.5 // as far as filtering spreads the outermost texels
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
	color, r := &q.Style.Color, c.frame.Sprites[source].Bounds()
	v := c.final.add(image.Rectangle{}, image.Point{}, &[8]float32{color[0], color[1], color[2], color[3], 7: flags(q)})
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
	for _, kind := range [...]runKind{cellRun, tintedRun, smoothRun, shadowRun} {
		c.final.drawRun(c.dst, c.atlas.image, c.frame, run{kind: kind}, len(c.final.vertices))
	}
	c.final.reset()
}

func (b *batch) flush(dst, atlas *ebiten.Image, frame *Frame) {
	b.begin(callbackRun, 0) // only marks the end
	for i := 0; i < len(b.runs)-1; {
		r := b.runs[i]
		for i++; b.joins(r, i); i++ {
			r.kind = max(r.kind, b.runs[i].kind)
		}
		b.drawRun(dst, atlas, frame, r, b.runs[i].first)
	}
	b.runs = b.runs[:0]
	b.reset()
}

// joins reports whether run i goes into one draw with r, which ends there.
func (b *batch) joins(r run, i int) bool {
	next := b.runs[i]
	if max(r.kind, next.kind) > smoothRun {
		return false
	}
	faster := next.first - r.first
	if next.kind < r.kind {
		faster = b.runs[i+1].first - next.first
	}
	return next.kind == r.kind || faster < leastRun
}

func (b *batch) drawRun(dst, source *ebiten.Image, frame *Frame, r run, end int) {
	switch r.kind {
	case callbackRun:
		frame.Callbacks[r.source](dst)
		return
	case shadowRun:
		source = nil
	case spriteRun:
		source = frame.Sprites[r.source]
	}
	b.options.Images[0] = source
	b.draw(dst, b.vertices[r.first:end], runShaders[r.kind], ebiten.BlendSourceOver)
	b.options.Images[0] = nil
}
