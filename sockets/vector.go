package sockets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// vector is for anchors, which a game may want for thousands of characters.
// It stays in registers, unlike mathgl's arrays, and is float64 because depths
// near the far plane differ very little.
type vector struct{ x, y, z, w float64 }

func column(m *mgl32.Mat4, i int) vector {
	return vector{float64(m[4*i]), float64(m[4*i+1]), float64(m[4*i+2]), float64(m[4*i+3])}
}

func row(m *mgl32.Mat4, i int) vector {
	return vector{float64(m[i]), float64(m[4+i]), float64(m[8+i]), float64(m[12+i])}
}

// dot leaves out w.
func (v vector) dot(u vector) float64 { return v.x*u.x + v.y*u.y + v.z*u.z }

// minus returns (v - k*u) * scale, without w.
func (v vector) minus(k float64, u vector, scale float64) vector {
	return vector{x: (v.x - k*u.x) * scale, y: (v.y - k*u.y) * scale, z: (v.z - k*u.z) * scale}
}

// times returns v transformed by m.
func (v vector) times(m *mgl32.Mat4) vector {
	a, b, c, d := row(m, 0), row(m, 1), row(m, 2), row(m, 3)
	return vector{a.dot(v) + a.w*v.w, b.dot(v) + b.w*v.w, c.dot(v) + c.w*v.w, d.dot(v) + d.w*v.w}
}

// meanScale returns the uniform scale that changes volumes as much as m does.
func meanScale(m *mgl32.Mat4) float64 {
	a, b, c := column(m, 0), column(m, 1), column(m, 2)
	return math.Cbrt(math.Abs(a.dot(vector{x: b.y*c.z - b.z*c.y, y: b.z*c.x - b.x*c.z, z: b.x*c.y - b.y*c.x})))
}
