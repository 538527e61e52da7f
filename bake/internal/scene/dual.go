package scene

import "github.com/go-gl/mathgl/mgl64"

// dual is a matrix as a scale followed by a dual quaternion. Shear is lost, as
// it is in the programs that skin this way.
type dual struct {
	rotation, shift mgl64.Quat
	scale           mgl64.Vec3
}

func dualOf(m *affine) dual {
	var d dual
	basis := mgl64.Ident4()
	sign := m.handedness() // a mirror goes into the first axis
	for c := range 3 {
		axis := m.column(c)
		if length := axis.Len(); length > 0 {
			d.scale[c], sign = sign*length, 1
			basis.SetCol(c, axis.Mul(1/d.scale[c]).Vec4(0))
		}
	}
	d.rotation = mgl64.Mat4ToQuat(basis).Normalize()
	d.shift = mgl64.Quat{V: m.column(3).Mul(0.5)}.Mul(d.rotation)
	return d
}

// blendDuals returns the matrix of the weighted sum of the joints, each turned
// the short way from the heaviest.
func blendDuals(joints []dual, influences []Influence) (m affine) {
	var sum dual
	heaviest := joints[influences[0].Joint].rotation
	for _, in := range influences {
		d, w := &joints[in.Joint], float64(in.Weight)
		sum.scale = sum.scale.Add(d.scale.Mul(w))
		if heaviest.Dot(d.rotation) < 0 {
			w = -w
		}
		sum.rotation = sum.rotation.Add(d.rotation.Scale(w))
		sum.shift = sum.shift.Add(d.shift.Scale(w))
	}
	inverse := 1 / sum.rotation.Len()
	basis := sum.rotation.Scale(inverse).Mat4()
	shift := sum.shift.Mul(sum.rotation.Conjugate()).V.Mul(2 * inverse * inverse)
	for i := range 9 {
		m[i] = basis[i/3*4+i%3] * sum.scale[i/3]
	}
	copy(m[9:], shift[:])
	return m
}
