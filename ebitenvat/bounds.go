package ebitenvat

import (
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/graph"
)

// bounds returns the pixels around a pose, which are none if it is behind the camera.
// Unless flipAbout is nil, they are mirrored about where that point of the world is seen.
func (m *Model) bounds(p *graph.Pose, parts uint32, world mgl32.Mat4, flipAbout *mgl32.Vec3, camera Camera, screen image.Rectangle) image.Rectangle {
	lens, ok := frame.NewLens(new(camera.resolve(screen)))
	if !ok {
		return image.Rectangle{}
	}
	shape := shapes.Get().(*bounds.Shape)
	defer shapes.Put(shape)
	shape.Set(&m.gpu.Model.Model, p, m.gpu.Hidden(parts))
	r := shape.Bounds(new(lens.Through(&world)))
	if flipAbout != nil {
		r = r.Mirrored(lens.Locate(flipAbout).At[0])
	}
	return r.Pixels()
}

var shapes = sync.Pool{New: func() any { return new(bounds.Shape) }}
