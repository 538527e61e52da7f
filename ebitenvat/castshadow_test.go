package ebitenvat_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

var shadowColor = color.RGBA{A: 89}

// shadowsOf returns what the first light casts of characters on the ground.
func (s stage) shadowsOf(actors ...*actor) *image.RGBA {
	sun := s.lights().Lights[0].Direction.Normalize()
	flatten := mgl64.Ident4()
	flatten[4], flatten[5], flatten[6] = -sun[0]/sun[1], 0, -sun[2]/sun[1]
	s.Matrix, s.Eye = s.Matrix.Mul4(flatten), sun.Vec4(0)
	scene := s.scene(actors...)
	return painted(s.Bounds, func(x, y int) color.RGBA {
		if c, _ := scene.At(x, y); c != nil {
			return shadowColor
		}
		return empty
	})
}

// wantShadows allows a shared shadow its soft edge.
func (s shot) wantShadows(got, want *image.RGBA) {
	s.t.Helper()
	s.rounded = s.Stats().Shared > 0
	s.want(got, want)
}

func TestShadowsAreTrueSilhouettesAndOverlapsAreNoDarker(t *testing.T) {
	a, b, flying := standing(squireModel(t), "attack", 1, -1, 0, 1), standing(squireModel(t), "run", 2, -0.75, 0, 0.75), standing(squireModel(t), "idle", 0, 0.5, 0.5, 1)
	axe, none := skewered(t, a), standing(squireModel(t), "idle", 0, -2, 0, 0)
	none.NoCastShadow = true
	inEveryShot(t, ebitenvat.RendererOptions{CastShadows: true}, func(t *testing.T, s shot) {
		bodies := s.stage.draw(crisp(t, ebitenvat.QualityExact), a, b, flying, none)
		s.wantShadows(s.draw(a, b, flying, none), layered(s.shadowsOf(a, axe, b, flying), bodies))
	})
}

func TestShadowsFallOnTheFloorAndOnNothingThatStands(t *testing.T) {
	actors, truth := yard(t)
	inEveryShot(t, ebitenvat.RendererOptions{CastShadows: true, DepthTest: true}, func(t *testing.T, s shot) {
		s.lighting.Lights[0].Direction, s.lighting.FixedInWorld = mgl32.Vec3{1, 1, 0}, true
		scene, shadows := s.scene(truth...), s.shadowsOf(append(truth[:2:2], actors[1:]...)...)
		for p := range oracle.Pixels(s.Bounds) {
			if c, surface := scene.At(p.X, p.Y); c != nil && c.Data != dataOf(floorModel(t)) && (c.Data != dataOf(wallModel(t)) || surface.Position[1] > 0.08) {
				shadows.SetRGBA(p.X, p.Y, empty)
			}
		}
		got, want := s.draw(actors...), layered(scene.Picture(s.lights()), shadows)
		if s.Stats().Shared > 0 {
			wantNearly(t, got, want)
		} else {
			wantWithin(t, got, want, oracle.Visible, 0.01) // soles are as low as a floor may be
		}
	})
}

func TestAShadowShowsWhileItsCasterIsOutOfView(t *testing.T) {
	s, a := isometricStage(), standing(squireModel(t), "run", 0, -5, 0, 0)
	s.lighting.Lights[0].Direction = mgl32.Vec3{-3, 1, 0}
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, CastShadows: true, DisableAntialiasing: true})
	wantAlike(t, s.draw(r, a), s.shadowsOf(a))
}

func TestWhatIsUnderTheGroundCastsNoShadow(t *testing.T) {
	a := standing(squireModel(t), "attack", 1, 0, -0.75, 0)
	axe := skewered(t, a)
	a.Clip, axe.Clip = true, true
	inEveryShot(t, ebitenvat.RendererOptions{CastShadows: true}, func(t *testing.T, s shot) {
		s.lighting.Lights[0].Direction = mgl32.Vec3{-2, 1, 0}
		wantNearly(t, s.draw(a), layered(s.shadowsOf(a, axe), s.zBuffer(a, axe)))
	})
}

