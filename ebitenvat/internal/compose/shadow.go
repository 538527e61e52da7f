package compose

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// ShadowOpacity is that of a cast shadow, and of the middle of a blob.
const ShadowOpacity = 0.35

// Whose shadows a quad takes.
const (
	FromScenery = 1 << iota
	FromCharacters
)

// ShadowMap is a layer as the sun sees it. Each texel stands for one of the sun's rays.
type ShadowMap struct {
	// Used is its texels, and is empty if the layer has none.
	Used image.Rectangle
	// A point of the world is seen through Projection, and then goes to a texel by ToTexels.
	geom.Projection
	ToTexels geom.Affine
	// Heights is the uniform ShadowHeights of kage/shadow.kage.
	Heights mgl32.Vec3
	// Smooth says that it is worth filtering.
	Smooth bool
	// Ground is the height of the plane on which the map has the shadows on the game's
	// own ground, as they are seen from the camera. Screen is around all of those.
	Ground float32
	Screen image.Rectangle

	ofScenery bool
}

// Caster is a picture that the sun sees, as the shadow map's projection sees it.
type Caster struct {
	Facet  Facet
	Source frame.Source
	// Height takes a texel's (x, y, 1), within the unit square, to a height in the
	// world at frame.MiddleLevel. Each of the picture's levels adds Step.
	Height mgl32.Vec3
	Step   float32
	// What is below Lowest casts nothing, and what is below Ground casts nothing on the game's ground.
	Lowest, Ground, Opacity float32
	// It is a Character, or Scenery, or neither if it only shades the game's ground.
	Character, Scenery bool
}

// Drop is a blob shadow that falls on whatever is under it, within some pixels.
type Drop struct {
	Pixels                  image.Rectangle
	Feet                    mgl32.Vec3
	Radius, Opacity, Ground float32
}

// dropBlobs adds the layer's blob shadows.
func (c *Composer) dropBlobs() {
	l, first := &c.f.Lens, len(c.list.Drops)
	for choice, item := range c.each(floorStratum, standingStratum) {
		r, opacity, under := item.Shadow, ShadowOpacity*item.Style.Color[3], mgl32.Vec3{item.Position[0], item.Ground, item.Position[2]}
		if !(r > 0) || choice.Use == frame.Deferred {
			continue
		}
		// The shadow lies within a column, which the scenery may cut at any height.
		column, heights := geom.Nowhere, c.slots[c.layer.Slot].heights
		for k := 0; k < 8 && c.hiders.Valid(); k++ {
			corner := under.Add(mgl32.Vec3{r * float32(k&1*2-1), 0, r * float32(k&2-1)})
			corner[1] = [...]float32{min(item.Ground, max(heights.lo, item.Position[1]-farDrop*r)), max(item.Position[1]+r, item.Ground)}[k>>2]
			column = column.Union(geom.Around(l.Locate(&corner).At))
		}
		if column.Overlaps(c.hiders) {
			c.list.Drops = append(c.list.Drops, Drop{column.Pixels().Intersect(c.f.Camera.Viewport), item.Position, r, opacity, item.Ground})
		} else if at := l.Locate(&under); at.Depth > l.Near {
			q := Quad{Kind: BlobQuad, Affine: l.Span(mgl32.Vec3{2 * r, 0, 0}, mgl32.Vec3{0, 0, 2 * r}, at.At, at.Depth)}
			q.At, q.Style.Color[3] = q.Apply(-0.5, -0.5), opacity
			c.list.Quads = append(c.list.Quads, q)
		}
	}
	c.stepIfAny(DropShadows, Span{first, len(c.list.Drops)})
}

// farDrop is how many radii below its caster a blob can fall on scenery that is under the ground.
const farDrop = 16

// measureHeights finds the lowest ground of a layer's shadows, and the heights of all that they can fall on.
func (c *Composer) measureHeights() (ground float32, heights interval) {
	ground, heights = geom.Far, none
	for choice, item := range c.each(shadowStratum, decalStratum) {
		if choice.Shadow && item.Ground < ground && item.Ground > -farthest {
			ground = item.Ground
		}
		if choice.Scenery {
			low, high, _ := c.extentOf(choice, item)
			heights.include((low+high)/2, (high-low)/2)
		} else if !choice.Shadow {
			heights.include(item.Position[1], 0)
		}
	}
	if c.layer.Ground != nil {
		ground = c.layer.Ground.Height
	} else if ground > farthest {
		ground = 0
	}
	heights.include(ground, 4/c.f.Lens.Scale)
	held := &c.slots[c.layer.Slot].heights
	if c.layer.Tested {
		held.follow(heights)
		return ground, *held
	}
	return ground, heights
}

