package fbx

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

// earClipper splits polygons into triangles, reusing its memory.
type earClipper struct {
	ring      []ringCorner
	reflex    []reflexCorner // the corners that may lie inside an ear, by ascending X
	triangles [][3]int32
	// debt is the tests made in the whole file, less an allowance for each corner.
	debt int
}

// ringCorner is a corner of what remains of a polygon, flattened to be counter-clockwise.
type ringCorner struct {
	at         mgl64.Vec2
	prev, next int32
	clipped    bool
}

type reflexCorner struct {
	at    mgl64.Vec2
	index int32
}

const (
	// Clipping ears is quadratic for some outlines, so its work is bounded. This
	// much takes a fraction of a second, and fits about ten thousand jagged corners.
	maxDebt        = 10_000_000
	testsPerStep   = 8 // what trying one ear is worth, before its tests
	testsPerCorner = 32
	ringCornerCost = 64
)

// triangulate returns n-2 triangles for a polygon of n corners, numbered from its first.
// They are valid until the next call.
func (e *earClipper) triangulate(g *geometry, p polygon) [][3]int32 {
	e.triangles = e.triangles[:0]
	switch points := g.corners[p.start:p.end]; {
	case len(points) == 3:
		e.triangles = append(e.triangles, [3]int32{0, 1, 2})
	case len(points) == 4:
		e.splitQuad(g.point(points[0]), g.point(points[1]), g.point(points[2]), g.point(points[3]))
	default:
		g.file.spend(max(len(points)-cap(e.ring), 0), ringCornerCost)
		e.debt = max(e.debt-testsPerCorner*len(points), 0)
		e.flatten(g, points)
		if !e.clip() {
			abort.Errorf("a polygon of mesh %.80q, with %d corners, is too intricate to split; triangulate the mesh on export",
				g.owner, len(points))
		}
	}
	return e.triangles
}

// splitQuad cuts from a to c, unless that folds the quad and the other way does less.
func (e *earClipper) splitQuad(a, b, c, d mgl64.Vec3) {
	agreement := func(a, b, c, d mgl64.Vec3) float64 {
		diagonal := c.Sub(a)
		return b.Sub(a).Cross(diagonal).Dot(diagonal.Cross(d.Sub(a)))
	}
	if first := agreement(a, b, c, d); first <= 0 && agreement(b, c, d, a) > first {
		e.triangles = append(e.triangles, [3]int32{1, 2, 3}, [3]int32{1, 3, 0})
	} else {
		e.triangles = append(e.triangles, [3]int32{0, 1, 2}, [3]int32{0, 2, 3})
	}
}

// flatten projects a polygon along the axis nearest to its normal.
func (e *earClipper) flatten(g *geometry, points []int32) {
	origin := g.point(points[0])
	var normal mgl64.Vec3
	for i := 2; i < len(points); i++ {
		normal = normal.Add(g.point(points[i-1]).Sub(origin).Cross(g.point(points[i]).Sub(origin)))
	}
	axis := 0
	for i := range normal {
		if math.Abs(normal[i]) > math.Abs(normal[axis]) {
			axis = i
		}
	}
	u, v := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		u, v = v, u
	}
	n := int32(len(points))
	e.ring, e.reflex = slices.Grow(e.ring[:0], len(points)), e.reflex[:0]
	for i := range n {
		p := g.point(points[i]).Sub(origin)
		e.ring = append(e.ring, ringCorner{at: mgl64.Vec2{p[u], p[v]}, prev: (i + n - 1) % n, next: (i + 1) % n})
	}
	for i := range n {
		if e.turn(i) <= 0 {
			e.reflex = append(e.reflex, reflexCorner{e.ring[i].at, i})
		}
	}
	slices.SortFunc(e.reflex, func(a, b reflexCorner) int { return cmp.Compare(a.at[0], b.at[0]) })
}

// clip reports false if it ran out of work.
func (e *earClipper) clip() bool {
	corner, misses := int32(1), 0
	for left := len(e.ring); left >= 3; {
		if e.debt += testsPerStep; e.debt > maxDebt {
			return false
		}
		c := &e.ring[corner]
		// An outline that crosses itself, or has no area, may have no ear. After a
		// lap without one, any corner that is not reflex will do; after two, any.
		if left > 3 && !e.isEar(corner) && (misses < left || misses < 2*left && e.turn(corner) < 0) {
			corner, misses = c.next, misses+1
			continue
		}
		e.triangles = append(e.triangles, [3]int32{c.prev, corner, c.next})
		e.ring[c.prev].next, e.ring[c.next].prev, c.clipped = c.next, c.prev, true
		// Skipping a corner gives small, even triangles in place of a fan.
		corner, misses, left = e.ring[c.next].next, 0, left-1
	}
	return true
}

func (e *earClipper) turn(corner int32) float64 {
	c := &e.ring[corner]
	return area(e.ring[c.prev].at, c.at, e.ring[c.next].at)
}

func (e *earClipper) isEar(corner int32) bool {
	here := &e.ring[corner]
	a, b, c := e.ring[here.prev].at, here.at, e.ring[here.next].at
	if a == b || b == c {
		return true // a repeated corner, which goes without changing the outline
	}
	if area(a, b, c) <= 0 {
		return false
	}
	first, _ := slices.BinarySearchFunc(e.reflex, min(a[0], b[0], c[0]), func(r reflexCorner, x float64) int {
		return cmp.Compare(r.at[0], x)
	})
	right, bottom, top := max(a[0], b[0], c[0]), min(a[1], b[1], c[1]), max(a[1], b[1], c[1])
	for _, other := range e.reflex[first:] {
		p := other.at
		if e.debt++; p[0] > right {
			break
		}
		if p[1] < bottom || p[1] > top || e.ring[other.index].clipped {
			continue
		}
		// An outline that is bridged to a hole passes through some points twice.
		if area(a, b, p) >= 0 && area(b, c, p) >= 0 && area(c, a, p) >= 0 && p != a && p != b && p != c {
			return false
		}
	}
	return true
}

// area returns twice a triangle's area, positive if it is counter-clockwise.
func area(a, b, c mgl64.Vec2) float64 {
	// The conversions forbid fused multiplication, so all machines agree on the sign.
	return float64((b[0]-a[0])*(c[1]-a[1])) - float64((b[1]-a[1])*(c[0]-a[0]))
}
