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
	q.options.Images, q.options.Uniforms = [4]*ebiten.Image{to.shape, to.base, to.finish}, shading.uniforms
	area, pixels := image.Rectangle{}, 0
	for i := range cells {
		c := &cells[i]
		if pixels += c.cell.Dx() * c.cell.Dy(); pixels > maxBatchPixels {
			q.fillWithin(to.color, area, "relight")
			area, pixels = image.Rectangle{}, c.cell.Dx()*c.cell.Dy()
		}
		v := q.add(c.cell, c.cell.Min, &attributes{})
		for k := range v {
			x, y, z := toEye(&c.eye, v[k].SrcX-float32(c.cell.Min.X), v[k].SrcY-float32(c.cell.Min.Y))
			setAttributes(&v[k], relightAttributes{mgl32.Vec3{x, y, z}, c.masked}.encode())
		}
		area = area.Union(c.cell)
	}
	q.fillWithin(to.color, area, "relight")
	q.options.Images, q.options.Uniforms = [4]*ebiten.Image{}, nil
}
