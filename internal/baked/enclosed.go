package baked

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// enclosed reports, for each point, whether in a LOD it is on a closed surface
// that faces outward in all the frames checked. The backs of such a surface are hidden
// behind its fronts, and many exporters mark every material double-sided.
func (d *Data) enclosed(lod int) []bool {
	result := make([]bool, len(d.Points))
	if !slices.ContainsFunc(d.Materials, func(m Material) bool { return m.DoubleSided }) {
		return result
	}
	surfaces := newForest(len(d.Points))
	edges := make(map[[2]uint32]int) // how much more often each is crossed from its lower point
	for _, triangle := range d.LODs[lod].Triangles {
		p := d.pointsOf(triangle)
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

	open := d.insideOut(lod, surfaces)
	for edge, balance := range edges {
		if balance != 0 {
			open[surfaces.root(edge[0])] = true
		}
	}
	for point := range result {
		result[point] = !open[surfaces.root(uint32(point))]
	}
	return result
}

func (d *Data) pointsOf(triangle [3]uint32) [3]uint32 {
	return [3]uint32{d.Vertices[triangle[0]].Point, d.Vertices[triangle[1]].Point, d.Vertices[triangle[2]].Point}
}

// checkedTriangles bounds the work of insideOut to a few milliseconds.
const checkedTriangles = 200_000

// insideOut reports, for the root of each surface, whether its volume is negative
// in one of some evenly spread frames, as it is when a clip mirrors it.
func (d *Data) insideOut(lod int, surfaces forest) []bool {
	triangles, decoder := d.LODs[lod].Triangles, NewDecoder(d)
	stride := 1 + len(d.Frames)*max(len(triangles), len(d.Points))/checkedTriangles
	result, volumes := make([]bool, len(d.Points)), make([]float32, len(d.Points))
	var positions []mgl32.Vec3
	frame := 0 // within the clip in hand
	for clip := range d.Clips {
		count := d.Clips[clip].Frames()
		for ; frame < count; frame += stride {
			positions = decoder.AppendFrame(positions[:0], clip, frame)
			clear(volumes)
			for _, triangle := range triangles {
				p := d.pointsOf(triangle)
				root := surfaces.root(p[0])
				from := func(k int) mgl32.Vec3 { return positions[p[k]].Sub(positions[root]) }
				volumes[root] += from(0).Dot(from(1).Cross(from(2)))
			}
			for root, volume := range volumes {
				result[root] = result[root] || volume < 0
			}
		}
		frame -= count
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
