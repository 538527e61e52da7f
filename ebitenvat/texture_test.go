package ebitenvat_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/texturetransform"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

// poster is an unlit square that shows a map.
func poster(t *testing.T, m *figure.Map) *actor {
	return still(figureModel(t, figure.Part{Name: "poster", Surface: figure.Square, Material: figure.Material{Unlit: true, ColorMap: m}}))
}

// posterStage is one that a poster just fills.
func posterStage(size int) stage {
	half := float64(size) / 2
	return flatStage(size, size, 0, half, half, half)
}

func TestUnlitTexelsKeepTheirOwnColor(t *testing.T) {
	for _, nearest := range []bool{false, true} {
		img := figure.Paint(16, 16, func(x, y int) color.NRGBA {
			n := uint8(16*y + x)
			return color.NRGBA{n, 255 - n, n * 7, 255}
		})
		a, s := poster(t, &figure.Map{Image: img, Nearest: nearest}), posterStage(16)
		want := painted(s.Bounds, func(x, y int) color.RGBA { return color.RGBA(img.NRGBAAt(x, y)) })
		inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) { wantWithin(t, s.settle(t, r, a), want, 0, 0) })
	}
}

func TestWrapModesAndTextureTransform(t *testing.T) {
	// Which of three texels is seen in each of nine places, from -1 to 2.
	texels := map[gltf.WrappingMode]string{gltf.WrapRepeat: "012012012", gltf.WrapClampToEdge: "000012222", gltf.WrapMirroredRepeat: "210012210"}
	img := figure.Paint(3, 3, func(x, y int) color.NRGBA { return color.NRGBA{uint8(100 * x), uint8(100 * y), 50, 255} })
	for wrapU, columns := range texels {
		for wrapV, rows := range texels {
			m := &figure.Map{Image: img, Nearest: true, WrapU: wrapU, WrapV: wrapV, Transform: &texturetransform.TextureTranform{
				Offset: [2]float64{-1, -1}, Scale: [2]float64{3, 3},
			}}
			s := posterStage(36)
			wantSame(t, s.check(t, poster(t, m)), painted(s.Bounds, func(x, y int) color.RGBA {
				return color.RGBA(img.NRGBAAt(int(columns[x/4]-'0'), int(rows[y/4]-'0')))
			}))
			m.Nearest, m.Transform.Rotation = false, 0.4
			s.check(t, poster(t, m))
		}
	}
}

func TestManyRepeatsStayInPlace(t *testing.T) {
	img := figure.Paint(64, 64, func(x, y int) color.NRGBA { return color.NRGBA{uint8(x % 2 * 255), uint8(y % 2 * 255), 0, 255} })
	a := poster(t, &figure.Map{Image: img, Nearest: true, Transform: &texturetransform.TextureTranform{
		Offset: [2]float64{-700, 900}, Scale: [2]float64{0.25, 0.25},
	}})
	s := posterStage(48)
	wantSame(t, s.check(t, a), painted(s.Bounds, func(x, y int) color.RGBA { return color.RGBA(img.NRGBAAt(x/3, y/3)) }))
}

func TestMagnifiedTexturesAreBilinear(t *testing.T) {
	img := figure.Paint(2, 1, func(x, _ int) color.NRGBA { return color.NRGBA{uint8(255 * x), 128, uint8(200 - 100*x), 255} })
	a, s := poster(t, &figure.Map{Image: img, WrapU: gltf.WrapClampToEdge}), posterStage(64)
	want := painted(s.Bounds, func(x, _ int) color.RGBA {
		k := mgl64.Clamp((float64(x)+0.5)/32-0.5, 0, 1)
		return oracle.Encode(linearOf(img.NRGBAAt(0, 0)).Mul(1-k).Add(linearOf(img.NRGBAAt(1, 0)).Mul(k)), 1)
	})
	wantWithin(t, s.draw(crisp(t, ebitenvat.QualityExact), a), want, oracle.Visible, 0)

	sharp := painted(s.Bounds, func(x, _ int) color.RGBA { return color.RGBA(img.NRGBAAt(x/32, 0)) })
	wantSame(t, s.draw(renderer(t, ebitenvat.RendererOptions{PixelArt: true}), a), sharp)
}

func TestMinifiedTexturesDoNotShimmer(t *testing.T) {
	for _, nearest := range []bool{false, true} {
		a, r := poster(t, &figure.Map{Image: checkers(64), Nearest: nearest}), renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityExact})
		gray := oracle.Encode(mgl64.Vec3{0.5, 0.5, 0.5}, 1)
		for i, size := range []float64{31, 23, 13.7, 9} {
			picture := flatStage(40, 40, 0, size/2, 20+0.27*float64(i), 20.1).draw(r, a)
			for p := range oracle.Pixels(image.Rect(18, 18, 23, 23)) {
				wantPixel(t, picture, p.X, p.Y, gray)
			}
		}
	}
}

func TestNeighborsDoNotBleed(t *testing.T) {
	// Textures lie side by side in one table, and cells in one atlas.
	colors := []color.RGBA{red, green, blue}
	var parts []figure.Part
	for i, c := range colors {
		parts = append(parts, figure.Part{Name: string(rune('a' + i)), Surface: figure.Square, Material: figure.Material{
			Unlit: true, ColorMap: &figure.Map{Image: figure.Paint(21+i, 13, func(int, int) color.NRGBA { return color.NRGBA(c) }), WrapU: gltf.WrappingMode(i)},
		}})
	}
	m := figureModel(t, parts...)
	var actors []*actor
	for i := range colors {
		a := still(m)
		a.Position[0] = 4 * float32(i)
		for k, part := range parts {
			a.SetPartVisible(part.Name, k == i)
		}
		actors = append(actors, a)
	}
	for _, quality := range []ebitenvat.Quality{ebitenvat.QualityExact, ebitenvat.QualityShared} {
		r := renderer(t, ebitenvat.RendererOptions{Quality: quality})
		// After the first, shared cells are drawn at other sizes than their own.
		for _, scale := range []float64{15, 16.3, 13.4, 4.1, 1.3} {
			picture := flatStage(200, 40, 0, scale, 2*scale, 20.3).draw(r, actors...)
			for p := range oracle.Pixels(picture.Rect) {
				got, c := picture.RGBAAt(p.X, p.Y), colors[min(int((float64(p.X)+0.5)/(4*scale)), 2)]
				if want := (color.RGBA{c.R & got.A, c.G & got.A, c.B & got.A, got.A}); oracle.Distance(got, want) > 1 {
					t.Fatalf("quality %d at %v pixels a metre: pixel %v is %v, want %v", quality, scale, p, got, want)
				}
			}
			wantPixel(t, picture, int(math.Round(6*scale-0.5)), 20, green)
		}
	}
}
