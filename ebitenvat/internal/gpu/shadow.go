package gpu

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

func (s *screen) castShadows(step *compose.Step) {
	m, shader := &s.layer.Shadows, "cast"
	if m.Used.Empty() {
		return
	}
	buffer := s.options.Images[3]
	if s.aim(buffer, compose.Patch{Rectangle: m.Used, To: m.Used.Min}); step.Fresh {
		s.clear()
	}
	if m.Smooth {
		shader = "cast-smooth"
	}
	s.aim(buffer, compose.Patch{Rectangle: m.Used.Inset(1), To: m.Used.Inset(1).Min})
	s.options.Images = [4]*ebiten.Image{s.atlas[colorPlane]}
	calls := s.calls + 1
	for casters := range slices.Chunk(s.list.Casters[step.From:step.To], chunk) {
		for i := range casters {
			encodeCaster(s.next(), &casters[i], m)
		}
		s.paint(shader, blendMax)
	}
	s.calls = calls
}

// encodeCaster writes the vertices of kage/cast.kage. Heights are in the map's units.
//
//	color   its height times the weight, the weight, what each level of depth adds, and its opacity
//	custom  its lowest height, that of its ground, and whether it is a character and scenery
func encodeCaster(v *[4]ebiten.Vertex, c *compose.Caster, m *compose.ShadowMap) {
	w, unit, zero := placeFacet(v, c.Source, &c.Facet, image.Point{}), m.Heights[0], m.Heights[1]
	for i := range v {
		texel, at := c.Facet.Texels[i], m.ToTexels.Apply(v[i].DstX, v[i].DstY)
		height := c.Height.Dot(texel.Vec3(1))*unit + zero
		v[i].DstX, v[i].DstY = at[0], at[1]
		setAttributes(&v[i], attributes{height * w[i], w[i], c.Step * unit, c.Opacity, c.Lowest*unit + zero, c.Ground*unit + zero, one(c.Character), one(c.Scenery)})
	}
}

func (s *screen) shadeGround() {
	u, m := &s.scene, &s.layer.Shadows
	height, used := m.Ground-u.origin[1], geom.RectOf(m.Used)
	imports := slices.ContainsFunc(s.f.Queue.DepthInputs, func(d frame.DepthImage) bool { return d.Layer == s.layer.Number })
	v := s.add(m.Screen, image.Point{}, &attributes{})
	for i := range v {
		// As a homogeneous point, the ground that a pixel shows runs evenly over the screen.
		pixel := s.pixel(mgl32.Vec2{v[i].DstX, v[i].DstY}).Vec3(0)
		from, way := u.axes.Mul3x1(pixel.Mul(1-u.perspective[0])), u.axes.Mul3x1(pixel.Mul(u.perspective[0])).Add(u.axes.Col(2))
		ground := way.Mul(from[1] - height).Sub(from.Mul(way[1])).Vec4(-way[1])
		texel := u.shadow.Mul4x1(ground)
		setAttributes(&v[i], attributes{texel[0], texel[1], texel[3], ground[3], height, one(imports), used.Hi[0] - 0.75, used.Hi[1] - 0.75})
		v[i].SrcY = used.Lo[1] + 0.5
	}
	if m.Smooth || imports {
		s.paint("ground-smooth", ebiten.BlendSourceOver)
	} else {
		s.paint("ground", ebiten.BlendSourceOver)
	}
}

func (s *screen) dropShadows(drops []compose.Drop) {
	origin, size := s.scene.origin, s.pixel(s.f.Lens.Viewport.Hi)
	for i := range drops {
		d := &drops[i]
		at, feet := s.pixel(s.f.Lens.Locate(&d.Feet).At), s.f.ToLights.Mul3x1(d.Feet).Sub(origin)
		x, y := mgl32.Clamp(at[0], 0.5, size[0]-0.5), mgl32.Clamp(at[1], 0.5, size[1]-0.5)
		s.add(d.Pixels, image.Point{}, &attributes{feet[0], feet[1], feet[2], d.Radius, d.Opacity, d.Ground - origin[1], x, y})
	}
	s.paint("drop", ebiten.BlendSourceOver)
}

// BlendLight multiplies by twice the source's color, and leaves the alpha.
var BlendLight = ebiten.Blend{
	BlendFactorSourceRGB: ebiten.BlendFactorDestinationColor, BlendFactorDestinationRGB: ebiten.BlendFactorSourceColor,
	BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
}

// lightGround fills the game's image of light, and has that drawn.
func (s *screen) lightGround(tiles []compose.Tile) {
	ground, view := s.layer.Ground, s.f.Lens.Viewport
	light := s.objects.Depths[ground.Source]
	all, screen := geom.AffineOf(geom.RectOf(light.Bounds())), geom.AffineOf(view)
	toLight := all.After(screen.Inverse())
	s.aimAtWhole(light)
	for i := range tiles {
		r := geom.RectOf(tiles[i].Rectangle)
		a := tileAttributes(&tiles[i], s.scene.plane(s.layer.GroundPlane), one(!s.layer.Shadows.Used.Empty()))
		s.stretch(geom.Rect{Lo: toLight.Apply(r.Lo.Elem()), Hi: toLight.Apply(r.Hi.Elem())}, geom.Rect{Lo: s.pixel(r.Lo), Hi: s.pixel(r.Hi)}, &a)
	}
	if s.paint("ground-light", ebiten.BlendCopy); ground.Call >= 0 {
		s.objects.Callbacks[ground.Call](s.dst)
		return
	}
	s.aimAtWhole(s.dst)
	s.options.Images = [4]*ebiten.Image{light}
	s.stretch(view, geom.RectOf(light.Bounds()), &attributes{})
	s.paint("enlarge", BlendLight)
}
