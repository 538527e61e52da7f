package ebitenvat_test

import (
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/effects"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

const effectHeader = "//kage:unit pixels\n\npackage main\n\n"

// inspector shows one of an effect's inputs, which the first of its values chooses.
const inspector = effectHeader + `func Effect(pixel mat4) vec4 {
	which := Values(pixel).x
	c := LitColor(pixel).bgr
	if which > 4.5 {
		c = Values(pixel).yzy
	} else if which > 3.5 {
		c = ToViewer(pixel)/2 + 0.5
	} else if which > 2.5 {
		c = ModelPosition(pixel)/2 + vec3(0.5, 0, 0.5)
	} else if which > 1.5 {
		c = Normal(pixel)/2 + 0.5
	} else if which > 0.5 {
		c = BaseColor(pixel)
	}
	return vec4(c, 1)
}
`

func TestAnEffectGetsWhatItsFunctionsSay(t *testing.T) {
	a := standing(squireModel(t), "attack", 1, 0.5, 0.25, -0.25)
	a.Effect, a.Scale = must(ebitenvat.NewEffect([]byte(inspector)))(t), 1.25
	raw := func(v mgl64.Vec3) color.RGBA {
		byteOf := func(x float64) uint8 { return uint8(255*mgl64.Clamp(x, 0, 1) + 0.5) }
		return color.RGBA{byteOf(v[0]), byteOf(v[1]), byteOf(v[2]), 255}
	}
	half := mgl64.Vec3{0.5, 0.5, 0.5}
	inEveryShot(t, tested, func(_ *testing.T, s shot) {
		s.torches = twoTorches
		scene, lights, toLights := s.scene(a), s.lights(), mgl64.Rotate3DY(-s.azimuth)
		toViewer := s.Eye.Vec3().Sub(mgl64.Vec3{0, 0.6, 0}.Mul(s.Eye[3])).Normalize()
		for which, input := range []func(*oracle.Surface) color.RGBA{
			func(p *oracle.Surface) color.RGBA {
				c := lights.Shade(p)
				return oracle.Encode(mgl64.Vec3{c[2], c[1], c[0]}, 1)
			},
			func(p *oracle.Surface) color.RGBA { return oracle.Encode(p.Base, 1) },
			func(p *oracle.Surface) color.RGBA { return raw(toLights.Mul3x1(p.Normal).Mul(0.5).Add(half)) },
			func(p *oracle.Surface) color.RGBA {
				return raw(mgl64.TransformCoordinate(p.Position, a.world().Inv()).Mul(0.5).Add(mgl64.Vec3{0.5, 0, 0.5}))
			},
			func(*oracle.Surface) color.RGBA { return raw(toLights.Mul3x1(toViewer).Mul(0.5).Add(half)) },
			func(*oracle.Surface) color.RGBA { return raw(mgl64.Vec3{0.2, 0.7, 0.2}) },
		} {
			a.EffectValues = mgl32.Vec3{float32(which), 0.2, 0.7}
			s.want(s.draw(a), painted(s.Bounds, func(x, y int) color.RGBA {
				if _, surface := scene.At(x, y); surface != nil {
					return input(surface)
				}
				return empty
			}))
		}
	})
}

func TestAnEffectsErrorPointsToTheUsersLine(t *testing.T) {
	const good = "func Effect(pixel mat4) vec4 {\n\treturn vec4(1)\n}\n"
	for source, words := range map[string][]string{
		"func Effect(pixel mat4) vec4 {\n\treturn vec4(Glow(pixel), 1)\n}": {"6:14", "Glow"},
		"func Effect(pixel mat4) vec4 {\n\treturn vec4(1\n}":               {"6:"},
		"func Effect(pixel mat4) vec3 {\n\treturn vec3(1)\n}":              {"5:1", "vec4"},
		good + "func Normal(v vec3) vec3 {\n\treturn v\n}":                 {"8:1", "Normal", "taken"},
		good + "var Time float":                                            {"8:1", "EffectValues"},
		"func Fragment(dst vec4) vec4 {\n\treturn dst\n}":                  {"5:1", "func Effect"},
		"": {"func Effect"},
	} {
		_, err := ebitenvat.NewEffect([]byte(effectHeader + source))
		wantError(t, err, words...)
	}
	_, err := ebitenvat.NewEffect([]byte("package main\n" + good))
	wantError(t, err, "//kage:unit pixels")
	must(ebitenvat.NewEffect([]byte("\ufeff" + strings.ReplaceAll(effectHeader+good+"// the end", "\n", "\r\n"))))(t)
}

func TestCharactersWithOneEffectBatch(t *testing.T) {
	s, actors, r := flatStage(110, 80, isometric, 20, 55, 55), throng(t, 40), renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 8})
	var draws []int
	for _, every := range []int{40, 2} {
		for i := 0; i < len(actors); i += every {
			actors[i].Effect, actors[i].EffectValues = effects.Freeze(), mgl32.Vec3{float32(i) / 40}
		}
		s.settle(t, r, actors...)
		draws = append(draws, r.Stats().DrawCalls)
	}
	if draws[0] != draws[1] {
		t.Errorf("one frozen character takes %d draws, and twenty take %d", draws[0], draws[1])
	}
}

func TestShippedEffectsGoFromNothingToAll(t *testing.T) {
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		s, a := isometricStage(), standing(squireModel(t), "attack", 1, 0, 0, 0)
		plain := s.zBuffer(a)
		with := func(e *ebitenvat.Effect, values mgl32.Vec3) (mean mgl64.Vec4) {
			a.Effect, a.EffectValues = e, mgl32.Vec3{}
			wantAlike(t, s.settle(t, r, a), plain)
			a.EffectValues = values
			return meanOf(s.draw(r, a), s.Bounds)
		}
		before := meanOf(plain, s.Bounds)
		if half, all := with(effects.Dissolve(), mgl32.Vec3{0.5})[3]/before[3], with(effects.Dissolve(), mgl32.Vec3{1})[3]; half < 0.3 || half > 0.8 || all != 0 {
			t.Errorf("dissolving leaves %.2f half way, and %g at the end", half, all)
		}
		if ice := with(effects.Freeze(), mgl32.Vec3{1}); ice[2] < 1.3*ice[0] {
			t.Errorf("ice is %.3f", ice)
		}
		if rim := with(effects.RimLight(), mgl32.Vec3{0, 1, 0}); rim[1] < 1.1*before[1] || rim[0] > 1.02*before[0] {
			t.Errorf("a green rim turns %.3f into %.3f", before, rim)
		}
	})
}

func TestWhatAnEffectRemovesHidesNothing(t *testing.T) {
	actors, _ := yard(t)
	gone := standing(squireModel(t), "run", 0, 0, 0, 1)
	gone.Effect, gone.EffectValues = effects.Dissolve(), mgl32.Vec3{1}
	inEveryShot(t, tested, func(_ *testing.T, s shot) { s.want(s.draw(actors[0], actors[1], gone), s.zBuffer(actors[:2]...)) })
}
