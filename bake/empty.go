package bake

import (
	"context"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/graph"
)

// markEmptyClips marks the still clips before the first that moves, such as the "Take 001" of a Mixamo file,
// so that they do not play by default. It does nothing if the options list the clips.
func markEmptyClips(ctx context.Context, clips []graph.Clip, set *clipSet, f *figure, o *Options) error {
	if len(o.Clips) > 0 && !o.AllClips {
		return nil
	}
	for first := range set.timeline.Clips {
		if set.edits[first].travel != nil || moves(ctx, f, &set.timeline.Clips[first]) {
			for i := range first {
				clips[i].Empty = true
			}
			break
		}
	}
	return ctx.Err()
}

func moves(ctx context.Context, f *figure, c *frames.Clip) bool {
	const unseen = 1e-4 // of the model's size
	pose := motion.At(f.scene, scene.Clip{Motion: c.Motion}, 0)
	ruler := f.newRuler(pose)
	for frame := 1; frame < c.Frames() && ctx.Err() == nil; frame++ {
		if c.Motion.Sample(c.Time(frame), pose); ruler.Distance(pose) > unseen*f.size {
			return true
		}
	}
	return false
}
