// Package geom has the plane and projective geometry that the stages of a frame share.
package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Far is beyond any screen, and fits an int on every platform.
const Far = 1 << 28

// Abs is math.Abs for a float32.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Sqrt is math.Sqrt for a float32.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Round returns the nearest whole number. Halves go up, so that moving by a whole pixel changes no rounding.
func Round(x float32) float32 { return float32(math.Floor(float64(x + 0.5))) }

// Sincos is math.Sincos for a float32.
func Sincos(angle float32) (sin, cos float32) {
	s, c := math.Sincos(float64(angle))
	return float32(s), float32(c)
}

// Atan2 is math.Atan2 for float32s.
func Atan2(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

// Angles returns the azimuth of a direction, from +Z toward +X, and its elevation.
func Angles(v mgl32.Vec3) (azimuth, elevation float32) {
	return Atan2(v[0], v[2]), Atan2(v[1], Sqrt(v[0]*v[0]+v[2]*v[2]))
}

// Apply returns a row of a matrix times a point.
func Apply(row *mgl32.Vec4, p *mgl32.Vec3) float32 {
	return row[0]*p[0] + row[1]*p[1] + row[2]*p[2] + row[3]
}

// Along is Apply for a direction.
func Along(row *mgl32.Vec4, v *mgl32.Vec3) float32 { return row[0]*v[0] + row[1]*v[1] + row[2]*v[2] }

// Plane takes (x, y) to the point Corner + x*X + y*Y.
type Plane struct{ Corner, X, Y mgl32.Vec3 }

// Over returns a row as one that applies to the plane's (x, y, 1).
func (p *Plane) Over(row *mgl32.Vec4) mgl32.Vec3 {
	return mgl32.Vec3{Along(row, &p.X), Along(row, &p.Y), Apply(row, &p.Corner)}
}

// Through returns a row that applies after m.
func Through(row *mgl32.Vec4, m *mgl32.Mat4) (r mgl32.Vec4) {
	for i := range r {
		r[i] = row[0]*m[4*i] + row[1]*m[4*i+1] + row[2]*m[4*i+2] + row[3]*m[4*i+3]
	}
	return r
}

// Inverse is Mat3.Inv without its notion of a determinant too small to matter.
func Inverse(m mgl32.Mat3) mgl32.Mat3 {
	a, b, c := m.Cols()
	return mgl32.Mat3FromRows(b.Cross(c), c.Cross(a), a.Cross(b)).Mul(1 / a.Dot(b.Cross(c)))
}

// Stretch returns the length of a matrix's longest column. uneven is about how
// far, as a share of that, the matrix is from turning or mirroring at that scale.
func Stretch(m mgl32.Mat3) (scale, uneven float32) {
	a, b, c := m.Cols()
	x, y, z := a.Len(), b.Len(), c.Len()
	scale = max(x, y, z)
	shear := max(Abs(a.Dot(b)), Abs(b.Dot(c)), Abs(c.Dot(a))) / (scale * scale)
	return scale, 1 - min(x, y, z)/scale + shear
}

// Projection takes points to pixels. In perspective, X and Y are then to be divided by the depth.
type Projection struct {
	X, Y, Depth mgl32.Vec4
	Near        float32
	Perspective bool
}

// Through returns the projection that applies after m.
func (p *Projection) Through(m *mgl32.Mat4) Projection {
	return Projection{Through(&p.X, m), Through(&p.Y, m), Through(&p.Depth, m), p.Near, p.Perspective}
}

// Centered returns the row for X or Y, measured from a pixel coordinate.
func (p *Projection) Centered(row *mgl32.Vec4, origin float32) mgl32.Vec4 {
	if p.Perspective {
		d := &p.Depth
		return mgl32.Vec4{row[0] - origin*d[0], row[1] - origin*d[1], row[2] - origin*d[2], row[3] - origin*d[3]}
	}
	return mgl32.Vec4{row[0], row[1], row[2], row[3] - origin}
}

// Shift moves the picture by some pixels.
func (p *Projection) Shift(by mgl32.Vec2) {
	p.X, p.Y = p.Centered(&p.X, -by[0]), p.Centered(&p.Y, -by[1])
}
