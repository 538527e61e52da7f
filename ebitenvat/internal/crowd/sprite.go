package crowd

import "github.com/go-gl/mathgl/mgl32"

// spriteQuad fills in the quad of a sprite, and reports whether that is to be drawn.
//
// Sprites are copied into the atlas, once a frame however often they appear, so
// that they join the characters' batch. One too large for that has a draw of its own.
func (p *Planner) spriteQuad(q *Quad, i int, root *Item) bool {
	item, pl := &p.queue.Items[i], &p.placings[i]
	extra := &p.queue.Extras[item.Extra-1]
	around := extra.GeoM
	if item == root {
		if !(pl.depth > p.lens.near && pl.depth < p.lens.far) {
			return false
		}
		toScreen := p.spriteAxes(extra, pl)
		around = toScreen.after(around)
	}
	around.At = around.At.Add(pl.at)
	size := Affine{X: mgl32.Vec2{float32(extra.Size.X), 0}, Y: mgl32.Vec2{0, float32(extra.Size.Y)}}
	*q = Quad{Affine: around.after(size), Style: item.Style, Sprite: true, Filtered: extra.Filtered && !p.options.PixelArt}
	if b := q.bounds(); !root.Flip && !b.overlaps(&p.lens.viewport) {
		return false
	}

	if max(extra.Size.X, extra.Size.Y) > p.cache.atlas.largest() {
		q.own = 1 + int32(extra.Source)
		return true
	}
	source, ok := p.sprites[extra.Source]
	if !ok {
		to := p.transient(extra.Size, root)
		p.canvas.Copy(extra.Source, to)
		source = sourceOf(to)
		p.sprites[extra.Source] = source
	}
	q.Source = source
	return true
}

// spriteAxes returns the map from a free-standing sprite's pixels to the screen's.
func (p *Planner) spriteAxes(extra *Extra, pl *placing) Affine {
	axes, scale := Affine{X: mgl32.Vec2{1, 0}, Y: mgl32.Vec2{0, 1}}, float32(1)
	if density := p.density(extra); p.camera.PixelsPerMeter > 0 {
		axes, scale = p.camera.Sprite, p.camera.PixelsPerMeter/density
	} else if density > 0 {
		scale = pl.scale / density
	}
	return Affine{X: axes.X.Mul(scale), Y: axes.Y.Mul(scale)}
}
