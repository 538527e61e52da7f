package sockets

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// Track is pose.Track.
type Track = pose.Track

// NewRigSet is pose.NewMounts.
func NewRigSet(clips []graph.Clip, tracks []Track, rig *pose.Rig) (*Set, error) {
	timings := make([]pose.Timing, len(clips))
	for i, c := range clips {
		timings[i] = pose.Timing{Duration: c.Duration, Rate: c.Rate, Steps: c.Steps}
	}
	return (*Set)(pose.NewMounts(pose.NewTimeline(timings), tracks, rig)), nil
}

// Mount is Model.
func (s *Socket) Mount(p *graph.Pose) (mgl32.Mat4, bool) { return s.Model(p) }
