package pose

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Vector, Quaternion and Matrix take the place of mathgl's types for two reasons.
// They are structs, which the compiler keeps in registers as it does not arrays.
// And they convert every product before adding it. Otherwise arm64 would fuse the
// two operations, and a replay would not give the same bits there.

// Vector is a point or a direction.
type Vector struct{ X, Y, Z float32 }

// VectorOf converts v.
func VectorOf(v mgl32.Vec3) Vector { return Vector{v[0], v[1], v[2]} }

// Vec3 converts a.
func (a Vector) Vec3() mgl32.Vec3 { return mgl32.Vec3{a.X, a.Y, a.Z} }

// put is quicker than assigning Vec3.
func (a Vector) put(v *[3]float32) { v[0], v[1], v[2] = a.X, a.Y, a.Z }

// Times returns k*a.
func (a Vector) Times(k float32) Vector {
	return Vector{float32(a.X * k), float32(a.Y * k), float32(a.Z * k)}
}

// Plus returns a + k*b.
func (a Vector) Plus(b Vector, k float32) Vector {
	return Vector{a.X + float32(b.X*k), a.Y + float32(b.Y*k), a.Z + float32(b.Z*k)}
}

// Add returns a + b.
func (a Vector) Add(b Vector) Vector { return Vector{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Minus returns a - b.
func (a Vector) Minus(b Vector) Vector { return Vector{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Lerp returns the point that is a fraction of the way from a to b.
func (a Vector) Lerp(b Vector, fraction float32) Vector { return a.Plus(b.Minus(a), fraction) }

// Dot returns the dot product.
func (a Vector) Dot(b Vector) float32 { return float32(a.X*b.X) + float32(a.Y*b.Y) + float32(a.Z*b.Z) }

// Cross returns the cross product.
func (a Vector) Cross(b Vector) Vector {
	return Vector{float32(a.Y*b.Z) - float32(a.Z*b.Y), float32(a.Z*b.X) - float32(a.X*b.Z), float32(a.X*b.Y) - float32(a.Y*b.X)}
}

// Length returns the length.
func (a Vector) Length() float32 { return sqrt(a.Dot(a)) }

// Unit returns the zero vector for one that has no direction.
func (a Vector) Unit() Vector {
	x, y, z := float64(a.X), float64(a.Y), float64(a.Z) // so that no square overflows
	if length := math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z)); length > 1e-30 && length <= math.MaxFloat64 {
		return a.Times(float32(1 / length))
	}
	return Vector{}
}

// Across returns the part of a that is at right angles to a unit axis.
func (a Vector) Across(axis Vector) Vector { return a.Plus(axis, -a.Dot(axis)) }

// Largest returns the largest magnitude in a. Comparing the bits is quickest.
func (a Vector) Largest() float32 {
	return math.Float32frombits(max(math.Float32bits(a.X)<<1, math.Float32bits(a.Y)<<1, math.Float32bits(a.Z)<<1) >> 1)
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
