package crowd

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/sockets"
)

// foreign draws a sprite or a callback.
func (c *composer) foreign(s *subject) {
	f, item := c.f, c.f.item(s)
	if item.Kind == Callback {
		c.add(&Quad{Kind: CallQuad, Index: int32(item.Index)}, &Solid{})
		return
	}
	if card := &f.queue.Cards[item.Index]; card.Flat {
		c.addFlat(s, card)
	} else if s.depth > f.lens.near && s.depth < f.lens.far {
		axes := f.spriteAxes(card, s)
		axes.At = s.at
		c.addUpright(s, card, axes.after(card.GeoM), item.Position, s.depth)
	}
	c.drawParts(s)
}

// density returns a sprite's pixels to the metre, or 0 if it keeps its size on screen.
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

// addUpright adds a sprite whose pixels go to the screen by a map. It stands in
// the upright plane through a position.
func (c *composer) addUpright(s *subject, card *Card, toScreen Affine, position mgl32.Vec3, depth float32) {
	f := c.f
	p := part{Quad: Quad{Affine: toScreen.after(affineOf(rect{hi: mgl32.Vec2{float32(card.Size.X), float32(card.Size.Y)}}))}}
	if f.options.DepthTest {
		sin, cos := sincos(f.lens.azimuth)
		normal := mgl32.Vec3{sin, 0, cos}
		if abs(f.lens.toward[1]) > steepestCard {
			normal = normal.Add(f.lens.toward.Mul(1 - steepestCard*steepestCard))
		}
		for i := range p.solid.Depths {
			at := p.apply(float32(i&1), float32(i>>1))
			from := f.lens.unproject(at, depth)
			along := f.lens.unproject(at, depth+1).Sub(from)
			p.solid.Depths[i] = depth + position.Sub(from).Dot(normal)/min(along.Dot(normal), -1e-3) - f.item(s).Bias
		}
	}
	c.addCard(s, card, &p)
}

// flatPieces is how many quads each way a flat sprite is cut into in perspective,
// where a quad's texels are spread evenly and the ground's are not.
const flatPieces = 8

// addFlat adds a sprite that lies on the ground, with its top toward -Z.
func (c *composer) addFlat(s *subject, card *Card) {
	f, item := c.f, c.f.item(s)
	density := f.density(card)
	if !(density > 0) {
		density = s.scale
	}
	ground := func(v mgl32.Vec2) mgl32.Vec3 { return mgl32.Vec3{v[0] / density, 0, v[1] / density} }
	pieces := 1
	if f.lens.perspective {
		pieces = flatPieces
	}
	for n := range pieces * pieces {
		cut := func(i, size int) float32 { return float32(i * size / pieces) }
		piece := rect{
			mgl32.Vec2{cut(n%pieces, card.Size.X), cut(n/pieces, card.Size.Y)},
			mgl32.Vec2{cut(n%pieces+1, card.Size.X), cut(n/pieces+1, card.Size.Y)},
		}
		a := card.GeoM.after(affineOf(piece))
		p, ok := f.onGround(item.Position.Add(ground(a.At)), ground(a.X), ground(a.Y))
		for i := range p.solid.Depths {
			p.solid.Depths[i] -= item.Bias
		}
		if p.Source = sourceOf(piece.pixels()); ok && p.Source.Width > 0 && p.Source.Height > 0 {
			c.addCard(s, card, &p)
		}
	}
}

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
		c.addUpright(s, card, turned.after(card.GeoM), position, spot.depth)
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

// addCard adds a part that shows a sprite, or the piece of it that p.Source gives.
//
// Sprites are copied into the atlas, once a round however often they appear, so
// that they join the characters' batch. One too large for that has a draw of its own.
func (c *composer) addCard(s *subject, card *Card, p *part) {
	bounds := p.bounds()
	if bounds = bounds.union(rect{p.apply(1, 1).Add(p.Twist), p.apply(1, 1).Add(p.Twist)}); !bounds.overlaps(&c.f.lens.viewport) {
		return
	}
	p.Style = s.style
	p.Style.Team = color.RGBA{}
	if card.Filtered && !c.f.options.PixelArt {
		p.Filter = Linear
	} else if !card.Flat {
		p.At = mgl32.Vec2{offTexelEdge(p.At[0]), offTexelEdge(p.At[1])}
	}
	if p.Source.Width == 0 {
		p.Source.Width, p.Source.Height = uint16(card.Size.X), uint16(card.Size.Y)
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
		p.Source.X, p.Source.Y = p.Source.X+copied.X, p.Source.Y+copied.Y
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
