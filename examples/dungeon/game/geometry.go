package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// forward returns the way that a character of this yaw faces.
func forward(yaw float64) mgl32.Vec3 {
	sin, cos := math.Sincos(yaw)
	return mgl32.Vec3{float32(sin), 0, float32(cos)}
}

// heading returns the yaw that faces along v.
func heading(v mgl32.Vec3) float64 { return math.Atan2(float64(v[0]), float64(v[2])) }

// angle returns the shorter turn from one yaw to another.
func angle(from, to float64) float64 { return math.Remainder(to-from, 2*math.Pi) }

// turn moves a yaw toward another for one tick, at a rate in radians a second.
func turn(from, to, rate float64) float64 {
	return from + mgl64.Clamp(angle(from, to), -rate*tick, rate*tick)
}

// ease moves a value toward another for one tick, at a rate for each second.
func ease(from, to, rate float64) float64 { return mgl64.Clamp(to, from-rate*tick, from+rate*tick) }

func distance(a, b mgl32.Vec3) float32 { return a.Sub(b).Len() }

func raised(at mgl32.Vec3, height float32) mgl32.Vec3 { return at.Add(mgl32.Vec3{0, height, 0}) }
