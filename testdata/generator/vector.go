package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

type (
	vec  = mgl64.Vec3
	vec2 = mgl64.Vec2
	quat = mgl64.Quat
)

var (
	axisX = vec{1, 0, 0}
	axisY = vec{0, 1, 0}
	axisZ = vec{0, 0, 1}
)

// transform is a rotation followed by a translation.
type transform struct {
	position vec
	rotation quat
}

func at(x, y, z float64) transform {
	return transform{vec{x, y, z}, mgl64.QuatIdent()}
}

// pointing returns a transform at from whose +Y points at to.
func pointing(from, to vec) transform {
	return transform{from, mgl64.QuatBetweenVectors(axisY, to.Sub(from))}
}

func (t transform) turned(pitch, yaw, roll float64) transform {
	return transform{t.position, t.rotation.Mul(euler(vec{pitch, yaw, roll}))}
}

func (t transform) apply(p vec) vec {
	return t.rotation.Rotate(p).Add(t.position)
}

// mul returns the transform that applies u, then t.
func (t transform) mul(u transform) transform {
	return transform{t.apply(u.position), t.rotation.Mul(u.rotation)}
}

func (t transform) inverse() transform {
	r := t.rotation.Conjugate()
	return transform{r.Rotate(t.position.Mul(-1)), r}
}

// euler turns degrees of pitch, yaw and roll into a rotation. Pitch tips +Y
// forward and applies first, so that roll and yaw choose the plane of a swing.
func euler(degrees vec) quat {
	r := degrees.Mul(math.Pi / 180)
	return mgl64.QuatRotate(r[1], axisY).Mul(mgl64.QuatRotate(r[2], axisZ)).Mul(mgl64.QuatRotate(r[0], axisX))
}

// sin and cos take whole turns, which is how cycles and lathes count.
func sin(turns float64) float64 { return math.Sin(2 * math.Pi * turns) }
func cos(turns float64) float64 { return math.Cos(2 * math.Pi * turns) }

func lerp(a, b, t float64) float64 { return a + (b-a)*t }
func mix(a, b vec, t float64) vec  { return a.Add(b.Sub(a).Mul(t)) }
func fract(x float64) float64      { return x - math.Floor(x) }

// ramp eases from 0 at x = from to 1 at x = to.
func ramp(from, to, x float64) float64 {
	t := mgl64.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// reject returns the unit vector along the part of v that is square to the unit vector axis.
func reject(v, axis vec) vec {
	return v.Sub(axis.Mul(v.Dot(axis))).Normalize()
}

// snap drops the noise in the last bits, so that equal points compare equal.
func snap(x float64) float32 {
	if r := math.Round(x * (1 << 20)); r != 0 {
		return float32(r / (1 << 20))
	}
	return 0 // never -0
}

func snap3(v vec) [3]float32 { return [3]float32{snap(v[0]), snap(v[1]), snap(v[2])} }

func snapQuat(q quat) [4]float32 {
	q = q.Normalize()
	return [4]float32{snap(q.V[0]), snap(q.V[1]), snap(q.V[2]), snap(q.W)}
}
