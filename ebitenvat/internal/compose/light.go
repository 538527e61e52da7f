package compose

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

const (
	// MaxPointLights is how many point lights can be in view. With more, their
	// uniforms would pass the 4 KB that Metal allows.
	MaxPointLights = 96
	// LightsEach is how many point lights reach one quad.
	LightsEach = 4
)

func brightness(c mgl32.Vec3) float32 { return geom.Abs(c[0]) + geom.Abs(c[1]) + geom.Abs(c[2]) }

func (c *Composer) gatherLights() {
	l, lights := &c.f.Lens, c.list.Lights
	for _, light := range c.f.Queue.Lights {
		if at := l.Locate(&light.Position); l.Sees(&light.Position, &at, light.Range) {
			lights = append(lights, light)
		}
	}
	if len(lights) > MaxPointLights {
		strength := func(p frame.PointLight) float32 { return brightness(p.Color) * p.Range * l.Locate(&p.Position).Scale }
		slices.SortStableFunc(lights, func(a, b frame.PointLight) int { return cmp.Compare(strength(b), strength(a)) })
	}
	c.list.Lights = lights[:min(len(lights), MaxPointLights)]
}

// pickLights finds the lights that fall brightest on a capsule from a to b.
func (c *Composer) pickLights(picked []uint8, a, b mgl32.Vec3, radius float32) {
	var strengths [2 * LightsEach]float32
	dx, dy, dz := b[0]-a[0], b[1]-a[1], b[2]-a[2]
	perLength := 1 / (dx*dx + dy*dy + dz*dz + 1e-20)
	for n := range c.list.Lights {
		light := &c.list.Lights[n]
		x, y, z := light.Position[0]-a[0], light.Position[1]-a[1], light.Position[2]-a[2]
		t := (x*dx + y*dy + z*dz) * perLength
		if t < 0 {
			t = 0
		} else if t > 1 {
			t = 1
		}
		x, y, z = x-t*dx, y-t*dy, z-t*dz
		squared, reach := x*x+y*y+z*z, light.Range+radius
		if !(squared < reach*reach) {
			continue
		}
		distance := geom.Sqrt(squared)
		away := max(distance-radius, 0) / light.Range
		// The last factor ranks the lights that are within the capsule.
		strength, index := brightness(light.Color)*(1-away*away)*(1-away*away)*(1-distance/(2*reach)), uint8(n+1)
		for k := range picked {
			if strength > strengths[k] {
				strengths[k], picked[k], strength, index = strength, index, strengths[k], picked[k]
			}
		}
	}
}

// extentOf returns the heights in the world that a model spans, and how far it reaches sideways.
func (c *Composer) extentOf(choice *frame.Choice, item *frame.Item) (low, high, radius float32) {
	m, scale, y := c.f.ModelOf(item), choice.Scale/c.f.Lens.PixelsPerMeter(choice.Depth), item.Position[1]
	if !c.f.Queue.Upright(item) {
		radius = scale * (m.Half.Len() + m.Center.Len())
		return y - radius, y + radius, radius
	}
	return y + scale*(m.Center[1]-m.Half[1]), y + scale*m.Top, scale * m.Span
}

func (c *Composer) lightCharacter(s *Solid, choice *frame.Choice, item *frame.Item) {
	if len(c.list.Lights) > 0 {
		a, b := item.Position, item.Position
		var radius float32
		a[1], b[1], radius = c.extentOf(choice, item)
		c.pickLights(s.Lights[:], a, b, radius)
	}
}

// addTile adds a tile that shows what lies within some depths.
func (c *Composer) addTile(p Patch, depths interval) {
	t, l, r := Tile{Patch: p}, &c.f.Lens, geom.RectOf(p.Rectangle)
	if middle := r.Lo.Add(r.Hi).Mul(0.5); len(c.list.Lights) > 0 && depths.lo <= depths.hi {
		far := l.Unproject(middle, depths.hi)
		c.pickLights(t.Lights[:], l.Unproject(middle, max(depths.lo, l.Near)), far, l.Unproject(r.Lo, depths.hi).Sub(far).Len())
	}
	c.list.Tiles = append(c.list.Tiles, t)
}

// edgeOn is the sine of the pitch below which the ground cannot be seen.
const edgeOn = 0.01

// depthOfPlane returns where a pixel's ray meets a plane. One that never does ends far away.
func (c *Composer) depthOfPlane(pixel mgl32.Vec2, plane mgl32.Vec4) float32 {
	l := &c.f.Lens
	from := l.Unproject(pixel, 0)
	way := l.Unproject(pixel, farthest).Sub(from)
	depth := -farthest * geom.Apply(&plane, &from) / geom.Along(&plane, &way)
	if !(depth < farthest) || l.Perspective && depth < 0 {
		return farthest
	}
	return max(depth, -farthest)
}

func (c *Composer) lightGround() {
	l, first, view := &c.f.Lens, len(c.list.Tiles), c.f.Camera.Viewport
	if c.layer.GroundPlane = (mgl32.Vec4{0, 1, 0, -c.layer.Ground.Height}); !l.Perspective && geom.Abs(l.Toward[1]) < edgeOn {
		c.layer.GroundPlane = mgl32.Vec4{0, 0, 1, 0} // in a side view, the game's tiles stand there
	}
	side := 2 * c.list.Layout.Side
	for y := view.Min.Y; y < view.Max.Y; y += side {
		for x := view.Min.X; x < view.Max.X; x += side {
			p, depths := Patch{Rectangle: image.Rect(x, y, x+side, y+side).Intersect(view)}, none
			for i := range 4 {
				depths.include(c.depthOfPlane(mgl32.Vec2{float32(x + i&1*side), float32(y + i>>1*side)}, c.layer.GroundPlane), 0)
			}
			c.addTile(p, depths)
		}
	}
	c.step(Step{Op: LightGround, Span: Span{first, len(c.list.Tiles)}})
}
