package simplify

import (
	"cmp"
	"math"
	"slices"

	"github.com/ebitenvat/vat/internal/lists"
)

const (
	sampleCount = 1024
	// percentile is the share of the surface that lies within a level's Error.
	percentile = 0.95
	// searchBudget bounds the tests of a sample against a face that is not its neighbor.
	searchBudget = 2_000_000
)

// sample is a place on a face of the original surface.
type sample struct {
	face     uint32
	weights  [3]float64
	distance float64
}

// chooseSamples spreads the samples evenly by area.
func (s *simplifier) chooseSamples() {
	areas, total := make([]float64, len(s.faces)), 0.0
	for i := range s.faces {
		for pose := 0; pose < s.poses && !s.faces[i].gone; pose++ {
			areas[i] += math.Sqrt(s.normal(&s.faces[i], pose).square())
		}
		total += areas[i]
	}
	covered := 0.0
	for i, area := range areas {
		for covered += area; covered/total*sampleCount > float64(len(s.samples))+0.5; {
			// Multiples of two irrational numbers fill a square, which folds into a triangle.
			n := float64(len(s.samples))
			_, u := math.Modf(n * math.Phi)
			_, v := math.Modf(n * math.Sqrt2)
			s.samples = append(s.samples, sample{face: uint32(i), weights: [3]float64{min(u, v), math.Abs(u - v), 1 - max(u, v)}})
		}
	}
}

// deviation measures how far the samples now are from the surface, each in its
// worst pose.
func (s *simplifier) deviation() float64 {
	if len(s.samples) == 0 {
		return 0
	}
	var remaining []uint32
	for i := range s.faces {
		if !s.faces[i].gone {
			remaining = append(remaining, uint32(i))
		}
	}
	for i := range s.samples {
		at := &s.samples[i]
		at.distance = s.distance(at, s.facesNear(at))
	}
	furthest := func(a, b sample) int { return cmp.Compare(b.distance, a.distance) }
	slices.SortStableFunc(s.samples, furthest)
	// What seems furthest may lie close to another piece, as a buckle does to its belt.
	for i := range min(len(s.samples)/4, searchBudget/(1+len(remaining))) {
		at := &s.samples[i]
		at.distance = min(at.distance, s.distance(at, append(s.facesNear(at), s.nearestFace(at, remaining))))
	}
	slices.SortStableFunc(s.samples, furthest)
	return s.samples[int((1-percentile)*float64(len(s.samples)))].distance * s.unit
}

// facesNear returns the faces within two steps of where the sample's corners went.
func (s *simplifier) facesNear(at *sample) []uint32 {
	s.blades = s.blades[:0]
	for _, v := range s.mesh.Triangles[at.face] {
		p := root(s.mesh.Point[v], func(p uint32) *uint32 { return &s.points[p].into })
		if s.points[p].valence <= maxValence {
			s.blades = s.fan(s.blades, p)
		}
	}
	for _, b := range s.blades {
		if s.points[b.left].valence <= maxValence {
			s.blades = s.fan(s.blades, b.left)
		}
	}
	faces := lists.Map(s.blades, func(b blade) uint32 { return uint32(b.corner / 3) })
	slices.Sort(faces)
	return slices.Compact(faces)
}

// nearestFace searches the sample's own part, in the first pose.
func (s *simplifier) nearestFace(at *sample, faces []uint32) (nearest uint32) {
	p, part, least := s.place(at, 0), s.islands[s.faces[at.face].island].part, math.Inf(1)
	for _, f := range faces {
		if s.islands[s.faces[f].island].part != part {
			continue
		}
		if d := s.toFace(p, f, 0); d < least {
			nearest, least = f, d
		}
	}
	return nearest
}

func (s *simplifier) distance(at *sample, faces []uint32) float64 {
	if len(faces) == 0 {
		return s.islands[s.faces[at.face].island].size / 2
	}
	var worst float64
	for pose := range s.poses {
		p, least := s.place(at, pose), math.Inf(1)
		for _, f := range faces {
			least = min(least, s.toFace(p, f, pose))
		}
		worst = max(worst, least)
	}
	return math.Sqrt(worst)
}

func (s *simplifier) place(at *sample, pose int) (p vec) {
	for k, v := range s.mesh.Triangles[at.face] {
		p = p.add(s.position(s.mesh.Point[v], pose).scale(at.weights[k]))
	}
	return p
}

func (s *simplifier) toFace(p vec, face uint32, pose int) float64 {
	t := &s.faces[face].points
	return toTriangle(p, s.position(t[0], pose), s.position(t[1], pose), s.position(t[2], pose))
}
