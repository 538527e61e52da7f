package fbx

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// rotationOrder names the axes of Euler angles in the order that they apply.
type rotationOrder uint8

const (
	orderXYZ rotationOrder = iota
	orderXZY
	orderYZX
	orderYXZ
	orderZXY
	orderZYX
)

var orderAxes = [...][3]int{
	orderXYZ: {0, 1, 2}, orderXZY: {0, 2, 1}, orderYZX: {1, 2, 0},
	orderYXZ: {1, 0, 2}, orderZXY: {2, 0, 1}, orderZYX: {2, 1, 0},
}

// matrix returns the rotation by the given degrees about X, Y and Z.
func (o rotationOrder) matrix(degrees mgl64.Vec3) mgl64.Mat3 {
	m := mgl64.Ident3()
	for _, axis := range orderAxes[o] {
		if degrees[axis] == 0 {
			continue
		}
		sin, cos := math.Sincos(mgl64.DegToRad(degrees[axis]))
		u, v := (axis+1)%3, (axis+2)%3
		for c := 0; c < 9; c += 3 {
			m[c+u], m[c+v] = cos*m[c+u]-sin*m[c+v], sin*m[c+u]+cos*m[c+v]
		}
	}
	return m
}

func (o rotationOrder) quaternion(degrees mgl64.Vec3) mgl64.Quat {
	return mgl64.Mat4ToQuat(o.matrix(degrees).Mat4())
}

// angles is the inverse of quaternion.
func (o rotationOrder) angles(q mgl64.Quat) (degrees mgl64.Vec3) {
	m := q.Normalize().Mat4()
	i, j, k := orderAxes[o][0], orderAxes[o][1], orderAxes[o][2]
	sign := 1.0
	if j != (i+1)%3 {
		sign = -1
	}
	cos := math.Hypot(m.At(i, i), m.At(j, i))
	degrees[j] = math.Atan2(-sign*m.At(k, i), cos)
	if cos > 1e-8 {
		degrees[i] = math.Atan2(sign*m.At(k, j), m.At(k, k))
		degrees[k] = math.Atan2(sign*m.At(j, i), m.At(i, i))
	} else { // The first and last axes coincide.
		degrees[i] = math.Atan2(-sign*m.At(j, k), m.At(j, j))
	}
	return degrees.Mul(180 / math.Pi)
}
