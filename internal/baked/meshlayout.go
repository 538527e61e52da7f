package baked

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// MeshLayout locates the arrays in a LOD's mesh table, the image from which
// kage/mesh.kage reads what never moves. A texel is a little-endian word, and
// the table numbers afresh the points and vertices that the LOD uses.
type MeshLayout struct {
	Triangles, Points, Vertices int

	// The table begins with four words a triangle: two for its points and two
	// for its vertices. A pair has the low halves of three indices, and then four
	// high bits of each. After those of the points come a bit for "double-sided" and
	// one for "enclosed". Unless the mesh is Large, the material stands in place of
	// those of the vertices.

	// PointsAt has PointStride words a point, the second with its part in the
	// high half. In vertex mode the first is its index in a frame. In bone mode
	// three halves are Rest, and words of bone|weight<<16 follow.
	PointsAt, PointStride int
	// MaterialsAt has each vertex's material and, in the high half, a number that
	// it shares with the connected piece of a blended surface.
	MaterialsAt int
	// BasesAt has BasisStride words a vertex: in vertex mode its index in a
	// frame, and in bone mode its point and then its basis.
	BasesAt, BasisStride int
	// ColorsAt has each vertex's color. It is 0 if all are white.
	ColorsAt int
	// UVsAt has UVWords arrays for each channel, with u and v side by side: first
	// their high halves and then, if needed, their low ones. They span UVSize from UVMin.
	UVsAt, UVWords int
	UVMin, UVSize  mgl32.Vec2
	// Channels gives the channel that each kind of map reads, or -1 if unused.
	Channels [MapCount]int

	SkeletonLayout

	Texels int

	points, vertices []uint32 // the pools' indices, in the table's order
	channels         int
}

// MeshLayout returns the layout of a LOD's mesh table.
func (d *Data) MeshLayout(lod int) *MeshLayout {
	l := &MeshLayout{Triangles: len(d.LODs[lod].Triangles), PointStride: 2}
	l.points, l.vertices = d.used(lod)
	l.Points, l.Vertices = len(l.points), len(l.vertices)
	l.Channels, l.channels = d.channels()
	d.measureUVs(l)
	if d.Normals != NoNormals {
		l.BasisStride = 1
	}
	if d.Mode == BoneMode && l.Points > 0 {
		l.PointStride += d.Points[l.points[l.Points-1]].influences()
		l.BasisStride += d.Normals.Texels()
	}

	add := func(texels int) int {
		l.Texels += texels
		return l.Texels - texels
	}
	add(4 * l.Triangles)
	l.PointsAt = add(l.PointStride * l.Points)
	l.MaterialsAt = add(l.Vertices)
	l.BasesAt = add(l.BasisStride * l.Vertices)
	if slices.ContainsFunc(l.vertices, func(v uint32) bool { return d.Vertices[v].Color != [4]uint8{255, 255, 255, 255} }) {
		l.ColorsAt = add(l.Vertices)
	}
	l.UVsAt = add(l.channels * l.UVWords * l.Vertices)
	d.layOutSkeleton(l, add)
	return l
}

// Large reports whether an index of the mesh may need more than sixteen bits.
func (l *MeshLayout) Large() bool { return l.Vertices > 1<<16 }

// used lists a LOD's points and vertices by their number of influences, so that
// neighboring texels of a pass loop equally often.
func (d *Data) used(lod int) (points, vertices []uint32) {
	var pointsBy, verticesBy [Influences + 1][]uint32
	seenPoint, seenVertex := make([]bool, len(d.Points)), make([]bool, len(d.Vertices))
	for _, triangle := range d.LODs[lod].Triangles {
		for _, v := range triangle {
			if seenVertex[v] {
				continue
			}
			p := d.Vertices[v].Point
			n := d.Points[p].influences()
			verticesBy[n] = append(verticesBy[n], v)
			if !seenPoint[p] {
				pointsBy[n] = append(pointsBy[n], p)
			}
			seenVertex[v], seenPoint[p] = true, true
		}
	}
	return slices.Concat(pointsBy[:]...), slices.Concat(verticesBy[:]...)
}

func (p *Point) influences() int {
	n := len(p.Weights)
	for n > 1 && p.Weights[n-1] == 0 {
		n--
	}
	return n
}

// channels lets kinds of maps share UVs where every material places them alike.
// A channel holds UVs with the map's transform already applied.
func (d *Data) channels() (of [MapCount]int, count int) {
	clash := func(a, b int) bool {
		return slices.ContainsFunc(d.Materials, func(m Material) bool {
			x, y := m.Maps[a], m.Maps[b]
			return x.Texture >= 0 && y.Texture >= 0 && (x.UVSet != y.UVSet || x.Transform != y.Transform)
		})
	}
	for kind := range of {
		of[kind] = -1
		if !slices.ContainsFunc(d.Materials, func(m Material) bool { return m.Maps[kind].Texture >= 0 }) {
			continue
		}
		var barred [MapCount]bool
		for other := range kind {
			if of[other] >= 0 && clash(kind, other) {
				barred[of[other]] = true
			}
		}
		of[kind] = slices.Index(barred[:], false)
		count = max(count, of[kind]+1)
	}
	return of, count
}

// eachUV visits the transformed UV of every vertex for every map that it has.
func (d *Data) eachUV(l *MeshLayout, visit func(vertex, kind int, uv mgl32.Vec2)) {
	for i, index := range l.vertices {
		v := &d.Vertices[index]
		for kind := range MapCount {
			if m := &d.Materials[v.Material].Maps[kind]; m.Texture >= 0 {
				uv, t := v.UV[m.UVSet], &m.Transform
				visit(i, kind, mgl32.Vec2{t[0]*uv[0] + t[1]*uv[1] + t[2], t[3]*uv[0] + t[4]*uv[1] + t[5]})
			}
		}
	}
}

func (d *Data) measureUVs(l *MeshLayout) {
	hi := mgl32.Vec2{1, 1}
	d.eachUV(l, func(_, _ int, uv mgl32.Vec2) {
		for i, x := range uv {
			l.UVMin[i], hi[i] = min(l.UVMin[i], x), max(hi[i], x)
		}
	})
	l.UVSize = hi.Sub(l.UVMin)
	l.UVWords = 1
	for _, t := range d.Textures {
		// One word serves while it places a vertex within 1/16 of a texel.
		if max(l.UVSize[0]*float32(t.Width), l.UVSize[1]*float32(t.Height)) > 8192 {
			l.UVWords = 2
		}
	}
}
