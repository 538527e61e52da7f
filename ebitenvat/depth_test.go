package ebitenvat_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// plain is a material that comes out in one color.
func plain(c color.RGBA) figure.Material {
	return figure.Material{Unlit: true, Color: mgl64.Vec4{oracle.Linear(c.R), oracle.Linear(c.G), oracle.Linear(c.B), 1}}
}

// squareAt is figure.Square, moved along z and sloping in it.
func squareAt(z, slope float64) figure.Surface {
	return figure.Sheet(mgl64.Vec3{-1, -1, z - slope}, mgl64.Vec3{2, 0, 2 * slope}, mgl64.Vec3{0, 2, 0})
}

func checkers(size int) *image.NRGBA {
	return figure.Paint(size, size, func(x, y int) color.NRGBA {
		v := uint8(255 * ((x + y) % 2))
		return color.NRGBA{v, v, v, 255}
	})
}

func TestCrossingSheetsMeetInALine(t *testing.T) {
	a := still(figureModel(t,
		figure.Part{Name: "a", Surface: squareAt(0, 0.5), Material: plain(red)},
		figure.Part{Name: "b", Surface: squareAt(0, -0.5), Material: plain(green)}))
	s := flatStage(80, 80, 0, 40, 40, 40)
	wantSame(t, s.check(t, a), painted(s.Bounds, func(x, _ int) color.RGBA { return [...]color.RGBA{green, red}[x/40] }))
	perspectiveStage(120, 120, mgl64.Vec3{1, 2, 3}, mgl64.Vec3{}, 0.1).check(t, a)
}

func TestCloseSheetsDoNotFight(t *testing.T) {
	a := still(bakeModel(t, figureSource(t,
		figure.Part{Name: "a", Surface: squareAt(0, 0), Material: plain(red), Columns: 7, Rows: 3},
		figure.Part{Name: "b", Surface: squareAt(0.002, 0), Material: plain(green), Columns: 2, Rows: 5},
	), &bake.Options{Precision: bake.PrecisionFloat, Rate: 1}))
	a.Yaw = 0.6
	flatStage(120, 120, 0.5, 40, 60, 60).check(t, a)
	spaceStage(image.Rect(0, 0, 120, 120), mgl64.Vec3{0, 20, 100}, mgl64.Vec3{}, mgl64.Perspective(0.03, 1, 0.1, 500)).check(t, a)
}

func TestPerspectiveMatchesAZBuffer(t *testing.T) {
	near, far := posed(squireModel(t), "run", 0.2, 0.4), posed(squireModel(t), "attack", 0.3, 2)
	far.Position = mgl32.Vec3{-1.5, 0, -3}
	perspectiveStage(220, 160, mgl64.Vec3{1.2, 1.8, 2.2}, mgl64.Vec3{0, 0.8, 0}, 0.1).check(t, far, near)
}

func TestTexturesAreCorrectInPerspective(t *testing.T) {
	floor := figure.Sheet(mgl64.Vec3{-2, 0, 2}, mgl64.Vec3{4, 0, 0}, mgl64.Vec3{0, 0, -8})
	a := still(figureModel(t, figure.Part{Name: "floor", Surface: floor, Material: figure.Material{
		Unlit: true, ColorMap: &figure.Map{Image: checkers(8), Nearest: true},
	}}))
	perspectiveStage(160, 120, mgl64.Vec3{0.3, 1.5, 4}, mgl64.Vec3{}, 0.1).check(t, a)
	// From here the floor reaches behind the eye.
	perspectiveStage(160, 120, mgl64.Vec3{0.3, 0.6, 0.5}, mgl64.Vec3{0, 0, -2}, 0.1).check(t, a)
}

func TestNearPlaneCutsACharacter(t *testing.T) {
	a := posed(squireModel(t), "attack", 0.35, 0.5)
	eye, target := mgl64.Vec3{0.1, 1.2, 1.1}, mgl64.Vec3{0, 0.9, 0}
	for name, s := range map[string]stage{
		"perspective":  perspectiveStage(160, 160, eye, target, 0.95),
		"inside":       perspectiveStage(160, 160, mgl64.Vec3{0.35, 0.9, 0.1}, mgl64.Vec3{0, 0.6, 0}, 0.02),
		"orthographic": spaceStage(image.Rect(0, 0, 160, 160), eye, target, mgl64.Ortho(-1, 1, -1, 1, 0.95, 10)),
	} {
		t.Run(name, func(t *testing.T) {
			s.check(t, a)
			wantAlike(t, s.draw(crisp(t, ebitenvat.QualityAuto), a), s.expect(a))
		})
	}
	wantUnlike(t, perspectiveStage(160, 160, eye, target, 0.95).expect(a), perspectiveStage(160, 160, eye, target, 0.1).expect(a))
}

