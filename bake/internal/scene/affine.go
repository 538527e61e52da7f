package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// affine is the top three rows of a matrix, column after column. The inner loop
// of a bake runs on it, by pointer, because mathgl copies whole matrices.
type affine [12]float64

// setProduct sets m to a times b, whose last rows are taken to be 0 0 0 1.
func (m *affine) setProduct(a, b *mgl64.Mat4) {
	for c := range 4 {
		x, y, z := b[4*c], b[4*c+1], b[4*c+2]
		m[3*c] = a[0]*x + a[4]*y + a[8]*z
		m[3*c+1] = a[1]*x + a[5]*y + a[9]*z
		m[3*c+2] = a[2]*x + a[6]*y + a[10]*z
	}
	m[9] += a[12]
	m[10] += a[13]
	m[11] += a[14]
}

func (m *affine) addScaled(a *affine, w float64) {
	m[0] += w * a[0]
	m[1] += w * a[1]
	m[2] += w * a[2]
	m[3] += w * a[3]
	m[4] += w * a[4]
	m[5] += w * a[5]
	m[6] += w * a[6]
	m[7] += w * a[7]
	m[8] += w * a[8]
	m[9] += w * a[9]
	m[10] += w * a[10]
	m[11] += w * a[11]
}

func (m *affine) column(c int) mgl64.Vec3 { return mgl64.Vec3{m[3*c], m[3*c+1], m[3*c+2]} }

func (m *affine) direction(x, y, z float64) (rx, ry, rz float64) {
	return m[0]*x + m[3]*y + m[6]*z, m[1]*x + m[4]*y + m[7]*z, m[2]*x + m[5]*y + m[8]*z
}

// normal multiplies by the cofactors: the inverse transpose times the
// determinant, which exists even where a scale of zero flattens the mesh.
func (m *affine) normal(x, y, z float64) (rx, ry, rz float64) {
	return (m[4]*m[8]-m[5]*m[7])*x + (m[7]*m[2]-m[8]*m[1])*y + (m[1]*m[5]-m[2]*m[4])*z,
		(m[5]*m[6]-m[3]*m[8])*x + (m[8]*m[0]-m[6]*m[2])*y + (m[2]*m[3]-m[0]*m[5])*z,
		(m[3]*m[7]-m[4]*m[6])*x + (m[6]*m[1]-m[7]*m[0])*y + (m[0]*m[4]-m[1]*m[3])*z
}

// handedness is -1 if m mirrors, and otherwise 1.
func (m *affine) handedness() float64 {
	if m[0]*(m[4]*m[8]-m[5]*m[7])+m[1]*(m[5]*m[6]-m[3]*m[8])+m[2]*(m[3]*m[7]-m[4]*m[6]) < 0 {
		return -1
	}
	return 1
}

// Unit returns a vector of length 1, or zero for one that has no direction.
func Unit(x, y, z float64) mgl32.Vec3 {
	square := x*x + y*y + z*z
	if !(square > 0) || square > math.MaxFloat64 {
		return mgl32.Vec3{}
	}
	s := 1 / math.Sqrt(square)
	return mgl32.Vec3{float32(x * s), float32(y * s), float32(z * s)}
}