// aim sets the map's projection, in about the screen's pixels, and returns what of it the camera sees between two heights.
// A point slides along the sun's ray to the ground. In perspective, the far ground is then made smaller.
func (c *Composer) aim(m *ShadowMap, heights interval) geom.Rect {
	l, sun := &c.f.Lens, c.f.Sun
	row := func(x, z float32) mgl32.Vec4 {
		slide := -(x*sun[0] + z*sun[2]) / sun[1]
		return mgl32.Vec4{x, slide, z, -slide * m.Ground}
	}
	sin, cos := geom.Sincos(l.Azimuth)
	right, forward := row(cos, -sin), row(-sin, -cos)

	var points [12]mgl32.Vec3
	screen := geom.AffineOf(l.Viewport)
	nearest, closest := float32(geom.Far), float32(geom.Far)
	for i := range points {
		pixel, height := screen.Apply(float32(i&1), float32(i>>1&1)), [...]float32{heights.lo, heights.hi, heights.lo}[i>>2]
		depth := c.depthOfPlane(pixel, mgl32.Vec4{0, 1, 0, -height})
		if i >= 8 && (l.Perspective && l.Eye[1] < heights.hi || !l.Perspective && geom.Abs(l.Toward[1]) < edgeOn) {
			depth = max(l.Near, -farthest) // the rays begin among those heights
		}
		points[i] = l.Unproject(pixel, min(max(depth, l.Near), l.Far))
		points[i][1] = min(max(points[i][1], heights.lo), heights.hi)
		nearest, closest = min(nearest, depth), min(closest, geom.Apply(&forward, &points[i]))
	}
	scale := l.Scale
	if m.Projection = (geom.Projection{Depth: mgl32.Vec4{3: 1}, Near: 0.5, Perspective: l.Perspective}); l.Perspective {
		nearest = max(nearest, geom.Abs(l.Eye[1]-m.Ground), 8*l.Near)
		right[3], forward[3], scale = right[3]-geom.Apply(&right, &mgl32.Vec3{l.Eye[0], m.Ground, l.Eye[2]}), forward[3]-closest, scale/nearest
		m.Depth = m.Depth.Add(forward.Mul(geom.Sqrt(max(1-l.Toward[1]*l.Toward[1], 0)) / nearest))
	}
	// Upright faces need texels too, however low the camera is.
	const leastSquash = 0.6
	m.X, m.Y = right.Mul(scale), forward.Mul(-scale*max(geom.Abs(l.Toward[1]), leastSquash))
	seen := geom.Nowhere
	for i := range points {
		at := mgl32.Vec2{geom.Apply(&m.X, &points[i]), geom.Apply(&m.Y, &points[i])}.Mul(1 / geom.Apply(&m.Depth, &points[i]))
		seen = seen.Union(geom.Around(at))
	}
	return seen
}

// castShadows fills the layer's shadow map.
func (c *Composer) castShadows() {
	m, list, casts := &c.layer.Shadows, &c.list, len(c.sorter.strata(c.layer.Number, shadowStratum, shadowStratum)) > 0
	if !casts && !c.blobs {
		return
	}
	ground, heights := c.measureHeights()
	if !casts || list.Layout.Map.Dy() < list.Layout.Side {
		return
	}
	m.Ground = ground
	seen, first, screen := c.aim(m, heights), len(list.Casters), geom.Nowhere
	done := first
	flush := func() {
		c.stepIfAny(StageCells, since(&c.staged, list.Stages))
		casters := since(&done, list.Casters)
		c.step(Step{Op: CastShadows, Span: casters, Fresh: casters.From == first})
	}
	for choice, item := range c.each(shadowStratum, shadowStratum) {
		for k, parts := 0, c.f.PartsOf(choice); k < len(parts); k++ {
			if c.waits(&parts[k]) || item.Extra != 0 && c.room.full(c.sizeOf(&parts[k])) {
				flush()
				c.room.release(c.f)
				c.render(&parts[k])
			}
			p := piece{Quad: Quad{Source: parts[k].Source}}
			c.stage(&p, choice, parts[k:k+1])
			screen = screen.Union(c.cast(choice, p.Source, c.f.Slabs[parts[k].Slab], seen))
		}
	}
	flush()
	if c.fitMap(m, list.Casters[first:], seen, heights); !m.Used.Empty() {
		m.Screen = screen.Pixels().Inset(-2).Intersect(c.f.Camera.Viewport)
	}
}

