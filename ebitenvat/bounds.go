package ebitenvat

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

// bounds returns the pixels around a pose, which are none if it is behind the camera.
// Unless flipAbout is nil, they are mirrored about where that point of the world is seen.
func (m *Model) bounds(p *graph.Pose, parts uint32, world mgl32.Mat4, flipAbout *mgl32.Vec3, camera Camera, screen image.Rectangle) image.Rectangle {
	c := camera.resolve(screen)
	r := m.gpu.Bounds(p, parts, world, false, &c)
	if flipAbout != nil && !r.Empty() {
		x, _, _ := camera.Project(*flipAbout, screen)
		r.Min.X, r.Max.X = int(math.Floor(2*x))-r.Max.X, int(math.Ceil(2*x))-r.Min.X
	}
	return r
}
