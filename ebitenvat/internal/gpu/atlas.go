package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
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

// resize keeps the texels that still fit, and returns how many draws that took.
func (p *planes) resize(size image.Point, wanted frame.Planes) (draws int) {
	for i, old := range p {
		if i == wanted.Count() {
			size = image.Point{}
		}
		if p[i] = resized(old, size, true); old != nil && p[i] != nil && p[i] != old {
			draws++
		}
	}
	return draws
}
