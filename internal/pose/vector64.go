package pose

import "math"

// Aims must give the same bits on every architecture, which mathgl does not:
// arm64 fuses a product into a sum unless the product is converted explicitly.

type vector [3]float64

func vectorOf(a [3]float32) vector { return vector{float64(a[0]), float64(a[1]), float64(a[2])} }

func (a vector) add(b vector) vector { return vector{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }

func (a vector) sub(b vector) vector { return vector{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }

func (a vector) scale(s float64) vector {
	return vector{float64(a[0] * s), float64(a[1] * s), float64(a[2] * s)}
}

func (a vector) dot(b vector) float64 {
	return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2])
}

func (a vector) cross(b vector) vector {
	return vector{
		float64(a[1]*b[2]) - float64(a[2]*b[1]),
		float64(a[2]*b[0]) - float64(a[0]*b[2]),
		float64(a[0]*b[1]) - float64(a[1]*b[0]),
	}
}

func (a vector) length() float64 { return math.Sqrt(a.dot(a)) }

// unit returns the zero vector for one that has no direction.
func (a vector) unit() vector {
	if length := a.length(); length > 0 && length <= math.MaxFloat64 {
		return a.scale(1 / length)
	}
	return vector{}
}

// across returns the part of a that is at right angles to a unit axis.
func (a vector) across(axis vector) vector { return a.sub(axis.scale(a.dot(axis))) }
