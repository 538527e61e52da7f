package gpu

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// screen carries out the steps of a compose.List.
type screen struct {
	*quads
	atlas   *planes
	shading *shading
	scene   sceneUniforms

	// Of the frame in hand.
	dst     *ebiten.Image
	objects *Frame
	f       *frame.Frame
	list    *compose.List
	layer   *compose.Layer

	// The vertices are in the screen's pixels. They are drawn on target, within patch.
	target *ebiten.Image
	patch  compose.Patch
	picked []int32 // of the list's quads
	runs   []run

	layout compose.Layout
	slots  [compose.Slots]struct{ buffer, color, matte scratch }
	// highest takes the depth buffer's first pass, sheet what is drawn aside, and bench the staged cells.
	// blank stands in for an image that a shader reads to no effect. WebGL might else find the target bound there.
	highest, sheet, bench, blank scratch
}

// sceneUniforms are those of the screen's shaders. The map points into
// the arrays, because putting a value in a map would allocate.
type sceneUniforms struct {
	all map[string]any

	// origin is that of kage/view.kage's scene, in the lights' space.
	origin                        mgl32.Vec3
	axes                          mgl32.Mat3
	toward, levels, sun, daylight mgl32.Vec3
	// shadow is one of the other two. kage/view.kage says what a ray is.
	shadow, shadowOfPoint, shadowOfRay mgl32.Mat4
	corner, right, shadowDepth         mgl32.Vec2
	perspective, slack, slopeBias      [1]float32
	mode                               [1]mode
	ring                               [2]int32
	shadowEnd                          [1]int32
	positions                          [4 * (1 + compose.MaxPointLights)]float32
	colors                             [3 * (1 + compose.MaxPointLights)]float32
}

// mode says how a draw uses the depth buffer.
type mode int32

const (
	skipsEdges   mode = 1 << iota // the pixels that are partly covered
	skipsInsides                  // the others
	showsHidden                   // the pixels that fail the test, in place of those that pass
	underEdges                    // the buffer's edges have been drawn already
	seals                         // as compose.Sealed says
	keepsEdges                    // edges go into the buffer too
	secondPass
)

// pair packs two numbers for the function of that name in kage/buffer.kage.
func pair(p image.Point) int32 { return int32(p.X | p.Y<<16) }

// plane takes a plane, or any row that applies to a point, from the lights' space to the scene.
func (u *sceneUniforms) plane(row mgl32.Vec4) mgl32.Vec4 {
	return row.Vec3().Vec4(geom.Apply(&row, &u.origin))
}

func (s *screen) uniforms() map[string]any {
	if u := &s.scene; u.all == nil {
		u.all = map[string]any{
			"ViewAxes": u.axes[:], "Perspective": u.perspective[:], "Corner": u.corner[:],
			"Ring": u.ring[:], "Levels": u.levels[:], "Slack": u.slack[:], "Mode": u.mode[:],
			"Shadow": u.shadow[:], "ShadowEnd": u.shadowEnd[:], "SlopeBias": u.slopeBias[:], "ShadowDepth": u.shadowDepth[:],
			"PointPositions": u.positions[:], "PointColors": u.colors[:], "Right": u.right[:], "VatEye": u.toward[:],
			"Sun": u.sun[:], "Daylight": u.daylight[:], "Settings": s.shading.uniforms["Settings"], "Scales": s.shading.uniforms["Scales"],
		}
	}
	return s.scene.all
}

// light finds what the sky and the directional lights multiply the color of a level surface by.
func (u *sceneUniforms) light(l *Lights) {
	sum := l.Sky
	for i, direction := range l.Directions[:l.Count] {
		sum = sum.Add(l.Colors[i].Mul(max(direction[1], 0)))
	}
	for i, linear := range sum {
		if u.daylight[i] = 0; linear > 0 {
			u.daylight[i] = geom.Sqrt(min(linear, 1)) // as kage/pointlight.kage takes it to sRGB
		}
	}
}

func (s *screen) images(visit func(*scratch)) {
	for _, img := range [...]*scratch{&s.highest, &s.sheet, &s.bench, &s.blank} {
		visit(img)
	}
	for i := range s.slots {
		visit(&s.slots[i].buffer)
		visit(&s.slots[i].color)
		visit(&s.slots[i].matte)
	}
}

// begin takes a frame's camera and point lights.
func (s *screen) begin(f *frame.Frame, list *compose.List) {
	if s.f, s.list = f, list; list.Layout.Ring != s.layout.Ring || list.Layout.Map != s.layout.Map {
		s.images((*scratch).deallocate)
	}
	u, l, view, ring := &s.scene, &f.Lens, f.Camera.Viewport, list.Layout.Ring
	s.layout, u.sun, u.perspective[0] = list.Layout, f.Sun, one(l.Perspective)
	u.origin, u.toward = f.ToLights.Mul3x1(l.Unproject(l.Viewport.Lo, 0)), f.ToLights.Mul3x1(l.Toward)
	if u.axes = f.ToLights.Mul3(l.FromScreen); l.Perspective {
		u.axes.SetCol(2, u.axes.Mul3x1(l.Viewport.Lo.Vec3(1)))
	}
	sin, cos := geom.Sincos(l.Azimuth - f.LightAzimuth)
	shift := view.Min.Sub(list.Layout.Scroll).Mod(image.Rect(0, 0, max(ring.X, 1), max(ring.Y, 1)))
	u.right, u.ring = mgl32.Vec2{cos, -sin}, [...]int32{pair(shift), pair(ring)}
	for i, light := range list.Lights {
		*(*mgl32.Vec4)(u.positions[4*(1+i):]) = f.ToLights.Mul3x1(light.Position).Sub(u.origin).Vec4(1 / (light.Range * light.Range))
		copy(u.colors[3*(1+i):], light.Color[:])
	}
}

