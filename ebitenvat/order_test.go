package ebitenvat_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/figure"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
)

var whiteSquareModel = once(func(t testing.TB) *ebitenvat.Model {
	return figureModel(t, figure.Part{Name: "square", Surface: figure.Square, Material: plain(white)})
})

func filled(width, height int, c color.Color) *ebiten.Image {
	img := ebiten.NewImage(width, height)
	img.Fill(c)
	return img
}

func TestEverythingIsSortedByLayerAndThenDepth(t *testing.T) {
	type entry struct {
		z, bias float64
		layer   int
		color   color.RGBA
	}
	square, small, large := still(whiteSquareModel(t)), filled(8, 8, white), filled(300, 8, white)
	inBothQualities(t, func(t *testing.T, r *ebitenvat.Renderer) {
		random, s := rand.New(rand.NewPCG(3, 4)), flatStage(8, 8, 0, 4, 4, 4)
		for range 20 {
			// Each is half transparent, so the result depends on the order of the last several.
			var entries []entry
			for range 7 {
				e := entry{float64(random.IntN(5) - 2), 1.5 * float64(random.IntN(2)), []int{0, 0, 0, -1, 1000}[random.IntN(5)],
					color.RGBA{uint8(random.IntN(128)), uint8(random.IntN(128)), uint8(random.IntN(128)), 128}}
				entries = append(entries, e)
				var scale ebiten.ColorScale
				scale.ScaleWithColor(e.color)
				switch at := (mgl32.Vec3{0, 0, float32(e.z)}); random.IntN(4) {
				case 0:
					r.Add(&square.Animator, &ebitenvat.DrawOptions{Position: at, Layer: e.layer, DepthBias: e.bias, ColorScale: scale})
				case 1:
					r.AddFunc(func(dst *ebiten.Image) { dst.DrawImage(small, &ebiten.DrawImageOptions{ColorScale: scale}) },
						&ebitenvat.FuncOptions{Position: at, Layer: e.layer, DepthBias: e.bias})
				default:
					at[1] = -1
					r.AddSprite([]*ebiten.Image{small, large}[random.IntN(2)], &ebitenvat.SpriteOptions{Position: at, Layer: e.layer, DepthBias: e.bias, ColorScale: scale})
				}
			}
			slices.SortStableFunc(entries, func(a, b entry) int { return 100*(a.layer-b.layer) + int(2*(a.z+a.bias-b.z-b.bias)) })
			var pictures []*image.RGBA
			for _, e := range entries {
				pictures = append(pictures, painted(s.Bounds, func(int, int) color.RGBA { return e.color }))
			}
			wantWithin(t, s.draw(r), layered(pictures...), 3, 0)
		}
	})
}

func TestCharactersAreSortedByTheirFeet(t *testing.T) {
	back, front := posed(squireModel(t), "run", 0.2, 0), posed(squireModel(t), "walk", 0.2, 2)
	front.Position = mgl32.Vec3{0.2, 0, 0.1}
	for _, s := range []stage{flatStage(90, 100, 0.6, 48, 40, 88), flatStage(90, 100, 1.5, 48, 40, 50), perspectiveStage(90, 100, mgl64.Vec3{2, 1, 2}, mgl64.Vec3{0, 0.8, 0}, 0.1)} {
		wantAlike(t, s.draw(crisp(t, ebitenvat.QualityExact), front, back), s.expect(back, front))
	}
	s := perspectiveStage(90, 100, mgl64.Vec3{-2, 1, -2}, mgl64.Vec3{0, 0.8, 0}, 0.1)
	wantAlike(t, s.draw(crisp(t, ebitenvat.QualityExact), back, front), s.expect(front, back))
}

func TestTopDownViewSortsByScreenHeight(t *testing.T) {
	// From straight above all feet are at one depth, but those lower on the screen are in front.
	r, s := crisp(t, ebitenvat.QualityAuto), flatStage(20, 20, math.Pi/2, 10, 10, 10)
	r.AddSprite(filled(10, 10, red), &ebitenvat.SpriteOptions{Position: s.camera.Ground(0, 5)})
	r.AddSprite(filled(10, 10, green), &ebitenvat.SpriteOptions{Position: s.camera.Ground(0, 2)})
	wantPixel(t, s.draw(r), 10, 8, red)
}

// mosaic returns an image with every alpha and no symmetry.
func mosaic(width, height int) *ebiten.Image {
	return ebiten.NewImageFromImage(figure.Paint(width, height, func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(40 * x), uint8(25 * y), uint8(x * y), uint8(255 - 7*(x+3*y))}
	}))
}