func TestOnlyDoubleSidedBacksAreDrawn(t *testing.T) {
	bulge := figure.Surface(func(u, v float64) figure.Vertex { return figure.Sphere(0.3+0.4*u, 0.2+0.6*v) })
	for _, normals := range []bake.Normals{bake.NormalsPacked, bake.NormalsNone} {
		for _, double := range []bool{false, true} {
			part := figure.Part{Name: "shell", Surface: bulge, Columns: 8, Rows: 8, Material: figure.Material{DoubleSided: double}}
			a := still(bakeModel(t, figureSource(t, part), &bake.Options{Normals: normals, Rate: 1}))
			s := flatStage(80, 80, 0.1, 36, 40, 40)
			s.check(t, a)
			if a.Yaw = math.Pi; double {
				s.check(t, a)
			} else if drawn := oracle.Extent(s.draw(crisp(t, ebitenvat.QualityExact), a)); !drawn.Empty() {
				t.Errorf("the back of a one-sided shell covers %v", drawn)
			}
		}
	}
}

func TestTransformsPlaceAndLightACharacter(t *testing.T) {
	flat := bakeModel(t, ownSource(t, "squire"), &bake.Options{Normals: bake.NormalsNone, Clips: clips("run"), Rate: 5, NoLODs: true})
	for name, options := range map[string]ebitenvat.DrawOptions{
		"scaled":    {Scale: 0.6, Position: mgl32.Vec3{0.3, 0.2, -0.4}, Yaw: -2},
		"negative":  {Scale: -1, Position: mgl32.Vec3{0, 1.6, 0}, Yaw: 2.5},
		"tilted":    {Transform: new(mgl32.Translate3D(0.4, 0.3, 0).Mul4(mgl32.HomogRotate3DZ(0.7))), Yaw: 0.5, Scale: 0.9},
		"mirrored":  {Transform: new(mgl32.Scale3D(-1, 1, 1)), Yaw: 0.5},
		"stretched": {Transform: new(mgl32.Scale3D(1.6, 0.7, 1).Mul4(mgl32.HomogRotate3DZ(0.3))), Yaw: 0.5},
	} {
		t.Run(name, func(t *testing.T) {
			for _, m := range []*ebitenvat.Model{squireModel(t), flat} {
				a := posed(m, "run", 0.2, 0)
				a.DrawOptions = options
				flatStage(130, 120, 0.3, 50, 65, 105).check(t, a)
				perspectiveStage(120, 120, mgl64.Vec3{-1, 1.5, 2.5}, mgl64.Vec3{0, 0.8, 0}, 0.1).check(t, a)
			}
		})
	}
}

func TestCutOutsShowWhatIsBehind(t *testing.T) {
	holes := figure.Paint(4, 4, func(x, y int) color.NRGBA { return color.NRGBA{255, 0, 0, uint8(100 + 100*((x+y)%2))} })
	for _, normals := range []bake.Normals{bake.NormalsPacked, bake.NormalsNone} {
		a := still(bakeModel(t, figureSource(t,
			figure.Part{Name: "net", Surface: squareAt(0.5, 0), Material: figure.Material{Unlit: true, Cutoff: 0.5, ColorMap: &figure.Map{Image: holes, Nearest: true}}},
			// An opaque material's alpha means nothing.
			figure.Part{Name: "wall", Surface: figure.Sheet(mgl64.Vec3{0, -1, 0}, mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 2, 0}),
				Material: figure.Material{Unlit: true, Color: mgl64.Vec4{0, 1, 0, 0.1}}},
		), &bake.Options{Normals: normals, Rate: 1}))
		s := flatStage(80, 80, 0, 40, 40, 40)
		want := painted(s.Bounds, func(x, y int) color.RGBA {
			if (x/20+y/20)%2 == 1 {
				return red
			}
			return [...]color.RGBA{empty, green}[x/40]
		})
		wantSame(t, s.check(t, a), want)
		wantSame(t, s.draw(renderer(t, ebitenvat.RendererOptions{}), a), want)
	}
}

