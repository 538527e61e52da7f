package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/crowd"
)

// batch is what goes onto the game's image, in order.
type batch struct {
	quads
	queued []crowd.Quad
	runs   []run
}

// run is quads that one draw can take, or a callback.
type run struct {
	kind   runKind
	first  int // in queued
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

const (
	// leastRun is how many quads make a faster shader worth a draw of its own.
	leastRun = 256
	// chunk is how many quads become vertices at a time. Those then stay in the
	// processor's cache while the engine copies them, and it joins the chunks
	// into one draw call again.
	chunk = 256
	// shadowOpacity is that of a shadow's middle.
	shadowOpacity = 0.35
)

func (b *batch) begin(kind runKind, source int) {
	if n := len(b.runs); n == 0 || b.runs[n-1].kind != kind || kind >= spriteRun {
		b.runs = append(b.runs, run{kind, len(b.queued), source})
	}
}

func (b *batch) queue(kind runKind, source int, q *crowd.Quad) {
	b.begin(kind, source)
	b.queued = append(b.queued, *q)
}

// Draw implements crowd.Canvas.
func (c *Canvas) Draw(q *crowd.Quad) {
	kind := cellRun
	if q.Filtered {
		kind = smoothRun
	} else if q.Masked || q.Style.Flash > 0 {
		kind = tintedRun
	}
	c.final.queue(kind, 0, q)
}

// DrawSprite implements crowd.Canvas.
func (c *Canvas) DrawSprite(source int, q *crowd.Quad) { c.final.queue(spriteRun, source, q) }

// Shadow implements crowd.Canvas.
func (c *Canvas) Shadow(disc *crowd.Affine, opacity float32) {
	square := crowd.Affine{At: disc.At.Sub(disc.X).Sub(disc.Y), X: disc.X.Mul(2), Y: disc.Y.Mul(2)}
	c.final.queue(shadowRun, 0, &crowd.Quad{Affine: square, Style: crowd.Style{Color: [4]float32{3: shadowOpacity * opacity}}})
}

// Call implements crowd.Canvas.
func (c *Canvas) Call(source int) { c.final.begin(callbackRun, source) }

func (c *Canvas) drawBatch() {
	b := &c.final
	b.begin(callbackRun, 0) // only marks the end
	for i := 0; i < len(b.runs)-1; {
		r := b.runs[i]
		for i++; b.joins(r, i); i++ {
			r.kind = max(r.kind, b.runs[i].kind)
		}
		c.drawRun(r, b.queued[r.first:b.runs[i].first])
	}
	b.runs, b.queued = b.runs[:0], b.queued[:0]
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

func (c *Canvas) drawRun(r run, queued []crowd.Quad) {
	b, source := &c.final, c.atlas.image
	var whole *image.Rectangle // stands in for the quads' own sources
	switch r.kind {
	case callbackRun:
		c.frame.Callbacks[r.source](c.dst)
		return
	case shadowRun:
		source, whole = nil, new(image.Rect(-1, -1, 1, 1))
	case spriteRun:
		source = c.frame.Sprites[r.source]
		whole = new(source.Bounds())
	}
	b.options.Images[0] = source
	calls := b.calls + 1
	for len(queued) > 0 {
		n := min(len(queued), chunk)
		for i := range queued[:n] {
			expand(b.next(), &queued[i], whole)
		}
		b.draw(c.dst, runShaders[r.kind], ebiten.BlendSourceOver)
		queued = queued[n:]
	}
	b.options.Images[0], b.calls = nil, calls
}
