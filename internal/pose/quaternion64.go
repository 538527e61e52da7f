package pose

import "math"

type quaternion64 struct {
	v vector
	w float64
}

var identity = quaternion64{w: 1}

func widen(q [4]float32) quaternion64 {
	return quaternion64{vector{float64(q[0]), float64(q[1]), float64(q[2])}, float64(q[3])}
}

func (q quaternion64) narrow() [4]float32 {
	return [4]float32{float32(q.v[0]), float32(q.v[1]), float32(q.v[2]), float32(q.w)}
}

// mul returns the rotation by r and then by q.
func (q quaternion64) mul(r quaternion64) quaternion64 {
	return quaternion64{r.v.scale(q.w).add(q.v.scale(r.w)).add(q.v.cross(r.v)), float64(q.w*r.w) - q.v.dot(r.v)}
}

// unit returns the identity for a quaternion that has no direction.
func (q quaternion64) unit() quaternion64 {
	length := math.Sqrt(q.v.dot(q.v) + float64(q.w*q.w))
	if !(length > 0 && length <= math.MaxFloat64) {
		return identity
	}
	return quaternion64{q.v.scale(1 / length), q.w / length}
}

func (q quaternion64) inverse() quaternion64 { return quaternion64{q.v.scale(-1), q.w} }

func (q quaternion64) rotate(a vector) vector {
	t := q.v.cross(a).scale(2)
	return a.add(t.scale(q.w)).add(q.v.cross(t))
}

// part returns a fraction of q, the shortest way round.
func (q quaternion64) part(fraction float64) quaternion64 {
	if q.w < 0 {
		q = quaternion64{q.v.scale(-1), -q.w}
	}
	return about(q.v.unit(), float64(2*atan2(q.v.length(), q.w)*fraction))
}

// about returns the rotation about a unit axis by an angle within a full turn.
func about(axis vector, angle float64) quaternion64 {
	sin, cos := sincos(angle / 2)
	return quaternion64{axis.scale(sin), cos}
}