func TestHalfAMillionTrianglesAreAllDrawn(t *testing.T) {
	side := 500
	if testing.Short() || runtime.GOOS == "js" {
		side = 190 // still more than two of the shaders' trees
	}
	bumpy := figure.Surface(figure.Sphere).With(func(p *figure.Vertex, u, v float64) {
		p.Position, p.Weight = p.Position.Mul(1+0.1*math.Sin(12*math.Pi*u)*math.Sin(9*math.Pi*v)), v
	})
	a := posed(bakeModel(t, figureSource(t, figure.Part{Name: "ball", Surface: bumpy, Columns: side, Rows: side}), &bake.Options{
		Mode: bake.ModeBone, Rate: 1, Clips: clips("bend"), NoLODs: true, Profile: bake.ProfileDesktopConservative,
	}), "", 0.5, 0.4)
	defer a.Model().Deallocate()
	// Small, each pixel has the most triangles to go through.
	for _, size := range []int{120, 16} {
		s := framing(a, size)
		s.check(t, a)
		smooth := s.draw(renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact}), a)
		want := s.expect(a)
		for p := range oracle.Pixels(s.Bounds) {
			if oracle.Inside(want, p, 2) && smooth.RGBAAt(p.X, p.Y).A != 255 {
				t.Fatalf("at %d pixels and antialiased, there is a hole at %v", size, p)
			}
		}
	}
}

func TestHundredsOfLayersKeepTheirOrder(t *testing.T) {
	// As in hair or foliage, every card lies under every pixel, and shows at few.
	const layers = 256
	var cards []figure.Part
	dot := &figure.Map{Nearest: true, Image: figure.Paint(16, 16, func(x, y int) color.NRGBA { return color.NRGBA{255, 255, 255, uint8(255 * (1 - min(x+y, 1)))} })}
	shade := func(i int) color.RGBA { return color.RGBA{uint8(i), uint8(255 - i), 0, 255} }
	for i := range layers {
		card := figure.Part{Name: fmt.Sprint("c", i), Material: plain(shade(i))}
		card.Material.Cutoff, card.Material.ColorMap = 0.5, dot
		card.Surface = squareAt(float64(i*77%layers)/layers, 0).With(func(p *figure.Vertex, _, _ float64) {
			p.UV[0] = p.UV[0].Sub(mgl64.Vec2{float64(i%16) / 16, float64(i/16) / 16})
		})
		cards = append(cards, card)
	}
	s := posterStage(32)
	wantSame(t, s.draw(renderer(t, ebitenvat.RendererOptions{}), still(figureModel(t, cards...))), painted(s.Bounds, func(x, y int) color.RGBA { return shade(y/2*16 + x/2) }))
}

func TestModelsOfAnySizeAndPlaceAreDrawn(t *testing.T) {
	for _, c := range []struct{ size, away float64 }{{1e-4, 0}, {1e5, 0}, {1, 500}} {
		ball := figure.Surface(figure.Sphere).With(func(p *figure.Vertex, _, _ float64) {
			p.Position = p.Position.Mul(c.size).Add(mgl64.Vec3{c.away, 0, 0})
		})
		for _, normals := range []bake.Normals{bake.NormalsPacked, bake.NormalsNone} {
			a := still(bakeModel(t, figureSource(t, figure.Part{Name: "ball", Surface: ball, Columns: 9, Rows: 7}), &bake.Options{Rate: 1, Normals: normals}))
			a.Scale, a.Position[0] = 1/c.size, float32(-c.away)
			s := flatStage(70, 70, 0.3, 32, 35, 35)
			s.check(t, a)
			if c.away != 0 {
				continue // a cell is turned about the model's origin, so it suits only a model near that
			}
			wantAlike(t, s.settle(t, crisp(t, ebitenvat.QualityShared), a), s.expect(a))
			s = perspectiveStage(70, 70, mgl64.Vec3{1, 1, 6}, mgl64.Vec3{}, 0.1)
			s.Samples = 2
			if got := s.settle(t, renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared}), a); silhouetteError(got, s.expect(a)) > 2 {
				t.Errorf("%+v: in perspective it covers %v, want %v", c, oracle.Extent(got), oracle.Extent(s.expect(a)))
			}
		}
	}
}
