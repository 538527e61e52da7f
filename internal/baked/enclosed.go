package baked

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

// enclosed reports, for each point, whether in a LOD it is on a closed surface
// that faces outward in the first frame. The backs of such a surface are hidden
// behind its fronts, and many exporters mark every material double-sided.
func (d *Data) enclosed(lod int) []bool {
	result := make([]bool, len(d.Points))
	if !slices.ContainsFunc(d.Materials, func(m Material) bool { return m.DoubleSided }) {
		return result
	}
	surfaces := newForest(len(d.Points))
	edges := make(map[[2]uint32]int) // how much more often each is crossed from its lower point
	points := func(triangle [3]uint32) [3]uint32 {
		return [3]uint32{d.Vertices[triangle[0]].Point, d.Vertices[triangle[1]].Point, d.Vertices[triangle[2]].Point}
	}
	for _, triangle := range d.LODs[lod].Triangles {
		p := points(triangle)
		for k, a := range p {
			b := p[(k+1)%3]
			surfaces[surfaces.root(a)] = surfaces.root(b)
			if a < b {
				edges[[2]uint32{a, b}]++
			} else if b < a {
				edges[[2]uint32{b, a}]--
			}
		}
	}

	positions := NewDecoder(d).AppendPositions(nil, &graph.Pose{})
	volumes := make([]float32, len(d.Points))
	for _, triangle := range d.LODs[lod].Triangles {
		p := points(triangle)
		root := surfaces.root(p[0])
		from := func(k int) mgl32.Vec3 { return positions[p[k]].Sub(positions[root]) }
		volumes[root] += from(0).Dot(from(1).Cross(from(2)))
	}
	for edge, balance := range edges {
		if balance != 0 {
			volumes[surfaces.root(edge[0])] = 0
		}
	}
	for point := range result {
		result[point] = volumes[surfaces.root(uint32(point))] > 0
	}
	return result
}

// forest is a disjoint-set forest: each element's parent.
type forest []uint32

func newForest(n int) forest {
	f := make(forest, n)
	for i := range f {
		f[i] = uint32(i)
	}
	return f
}

func (f forest) root(i uint32) uint32 {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}
