package crowd

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/baked"
)

// Job is an order to render one pose of a model into a cell of the atlas.
type Job struct {
	Model  int // into Queue.Models
	LOD    int
	Cell   image.Rectangle
	Frames []Frame
	Hidden []uint16
	// Shared says that the cell may be drawn filtered, and so needs a clear border.
	Shared bool

	// Rows take the blend of the frames' scaled vectors to x, y and depth, all
	// within ±1. A point's pixel in the cell is Origin + Pixels*(x, y), with x
	// and y first divided by the depth in perspective.
	Rows        [3]mgl32.Vec4
	Origin      mgl32.Vec2
	Pixels      float32
	Near        float32
	Perspective bool
	Mirrored    bool
	// Coarse lets points be placed to 1/10 of a pixel, which halves their texels.
	Coarse bool

	// Orient takes model space to the lights' space. For a model without
	// normals, it takes x, y and depth there.
	Orient mgl32.Mat3
	// Eye takes a pixel of the cell, as (x, y, 1), to the way to the eye in the lights' space.
	Eye mgl32.Mat3
}

// view is how a job sees its model.
type view struct {
	projection            // from model space to pixels
	orient     mgl32.Mat3 // from model space to the lights' space
	eye        mgl32.Mat3 // from pixels to the way to the eye there
}

// aim fills in all of j that says how the given pixels of a shape are rendered.
// rough says that its LOD strays by most of a pixel anyway.
func (j *Job) aim(m *Model, s *shape, v *view, pixels image.Rectangle, rough bool) {
	center := s.whole.center.array()
	origin := mgl32.Vec2{apply(&v.x, &center), apply(&v.y, &center)}
	if v.perspective {
		r := rectOf(pixels)
		origin = r.lo.Add(r.hi).Mul(0.5)
	}
	x, y, depth := v.centered(&v.x, origin[0]), v.centered(&v.y, origin[1]), v.depth
	largest := func(row *mgl32.Vec4) float32 {
		middle, spread := over(row, &s.whole)
		return abs(middle) + spread
	}
	wide := max(largest(&x), largest(&y), 1e-20)

	j.Pixels, j.Near = wide, v.near
	if !v.perspective {
		middle := apply(&depth, &center)
		depth[3] -= middle
		j.Near -= middle
	}
	deep := max(largest(&depth), 1e-20)
	if v.perspective {
		j.Pixels /= deep
	}
	j.Near = max(j.Near/deep, -2)
	j.Rows = [3]mgl32.Vec4{x.Mul(1 / wide), y.Mul(1 / wide), depth.Mul(1 / deep)}
	for i := range j.Rows {
		j.Rows[i][3] = apply(&j.Rows[i], &s.origin)
	}

	corner := rectOf(pixels).lo
	linear := mgl32.Mat3FromRows(j.Rows[0].Vec3(), j.Rows[1].Vec3(), j.Rows[2].Vec3())
	j.Frames, j.Hidden, j.Origin = s.frames, s.hidden, origin.Sub(corner)
	j.Perspective, j.Mirrored = v.perspective, linear.Det() < 0
	j.Coarse = rough && !v.perspective && j.Pixels < 51 && m.Data.Normals != baked.NoNormals
	j.Eye = v.eye.Mul3(mgl32.Translate2D(corner[0], corner[1]))
	j.Orient = v.orient
	if m.Data.Normals == baked.NoNormals {
		j.Orient = v.orient.Mul3(inverse(linear))
	}
	// Only its shape matters, and this keeps it where the shaders have the most digits.
	j.Orient = j.Orient.Mul(1 / max(j.Orient.Col(0).Len(), j.Orient.Col(1).Len(), j.Orient.Col(2).Len(), 1e-30))
}
