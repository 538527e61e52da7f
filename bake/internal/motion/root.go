package motion

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Ground returns the point on the ground under a node.
func Ground(p *scene.Pose, node int) mgl64.Vec3 {
	return mgl64.Vec3{p.World[node][12], 0, p.World[node][14]}
}

func shift(p *scene.Pose, by mgl64.Vec3) {
	for i := range p.World {
		p.World[i][12] += by[0]
		p.World[i][14] += by[2]
	}
}

// Root returns the first of the candidate nodes that travels over the ground, or
// -1. Hips that sway and come back do not travel: holding them would slide the feet.
func Root(s *scene.Scene, c scene.Clip, candidates []int, size float64) int {
	const samples, stride, lunge = 31, 0.002, 0.05 // the last two are shares of the size
	start, p := At(s, c, 0), s.NewPose()
	first := len(candidates)
	for i := 1; i <= samples; i++ {
		c.Motion.Sample(c.Duration*float64(i)/samples, p)
		for j, node := range candidates[:first] {
			if d := Ground(p, node).Sub(Ground(start, node)).Len(); d > lunge*size || i == samples && d > stride*size {
				first = j
				break
			}
		}
	}
	if first == len(candidates) {
		return -1
	}
	return candidates[first]
}

// Trunk returns the nodes that carry most of the parts' vertices, parents first.
// Only these can hold root motion: a swinging arm does not move the character.
func Trunk(s *scene.Scene, parts []scene.Part) (nodes []int) {
	load, total := make([]int, len(s.Nodes)), 0
	for _, part := range parts {
		total += len(part.Mesh.Positions)
		for v := range part.Mesh.Positions {
			load[part.Bone(s, part.MainBone(uint32(v))).Node]++
		}
	}
	for node, n := range slices.Backward(s.Nodes) {
		if n.Parent >= 0 {
			load[n.Parent] += load[node]
		}
	}
	joints := s.Joints()
	for node, n := range s.Nodes {
		if 2*load[node] <= total {
			continue
		}
		// The trunk ends at the hips, where the legs leave it; a large head is no part of it.
		if n.Parent >= 0 && (joints[n.Parent] || len(s.Skins) == 0) && 5*load[node] < 4*load[n.Parent] {
			break
		}
		nodes = append(nodes, node)
	}
	return nodes
}
