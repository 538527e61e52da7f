package plan

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestAClockRoundsToTheNearestOfItsSteps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		c, shift := newClock(pick[float32](random, 1, 12, 30, 375), 3*random.Float32(), random.IntN(2) == 0), uint8(random.IntN(8))
		seconds, least := c.duration*random.Float32(), math.Inf(1)
		for n := range c.count(shift) {
			if c.levelOf(c.nth(n, shift)) < shift {
				t.Fatalf("%+v: step %d is not of level %d", c, c.nth(n, shift), shift)
			}
			least = min(least, math.Abs(float64(c.from(c.seconds(c.nth(n, shift)), seconds))))
		}
		if step := c.step(seconds, shift, 0); math.Abs(float64(c.from(c.seconds(step), seconds))) > least+0.011/float64(c.rate) {
			t.Fatalf("%+v: at level %d, %v s rounds to step %d, but another is within %v s", c, shift, seconds, step, least)
		}
	}
}

func TestATiltAndAYawMakeUpTheirRotation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 500 {
		axis := mgl32.Vec3{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}.Normalize()
		m := mgl32.HomogRotate3D(7*random.Float32(), axis).Mat3().Mul3(mgl32.Diag3(mgl32.Vec3{float32(1 - 2*(i%2)), 1, 1}))
		tilt, yaw := split(m)
		if got := tilt.then(yaw); !got.ApproxFuncEqual(m, func(a, b float32) bool { return math.Abs(float64(a-b)) < 2e-3 }) {
			t.Fatalf("%v comes back as %v", m, got)
		}
	}
}

func TestARoundedSizeIsMagnifiedByAQuarterAtMost(t *testing.T) {
	was := float32(0)
	for n := range 2000 {
		size := float32(math.Exp(4 * math.Sin(float64(n)/200)))
		if was = roundSize(size, was); size > maxMagnify*was || size*maxShrink < was {
			t.Fatalf("%v is rounded to %v", size, was)
		}
	}
}
