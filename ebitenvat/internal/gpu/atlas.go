package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/baked"
)

// planes are images of one size that hold cells: color, shape, base and finish.
// Those that nothing needs are nil.
type planes [4]*ebiten.Image

// The planes, which kage/surface.kage describes.
const (
	colorPlane = iota
	shapePlane
	basePlane
	finishPlane
	hitsPlane // stands for the image of hits, which is no part of a cell
)

func (p *planes) color() *ebiten.Image { return p[0] }

func (p *planes) shape() *ebiten.Image { return p[1] }

func (p *planes) base() *ebiten.Image { return p[2] }

// resize keeps the texels that still fit, and returns how many draws that took.
func (p *planes) resize(size image.Point, wanted frame.Planes) (draws int) {
	for i, old := range p {
		needed := i < wanted.Count() && size != image.Point{}
		if old != nil && needed && old.Bounds().Size() == size {
			continue
		}
		if p[i] = nil; needed {
			p[i] = newImage(size)
		}
		if old == nil {
			continue
		}
		if needed {
			p[i].DrawImage(old, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
			draws++
		}
		old.Deallocate()
	}
	return draws
}

func (p *planes) bytes() (n int64) {
	for _, img := range p {
		if img != nil {
			n += baked.ImageBytes(img.Bounds().Size())
		}
	}
	return n
}
