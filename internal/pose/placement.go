package pose

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Placement returns the matrix that scales a character, turns it about +Y and then moves it.
func Placement(position mgl32.Vec3, yaw, scale float64) mgl32.Mat4 {
	sin, cos := math.Sincos(yaw)
	s, c := float32(sin*scale), float32(cos*scale)
	return mgl32.Mat4{c, 0, -s, 0, 0, float32(scale), 0, 0, s, 0, c, 0, position[0], position[1], position[2], 1}
}
