package gpu

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
)

// relit is a cell to be lit again.
type relit struct {
	cell   image.Rectangle
	eye    mgl32.Mat3 // as crowd.Job has it
	masked bool       // whether the model was, when the cell was rendered
}

// relight writes the cells' color plane from the other three, under the present lights.
func (p *passes) relight(to targets, cells []relit, shading *shading) {
	q := p.quads
	for i := range cells {
		c := &cells[i]
		v := q.add(c.cell, c.cell.Min, &[8]float32{3: one(c.masked)})
		for k := range v {
			pixel := mgl32.Vec3{v[k].SrcX - float32(c.cell.Min.X), v[k].SrcY - float32(c.cell.Min.Y), 1}
			v[k].ColorR, v[k].ColorG, v[k].ColorB = c.eye.Mul3x1(pixel).Elem()
		}
	}
	q.options.Images, q.options.Uniforms = [4]*ebiten.Image{to.shape, to.base, to.finish}, shading.uniforms
	q.fill(to.color, "relight")
	q.options.Images, q.options.Uniforms = [4]*ebiten.Image{}, nil
}
