package pose

import "math"

// Quaternion is a rotation. See [Vector] for why it is not mathgl's.
type Quaternion struct{ x, y, z, w float32 }

var identity = Quaternion{w: 1}

// QuaternionOf takes x, y, z and w.
func QuaternionOf(q *[4]float32) Quaternion { return Quaternion{q[0], q[1], q[2], q[3]} }

// Array returns x, y, z and w.
func (q Quaternion) Array() [4]float32 { return [4]float32{q.x, q.y, q.z, q.w} }

func (q Quaternion) put(a *[4]float32) { a[0], a[1], a[2], a[3] = q.x, q.y, q.z, q.w }

func (q Quaternion) axis() Vector { return Vector{q.x, q.y, q.z} }

func quaternionFrom(axis Vector, w float32) Quaternion { return Quaternion{axis.X, axis.Y, axis.Z, w} }

// Times returns k*q.
func (q Quaternion) Times(k float32) Quaternion {
	return Quaternion{float32(q.x * k), float32(q.y * k), float32(q.z * k), float32(q.w * k)}
}

// Plus returns q + k*r.
func (q Quaternion) Plus(r Quaternion, k float32) Quaternion {
	return Quaternion{q.x + float32(r.x*k), q.y + float32(r.y*k), q.z + float32(r.z*k), q.w + float32(r.w*k)}
}

// lerp returns what is a fraction of the way from q to r, in a straight line.
func (q Quaternion) lerp(r Quaternion, fraction float32) Quaternion {
	return q.Plus(Quaternion{r.x - q.x, r.y - q.y, r.z - q.z, r.w - q.w}, fraction)
}

// Dot returns the dot product.
func (q Quaternion) Dot(r Quaternion) float32 {
	return (float32(q.x*r.x) + float32(q.y*r.y)) + (float32(q.z*r.z) + float32(q.w*r.w))
}

// normalized is a quicker Unit. It stays finite for a quaternion of zeros, which only a damaged file has.
func (q Quaternion) normalized() Quaternion { return q.Times(1 / sqrt(q.Dot(q)+1e-30)) }

// Unit returns the identity for a quaternion that has no direction.
func (q Quaternion) Unit() Quaternion {
	if square := q.Dot(q); square > 1e-30 && square <= math.MaxFloat32 {
		return q.Times(1 / sqrt(square))
	}
	return identity
}

func (q Quaternion) inverse() Quaternion { return Quaternion{-q.x, -q.y, -q.z, q.w} }

// After returns the rotation by r and then by q.
func (q Quaternion) After(r Quaternion) Quaternion {
	return Quaternion{
		q.Dot(Quaternion{r.w, r.z, -r.y, r.x}), q.Dot(Quaternion{-r.z, r.w, r.x, r.y}),
		q.Dot(Quaternion{r.y, -r.x, r.w, r.z}), q.Dot(r.inverse()),
	}
}

// Rotate returns a turned by q.
func (q Quaternion) Rotate(a Vector) Vector {
	t := q.axis().Cross(a).Times(2)
	return a.Plus(t, q.w).Add(q.axis().Cross(t))
}

// part returns a fraction of q, the shortest way round.
func (q Quaternion) part(fraction float64) Quaternion {
	if q.w < 0 {
		q = q.Times(-1)
	}
	return About(q.axis().Unit(), float64(2*Atan2(q.axis().Length(), q.w)*fraction))
}

// About returns the rotation about a unit axis by an angle.
func About(axis Vector, angle float64) Quaternion {
	sin, cos := sincos(angle / 2)
	return quaternionFrom(axis.Times(float32(sin)), float32(cos))
}

// Swing returns the least rotation from one unit vector to another.
func Swing(from, to Vector) Quaternion {
	if w := 1 + from.Dot(to); w > 1e-6 {
		return quaternionFrom(from.Cross(to), w).Unit()
	}
	return quaternionFrom(from.Perpendicular(), 0).Unit()
}

// Perpendicular returns a unit vector at right angles to a.
func (a Vector) Perpendicular() Vector {
	if abs(a.X) > abs(a.Z) {
		return Vector{-a.Y, a.X, 0}.Unit()
	}
	return Vector{0, -a.Z, a.Y}.Unit()
}

// RotationOfAxes returns the rotation that takes +Y to y, and +Z as near to z as it can.
func RotationOfAxes(y, z Vector) Quaternion {
	y = y.Unit()
	x := y.Cross(z.Unit()).Unit()
	z = x.Cross(y)
	// Each row is the quaternion times one of its components, so the largest is the most precise.
	best, most := identity, float32(0)
	for i, q := range [...]Quaternion{
		{1 + x.X - y.Y - z.Z, x.Y + y.X, x.Z + z.X, y.Z - z.Y},
		{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z},
		{x.Z + z.X, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X},
		{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z},
	} {
		if size := q.Array()[i]; size > most {
			best, most = q, size
		}
	}
	return best.Unit()
}
