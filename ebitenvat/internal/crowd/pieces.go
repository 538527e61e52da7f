package crowd

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// emitItem draws anything: a character between its attachments, a sprite or a callback.
func (p *Planner) emitItem(i int) {
	root, pl := &p.queue.Items[i], &p.placings[i]
	if root.Kind == Callback {
		p.canvas.Call(p.queue.Extras[root.Extra-1].Source)
		return
	}
	pivot := pl.at[0]
	if root.Kind == Character && pl.outcome != exact && p.crisp(pl) {
		pivot = round(pivot)
	}
	side := func(side Side) {
		for k := i + 1; k <= i+int(root.Attached); k++ {
			if p.queue.Extras[p.queue.Items[k].Extra-1].Side == side {
				p.addPieces(k, root, pivot)
			}
		}
	}
	addAll := func() {
		side(Behind)
		p.addPieces(i, root, pivot)
		side(InFront)
	}
	p.split = false
	if addAll(); p.split {
		// The atlas filled up midway. No outline may fall on an earlier piece, so
		// those have only had their outlines drawn, and all are rendered again.
		p.emitOutline(root)
		root.Outline, p.pieces = color.RGBA{}, p.pieces[:0]
		addAll()
	}
	p.emitPieces(root)
}

func (p *Planner) addPieces(i int, root *Item, pivot float32) {
	var quad Quad
	switch p.placings[i].outcome {
	case exact:
		p.exactPieces(i, root, pivot)
		return
	case foreign:
		if !p.spriteQuad(&quad, i, root) {
			return
		}
	default:
		p.cellQuad(&quad, i)
	}
	if root.Flip {
		quad.mirror(pivot)
	}
	p.pieces = append(p.pieces, quad)
}

// emitPieces draws p.pieces over their outline.
func (p *Planner) emitPieces(root *Item) {
	p.emitOutline(root)
	for k := range p.pieces {
		p.emitPiece(&p.pieces[k])
	}
	p.pieces = p.pieces[:0]
}

// emitOutline draws the silhouette of p.pieces in eight directions. It fades with the character.
func (p *Planner) emitOutline(root *Item) {
	c := root.Outline
	if c.A == 0 {
		return
	}
	straight, slanted, scale := p.options.OutlineWidth, round(0.7*p.options.OutlineWidth), root.Style.Color[3]/255
	style := Style{Color: [4]float32{float32(c.R) * scale, float32(c.G) * scale, float32(c.B) * scale, float32(c.A) * scale}, Flash: 1}
	for _, offset := range [...]mgl32.Vec2{
		{straight, 0}, {-straight, 0}, {0, straight}, {0, -straight},
		{slanted, slanted}, {slanted, -slanted}, {-slanted, slanted}, {-slanted, -slanted},
	} {
		for k := range p.pieces {
			p.quad = p.pieces[k]
			p.quad.At, p.quad.Style = p.quad.At.Add(offset), style
			p.emitPiece(&p.quad)
		}
	}
}

func (p *Planner) emitPiece(q *Quad) {
	if q.own != 0 {
		p.canvas.DrawSprite(int(q.own-1), q)
	} else {
		p.canvas.Draw(q)
	}
}

// transient returns room in the atlas until the next flush, which it may cause.
func (p *Planner) transient(size image.Point, root *Item) image.Rectangle {
	r, ok := p.cache.atlas.allocate(transient, size)
	if !ok {
		if root.Outline.A != 0 && len(p.pieces) > 0 {
			p.emitOutline(root)
			p.split, p.pieces = true, p.pieces[:0]
		}
		p.emitPieces(root)
		p.flush()
		r, _ = p.cache.atlas.allocate(transient, size)
	}
	return r
}
