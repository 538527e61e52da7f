package sockets

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// key is a matrix in a form that blends: a translation, a rotation, and the
// stretch that is left, which holds any scale, mirroring and shear.
type key struct {
	rotation    mgl32.Quat
	translation mgl32.Vec3
	stretch     mgl32.Mat3
}

func makeKeys(frames []mgl32.Mat4) []key {
	keys := make([]key, len(frames))
	// A frame scaled to nothing has no rotation, so it borrows a neighbor's.
	rotation := mgl64.Ident3()
	for i := range frames {
		if r, ok := rotationOf(linearPart(&frames[i])); ok {
			rotation = r
			break
		}
	}
	for i := range frames {
		linear := linearPart(&frames[i])
		if r, ok := rotationOf(linear); ok {
			rotation = r
		}
		q := mgl64.Mat4ToQuat(rotation.Mat4())
		k := &keys[i]
		k.rotation = mgl32.Quat{W: float32(q.W), V: mgl32.Vec3{float32(q.V[0]), float32(q.V[1]), float32(q.V[2])}}
		k.translation = frames[i].Col(3).Vec3()
		for j, v := range rotation.Transpose().Mul3(linear) {
			k.stretch[j] = float32(v)
		}
	}
	return keys
}

func linearPart(m *mgl32.Mat4) (linear mgl64.Mat3) {
	for i := range linear {
		linear[i] = float64(m[i+i/3])
	}
	return linear
}

// rotationOf keeps the directions of Y, along which bones point, and then of Z,
// so a mirror always ends up on X. It needs two axes that are not zero.
func rotationOf(m mgl64.Mat3) (mgl64.Mat3, bool) {
	x, y, z := m.Cols()
	if y.LenSqr() == 0 {
		y = z.Cross(x)
	}
	side := y.Cross(z)
	if side.LenSqr() <= 1e-12*y.LenSqr()*z.LenSqr() {
		side = y.Cross(x.Cross(y))
	}
	if side.LenSqr() <= 1e-200 {
		return mgl64.Mat3{}, false
	}
	x, y = side.Normalize(), y.Normalize()
	return mgl64.Mat3FromCols(x, y, x.Cross(y)), true
}

// add adds weight times the key that is t of the way from a to b.
func (k *key) add(a, b *key, t, weight float32) {
	wa, wb := weight*(1-t), weight*t
	for i := range k.translation {
		k.translation[i] += a.translation[i]*wa + b.translation[i]*wb
	}
	for i := range k.stretch {
		k.stretch[i] += a.stretch[i]*wa + b.stretch[i]*wb
	}
	// A quaternion and its negative are one rotation; take the shorter way.
	p, q, sum := &a.rotation, &b.rotation, &k.rotation
	if dot(p, q) < 0 {
		wb = -wb
	}
	if dot(sum, p)*wa+dot(sum, q)*wb < 0 {
		wa, wb = -wa, -wb
	}
	sum.W += p.W*wa + q.W*wb
	for i := range sum.V {
		sum.V[i] += p.V[i]*wa + q.V[i]*wb
	}
}

// dot and matrix avoid mathgl's methods, which copy their arrays and cost several times as much.
func dot(p, q *mgl32.Quat) float32 {
	return p.W*q.W + p.V[0]*q.V[0] + p.V[1]*q.V[1] + p.V[2]*q.V[2]
}

func (k *key) matrix() (m mgl32.Mat4) {
	q := &k.rotation
	w, x, y, z := q.W, q.V[0], q.V[1], q.V[2]
	s := 2 / dot(q, q) // never 2/0, as add only ever lengthens the sum
	for col := range 3 {
		a, b, c := k.stretch[3*col], k.stretch[3*col+1], k.stretch[3*col+2]
		tx, ty, tz := s*(y*c-z*b), s*(z*a-x*c), s*(x*b-y*a)
		m[4*col] = a + w*tx + y*tz - z*ty
		m[4*col+1] = b + w*ty + z*tx - x*tz
		m[4*col+2] = c + w*tz + x*ty - y*tx
	}
	m[12], m[13], m[14], m[15] = k.translation[0], k.translation[1], k.translation[2], 1
	return m
}
