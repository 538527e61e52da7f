package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
)

// transform is a node's place in its parent.
type transform struct {
	translation, scale mgl64.Vec3
	rotation           mgl64.Vec4 // x, y, z, w
}

var identity = transform{scale: mgl64.Vec3{1, 1, 1}, rotation: mgl64.Vec4{3: 1}}

// transformOf returns a node's transform both ways. A matrix is taken apart since
// some files animate such a node, although glTF forbids it.
func transformOf(n *gltf.Node) (transform, mgl64.Mat4) {
	if n.Matrix == gltf.DefaultMatrix {
		t := transform{n.Translation, n.Scale, n.Rotation}
		return t, t.matrix()
	}
	m, basis := mgl64.Mat4(n.Matrix), mgl64.Ident4()
	m.SetRow(3, mgl64.Vec4{3: 1})
	t := transform{translation: m.Col(3).Vec3()}
	t.scale[0], t.scale[1], t.scale[2] = mgl64.Extract3DScale(m)
	if m.Det() < 0 {
		t.scale[0] = -t.scale[0]
	}
	for c, s := range t.scale {
		if s != 0 {
			basis.SetCol(c, m.Col(c).Mul(1/s))
		}
	}
	q := mgl64.Mat4ToQuat(basis)
	t.rotation = q.V.Vec4(q.W)
	return t, m
}

func (t *transform) matrix() mgl64.Mat4 {
	q := unitRotation(t.rotation)
	m := mgl64.Quat{W: q[3], V: q.Vec3()}.Mat4()
	for i := range 12 {
		m[i] *= t.scale[i/4]
	}
	copy(m[12:], t.translation[:])
	return m
}

func unitRotation(q mgl64.Vec4) mgl64.Vec4 {
	if length := q.Len(); length > 0 {
		return q.Mul(1 / length)
	}
	return identity.rotation
}

// slerp turns the short way. mathgl's is linear for angles of up to 3.6 degrees.
func slerp(a, b mgl64.Vec4, t float64) mgl64.Vec4 {
	// The sign is taken first: in a half turn, rounding the keys could change it.
	if a.Dot(b) < 0 {
		b = b.Mul(-1)
	}
	a, b = unitRotation(a), unitRotation(b)
	wa, wb := 1-t, t
	if cos := a.Dot(b); cos < 1-1e-6 {
		angle := math.Acos(max(cos, -1))
		wa, wb = math.Sin(wa*angle), math.Sin(wb*angle) // matrix divides by the length
	}
	return a.Mul(wa).Add(b.Mul(wb))
}
