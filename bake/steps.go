package bake

import (
	"context"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/parallel"
)

// findSteps marks where each clip jumps, so that playback does not blend across it.
func (p *plan) findSteps(ctx context.Context) error {
	nodes := p.shownNodes()
	return parallel.For(ctx, len(p.timeline.Clips), func(i int) error {
		c := &p.timeline.Clips[i]
		times := make([]float64, c.Frames())
		for frame := range times {
			times[frame] = c.Time(frame)
		}
		c.Steps = motion.NewStepFinder(p.scene, nodes, p.size).Find(c.Motion, times)
		p.data.Clips[i].Steps = c.Steps
		return nil
	})
}

// shownNodes returns the nodes that move a vertex or a socket. A rig's controls may jump unseen.
func (p *plan) shownNodes() []int {
	nodes := mapped(p.sockets, func(s socket) int { return s.node })
	for _, part := range p.ownParts() {
		if part.Skin < 0 {
			nodes = append(nodes, part.Node)
			continue
		}
		joints := p.scene.Skins[part.Skin].Joints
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
