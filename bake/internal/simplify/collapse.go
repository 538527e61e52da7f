package simplify

import (
	"cmp"
	"context"
	"math"
	"slices"
)

const (
	// maxValence keeps the work for one point bounded. A point with more faces
	// waits until its neighbors have gone.
	maxValence = 48
	// lengthWeight prefers short edges where nothing else decides, as on a plane.
	lengthWeight = 1e-4
	// turnCosine bounds how far a face may turn in one step.
	turnCosine = 0.2
	// These weigh two more costs against the quadric error: driftWeight the point's distance
	// from the remaining faces, and dragWeight the stretching of a texture.
	driftWeight, dragWeight = 2, 1
)

type candidate struct {
	to     uint32
	cost   float64
	square float64 // of the edge's length
}

// move says which wedge takes the place of one of the collapsing point's.
type move struct{ from, to uint32 }

// reduce takes the cheapest steps. The queue holds a point's cost as a lower
// bound, which is cheap to keep up, until the point first comes to the top.
func (s *simplifier) reduce(ctx context.Context, target int) error {
	for step := 0; s.remaining > target && len(s.queue.entries) > 0; step++ {
		if step%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		p := s.queue.entries[0].item
		switch {
		case int(p) >= len(s.points):
			s.queue.remove(p)
			s.removeIsland(&s.islands[int(p)-len(s.points)])
		case s.points[p].target < 0:
			s.choose(p)
		default:
			s.collapse(p, uint32(s.points[p].target))
		}
	}
	return nil
}

// findCandidates sets the blades of p, and its neighbors with their quadric costs.
func (s *simplifier) findCandidates(p uint32) {
	s.blades, s.candidates = s.fan(s.blades[:0], p), s.candidates[:0]
	for _, b := range s.blades {
		for _, to := range [2]uint32{b.left, b.right} {
			if slices.ContainsFunc(s.candidates, func(c candidate) bool { return c.to == to }) {
				continue
			}
			var cost, square float64
			for pose := range s.poses {
				d := s.position(to, pose).sub(s.position(p, pose))
				cost += s.quadric(p, pose).at(d)
				square += d.square() / float64(s.poses)
			}
			s.candidates = append(s.candidates, candidate{to, max(cost, 0) + lengthWeight*s.points[p].area*square, square})
		}
	}
}

func cheaper(a, b candidate) int { return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.to, b.to)) }

// estimate queues p afresh, after the faces around it have changed.
func (s *simplifier) estimate(p uint32) {
	s.points[p].target = -1
	if valence := s.points[p].valence; valence == 0 || valence > maxValence {
		s.queue.remove(p)
		return
	}
	s.findCandidates(p)
	s.queue.set(p, slices.MinFunc(s.candidates, cheaper).cost)
}

// choose finds the cheapest collapse of p that is allowed, and its whole cost.
func (s *simplifier) choose(p uint32) {
	s.findCandidates(p)
	slices.SortFunc(s.candidates, cheaper)
	least := math.Inf(1)
	for _, c := range s.candidates {
		if c.cost >= least {
			break
		}
		dragged := s.matchWedges(c.to)
		if dragged > 0 && !s.mesh.MayAdd || !s.keepsBorder(c.to) || !s.keepsPart(c.to) || s.flips(p, c.to) {
			continue
		}
		if cost := c.cost + s.points[p].area*(driftWeight*s.drift(p, c.to)+dragWeight*dragged*c.square); cost < least {
			least, s.points[p].target = cost, int32(c.to)
		}
	}
	if s.points[p].target < 0 {
		s.queue.remove(p)
		return
	}
	s.queue.set(p, least)
}

// drift returns the mean squared distance from p to the faces that would be left.
// Planes alone let a spike or a stick shorten for next to nothing.
func (s *simplifier) drift(p, to uint32) (sum float64) {
	for pose := range s.poses {
		from, apex := s.position(p, pose), s.position(to, pose)
		least := apex.sub(from).square()
		for _, b := range s.blades {
			if !b.has(to) {
				least = min(least, toTriangle(from, apex, s.position(b.left, pose), s.position(b.right, pose)))
			}
		}
		sum += least
	}
	return sum / float64(s.poses)
}

func (s *simplifier) collapse(p, to uint32) {
	s.blades = s.fan(s.blades[:0], p)
	if !s.keepsPart(to) { // the one condition that steps elsewhere can change
		s.estimate(p)
		return
	}
	s.matchWedges(to)
	for _, b := range s.blades {
		f := &s.faces[b.corner/3]
		if b.has(to) {
			s.removeFace(f)
			continue
		}
		wedge := &f.wedges[b.corner%3]
		*wedge = s.successor(*wedge)
		s.attach(b.corner, to)
	}
	for pose := range s.poses {
		s.quadric(to, pose).absorb(s.quadric(p, pose), s.position(to, pose).sub(s.position(p, pose)))
	}
	s.points[to].area += s.points[p].area
	s.points[p] = point{first: -1, into: to}
	s.queue.remove(p)

	s.ring, s.blades = s.blades, s.ring
	for _, b := range s.ring {
		s.estimate(b.left)
		if !slices.ContainsFunc(s.ring, func(other blade) bool { return other.left == b.right }) {
			s.estimate(b.right)
		}
	}
}
