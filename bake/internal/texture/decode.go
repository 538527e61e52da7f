// Package texture decodes a model's images.
package texture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"

	"github.com/ebitenvat/vat/bake/internal/ktx2"
	"github.com/ebitenvat/vat/internal/lfs"
)

// decoder returns the pixels of an image whose header has been read.
type decoder func() (image.Image, error)

// format reads an image's header.
type format func(data []byte) (image.Config, decoder, error)

// open chooses the format itself, rather than through image.Decode, so that a bake does not
// depend on which formats the rest of a program has registered.
func open(data []byte) (image.Config, decoder, error) {
	if err := lfs.Check(data, "an image"); err != nil {
		return image.Config{}, nil, err
	}
	var read format
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		read = standard(png.DecodeConfig, png.Decode)
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		read = standard(jpeg.DecodeConfig, jpeg.Decode)
	case bytes.HasPrefix(data, []byte("RIFF")):
		read = standard(webp.DecodeConfig, decodeWebP)
	case isBMP(data):
		read = standard(bmp.DecodeConfig, bmp.Decode)
	case isTIFF(data):
		read = openTIFF
	case ktx2.Is(data):
		read = openKTX2
	case isTGA(data):
		read = openTGA
	default:
		return image.Config{}, nil, errors.New("it is not a PNG, JPEG, WebP, KTX2, TGA, BMP or TIFF image; save it as a PNG")
	}
	config, decode, err := read(data)
	if err != nil {
		err = explain(data, err)
	}
	return config, decode, err
}

// standard makes a format of the two functions that each of Go's image packages has.
func standard(decodeConfig func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) format {
	return func(data []byte) (image.Config, decoder, error) {
		config, err := decodeConfig(bytes.NewReader(data))
		return config, func() (image.Image, error) { return decode(bytes.NewReader(data)) }, err
	}
}

func openKTX2(data []byte) (image.Config, decoder, error) {
	size, err := ktx2.Size(data)
	return image.Config{Width: size.X, Height: size.Y}, func() (image.Image, error) { return ktx2.Decode(data) }, err
}

// explain allows for the forms of BMP and TIFF that their decoders lack, and may take for damage.
func explain(data []byte, err error) error {
	if errors.Is(err, ktx2.ErrUnsupported) {
		return fmt.Errorf("%w; save it as a PNG", err)
	}
	if isBMP(data) || isTIFF(data) {
		return fmt.Errorf("it is damaged, or in a rare form (%w); save it as a PNG", err)
	}
	return fmt.Errorf("it is damaged: %w", err)
}

func isBMP(data []byte) bool { return bytes.HasPrefix(data, []byte("BM")) }

// decodeWebP widens the studio range of a lossy image, which image.YCbCr would take for JPEG's full range.
func decodeWebP(r io.Reader) (image.Image, error) {
	img, err := webp.Decode(r)
	var planes *image.YCbCr
	switch img := img.(type) {
	case *image.YCbCr:
		planes = img
	case *image.NYCbCrA:
		planes = &img.YCbCr
	default:
		return img, err
	}
	stretch := func(plane []byte, from, to, span float64) {
		for i, x := range plane {
			plane[i] = uint8(min(max((float64(x)-from)*255/span+to+0.5, 0), 255))
		}
	}
	stretch(planes.Y, 16, 0, 219)
	stretch(planes.Cb, 128, 128, 224)
	stretch(planes.Cr, 128, 128, 224)
	return img, err
}

// Size returns an image's size without decoding it.
func Size(data []byte, maxPixels int) (image.Point, error) {
	config, _, err := open(data)
	if err != nil {
		return image.Point{}, err
	}
	if config.Width < 1 || config.Height < 1 {
		return image.Point{}, errors.New("it has no pixels")
	}
	if int64(config.Width)*int64(config.Height) > int64(maxPixels) {
		return image.Point{}, fmt.Errorf("it is %dx%d, more than the %d pixels of Limits.TexturePixels", config.Width, config.Height, maxPixels)
	}
	return image.Pt(config.Width, config.Height), nil
}

// Decode returns an image of the size that Size found.
func Decode(data []byte, size image.Point) (image.Image, error) {
	_, decode, err := open(data)
	if err != nil {
		return nil, err
	}
	img, err := decode()
	if err != nil {
		return nil, explain(data, err)
	}
	if img.Bounds().Size() != size {
		return nil, errors.New("it is damaged: its header gives the wrong size")
	}
	return img, nil
}
