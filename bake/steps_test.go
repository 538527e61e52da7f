package bake

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestAJumpIsNeverBlended(t *testing.T) {
	// On a frame, between two, just after the start, in the short last interval, and at the end.
	for _, at := range []float64{0.5, 0.3, 0.51, 1e-9, 1.005, 1.01} {
		jumping := func(seconds float64) stance {
			if seconds < at {
				return stance{bend: 0.01 * seconds}
			}
			return stance{bend: 0.01 * seconds, at: mgl64.Vec3{10, 0, 0}}
		}
		for _, mode := range []Mode{ModeVertex, ModeBone} {
			d, _ := mustBake(t, smallTube().clip("jump", 1.01, jumping).model(), &Options{Mode: mode})
			if len(d.Clips[0].Steps) != 1 {
				t.Fatalf("a jump at %g s gave the steps %v", at, d.Clips[0].Steps)
			}
			for _, offset := range []float64{-0.04, -0.017, -1e-4, 0, 1e-4, 0.004, 0.017, 0.04} {
				if seconds := mgl64.Clamp(at+offset, 0, 1.01); seconds != 1e-9 {
					wantStance(t, d, 0, seconds, jumping(seconds))
				}
			}
		}
	}
}

func TestStepsFollowTheClipsEdits(t *testing.T) {
	blink := func(seconds float64) stance {
		return stance{bend: 3 * math.Sin(9*seconds), morph: math.Floor(seconds + 0.25)}
	}
	m := smallTube().withMorph().clip("blink", 2, blink).model()
	d, _ := mustBake(t, m, &Options{Clips: []Clip{{Source: "blink", Frames: &Range{First: 15, Last: 45}}}})
	if steps := d.Clips[0].Steps; len(steps) != 1 || steps[0] != 0.25 {
		t.Errorf("got steps at %v, want one at 0.25 s", steps)
	}
}

func TestSuddenMotionIsNoStep(t *testing.T) {
	snap := func(seconds float64) stance {
		return stance{bend: 3 * math.Sin(40*seconds), at: mgl64.Vec3{mgl64.Clamp(1000*(seconds-0.51), 0, 1), 0, 0}}
	}
	if d, _ := mustBake(t, smallTube().clip("snap", 1, snap).model(), nil); d.Clips[0].Steps != nil {
		t.Errorf("got steps at %v", d.Clips[0].Steps)
	}
}