func TestAnEffectCutsTheShadowToo(t *testing.T) {
	a, legless := standing(squireModel(t), "idle", 0, -1.5, 0, 1), standing(squireModel(t), "idle", 0, -1.5, 0, 1)
	a.Effect = must(ebitenvat.NewEffect([]byte(effectHeader + "func Effect(pixel mat4) vec4 { return vec4(LitColor(pixel), step(0.7, ModelPosition(pixel).y)) }")))(t)
	legless.Clip, legless.ClipHeight = true, 0.7
	inEveryShot(t, ebitenvat.RendererOptions{CastShadows: true}, func(t *testing.T, s shot) {
		s.lighting.Lights[0].Direction = mgl32.Vec3{-4, 1.5, 0}
		wantNearly(t, s.draw(a), layered(s.shadowsOf(legless), s.zBuffer(legless)))
	})
}

func TestNoShadowFallsOnWaterAboveTheGround(t *testing.T) {
	a, floor, water := standing(squireModel(t), "idle", 0, 0, 0, 1), standing(floorModel(t), "", 0, 0, 0, 0), filled(4, 4, color.RGBA{0, 0, 200, 200})
	s, r := isometricStage(), renderer(t, ebitenvat.RendererOptions{CastShadows: true, DepthTest: true, DisableAntialiasing: true})
	want := layered(s.draw(r, floor, a), painted(s.Bounds, func(int, int) color.RGBA { return color.RGBA{0, 0, 200, 200} }))
	r.AddSprite(water, &ebitenvat.SpriteOptions{Flat: true, Position: mgl32.Vec3{0, 2.5, 0}, PixelsPerMeter: 0.1})
	wantRedrawn(t, s.draw(r, floor, a), want)
}

func TestADenseCrowdsShadowsAreInTheSamePlace(t *testing.T) {
	a, s := standing(squireModel(t), "attack", 1, -1, 0, 1), isometricStage()
	s.Bounds = image.Rect(11, 7, 200, 160)
	for _, depthTest := range []bool{false, true} {
		r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, CastShadows: true, DepthTest: depthTest, DisableAntialiasing: true})
		speck := filled(1, 1, empty)
		for range 1000 {
			r.AddSprite(speck, nil)
		}
		wantNearly(t, s.draw(r, a), layered(s.shadowsOf(a), s.zBuffer(a)))
	}
}

func TestShadowsLieEvenlyOnAMagnifiedFloor(t *testing.T) {
	floor, a := standing(floorModel(t), "", 0, 0, 0.05, 0), standing(squireModel(t), "idle", 0, -1, 0, 1)
	r := renderer(t, ebitenvat.RendererOptions{CastShadows: true, DepthTest: true, Budget: 1e-6})
	floor.Scale, a.Scale = 3, 1.5
	s := isometricStage()
	got := s.draw(r, floor, a)
	if r.Stats().Limit != ebitenvat.LimitBudget {
		t.Fatalf("the floor was not rendered small: %+v", r.Stats())
	}
	shadows, bodies, lit := s.shadowsOf(a), s.zBuffer(a), s.zBuffer(floor)
	dark, missed := 0, 0
	for p := range oracle.Pixels(s.Bounds.Inset(5)) {
		around := image.Rectangle{p, p}.Inset(-4)
		if meanOf(shadows, around)[3] >= meanOf(painted(around, func(int, int) color.RGBA { return shadowColor }), around)[3] && meanOf(bodies, around)[3] == 0 {
			if dark++; oracle.Distance(got.RGBAAt(p.X, p.Y), lit.RGBAAt(p.X, p.Y)) < 50 {
				missed++
			}
		}
	}
	if dark < 50 || missed > 0 {
		t.Errorf("%d of %d pixels deep in a shadow are not dark", missed, dark)
	}
}

func TestASmallWorldHasShadowsToo(t *testing.T) {
	s, a := flatStage(200, 160, isometric, 800, 100, 110), standing(squireModel(t), "run", 0, 0, 0, 0)
	a.Scale = 0.05
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, CastShadows: true, DisableAntialiasing: true})
	wantAlike(t, s.draw(r, a), layered(s.shadowsOf(a), s.zBuffer(a)))
}
