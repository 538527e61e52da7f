package bake

import (
	"context"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/parallel"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
)

// sampleTracks fills in the clips' root motion, and marks where each jumps, so that playback does not blend across it.
func sampleTracks(ctx context.Context, clips []graph.Clip, t *frames.Timeline, edits []*edit, f *figure) error {
	return parallel.For(ctx, len(t.Clips), func(i int) error {
		c := &t.Clips[i]
		c.Steps = motion.NewStepFinder(f.scene, f.hull().Nodes, f.size).Find(c.Motion, c.Times())
		clips[i].Steps = c.Steps
		if path := edits[i].travel; path != nil {
			moves, turns := path.Travel(c.Times())
			if clips[i].RootMotion = lists.Map(moves, surface.Single); path.Turn != 0 {
				clips[i].RootRotation = lists.Map(turns, func(turn float64) float32 { return float32(turn) })
			}
		}
		return nil
	})
}
