package ebitenvat_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

func TestLargeCharactersHaveNoSeams(t *testing.T) {
	a := posed(squireModel(t), "attack", 0.3, 0.5)
	// The smallest atlas holds 8192 pixels, so it is filled many times over.
	for _, memory := range []int64{0, 1} {
		r := renderer(t, ebitenvat.RendererOptions{CellMemory: memory, DisableAntialiasing: true})
		a.FixedLOD = true
		for _, s := range []stage{
			framing(a, 400),
			flatStage(300, 280, 0.2, 5000, 150, 5500),
			perspectiveStage(300, 330, mgl64.Vec3{0.3, 1.4, 1.4}, mgl64.Vec3{0, 0.9, 0}, 0.1),
		} {
			wantAlike(t, s.draw(r, a), s.expect(a))
		}
		if got := r.Stats().CellBytes; memory == 1 && got > 32<<10 {
			t.Errorf("the cells take %d bytes, want 32 KiB at most", got)
		}
	}
}

func TestSubImageClipsAndKeepsTheRest(t *testing.T) {
	a, window := posed(squireModel(t), "run", 0.2, math.Pi/4), image.Rect(37, 21, 120, 100)
	a.FixedLOD = true
	flat := flatStage(1, 1, 0.3, 64, 60, 110)
	flat.Bounds = window
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		for _, s := range []stage{flat, spaceStage(window, mgl64.Vec3{0, 1, 1.5}, mgl64.Vec3{0.3, 1, 0}, mgl64.Perspective(0.9, 1, 1.2, 9))} {
			whole := ebiten.NewImage(150, 130)
			whole.Fill(blue)
			s.drawOn(whole.SubImage(window).(*ebiten.Image), r, []*actor{a})
			got, outside := pixelsOf(whole), painted(whole.Bounds(), func(int, int) color.RGBA { return blue })
			if s.Eye[3] == 0 || r.Stats().Exact == 1 {
				wantWithin(t, got, layered(outside, s.expect(a)), oracle.Visible, 0.001)
			}
			for p := range oracle.Pixels(got.Rect) {
				if !p.In(window) && got.RGBAAt(p.X, p.Y) != blue {
					t.Fatalf("pixel %v, outside the sub-image, was drawn on", p)
				}
			}
		}
	})
}

func TestCameraGeoMTransformsThePicture(t *testing.T) {
	a := posed(squireModel(t), "run", 0.2, math.Pi/4)
	a.FixedLOD = true
	for name, change := range map[string]func(*ebiten.GeoM){
		"zoom":    func(g *ebiten.GeoM) { g.Scale(1.7, 1.7) },
		"rotate":  func(g *ebiten.GeoM) { g.Rotate(2.2) },
		"mirror":  func(g *ebiten.GeoM) { g.Scale(-1.2, 1.2) },
		"stretch": func(g *ebiten.GeoM) { g.Scale(1.6, 0.9); g.Skew(0.2, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			var g ebiten.GeoM
			g.Translate(-70, -70)
			change(&g)
			g.Translate(70, 70)
			flat := flatStage(140, 140, 0.4, 40, 70, 100).then(g)
			flat.check(t, a)
			perspectiveStage(140, 140, mgl64.Vec3{1, 2, 3.5}, mgl64.Vec3{0, 0.8, 0}, 0.1).then(g).check(t, a)

			flat.Samples = 3
			got, want := flat.settle(t, renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared}), a), flat.expect(a)
			if strayed, mean := silhouetteError(got, want), meanError(got, want); strayed > 1.5 || mean > 20 {
				t.Errorf("a shared cell strays by %.1f pixels, with a mean error of %.1f", strayed, mean)
				savePictures(t, got, want)
			}
		})
	}
}

func TestEveryPitchMatchesAZBuffer(t *testing.T) {
	a := posed(squireModel(t), "run", 0.2, math.Pi/4)
	a.FixedLOD = true
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		for _, pitch := range []float64{0, 0.6, math.Pi / 2, -0.4} {
			s := flatStage(100, 130, pitch, 48, 50, 90)
			wantAlike(t, s.settle(t, r, a), s.expect(a))
		}
	})
}

func TestFarFromTheOriginIsAsSharp(t *testing.T) {
	a := posed(squireModel(t), "run", 0.2, 1)
	a.Position = mgl32.Vec3{512, 0, -256}
	flatStage(100, 100, 0.5, 50, 50-512*50, 90+256*50*math.Sin(0.5)).check(t, a)
}

func TestDestinationMayChangeSize(t *testing.T) {
	a := posed(squireModel(t), "run", 0.2, 0.5)
	r := crisp(t, ebitenvat.QualityAuto)
	a.FixedLOD = true
	for _, size := range []image.Point{{90, 60}, {200, 280}, {61, 47}} {
		s := perspectiveStage(size.X, size.Y, mgl64.Vec3{1, 1.5, 2}, mgl64.Vec3{0, 0.8, 0}, 0.1)
		wantAlike(t, s.draw(r, a), s.expect(a))
	}
}

func TestMoreCharactersThanOneBatch(t *testing.T) {
	// An image of 2048x2048 holds the work of about 50 of the dense sheets, and
	// in vertex mode fewer frames than they need. The plain one looks the same.
	sheet := func(side int, mode bake.Mode) *ebitenvat.Model {
		surface := figure.Square.With(func(p *figure.Vertex, u, v float64) { p.Weight, p.Color = 1, mgl64.Vec4{u, v, 0, 1} })
		return bakeModel(t, figureSource(t, figure.Part{Name: "sheet", Surface: surface, Columns: side, Rows: side, Material: plain(white)}),
			&bake.Options{NoLODs: true, Rate: 70, Clips: clips("roll"), Mode: mode, Normals: bake.NormalsSeparate})
	}
	crowd := func(m *ebitenvat.Model) (actors []*actor) {
		for i := range 60 {
			actors = append(actors, posed(m, "", float64(2*i%69)/70+0.005, 0))
			actors[i].Position = mgl32.Vec3{float32(i % 10 * 3), float32(i / 10 * -3), 0}
		}
		return actors
	}
	s := flatStage(150, 90, 0, 5, 7.4, 7.3)
	want := s.expect(crowd(sheet(1, bake.ModeBone))...)
	for _, mode := range []bake.Mode{bake.ModeBone, bake.ModeVertex} {
		m, r := sheet(140, mode), crisp(t, ebitenvat.QualityExact)
		s.draw(r, still(m))
		oneBatch := r.Stats().DrawCalls
		wantAlike(t, s.draw(r, crowd(m)...), want)
		if calls := r.Stats().DrawCalls; calls < oneBatch*3/2 {
			t.Errorf("%v: %d draw calls, where one batch takes %d", mode, calls, oneBatch)
		}
		m.Deallocate()
	}
}

func TestThousandsOfExactCharactersAreAllDrawn(t *testing.T) {
	a := still(figureModel(t, figure.Part{Name: "sheet", Surface: figure.Square, Material: plain(white)}))
	s, r := flatStage(400, 400, 0, 1, 2, 2), renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact, CellMemory: 256 << 10})
	for i := range 10_000 {
		r.Add(&a.Animator, &ebitenvat.DrawOptions{Position: s.camera.Ground(float64(i%100*4), float64(i/100*4))})
	}
	wantSame(t, s.draw(r), painted(s.Bounds, func(x, y int) color.RGBA {
		if image.Pt(x%4, y%4).In(image.Rect(1, 1, 3, 3)) {
			return white
		}
		return empty
	}))
}
