package crowd

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"
)

func TestEveryStepOfALevelIsOneOfTheFinerLevels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		duration := rapid.Float32Range(0.01, 20).Draw(t, "duration")
		seconds := duration * rapid.Float32Range(0, 1).Draw(t, "progress")
		coarse := clock{30, uint8(rapid.IntRange(0, 6).Draw(t, "shift"))}
		step := coarse.step(seconds, duration)
		rounded := coarse.seconds(step, duration)
		if off, half := abs(rounded-seconds), float32(int(1)<<coarse.shift)/60; off > half+1e-5 {
			t.Fatalf("%v s is rounded to %v", seconds, rounded)
		}
		for shift := range coarse.shift {
			if again := (clock{30, shift}).step(rounded, duration); again != step {
				t.Fatalf("step %d is %d at level %d", step, again, shift)
			}
		}
	})
}

func TestTheRungOfASizeMagnifiesItByAQuarterAtMost(t *testing.T) {
	for size := float32(0.01); size < 1000; size *= 1.013 {
		own := rungOf(size).size()
		if !onRung(size, own) || size > 1.25*own || own > 1.26*size {
			t.Fatalf("size %v is on the rung of %v", size, own)
		}
		if onRung(own*1.251, own) {
			t.Fatalf("the rung of %v holds a size that magnifies it too much", own)
		}
	}
}

func TestTiltsRoundToNearRotations(t *testing.T) {
	const c = compass(32)
	for i := range 500 {
		axis := mgl32.Vec3{float32(i%7) - 3.1, float32(i%5) - 2, float32(i%3) - 1}.Normalize()
		m := mgl32.HomogRotate3D(float32(i)*0.37, axis).Mat3().Mul(float32(1 - 2*(i%2)))
		tilt, yaw := c.split(m)
		got := c.matrix(c.nearest(c.measure(yaw), 0), tilt)
		// The trace of the rotation between them is 1 + 2 cos(angle).
		if angle := math.Acos(min(float64(got.Transpose().Mul3(m).Trace()-1)/2, 1)); !(angle < 0.3) {
			t.Fatalf("%v rounds to %v, %.2f radians away", m, got, angle)
		}
	}
}
