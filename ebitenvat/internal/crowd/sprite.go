package crowd

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/sockets"
)

// foreign draws a sprite or a callback.
func (c *composer) foreign(s *subject) {
	f, item := c.f, c.f.item(s)
	if item.Kind == Callback {
		c.drawFaded()
		c.add(&Quad{Kind: CallQuad, Index: int32(item.Index)}, &Solid{Role: InTurn})
		c.layer.called = true
		return
	}
	if card := &f.queue.Cards[item.Index]; card.Flat {
		c.addFlat(s, card)
	} else if s.depth > f.lens.near && s.depth < f.lens.far {
		axes := f.spriteAxes(card, s)
		axes.At = s.at
		c.addUpright(s, card, axes.after(card.GeoM), item.Position, 0)
	}
	c.drawParts(s)
}

// density returns a sprite's pixels to the meter, or 0 if it keeps its size on screen.
func (f *frame) density(card *Card) float32 {
	if card.PixelsPerMeter > 0 {
		return card.PixelsPerMeter
	}
	return f.camera.PixelsPerMeter
}

// spriteAxes returns the map from a free-standing sprite's pixels to the screen's.
func (f *frame) spriteAxes(card *Card, s *subject) Affine {
	axes, scale := Affine{X: mgl32.Vec2{1, 0}, Y: mgl32.Vec2{0, 1}}, float32(1)
	if density := f.density(card); f.camera.PixelsPerMeter > 0 {
		axes, scale = f.camera.Sprite, f.camera.PixelsPerMeter/density
	} else if density > 0 {
		scale = s.scale / density
	}
	return Affine{X: axes.X.Mul(scale), Y: axes.Y.Mul(scale)}
}

// steepestCard is the sine of the pitch beyond which a card leans back, as it is never seen edge-on.
const steepestCard = 0.97

// facing returns the normal of the planes in which sprites stand.
func (l *lens) facing() mgl32.Vec3 {
	sin, cos := sincos(l.azimuth)
	normal := mgl32.Vec3{sin, 0, cos}
	if abs(l.toward[1]) > steepestCard {
		return normal.Add(l.toward.Mul(1 - steepestCard*steepestCard))
	}
	return normal
}

// addUpright adds a sprite whose pixels go to the screen by a map. It stands in
// the upright plane through a position, or some meters before that.
func (c *composer) addUpright(s *subject, card *Card, toScreen Affine, position mgl32.Vec3, before float32) {
	f := c.f
	p := part{Quad: Quad{Affine: toScreen.after(affineOf(rect{hi: mgl32.Vec2{float32(card.Size.X), float32(card.Size.Y)}}))}}
	if bounds := p.bounds(); !bounds.overlaps(&f.lens.viewport) {
		return
	}
	if !card.Filtered || f.options.PixelArt {
		p.At = mgl32.Vec2{offTexelEdge(p.At[0]), offTexelEdge(p.At[1])}
	}
	if f.options.DepthTest {
		normal, depth := f.lens.facing(), apply(&f.lens.depth, &position)
		for i := range p.solid.Depths {
			at := p.apply(float32(i&1), float32(i>>1))
			from := f.lens.unproject(at, depth)
			along := f.lens.unproject(at, depth+1).Sub(from)
			// A ray that runs almost along the plane would meet it anywhere.
			const slant = 0.05
			p.solid.Depths[i] = depth + (position.Sub(from).Dot(normal)+before)/min(along.Dot(normal), -slant) - f.item(s).depthBias()
		}
	}
	c.addCard(s, card, &p)
}

// addFlat adds a sprite that lies on the ground, with its top toward -Z.
func (c *composer) addFlat(s *subject, card *Card) {
	f, item := c.f, c.f.item(s)
	density := f.density(card)
	if !(density > 0) {
		density = s.scale
	}
	lay := func(v mgl32.Vec2) mgl32.Vec3 { return mgl32.Vec3{v[0] / density, 0, v[1] / density} }
	a := card.GeoM.after(affineOf(rect{hi: mgl32.Vec2{float32(card.Size.X), float32(card.Size.Y)}}))
	ground := patch{item.Position.Add(lay(a.At)), lay(a.X), lay(a.Y)}
	if !f.lens.perspective {
		p := part{solid: Solid{Depths: ground.depths(&f.lens)}}
		_, ok := ground.flatten(&f.lens, &p.Affine)
		if bounds := p.bounds(); ok && bounds.overlaps(&f.lens.viewport) {
			if p.solid.approach(item.depthBias()); s.lies {
				// A floor that it lies on is drawn on whole pixels, and so up to one from its place.
				p.solid.approach(f.lens.groundSlope())
			}
			p.At = p.At.Add(mgl32.Vec2{tieBreak, tieBreak})
			c.addCard(s, card, &p)
		}
		return
	}
	for facet := range ground.facets(&f.lens) {
		var p part
		p.Affine, p.Facet = c.addFacet(&facet)
		for i, corner := range &facet {
			p.solid.Depths[i] = corner.Depth - item.depthBias()
		}
		c.addCard(s, card, &p)
	}
}

