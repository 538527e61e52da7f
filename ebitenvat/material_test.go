package ebitenvat_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// swatches returns a 4x4 map of assorted colors.
func swatches(seed int) *figure.Map {
	return &figure.Map{Nearest: true, Image: figure.Paint(4, 4, func(x, y int) color.NRGBA {
		n := seed + 4*y + x
		return color.NRGBA{uint8(n * 53), uint8(100 + n*37%150), uint8(n * 101), 255}
	})}
}

func linearOf(c color.NRGBA) mgl64.Vec3 {
	return mgl64.Vec3{oracle.Linear(c.R), oracle.Linear(c.G), oracle.Linear(c.B)}
}

func TestEveryMapTakesPartInTheLight(t *testing.T) {
	m := figure.Material{
		Color: mgl64.Vec4{1, 0.6, 0.8, 1}, Metallic: 0.8, Smoothness: 0.2, Emission: mgl64.Vec3{0.1, 0.05, 0.02}, EmissionStrength: 3,
		ColorMap: swatches(1), RoughnessMap: swatches(2), OcclusionMap: swatches(3), EmissionMap: swatches(4), NormalMap: bumpMap,
	}
	m.OcclusionMap.UVSet = 1
	sheet := figure.Square.With(func(p *figure.Vertex, u, v float64) {
		p.UV[1], p.Color = mgl64.Vec2{1 - v, u}, mgl64.Vec4{1 - 0.8*u, 1, 0.2 + 0.8*v, 1}
	})
	s := flatStage(64, 64, 0, 32, 32, 32)
	lights := s.lights()
	want := painted(s.Bounds, func(x, y int) color.RGBA {
		u, v := (float64(x)+0.5)/64, 1-(float64(y)+0.5)/64
		base, glow, factors := linearOf(m.ColorMap.Image.NRGBAAt(x/16, y/16)), linearOf(m.EmissionMap.Image.NRGBAAt(x/16, y/16)), m.RoughnessMap.Image.NRGBAAt(x/16, y/16)
		return oracle.Encode(lights.Shade(&oracle.Surface{
			Base:     mgl64.Vec3{base[0] * (1 - 0.8*u), base[1] * 0.6, base[2] * 0.8 * (0.2 + 0.8*v)},
			Emission: mgl64.Vec3{0.3 * glow[0], 0.15 * glow[1], 0.06 * glow[2]},
			Metallic: 0.8 * float64(factors.B) / 255, Roughness: 0.8 * float64(factors.G) / 255,
			Occluded: 1 - float64(m.OcclusionMap.Image.NRGBAAt(y/16, x/16).R)/255,
			Normal:   bump.Normalize(), Eye: mgl64.Vec3{0, 0, 1},
		}), 1)
	})
	for _, mode := range []bake.Mode{bake.ModeVertex, bake.ModeBone} {
		a := still(bakeModel(t, figureSource(t, figure.Part{Name: "sheet", Surface: sheet, Material: m}), &bake.Options{Mode: mode, Rate: 1}))
		inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) { wantWithin(t, s.settle(t, r, a), want, 3, 0) })
	}
}

func TestSampleMaterialsMatchTheOracle(t *testing.T) {
	for _, options := range []bake.MaterialOptions{{}, {Shading: asset.ShadingPhong}, {Off: true}, {MaxTextureSize: 8}} {
		a := posed(bakeModel(t, ownSource(t, "samples"), &bake.Options{NoLODs: true, Rate: 2, Materials: options}), "", 0.3, 0)
		flatStage(420, 80, 0.2, 58, 210, 70).check(t, a)
	}
}

func TestVertexAlphaAndBaseAlphaCutOut(t *testing.T) {
	sheet := figure.Square.With(func(p *figure.Vertex, u, _ float64) { p.Color = mgl64.Vec4{1, 0, 0, u} })
	a := still(figureModel(t, figure.Part{Name: "sheet", Surface: sheet, Material: figure.Material{Unlit: true, Color: mgl64.Vec4{1, 1, 1, 0.8}, Cutoff: 0.2}}))
	s := flatStage(64, 64, 0, 32, 32, 32)
	if got := oracle.Extent(s.check(t, a)); got != image.Rect(16, 0, 64, 64) {
		t.Errorf("%v is left, want the right three quarters", got)
	}
}

func TestSetMaterialChangesOnlyThatMaterial(t *testing.T) {
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		m := figureModel(t,
			figure.Part{Name: "a", Surface: squareAt(0, 0.5), Material: plain(red)},
			figure.Part{Name: "b", Surface: squareAt(0, -0.5), Material: plain(green)})
		a, s := still(m), flatStage(40, 40, 0, 20, 20, 20)
		wantPixel(t, s.settle(t, r, a), 10, 20, green)
		change := func(edit func(*ebitenvat.Material)) *image.RGBA {
			material := must(m.Material("b"))(t)
			edit(&material)
			if err := m.SetMaterial("b", material); err != nil {
				t.Fatal(err)
			}
			if got := must(m.Material("b"))(t); got != material {
				t.Errorf("the material reads back as %+v, want %+v", got, material)
			}
			picture := s.draw(r, a)
			wantPixel(t, picture, 30, 20, red)
			return picture
		}
		wantPixel(t, change(func(m *ebitenvat.Material) { m.BaseColor = mgl32.Vec4{0, 0, 1, 0.25} }), 10, 20, blue)
		if change(func(*ebitenvat.Material) {}); r.Stats().CellsRendered != 0 {
			t.Error("setting the same material rendered cells anew")
		}
		m.Deallocate()
		wantPixel(t, s.draw(crisp(t, ebitenvat.QualityExact), a), 10, 20, blue)
		wantPixel(t, change(func(m *ebitenvat.Material) { m.AlphaCutoff = 0.5 }), 10, 20, red)
	})
}

func TestSetMaterialScalesItsMaps(t *testing.T) {
	a := still(ballModel(t, figure.Material{NormalMap: bumpMap, OcclusionMap: swatches(0)}))
	s := flatStage(64, 64, 0, 30, 32, 32)
	before := s.check(t, a)
	m := must(a.Model().Material("ball"))(t)
	m.NormalScale, m.OcclusionStrength = -1.5, 0.25
	a.materials[0].NormalScale, a.materials[0].OcclusionStrength = -1.5, 0.25
	if err := a.Model().SetMaterial("ball", m); err != nil {
		t.Fatal(err)
	}
	wantUnlike(t, s.check(t, a), before)
}

func TestBadMaterialsAreRefused(t *testing.T) {
	m := squireModel(t)
	_, err := m.Material("steal")
	wantError(t, err, `"steal"`, `"Steel"`)
	wantError(t, m.SetMaterial("team", ebitenvat.Material{}), `"team"`, `"Team"`)
	before := must(m.Material("Steel"))(t)
	wantError(t, m.SetMaterial("Steel", ebitenvat.Material{Roughness: math.NaN()}), "Steel", "NaN")
	if must(m.Material("Steel"))(t) != before {
		t.Error("a refused material was kept")
	}
}
