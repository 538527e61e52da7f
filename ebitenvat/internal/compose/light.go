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

// faintest is the light that changes no color by more than a step or two.
const faintest = 0.003

// pickLights finds the lights that fall brightest on a capsule from a to b.
func (c *Composer) pickLights(picked []uint8, a, b mgl32.Vec3, radius float32) {
	var strengths [2 * LightsEach]float32
	dx, dy, dz := b[0]-a[0], b[1]-a[1], b[2]-a[2]
	perLength := 1 / (dx*dx + dy*dy + dz*dz + 1e-20)
	for n := range c.list.Lights {
		light := &c.list.Lights[n]
		x, y, z := light.Position[0]-a[0], light.Position[1]-a[1], light.Position[2]-a[2]
		t := mgl32.Clamp((x*dx+y*dy+z*dz)*perLength, 0, 1)
		x, y, z = x-t*dx, y-t*dy, z-t*dz
		squared, reach := x*x+y*y+z*z, light.Range+radius
		if !(squared < reach*reach) {
			continue
		}
		distance := geom.Sqrt(squared)
		away := max(distance-radius, 0) / light.Range
		// The last factor ranks the lights that are within the capsule.
		strength, index := brightness(light.Color)*(1-away*away)*(1-away*away)*(1-distance/(2*reach)), uint8(n+1)
		for k := 0; k < len(picked) && strength > faintest; k++ {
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

// Sum is several lights as one. A surface with the normal n takes Color times
// max(n·Toward, 0) + (1 - |Toward|)/4, which over a sphere is as much as they give.
type Sum struct{ Toward, Color mgl32.Vec3 }

// dense reports whether quads of some area cover the screen, given whether they did in the last frame.
func (c *Composer) dense(area float32, was bool) bool {
	const least = 200_000 // pixels, which cost little on any device
	limit := float32(max(c.f.Camera.Viewport.Dx()*c.f.Camera.Viewport.Dy()/2, least))
	return area > limit || was && area > limit*2/3
}

const (
	// tallestSummed is the share of the screen's height up to which a character takes the sum of its lights.
	tallestSummed = 1.0 / 6
	// mostBreaks is how often a crowd's batch may be broken for the quads that cannot.
	mostBreaks = 64
)

// sumLights lets the plain quads of a dense crowd take the sums of their lights, which halves their time.
func (c *Composer) sumLights(quads []Quad) {
	var area float32
	breaks := 0
	for i := range quads {
		q := &quads[i]
		q.Summed = q.Kind <= SpriteQuad && q.Filter == frame.Nearest && q.Shows == All && !q.Lit && !q.Aside &&
			q.Style.Color == [...]float32{1, 1, 1, 1} && (q.Solid == 0 || !c.list.Solids[q.Solid-1].large)
		if q.Summed && q.Solid != 0 && c.list.Solids[q.Solid-1].Lights[0] != 0 {
			area += q.Area()
		}
		if i > 0 && q.Summed != quads[i-1].Summed {
			breaks++
		}
	}
	sums := c.dense(area, c.denseLights) && (breaks < mostBreaks || c.denseLights && breaks < 2*mostBreaks)
	for i := range quads {
		quads[i].Summed = quads[i].Summed && sums
	}
	c.denseLights = sums || area == 0 && c.denseLights
}

func (c *Composer) lightCharacter(s *Solid, choice *frame.Choice, item *frame.Item) {
	if len(c.list.Lights) == 0 {
		return
	}
	low, high, radius := c.extentOf(choice, item)
	a, b := mgl32.Vec3{item.Position[0], low, item.Position[2]}, mgl32.Vec3{item.Position[0], high, item.Position[2]}
	c.pickLights(s.Lights[:], a, b, radius)
	s.large = choice.Scale*c.f.ModelOf(item).Extent > tallestSummed*float32(c.f.Camera.Viewport.Dy())
	// In a crowd, the upper body shows most.
	middle, all := a.Add(b.Sub(a).Mul(0.65)).Add(c.f.Lens.Toward.Mul(radius/3)), float32(1e-20)
	for k := 0; k < len(s.Lights) && s.Lights[k] != 0; k++ {
		light := &c.list.Lights[s.Lights[k]-1]
		way := light.Position.Sub(middle)
		falloff := max(1-way.LenSqr()/(light.Range*light.Range), 0)
		color := light.Color.Mul(falloff * falloff)
		s.Sum, all = Sum{s.Sum.Toward.Add(way.Mul(brightness(color) / (way.Len() + 1e-20))), s.Sum.Color.Add(color)}, all+brightness(color)
	}
	s.Sum.Toward = s.Sum.Toward.Mul(1 / all)
}

// addTile adds a tile that shows what lies within some depths, to those from first on.
func (c *Composer) addTile(p Patch, depths interval, first int) {
	t, l, r := Tile{Patch: p}, &c.f.Lens, geom.RectOf(p.Rectangle)
	if middle := r.Lo.Add(r.Hi).Mul(0.5); len(c.list.Lights) > 0 && depths.lo <= depths.hi {
		far := l.Unproject(middle, depths.hi)
		c.pickLights(t.Lights[:], l.Unproject(middle, max(depths.lo, l.Near)), far, l.Unproject(r.Lo, depths.hi).Sub(far).Len())
	}
	// A longer quad wastes fewer pixels along its diagonal, so neighbors with the same lights join.
	// Laying a screen of lit walls takes 6% longer without that.
	slices.SortFunc(t.Lights[:], func(a, b uint8) int { return int(b) - int(a) })
	if n := len(c.list.Tiles) - 1; n >= 0 {
		if last := &c.list.Tiles[n]; last.Lights == t.Lights && image.Pt(last.Max.X, last.Min.Y) == t.Min && last.Max.Y == t.Max.Y && last.To.Add(t.Min.Sub(last.Min)) == t.To && n >= first {
			last.Max = t.Max
			return
		}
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
			p, depths := Patch{image.Rect(x, y, x+side, y+side).Intersect(view), image.Pt(x, y)}, none
			for i := range 4 {
				depths.include(c.depthOfPlane(mgl32.Vec2{float32(x + i&1*side), float32(y + i>>1*side)}, c.layer.GroundPlane), 0)
			}
			c.addTile(p, depths, first)
		}
	}
	c.step(Step{Op: LightGround, Span: Span{first, len(c.list.Tiles)}})
}
