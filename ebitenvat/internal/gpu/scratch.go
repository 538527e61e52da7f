package gpu

import (
	"image"
	"math/bits"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/internal/baked"
)

// scratch is an image that grows as needed, to sides that are powers of two.
type scratch struct {
	image *ebiten.Image
}

// reserve makes the image at least that large, and keeps its texels if told to.
func (s *scratch) reserve(size image.Point, keep bool) {
	old := s.image
	if old != nil {
		has := old.Bounds().Size()
		if size.X <= has.X && size.Y <= has.Y {
			return
		}
		size = image.Pt(max(size.X, has.X), max(size.Y, has.Y))
	}
	s.image = newImage(image.Pt(powerOfTwo(size.X), powerOfTwo(size.Y)))
	if old == nil {
		return
	}
	if keep {
		s.image.DrawImage(old, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
	}
	old.Deallocate()
}

func powerOfTwo(n int) int { return 1 << bits.Len(uint(max(n, 16)-1)) }

func (s *scratch) bytes() int64 {
	if s.image == nil {
		return 0
	}
	return baked.ImageBytes(s.image.Bounds().Size())
}

func (s *scratch) deallocate() {
	if s.image != nil {
		s.image.Deallocate()
		s.image = nil
	}
}