// cast adds the casters of a picture, and returns where on the screen it shades the game's ground.
func (c *Composer) cast(choice *frame.Choice, source frame.Source, slab frame.Slab, seen geom.Rect) geom.Rect {
	item, l, m := c.f.ItemOf(choice), &c.f.Lens, &c.layer.Shadows
	caster := Caster{
		Source: source, Height: mgl32.Vec3{slab.X[1], slab.Y[1], slab.At[1]}, Step: slab.Z[1],
		Lowest: -geom.Far, Ground: item.Ground, Opacity: item.Style.Color[3], Scenery: isScenery(choice, item),
	}
	if extra := c.f.Queue.Extra(item); extra.Clipped && extra.ClipHeight > caster.Lowest {
		caster.Lowest = min(extra.ClipHeight, geom.Far)
	}
	if caster.Character, m.ofScenery = !caster.Scenery, m.ofScenery || caster.Scenery; caster.Scenery {
		// A texel has one depth for all its width, which must not shade the surface that it shows.
		caster.Height[2] -= geom.Abs(slab.X[1])/float32(source.Width) + geom.Abs(slab.Y[1])/float32(source.Height)
	} else {
		caster.Ground -= 2 * geom.Abs(slab.Y[1]) / float32(source.Height) // nor may that part a shadow from its feet
	}
	slide := func(v mgl32.Vec3, height float32) mgl32.Vec3 { return v.Sub(c.f.Sun.Mul((v[1] - height) / c.f.Sun[1])) }
	p := geom.Plane{Corner: slide(slab.At, item.Ground), X: slide(slab.X, 0), Y: slide(slab.Y, 0)}
	add := func(caster Caster, p *geom.Plane) {
		for caster.Facet = range facets(&m.Projection, geom.Far, seen, p) {
			c.list.Casters = append(c.list.Casters, caster)
		}
	}
	visible := l.Perspective && l.Eye[1] > max(item.Ground, m.Ground) || !l.Perspective && l.Toward[1] >= edgeOn
	if visible && item.Ground == m.Ground {
		add(caster, &p)
	} else {
		onScenery := caster
		onScenery.Ground = geom.Far
		if add(onScenery, &p); !visible {
			return geom.Nowhere
		}
		// Its own ground has another height, so the shadow moves along the camera's rays to the map's.
		if caster.Character, caster.Scenery = false, false; l.Perspective {
			k := (l.Eye[1] - m.Ground) / (l.Eye[1] - item.Ground)
			p = geom.Plane{Corner: l.Eye.Add(p.Corner.Sub(l.Eye).Mul(k)), X: p.X.Mul(k), Y: p.Y.Mul(k)}
		} else {
			p.Corner = p.Corner.Sub(l.Toward.Mul((item.Ground - m.Ground) / l.Toward[1]))
		}
		add(caster, &p)
	}
	screen := geom.Nowhere
	for facet := range facets(&l.Projection, l.Far, l.Viewport, &p) {
		if r := facet.bounds(); r.Valid() {
			screen = screen.Union(r)
		}
	}
	return screen
}

// fitMap chooses the map's texels: one for a pixel, or half as many each way once a crowd's shadows run together.
func (c *Composer) fitMap(m *ShadowMap, casters []Caster, seen geom.Rect, heights interval) {
	all, area, room := geom.Nowhere, float32(0), c.list.Layout.Map
	for i := range casters {
		if r := casters[i].Facet.bounds(); r.Valid() && r.Overlaps(seen) {
			all, area = all.Union(r), area+(r.Hi[0]-r.Lo[0])*(r.Hi[1]-r.Lo[1])
		}
	}
	if !all.Valid() {
		return
	}
	const fewCasters = 100 // whose shadows show too many edges to be coarse, however large they are
	c.denseShadows = !c.f.PixelArt && (len(casters) > fewCasters || c.denseShadows && len(casters) > fewCasters*2/3) && c.dense(area, c.denseShadows)
	m.Smooth = !c.denseShadows && !c.f.PixelArt

	// Two clear texels lie all round, and the texels stay where they are in the world.
	var density, size mgl32.Vec2
	for i, most := range [...]int{room.Dx(), room.Dy()} {
		lo, hi := max(all.Lo[i], seen.Lo[i]-2), min(all.Hi[i], seen.Hi[i]+2)
		if density[i] = 1; c.denseShadows {
			density[i] = 0.5
		}
		for (hi-lo)*density[i] > float32(most-6) {
			density[i] /= math.Sqrt2
		}
		m.ToTexels.At[i], size[i] = 2-float32(math.Floor(float64(lo*density[i]))), (hi-lo)*density[i]+6
	}
	m.ToTexels = geom.Affine{At: m.ToTexels.At.Add(geom.RectOf(room).Lo), X: mgl32.Vec2{density[0], 0}, Y: mgl32.Vec2{0, density[1]}}
	m.Used = image.Rectangle{room.Min, room.Min.Add(image.Pt(int(size[0]), int(size[1])))}

	const texels = 1.5 // across which a slope must not shade itself
	unit := 1 / (heights.hi - heights.lo)
	texel := 1 / min(density[0]*mgl32.Vec2{m.X[0], m.X[2]}.Len(), density[1]*mgl32.Vec2{m.Y[0], m.Y[2]}.Len())
	m.Heights = mgl32.Vec3{unit, -heights.lo * unit, texels * texel * c.f.Sun[1] * unit}
}
