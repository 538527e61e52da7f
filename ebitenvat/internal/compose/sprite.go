package compose

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// wholeOf returns the map from the unit square to a sprite's pixels.
func wholeOf(card *frame.Card) geom.Affine {
	return geom.AffineOf(geom.RectOf(image.Rectangle{Max: card.Size}))
}

// tieBreak, in pixels, keeps the edges of a flat sprite's texels off the centers of
// pixels, where either texel might be taken. Neighbors move alike, and so still meet.
// Some rasterizers round vertices to a sixteenth of a pixel, so less would be lost.
const tieBreak = 1.0 / 16

// sprite draws one that no character carries.
func (c *Composer) sprite(choice *frame.Choice, item *frame.Item) {
	f, l, card := c.f, &c.f.Lens, &c.f.Queue.Cards[item.Index]
	p, own, density := piece{solid: c.solidOf(choice, item)}, card.GeoM.After(wholeOf(card)), f.Density(card)
	if !card.Flat {
		axes, scale := geom.Affine{X: mgl32.Vec2{1, 0}, Y: mgl32.Vec2{0, 1}}, float32(1)
		if f.Camera.PixelsPerMeter > 0 {
			axes, scale = f.Camera.Sprite, f.Camera.PixelsPerMeter/density
		} else if density > 0 {
			scale = choice.Scale / density
		}
		axes = geom.Affine{At: choice.At, X: axes.X.Mul(scale), Y: axes.Y.Mul(scale)}
		if p.Affine = axes.After(own); choice.Depth > l.Near && choice.Depth < l.Far {
			c.stand(&p, card, item.Position)
			c.addSprite(&p, card, item)
		}
		return
	}
	if !(density > 0) {
		density = choice.Scale
	}
	lay := func(v mgl32.Vec2) mgl32.Vec3 { return mgl32.Vec3{v[0] / density, 0, v[1] / density} }
	if lies(f, choice, item) {
		// A floor that it lies on is drawn on whole pixels, and so up to one from its place.
		p.solid.Bias += 1 / (l.PixelsPerMeter(choice.Depth) * max(geom.Abs(l.Toward[1]), edgeOn))
	}
	for facet := range facets(&l.Projection, l.Far, l.Viewport, &geom.Plane{Corner: item.Position.Add(lay(own.At)), X: lay(own.X), Y: lay(own.Y)}) {
		at := facet.At[0]
		p.Affine = geom.Affine{At: at.Add(mgl32.Vec2{tieBreak, tieBreak}), X: facet.At[1].Sub(at), Y: facet.At[2].Sub(at)}
		if l.Perspective {
			c.list.Facets = append(c.list.Facets, facet)
			p.Affine, p.Facet = geom.AffineOf(facet.bounds()), int32(len(c.list.Facets))
		}
		p.solid.Depths = facet.Depths
		c.addSprite(&p, card, item)
	}
}

func (c *Composer) addSprite(p *piece, card *frame.Card, item *frame.Item) {
	if !p.Bounds().Overlaps(c.f.Lens.Viewport) {
		return
	}
	if c.room.full(c.sizeOfCopy(card)) {
		c.makeRoom()
	}
	if c.showCard(p, card, item); !card.Flat {
		c.mayGoEarly(p)
	}
	c.add(p)
}

func (c *Composer) carriedSprite(p *piece, part *frame.Part, item *frame.Item) {
	card := &c.f.Queue.Cards[part.Card-1]
	p.Affine = part.After(wholeOf(card))
	c.stand(p, card, c.f.Lens.Unproject(part.After(card.GeoM.Inverse()).At, part.Depths[0]))
	c.showCard(p, card, item)
}

// stand puts a sprite in the upright plane through a position.
func (c *Composer) stand(p *piece, card *frame.Card, position mgl32.Vec3) {
	if !card.Filtered || c.f.PixelArt {
		p.At = mgl32.Vec2{offTexelEdge(p.At[0]), offTexelEdge(p.At[1])}
	}
	if !c.needsDepths() {
		return
	}
	// Beyond this sine of the pitch a sprite leans back, so that it is never seen edge-on.
	const steepest = 0.97
	l := &c.f.Lens
	sin, cos := geom.Sincos(l.Azimuth)
	normal, depth := mgl32.Vec3{sin, 0, cos}, geom.Apply(&l.Depth, &position)
	if geom.Abs(l.Toward[1]) > steepest {
		normal = normal.Add(l.Toward.Mul(1 - steepest*steepest))
	}
	for i := range p.solid.Depths {
		at := p.Apply(float32(i&1), float32(i>>1))
		from := l.Unproject(at, depth)
		// A ray that runs almost along the plane would meet it anywhere.
		const slant = 0.05
		p.solid.Depths[i] = depth + position.Sub(from).Dot(normal)/min(l.Unproject(at, depth+1).Sub(from).Dot(normal), -slant)
	}
}

// With few sprites in view, a large one is not worth a copy. That saves the horde two to fourteen switches of render target.
const fewSprites, largeSprite = 16, 128 * 128

// sizeOfCopy returns the room that a sprite still needs. Sprites are copied into the atlas, once however
// often they appear, so that they join the characters' batch. One too large for that has a draw of its own.
func (c *Composer) sizeOfCopy(card *frame.Card) image.Point {
	if _, ok := c.room.sprites[card.Source]; ok || max(card.Size.X, card.Size.Y) > c.f.Largest {
		return image.Point{}
	}
	if max(c.sprites, c.lastSprites) < fewSprites && card.Size.X*card.Size.Y > largeSprite {
		return image.Point{}
	}
	return card.Size
}

// showCard completes a piece that has its place.
func (c *Composer) showCard(p *piece, card *frame.Card, item *frame.Item) {
	if size := c.sizeOfCopy(card); size.X > 0 {
		if at, ok := c.room.take(size); ok {
			to := image.Rectangle{at, at.Add(size)}
			c.list.Copies, c.room.sprites[card.Source] = append(c.list.Copies, Copy{card.Source, to}), frame.SourceOf(to)
		}
	}
	c.sprites++
	copied, ok := c.room.sprites[card.Source]
	if p.Kind, p.Source, p.Style, p.Lit = SpriteQuad, copied, item.Style, card.Lit; !ok {
		p.Kind, p.Source, p.Index = OwnSpriteQuad, frame.SourceOf(image.Rectangle{Max: card.Size}), int32(card.Source)
	}
	if p.Style.Team = (color.RGBA{}); card.Filtered && !c.f.PixelArt {
		p.Filter = frame.Linear
	}
	if p.solid.unlit(); !card.Lit && p.solid.Takes == FromScenery {
		p.solid.Takes = 0 // it may be a label or a spark
	} else if card.Lit && len(c.list.Lights) > 0 {
		l, d := &c.f.Lens, &p.solid.Depths
		middle := l.Unproject(p.Apply(0.5, 0.5), (d[0]+d[3])/2)
		c.pickLights(p.solid.Lights[:], middle, middle, l.Unproject(p.At, d[0]).Sub(middle).Len())
	}
}

// offTexelEdge moves a corner that lies on a pixel's center as DrawImage does.
// Left there, each pixel would sample the edge between two texels, and take either.
func offTexelEdge(x float32) float32 {
	const near, moved = 1.0 / 64, 11.0 / 16
	if whole := geom.Round(x - 0.5); geom.Abs(x-whole-0.5) < near {
		return whole + moved
	}
	return x
}
