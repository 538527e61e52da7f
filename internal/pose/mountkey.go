package pose

// mountKey is a matrix in a form that blends: a rotation, and a matrix with the
// translation and the stretch that is left, which holds any scale, mirroring and shear.
type mountKey struct {
	rotation quaternion
	rest     Matrix
}

func mountKeys(frames []Matrix) []mountKey {
	keys := make([]mountKey, len(frames))
	// A frame scaled to nothing has no rotation, so it borrows a neighbor's.
	rotation := identity
	for i := range frames {
		if q, ok := frames[i].rotation(); ok {
			rotation = q
			break
		}
	}
	for i := range frames {
		m := &frames[i]
		if q, ok := m.rotation(); ok {
			rotation = q
		}
		back := rotation.inverse()
		keys[i] = mountKey{rotation, Matrix{back.rotate(m.X), back.rotate(m.Y), back.rotate(m.Z), m.Origin}}
	}
	return keys
}

// rotation keeps the directions of Y, along which bones point, and then of Z,
// so a mirror always ends up on X. It needs two axes that are not zero.
func (m *Matrix) rotation() (quaternion, bool) {
	const parallel = 1e-5
	x, y, z := m.X.unit(), m.Y.unit(), m.Z.unit()
	if y == (Vector{}) {
		y = z.cross(x)
	}
	if y.cross(z).length() <= parallel {
		z = x.cross(y)
	}
	return rotationOfAxes(y, z), y.cross(z).length() > parallel
}

// add adds weight times the key that is t of the way from a to b.
func (k *mountKey) add(a, b *mountKey, t, weight float32) {
	wa, wb := float32(weight*(1-t)), float32(weight*t)
	m, p, q := &k.rest, &a.rest, &b.rest
	m.X, m.Y, m.Z = m.X.plus(p.X, wa).plus(q.X, wb), m.Y.plus(p.Y, wa).plus(q.Y, wb), m.Z.plus(p.Z, wa).plus(q.Z, wb)
	m.Origin = m.Origin.plus(p.Origin, wa).plus(q.Origin, wb)
	// A quaternion and its negative are one rotation; take the shorter way.
	if a.rotation.dot(b.rotation) < 0 {
		wb = -wb
	}
	part, sign := a.rotation.times(wa).plus(b.rotation, wb), float32(1)
	if part.dot(k.rotation) < 0 {
		sign = -1
	}
	k.rotation = k.rotation.plus(part, sign)
}

func (k *mountKey) matrix() Matrix {
	q, m := k.rotation.unit(), &k.rest
	return Matrix{q.rotate(m.X), q.rotate(m.Y), q.rotate(m.Z), m.Origin}
}
