package gpu

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// relight writes the cells' color plane from the other three, under the present lights.
func (p *passes) relight(atlas *planes, cells []frame.Relight) {
	q, pixels := p.quads, 0
	q.options.Images, q.options.Uniforms = [4]*ebiten.Image{atlas[shapePlane], atlas[basePlane], atlas[finishPlane]}, p.shading.uniforms
	for i := range cells {
		c := &cells[i]
		if pixels += c.Cell.Dx() * c.Cell.Dy(); pixels > maxDrawPixels {
			q.fill(atlas[colorPlane], "relight")
			p.shading.endDraw()
			pixels = c.Cell.Dx() * c.Cell.Dy()
		}
		v := q.add(c.Cell, c.Cell.Min, &attributes{})
		for k := range v {
			x, y, z := toEye(&c.Eye, v[k].SrcX-float32(c.Cell.Min.X), v[k].SrcY-float32(c.Cell.Min.Y))
			setAttributes(&v[k], attributes{x, y, z, one(c.Masked)})
		}
	}
	q.fill(atlas[colorPlane], "relight")
}
