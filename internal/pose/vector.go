package pose

import "math"

// Aims must give the same bits on every architecture, which mathgl does not:
// arm64 fuses a product into a sum unless the product is converted explicitly.

type vector [3]float64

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

type quaternion struct {
	v vector
	w float64
}

var identity = quaternion{w: 1}

func widen(q [4]float32) quaternion {
	return quaternion{vector{float64(q[0]), float64(q[1]), float64(q[2])}, float64(q[3])}
}

func (q quaternion) narrow() [4]float32 {
	return [4]float32{float32(q.v[0]), float32(q.v[1]), float32(q.v[2]), float32(q.w)}
}

// mul returns the rotation by r and then by q.
func (q quaternion) mul(r quaternion) quaternion {
	return quaternion{r.v.scale(q.w).add(q.v.scale(r.w)).add(q.v.cross(r.v)), float64(q.w*r.w) - q.v.dot(r.v)}
}

// unit returns the identity for a quaternion that has no direction.
func (q quaternion) unit() quaternion {
	length := math.Sqrt(q.v.dot(q.v) + float64(q.w*q.w))
	if !(length > 0 && length <= math.MaxFloat64) {
		return identity
	}
	return quaternion{q.v.scale(1 / length), q.w / length}
}
