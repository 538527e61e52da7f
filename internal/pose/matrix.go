package pose

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Matrix is an affine transform: its three axes, and where it puts the origin.
type Matrix struct{ X, Y, Z, Origin Vector }

// UnitMatrix changes nothing.
var UnitMatrix = Matrix{X: Vector{X: 1}, Y: Vector{Y: 1}, Z: Vector{Z: 1}}

// MatrixOf returns the matrix of four columns.
func MatrixOf(m *[12]float32) Matrix {
	return Matrix{Vector{m[0], m[1], m[2]}, Vector{m[3], m[4], m[5]}, Vector{m[6], m[7], m[8]}, Vector{m[9], m[10], m[11]}}
}

// Affine returns m without its last row.
func Affine(m *mgl32.Mat4) Matrix {
	return Matrix{Vector{m[0], m[1], m[2]}, Vector{m[4], m[5], m[6]}, Vector{m[8], m[9], m[10]}, Vector{m[12], m[13], m[14]}}
}

// Mat4 returns m with its last row.
func (m *Matrix) Mat4() mgl32.Mat4 {
	return mgl32.Mat4{m.X.X, m.X.Y, m.X.Z, 0, m.Y.X, m.Y.Y, m.Y.Z, 0, m.Z.X, m.Z.Y, m.Z.Z, 0, m.Origin.X, m.Origin.Y, m.Origin.Z, 1}
}

// Placement returns the matrix that scales a character, turns it about +Y and then moves it.
func Placement(position mgl32.Vec3, yaw, scale float64) mgl32.Mat4 {
	sin, cos := sincos(yaw)
	s, c := float32(sin*scale), float32(cos*scale)
	return mgl32.Mat4{c, 0, -s, 0, 0, float32(scale), 0, 0, s, 0, c, 0, position[0], position[1], position[2], 1}
}

// Product is outer.Mul4(inner) for affine matrices, with the same bits on every architecture.
func Product(outer, inner *mgl32.Mat4) mgl32.Mat4 {
	m, a := Affine(inner), Affine(outer)
	m.follow(&a)
	return m.Mat4()
}

// Direction transforms v without moving it.
func (m *Matrix) Direction(v Vector) Vector {
	return Vector{
		float32(m.X.X*v.X) + float32(m.Y.X*v.Y) + float32(m.Z.X*v.Z),
		float32(m.X.Y*v.X) + float32(m.Y.Y*v.Y) + float32(m.Z.Y*v.Z),
		float32(m.X.Z*v.X) + float32(m.Y.Z*v.Y) + float32(m.Z.Z*v.Z),
	}
}

// Point transforms v.
func (m *Matrix) Point(v Vector) Vector { return m.Direction(v).Add(m.Origin) }

// PullPoint undoes Point.
func (m *Matrix) PullPoint(v Vector) Vector { return m.Pull(v.Minus(m.Origin)) }

// Pull undoes Direction. A matrix that scales to nothing gives the zero vector.
func (m *Matrix) Pull(v Vector) Vector {
	volume := m.Volume()
	if abs(volume) < 1e-36 {
		return Vector{}
	}
	return m.adjugate(v).Times(1 / volume)
}

// PullMatrix returns c as seen from within m. It undoes Child.
func (m *Matrix) PullMatrix(c Matrix) Matrix {
	return Matrix{m.Pull(c.X), m.Pull(c.Y), m.Pull(c.Z), m.PullPoint(c.Origin)}
}

func (m *Matrix) adjugate(v Vector) Vector {
	return Vector{m.Y.Cross(m.Z).Dot(v), m.Z.Cross(m.X).Dot(v), m.X.Cross(m.Y).Dot(v)}
}

// pullRotation returns q as seen from within m, which may be mirrored.
func (m *Matrix) pullRotation(q Quaternion) Quaternion {
	return quaternionFrom(m.adjugate(q.axis()).Unit().Times(q.axis().Length()), q.w).Unit()
}

// Volume is the determinant, which is negative if m mirrors.
func (m *Matrix) Volume() float32 { return m.X.Cross(m.Y).Dot(m.Z) }

// Stretch returns the length of the longest axis.
func (m *Matrix) Stretch() float32 { return sqrt(max(m.X.Dot(m.X), m.Y.Dot(m.Y), m.Z.Dot(m.Z))) }

// MeanScale returns the uniform scale that changes volumes as much as m does.
func (m *Matrix) MeanScale() float32 {
	longest := m.Stretch()
	if !(longest > 1e-18) {
		return 0
	}
	share := float64(abs(m.X.Times(1 / longest).Cross(m.Y.Times(1 / longest)).Dot(m.Z.Times(1 / longest))))
	if !(share > 1e-18) {
		return 0
	}
	// Newton's method finds the cube root, as math.Cbrt differs between architectures.
	for root := 1.0; ; {
		next := (root + root + share/float64(root*root)) / 3
		if next > root*(1-1e-9) {
			return float32(longest * float32(math.Min(next, 1)))
		}
		root = next
	}
}

// follow makes m apply a after itself. It goes row by row, which needs few registers.
func (m *Matrix) follow(a *Matrix) {
	b := *m
	row := Vector{a.X.X, a.Y.X, a.Z.X}
	m.X.X, m.Y.X, m.Z.X, m.Origin.X = b.X.Dot(row), b.Y.Dot(row), b.Z.Dot(row), b.Origin.Dot(row)+a.Origin.X
	row = Vector{a.X.Y, a.Y.Y, a.Z.Y}
	m.X.Y, m.Y.Y, m.Z.Y, m.Origin.Y = b.X.Dot(row), b.Y.Dot(row), b.Z.Dot(row), b.Origin.Dot(row)+a.Origin.Y
	row = Vector{a.X.Z, a.Y.Z, a.Z.Z}
	m.X.Z, m.Y.Z, m.Z.Z, m.Origin.Z = b.X.Dot(row), b.Y.Dot(row), b.Z.Dot(row), b.Origin.Dot(row)+a.Origin.Z
}

// Child returns the matrix that c places within m.
func (m *Matrix) Child(c Matrix) Matrix {
	c.follow(m)
	return c
}

func (m *Matrix) set(t *Transform) {
	q := QuaternionOf(&t.Rotation)
	twice := Vector{q.x + q.x, q.y + q.y, q.z + q.z}
	x, w := twice.Times(q.x), twice.Times(q.w)
	yy, yz, zz := float32(q.y*twice.Y), float32(q.y*twice.Z), float32(q.z*twice.Z)
	m.X = Vector{1 - yy - zz, x.Y + w.Z, x.Z - w.Y}.Times(t.Scale[0])
	m.Y = Vector{x.Y - w.Z, 1 - x.X - zz, yz + w.X}.Times(t.Scale[1])
	m.Z = Vector{x.Z + w.Y, yz - w.X, 1 - x.X - yy}.Times(t.Scale[2])
	m.Origin = Vector{t.Translation[0], t.Translation[1], t.Translation[2]}
}

// ScaleAxes scales what m transforms, and leaves its origin.
func (m *Matrix) ScaleAxes(k float32) { m.X, m.Y, m.Z = m.X.Times(k), m.Y.Times(k), m.Z.Times(k) }

// Matrix returns t as a matrix.
func (t *Transform) Matrix() (m Matrix) {
	m.set(t)
	return m
}
