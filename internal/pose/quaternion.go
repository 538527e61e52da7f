package pose

import "math"

type quaternion struct{ x, y, z, w float32 }

var identity = quaternion{w: 1}

func quaternionOf(q *[4]float32) quaternion { return quaternion{q[0], q[1], q[2], q[3]} }

func (q quaternion) array() [4]float32 { return [4]float32{q.x, q.y, q.z, q.w} }

func (q quaternion) put(a *[4]float32) { a[0], a[1], a[2], a[3] = q.x, q.y, q.z, q.w }

func (q quaternion) axis() Vector { return Vector{q.x, q.y, q.z} }

func quaternionFrom(axis Vector, w float32) quaternion { return quaternion{axis.X, axis.Y, axis.Z, w} }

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

// normalized is a quicker unit. It stays finite for a quaternion of zeros, which only a damaged file has.
func (q quaternion) normalized() quaternion { return q.times(1 / sqrt(q.dot(q)+1e-30)) }

// unit returns the identity for a quaternion that has no direction.
func (q quaternion) unit() quaternion {
	if square := q.dot(q); square > 1e-30 && square <= math.MaxFloat32 {
		return q.times(1 / sqrt(square))
	}
	return identity
}

func (q quaternion) inverse() quaternion { return quaternion{-q.x, -q.y, -q.z, q.w} }

// after returns the rotation by r and then by q.
func (q quaternion) after(r quaternion) quaternion {
	return quaternion{
		q.dot(quaternion{r.w, r.z, -r.y, r.x}), q.dot(quaternion{-r.z, r.w, r.x, r.y}),
		q.dot(quaternion{r.y, -r.x, r.w, r.z}), q.dot(r.inverse()),
	}
}

func (q quaternion) rotate(a Vector) Vector {
	t := q.axis().cross(a).times(2)
	return a.plus(t, q.w).add(q.axis().cross(t))
}

// part returns a fraction of q, the shortest way round.
func (q quaternion) part(fraction float64) quaternion {
	if q.w < 0 {
		q = q.times(-1)
	}
	return about(q.axis().unit(), float64(2*atan2(q.axis().length(), q.w)*fraction))
}

// about returns the rotation about a unit axis by an angle.
func about(axis Vector, angle float64) quaternion {
	sin, cos := sincos(angle / 2)
	return quaternionFrom(axis.times(float32(sin)), float32(cos))
}

// swing returns the least rotation from one unit vector to another.
func swing(from, to Vector) quaternion {
	if w := 1 + from.dot(to); w > 1e-6 {
		return quaternionFrom(from.cross(to), w).unit()
	}
	return quaternionFrom(from.perpendicular(), 0).unit()
}

// perpendicular returns a unit vector at right angles to a.
func (a Vector) perpendicular() Vector {
	if abs(a.X) > abs(a.Z) {
		return Vector{-a.Y, a.X, 0}.unit()
	}
	return Vector{0, -a.Z, a.Y}.unit()
}

// rotationOfAxes returns the rotation that takes +Y to y, and +Z as near to z as it can.
func rotationOfAxes(y, z Vector) quaternion {
	y = y.unit()
	x := y.cross(z.unit()).unit()
	z = x.cross(y)
	// Each row is the quaternion times one of its components, so the largest is the most precise.
	best, most := identity, float32(0)
	for i, q := range [...]quaternion{
		{1 + x.X - y.Y - z.Z, x.Y + y.X, x.Z + z.X, y.Z - z.Y},
		{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z},
		{x.Z + z.X, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X},
		{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z},
	} {
		if size := q.array()[i]; size > most {
			best, most = q, size
		}
	}
	return best.unit()
}
