package texture

import (
	"bytes"
	"encoding/binary"
	"image"

	"golang.org/x/image/tiff"

	"github.com/ebitenvat/vat/internal/mip"
)

func isTIFF(data []byte) bool {
	return bytes.HasPrefix(data, []byte("II*\x00")) || bytes.HasPrefix(data, []byte("MM\x00*"))
}

// orientation says how the stored pixels become the picture: first by the flips, and then by swapping the axes.
type orientation struct{ flipX, flipY, swap bool }

// orientations is indexed by the value of TIFF's tag.
var orientations = [...]orientation{
	2: {flipX: true}, 3: {flipX: true, flipY: true}, 4: {flipY: true},
	5: {swap: true}, 6: {flipY: true, swap: true}, 7: {true, true, true}, 8: {flipX: true, swap: true},
}

// place returns where a stored pixel goes, given the stored size.
func (o orientation) place(x, y, width, height int) image.Point {
	if o.flipX {
		x = width - 1 - x
	}
	if o.flipY {
		y = height - 1 - y
	}
	if o.swap {
		x, y = y, x
	}
	return image.Pt(x, y)
}

func (o orientation) apply(stored *image.NRGBA) *image.NRGBA {
	width, height := stored.Rect.Dx(), stored.Rect.Dy()
	bounds := stored.Rect
	if o.swap {
		bounds = image.Rect(0, 0, height, width)
	}
	img := image.NewNRGBA(bounds)
	for y := range height {
		for x := range width {
			to := o.place(x, y, width, height)
			img.SetNRGBA(to.X, to.Y, stored.NRGBAAt(x, y))
		}
	}
	return img
}

func openTIFF(data []byte) (image.Config, decoder, error) {
	data = bytes.Clone(data)
	o := readTags(data)
	config, err := tiff.DecodeConfig(bytes.NewReader(data))
	if o.swap {
		config.Width, config.Height = config.Height, config.Width
	}
	return config, func() (image.Image, error) {
		img, err := tiff.Decode(bytes.NewReader(data))
		if err != nil || o == (orientation{}) {
			return img, err
		}
		return o.apply(mip.Straight(img)), nil
	}, err
}

// readTags returns a file's orientation, which the library ignores. Photoshop saves an alpha channel as a
// fourth channel without a meaning. The library refuses one, so readTags changes data to call it alpha.
func readTags(data []byte) (o orientation) {
	const header, entrySize, orientationTag, extraSamplesTag, unspecified, straightAlpha = 8, 12, 274, 338, 0, 2
	if len(data) < header {
		return o
	}
	var order binary.ByteOrder = binary.LittleEndian
	if data[0] == 'M' {
		order = binary.BigEndian
	}
	directory := data[min(uint64(order.Uint32(data[4:])), uint64(len(data)-2)):]
	entries := directory[2:]
	for range min(int(order.Uint16(directory)), len(entries)/entrySize) {
		// An entry is a tag, a type, a count and the value.
		switch tag, value := order.Uint16(entries), int(order.Uint16(entries[8:])); {
		case order.Uint32(entries[4:]) != 1:
		case tag == extraSamplesTag && value == unspecified:
			order.PutUint16(entries[8:], straightAlpha)
		case tag == orientationTag && value < len(orientations):
			o = orientations[value]
		}
		entries = entries[entrySize:]
	}
	return o
}
