package compose

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// patch is a parallelogram of the world, on which a picture lies.
type patch struct {
	corner, x, y mgl32.Vec3
}

// Facet is a piece of a flat picture, as it is seen. Its corners are in the order of a quad's.
type Facet [4]struct {
	At mgl32.Vec2
	// Texel is the corner's place in the picture, from 0 to 1 each way.
	Texel mgl32.Vec2
	Depth float32
}

func (f *Facet) bounds() geom.Rect {
	all := geom.Nowhere
	for i := range f {
		all = all.Union(geom.Rect{Lo: f[i].At, Hi: f[i].At})
	}
	return all
}

// polygon is a convex piece of the unit square, which up to six lines have cut.
type polygon struct {
	corners [4 + 6]mgl32.Vec2
	count   int
}

// facets yields what a projection sees of a patch. Only one that reaches far in depth is cut to a rectangle.
func facets(view *geom.Projection, far float32, within geom.Rect, p *patch) iter.Seq[Facet] {
	return func(yield func(Facet) bool) {
		// Each of these takes a texel's (x, y, 1) to a coordinate.
		over := func(row *mgl32.Vec4) mgl32.Vec3 {
			return mgl32.Vec3{geom.Along(row, &p.x), geom.Along(row, &p.y), geom.Apply(row, &p.corner)}
		}
		x, y, depth := over(&view.X), over(&view.Y), over(&view.Depth)
		seen := polygon{[10]mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, 4}
		least, most := depth[2]+min(depth[0], 0)+min(depth[1], 0), depth[2]+max(depth[0], 0)+max(depth[1], 0)
		if view.Perspective && !(least > max(view.Near, most/4) && most < far) {
			seen.clip(depth.Sub(mgl32.Vec3{2: view.Near}))
			seen.clip(mgl32.Vec3{2: min(far, geom.Far)}.Sub(depth))
			for i, row := range [...]mgl32.Vec3{x, y} {
				seen.clip(row.Sub(depth.Mul(within.Lo[i])))
				seen.clip(depth.Mul(within.Hi[i]).Sub(row))
			}
		}
		for first := 1; first+1 < seen.count; first += 2 {
			var f Facet
			for i, n := range [...]int{0, first, min(first+2, seen.count-1), first + 1} {
				u, v, k := seen.corners[n][0], seen.corners[n][1], float32(1)
				if f[i].Texel, f[i].Depth = seen.corners[n], u*depth[0]+v*depth[1]+depth[2]; view.Perspective {
					f[i].Depth = max(f[i].Depth, view.Near)
					k = 1 / f[i].Depth
				}
				f[i].At = mgl32.Vec2{k * (u*x[0] + v*x[1] + x[2]), k * (u*y[0] + v*y[1] + y[2])}
			}
			if !yield(f) {
				return
			}
		}
	}
}

// clip keeps what is on a line's positive side, as Sutherland and Hodgman do.
func (g *polygon) clip(line mgl32.Vec3) {
	old := *g
	g.count = 0
	for i, a := range old.corners[:old.count] {
		b := old.corners[(i+1)%old.count]
		da, db := line.Dot(a.Vec3(1)), line.Dot(b.Vec3(1))
		if da >= 0 && g.count < len(g.corners) {
			g.corners[g.count], g.count = a, g.count+1
		}
		if (da > 0 && db < 0 || da < 0 && db > 0) && g.count < len(g.corners) {
			g.corners[g.count], g.count = a.Add(b.Sub(a).Mul(da/(da-db))), g.count+1
		}
	}
}
