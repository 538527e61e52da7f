// Package frames samples clips into the texels of pages, and measures what that loses.
package frames

import (
	"context"
	"runtime"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/parallel"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
)

// Clip is a clip to bake.
type Clip struct {
	graph.Clip
	Motion scene.Motion
	// AutoRate says that Rate is only where the search for a rate starts, and
	// OwnRate that it was given for this clip rather than for all.
	AutoRate, OwnRate bool
}

// Times returns when each frame is.
func (c *Clip) Times() []float64 { return lists.Map(lists.Count[int](c.Frames()), c.Time) }

// Time returns when a frame is.
func (c *Clip) Time(frame int) float64 {
	if frame > 0 && frame >= c.Frames()-1 {
		return c.Duration
	}
	return float64(frame) / c.Rate
}

// Timeline numbers the frames of clips, one clip after another.
type Timeline struct {
	Clips []Clip
	First []int // the first frame of each clip, and then their total
}

// NewTimeline returns the timeline of clips.
func NewTimeline(clips []Clip) *Timeline {
	t := &Timeline{Clips: clips, First: make([]int, len(clips)+1)}
	for i := range clips {
		t.First[i+1] = t.First[i] + clips[i].Frames()
	}
	return t
}

// Descriptions returns the clips without their motion.
func (t *Timeline) Descriptions() []graph.Clip {
	return lists.Map(t.Clips, func(c Clip) graph.Clip { return c.Clip })
}

// Len returns the number of frames.
func (t *Timeline) Len() int { return t.First[len(t.Clips)] }

// Locate returns the clip of a frame, and the frame's number in it.
func (t *Timeline) Locate(frame int) (clip, number int) {
	next, _ := slices.BinarySearch(t.First, frame+1)
	return next - 1, frame - t.First[next-1]
}

// Sample overwrites p with the pose of a frame.
func (t *Timeline) Sample(frame int, p *scene.Pose) {
	clip, number := t.Locate(frame)
	t.Clips[clip].Motion.Sample(t.Clips[clip].Time(number), p)
}

// Spread returns at most limit frames, evenly spread.
func (t *Timeline) Spread(limit int) []int {
	frames := make([]int, min(limit, t.Len()))
	for i := range frames {
		frames[i] = int(int64(i) * int64(t.Len()) / int64(len(frames)))
	}
	return frames
}

// EachPose visits the pose of every frame, on every core.
func (t *Timeline) EachPose(ctx context.Context, s *scene.Scene, visit func(frame int, p *scene.Pose)) error {
	return parallel.ForEach(ctx, t.Len(), func() func(int) error {
		p := s.NewPose()
		return func(frame int) error {
			t.Sample(frame, p)
			visit(frame, p)
			return nil
		}
	})
}

// run is some consecutive frames of one clip.
type run struct {
	clip, start, end int // the frames are the timeline's
}

// runs cuts the timeline into enough pieces to keep every core busy.
func (t *Timeline) runs() (runs []run) {
	length := min(max(t.Len()/(4*runtime.GOMAXPROCS(0)), 1), 32)
	for clip := range t.Clips {
		for start := t.First[clip]; start < t.First[clip+1]; start += length {
			runs = append(runs, run{clip, start, min(start+length, t.First[clip+1])})
		}
	}
	return runs
}
