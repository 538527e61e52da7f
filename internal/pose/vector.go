package pose

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// These types are structs, which the compiler keeps in registers as it does not
// arrays. A product that feeds a joint's transform is converted before it is added:
// arm64 would otherwise fuse the two, and aims would not replay bit for bit.

// Vector is a point or a direction.
type Vector struct{ X, Y, Z float32 }

// VectorOf converts v.
func VectorOf(v mgl32.Vec3) Vector { return Vector{v[0], v[1], v[2]} }

// Vec3 converts a.
func (a Vector) Vec3() mgl32.Vec3 { return mgl32.Vec3{a.X, a.Y, a.Z} }

func (a Vector) times(k float32) Vector {
	return Vector{float32(a.X * k), float32(a.Y * k), float32(a.Z * k)}
}

// plus returns a + k*b.
func (a Vector) plus(b Vector, k float32) Vector {
	return Vector{a.X + float32(b.X*k), a.Y + float32(b.Y*k), a.Z + float32(b.Z*k)}
}

func (a Vector) minus(b Vector) Vector { return Vector{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

type quaternion struct{ x, y, z, w float32 }

func quaternionOf(q *[4]float32) quaternion { return quaternion{q[0], q[1], q[2], q[3]} }

func (q quaternion) array() [4]float32 { return [4]float32{q.x, q.y, q.z, q.w} }

func (q quaternion) times(k float32) quaternion {
	return quaternion{float32(q.x * k), float32(q.y * k), float32(q.z * k), float32(q.w * k)}
}

// plus returns q + k*r.
func (q quaternion) plus(r quaternion, k float32) quaternion {
	return quaternion{q.x + float32(r.x*k), q.y + float32(r.y*k), q.z + float32(r.z*k), q.w + float32(r.w*k)}
}

func (q quaternion) minus(r quaternion) quaternion {
	return quaternion{q.x - r.x, q.y - r.y, q.z - r.z, q.w - r.w}
}

func (q quaternion) dot(r quaternion) float32 {
	return (float32(q.x*r.x) + float32(q.y*r.y)) + (float32(q.z*r.z) + float32(q.w*r.w))
}

// inverseLength stays finite for a quaternion of zeros, which only a damaged file has.
func (q quaternion) inverseLength() float32 {
	return 1 / float32(math.Sqrt(float64(q.dot(q)+1e-30)))
}

func (q quaternion) inverse() quaternion { return quaternion{-q.x, -q.y, -q.z, q.w} }

// after returns the rotation by r and then by q.
func (q quaternion) after(r quaternion) quaternion {
	return quaternion{
		q.dot(quaternion{r.w, r.z, -r.y, r.x}), q.dot(quaternion{-r.z, r.w, r.x, r.y}),
		q.dot(quaternion{r.y, -r.x, r.w, r.z}), q.dot(r.inverse()),
	}
}

// Matrix is an affine transform: its three axes, and where it puts the origin.
type Matrix struct{ X, Y, Z, Origin Vector }

// MatrixOf returns the matrix of four columns.
func MatrixOf(m *[12]float32) Matrix {
	return Matrix{Vector{m[0], m[1], m[2]}, Vector{m[3], m[4], m[5]}, Vector{m[6], m[7], m[8]}, Vector{m[9], m[10], m[11]}}
}

// Direction transforms v without moving it.
func (m *Matrix) Direction(v Vector) Vector {
	return Vector{m.X.X*v.X + m.Y.X*v.Y + m.Z.X*v.Z, m.X.Y*v.X + m.Y.Y*v.Y + m.Z.Y*v.Z, m.X.Z*v.X + m.Y.Z*v.Y + m.Z.Z*v.Z}
}

// Point transforms v.
func (m *Matrix) Point(v Vector) Vector {
	v = m.Direction(v)
	return Vector{v.X + m.Origin.X, v.Y + m.Origin.Y, v.Z + m.Origin.Z}
}

// follow makes m apply a after itself. It goes row by row, which needs few registers.
func (m *Matrix) follow(a *Matrix) {
	b := *m
	x, y, z := a.X.X, a.Y.X, a.Z.X
	m.X.X, m.Y.X, m.Z.X, m.Origin.X = b.X.dot(x, y, z), b.Y.dot(x, y, z), b.Z.dot(x, y, z), b.Origin.dot(x, y, z)+a.Origin.X
	x, y, z = a.X.Y, a.Y.Y, a.Z.Y
	m.X.Y, m.Y.Y, m.Z.Y, m.Origin.Y = b.X.dot(x, y, z), b.Y.dot(x, y, z), b.Z.dot(x, y, z), b.Origin.dot(x, y, z)+a.Origin.Y
	x, y, z = a.X.Z, a.Y.Z, a.Z.Z
	m.X.Z, m.Y.Z, m.Z.Z, m.Origin.Z = b.X.dot(x, y, z), b.Y.dot(x, y, z), b.Z.dot(x, y, z), b.Origin.dot(x, y, z)+a.Origin.Z
}

func (a Vector) dot(x, y, z float32) float32 { return a.X*x + a.Y*y + a.Z*z }

func (m *Matrix) set(translation Vector, q quaternion, scale Vector) {
	x, y, z := q.x+q.x, q.y+q.y, q.z+q.z
	xx, yy, zz, xy, xz, yz, wx, wy, wz := q.x*x, q.y*y, q.z*z, q.x*y, q.x*z, q.y*z, q.w*x, q.w*y, q.w*z
	m.X = Vector{1 - yy - zz, xy + wz, xz - wy}.times(scale.X)
	m.Y = Vector{xy - wz, 1 - xx - zz, yz + wx}.times(scale.Y)
	m.Z = Vector{xz + wy, yz - wx, 1 - xx - yy}.times(scale.Z)
	m.Origin = translation
}

// Mat4 returns m with its last row.
func (m *Matrix) Mat4() mgl32.Mat4 {
	return mgl32.Mat4{m.X.X, m.X.Y, m.X.Z, 0, m.Y.X, m.Y.Y, m.Y.Z, 0, m.Z.X, m.Z.Y, m.Z.Z, 0, m.Origin.X, m.Origin.Y, m.Origin.Z, 1}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Largest returns the largest magnitude in v. Comparing the bits is quickest.
func (a Vector) Largest() float32 {
	return math.Float32frombits(max(math.Float32bits(a.X)<<1, math.Float32bits(a.Y)<<1, math.Float32bits(a.Z)<<1) >> 1)
}
