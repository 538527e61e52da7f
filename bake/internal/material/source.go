package material

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/draw"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/texture"
	"github.com/ebitenvat/vat/internal/mip"
)

// file is an image that is not yet decoded.
type file struct {
	name string // as messages give it
	data []byte
	size image.Point
	err  error // why it cannot be used
	// given says that the options name it, so that a fault in it is an error and not a warning.
	given bool
}

// layers are the files of one texture. Each may be nil.
type layers struct {
	color *file
	// channels are gray images, each of which replaces a channel of color.
	channels [4]*file
}

// source is all that a texture is made from. Each use of an image needs its own mip levels.
type source struct {
	layers
	fill color.NRGBA // stands in for a color that is nil
	use  mip.Use
}

func (s *Set) file(img *scene.Image) *file {
	f := s.files[img]
	if f == nil {
		f = &file{name: fmt.Sprintf("%q", img.Name), data: img.Data, err: img.Err}
		if f.err == nil {
			f.size, f.err = texture.Size(f.data, s.maxPixels)
		}
		s.files[img] = f
	}
	return f
}

func (s *Set) given(img *scene.Image) (*file, error) {
	f := s.file(img)
	if f.given = true; f.err != nil {
		return nil, fmt.Errorf("%s: %w", img.Name, f.err)
	}
	return f, nil
}

// usable returns l without the files that cannot be used, and warns of those.
func (s *Set) usable(l layers) layers {
	for _, f := range [...]**file{&l.color, &l.channels[0], &l.channels[1], &l.channels[2], &l.channels[3]} {
		if *f != nil && (*f).err != nil {
			s.warnUnusable(*f, (*f).err)
			*f = nil
		}
	}
	return l
}

func (s *Set) warnUnusable(f *file, err error) {
	s.warn("texture %s is left out, and the plain color used: %v", f.name, err)
}

// largest returns the file that gives the texture its size and its name.
func (l *layers) largest() *file {
	best := &file{size: image.Pt(1, 1)}
	for _, f := range append([]*file{l.color}, l.channels[:]...) {
		if f != nil && f.size.X*f.size.Y > best.size.X*best.size.Y {
			best = f
		}
	}
	return best
}

// compose returns the texture's finest level, or the file that proved damaged.
func (src *source) compose() (img *image.NRGBA, damaged *file, err error) {
	size := src.largest().size
	if src.color == nil {
		fill := []byte{src.fill.R, src.fill.G, src.fill.B, src.fill.A}
		img = &image.NRGBA{Pix: slices.Repeat(fill, size.X*size.Y), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	} else if img, err = src.color.decode(size); err != nil {
		return nil, src.color, err
	}
	for channel, f := range src.channels {
		if f == nil {
			continue
		}
		gray, err := f.decode(size)
		if err != nil {
			return nil, f, err
		}
		copyGray(img, channel, gray)
	}
	return img, nil, nil
}

// decode returns the image, stretched to a size.
func (f *file) decode(size image.Point) (*image.NRGBA, error) {
	img, err := texture.Decode(f.data, f.size)
	if err != nil {
		return nil, err
	}
	if f.size == size {
		return mip.Straight(img), nil
	}
	stretched := image.NewNRGBA(image.Rectangle{Max: size})
	draw.ApproxBiLinear.Scale(stretched, stretched.Rect, img, img.Bounds(), draw.Src, nil)
	return stretched, nil
}

// copyGray fills one channel of dst. People paint a mask either on a transparent
// layer or on black, so it takes alpha if src has any, and else the brightest channel.
func copyGray(dst *image.NRGBA, channel int, src *image.NRGBA) {
	opaque := src.Opaque()
	for i := 0; i < 4*src.Rect.Dx()*src.Rect.Dy(); i += 4 {
		p := src.Pix[i:][:4]
		if dst.Pix[i+channel] = p[3]; opaque {
			dst.Pix[i+channel] = max(p[0], p[1], p[2])
		}
	}
}