func TestSpritesComeOutAsDrawImageDrawsThem(t *testing.T) {
	sheet := mosaic(400, 60)
	for name, img := range map[string]*ebiten.Image{
		"small": mosaic(12, 20), "large": mosaic(300, 20), "largest in a batch": mosaic(255, 20),
		"small sub-image": sheet.SubImage(image.Rect(33, 7, 49, 30)).(*ebiten.Image),
		"large sub-image": sheet.SubImage(image.Rect(33, 7, 333, 30)).(*ebiten.Image),
	} {
		t.Run(name, func(t *testing.T) {
			r := crisp(t, ebitenvat.QualityAuto)
			for _, c := range []struct{ zoom, pixelsPerMeter, size, angle float64 }{{1, 0, 1, 0}, {2, 0, 2, 0}, {1, 8, 2, math.Pi / 2}} {
				var zoom ebiten.GeoM
				zoom.Scale(c.zoom, c.zoom)
				s := flatStage(340, 100, 0.5, 16, 10, 20).then(zoom)
				options := ebitenvat.SpriteOptions{Position: s.camera.Ground(70.25, 15), PixelsPerMeter: c.pixelsPerMeter}
				options.GeoM.Rotate(c.angle)
				options.ColorScale.Scale(1, 0.5, 0.8, 0.9)
				r.AddSprite(img, &options)

				op, want := ebiten.DrawImageOptions{ColorScale: options.ColorScale}, ebiten.NewImage(340, 100)
				op.GeoM.Translate(-float64(img.Bounds().Dx())/2, -float64(img.Bounds().Dy()))
				op.GeoM.Rotate(c.angle)
				op.GeoM.Scale(c.size, c.size)
				op.GeoM.Translate(80.25*c.zoom, 35*c.zoom)
				if c.zoom == 2 { // keep the texels' edges off the pixels' centers
					s.camera.GeoM.Translate(0.25, 0)
					op.GeoM.Translate(0.25, 0)
				}
				want.DrawImage(img, &op)
				wantSame(t, s.draw(r), pixelsOf(want))
			}
		})
	}
}

func TestFilteredSpritesAreSmoothAndDoNotBleed(t *testing.T) {
	for _, width := range []int{2, 300} {
		// A sub-image of black and then red, in a sheet of green.
		img := ebiten.NewImageFromImage(figure.Paint(width+4, 8, func(x, y int) color.NRGBA {
			if !image.Pt(x, y).In(image.Rect(2, 2, width+2, 6)) {
				return color.NRGBA(green)
			}
			return color.NRGBA{R: uint8(255 * ((x - 2) * 2 / width)), A: 255}
		})).SubImage(image.Rect(2, 2, width+2, 6)).(*ebiten.Image)
		r := crisp(t, ebitenvat.QualityAuto)
		r.AddSprite(img, &ebitenvat.SpriteOptions{PixelsPerMeter: 1, Filter: ebiten.FilterLinear})
		picture := flatStage(40, 60, 0, 10, 20, 50).draw(r)
		for x := 15; x < 25; x++ {
			wantPixel(t, picture, x, 30, color.RGBA{R: uint8(255 * (float64(x) - 14.5) / 10), A: 255})
		}
		for i := 1; i < len(picture.Pix); i += 4 {
			if picture.Pix[i] != 0 {
				t.Fatalf("a sprite %d wide shows its neighbors in the sheet", width)
			}
		}
	}
}

func TestSpritesShrinkWithDistance(t *testing.T) {
	r, img := crisp(t, ebitenvat.QualityAuto), filled(16, 32, red)
	s := spaceStage(image.Rect(0, 0, 100, 100), mgl64.Vec3{0, 0, 5}, mgl64.Vec3{}, mgl64.Perspective(math.Pi/2, 1, 0.1, 50))
	for _, c := range []struct {
		z              float32
		pixelsPerMeter float64
		want           image.Rectangle
	}{{0, 16, image.Rect(45, 30, 55, 50)}, {2.5, 16, image.Rect(40, 10, 60, 50)}, {-9, 0, image.Rect(42, 18, 58, 50)}, {6, 16, image.Rectangle{}}} {
		r.AddSprite(img, &ebitenvat.SpriteOptions{Position: mgl32.Vec3{0, 0, c.z}, PixelsPerMeter: c.pixelsPerMeter})
		if got := oracle.Extent(s.draw(r)); got != c.want {
			t.Errorf("at z = %v it covers %v, want %v", c.z, got, c.want)
		}
	}
}

func TestSpritesAreReadAnewEachFrame(t *testing.T) {
	r, img, s := crisp(t, ebitenvat.QualityAuto), filled(8, 8, red), flatStage(8, 8, 0, 1, 4, 8)
	for _, c := range []color.RGBA{red, {0, 40, 0, 40}, blue} {
		img.Fill(c)
		r.AddSprite(img, nil)
		wantPixel(t, s.draw(r), 3, 3, c)
	}
}

func TestMoreSpritesThanTheAtlasHolds(t *testing.T) {
	r, s := renderer(t, ebitenvat.RendererOptions{CellMemory: 1}), flatStage(240, 120, 0, 1, 12, 24)
	shade := func(i int) color.RGBA { return color.RGBA{uint8(5 * i), 100, 0, 255} }
	for i := range 50 {
		r.AddSprite(filled(24, 24, shade(i)), &ebitenvat.SpriteOptions{Position: s.camera.Ground(float64(i%10*24), float64(i/10*24))})
	}
	wantSame(t, s.draw(r), painted(s.Bounds, func(x, y int) color.RGBA { return shade(y/24*10 + x/24) }))
}

func TestFuncMayQueueForTheNextFrame(t *testing.T) {
	r, s, a := crisp(t, ebitenvat.QualityAuto), posterStage(16), still(whiteSquareModel(t))
	calls := 0
	r.AddFunc(func(*ebiten.Image) {
		calls++
		r.Add(&a.Animator, nil)
	}, &ebitenvat.FuncOptions{Position: mgl32.Vec3{1e6, 0, 0}})
	wantPixel(t, s.draw(r), 8, 8, empty)
	wantPixel(t, s.draw(r), 8, 8, white)
	wantPixel(t, s.draw(r), 8, 8, empty)
	if calls != 1 {
		t.Errorf("the function was called %d times", calls)
	}
}
