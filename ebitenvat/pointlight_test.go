package ebitenvat_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
	"github.com/ebitenvat/vat/internal/baked"
)

var (
	dusk       = ebitenvat.Lighting{Sky: mgl32.Vec3{0.05, 0.06, 0.1}, Ground: mgl32.Vec3{0.02, 0.02, 0.02}}
	twoTorches = []ebitenvat.PointLight{
		{Position: mgl32.Vec3{-1, 1.5, 1}, Color: mgl32.Vec3{1.2, 0.5, 0.1}, Range: 3},
		{Position: mgl32.Vec3{1.5, 1, 1.5}, Color: mgl32.Vec3{0.1, 0.4, 1}, Range: 2.5},
	}
)

func TestPointLightsFallOnEachPixel(t *testing.T) {
	actors, truth := yard(t)
	inEveryShot(t, tested, func(t *testing.T, s shot) {
		s.lighting = dusk
		dark := s.zBuffer(truth...)
		s.torches = twoTorches
		want := s.zBuffer(truth...)
		s.want(s.draw(actors...), want)
		wantUnlike(t, want, dark)

		s.torches = nil
		s.want(s.draw(actors...), dark)
	})
}

func TestAFlippedCharacterIsLitFromTheTorchsSide(t *testing.T) {
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		s, a, mirror := isometricStage(), standing(squireModel(t), "attack", 1, 0, 0, 0), standing(squireModel(t), "attack", 7, 0, 0, 0)
		s.lighting, s.torches, a.Flip, mirror.Transform = dusk, twoTorches, true, new(mgl32.Scale3D(-1, 1, 1))
		wantAlike(t, s.settle(t, r, a), s.zBuffer(mirror))
	})
}

func TestPointLightsKeepTheTeamColor(t *testing.T) {
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		s, a := isometricStage(), standing(squireModel(t), "run", 0, 0, 0, 0)
		s.lighting, s.torches, a.TeamColor = dusk, twoTorches, red
		for i := range a.materials {
			if m := &a.materials[i]; m.Team {
				m.BaseColor[1], m.BaseColor[2] = 0, 0
			}
		}
		wantWithin(t, s.draw(r, a), s.zBuffer(a), 2*oracle.Visible, 0.01)
	})
}

func TestSixtyFourLightsEachReachTheirCharacter(t *testing.T) {
	s := flatStage(160, 160, math.Pi/2, 10, 10, 10)
	s.lighting = ebitenvat.Lighting{}
	var tiles []*actor
	for i := range 64 {
		tile := standing(floorModel(t), "", 0, float32(i%8*2), 0, float32(i/8*2))
		tile.Scale, tiles = 0.4, append(tiles, tile)
		s.torches = append(s.torches, ebitenvat.PointLight{Position: tile.Position.Add(mgl32.Vec3{0, 0.3, 0}), Color: mgl32.Vec3{float32(i%8) / 7, float32(i/8) / 7, 1}, Range: 1})
	}
	wantAlike(t, s.draw(crisp(t, ebitenvat.QualityAuto), tiles...), s.zBuffer(tiles...))
}

func TestACharacterTakesItsStrongestLights(t *testing.T) {
	s, a := isometricStage(), standing(squireModel(t), "run", 0, 0, 0, 0)
	s.lighting, s.torches = dusk, twoTorches
	want := s.zBuffer(a)
	s.torches = nil
	for i := range 2 * ebitenvat.MaxPointLights {
		if s.torches = append(s.torches, ebitenvat.PointLight{Position: mgl32.Vec3{1, 1, 1}, Color: mgl32.Vec3{0, 0.001, 0}, Range: 3}); i%150 == 20 {
			s.torches = append(s.torches, twoTorches[i/150])
		}
	}
	s.torches = append(s.torches, ebitenvat.PointLight{Color: mgl32.Vec3{1, 1, 1}, Range: math.NaN()}, ebitenvat.PointLight{Position: mgl32.Vec3{float32(math.Inf(1))}, Range: 1})
	wantAlike(t, s.draw(crisp(t, ebitenvat.QualityExact), a), want)
}

func TestToonBandsComeFromTheNormals(t *testing.T) {
	a := standing(squireModel(t), "attack", 1, 0, 0, 0)
	for i := range a.materials {
		a.materials[i].Shading = baked.Toon
	}
	inEveryShot(t, ebitenvat.RendererOptions{Shading: ebitenvat.ShadingToon, ToonBands: 4}, func(t *testing.T, s shot) {
		for _, torches := range [][]ebitenvat.PointLight{nil, twoTorches[:1]} {
			s.torches = torches
			lights := s.lights()
			lights.ToonBands = 4
			if got, want := s.draw(a), s.scene(a).Picture(lights); torches == nil || s.rounded {
				s.want(got, want)
			} else {
				wantWithin(t, got, want, oracle.Visible, 0.02) // a stored normal can be across a band's edge
			}
		}
	})
}

