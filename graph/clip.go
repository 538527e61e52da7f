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
	// Speed is the natural speed over the ground in meters a second, also for a
	// walk on the spot. It is 0 for a clip that does not stride, such as an idle.
	Speed float64
	// RootMotion is nil, or holds for each frame the displacement since frame 0
	// that was taken out of the vertices, in model space.
	RootMotion []mgl32.Vec3
	// RootRotation is nil, or goes with RootMotion and holds for each frame the
	// turn about +Y since frame 0 that was taken out, in radians. It is not wrapped.
	RootRotation []float32
	// UnkeyedMorphs names the morph targets that other clips move and this one has
	// no track for. A layer that plays the clip leaves them alone.
	UnkeyedMorphs []string
	// Steps are the times, ascending, at which the pose jumps, as stepped keys
	// make it. The frames on either side of one are never blended.
	Steps []float32
	// Empty marks a take that moves nothing.
	Empty bool
	// Default marks the clip in which a graph without states starts. If no clip
	// has it, such a graph starts in the first that is not Empty.
	Default bool
}

// Event is a named time in a clip, or a window of time.
type Event struct {
	Name string
	Time float64 // seconds, from 0 to the clip's Duration
	// Duration is how many seconds the event stays open for [Player.InEvent]. In a
	// loop, a window that runs past the end goes on at the start.
	Duration float64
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
