package scenetest

import (
	"math"
	"slices"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// MustKeepPromises panics if a valid scene is not as its types say, which is a fault in its importer.
// Pose finds the indices that are out of range.
func MustKeepPromises(s *scene.Scene) {
	seen := map[[2]string]bool{}
	unique := func(kind, name string) {
		must(name != "" && !seen[[2]string{kind, name}], "unique names")
		seen[[2]string{kind, name}] = true
	}
	for i, n := range s.Nodes {
		unique("node", n.Name)
		must(n.Parent >= -1 && n.Parent < i, "parents first")
	}
	for _, c := range s.Clips {
		unique("clip", c.Name)
		must(c.Duration >= 0, "a clip's length")
	}
	for _, m := range s.Materials {
		for _, use := range m.Maps {
			must(use.Texture >= -1 && use.Texture < len(s.Images) && use.UVSet <= 1, "a map's image")
		}
	}
	for _, p := range s.Parts {
		unique("part", p.Name)
		m := p.Mesh
		for _, n := range []int{len(m.Normals), len(m.Tangents), len(m.UVs[0]), len(m.UVs[1]), len(m.Colors), len(m.DualQuaternion)} {
			must(n == 0 || n == len(m.Positions), "a value for each vertex")
		}
		for _, t := range m.Triangles {
			must(p.Materials[t.Slot] >= -1 && p.Materials[t.Slot] < len(s.Materials), "a triangle's material")
		}
		for _, t := range m.Targets {
			n := len(t.Vertices)
			must(len(t.Positions) == n && (t.Normals == nil || len(t.Normals) == n) && (t.Tangents == nil || len(t.Tangents) == n), "a target's offsets")
			must(slices.IsSorted(t.Vertices) && (n == 0 || int(t.Vertices[n-1]) < len(m.Positions)), "a target's vertices")
		}
		for v := 0; v < len(m.Positions) && p.Skin >= 0; v++ {
			sum, influences := 0.0, m.InfluencesOf(uint32(v))
			for i, in := range influences {
				must(in.Weight <= influences[max(i-1, 0)].Weight, "the heaviest joint first")
				must(!slices.ContainsFunc(influences[:i], func(other scene.Influence) bool { return other.Joint == in.Joint }), "distinct joints")
				sum += float64(in.Weight)
			}
			must(math.Abs(sum-1) < 1e-4, "weights that sum to 1")
		}
	}
}

func must(kept bool, promise string) {
	if !kept {
		panic("the scene breaks its promise of " + promise)
	}
}
