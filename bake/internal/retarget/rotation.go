package retarget

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	degree = math.Pi / 180
	// tiny is a length in meters below which a bone has no direction.
	tiny = 1e-9
)

var (
	left    = mgl64.Vec3{1, 0, 0}
	up      = mgl64.Vec3{0, 1, 0}
	forward = mgl64.Vec3{0, 0, 1}
)

func position(m mgl64.Mat4) mgl64.Vec3 { return m.Col(3).Vec3() }

func movedTo(m mgl64.Mat4, p mgl64.Vec3) mgl64.Mat4 {
	m[12], m[13], m[14] = p.Elem()
	return m
}

func transform(m mgl64.Mat4, p mgl64.Vec3) mgl64.Vec3 { return m.Mul4x1(p.Vec4(1)).Vec3() }

func translation(by mgl64.Vec3) mgl64.Mat4 { return mgl64.Translate3D(by.Elem()) }

func scaling(by float64) mgl64.Mat4 { return mgl64.Scale3D(by, by, by) }

// scaleOf returns the mean scale of a matrix.
func scaleOf(m mgl64.Mat4) float64 { return math.Cbrt(math.Abs(m.Mat3().Det())) }

// rotationOf leaves out scale, shear and mirroring. It is the identity for a matrix that flattens.
func rotationOf(m mgl64.Mat4) mgl64.Quat {
	x := unit(m.Col(0).Vec3())
	z := unit(x.Cross(unit(m.Col(1).Vec3())))
	if z == (mgl64.Vec3{}) {
		return mgl64.QuatIdent()
	}
	return mgl64.Mat4ToQuat(mgl64.Mat3FromCols(x, z.Cross(x), z).Mat4()).Normalize()
}

// unit returns zero for a vector that has no direction.
func unit(v mgl64.Vec3) mgl64.Vec3 {
	if length := v.Len(); length > tiny {
		return v.Mul(1 / length)
	}
	return mgl64.Vec3{}
}

// across returns the part of v at right angles to a unit axis.
func across(v, axis mgl64.Vec3) mgl64.Vec3 { return v.Sub(axis.Mul(v.Dot(axis))) }

func angleBetween(a, b mgl64.Vec3) float64 { return math.Atan2(a.Cross(b).Len(), a.Dot(b)) }

func angleOf(q mgl64.Quat) float64 { return 2 * math.Atan2(q.V.Len(), math.Abs(q.W)) }

// turnBetween returns the angle between the rotations of two matrices.
func turnBetween(a, b mgl64.Mat4) float64 {
	return angleOf(rotationOf(a).Mul(rotationOf(b).Conjugate()))
}

// swing returns the least rotation from one direction to another, or the identity if either is zero.
func swing(from, to mgl64.Vec3) mgl64.Quat {
	if from, to = unit(from), unit(to); from.Len()*to.Len() == 0 {
		return mgl64.QuatIdent()
	}
	return mgl64.QuatBetweenVectors(from, to).Normalize()
}

// twist returns the rotation about a unit axis that brings one direction nearest to another.
func twist(from, to, axis mgl64.Vec3) mgl64.Quat {
	from, to = across(from, axis), across(to, axis)
	return mgl64.QuatRotate(math.Atan2(from.Cross(to).Dot(axis), from.Dot(to)), axis)
}

// about returns a rotation around a point.
func about(q mgl64.Quat, pivot mgl64.Vec3) mgl64.Mat4 {
	return movedTo(q.Mat4(), pivot.Sub(q.Rotate(pivot)))
}

// squared returns the nearest of the 24 rotations that keep each axis on an axis.
func squared(q mgl64.Quat) mgl64.Quat {
	best := mgl64.QuatIdent()
	faces := []mgl64.Vec3{up, up.Mul(-1), left, left.Mul(-1), forward, forward.Mul(-1)}
	for _, x := range faces {
		for _, y := range faces {
			if x.Dot(y) != 0 {
				continue
			}
			if r := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(x, y, x.Cross(y)).Mat4()); math.Abs(r.Dot(q)) > math.Abs(best.Dot(q)) {
				best = r
			}
		}
	}
	return best
}
