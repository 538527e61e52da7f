package mip

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"
)

func painted(width, height int, paint func(x, y int) color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, paint(x, y))
		}
	}
	return img
}

func levels(t *testing.T, img image.Image, use Use) (all []level) {
	t.Helper()
	for texture := Make(img, img.Bounds().Size(), use); ; texture = texture.Halved() {
		if len(texture.Pix) != 4*texture.Texels() {
			t.Fatalf("%d bytes for %dx%d", len(texture.Pix), texture.Width, texture.Height)
		}
		if all = append(all, level{image.Pt(texture.Width, texture.Height), texture.Pix[:4*texture.Width*texture.Height]}); texture.Texels() == 1 {
			return all
		}
	}
}

func near(got []byte, want [4]byte, tolerance int) bool {
	for i := range want {
		if d := int(got[i]) - int(want[i]); max(d, -d) > tolerance {
			return false
		}
	}
	return true
}

func TestMipsAverageLight(t *testing.T) {
	stripes := func(width int) image.Image {
		return painted(width, 1, func(x, _ int) color.NRGBA {
			v := uint8(255 * (x % 2))
			return color.NRGBA{v, v, v, 255}
		})
	}
	for _, c := range []struct {
		name string
		img  image.Image
		use  Use
		want byte
	}{
		{"half of the light is 188 in sRGB", stripes(4), Use{Color: true}, 188},
		{"data is averaged as it is", stripes(4), Use{}, 128},
		{"an odd width loses no column", stripes(5), Use{}, 102},
	} {
		all := levels(t, c.img, c.use)
		if got := all[len(all)-1].pix; !near(got, [4]byte{c.want, c.want, c.want, 255}, 1) {
			t.Errorf("%s: got %v, want %d", c.name, got, c.want)
		}
	}
}

func TestNormalMipsStayOfUnitLength(t *testing.T) {
	ridge := painted(2, 1, func(x, _ int) color.NRGBA { return color.NRGBA{uint8(37 + 181*x), 128, 218, 255} })
	if got := levels(t, ridge, Use{Normal: true})[1].pix; !near(got, [4]byte{128, 128, 255, 255}, 1) {
		t.Errorf("got %v, want straight up", got)
	}
}

func TestCutOutKeepsItsCoverageAndColor(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	leaves := painted(256, 256, func(_, _ int) color.NRGBA {
		if random.IntN(10) < 3 {
			return color.NRGBA{0, 200, 0, 255}
		}
		return color.NRGBA{255, 0, 255, 0}
	})
	for _, l := range levels(t, leaves, Use{Color: true, Alpha: true, Cutoff: 0.5})[1:5] {
		shown := 0
		for i := 0; i < len(l.pix); i += 4 {
			if l.pix[i+3] >= 128 {
				shown++
			}
			if !near(l.pix[i:], [4]byte{0, 200, 0, l.pix[i+3]}, 1) {
				t.Fatalf("at %v a texel is %v: hidden magenta shows", l.size, l.pix[i:i+4])
			}
		}
		if share := float64(4*shown) / float64(len(l.pix)); share < 0.22 || share > 0.38 {
			t.Errorf("at %v, %.2f shows; want 0.3", l.size, share)
		}
	}
}

func TestBlendedLevelsKeepTheMeanAlphaAndHideHiddenColor(t *testing.T) {
	hair := painted(8, 8, func(x, _ int) color.NRGBA {
		if x%4 == 0 {
			return color.NRGBA{90, 40, 0, 255}
		}
		return color.NRGBA{255, 255, 255, 0}
	})
	for _, l := range levels(t, hair, Use{Color: true, Alpha: true})[2:] {
		if !near(l.pix, [4]byte{90, 40, 0, 64}, 1) {
			t.Errorf("at %v got %v, want a quarter of brown", l.size, l.pix[:4])
		}
	}
}

func TestAPartOfAnImageIsReadFromItsOwnCorner(t *testing.T) {
	for _, alpha := range []uint8{255, 128} {
		sheet := painted(4, 4, func(x, y int) color.NRGBA { return color.NRGBA{uint8(x), uint8(y), 0, alpha} })
		got := levels(t, sheet.SubImage(image.Rect(1, 2, 3, 4)), Use{})[0].pix
		if !near(got, [4]byte{1, 2, 0, alpha}, 0) || !near(got[12:], [4]byte{2, 3, 0, alpha}, 0) {
			t.Errorf("got %v", got)
		}
	}
}
