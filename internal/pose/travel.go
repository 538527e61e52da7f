package pose

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Travel is root motion: a move, and after it a turn about +Y in radians. Its
// methods give the same bits on every architecture.
type Travel struct{ X, Y, Z, Turn float64 }

// Vec3 returns the move.
func (a Travel) Vec3() mgl32.Vec3 { return mgl32.Vec3{float32(a.X), float32(a.Y), float32(a.Z)} }

// Plus returns a + k*b, number by number.
func (a Travel) Plus(b Travel, k float64) Travel {
	return Travel{a.X + float64(b.X*k), a.Y + float64(b.Y*k), a.Z + float64(b.Z*k), a.Turn + float64(b.Turn*k)}
}

// Turned returns a with its move turned about +Y.
func (a Travel) Turned(angle float64) Travel {
	if angle != 0 {
		sin, cos := sincos(angle)
		a.X, a.Z = float64(cos*a.X)+float64(sin*a.Z), float64(cos*a.Z)-float64(sin*a.X)
	}
	return a
}

// Then returns a followed by b, which is measured from where a ends.
func (a Travel) Then(b Travel) Travel { return a.Plus(b.Turned(a.Turn), 1) }

// Since returns what must follow start to give a.
func (a Travel) Since(start Travel) Travel { return a.Plus(start, -1).Turned(-start.Turn) }

// Repeated returns a whole number of a, one after another. The number may be negative.
func (a Travel) Repeated(times float64) (sum Travel) {
	if a.Turn == 0 {
		return sum.Plus(a, times)
	}
	if times < 0 {
		a = sum.Since(a)
	}
	for left := uint64(min(math.Abs(times), 1<<53)); left > 0; left >>= 1 {
		if left&1 != 0 {
			sum = sum.Then(a)
		}
		a = a.Then(a)
	}
	return sum
}

// Mirrored returns a as m shows it.
func (a Travel) Mirrored(m *Mirror) Travel {
	across := Travel{X: float64(m.Across.X), Z: float64(m.Across.Z)}
	a.Turn = -a.Turn
	return a.Plus(across, -2*(float64(a.X*across.X)+float64(a.Z*across.Z)))
}
