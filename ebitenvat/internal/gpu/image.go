package gpu

import (
	"image"
	"iter"
	"math/bits"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/internal/baked"
)

func widthBits(img *ebiten.Image) int { return bits.Len(uint(img.Bounds().Dx() - 1)) }

// newImage returns an image with a texture of its own, which the engine never
// moves or pads.
func newImage(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// resized returns an image of some size in place of old, with its texels if told to keep them.
// nil stands for an image of no size.
func resized(old *ebiten.Image, size image.Point, keep bool) (img *ebiten.Image) {
	if sizeOf(old) == size {
		return old
	}
	if size != (image.Point{}) {
		img = newImage(size)
	}
	if old != nil {
		if keep && img != nil {
			img.DrawImage(old, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
		}
		old.Deallocate()
	}
	return img
}

func sizeOf(img *ebiten.Image) image.Point {
	if img == nil {
		return image.Point{}
	}
	return img.Bounds().Size()
}

// bytesOf returns the GPU memory of some images, of which any may be nil.
func bytesOf(images ...*ebiten.Image) (n int64) {
	for _, img := range images {
		if img != nil {
			n += baked.ImageBytes(img.Bounds().Size())
		}
	}
	return n
}

// scratch is an image that grows as needed, to sides that are powers of two.
type scratch struct {
	image *ebiten.Image
}

// reserve makes the image at least that large, and keeps its texels if told to.
func (s *scratch) reserve(size image.Point, keep bool) {
	has := sizeOf(s.image)
	s.image = resized(s.image, baked.AllocatedSize(image.Pt(max(has.X, size.X), max(has.Y, size.Y))), keep)
}

func (s *scratch) deallocate() { s.image = resized(s.image, image.Point{}, false) }

// writeTexels fills a run of an image's texels.
func writeTexels(img *ebiten.Image, first int, pix []byte) {
	for done, rect := range rectsOf(first, len(pix)/4, img) {
		img.SubImage(rect).(*ebiten.Image).WritePixels(pix[4*done:][:4*rect.Dx()*rect.Dy()])
	}
}

// newImageOf returns an image of texels, of which the last row may be short.
func newImageOf(size image.Point, pix []byte) *ebiten.Image {
	img := newImage(size)
	writeTexels(img, 0, pix)
	return img
}

// rectsOf cuts a run of an image's texels into a part of a row, whole rows, and another part.
// It yields each with the number of texels before it.
func rectsOf(first, texels int, img *ebiten.Image) iter.Seq2[int, image.Rectangle] {
	return func(yield func(int, image.Rectangle) bool) {
		width := img.Bounds().Dx()
		for done := 0; done < texels; {
			corner := image.Pt((first+done)%width, (first+done)/width)
			size := image.Pt(min(texels-done, width-corner.X), 1)
			if size.X == width {
				size.Y = (texels - done) / width
			}
			if !yield(done, image.Rectangle{corner, corner.Add(size)}) {
				return
			}
			done += size.X * size.Y
		}
	}
}
