package fbx

import (
	"iter"

	"github.com/go-gl/mathgl/mgl64"
)

// geometry is a mesh as FBX has it: polygons whose corners share control points.
type geometry struct {
	*object
	owner     string    // the first model that uses it, for messages
	points    []float64 // three for each control point
	corners   []int32   // the control point of each
	ends      []int32   // where each polygon's corners end
	triangles int
}

func readGeometry(o *object, owner string) *geometry {
	indices := o.child("PolygonVertexIndex")
	g := &geometry{object: o, owner: owner, corners: indices.ints()}
	if len(g.corners) == 0 {
		o.file.warn("mesh %.80q has no polygons and is left out", owner)
		return g
	}
	vertices := o.child("Vertices")
	if g.points = vertices.floats(); len(g.points)%3 != 0 {
		vertices.damaged("mesh %.80q has %d coordinates, which is not three for each vertex", owner, len(g.points))
	}
	o.file.spend(len(g.corners), 4)
	g.ends = make([]int32, 0, len(g.corners)/3)
	start, strays := 0, false
	for i, point := range g.corners {
		// A polygon's last index is complemented.
		if point < 0 || i == len(g.corners)-1 {
			g.corners[i] = max(point, ^point)
			g.ends = append(g.ends, int32(i+1))
			strays = strays || i+1-start < 3
			g.triangles += max(i+1-start-2, 0)
			start = i + 1
		}
	}
	g.checkPoints(indices, g.corners)
	if strays {
		o.file.warn("the lines and points of mesh %.80q are left out", owner)
	}
	return g
}

func (g *geometry) pointCount() int { return len(g.points) / 3 }

func (g *geometry) point(index int32) mgl64.Vec3 { return mgl64.Vec3(g.points[3*int(index):]) }

// checkPoints checks that the indices which r holds are those of control points.
func (g *geometry) checkPoints(r *record, indices []int32) {
	for _, index := range indices {
		if index < 0 || int(index) >= g.pointCount() {
			r.damaged("index %d is out of range, as mesh %.80q has %d vertices", index, g.owner, g.pointCount())
		}
	}
}

// polygon is a range of corners.
type polygon struct{ start, end int }

func (g *geometry) polygons() iter.Seq2[int, polygon] {
	return func(yield func(int, polygon) bool) {
		start := 0
		for i, end := range g.ends {
			if !yield(i, polygon{start, int(end)}) {
				return
			}
			start = int(end)
		}
	}
}

// buckets groups the numbers from 0 to len(keys) by their keys, each less than count.
type buckets struct {
	starts, items []int32
}

func groupBy(keys []int32, count int) buckets {
	b := buckets{make([]int32, count+2), make([]int32, len(keys))}
	for _, key := range keys {
		b.starts[key+2]++
	}
	for i := range count {
		b.starts[i+2] += b.starts[i+1]
	}
	for i, key := range keys {
		b.items[b.starts[key+1]] = int32(i)
		b.starts[key+1]++
	}
	return b
}

func (b buckets) of(key int32) []int32 { return b.items[b.starts[key]:b.starts[key+1]] }
