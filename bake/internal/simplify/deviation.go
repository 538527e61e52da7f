package simplify

import (
	"math"
	"slices"
)

const (
	sampleCount = 2048
	// percentile is the share of the surface that lies within a level's Error.
	percentile = 0.97
)

// sample is a place on a face of the original surface.
type sample struct {
	face    uint32
	weights [3]float64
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
			s.samples = append(s.samples, sample{uint32(i), [3]float64{min(u, v), math.Abs(u - v), 1 - max(u, v)}})
		}
	}
}

// deviation measures how far the samples now are from the surface, each in its
// worst pose.
func (s *simplifier) deviation() float64 {
	if len(s.samples) == 0 {
		return 0
	}
	distances := make([]float64, len(s.samples))
	for i, at := range s.samples {
		distances[i] = s.distance(at)
	}
	slices.Sort(distances)
	return distances[int(percentile*float64(len(distances)))] * s.unit
}

func (s *simplifier) distance(at sample) float64 {
	var corners [3]uint32
	s.blades = s.blades[:0]
	for k, v := range s.mesh.Triangles[at.face] {
		corners[k] = s.mesh.Point[v]
		s.blades = s.fan(s.blades, root(corners[k], func(p uint32) *uint32 { return &s.points[p].into }))
	}
	// The sample may have ended up over a face one step further out.
	for _, b := range s.blades[:min(len(s.blades), maxValence)] {
		if s.points[b.left].valence <= maxValence {
			s.blades = s.fan(s.blades, b.left)
		}
	}
	if len(s.blades) == 0 {
		return s.islands[s.faces[at.face].island].size / 2
	}
	for i := range s.blades {
		s.blades[i] = blade{corner: s.blades[i].corner / 3 * 3}
	}
	slices.SortFunc(s.blades, func(a, b blade) int { return int(a.corner - b.corner) })
	s.blades = slices.Compact(s.blades)

	var worst float64
	for pose := range s.poses {
		var p vec
		for k, w := range at.weights {
			p = p.add(s.position(corners[k], pose).scale(w))
		}
		least := math.Inf(1)
		for _, b := range s.blades {
			t := &s.faces[b.corner/3].points
			least = min(least, toTriangle(p, s.position(t[0], pose), s.position(t[1], pose), s.position(t[2], pose)))
		}
		worst = max(worst, least)
	}
	return math.Sqrt(worst)
}
