package crowd

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/baked"
)

// Job is an order to render one pose of a model into a cell of the atlas.
type Job struct {
	Model   int // into Queue.Models
	LOD     int
	Cell    image.Rectangle
	Outline Outline
	Pose    JobPose
	Hidden  []uint16
	Skin    uint8 // 0 is the model's own
	// Masked asks for a team mask in the alpha even if the model has no team materials.
	Masked bool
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
	// Coarse lets points be placed to 1/10 of a pixel, which halves their texels,
	// and takes closed surfaces never to show their insides.
	Coarse bool
	// Silhouette renders coverage and depth alone, for a cast shadow. The color
	// plane is then white, with an alpha that is never masked.
	Silhouette bool
	// The shape plane holds DepthScale*depth + DepthOffset, to within 1, and kept within 2 and 65533.
	DepthScale, DepthOffset float32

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
	depths     depthScale // zero if the cell holds none
}

// aim fills in all of j that says how some pixels of a shape with the given
// bounds are rendered. rough says that its LOD strays by most of a pixel anyway.
func (j *Job) aim(m *Model, s *shape, v *view, bounds rect, pixels image.Rectangle, rough bool) {
	largest := func(row *mgl32.Vec4) float32 {
		middle, spread := s.cube.over(row)
		return abs(middle) + spread
	}
	if v.perspective {
		bounds = rectOf(pixels)
	}
	origin := mgl32.Vec2{(bounds.lo[0] + bounds.hi[0]) / 2, (bounds.lo[1] + bounds.hi[1]) / 2}
	x, y, depth := v.centered(&v.x, origin[0]), v.centered(&v.y, origin[1]), v.depth
	wide := max(bounds.hi[0]-origin[0], bounds.hi[1]-origin[1]) + 0.1
	if v.perspective {
		wide = max(largest(&x), largest(&y), 1e-20)
	}

	j.Pixels, j.Near = wide, v.near
	var middle float32
	if !v.perspective {
		middle = apply(&depth, &s.origin)
		depth[3] -= middle
		j.Near -= middle
	}
	deep := max(largest(&depth), 1e-20)
	if v.perspective {
		j.Pixels /= deep
	}
	j.Near = max(j.Near/deep, -2)
	if d := v.depths; d.step > 0 {
		j.DepthScale, j.DepthOffset = deep/d.step, MiddleLevel+(middle-d.middle)/d.step
	}
	for i, row := range [3]*mgl32.Vec4{&x, &y, &depth} {
		k := 1 / [3]float32{wide, wide, deep}[i]
		j.Rows[i] = mgl32.Vec4{k * row[0], k * row[1], k * row[2], k * apply(row, &s.origin)}
	}

	left, top := float32(pixels.Min.X), float32(pixels.Min.Y)
	j.Pose, j.Hidden, j.Origin = s.jobPose(), s.hidden, mgl32.Vec2{origin[0] - left, origin[1] - top}
	j.Outline = s.outline(&v.projection, pixels)
	a, b, c := &j.Rows[0], &j.Rows[1], &j.Rows[2]
	j.Mirrored = a[0]*(b[1]*c[2]-b[2]*c[1])+a[1]*(b[2]*c[0]-b[0]*c[2])+a[2]*(b[0]*c[1]-b[1]*c[0]) < 0
	j.Perspective = v.perspective
	j.Coarse = rough && !v.perspective && j.Pixels < 51 && j.Near < -1 && m.Data.Normals != baked.NoNormals
	j.Eye, j.Orient = v.eye, v.orient
	for i := range 3 {
		j.Eye[6+i] += left*j.Eye[i] + top*j.Eye[3+i]
	}
	if m.Data.Normals == baked.NoNormals {
		j.Orient = v.orient.Mul3(inverse(mgl32.Mat3FromRows(a.Vec3(), b.Vec3(), c.Vec3())))
	}
	// Only its shape matters, and this keeps it where the shaders have the most digits.
	var sum float32
	for _, x := range &j.Orient {
		sum += abs(x)
	}
	for i := range j.Orient {
		j.Orient[i] *= 3 / (sum + 1e-30)
	}
}