func TestPointLightsLeaveUnlitSurfacesAlone(t *testing.T) {
	s, gray := isometricStage(), color.RGBA{90, 90, 90, 255}
	a := standing(sheetOf(t, plain(gray), mgl64.Vec3{-1, 0, 0}, mgl64.Vec3{2, 0, 0}, mgl64.Vec3{0, 2, 0}), "", 0, 0, 0, 0)
	s.torches = twoTorches
	wantPixel(t, s.draw(crisp(t, ebitenvat.QualityExact), a), 90, 80, gray)
}

func TestAMovingSunRendersNoGeometryAgain(t *testing.T) {
	actors, truth := yard(t)
	inEveryShot(t, tested, func(t *testing.T, s shot) {
		dst := ebiten.NewImage(200, 160)
		defer dst.Deallocate()
		for frame := range 14 {
			sin, cos := math.Sincos(0.2 * float64(frame))
			s.lighting.Lights[0].Direction = mgl32.Vec3{float32(sin), 0.5, float32(cos)}
			s.drawOn(dst, s.Renderer, actors)
			// A pose that is rendered anew counts as exact, and not as still.
			if stats := s.Stats(); frame >= 10 && (stats.CellsRendered > 0 || stats.Exact > stats.Still || stats.Substituted > 0) {
				t.Fatalf("frame %d: %+v", frame, stats)
			}
		}
		s.want(s.draw(actors...), s.zBuffer(truth...))
	})
}

func TestPrewarmCanExpectAMovingSun(t *testing.T) {
	s, a := flatStage(40, 40, 0.3, 12, 20, 35), standing(squireModel(t), "attack", 0, 0, 0, 0)
	r, dst := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 4, FrameRate: 2}), ebiten.NewImage(40, 40)
	r.Add(&a.Animator, &a.DrawOptions)
	r.Prewarm(dst, s.camera, &ebitenvat.PrewarmOptions{MovingLight: true})
	for range 5 {
		s.lighting.Lights[0].Direction[0] += 0.3
		if s.drawOn(dst, r, []*actor{a}); r.Stats().CellsRendered > 0 {
			t.Fatalf("after Prewarm: %+v", r.Stats())
		}
	}
}

func TestLightRunsAcrossTheTilesOfLargeScenery(t *testing.T) {
	floor, wall, mirror := standing(floorModel(t), "", 0, 0, 0, 0), standing(wallModel(t), "", 0, 0, 0, 0), standing(wallModel(t), "", 0, 0, 0, 0)
	wall.Flip, mirror.Transform = true, new(mgl32.Scale3D(-1, 1, 1))
	s, r := flatStage(340, 120, isometric, 80, 170, 80), crispTested(t, ebitenvat.QualityAuto)
	s.lighting, s.torches = dusk, twoTorches
	if wantAlike(t, s.draw(r, floor, wall), s.zBuffer(floor, mirror)); r.Stats().Still != 2 {
		t.Errorf("%+v", r.Stats())
	}
}

func TestADenseCrowdTakesTheSumsOfItsLights(t *testing.T) {
	s := flatStage(640, 400, isometric, 30, 320, 220)
	s.lighting.FixedInWorld, s.lighting.Sky, s.lighting.Lights[0].Direction = true, dusk.Sky, mgl32.Vec3{-1, 0.8, 0}
	wall := standing(sheetOf(t, pale, mgl64.Vec3{-0.7, 0, 3}, mgl64.Vec3{0, 0, -6}, mgl64.Vec3{0, 2.5, 0}), "", 0, 0, 0, 0)
	all := []*actor{wall}
	for i := range 180 {
		a := standing(squireModel(t), "idle", i%8, float32(i%15-7)*1.4, 0, float32(i/15-6)*1.5)
		a.LOD, a.NoCastShadow, all = 2, true, append(all, a)
	}
	for i := range 12 {
		s.torches = append(s.torches, ebitenvat.PointLight{Position: mgl32.Vec3{float32(i%4)*5 - 7.7, 2.2, float32(i/4)*6 - 5.2}, Color: twoTorches[0].Color, Range: 6})
	}
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 8, DisableAntialiasing: true, Budget: 100, CastShadows: true})
	got, want, scene := s.draw(r, all...), s.zBuffer(all...), s.scene(all...)
	s.torches = nil
	unlit, shades := s.zBuffer(all...), s.shades(wall)
	var wrong, light, shaded, open float64
	for p := range oracle.Pixels(s.Bounds) {
		if c, at := scene.At(p.X, p.Y); c != nil && shades(at.Position) {
			shaded, open = shaded+float64(got.RGBAAt(p.X, p.Y).G), open+float64(want.RGBAAt(p.X, p.Y).G)
		} else if c != nil {
			wrong += float64(oracle.Distance(got.RGBAAt(p.X, p.Y), want.RGBAAt(p.X, p.Y)))
			light += float64(oracle.Distance(unlit.RGBAAt(p.X, p.Y), want.RGBAAt(p.X, p.Y)))
		}
	}
	// Lighting each pixel would be off by under a twentieth, and the sums are by a quarter.
	if wrong > light/3 || wrong < light/20 || !(shaded < 0.9*open) {
		t.Errorf("the lights are off by %.2f of what they add, and the wall's shadow leaves %.2f", wrong/light, shaded/open)
		savePictures(t, got, want)
	}
}
