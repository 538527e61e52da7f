package compose

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// piece is a quad that is not yet in the list.
type piece struct {
	Quad
	solid Solid
	loose bool // as in a frame.Part
}

// needsDepths reports whether the layer's quads have solids.
func (c *Composer) needsDepths() bool {
	return c.layer.Tested || len(c.list.Lights) > 0 || !c.layer.Shadows.Used.Empty()
}

func (c *Composer) add(p *piece) {
	c.list.Quads = append(c.list.Quads, p.Quad)
	if s := &p.solid; c.layer.Tested || s.Lights[0] != 0 || s.Takes != 0 {
		if s.Hides {
			c.hiders = c.hiders.Union(p.Bounds())
		}
		c.list.Solids = append(c.list.Solids, *s)
		c.list.Quads[len(c.list.Quads)-1].Solid = int32(len(c.list.Solids))
	}
}

// solidOf returns what all pieces of an item have in common.
func (c *Composer) solidOf(choice *frame.Choice, item *frame.Item) (s Solid) {
	s.Bias, s.Hides = item.DepthBias(), (c.depthTest || choice.Scenery) && item.Style.Color[3] >= opaque
	if m := &c.layer.Shadows; !m.Used.Empty() && item.Kind == frame.Sprite && lies(c.f, choice, item) {
		s.Takes = FromScenery | FromCharacters
	} else if m.ofScenery && !choice.Scenery {
		s.Takes = FromScenery
	} else if !m.Used.Empty() && choice.Scenery {
		s.Takes = FromCharacters // without its normals, it would shade itself all over
	}
	return s
}

func (p *piece) show(part *frame.Part, item *frame.Item) {
	p.Affine, p.Source, p.Style, p.Filter, p.Masked, p.Spreads = part.Affine, part.Source, item.Style, part.Filter, part.Masked, part.Spreads
	p.solid.Depths, p.solid.Step, p.solid.Flipped, p.loose = part.Depths, part.Step, item.Flip, part.Loose
	if part.Planes < frame.WithBase {
		p.solid.unlit()
	}
}

// character draws a character, with what it carries, over its outline.
func (c *Composer) character(choice *frame.Choice, item *frame.Item) {
	parts := c.f.PartsOf(choice)
	if len(parts) == 1 && item.Extra == 0 && item.Outline.A == 0 && !c.needsDepths() && parts[0].Card == 0 && !c.waits(&parts[0]) {
		// This is most of a crowd. Filling the quad in place takes a fraction of the time.
		c.list.Quads = append(c.list.Quads, Quad{})
		q, p := &c.list.Quads[len(c.list.Quads)-1], &parts[0]
		q.Affine, q.Source, q.Style, q.Filter, q.Masked, q.Spreads = p.Affine, p.Source, item.Style, p.Filter, p.Masked, p.Spreads
		return
	}
	if len(parts) == 0 {
		return
	}
	solid := c.solidOf(choice, item)
	c.lightCharacter(&solid, choice, item)
	aside := c.openAside(parts, item)
	for i := range parts {
		part := &parts[i]
		if c.waits(part) || (item.Extra != 0 || part.Loose || part.Card != 0) && c.room.full(c.sizeOf(part)) {
			c.drawPieces(choice, item, &aside)
			c.makeRoom()
			c.render(part)
		}
		c.pieces = append(c.pieces, piece{solid: solid})
		p := &c.pieces[len(c.pieces)-1]
		if part.Card != 0 {
			c.carriedSprite(p, part, item)
		} else {
			p.show(part, item)
			c.stage(p, choice, parts[:i+1])
		}
	}
	c.drawPieces(choice, item, &aside)
	if aside.Op == DrawAside {
		on, alpha := c.list.Patches[aside.Patches.From], item.Style.Color[3]
		c.list.Quads = append(c.list.Quads, Quad{
			Kind: SheetQuad, Affine: geom.AffineOf(geom.RectOf(on.Rectangle)), Source: frame.SourceOf(on.Add(on.To.Sub(on.Min))),
			Style: frame.Style{Color: [4]float32{alpha, alpha, alpha, alpha}},
		})
	}
}

// FilterReach is how many pixels beyond its quad a magnified cell may spread.
const FilterReach = 4

