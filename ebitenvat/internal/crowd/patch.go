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

// flatten returns the parallelogram that a patch is seen as, if its middle is in
// front of the camera. warp is about how many pixels perspective takes its corners from there.
func (p *patch) flatten(l *lens) (seen part, warp float32, ok bool) {
	point := p.point(0.5, 0.5)
	middle := l.locate(&point)
	seen.Affine = l.span(p.x, p.y, middle.at, middle.depth)
	seen.At = seen.apply(-0.5, -0.5)
	dx, dy := l.depth.Vec3().Dot(p.x)/2, l.depth.Vec3().Dot(p.y)/2
	seen.solid.Depths = [4]float32{middle.depth - dx - dy, middle.depth + dx - dy, middle.depth - dx + dy, middle.depth + dx + dy}
	if l.perspective {
		warp = (seen.X.Len() + seen.Y.Len()) / 2 * (abs(dx) + abs(dy)) / middle.depth
	}
	return seen, warp, middle.depth > l.near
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
	along := mgl32.Vec2{plane.Vec3().Dot(p.x), plane.Vec3().Dot(p.y)}
	offset, old := apply(&plane, &p.corner), *g
	g.count = 0
	for i, a := range old.corners[:old.count] {
		b := old.corners[(i+1)%old.count]
		da, db := offset+along.Dot(a), offset+along.Dot(b)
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
