package pose

import "math"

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

func (q quaternion) inverse() quaternion { return quaternion{q.v.scale(-1), q.w} }

func (q quaternion) rotate(a vector) vector {
	t := q.v.cross(a).scale(2)
	return a.add(t.scale(q.w)).add(q.v.cross(t))
}

// part returns a fraction of q, the shortest way round.
func (q quaternion) part(fraction float64) quaternion {
	if q.w < 0 {
		q = quaternion{q.v.scale(-1), -q.w}
	}
	return about(q.v.unit(), float64(2*atan2(q.v.length(), q.w)*fraction))
}

// about returns the rotation about a unit axis by an angle within a full turn.
func about(axis vector, angle float64) quaternion {
	sin, cos := sincos(angle / 2)
	return quaternion{axis.scale(sin), cos}
}
