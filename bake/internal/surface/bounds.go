package surface

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Bounds is an axis-aligned box.
type Bounds struct {
	Min, Max mgl64.Vec3
}

// BoundsOf returns the box around points. If one is not finite, nor is the box.
func BoundsOf(points []mgl64.Vec3) Bounds {
	inf := math.Inf(1)
	x0, y0, z0, x1, y1, z1, sum := inf, inf, inf, -inf, -inf, -inf, 0.0
	for i := range points {
		// Plain comparisons are much faster than min and max, but pass over NaN; the sum does not.
		x, y, z := points[i][0], points[i][1], points[i][2]
		sum += x + y + z
		x0, x1 = widen(x0, x1, x)
		y0, y1 = widen(y0, y1, y)
		z0, z1 = widen(z0, z1, z)
	}
	return Bounds{mgl64.Vec3{x0 + 0*sum, y0, z0}, mgl64.Vec3{x1, y1, z1}}
}

// RestBounds returns the box around the triangles of a part at rest.
func RestBounds(s *scene.Scene, part *scene.Part) Bounds {
	used := make([]bool, len(part.Mesh.Positions))
	vertices := make([]uint32, 0, len(used))
	for _, t := range part.Mesh.Triangles {
		for _, v := range t.Vertices {
			if !used[v] {
				used[v], vertices = true, append(vertices, v)
			}
		}
	}
	var d scene.Deformer
	points := make([]mgl64.Vec3, len(vertices))
	d.Set(s, part, &s.Rest)
	d.Deform(vertices, scene.Vertices{Positions: points})
	return BoundsOf(points)
}

func widen(lo, hi, x float64) (float64, float64) {
	if x < lo {
		lo = x
	}
	if x > hi {
		hi = x
	}
	return lo, hi
}

// Union returns the box around b and o.
func (b Bounds) Union(o Bounds) Bounds {
	for i := range 3 {
		b.Min[i], b.Max[i] = min(b.Min[i], o.Min[i]), max(b.Max[i], o.Max[i])
	}
	return b
}

// Center returns the middle of b.
func (b Bounds) Center() mgl64.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Diagonal returns the distance between opposite corners.
func (b Bounds) Diagonal() float64 { return b.Max.Sub(b.Min).Len() }

// Reach returns how far b extends from a point along any axis.
func (b Bounds) Reach(from mgl64.Vec3) (reach float64) {
	for i := range 3 {
		reach = max(reach, b.Max[i]-from[i], from[i]-b.Min[i])
	}
	return reach
}
