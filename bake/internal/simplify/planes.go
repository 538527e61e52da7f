package simplify

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// How firmly an edge holds its line, against a face of its length squared.
const borderWeight, seamWeight = 1.0, 0.3

// foldCosine is the turn beyond which an edge is the rim of something thin. Its
// two faces lie in nearly one plane, so their planes do not hold it in place.
const foldCosine = -0.5

func (s *simplifier) addFacePlanes() {
	s.quadrics = make([]quadric, len(s.positions))
	for i := range s.faces {
		f := &s.faces[i]
		for pose := 0; pose < s.poses && !f.gone; pose++ {
			n := s.normal(f, pose)
			share := (math.Sqrt(n.square())/2 + s.detail(i)) / float64(3*s.poses)
			n = n.unit()
			if pose == 0 {
				f.facing = mgl32.Vec3{float32(n.x), float32(n.y), float32(n.z)}
			}
			for _, p := range f.points {
				s.quadric(p, pose).addPlane(n, share)
				s.points[p].area += share
			}
		}
	}
}

func (s *simplifier) detail(face int) float64 {
	if s.mesh.Detail == nil {
		return 0
	}
	return float64(s.mesh.Detail[face]) / (s.unit * s.unit)
}

// addEdgePlanes stands a plane upright on each border, seam and fold.
func (s *simplifier) addEdgePlanes() {
	byRight := func(b blade, p uint32) int { return cmp.Compare(b.right, p) }
	for p := range uint32(len(s.points)) {
		s.blades = s.fan(s.blades[:0], p)
		slices.SortFunc(s.blades, func(a, b blade) int { return cmp.Or(byRight(a, b.right), cmp.Compare(a.corner, b.corner)) })
		for _, b := range s.blades {
			weight := borderWeight
			if i, ok := slices.BinarySearchFunc(s.blades, b.left, byRight); ok {
				weight = s.edgeWeight(b, s.blades[i])
			}
			for pose := 0; pose < s.poses && weight > 0; pose++ {
				edge := s.position(b.left, pose).sub(s.position(p, pose))
				n, w := edge.cross(s.normal(&s.faces[b.corner/3], pose)).unit(), weight*(edge.square()+s.detail(int(b.corner/3)))/float64(s.poses)
				s.quadric(p, pose).addPlane(n, w)
				s.quadric(b.left, pose).addPlane(n, w)
			}
		}
	}
}

// edgeWeight is for the edge on the left of a and the right of b.
func (s *simplifier) edgeWeight(a, b blade) float64 {
	aOwn, aLeft, _ := s.wedges(a)
	bOwn, _, bRight := s.wedges(b)
	switch {
	case s.faces[a.corner/3].facing.Dot(s.faces[b.corner/3].facing) < foldCosine:
		return borderWeight / 2 // it comes once for each side
	case aOwn != bOwn || aLeft != bRight:
		return seamWeight / 2
	}
	return 0
}