// step carries out any step but compose.Render.
func (s *screen) step(step *compose.Step) {
	s.enter(&s.list.Layers[step.Layer])
	switch step.Op {
	case compose.CopySprites:
		s.copySprites(s.list.Copies[step.From:step.To])
	case compose.StageCells:
		s.stage(s.list.Stages[step.From:step.To])
	case compose.CastShadows:
		s.castShadows(step)
	case compose.AddDepth:
		s.addDepth(step)
	case compose.KeepScenery:
		s.keepScenery(step)
	case compose.ExportDepth:
		s.exportDepth()
	case compose.ShadeGround:
		s.shadeGround()
	case compose.LightGround:
		s.lightGround(s.list.Tiles[step.From:step.To])
	case compose.LayScenery:
		s.layScenery(s.list.Tiles[step.From:step.To])
	case compose.DropShadows:
		s.dropShadows(s.list.Drops[step.From:step.To])
	case compose.DrawAside:
		patch := s.list.Patches[step.Patches.From]
		s.sheet.reserve(patch.To.Add(patch.Size()), true)
		if s.aim(s.sheet.image, patch); step.Fresh {
			s.clear()
		}
		s.drawQuads(step.Span, inTurn, func(*compose.Quad) bool { return true })
	case compose.DrawInsides:
		s.drawQuads(step.Span, insides, func(q *compose.Quad) bool { return q.Shows == compose.Edges })
	case compose.Draw:
		s.drawQuads(step.Span, inTurn, func(q *compose.Quad) bool { return !q.Aside })
	}
}

// enter makes ready to draw a layer on the game's image.
func (s *screen) enter(layer *compose.Layer) {
	u, m, buffer := &s.scene, &layer.Shadows, &s.slots[layer.Slot].buffer
	if s.layer, u.levels, u.slack[0] = layer, layer.Levels, layer.Slack; !layer.Tested {
		u.levels[0] = geom.Far // nothing is hidden
	}
	if layer.Tested || !m.Used.Empty() {
		buffer.reserve(image.Rectangle{Max: s.layout.Ring}.Union(s.layout.Map).Max, false)
	}
	to := &m.ToTexels
	x, y := m.X.Mul(to.X[0]).Add(m.Depth.Mul(to.At[0])), m.Y.Mul(to.Y[1]).Add(m.Depth.Mul(to.At[1]))
	u.shadowOfPoint = mgl32.Mat4FromRows(u.plane(x), u.plane(y), u.plane(mgl32.Vec4{1: m.Heights[0], 3: m.Heights[1]}), u.plane(m.Depth))
	u.shadowOfRay = u.shadowOfPoint.Mul4(u.axes.Mat4())
	u.shadowDepth = u.shadowOfRay.Col(2).Vec2()
	u.shadow, u.shadowEnd[0], u.slopeBias[0] = u.shadowOfPoint, pair(m.Used.Max), m.Heights[2]
	s.options.Images = [4]*ebiten.Image{3: buffer.image}
	s.aimAtWhole(s.dst)
}

func (s *screen) aim(target *ebiten.Image, patch compose.Patch) {
	s.target, s.patch, s.scene.corner = target, patch, s.pixel(geom.RectOf(patch.Rectangle).Lo)
}

// pixel returns one of the screen as kage/view.kage counts them.
func (s *screen) pixel(p mgl32.Vec2) mgl32.Vec2 { return p.Sub(s.f.Lens.Viewport.Lo) }

func (s *screen) aimAtWhole(target *ebiten.Image) {
	s.aim(target, compose.Patch{Rectangle: target.Bounds(), To: target.Bounds().Min})
}

// paint draws the vertices, and forgets them.
func (s *screen) paint(shader string, blend ebiten.Blend) {
	s.paintWith(shader, shaders[shader], blend)
}

func (s *screen) paintWith(name string, shader func() *ebiten.Shader, blend ebiten.Blend) {
	if len(s.vertices) == 0 {
		return
	}
	dst, shift := s.target, s.patch.To.Sub(s.patch.Min)
	for i := 0; shift != (image.Point{}) && i < len(s.vertices); i++ {
		s.vertices[i].DstX += float32(shift.X)
		s.vertices[i].DstY += float32(shift.Y)
	}
	if area := s.patch.Add(shift); area != dst.Bounds() {
		dst = dst.RecyclableSubImage(area)
		defer dst.Recycle()
	}
	for i := 1; i < len(s.options.Images); i++ {
		if s.options.Images[i] == nil {
			s.blank.reserve(image.Pt(1, 1), false)
			s.options.Images[i] = s.blank.image
		}
	}
	s.note(s.target, name, blend)
	s.options.Blend, s.options.Uniforms = blend, s.uniforms()
	dst.DrawTrianglesShader32(s.vertices, s.indicesFor(len(s.vertices)), shader(), &s.options)
	s.reset()
}

// clear erases the patch.
func (s *screen) clear() {
	images := s.options.Images
	s.options.Images = [4]*ebiten.Image{}
	s.add(s.patch.Rectangle, image.Point{}, &attributes{})
	s.paint("fill", ebiten.BlendCopy)
	s.options.Images = images
}

// stretch adds a quad that draws one rectangle on another of any size.
func (s *screen) stretch(dst, src geom.Rect, a *attributes) {
	v, to, from := s.add(image.Rectangle{}, image.Point{}, a), [...]mgl32.Vec2{dst.Lo, dst.Hi}, [...]mgl32.Vec2{src.Lo, src.Hi}
	for i := range v {
		v[i].DstX, v[i].DstY, v[i].SrcX, v[i].SrcY = to[i&1][0], to[i>>1][1], from[i&1][0], from[i>>1][1]
	}
}
