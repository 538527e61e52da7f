package texture

import (
	"bytes"
	"errors"
	"image"
	"slices"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
)

// tga returns a file of 3x2 pixels, with an ID of one byte.
func tga(kind, bits, descriptor byte, palette []byte, pixels ...byte) []byte {
	header := []byte{1, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 2, 0, bits, descriptor, '!'}
	if palette != nil { // of 24 bits, counted from 5
		header[1], header[3], header[5], header[7] = 1, 5, byte(len(palette)/3), 24
	}
	return slices.Concat(header, palette, pixels)
}

var blueAndRed = []byte{255, 0, 0, 0, 0, 255}

// tgaForms are blue in their top left pixel, and red in the other five.
var tgaForms = map[string][]byte{
	"bottom up":              tga(2, 24, 0, nil, 0, 0, 255, 0, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0, 255, 0, 0, 255),
	"packed across rows":     tga(10, 24, 0x20, nil, 0, 255, 0, 0, 0x84, 0, 0, 255),
	"right to left":          tga(10, 24, 0x10, nil, 0x84, 0, 0, 255, 0, 255, 0, 0),
	"with alpha":             tga(10, 32, 0x28, nil, 1, 255, 0, 0, 255, 0, 0, 255, 255, 0x83, 0, 0, 255, 255),
	"with an unused alpha":   tga(10, 32, 0x20, nil, 0x80, 255, 0, 0, 0, 0x84, 0, 0, 255, 0),
	"16 bits":                tga(2, 16, 0x20, nil, 31, 0, 0, 0x7c, 0, 0x7c, 0, 0x7c, 0, 0x7c, 0, 0xfc),
	"paletted":               tga(1, 8, 0x20, blueAndRed, 5, 6, 6, 6, 6, 6),
	"paletted and packed":    tga(9, 8, 0x20, blueAndRed, 0, 5, 0x84, 6),
	"with an unused palette": tga(10, 24, 0x20, blueAndRed, 0, 255, 0, 0, 0x84, 0, 0, 255),
}

func TestEveryFormOfTGAGivesTheSamePicture(t *testing.T) {
	want := slices.Concat([]byte{0, 0, 255, 255}, slices.Repeat([]byte{255, 0, 0, 255}, 5))
	for name, data := range tgaForms {
		if got := decoded(t, data).Pix; !slices.Equal(got, want) {
			t.Errorf("%s: got %v", name, got)
		}
		if _, err := Decode(data[:len(data)-1], image.Pt(3, 2)); err == nil {
			t.Errorf("%s: it was accepted without its last byte", name)
		}
	}
}

func TestTGAKeepsGrayAndAlpha(t *testing.T) {
	for want, data := range map[[4]byte][]byte{
		{7, 7, 7, 255}: tga(11, 8, 0, nil, 0x85, 7),
		{7, 7, 7, 90}:  tga(11, 16, 8, nil, 0x85, 7, 90),
		{3, 2, 1, 90}:  tga(10, 32, 8, nil, 0x85, 1, 2, 3, 90),
		{0, 255, 0, 0}: tga(10, 16, 0x21, nil, 0, 0xe0, 0x03, 0x84, 0, 0x80),
	} {
		if got := decoded(t, data).Pix[:4]; !near(got, want, 0) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if _, err := Decode(tga(9, 8, 0, blueAndRed, 0x85, 4), image.Pt(3, 2)); err == nil {
		t.Error("a color before the palette's first was accepted")
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range tgaForms {
		f.Add(data)
	}
	var bitmap, tagged bytes.Buffer
	img := image.NewNRGBA(image.Rect(0, 0, 3, 2))
	if err := errors.Join(bmp.Encode(&bitmap, img), tiff.Encode(&tagged, img, nil)); err != nil {
		f.Fatal(err)
	}
	f.Add(bitmap.Bytes())
	f.Add(tagged.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		size, err := Size(data, 1<<16)
		if err != nil {
			return
		}
		if img, err := Decode(data, size); err == nil && img.Bounds().Size() != size {
			t.Errorf("it is %v, but its header says %v", img.Bounds(), size)
		}
	})
}
