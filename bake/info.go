package bake

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
)

// Info describes a model. Its names are the ones that [Options] use.
type Info struct {
	Clips     []ClipInfo // in file order
	Parts     []PartInfo
	Nodes     []string // parents first
	Parents   []int    // for each of Nodes, the index of its parent, or -1
	Joints    []string // the nodes that a skin lists
	Materials []string
	// HiddenParts are those that the file hides.
	HiddenParts []string
	// Min and Max bound the model at rest, in meters.
	Min, Max mgl32.Vec3
	// Warnings name what the file holds that could not be imported.
	Warnings []Warning
	// Files are the paths of all the files that were read, the model's own first.
	Files []string
	// Retargets has an entry for each file that added clips, or parts by its skeleton.
	Retargets []Retarget
}

// ClipInfo describes a clip of a model.
type ClipInfo struct {
	Name     string
	Duration float64
}

// Frames returns how many frames the clip has at a rate, 0 meaning the default.
// An action may range from 0 to one less.
func (c ClipInfo) Frames(rate float64) int {
	return (&graph.Clip{Duration: c.Duration, Rate: cmp.Or(rate, DefaultRate)}).Frames()
}

// PartInfo describes a part of a model.
type PartInfo struct {
	Name                string
	Vertices, Triangles int
	Influences          int // the most joints that move one vertex; 0 in a rigid part
	MorphTargets        int
}

// Info describes m.
func (m *Model) Info() Info {
	s := m.scene
	info := Info{
		Clips: lists.Map(s.Clips, func(c scene.Clip) ClipInfo { return ClipInfo{c.Name, c.Duration} }),
		Parts: lists.Map(s.Parts, describePart),
		Nodes: s.NodeNames(), Materials: materialNames(s), Warnings: slices.Clone(m.warnings),
		Parents: s.Parents(), Retargets: cloneRetargets(m.retargets), Files: distinct(s.Files),
	}
	for node, joint := range s.Joints() {
		if joint {
			info.Joints = append(info.Joints, s.Nodes[node].Name)
		}
	}
	for _, part := range s.Parts {
		if part.Hidden {
			info.HiddenParts = append(info.HiddenParts, part.Name)
		}
	}
	if bounds, ok := restBounds(s, s.Parts); ok {
		info.Min, info.Max = surface.Single(bounds.Min), surface.Single(bounds.Max)
	}
	return info
}

// Advice names the nodes that a game most often attaches things to, for a new recipe to start from. Any may be empty.
type Advice struct {
	Head, LeftHand, RightHand string
}

// Advice finds m's head and hands.
func (m *Model) Advice() Advice { return Advice(m.rig().Body()) }

func describePart(p scene.Part) PartInfo {
	info := PartInfo{Name: p.Name, Vertices: len(p.Mesh.Positions), Triangles: len(p.Mesh.Triangles), MorphTargets: len(p.Mesh.Targets)}
	for v := 0; p.Skin >= 0 && v < info.Vertices; v++ {
		info.Influences = max(info.Influences, len(p.Mesh.InfluencesOf(uint32(v))))
	}
	return info
}

// restBounds reports false if the parts have no triangles.
func restBounds(s *scene.Scene, parts []scene.Part) (surface.Bounds, bool) {
	bounds := surface.BoundsOf(nil)
	for i := range parts {
		bounds = bounds.Union(surface.RestBounds(s, &parts[i]))
	}
	return bounds, bounds.Min[0] <= bounds.Max[0]
}
