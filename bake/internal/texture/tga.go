package texture

import (
	"encoding/binary"
	"errors"
	"image"
	"slices"
)

// tgaHeader begins a Truevision TGA file.
type tgaHeader struct {
	IDLength, HasPalette, Type uint8
	PaletteFirst, PaletteCount uint16
	PaletteBits                uint8
	_                          [2]uint16 // a place on the screen
	Width, Height              uint16
	PixelBits, Descriptor      uint8
}

// The values of Type, to each of which tgaPacked may be added.
const (
	tgaPaletted = 1
	tgaColor    = 2
	tgaGray     = 3
	tgaPacked   = 8
)

// The bits of Descriptor.
const (
	tgaAlphaBits   = 0x0f
	tgaRightToLeft = 0x10
	tgaTopDown     = 0x20
)

// tgaLongestRun is the most pixels in a packet of a packed file.
const tgaLongestRun = 128

var errTGAShort = errors.New("it ends before its last pixel")

// isTGA goes by whether the header makes sense, as the format has no signature.
func isTGA(data []byte) bool {
	var h tgaHeader
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil || h.HasPalette > 1 {
		return false
	}
	isColor := func(bits uint8) bool { return slices.Contains([]uint8{15, 16, 24, 32}, bits) }
	switch h.Type &^ tgaPacked {
	case tgaPaletted:
		return h.HasPalette == 1 && isColor(h.PaletteBits) && (h.PixelBits == 8 || h.PixelBits == 16)
	case tgaColor:
		return isColor(h.PixelBits)
	case tgaGray:
		return h.PixelBits == 8 || h.PixelBits == 16
	}
	return false
}

// openTGA reads the header of a file that isTGA accepts.
func openTGA(data []byte) (image.Config, decoder, error) {
	var h tgaHeader
	size, err := binary.Decode(data, binary.LittleEndian, &h)
	return image.Config{Width: int(h.Width), Height: int(h.Height)}, func() (image.Image, error) { return h.decode(data[size:]) }, err
}

// decode takes what follows the header.
func (h *tgaHeader) decode(data []byte) (image.Image, error) {
	paletteEnd := int(h.IDLength) + int(h.HasPalette)*int(h.PaletteCount)*bytesOf(h.PaletteBits)
	if paletteEnd > len(data) {
		return nil, errTGAShort
	}
	palette := data[h.IDLength:paletteEnd]
	pixels, err := h.unpack(data[paletteEnd:])
	if err != nil {
		return nil, err
	}

	width, height, size := int(h.Width), int(h.Height), bytesOf(h.PixelBits)
	o := orientation{flipX: h.Descriptor&tgaRightToLeft != 0, flipY: h.Descriptor&tgaTopDown == 0}
	img, shows := image.NewNRGBA(image.Rect(0, 0, width, height)), false
	for i := range width * height {
		c, ok := h.color(pixels[i*size:][:size], palette)
		if !ok {
			return nil, errors.New("a pixel's color is not in its palette")
		}
		to := o.place(i%width, i/width, width, height)
		copy(img.Pix[img.PixOffset(to.X, to.Y):], c[:])
		shows = shows || c[3] != 0
	}
	// Programs disagree on how to say that there is no alpha, but nobody means a wholly invisible image.
	for i := 3; !shows && i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	return img, nil
}

func bytesOf(bits uint8) int { return (int(bits) + 7) / 8 }

// unpack returns the bytes of all pixels. A packet may run on into the next row.
func (h *tgaHeader) unpack(data []byte) ([]byte, error) {
	size := bytesOf(h.PixelBits)
	want := int(h.Width) * int(h.Height) * size
	if h.Type&tgaPacked == 0 && len(data) >= want {
		return data, nil
	}
	if h.Type&tgaPacked == 0 || len(data) < want/tgaLongestRun {
		return nil, errTGAShort
	}
	pixels := make([]byte, 0, want+tgaLongestRun*size)
	for len(pixels) < want {
		if len(data) == 0 {
			return nil, errTGAShort
		}
		count := int(data[0])%tgaLongestRun + 1
		stored, repeats := count*size, 1
		if data[0] >= tgaLongestRun {
			stored, repeats = size, count
		}
		if len(data) <= stored {
			return nil, errTGAShort
		}
		for range repeats {
			pixels = append(pixels, data[1:1+stored]...)
		}
		data = data[1+stored:]
	}
	return pixels, nil
}

// color returns a pixel as RGBA, and false if the palette lacks it.
func (h *tgaHeader) color(pixel, palette []byte) ([4]byte, bool) {
	switch h.Type &^ tgaPacked {
	case tgaGray:
		c := [4]byte{pixel[0], pixel[0], pixel[0], 255}
		copy(c[3:], pixel[1:])
		return c, true
	case tgaPaletted:
		var index [2]byte
		copy(index[:], pixel)
		i, size := int(binary.LittleEndian.Uint16(index[:]))-int(h.PaletteFirst), bytesOf(h.PaletteBits)
		if i < 0 || i >= int(h.PaletteCount) {
			return [4]byte{}, false
		}
		pixel = palette[i*size:][:size]
	}
	if len(pixel) > 2 {
		c := [4]byte{pixel[2], pixel[1], pixel[0], 255}
		copy(c[3:], pixel[3:])
		return c, true
	}
	bits := binary.LittleEndian.Uint16(pixel)
	channel := func(shift int) byte { return byte((bits>>shift&31*255 + 15) / 31) }
	c := [4]byte{channel(10), channel(5), channel(0), 255}
	if h.Descriptor&tgaAlphaBits != 0 && bits>>15 == 0 {
		c[3] = 0
	}
	return c, true
}
