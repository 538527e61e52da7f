package texture

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/internal/baked"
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

func encodePNG(tb testing.TB, img image.Image) []byte {
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		tb.Fatal(err)
	}
	return b.Bytes()
}

func levels(t *testing.T, data []byte, use Use) (all []level) {
	t.Helper()
	size, err := Size(data, 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	texture, err := Make(data, size, size, use)
	if err != nil || len(texture.Pix) != 4*baked.TextureTexels(size.X, size.Y) {
		t.Fatalf("%d bytes for %v, error %v", len(texture.Pix), size, err)
	}
	for pix := texture.Pix; len(pix) > 0; size = Half(size) {
		all, pix = append(all, level{size, pix[:4*size.X*size.Y]}), pix[4*size.X*size.Y:]
	}
	return all
}

func near(got []byte, want [4]byte, tolerance int) bool {
	for i := range want {
		if d := int(got[i]) - int(want[i]); max(d, -d) > tolerance {
			return false
		}
	}
	return true
}

func TestEveryFormatKeepsItsColor(t *testing.T) {
	rust := color.NRGBA{200, 40, 10, 255}
	img := painted(8, 8, func(_, _ int) color.NRGBA { return rust })
	var lossy bytes.Buffer
	if err := jpeg.Encode(&lossy, img, &jpeg.Options{Quality: 100}); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{"png": encodePNG(t, img), "jpeg": lossy.Bytes(), "paletted": encodePNG(t, image.NewPaletted(img.Rect, color.Palette{rust}))}
	// libwebp encoded these from the same color; the last has an alpha of 128.
	for _, name := range []string{"lossless", "lossy", "lossy_alpha"} {
		var err error
		if files[name], err = os.ReadFile("testdata/" + name + ".webp"); err != nil {
			t.Fatal(err)
		}
	}
	for name, data := range files {
		want := [4]byte{200, 40, 10, 255}
		if name == "lossy_alpha" {
			want[3] = 128
		}
		for _, l := range levels(t, data, Use{Color: true}) {
			if !near(l.pix, want, 3) {
				t.Errorf("%s at %v: got %v, want %v", name, l.size, l.pix[:4], want)
			}
		}
	}
}

func TestMipsAverageLight(t *testing.T) {
	stripes := func(width int) []byte {
		return encodePNG(t, painted(width, 1, func(x, _ int) color.NRGBA {
			v := uint8(255 * (x % 2))
			return color.NRGBA{v, v, v, 255}
		}))
	}
	for _, c := range []struct {
		name string
		data []byte
		use  Use
		want byte
	}{
		{"half of the light is 188 in sRGB", stripes(4), Use{Color: true}, 188},
		{"data is averaged as it is", stripes(4), Use{}, 128},
		{"an odd width loses no column", stripes(5), Use{}, 102},
	} {
		all := levels(t, c.data, c.use)
		if got := all[len(all)-1].pix; !near(got, [4]byte{c.want, c.want, c.want, 255}, 1) {
			t.Errorf("%s: got %v, want %d", c.name, got, c.want)
		}
	}
}

func TestNormalMipsStayOfUnitLength(t *testing.T) {
	ridge := painted(2, 1, func(x, _ int) color.NRGBA { return color.NRGBA{uint8(37 + 181*x), 128, 218, 255} })
	if got := levels(t, encodePNG(t, ridge), Use{Normal: true})[1].pix; !near(got, [4]byte{128, 128, 255, 255}, 1) {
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
	for _, l := range levels(t, encodePNG(t, leaves), Use{Color: true, Cutoff: 0.5})[1:5] {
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

func TestBadImagesAreRefused(t *testing.T) {
	good := encodePNG(t, image.NewGray(image.Rect(0, 0, 64, 64)))
	for want, data := range map[string][]byte{"not a PNG": []byte("GIF89a"), "damaged": good[:12], "64x64": good} {
		if _, err := Size(data, 1000); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Make(good[:len(good)-20], image.Pt(64, 64), image.Pt(64, 64), Use{}); err == nil {
		t.Error("a cut-off image was accepted")
	}
}
