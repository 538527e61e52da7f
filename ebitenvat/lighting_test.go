package ebitenvat_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
	"github.com/ebitenvat/vat/internal/baked"
)

func ballModel(t *testing.T, material figure.Material) *ebitenvat.Model {
	return figureModel(t, figure.Part{Name: "ball", Surface: figure.Sphere, Columns: 64, Rows: 32, Material: material})
}

// wantBall compares a picture with a true unit sphere, by casting a ray for each pixel.
func wantBall(t *testing.T, got *image.RGBA, s stage, surface oracle.Surface) {
	t.Helper()
	lights, toWorld := s.lights(), s.Matrix.Inv()
	inner := image.NewRGBA(s.Bounds)
	want := painted(s.Bounds, func(x, y int) color.RGBA {
		from := mgl64.TransformCoordinate(mgl64.Vec3{float64(x) + 0.5, float64(y) + 0.5, 0}, toWorld)
		surface.Eye = s.Eye.Vec3().Sub(from.Mul(s.Eye[3])).Normalize()
		miss := from.Sub(surface.Eye.Mul(from.Dot(surface.Eye)))
		if miss.Len() > 0.93 { // at the rim, the mesh is not quite a sphere
			return empty
		}
		inner.SetRGBA(x, y, got.RGBAAt(x, y))
		surface.Normal = miss.Add(surface.Eye.Mul(math.Sqrt(1 - miss.LenSqr())))
		return oracle.Encode(lights.Shade(&surface), 1)
	})
	wantWithin(t, inner, want, 4, 0.005)
}

// fourLights uses every light there is.
var fourLights = ebitenvat.Lighting{Lights: [ebitenvat.MaxLights]ebitenvat.Light{
	{Direction: mgl32.Vec3{-2, 3, 4}, Color: mgl32.Vec3{0.7, 0.6, 0.4}},
	{Direction: mgl32.Vec3{1, 0, 0.2}, Color: mgl32.Vec3{0.1, 0.2, 0.5}},
	{Direction: mgl32.Vec3{0, -1, 0}, Color: mgl32.Vec3{0.3, 0, 0}},
	{Direction: mgl32.Vec3{0, 1, -1}, Color: mgl32.Vec3{0, 0.4, 0.1}},
}}

func TestSphereIsLitInClosedForm(t *testing.T) {
	m, base := ballModel(t, figure.Material{}), mgl32.Vec3{0.8, 0.4, 0.15}
	for name, c := range map[string]struct {
		material ebitenvat.Material
		shading  baked.Shading
	}{
		"unlit":   {ebitenvat.Material{Shading: ebitenvat.ShadingUnlit}, baked.Unlit},
		"phong":   {ebitenvat.Material{Shading: ebitenvat.ShadingPhong, Specular: mgl32.Vec3{0.3, 0.5, 0.7}, Shininess: 32}, baked.Phong},
		"matte":   {ebitenvat.Material{Shading: ebitenvat.ShadingPBR, Roughness: 1}, baked.PBR},
		"plastic": {ebitenvat.Material{Shading: ebitenvat.ShadingPBR, Roughness: 0.4}, baked.PBR},
		"metal":   {ebitenvat.Material{Shading: ebitenvat.ShadingPBR, Roughness: 0.6, Metallic: 1}, baked.PBR},
		"glowing": {ebitenvat.Material{Roughness: 0.8, Metallic: 0.4, Emission: mgl32.Vec3{0.05, 0.2, 0.3}}, baked.PBR},
	} {
		t.Run(name, func(t *testing.T) {
			c.material.BaseColor = base.Vec4(1)
			if err := m.SetMaterial("ball", c.material); err != nil {
				t.Fatal(err)
			}
			surface := oracle.Surface{
				Shading: c.shading, Base: oracle.Widen(base), Emission: oracle.Widen(c.material.Emission), Metallic: c.material.Metallic,
				Roughness: c.material.Roughness, Specular: oracle.Widen(c.material.Specular), Shininess: c.material.Shininess,
			}
			for _, s := range []stage{flatStage(80, 80, 0.5, 38, 40, 40), perspectiveStage(80, 80, mgl64.Vec3{1.5, 1, -2}, mgl64.Vec3{0.1, 0, 0}, 0.1)} {
				for _, s.lighting = range []ebitenvat.Lighting{fourLights, ebitenvat.DefaultLighting()} {
					wantBall(t, s.draw(crisp(t, ebitenvat.QualityExact), posed(m, "", 0, 1)), s, surface)
				}
			}
		})
	}
}

