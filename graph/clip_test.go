package graph_test

import (
	"math"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

func TestFramesEndAtTheExactEnd(t *testing.T) {
	for _, c := range []struct {
		duration, rate float64
		want           int
	}{
		{1, 30, 31}, {0, 30, 1}, {1.01, 30, 32}, {0.01, 30, 2}, {1, 29.97, 31},
		{float64(float32(0.1)), 30, 4}, {float64(float32(1.0 / 3)), 30, 11}, {float64(float32(3599.1)), 30, 107974},
		{math.NaN(), 30, 1}, {1, 0, 1}, {-1, 30, 1}, {math.Inf(1), 30, 1<<30 + 1},
	} {
		if got := (&graph.Clip{Duration: c.duration, Rate: c.rate}).Frames(); got != c.want {
			t.Errorf("%v s at %v has %d frames, want %d", c.duration, c.rate, got, c.want)
		}
	}
}

func TestLocateClampsAndKnowsTheShortLastInterval(t *testing.T) {
	clip := graph.Clip{Duration: 1.05, Rate: 10}
	for _, c := range []struct {
		seconds  float64
		frame    int
		fraction float64
	}{
		{-1, 0, 0}, {math.NaN(), 0, 0}, {0, 0, 0}, {0.25, 2, 0.5}, {0.95, 9, 0.5}, {1, 10, 0}, {1.04, 10, 0.8},
		{1.05, 11, 0}, {float64(float32(1.05)), 11, 0}, {math.Inf(1), 11, 0},
	} {
		if frame, fraction := clip.Locate(c.seconds); frame != c.frame || !near(float64(fraction), c.fraction) {
			t.Errorf("Locate(%v) = %d, %v; want %d, %v", c.seconds, frame, fraction, c.frame, c.fraction)
		}
	}
	if frame, fraction := (&graph.Clip{Rate: 30}).Locate(1); frame != 0 || fraction != 0 {
		t.Errorf("a pose is at %d, %v", frame, fraction)
	}
}

func TestClipPoseIsOneClipAtFullWeight(t *testing.T) {
	pose := graph.ClipPose(3, 0.5)
	if clip, seconds, weight := pose.At(0); pose.Len() != 1 || clip != 3 || seconds != 0.5 || weight != 1 {
		t.Errorf("got %d entries, starting with %d, %v, %v", pose.Len(), clip, seconds, weight)
	}
}
