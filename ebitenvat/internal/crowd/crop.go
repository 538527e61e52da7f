package crowd

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/pose"
)

// A shared cell is rendered once and drawn thousands of times, so it pays to crop
// it closely. For that, each hull is also cut into small boxes, its crumbs.

// crumbCuts is how often a hull is halved. Spans are then a few percent too wide.
const crumbCuts = 5

// appendCrumbs cuts points across their longest side, and reorders them.
func appendCrumbs(crumbs []box, points []hullPoint, cuts int) []box {
	whole, axis := boxOf(points), 0
	for i, half := range whole.half.array() {
		if half > whole.half.array()[axis] {
			axis = i
		}
	}
	middle, below := whole.center.array()[axis], 0
	for i := range points {
		if points[i].at[axis] < middle {
			points[i], points[below] = points[below], points[i]
			below++
		}
	}
	if cuts == 0 || below == 0 || below == len(points) {
		return append(crumbs, whole)
	}
	return appendCrumbs(appendCrumbs(crumbs, points[:below], cuts-1), points[below:], cuts-1)
}

// crop is measure with a closer box, for a view without perspective.
func (g *figure) crop(v *view) rect {
	g.measure(v)
	all := nowhere
	for i := range g.pieces {
		p := &g.pieces[i]
		if !p.drawn() || p.bounds == nowhere {
			continue
		}
		if s := &p.shape; s.rigged != nil && len(s.job.Changes) == 0 {
			joints := s.joints
			if len(joints) == 0 {
				g.joints = resize(g.joints, s.rigged.posed)
				joints = g.joints
				s.blended.Place(joints)
			}
			for axis, row := range [...]mgl32.Vec4{p.view.x, p.view.y} {
				if lo, hi := -s.outermost(joints, row.Mul(-1)), s.outermost(joints, row); lo <= hi {
					p.bounds.lo[axis], p.bounds.hi[axis] = max(p.bounds.lo[axis], lo), min(p.bounds.hi[axis], hi)
				}
			}
		}
		all = all.union(p.bounds)
	}
	return all
}

// outermost returns a row's greatest measure of the visible crumbs.
func (s *shape) outermost(joints []pose.Placed, row mgl32.Vec4) float32 {
	most := float32(-math.MaxFloat32)
	for i := range s.rigged.hulls {
		h := &s.rigged.hulls[i]
		var local mgl32.Vec4
		local[0], local[1], local[2], local[3] = inJoint(&row, &joints[h.joint])
		if middle, spread := h.over(&local); middle+spread <= most || h.part != anyPart && IsHidden(s.hidden, h.part) {
			continue
		}
		for k := range h.crumbs {
			middle, spread := h.crumbs[k].over(&local)
			most = max(most, middle+spread)
		}
	}
	return most
}
