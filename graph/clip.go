package graph

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/pose"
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

func (c *Clip) timing() *pose.Timing {
	return &pose.Timing{Duration: c.Duration, Rate: c.Rate, Steps: c.Steps}
}

// Frames returns the number of frames, which is at least 1.
func (c *Clip) Frames() int { return c.timing().Frames() }

// Locate returns the frame at or before a time, and how far the time is toward
// the next frame, from 0 to 1. The time is clamped to the clip. The fraction
// is 0 on the last frame. Around one of the Steps it is 0 too, and the frame is
// the one on the time's side of the step.
func (c *Clip) Locate(seconds float64) (frame int, fraction float32) {
	return c.timing().Locate(seconds)
}
