package crowd

import "github.com/go-gl/mathgl/mgl32"

// ShadowOpacity is that of a cast shadow, and of the middle of a blob.
const ShadowOpacity = 0.35

// shadowLift is how far in meters above the ground a floor may be for shadows to lie on it.
const shadowLift = 0.08

// denseShadows is how many subjects make a crowd's shadows run together. They then
// show few edges, and are merged at half the resolution.
const denseShadows = 1000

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
	p := part{solid: Solid{Depths: square.depths(l)}}
	if _, ok := square.flatten(l, &p.Affine); !ok {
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
	if cell.source.Width == 0 {
		return
	}
	rays, size, position := &f.light.rays, s.scale/f.lens.pixelsPerMeter(s.depth)/cell.scale, &f.item(s).Position
	x, y, width, height := size*cell.corner[0], size*cell.corner[1], size*float32(cell.source.Width), size*float32(cell.source.Height)
	var ground patch
	for k := 0; k < 3; k += 2 {
		ground.corner[k] = position[k] + position[1]*rays.drop[k] + x*rays.right[k] + y*rays.down[k]
		ground.x[k], ground.y[k] = width*rays.right[k], height*rays.down[k]
	}
	q := Quad{Source: cell.source}
	if q.Style.Color = s.style.Color; !c.list.HalfShadows && !f.options.PixelArt {
		q.Filter = Linear
	}
	if item := f.item(s); item.Extra != 0 && f.queue.extra(item).Effect != 0 {
		c.stageShadow(s, ground, &q)
	}
	if warp, ok := ground.flatten(&f.lens, &q.Affine); ok && warp < shadowWarp {
		c.list.Shadows = append(c.list.Shadows, q)
		return
	}
	for facet := range ground.facets(&f.lens) {
		q.Affine, q.Facet = c.addFacet(&facet)
		c.list.Shadows = append(c.list.Shadows, q)
	}
}

// rays say how the sun casts a shared cell on the ground.
type rays struct {
	azimuth float32
	// right and down are where a meter of the cell goes, and drop where a meter of height does.
	right, down, drop mgl32.Vec3
	// facing is the normal of a flat figure that casts the same shadow.
	facing mgl32.Vec3
}

func raysOf(sun mgl32.Vec3) rays {
	r := rays{azimuth: atan2(sun[0], sun[2]), drop: sun.Mul(-1 / sun[1])}
	sin, cos := sincos(r.azimuth)
	r.right, r.down, r.facing = mgl32.Vec3{cos, 0, -sin}, mgl32.Vec3{sin / sun[1], 0, cos / sun[1]}, mgl32.Vec3{sin, 0, cos}
	if sun[1] > steepestCard {
		r.facing = sun
	}
	return r
}

// shadowWarp is how many pixels of perspective a shadow may do without.
const shadowWarp = 1
