package crowd

import "github.com/go-gl/mathgl/mgl32"

// Quad is a rectangle of the atlas, drawn on the image of the unit square.
type Quad struct {
	Affine
	Source Source
	Style  Style
	// Filtered is false where texels fall on pixels, or are wanted sharp.
	Filtered bool
	// Masked says that the source has a team mask in its alpha.
	Masked bool
	// Sprite says that filtering must not spread it beyond the quad.
	Sprite bool

	own int32 // 1 + the source of a sprite that is too large for the atlas, or 0
}

// emit draws the items in order.
func (p *Planner) emit() {
	shadowed := 0 // items before this have their shadows
	for n := range p.order.entries {
		if p.shadows && n == shadowed {
			shadowed = p.emitShadows(n)
		}
		if n%ahead == 0 {
			p.fetchAhead(n)
		}
		i := p.order.item(n)
		pl := &p.placings[i]
		switch pl.outcome {
		case shared:
			p.stats.Shared++
		case substituted:
			p.stats.Substituted++
		case exact:
			p.stats.Exact++
		}
		if pl.plain && pl.outcome != exact {
			p.cellQuad(&p.quad, i)
			p.canvas.Draw(&p.quad)
		} else {
			p.emitItem(i)
		}
	}
	p.flush()
}

const ahead = 128

// fetchAhead brings the next placings into the processor's cache. Sorted order
// is random in memory, and a loop this short waits for many misses at once.
func (p *Planner) fetchAhead(n int) {
	var sum int32
	for _, e := range p.order.entries[n:min(n+ahead, len(p.order.entries))] {
		pl := &p.placings[uint32(e)]
		sum += int32(pl.at[0]) + int32(pl.outcome)
	}
	p.fetched = sum
}

// emitShadows lays the shadows of the layer that begins with the nth item, so
// that none falls on a character. It returns where the next layer begins.
func (p *Planner) emitShadows(n int) int {
	layer := p.placings[p.order.item(n)].layer
	for ; n < len(p.order.entries); n++ {
		i := p.order.item(n)
		pl := &p.placings[i]
		if pl.layer != layer {
			break
		}
		if r := p.queue.Items[i].Shadow; r > 0 && (!p.lens.perspective || pl.depth-r > p.lens.near) {
			p.quad.Affine = p.lens.span(mgl32.Vec3{r, 0, 0}, mgl32.Vec3{0, 0, r}, pl.at, pl.depth)
			p.canvas.Shadow(&p.quad.Affine, p.queue.Items[i].Style.Color[3])
		}
	}
	return n
}

// crisp reports whether a character's cell is drawn pixel for pixel.
func (p *Planner) crisp(pl *placing) bool {
	return p.lens.upright && abs(pl.scale-p.cache.cells[pl.cell].scale) < 0.004*pl.scale
}

// cellQuad fills in the quad of a character that has a shared cell.
func (p *Planner) cellQuad(q *Quad, i int) {
	pl := &p.placings[i]
	c := &p.cache.cells[pl.cell]
	width, height := float32(c.source.Width), float32(c.source.Height)
	q.Source, q.Style, q.Masked, q.Sprite, q.own = c.source, pl.style, c.masked, false, 0
	if p.crisp(pl) {
		// On whole pixels it needs no filtering, and cannot shimmer.
		q.At = mgl32.Vec2{round(pl.at[0]) + c.corner[0], round(pl.at[1]) + c.corner[1]}
		q.X, q.Y, q.Filtered = mgl32.Vec2{width, 0}, mgl32.Vec2{0, height}, false
		return
	}
	axes, corner := p.lens.axes, c.corner
	axes.At = pl.at
	k := pl.scale / (p.lens.scale * c.scale)
	if p.lens.perspective {
		item := &p.queue.Items[i]
		pivot := p.pivot(item)
		s := p.lens.locate(&pivot)
		if item.Extra != 0 {
			s.at = pl.at // an attachment's has been moved onto its bearer's cell
		}
		toward := p.lens.eye.Sub(pivot).Normalize()
		right := mgl32.Vec3{toward[2] + 1e-9, 0, -toward[0]}.Normalize()
		axes = p.lens.span(right, right.Cross(toward), s.at, max(s.depth, p.lens.near))
		k *= pl.depth
		_, cos := sincos(c.key.elevation.radians())
		corner[1] += (pivot[1] - item.Position[1]) * cos / k
	}
	q.Affine = axes.after(Affine{corner.Mul(k), mgl32.Vec2{width * k, 0}, mgl32.Vec2{0, height * k}})
	q.Filtered = !p.options.PixelArt
}

func (p *Planner) flush() {
	p.canvas.Flush(p.cache.atlas.size())
	p.cache.atlas.releaseAll(transient)
	clear(p.sprites)
}