// tieBreak, in pixels, keeps the edges of a flat sprite's texels off the centers of
// pixels, where either texel might be taken. Neighbors move alike, and so still meet.
// Some rasterizers round vertices to a sixteenth of a pixel, so less would be lost.
const tieBreak = 1.0 / 16

// addCarried adds those of a character's sprites that are on one side of it.
func (c *composer) addCarried(s *subject, p *placement, side Side) {
	f, item := c.f, c.f.item(s)
	world, at := c.drawnAs(s, new(moment))
	c.carrier.assemble(f.queue, item, at)
	for n, prop := range f.queue.props(item) {
		piece := &c.carrier.pieces[1+n]
		if prop.Card == 0 || !piece.present {
			continue
		}
		anchor := sockets.View{Matrix: f.camera.Matrix}.Anchor(world, piece.matrix)
		if front := piece.side == InFront || piece.side == ByDepth && anchor.InFront; !anchor.Visible || front != (side == InFront) {
			continue
		}
		card, scale := &f.queue.Cards[prop.Card-1], float32(1)
		if density := f.density(card); density > 0 {
			scale = float32(anchor.Scale) / density
		}
		grown, _ := stretchOf(piece.matrix.Mat3())
		sin, cos := float32(0), scale*grown
		if card.Turns {
			sin, cos = sincos(float32(anchor.Angle))
			sin, cos = sin*scale*grown, cos*scale*grown
		}
		point := piece.matrix.Col(3).Vec3()
		position := world.Mul4x1(point.Vec4(1)).Vec3()
		spot := f.lens.locate(&position)
		turned := Affine{c.drawnAt(s, p, point, spot.at), mgl32.Vec2{cos, sin}, mgl32.Vec2{-sin, cos}}
		if p.flipped {
			turned.mirror(p.mirror)
		}
		// On a side that is forced, it stands clear of its bearer for the depth test.
		var before float32
		if piece.side != ByDepth && f.options.DepthTest {
			scale, _ := stretchOf(world.Mat3())
			radius, now := scale*f.model(item).span, position.Sub(item.Position).Dot(f.lens.facing())
			if before = max(radius-now, 0); side == Behind {
				before = min(-radius-now, 0)
			}
		}
		c.addUpright(s, card, turned.after(card.GeoM), position, before)
	}
}

// drawnAt returns the pixel at which a character's picture shows a point of its
// model, before any flip. The point is truly seen at another.
func (d *decisions) drawnAt(s *subject, p *placement, point mgl32.Vec3, truly mgl32.Vec2) mgl32.Vec2 {
	origin := d.f.unflipped(s)
	switch s.outcome {
	case still:
		phase := d.stills.sheets[s.picture].phase
		origin = p.toScreen.apply(phase[0], phase[1])
	case shared, substituted:
		c := &d.cache.cells[s.picture]
		series := d.census.series[c.series]
		v := cellView(series.compass.matrix(c.at.turn, series.key.tilt), c.scale, c.elevation, c.light)
		return p.toScreen.apply(apply(&v.x, &point), apply(&v.y, &point))
	}
	return truly.Add(origin.Sub(d.f.lens.locate(&d.f.item(s).Position).at))
}

// addCard adds a part that shows a sprite.
//
// Sprites are copied into the atlas, once a round however often they appear, so
// that they join the characters' batch. One too large for that has a draw of its own.
func (c *composer) addCard(s *subject, card *Card, p *part) {
	p.Style, p.Source = s.style, sourceOf(image.Rectangle{Max: card.Size})
	p.Style.Team = color.RGBA{}
	if card.Filtered && !c.f.options.PixelArt {
		p.Filter = Linear
	}
	if max(card.Size.X, card.Size.Y) > c.f.largest {
		p.Kind, p.Index = SpriteQuad, int32(card.Source)
	} else {
		copied, ok := c.sprites[card.Source]
		if !ok {
			to := c.borrow(card.Size, s)
			c.list.Copies = append(c.list.Copies, Copy{card.Source, to})
			copied = sourceOf(to)
			c.sprites[card.Source] = copied
		}
		p.Source = copied
	}
	c.parts = append(c.parts, *p)
}

// offTexelEdge moves a corner that lies on a pixel's center as DrawImage does.
// Left there, each pixel would sample the edge between two texels, and take either.
func offTexelEdge(x float32) float32 {
	const near, moved = 1.0 / 64, 11.0 / 16
	if whole := round(x - 0.5); abs(x-whole-0.5) < near {
		return whole + moved
	}
	return x
}
