package bake

import (
	"context"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/frames"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/parallel"
	"github.com/ebitenvat/vat/graph"
)

// findSteps marks where each clip jumps, so that playback does not blend across it.
func findSteps(ctx context.Context, clips []graph.Clip, t *frames.Timeline, f *figure) error {
	nodes := f.shownNodes()
	return parallel.For(ctx, len(t.Clips), func(i int) error {
		c := &t.Clips[i]
		times := make([]float64, c.Frames())
		for frame := range times {
			times[frame] = c.Time(frame)
		}
		c.Steps = motion.NewStepFinder(f.scene, nodes, f.size).Find(c.Motion, times)
		clips[i].Steps = c.Steps
		return nil
	})
}

// shownNodes returns the nodes that move a vertex or a socket. A rig's controls may jump unseen.
func (f *figure) shownNodes() []int {
	nodes := f.socketNodes()
	for _, part := range f.ownParts() {
		if part.Skin < 0 {
			nodes = append(nodes, part.Node)
			continue
		}
		joints := f.scene.Skins[part.Skin].Joints
		used := make([]bool, len(joints))
		for _, influence := range part.Mesh.Influences {
			if !used[influence.Joint] {
				used[influence.Joint], nodes = true, append(nodes, joints[influence.Joint])
			}
		}
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}
