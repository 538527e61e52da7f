package sockets

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// View is a camera, without the means to draw.
type View struct {
	// Matrix maps world space to (x*w, y*w, z*w, w), where x and y are screen
	// pixels with y down, and a smaller z is nearer.
	Matrix mgl32.Mat4
}

// View2D returns an orthographic view from +Z, looking down by pitch radians:
// 0 is a side view, and π/2 is from straight above. The world's origin is at
// pixel (0, 0), and depth is in meters beyond it.
func View2D(pitch, pixelsPerMeter float64) View {
	sin, cos := math.Sincos(pitch)
	return View{mgl32.Mat4{
		float32(pixelsPerMeter), 0, 0, 0,
		0, float32(-cos * pixelsPerMeter), float32(-sin), 0,
		0, float32(sin * pixelsPerMeter), float32(-cos), 0,
		0, 0, 0, 1,
	}}
}

// View3D returns the view that maps OpenGL's clip space onto bounds.
// Depth runs from -1 at the near plane to 1 at the far one.
func View3D(view, projection mgl32.Mat4, bounds image.Rectangle) View {
	w, h := float32(bounds.Dx())/2, float32(bounds.Dy())/2
	viewport := mgl32.Mat4{
		w, 0, 0, 0,
		0, -h, 0, 0,
		0, 0, 1, 0,
		float32(bounds.Min.X) + w, float32(bounds.Min.Y) + h, 0, 1,
	}
	return View{viewport.Mul4(projection).Mul4(view)}
}
