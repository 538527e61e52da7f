package pose

import (
	"math"
	"sort"
)

// Timing says when a clip's frames are. graph.Clip describes the fields.
type Timing struct {
	Duration, Rate float64
	Steps          []float32
	UnkeyedMorphs  []string
}

// Frames returns the number of frames, which is at least 1.
func (c *Timing) Frames() int {
	return lastFrame(c.Duration*c.Rate) + 1
}

// lastFrame rounds a length in frames up, but forgives the error of a
// duration that was once a float32.
func lastFrame(length float64) int {
	if !(length > 0) {
		return 0
	}
	length = min(length, 1<<30)
	slack := min(1e-3+float64(length*2e-7), 0.25)
	return int(math.Ceil(length - slack))
}

// Locate returns the frame at or before a time, and how far the time is toward
// the next frame, from 0 to 1. The time is clamped to the clip. The fraction
// is 0 on the last frame. Around one of the Steps it is 0 too, and the frame is
// the one on the time's side of the step.
func (c *Timing) Locate(seconds float64) (frame int, fraction float32) {
	frame, fraction = c.between(seconds)
	if len(c.Steps) > 0 && fraction > 0 {
		return c.hold(frame, fraction, float32(seconds))
	}
	return frame, fraction
}

// hold applies the step that lies after a frame and no later than the next, if there is one.
func (c *Timing) hold(frame int, fraction, seconds float32) (int, float32) {
	start, end := float32(float64(frame)/c.Rate), float32(float64(frame+1)/c.Rate)
	i := sort.Search(len(c.Steps), func(i int) bool { return c.Steps[i] > start })
	switch {
	case i == len(c.Steps) || c.Steps[i] > end && frame+2 < c.Frames():
		return frame, fraction
	case seconds < c.Steps[i]:
		return frame, 0
	}
	return frame + 1, 0
}

func (c *Timing) between(seconds float64) (frame int, fraction float32) {
	at, end := float64(seconds*c.Rate), float64(c.Duration*c.Rate)
	if at >= 0 && at < end-2 && at < 1<<29 {
		frame = int(at)
		return frame, float32(at - float64(frame))
	}
	return locateNearEnd(at, end)
}

func locateNearEnd(at, end float64) (frame int, fraction float32) {
	last := lastFrame(end)
	if !(at > 0) || last == 0 {
		return 0, 0
	}
	// A Pose keeps its times as float32, so the end may arrive a little short.
	if at >= min(end*(1-1e-7), 1<<30) {
		return last, 0
	}
	frame = min(int(at), last-1)
	span := 1.0
	if frame == last-1 {
		span = end - float64(frame)
	}
	return frame, float32((at - float64(frame)) / span)
}