func TestRendererOverridesTheShadingModel(t *testing.T) {
	a, s := still(ballModel(t, figure.Material{Color: mgl64.Vec4{0.2, 0.5, 0.7, 1}, Metallic: 0.6, Smoothness: 0.4})), flatStage(64, 64, 0.3, 30, 32, 32)
	m := must(a.Model().Material("ball"))(t)
	for override, shading := range map[ebitenvat.Shading]baked.Shading{
		ebitenvat.ShadingAuto: baked.PBR, ebitenvat.ShadingPBR: baked.PBR, ebitenvat.ShadingPhong: baked.Phong, ebitenvat.ShadingUnlit: baked.Unlit,
	} {
		wantBall(t, s.draw(renderer(t, ebitenvat.RendererOptions{Shading: override}), a), s, oracle.Surface{
			Shading: shading, Base: mgl64.Vec3{0.2, 0.5, 0.7}, Metallic: 0.6, Roughness: 0.6, Specular: oracle.Widen(m.Specular), Shininess: m.Shininess,
		})
	}
}

func TestEvenAmbientLightShowsAMetalsColor(t *testing.T) {
	a, s := still(ballModel(t, figure.Material{Color: mgl64.Vec4{1, 0.5, 0.2, 1}, Metallic: 1, Smoothness: 0.2})), flatStage(64, 64, 0.3, 30, 32, 32)
	s.lighting = ebitenvat.Lighting{Sky: mgl32.Vec3{1, 1, 1}, Ground: mgl32.Vec3{1, 1, 1}}
	wantBall(t, s.draw(crisp(t, ebitenvat.QualityExact), a), s, oracle.Surface{Shading: baked.Unlit, Base: mgl64.Vec3{1, 0.5, 0.2}})
	s.lighting = ebitenvat.Lighting{}
	wantPixel(t, s.draw(crisp(t, ebitenvat.QualityExact), a), 32, 32, color.RGBA{A: 255})
}

func TestLightsFollowTheCameraUnlessFixed(t *testing.T) {
	a := still(ballModel(t, figure.Material{}))
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		s := spaceStage(image.Rect(0, 0, 64, 64), mgl64.Vec3{-4, 1, 0}, mgl64.Vec3{}, mgl64.Ortho(-1.1, 1.1, -1.1, 1.1, 0.1, 10))
		following := s.settle(t, r, a)
		wantBall(t, following, s, oracle.Surface{Base: mgl64.Vec3{1, 1, 1}, Roughness: 1})
		s.lighting.FixedInWorld = true
		fixed := s.settle(t, r, a)
		wantBall(t, fixed, s, oracle.Surface{Base: mgl64.Vec3{1, 1, 1}, Roughness: 1})
		wantUnlike(t, following, fixed)
	})
}