// openAside returns a step for a character whose quads must be merged before they are drawn.
// Those overlap and are faded, or have an outline that is not opaque or not drawn all at once.
func (c *Composer) openAside(parts []frame.Part, item *frame.Item) (s Step) {
	faded, outlined := item.Style.Color[3] < opaque, item.Outline.A != 0
	if !outlined && (!faded || item.Props == 0 || len(parts) == 1) || !faded && item.Outline.A == 255 && len(parts) == 1 {
		return s
	}
	all := geom.Nowhere
	for i := range parts {
		on := parts[i].Affine
		if card := parts[i].Card; card != 0 {
			on = on.After(wholeOf(&c.f.Queue.Cards[card-1]))
		}
		all = all.Union(on.Bounds())
	}
	pixels := all.Pixels().Inset(-FilterReach - int(min(c.f.OutlineWidth, geom.Far))).Intersect(c.f.Camera.Viewport)
	if pixels.Empty() {
		return s
	}
	at, ok := c.room.sheet.take(pixels.Size())
	if !ok {
		c.flush(false)
		c.room.sheet = shelves{Rectangle: image.Rectangle{Max: c.f.Camera.Viewport.Size()}}
		at, _ = c.room.sheet.take(pixels.Size())
	}
	c.list.Patches = append(c.list.Patches, Patch{pixels, at})
	return Step{Op: DrawAside, Fresh: true, Patches: Span{len(c.list.Patches) - 1, len(c.list.Patches)}}
}

// flatStyle fills a cell's shape with a color.
func flatStyle(c color.RGBA, alpha float32) frame.Style {
	k := alpha / 255
	return frame.Style{Color: [4]float32{float32(c.R) * k, float32(c.G) * k, float32(c.B) * k, float32(c.A) * k}, Flash: 1}
}

// silhouetteDepth is the share of its size that a character must be behind
// something to show through. Its soles do not, where they sink into a floor.
const silhouetteDepth = 0.06

// drawPieces draws c.pieces, and forgets them.
func (c *Composer) drawPieces(choice *frame.Choice, item *frame.Item, aside *Step) {
	first, alpha, silhouette := len(c.list.Quads), item.Style.Color[3], c.f.Queue.Extra(item).Silhouette
	meters := 1 / c.f.Lens.PixelsPerMeter(choice.Depth)
	if item.Outline.A != 0 {
		c.drawOutline(item, aside, meters)
	}
	for i := range c.pieces {
		p := &c.pieces[i]
		if silhouette.A != 0 && c.layer.Tested && p.Kind == CellQuad {
			ghost := *p
			ghost.Style, ghost.Shows = flatStyle(silhouette, alpha), Hidden
			ghost.solid = Solid{Depths: p.solid.Depths, Step: p.solid.Step, Bias: p.solid.Bias + silhouetteDepth*c.f.ModelOf(item).Extent*choice.Scale*meters}
			c.silhouettes = append(c.silhouettes, ghost)
		}
		// A character must not show through its own props.
		p.solid.Hides = p.solid.Hides && (silhouette.A == 0 || p.Kind == CellQuad && !p.loose)
		if p.Aside = aside.Op == DrawAside; p.Aside {
			p.Style.Color = mgl32.Vec4(p.Style.Color).Mul(1 / max(alpha, 1e-6))
		} else if item.Outline.A == 0 && (len(c.pieces) == 1 || item.Props == 0) {
			c.mayGoEarly(p)
		}
		c.add(p)
	}
	if aside.Op == DrawAside && len(c.pieces) > 0 {
		aside.Span = Span{first, len(c.list.Quads)}
		c.asides, aside.Fresh = append(c.asides, *aside), false
	}
	c.pieces = c.pieces[:0]
}

// mayGoEarly lets a piece's inside be drawn before its turn. addDepth says why.
func (c *Composer) mayGoEarly(p *piece) {
	if p.solid.Hides && !c.inTurn {
		p.Shows = Edges
	}
}

// drawOutline draws the shape of c.pieces in eight directions.
func (c *Composer) drawOutline(item *frame.Item, aside *Step, metersPerPixel float32) {
	straight, slanted := c.f.OutlineWidth, geom.Round(0.7*c.f.OutlineWidth)
	// Under its feet, the floor is nearer than they are.
	nearer := 2 * straight * metersPerPixel / max(geom.Abs(c.f.Lens.Toward[1]), frame.LowestSun)
	for _, offset := range [...]mgl32.Vec2{
		{straight, 0}, {-straight, 0}, {0, straight}, {0, -straight},
		{slanted, slanted}, {slanted, -slanted}, {-slanted, slanted}, {-slanted, -slanted},
	} {
		for _, p := range c.pieces {
			p.At, p.Style, p.Lit = p.At.Add(offset), flatStyle(item.Outline, 1), false
			p.solid = Solid{Depths: p.solid.Depths, Step: p.solid.Step, Bias: p.solid.Bias + nearer}
			if p.Aside = aside.Op == DrawAside; aside.Fresh {
				p.Shows = Merged
			} else if p.Aside {
				p.Shows = Under
			}
			c.add(&p)
		}
	}
}
