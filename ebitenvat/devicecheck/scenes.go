package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/compose"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// scenes lists the scenes. Each tries one thing, so that those that fail point to a pass.
func scenes(m *models) []scene {
	exact := ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, DisableAntialiasing: true}
	antialiased, shared := exact, exact
	antialiased.DisableAntialiasing = false
	shared.Quality = ebitenvat.QualityShared

	portrait, ball := flatView(128, 160, 80, 146), flatView(128, 128, 56, 64)
	runner := []*actor{posed(m.squire, "run", 0.11, 0.8)}
	bent := func(m *ebitenvat.Model) []*actor { return []*actor{posed(m, "bend", 0.73, 1)} }

	fading := posed(m.squire, "run", 0.11, 0.8)
	fading.Play("attack", &ebitenvat.PlayOptions{Fade: 0.4})
	fading.Advance(0.2)

	small := posed(m.squire, "walk", 0.2, -0.5)
	small.LOD = 2

	const pixelsPerMeter = 40
	group := flatView(256, 128, pixelsPerMeter, 76)
	// These stand on whole pixels, and in poses that a shared cell holds without rounding.
	var rank []*actor
	for i := range 8 {
		a := posed(m.squire, []string{"idle", "run"}[i%2], 0, float64(i)*math.Pi/4)
		a.Position = group.camera.Ground(float64(28*i-98), float64(5*i))
		rank = append(rank, a)
	}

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
		pointLightScene(m.colored, ball, exact),
		depthScene(m.colored, m.paged, exact),
		shadowScene(m.colored, exact),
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

// pointLightScene has a point light so far from a matte ball that it is as good as directional.
func pointLightScene(ball *ebitenvat.Model, v view, options ebitenvat.RendererOptions) scene {
	light := ebitenvat.PointLight{Position: mgl32.Vec3{400, -100, 200}, Color: mgl32.Vec3{0.6, 0.3, 0.1}, Range: 1e6}
	return scene{
		name: "a point light", view: v, options: options, actors: []*actor{posed(ball, "bend", 0, 0)},
		prepare: func(r *ebitenvat.Renderer, _ int) { r.AddLight(light) },
		right: func(s *scene) *image.RGBA {
			lights := defaultLights()
			lights.Lights = append(lights.Lights, oracle.Light{Direction: oracle.Widen(light.Position), Color: oracle.Widen(light.Color)})
			return s.rasterize(lights, s.actors...)
		},
	}
}

// depthScene has two balls of one shape side by side. They cut each other in the middle column.
func depthScene(leftBall, rightBall *ebitenvat.Model, options ebitenvat.RendererOptions) scene {
	left, right := posed(leftBall, "bend", 0, 0), posed(rightBall, "bend", 0, 0)
	left.Position[0], right.Position[0] = -0.5, 0.5
	options.DepthTest = true
	return scene{
		name: "the depth test", view: flatView(192, 128, 56, 64), options: options, actors: []*actor{left, right},
		right: func(s *scene) *image.RGBA {
			picture := s.rasterize(defaultLights(), right)
			half := image.Rect(0, 0, picture.Rect.Dx()/2, picture.Rect.Dy())
			draw.Draw(picture, half, s.rasterize(defaultLights(), left), image.Point{}, draw.Src)
			return picture
		},
	}
}

// shadowScene has a ball on the ground. Its shadow is the ball, flattened along the first light.
func shadowScene(model *ebitenvat.Model, options ebitenvat.RendererOptions) scene {
	ball := posed(model, "bend", 0, 0)
	ball.Position = mgl32.Vec3{-0.6, 1, 0}
	options.CastShadows, options.DisableAntialiasing = true, false
	return scene{
		name: "a cast shadow", view: flatView(208, 144, 56, 124), options: options, actors: []*actor{ball},
		right: func(s *scene) *image.RGBA {
			lights, fromSun := defaultLights(), *s
			sun, flatten := lights.Lights[0].Direction, mgl64.Ident4()
			flatten.SetCol(1, mgl64.Vec4{-sun[0] / sun[1], 0, -sun[2] / sun[1], 0})
			fromSun.view.Matrix, fromSun.view.Eye = s.view.Matrix.Mul4(flatten), sun.Vec4(0)

			picture := image.NewRGBA(s.view.Bounds)
			shade := image.NewUniform(color.RGBA{A: uint8(math.Round(255 * compose.ShadowOpacity))})
			draw.DrawMask(picture, picture.Rect, shade, image.Point{}, fromSun.rasterize(lights, ball), image.Point{}, draw.Src)
			draw.Draw(picture, picture.Rect, s.rasterize(lights, ball), image.Point{}, draw.Over)
			return picture
		},
	}
}