// normalsOf draws a character in lights that make its linear color (1 + normal)/2.
func normalsOf(t *testing.T, s stage, a *actor) func(x, y int) mgl64.Vec3 {
	for _, name := range a.Model().Asset().Info().Materials {
		m := must(a.Model().Material(name))(t)
		m.Shading, m.Specular = ebitenvat.ShadingPhong, mgl32.Vec3{}
		if err := a.Model().SetMaterial(name, m); err != nil {
			t.Fatal(err)
		}
	}
	s.lighting = ebitenvat.Lighting{Sky: mgl32.Vec3{0.5, 1, 0.5}, Ground: mgl32.Vec3{0.5, 0, 0.5}}
	for i, axis := range []mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}} {
		s.lighting.Lights[i] = ebitenvat.Light{Direction: axis, Color: axis.Mul(0.5)}
	}
	picture := s.draw(crisp(t, ebitenvat.QualityExact), a)
	return func(x, y int) mgl64.Vec3 {
		c := picture.RGBAAt(x, y)
		return mgl64.Vec3{2*oracle.Linear(c.R) - 1, 2*oracle.Linear(c.G) - 1, 2*oracle.Linear(c.B) - 1}.Normalize()
	}
}

func degreesBetween(a, b mgl64.Vec3) float64 {
	return mgl64.RadToDeg(math.Atan2(a.Cross(b).Len(), a.Dot(b)))
}

// bump leans toward the right and the top of its image.
var (
	bump    = mgl64.Vec3{0.4, 0.2, 229.0/255*2 - 1}
	bumpMap = &figure.Map{Image: figure.Paint(2, 2, func(int, int) color.NRGBA { return color.NRGBA{179, 153, 229, 255} })}
)

func TestNormalMapFollowsABendingStrip(t *testing.T) {
	// The left half mirrors the right half's UVs, and the top follows the hinge.
	strip := figure.Square.With(func(p *figure.Vertex, _, v float64) { p.UV[0][0], p.Weight = math.Abs(p.Position[0]), v })
	source := figureSource(t, figure.Part{Name: "strip", Surface: strip, Columns: 4, Rows: 32, Material: figure.Material{NormalMap: bumpMap}})
	s := flatStage(100, 100, 0, 45, 50, 50)
	for _, mode := range []bake.Mode{bake.ModeVertex, bake.ModeBone} {
		for _, clip := range []string{"bend", "roll"} {
			t.Run(fmt.Sprint(mode, "-", clip), func(t *testing.T) {
				const angle = 0.71
				hinge := map[string]mgl64.Mat3{"bend": mgl64.Rotate3DX(angle), "roll": mgl64.Rotate3DZ(angle)}[clip]
				packed := normalsOf(t, s, posed(bakeModel(t, source, &bake.Options{Mode: mode, NoLODs: true}), clip, angle, 0))
				separate := normalsOf(t, s, posed(bakeModel(t, source, &bake.Options{Mode: mode, NoLODs: true, Normals: bake.NormalsSeparate}), clip, angle, 0))
				var wrong, apart float64
				for i := range 18 {
					x, v := 0.7-1.4*float64(i%2), 0.1+0.1*float64(i/2)
					skin := mgl64.Ident3().Mul(1 - v).Add(hinge.Mul(v))
					px, py := s.pixel(skin.Mul3x1(mgl64.Vec3{x, 2*v - 1, 0}))
					want := mgl64.Mat3FromCols(skin.Col(0).Normalize().Mul(math.Copysign(1, x)), skin.Col(1).Normalize(), skin.Col(2).Normalize()).Mul3x1(bump)
					a, b := packed(int(px), int(py)), separate(int(px), int(py))
					wrong, apart = max(wrong, degreesBetween(a, want), degreesBetween(b, want)), max(apart, degreesBetween(a, b))
				}
				if t.Logf("%.2f° from the closed form, and %.2f° between packed and separate", wrong, apart); !(wrong <= 2 && apart <= 2) {
					t.Error("want 2° at most")
				}
			})
		}
	}
}

