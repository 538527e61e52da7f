package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
)

// scenes lists the scenes. Each tries one thing, so that those that fail point to a pass.
func scenes(m *models) []scene {
	exact := ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, DisableAntialiasing: true}
	shared := ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, DisableAntialiasing: true}
	antialiased, tested, shadowed := exact, exact, exact
	antialiased.DisableAntialiasing, tested.DepthTest, shadowed.CastShadows = false, true, true
	smoothTested := ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, DepthTest: true}
	smoothShadowed := ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, CastShadows: true}

	portrait, ball := flatView(128, 160, 80, 146), flatView(128, 128, 56, 64)
	runner := []*actor{posed(m.squire, "run", 0.11, 0.8)}
	bent := func(m *ebitenvat.Model) []*actor { return []*actor{posed(m, "bend", 0.73, 1)} }

	fading := posed(m.squire, "run", 0.11, 0.8)
	fading.Play("attack", &ebitenvat.PlayOptions{Fade: 0.4})
	fading.Advance(0.2)

	small := posed(m.squire, "walk", 0.2, -0.5)
	small.LOD = 2

	const pixelsPerMeter = 40
	group := flatView(384, 128, pixelsPerMeter, 76)
	// These stand on whole pixels, and in poses that a shared cell holds without rounding.
	var rank []*actor
	for i := range 8 {
		a := posed(m.squire, []string{"idle", "run"}[i%2], 0, float64(i)*math.Pi/4)
		a.Position = group.camera.Ground(float64(46*i-161), float64(5*i))
		rank = append(rank, a)
	}

	armed, axe := posed(m.squire, "attack", 0.3, -0.6), posed(m.axe, "", 0, 0)
	armed.Attachments = []ebitenvat.Attachment{{Socket: "hand.r", Animator: &axe.Animator}}
	hand, _ := armed.WorldSocket("hand.r", &armed.DrawOptions)
	axe.Transform = &hand

	at := func(m *ebitenvat.Model, x, y float32) *actor {
		a := posed(m, "", 0, 0)
		a.Position = mgl32.Vec3{x, y, 0}
		return a
	}
	wide, torch := flatView(256, 128, 56, 64), &ebitenvat.PointLight{Position: mgl32.Vec3{400, -100, 200}, Color: mgl32.Vec3{0.6, 0.3, 0.1}, Range: 1e6}
	aloft := []*actor{at(m.colored, -1.1, 0), at(m.boulder, 1.1, 0)}
	aloft[0].GroundHeight, aloft[1].GroundHeight = -20, -20 // so that their shadows fall out of view

	// So many small characters under a point light have it summed for each of them.
	field := flatView(720, 400, 16, 0)
	var throng []*actor
	for i := range 20 * 11 {
		a := posed(m.colored, "bend", 0, 0)
		a.Position = field.camera.Ground(float64(i%20*36-342), float64(i/20*36+20))
		throng = append(throng, a)
	}
	grounded, beside := []*actor{at(m.colored, -0.6, 1)}, flatView(208, 144, 56, 124)

	return []scene{
		{name: "bones", view: portrait, options: exact, actors: runner},
		{name: "antialiasing", view: portrait, options: antialiased, actors: runner},
		{name: "perspective", view: perspectiveView(160), options: exact, actors: runner},
		{name: "tiles", view: flatView(256, 360, 190, 336), options: exact, actors: runner},
		{name: "a fade", view: portrait, options: exact, actors: []*actor{fading}},
		{name: "a small LOD", view: flatView(48, 56, 26, 50), options: exact, actors: []*actor{small}},
		{name: "vertices in pages", view: ball, options: exact, actors: bent(m.paged)},
		{name: "flat shading", view: ball, options: exact, actors: bent(m.flat)},
		{name: "flat cut-outs", view: ball, options: exact, actors: bent(m.flatCutOut)},
		{name: "vertex colors", view: ball, options: exact, actors: bent(m.colored)},
		{name: "materials", view: flatView(420, 90, 58, 74), options: exact, actors: []*actor{posed(m.samples, "", 0.3, 0)}},
		{name: "a batch", view: group, options: exact, actors: rank},
		{name: "shared cells", view: group, options: shared, actors: rank},
		{name: "relighting", view: group, options: shared, actors: rank, prepare: flicker},
		{name: "a prop", view: flatView(192, 176, 80, 162), options: exact, actors: []*actor{armed}, props: []*actor{axe}},
		{name: "a point light", view: ball, options: exact, actors: bent(m.colored), torch: torch},
		{name: "the depth test", view: wide, options: tested, actors: []*actor{at(m.colored, -0.5, 0), at(m.paged, 0.5, 0)}},
		{name: "antialiased planes", view: flatView(256, 360, 190, 336), options: smoothTested, actors: runner},
		{name: "scenery", view: wide, options: exact, actors: []*actor{at(m.paged, -0.5, 0), at(m.boulder, 0.5, 0)}},
		{name: "lit scenery", view: wide, options: shadowed, actors: aloft, torch: torch},
		{name: "a cast shadow", view: beside, options: smoothShadowed, actors: grounded, under: shadows},
		{name: "the ground's light", view: beside, options: smoothShadowed, actors: grounded, prepare: lightGround(beside), under: shadowsOnWhite},
		{name: "a lit crowd", view: field, options: shared, actors: throng, torch: torch},
	}
}

// flicker changes the light until cells keep their surfaces, and then restores it.
func flicker(r *ebitenvat.Renderer, frame int) {
	const changes = 6
	lighting := ebitenvat.DefaultLighting()
	if frame < changes {
		lighting.Sky = mgl32.Vec3{float32(frame % 2), 0, 0}
	}
	r.SetLighting(lighting)
}

// shadows returns those of a scene's actors, which are the actors flattened along the first light.
func shadows(s *scene) *image.RGBA {
	sun, flatten, fromSun := defaultLights().Lights[0].Direction, mgl64.Ident4(), *s
	flatten.SetCol(1, mgl64.Vec4{-sun[0] / sun[1], 0, -sun[2] / sun[1], 0})
	fromSun.view.Matrix, fromSun.view.Eye = s.view.Matrix.Mul4(flatten), sun.Vec4(0)

	picture := image.NewRGBA(s.view.Bounds)
	shade := image.NewUniform(color.RGBA{A: uint8(math.Round(255 * compose.ShadowOpacity))})
	draw.DrawMask(picture, picture.Rect, shade, image.Point{}, fromSun.rasterize(), image.Point{}, draw.Src)
	return picture
}

// lightGround draws a white ground, and has the renderer light it.
func lightGround(v view) func(*ebitenvat.Renderer, int) {
	light := ebiten.NewImage(v.Bounds.Dx(), v.Bounds.Dy())
	return func(r *ebitenvat.Renderer, _ int) {
		r.AddFunc(func(dst *ebiten.Image) { dst.Fill(color.White) }, &ebitenvat.FuncOptions{Layer: -1})
		r.LightGround(light, nil)
	}
}

func shadowsOnWhite(s *scene) *image.RGBA {
	picture := image.NewRGBA(s.view.Bounds)
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(picture, picture.Rect, shadows(s), image.Point{}, draw.Over)
	return picture
}
