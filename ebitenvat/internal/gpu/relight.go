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

// relightAttributes are what kage/relight.kage knows of a corner of a cell.
type relightAttributes struct {
	eye    mgl32.Vec3
	masked bool
}

func (a relightAttributes) encode() attributes {
	return attributes{a.eye[0], a.eye[1], a.eye[2], one(a.masked)}
}

// relight writes the cells' color plane from the other three, under the present lights.
func (p *passes) relight(to targets, cells []relit, shading *shading) {
	q := p.quads
	var area image.Rectangle
	for i := range cells {
		c := &cells[i]
		v := q.add(c.cell, c.cell.Min, &attributes{})
		for k := range v {
			pixel := mgl32.Vec2{v[k].SrcX - float32(c.cell.Min.X), v[k].SrcY - float32(c.cell.Min.Y)}
			setAttributes(&v[k], relightAttributes{toEye(&c.eye, pixel), c.masked}.encode())
		}
		area = area.Union(c.cell)
	}
	q.options.Images, q.options.Uniforms = [4]*ebiten.Image{to.shape, to.base, to.finish}, shading.uniforms
	q.fillWithin(to.color, area, "relight")
	q.options.Images, q.options.Uniforms = [4]*ebiten.Image{}, nil
}
