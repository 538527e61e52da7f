package gpu

import (
	"image"
	"iter"
	"math/bits"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

func widthBits(img *ebiten.Image) int { return bits.Len(uint(img.Bounds().Dx() - 1)) }

// newImage returns an image with a texture of its own, which the engine never
// moves or pads.
func newImage(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// newImageOf returns an image of texels, of which the last row may be short.
func newImageOf(size image.Point, texels []byte) *ebiten.Image {
	img := newImage(size)
	if missing := 4*size.X*size.Y - len(texels); missing > 0 {
		texels = append(slices.Clip(texels), make([]byte, missing)...)
	}
	img.WritePixels(texels)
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
