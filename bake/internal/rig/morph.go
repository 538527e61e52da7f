package rig

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// Morph is a morph target that changes the mesh.
type Morph struct {
	Name string
	// Weight is its index in a scene.Pose.
	Weight int
	// Node has the most say in the points that it moves.
	Node int
	// Offsets counts the points and normals that it moves, or a few more.
	Offsets int
	// Expression is as in scene.Target.
	Expression bool
}

// Morphs returns the pool's morph targets, in the order of their weights.
func (r *Rig) Morphs() (morphs []Morph) {
	index := map[int]int{}
	for _, piece := range r.pool.Pieces {
		for i := range piece.Mesh.Targets {
			t, weight, count := &piece.Mesh.Targets[i], piece.FirstWeight+i, 0
			eachOffset(piece, t, func(int, mgl32.Vec3) { count++ }, func(int, mgl32.Vec3) { count++ })
			if count == 0 {
				continue
			}
			if _, ok := index[weight]; !ok {
				index[weight] = len(morphs)
				name := cmp.Or(t.Name, fmt.Sprintf("%s.%d", piece.Name, i))
				morphs = append(morphs, Morph{Name: name, Weight: weight, Node: r.mainNode(piece, t), Expression: t.Expression})
			}
			morphs[index[weight]].Offsets += count
		}
	}
	slices.SortFunc(morphs, func(a, b Morph) int { return cmp.Compare(a.Weight, b.Weight) })
	return morphs
}

// eachOffset visits the points and the normals of the pool that a target moves.
func eachOffset(piece *surface.Piece, t *scene.Target, point, normal func(index int, by mgl32.Vec3)) {
	for i, v := range t.Vertices {
		if by := t.Positions[i]; by != (mgl32.Vec3{}) && piece.Points[piece.Point[v]] == v {
			point(int(piece.PointOf(int(v))), by)
		}
		if t.Normals != nil && t.Normals[i] != (mgl32.Vec3{}) {
			normal(piece.FirstVertex+int(v), t.Normals[i])
		}
	}
}

func (r *Rig) mainNode(piece *surface.Piece, t *scene.Target) int {
	says := make([]float32, piece.Bones(r.pool.Scene))
	for i, v := range t.Vertices {
		says[piece.MainBone(v)] += t.Positions[i].Len() + 1e-20 // a target may move only normals
	}
	return piece.Bone(r.pool.Scene, slices.Index(says, slices.Max(says))).Node
}

// BindMorphs gives s the offsets of some morph targets, and ties the pool's
// points and vertices to them. It comes after Bind.
func (r *Rig) BindMorphs(morphs []Morph, s *pose.Skeleton, points []baked.Point, vertices []baked.Vertex) {
	if len(morphs) == 0 {
		return
	}
	var longest float32
	r.eachMorphed(morphs, func(_ uint16, _ int, by mgl32.Vec3) {
		longest = max(longest, mgl32.Abs(by[0]), mgl32.Abs(by[1]), mgl32.Abs(by[2]))
	}, func(uint16, int, mgl32.Vec3) {})
	s.OffsetUnit = longest / math.MaxInt16

	ofPoints, ofNormals := make([][]pose.Offset, len(points)), make([][]pose.Offset, len(vertices))
	r.eachMorphed(morphs, func(morph uint16, point int, by mgl32.Vec3) {
		ofPoints[point] = appendOffset(ofPoints[point], morph, by, s.OffsetUnit)
	}, func(morph uint16, vertex int, by mgl32.Vec3) {
		ofNormals[vertex] = appendOffset(ofNormals[vertex], morph, by, pose.NormalUnit)
	})
	store := func(run []pose.Offset) uint32 {
		if len(run) == 0 {
			return 0
		}
		run[len(run)-1].Last = true
		s.Offsets = append(s.Offsets, run...)
		return uint32(len(s.Offsets) - len(run) + 1)
	}
	for i, run := range ofPoints {
		points[i].Morphs = store(run)
	}
	for i, run := range ofNormals {
		vertices[i].Morphs = store(run)
	}
}

// eachMorphed visits every offset of some morph targets. Those of points are in their rest space.
func (r *Rig) eachMorphed(morphs []Morph, point, normal func(morph uint16, index int, by mgl32.Vec3)) {
	for p, piece := range r.pool.Pieces {
		for i := range piece.Mesh.Targets {
			morph, ok := slices.BinarySearchFunc(morphs, piece.FirstWeight+i, func(m Morph, weight int) int { return cmp.Compare(m.Weight, weight) })
			if ok {
				eachOffset(piece, &piece.Mesh.Targets[i],
					func(index int, by mgl32.Vec3) { point(uint16(morph), index, by.Mul(float32(1/r.units[p]))) },
					func(index int, by mgl32.Vec3) { normal(uint16(morph), index, by) })
			}
		}
	}
}

func appendOffset(run []pose.Offset, morph uint16, by mgl32.Vec3, unit float32) []pose.Offset {
	o := pose.Offset{Morph: morph}
	for axis, x := range by {
		o.By[axis] = int16(math.Round(float64(mgl32.Clamp(x/max(unit, 1e-30), -math.MaxInt16, math.MaxInt16))))
	}
	if o.By == [3]int16{} {
		return run
	}
	return append(run, o)
}
