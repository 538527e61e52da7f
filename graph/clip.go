package graph

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
)

// Clip describes one baked animation: its timing, without its frames.
type Clip struct {
	Name string
	// Duration is in seconds. A clip of no length is a pose.
	Duration float64
	// Rate is in frames per second. Frame k is at k/Rate seconds, except that
	// the last is at Duration, so the last interval may be shorter.
	Rate float64
	// Loop says whether the clip repeats, unless a state or Play says otherwise.
	Loop   bool
	Events []Event
	// RootMotion is nil, or holds for each frame the displacement since frame 0
	// that was taken out of the vertices, in model space.
	RootMotion []mgl32.Vec3
	// Steps are the times, ascending, at which the pose jumps, as stepped keys
	// make it. The frames on either side of one are never blended.
	Steps []float32
	// Empty marks a take that moves nothing. A graph without states does not start in one.
	Empty bool
}

// Event is a named time in a clip.
type Event struct {
	Name string
	Time float64 // seconds, from 0 to the clip's Duration
}

// Frames returns the number of frames, which is at least 1.
func (c *Clip) Frames() int {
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
func (c *Clip) Locate(seconds float64) (frame int, fraction float32) {
	frame, fraction = c.between(seconds)
	if len(c.Steps) > 0 && fraction > 0 {
		return c.hold(frame, fraction, float32(seconds))
	}
	return frame, fraction
}

// hold applies the step that lies after a frame and no later than the next, if there is one.
func (c *Clip) hold(frame int, fraction, seconds float32) (int, float32) {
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

func (c *Clip) between(seconds float64) (frame int, fraction float32) {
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
