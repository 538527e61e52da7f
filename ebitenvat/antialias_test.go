package ebitenvat_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// meanError returns the mean distance between two pictures over the pixels that either covers.
func meanError(a, b *image.RGBA) float64 {
	sum := 0
	for p := range oracle.Pixels(a.Rect) {
		sum += oracle.Distance(a.RGBAAt(p.X, p.Y), b.RGBAAt(p.X, p.Y))
	}
	return float64(sum) / float64(oracle.Compare(a, b, 0).Covered)
}

func TestAntialiasingComesCloseToSupersampling(t *testing.T) {
	a := posed(squireModel(t), "run", 0.1, 0.8)
	for _, s := range []stage{framing(a, 32), framing(a, 90), perspectiveStage(64, 64, mgl64.Vec3{1, 1.5, 2}, mgl64.Vec3{0, 0.8, 0}, 0.1)} {
		s.Samples = 6
		want := s.expect(a)
		got := s.draw(renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact}), a)
		smooth, jagged := meanError(got, want), meanError(s.draw(crisp(t, ebitenvat.QualityExact), a), want)
		if t.Logf("the mean error is %.1f, and %.1f without antialiasing", smooth, jagged); smooth > 0.45*jagged {
			t.Error("antialiasing should more than halve it")
		}
		for p := range oracle.Pixels(s.Bounds) {
			if oracle.Inside(want, p, 1) && got.RGBAAt(p.X, p.Y).A != 255 {
				t.Errorf("there is a crack at %v", p)
			}
		}
	}
}

func TestEdgesHaveNoDarkFringe(t *testing.T) {
	cream := color.NRGBA{250, 230, 200, 255}
	// What is cut out is black, as most painting programs leave it.
	disc := figure.Paint(32, 32, func(x, y int) color.NRGBA {
		if math.Hypot(float64(x)-15.5, float64(y)-15.5) < 9 {
			return color.NRGBA{}
		}
		return cream
	})
	a := still(figureModel(t, figure.Part{Name: "ring", Surface: figure.Square, Material: figure.Material{
		Unlit: true, Cutoff: 0.5, ColorMap: &figure.Map{Image: disc},
	}}))
	var tilt ebiten.GeoM
	tilt.Rotate(0.3)
	tilt.Translate(50, 50)
	for _, quality := range []ebitenvat.Quality{ebitenvat.QualityExact, ebitenvat.QualityShared} {
		for _, scale := range []float64{35, 9} {
			picture, partial := flatStage(100, 100, 0, scale, 0, 0).then(tilt).draw(renderer(t, ebitenvat.RendererOptions{Quality: quality}), a), 0
			for p := range oracle.Pixels(picture.Rect) {
				got := picture.RGBAAt(p.X, p.Y)
				if want := oracle.Encode(linearOf(cream), float64(got.A)/255); oracle.Distance(got, want) > 2 {
					t.Fatalf("quality %d at %v pixels a metre: pixel %v is %v, want %v", quality, scale, p, got, want)
				}
				if got.A != 0 && got.A != 255 {
					partial++
				}
			}
			if partial < int(5*scale) {
				t.Errorf("quality %d at %v pixels a metre: only %d pixels are partly covered", quality, scale, partial)
			}
		}
	}
}

func TestPixelArtMovesByWholePixels(t *testing.T) {
	for _, quality := range []ebitenvat.Quality{ebitenvat.QualityExact, ebitenvat.QualityShared} {
		a, r := posed(squireModel(t), "run", 0.2, math.Pi/4), renderer(t, ebitenvat.RendererOptions{Quality: quality, PixelArt: true})
		s := flatStage(64, 64, 0.4, 24, 32, 56)
		first := s.settle(t, r, a)
		for p := range oracle.Pixels(s.Bounds) {
			if alpha := first.RGBAAt(p.X, p.Y).A; alpha != 0 && alpha != 255 {
				t.Fatalf("pixel %v has an alpha of %d", p, alpha)
			}
		}
		for _, offset := range []float64{0.2, -0.4, 0.7, 2.3} {
			a.Position = s.camera.Ground(offset, offset)
			by := int(math.Round(offset))
			wantWithin(t, s.draw(r, a), painted(s.Bounds, func(x, y int) color.RGBA { return first.RGBAAt(x-by, y-by) }), 2, 0.005)
		}
	}
}
