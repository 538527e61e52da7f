// Package texture decodes a model's images and makes their mip levels.
package texture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/webp"
)

// codec is chosen here rather than through image.Decode, so that a bake does not
// depend on which formats the rest of a program has registered.
type codec struct {
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

func codecOf(data []byte) (codec, error) {
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		return codec{png.DecodeConfig, png.Decode}, nil
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		return codec{jpeg.DecodeConfig, jpeg.Decode}, nil
	case bytes.HasPrefix(data, []byte("RIFF")):
		return codec{webp.DecodeConfig, decodeWebP}, nil
	}
	return codec{}, errors.New("it is not a PNG, JPEG or WebP image")
}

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
	c, err := codecOf(data)
	if err != nil {
		return image.Point{}, err
	}
	config, err := c.config(bytes.NewReader(data))
	if err != nil {
		return image.Point{}, fmt.Errorf("it is damaged: %w", err)
	}
	if config.Width < 1 || config.Height < 1 {
		return image.Point{}, errors.New("it has no pixels")
	}
	if int64(config.Width)*int64(config.Height) > int64(maxPixels) {
		return image.Point{}, fmt.Errorf("it is %dx%d, more than the %d pixels of Limits.TexturePixels", config.Width, config.Height, maxPixels)
	}
	return image.Pt(config.Width, config.Height), nil
}

// decode returns an image of the size that Size found, with straight alpha.
func decode(data []byte, size image.Point) (level, error) {
	c, err := codecOf(data)
	if err != nil {
		return level{}, err
	}
	src, err := c.decode(bytes.NewReader(data))
	if err != nil {
		return level{}, fmt.Errorf("it is damaged: %w", err)
	}
	bounds := image.Rectangle{Max: size}
	if src.Bounds() != bounds {
		return level{}, errors.New("it is damaged: its header gives the wrong size")
	}
	l := level{size: size}
	switch src := src.(type) {
	case *image.NRGBA:
		if src.Stride == 4*size.X {
			l.pix = src.Pix[:4*size.X*size.Y]
			return l, nil
		}
	case interface{ Opaque() bool }:
		if src.Opaque() { // then straight and premultiplied agree, and the latter has fast paths
			dst := image.NewRGBA(bounds)
			draw.Draw(dst, bounds, src.(image.Image), image.Point{}, draw.Src)
			l.pix = dst.Pix
			return l, nil
		}
	}
	dst := image.NewNRGBA(bounds)
	for y := range size.Y {
		for x := range size.X {
			dst.Set(x, y, src.At(x, y))
		}
	}
	l.pix = dst.Pix
	return l, nil
}
