package crowd

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

// silhouette deforms one character on the CPU, to pick it by its triangles.
type silhouette struct {
	points []mgl32.Vec3 // x and y as the projection gives them, and depth
}

// touches reports whether any triangle of a pose reaches into r.
func (s *silhouette) touches(m *Model, lod int, pose *graph.Pose, hidden []uint16, v *projection, r *rect) bool {
	s.project(m, pose, v)
	d := m.Data
	for _, triangle := range d.LODs[lod].Triangles {
		if IsHidden(hidden, int(d.Points[d.Vertices[triangle[0]].Point].Part)) {
			continue
		}
		var corners [3]mgl32.Vec2
		seen := false
		for k, vertex := range triangle {
			p := &s.points[d.Vertices[vertex].Point]
			corners[k], seen = mgl32.Vec2{p[0], p[1]}, seen || p[2] > v.near
			if v.perspective {
				corners[k] = corners[k].Mul(1 / max(p[2], v.near))
			}
		}
		if seen && triangleTouches(&corners, r) {
			return true
		}
	}
	return false
}

func (s *silhouette) project(m *Model, pose *graph.Pose, v *projection) {
	decoder := m.decoders.Get().(*baked.Decoder)
	defer m.decoders.Put(decoder)
	s.points = decoder.AppendPositions(s.points[:0], pose)
	for i := range s.points {
		p := &s.points[i]
		*p = mgl32.Vec3{apply(&v.x, p), apply(&v.y, p), apply(&v.depth, p)}
	}
}

// triangleTouches looks for an axis that separates the two.
func triangleTouches(t *[3]mgl32.Vec2, r *rect) bool {
	for i := range 2 {
		if min(t[0][i], t[1][i], t[2][i]) > r.hi[i] || max(t[0][i], t[1][i], t[2][i]) < r.lo[i] {
			return false
		}
	}
	middle, half := r.lo.Add(r.hi).Mul(0.5), r.hi.Sub(r.lo).Mul(0.5)
	for i := range 3 {
		edge := t[(i+1)%3].Sub(t[i])
		normal := mgl32.Vec2{-edge[1], edge[0]}
		apex, at := normal.Dot(t[(i+2)%3].Sub(t[i])), normal.Dot(middle.Sub(t[i]))
		if reach := abs(normal[0])*half[0] + abs(normal[1])*half[1]; at+reach < min(apex, 0) || at-reach > max(apex, 0) {
			return false
		}
	}
	return true
}
