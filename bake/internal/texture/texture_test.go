package texture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/ebitenvat/vat/internal/mip"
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

func decoded(t *testing.T, data []byte) *image.NRGBA {
	t.Helper()
	size, err := Size(data, 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	img, err := Decode(data, size)
	if err != nil {
		t.Fatal(err)
	}
	return mip.Straight(img)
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
	var lossy, bitmap, tagged bytes.Buffer
	if err := errors.Join(jpeg.Encode(&lossy, img, &jpeg.Options{Quality: 100}), bmp.Encode(&bitmap, img), tiff.Encode(&tagged, img, nil)); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{"png": encodePNG(t, img), "jpeg": lossy.Bytes(), "paletted": encodePNG(t, image.NewPaletted(img.Rect, color.Palette{rust}))}
	files["bmp"], files["tiff"] = bitmap.Bytes(), tagged.Bytes()
	// libwebp encoded these from the same color; the last has an alpha of 128.
	for _, name := range []string{"lossless", "lossy", "lossy_alpha"} {
		var err error
		if files[name], err = os.ReadFile("testdata/" + name + ".webp"); err != nil {
			t.Fatal(err)
		}
	}
	files["ktx2"], _ = os.ReadFile("../ktx2/testdata/etc1s_flat.ktx2")
	for name, data := range files {
		want := [4]byte{200, 40, 10, 255}
		if name == "lossy_alpha" {
			want[3] = 128
		}
		if got := decoded(t, data).Pix[:4]; !near(got, want, 3) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestATIFFsUnnamedFourthChannelIsAlpha(t *testing.T) {
	var b bytes.Buffer
	if err := tiff.Encode(&b, painted(2, 2, func(_, _ int) color.NRGBA { return color.NRGBA{200, 40, 10, 128} }), nil); err != nil {
		t.Fatal(err)
	}
	const extraSamples = "\x52\x01\x03\x00\x01\x00\x00\x00"
	data := bytes.Replace(b.Bytes(), []byte(extraSamples+"\x02"), []byte(extraSamples+"\x00"), 1)
	if bytes.Equal(data, b.Bytes()) {
		t.Fatal("the channel is still named")
	}
	if got := decoded(t, data).Pix[:4]; !near(got, [4]byte{200, 40, 10, 128}, 0) {
		t.Errorf("got %v", got)
	}
	for n := range data {
		if _, err := Size(data[:n], 100); err == nil && n < len(data)/2 {
			t.Errorf("the first %d bytes are accepted", n)
		}
	}
}

func TestATIFFIsTurnedAsItsOrientationSays(t *testing.T) {
	// The stored rows are "abc" and "def". The pictures follow from where TIFF 6.0 puts row 0 and column 0.
	for tag, want := range []string{"abc def", "abc def", "cba fed", "fed cba", "def abc", "ad be cf", "da eb fc", "fc eb da", "cf be ad", "abc def"} {
		entries := [][2]uint16{{256, 3}, {257, 2}, {258, 8}, {262, 1}, {273, 8}, {274, uint16(tag)}, {279, 6}}
		data := append([]byte("MM\x00*\x00\x00\x00\x0eabcdef\x00"), byte(len(entries)))
		for _, e := range entries {
			data, _ = binary.Append(data, binary.BigEndian, []uint16{e[0], 3, 0, 1, e[1], 0})
		}
		img := decoded(t, append(data, 0, 0, 0, 0))
		rows := make([]string, img.Rect.Dy())
		for y := range rows {
			for x := range img.Rect.Dx() {
				rows[y] += string(rune(img.NRGBAAt(x, y).R))
			}
		}
		if got := strings.Join(rows, " "); got != want {
			t.Errorf("orientation %d: got %q, want %q", tag, got, want)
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
	if _, err := Decode(good[:len(good)-20], image.Pt(64, 64)); err == nil {
		t.Error("a cut-off image was accepted")
	}
}
