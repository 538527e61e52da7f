package pose

import "github.com/go-gl/mathgl/mgl32"

// mountKey is a matrix in a form that blends: a rotation, and a matrix with the
// translation and the stretch that is left, which holds any scale, mirroring and shear.
type mountKey struct {
	rotation Quaternion
	rest     Matrix
}

func mountKeys(frames []mgl32.Mat4) []mountKey {
	keys := make([]mountKey, len(frames))
	// A frame scaled to nothing has no rotation, so it borrows a neighbor's.
	rotation := identity
	for i := range frames {
		if q, ok := Affine(&frames[i]).rotation(); ok {
			rotation = q
			break
		}
	}
	for i := range frames {
		m := Affine(&frames[i])
		if q, ok := m.rotation(); ok {
			rotation = q
		}
		back := rotation.inverse()
		keys[i] = mountKey{rotation, Matrix{back.Rotate(m.X), back.Rotate(m.Y), back.Rotate(m.Z), m.Origin}}
	}
	return keys
}

// rotation keeps the directions of Y, along which bones point, and then of Z,
// so a mirror always ends up on X. It needs two axes that are not zero.
func (m Matrix) rotation() (Quaternion, bool) {
	const parallel = 1e-5
	x, y, z := m.X.Unit(), m.Y.Unit(), m.Z.Unit()
	if y == (Vector{}) {
		y = z.Cross(x)
	}
	if y.Cross(z).Length() <= parallel {
		z = x.Cross(y)
	}
	return RotationOfAxes(y, z), y.Cross(z).Length() > parallel
}

// include adds weight times the key that is t of the way from a to b.
func (k *mountKey) include(a, b *mountKey, t, weight float32) {
	wa, wb := float32(weight*(1-t)), float32(weight*t)
	m, p, q := &k.rest, &a.rest, &b.rest
	m.X, m.Y, m.Z = m.X.Plus(p.X, wa).Plus(q.X, wb), m.Y.Plus(p.Y, wa).Plus(q.Y, wb), m.Z.Plus(p.Z, wa).Plus(q.Z, wb)
	m.Origin = m.Origin.Plus(p.Origin, wa).Plus(q.Origin, wb)
	// A quaternion and its negative are one rotation; take the shorter way.
	if a.rotation.Dot(b.rotation) < 0 {
		wb = -wb
	}
	part, sign := a.rotation.Times(wa).Plus(b.rotation, wb), float32(1)
	if part.Dot(k.rotation) < 0 {
		sign = -1
	}
	k.rotation = k.rotation.Plus(part, sign)
}

func (k *mountKey) matrix() Matrix {
	q, m := k.rotation.Unit(), &k.rest
	return Matrix{q.Rotate(m.X), q.Rotate(m.Y), q.Rotate(m.Z), m.Origin}
}
