package crowd

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"
)

// patch is a parallelogram of the world, on which a picture lies.
type patch struct {
	corner, x, y mgl32.Vec3
}

func (p *patch) point(u, v float32) mgl32.Vec3 {
	return mgl32.Vec3{p.corner[0] + u*p.x[0] + v*p.y[0], p.corner[1] + u*p.x[1] + v*p.y[1], p.corner[2] + u*p.x[2] + v*p.y[2]}
}

// depths returns those of its corners, in a quad's order.
func (p *patch) depths(l *lens) [4]float32 {
	first, dx, dy := apply(&l.depth, &p.corner), along(&l.depth, &p.x), along(&l.depth, &p.y)
	return [...]float32{first, first + dx, first + dy, first + dx + dy}
}

// along is apply for a direction.
func along(row *mgl32.Vec4, v *mgl32.Vec3) float32 { return row[0]*v[0] + row[1]*v[1] + row[2]*v[2] }

// flatten finds the parallelogram that a patch is seen as, if its middle is in
// front of the camera. warp is about how many pixels perspective takes its corners from there.
func (p *patch) flatten(l *lens, seen *Affine) (warp float32, ok bool) {
	if !l.perspective {
		seen.At[0], seen.X[0], seen.Y[0] = apply(&l.x, &p.corner), along(&l.x, &p.x), along(&l.x, &p.y)
		seen.At[1], seen.X[1], seen.Y[1] = apply(&l.y, &p.corner), along(&l.y, &p.x), along(&l.y, &p.y)
		return 0, true
	}
	point := p.point(0.5, 0.5)
	middle := l.locate(&point)
	*seen = l.span(p.x, p.y, middle.at, middle.depth)
	seen.At = seen.apply(-0.5, -0.5)
	deep := abs(along(&l.depth, &p.x)) + abs(along(&l.depth, &p.y))
	return (seen.X.Len() + seen.Y.Len()) * deep / (4 * middle.depth), middle.depth > l.near
}

// facets yields what a perspective camera sees of a patch.
func (p *patch) facets(l *lens) iter.Seq[Facet] {
	return func(yield func(Facet) bool) {
		if !l.perspective {
			return
		}
		seen := polygon{[maxCorners]mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, 4}
		seen.clip(p, l.depth.Sub(mgl32.Vec4{3: l.near}))
		if l.far < far {
			seen.clip(p, mgl32.Vec4{3: l.far}.Sub(l.depth))
		}
		for _, side := range l.sides {
			seen.clip(p, side)
		}
		for first := 1; first+1 < seen.count; first += 2 {
			var facet Facet
			for i, n := range [...]int{0, first, min(first+2, seen.count-1), first + 1} {
				point := p.point(seen.corners[n][0], seen.corners[n][1])
				spot := l.locate(&point)
				facet[i] = FacetCorner{spot.at, seen.corners[n], max(spot.depth, l.near)}
			}
			if !yield(facet) {
				return
			}
		}
	}
}

// maxCorners is those of a square that six planes have cut.
const maxCorners = 4 + 6

// polygon is a convex piece of the unit square.
type polygon struct {
	corners [maxCorners]mgl32.Vec2
	count   int
}

// clip keeps what of a patch is on a plane's positive side, as Sutherland and Hodgman do.
func (g *polygon) clip(p *patch, plane mgl32.Vec4) {
	slope := mgl32.Vec2{along(&plane, &p.x), along(&plane, &p.y)}
	offset, old := apply(&plane, &p.corner), *g
	g.count = 0
	for i, a := range old.corners[:old.count] {
		b := old.corners[(i+1)%old.count]
		da, db := offset+slope.Dot(a), offset+slope.Dot(b)
		if da >= 0 && g.count < maxCorners {
			g.corners[g.count], g.count = a, g.count+1
		}
		if (da > 0 && db < 0 || da < 0 && db > 0) && g.count < maxCorners {
			g.corners[g.count], g.count = a.Add(b.Sub(a).Mul(da/(da-db))), g.count+1
		}
	}
}

// addFacet returns the box around a facet and its number, for a quad.
func (c *composer) addFacet(f *Facet) (Affine, int32) {
	all := nowhere
	for _, corner := range f {
		all = all.union(rect{corner.At, corner.At})
	}
	c.list.Facets = append(c.list.Facets, *f)
	return affineOf(all), int32(len(c.list.Facets))
}