func TestNormalMapsSurviveEveryMirror(t *testing.T) {
	for _, normals := range []bake.Normals{bake.NormalsPacked, bake.NormalsSeparate, bake.NormalsNone} {
		for _, mode := range []bake.Mode{bake.ModeVertex, bake.ModeBone} {
			for flags := range 4 {
				part, uvs := flags&1 != 0, flags&2 != 0
				sheet := figure.Square.With(func(p *figure.Vertex, u, _ float64) {
					if uvs {
						p.UV[0][0] = 1 - u
					}
				})
				a := still(bakeModel(t, figureSource(t, figure.Part{
					Name: "sheet", Surface: sheet, Mirrored: part, Material: figure.Material{NormalMap: bumpMap, DoubleSided: true},
				}), &bake.Options{Mode: mode, Normals: normals, Rate: 1}))
				local := bump
				if part != uvs {
					local[0] = -local[0]
				}
				// Of the back, as seen at the last yaw, glTF reverses the whole normal.
				for i, world := range []mgl64.Mat3{mgl64.Rotate3DY(0.5), mgl64.Diag3(mgl64.Vec3{-1, 1, 1}), mgl64.Rotate3DY(3)} {
					a.Transform = new(narrowed(world.Mat4()))
					want := world.Mul3x1(local).Mul(math.Copysign(1, world.At(2, 2)))
					if got := normalsOf(t, flatStage(16, 16, 0, 8, 8, 8), a)(7, 9); !(degreesBetween(got, want) <= 2) {
						t.Errorf("%v %v, mirrored part %t and UVs %t, transform %d: the normal is %.2f, want %.2f", mode, normals, part, uvs, i, got, want)
					}
				}
			}
		}
	}
}

func TestPackedAndSeparateNormalsAgreeThroughAFade(t *testing.T) {
	source := figureSource(t, figure.Part{
		Name: "ball", Columns: 24, Rows: 12, Material: figure.Material{NormalMap: bumpMap},
		Surface: figure.Surface(figure.Sphere).With(func(p *figure.Vertex, _, v float64) { p.Weight = v }),
	})
	s := flatStage(64, 64, 0.2, 30, 32, 32)
	for _, mode := range []bake.Mode{bake.ModeVertex, bake.ModeBone} {
		a := fading(bakeModel(t, source, &bake.Options{Mode: mode, Rate: 5, NoLODs: true}), "bend", "roll")
		b := fading(bakeModel(t, source, &bake.Options{Mode: mode, Rate: 5, NoLODs: true, Normals: bake.NormalsSeparate}), "bend", "roll")
		picture := s.check(t, a)
		packed, separate := normalsOf(t, s, a), normalsOf(t, s, b)
		var apart []float64
		for p := range oracle.Pixels(s.Bounds) {
			// A pole has no tangent.
			if n := packed(p.X, p.Y); oracle.Inside(picture, p, 4) {
				apart = append(apart, degreesBetween(n, separate(p.X, p.Y)))
			}
		}
		if t.Logf("%v: up to %.2f° apart", mode, slices.Max(apart)); slices.Max(apart) > 2 {
			t.Error("want 2° at most")
		}
	}
}

func TestModelWithoutNormalsIsShadedFlat(t *testing.T) {
	// An octahedron, whose smooth normals would differ across every face.
	a := still(bakeModel(t, figureSource(t, figure.Part{Name: "gem", Surface: figure.Sphere, Columns: 4, Rows: 2}), &bake.Options{Normals: bake.NormalsNone, Rate: 1}))
	for _, s := range []stage{flatStage(64, 64, 0, 30, 32, 32), perspectiveStage(64, 64, mgl64.Vec3{0, 0, 2.5}, mgl64.Vec3{}, 0.1)} {
		normal := normalsOf(t, s, a)
		for _, p := range []image.Point{{-2, -2}, {-16, -3}, {3, -14}, {15, 2}, {2, 3}, {-3, 16}} {
			want := mgl64.Vec3{math.Copysign(1, float64(p.X)), math.Copysign(1, float64(-p.Y)), 1}
			if got := normal(32+p.X, 32+p.Y); !(degreesBetween(got, want) <= 1.5) {
				t.Errorf("the normal at %v is %.2f, want that of the face, %v", p, got, want)
			}
		}
	}
}
