package crowd

import "github.com/go-gl/mathgl/mgl32"

// ShadowOpacity is that of a cast shadow, and of the middle of a blob.
const ShadowOpacity = 0.35

// shadowLift is how far in metres above the ground a floor may be for shadows to lie on it.
const shadowLift = 0.08

// smoothShadows is how many subjects there may be for shared shadows to be
// filtered. Those of a denser crowd run together, and show few edges.
const smoothShadows = 1000

// sunk returns the height in its model up to which a shadow's caster is under the
// ground. It is rounded, so that waders share cells, and 0 for any other subject.
func (f *frame) sunk(s *subject) float32 {
	if !s.shadow {
		return 0
	}
	item := f.item(s)
	if !(item.Position[1] < 0) || !f.queue.upright(item) {
		return 0
	}
	step := f.model(item).extent / 32
	return round(-item.Position[1]/(item.Scale*step)) * step
}

// shade adds the layer's blob shadows, and lays its cast ones.
func (c *composer) shade() {
	c.layer.shaded = true
	for n := c.layer.first; c.blobs && n < len(c.order.entries); n++ {
		s := &c.subjects[c.order.item(n)]
		if s.layer != c.segment.Layer {
			break
		}
		if !s.shadow && s.outcome != deferred {
			c.blob(s)
		}
	}
	if c.layer.casts {
		c.add(&Quad{Kind: ShadowsQuad}, &Solid{Role: Shade})
	}
}

// blob adds a subject's blob shadow, if it has one.
func (c *composer) blob(s *subject) {
	item, l := c.f.item(s), &c.f.lens
	r := item.Shadow
	if !(r > 0) {
		return
	}
	square := patch{item.Position.Sub(mgl32.Vec3{r, 0, r}), mgl32.Vec3{2 * r, 0, 0}, mgl32.Vec3{0, 0, 2 * r}}
	p, _, ok := square.flatten(l)
	if !ok {
		return
	}
	p.solid.approach(shadowLift / max(abs(l.toward[1]), lowestSun))
	p.Kind, p.Style.Color[3], p.solid.Role = BlobQuad, ShadowOpacity*s.style.Color[3], Shade
	c.add(&p.Quad, &p.solid)
}

// castShadow adds the ith subject, which is a shadow.
func (c *composer) castShadow(s *subject, i int) {
	if s.outcome == exact || s.outcome == still {
		c.addPictures(s, i, c.placementOf(s))
		c.drawParts(s)
		return
	}
	// A shared cell is the character as the sun sees it, and is cast along the sun's true rays.
	f, cell := c.f, &c.cache.cells[s.picture]
	sun, size := f.light.sun, s.scale/f.lens.scale
	if f.lens.perspective {
		size *= max(s.depth, f.lens.near)
	}
	azimuth := mgl32.Vec3{sun[0], 0, sun[2] + 1e-9}.Normalize()
	right, down := mgl32.Vec3{azimuth[2], 0, -azimuth[0]}.Mul(size/cell.scale), azimuth.Mul(size/cell.scale/sun[1])
	position := f.item(s).Position
	corner := position.Sub(sun.Mul(position[1] / sun[1])).Add(right.Mul(cell.corner[0])).Add(down.Mul(cell.corner[1]))
	ground := patch{corner, right.Mul(float32(cell.source.Width)), down.Mul(float32(cell.source.Height))}
	q := Quad{Source: cell.source, Style: Style{Color: s.style.Color}}
	if len(c.subjects) <= smoothShadows && !f.options.PixelArt {
		q.Filter = Linear
	}
	if p, warp, ok := ground.flatten(&f.lens); ok && warp < shadowWarp {
		q.Affine = p.Affine
		c.list.Shadows = append(c.list.Shadows, q)
		return
	}
	for facet := range ground.facets(&f.lens) {
		q.Affine, q.Facet = c.addFacet(&facet)
		c.list.Shadows = append(c.list.Shadows, q)
	}
}

// shadowWarp is how many pixels of perspective a shadow may do without.
const shadowWarp = 1
