package ebitenvat_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// meanOf returns the mean of each channel within r, from 0 to 1.
func meanOf(picture *image.RGBA, r image.Rectangle) (mean mgl64.Vec4) {
	for p := range oracle.Pixels(r) {
		c := picture.RGBAAt(p.X, p.Y)
		mean = mean.Add(mgl64.Vec4{float64(c.R), float64(c.G), float64(c.B), float64(c.A)})
	}
	return mean.Mul(1 / float64(255*r.Dx()*r.Dy()))
}

func veil(alpha float64) figure.Material {
	return figure.Material{Unlit: true, Blended: true, Color: mgl64.Vec4{1, 1, 1, alpha}}
}

func TestBlendedLayersCoverWhatTheirAlphasSay(t *testing.T) {
	s := flatStage(64, 64, 0, 32, 32, 32)
	for _, c := range []struct {
		alpha  float64
		layers int
	}{{0, 1}, {0.05, 1}, {0.45, 1}, {0.9, 1}, {1, 1}, {0.5, 2}, {0.1, 8}} {
		var parts []figure.Part
		for i := range c.layers {
			parts = append(parts, figure.Part{Name: fmt.Sprint(i), Surface: squareAt(0.1*float64(i), 0), Columns: 5, Rows: 5, Material: veil(c.alpha)})
		}
		a, want := still(figureModel(t, parts...)), 1-math.Pow(1-c.alpha, float64(c.layers))
		for _, options := range []ebitenvat.RendererOptions{{}, {Quality: ebitenvat.QualityShared}, {DisableAntialiasing: true}} {
			if got := meanOf(s.settle(t, renderer(t, options), a), s.Bounds.Inset(8))[3]; math.Abs(got-want) > 0.015*math.Sqrt(float64(c.layers)) {
				t.Errorf("%+v, %+v: %.3f is covered, want %.3f", c, options, got, want)
			}
		}
	}
}

func TestWhatIsBehindABlendedSurfaceShowsThrough(t *testing.T) {
	glass := veil(0.5)
	glass.Color[0], glass.Color[1] = 0, 0
	m := figureModel(t, figure.Part{Name: "wall", Surface: figure.Square, Material: plain(red)}, figure.Part{Name: "glass", Surface: squareAt(0.5, 0), Material: glass})
	s, r := flatStage(32, 32, 0, 16, 16, 16), renderer(t, ebitenvat.RendererOptions{})
	half := oracle.Encode(mgl64.Vec3{0.5, 0, 0.5}, 1)
	wantWithin(t, s.draw(r, still(m)), painted(s.Bounds, func(_, _ int) color.RGBA { return half }), 2, 0.05)

	material := must(m.Material("glass"))(t)
	material.Blended = false
	if err := m.SetMaterial("glass", material); err != nil {
		t.Fatal(err)
	}
	wantPixel(t, s.draw(r, still(m)), 16, 16, blue)
}

func TestBlendedStrandsKeepTheirBulkWhenSmall(t *testing.T) {
	hair := veil(1)
	hair.ColorMap = &figure.Map{Image: figure.Paint(256, 256, func(x, _ int) color.NRGBA {
		return color.NRGBA{255, 255, 255, uint8(255 * (1 - min(x%8/3, 1)))}
	})}
	a := still(figureModel(t, figure.Part{Name: "hair", Surface: figure.Square, Material: hair}))
	for _, size := range []int{16, 128} {
		half := float64(size) / 2
		s := flatStage(size, size, 0, half, half, half)
		if got := meanOf(s.draw(renderer(t, ebitenvat.RendererOptions{}), a), s.Bounds)[3]; math.Abs(got-3.0/8) > 0.03 {
			t.Errorf("at %d pixels %.3f is covered, want 3/8", size, got)
		}
	}
}
