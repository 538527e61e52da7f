package simplify

import (
	"math"

	"github.com/ebitenvat/vat/internal/lists"
)

// island is a connected piece. It can go all at once, which is the only way for
// one whose seams allow no collapse.
type island struct {
	faces     []uint32
	remaining int
	part      uint32
	size      float64 // the diagonal of its bounds, at their largest
	cost      float64
}

// root returns the end of a chain of links, and shortens the chain.
func root(p uint32, link func(uint32) *uint32) uint32 {
	for next := link(p); *next != p; next = link(p) {
		*next = *link(*next)
		p = *next
	}
	return p
}

func (s *simplifier) findIslands() {
	sets := lists.Count[uint32](len(s.points))
	link := func(p uint32) *uint32 { return &sets[p] }
	for i := range s.faces {
		if f := &s.faces[i]; !f.gone {
			first := root(f.points[0], link)
			sets[root(f.points[1], link)] = first
			sets[root(f.points[2], link)] = first
		}
	}
	numbers := make([]uint32, len(s.points)) // from 1
	for i := range s.faces {
		f := &s.faces[i]
		if f.gone {
			continue
		}
		number := &numbers[root(f.points[0], link)]
		if *number == 0 {
			s.islands = append(s.islands, island{part: s.mesh.Part[s.mesh.Triangles[i][0]]})
			*number = uint32(len(s.islands))
		}
		f.island = *number - 1
		is := &s.islands[f.island]
		is.faces = append(is.faces, uint32(i))
		is.remaining++
		s.parts[is.part]++
	}
	for i := range s.islands {
		s.measure(&s.islands[i])
	}
}

// islandWeight makes removing an island cost about as much as its last collapses would. Its detail counts for
// more, since collapses would only shrink a feature such as an eye, and not lose it.
const islandWeight, islandDetailWeight = 0.02, 0.2

func (s *simplifier) measure(is *island) {
	var area float64
	for pose := range s.poses {
		low := s.position(s.faces[is.faces[0]].points[0], pose)
		high := low
		for _, i := range is.faces {
			area += math.Sqrt(s.normal(&s.faces[i], pose).square()) / float64(2*s.poses)
			for _, p := range s.faces[i].points {
				v := s.position(p, pose)
				low, high = vec{min(low.x, v.x), min(low.y, v.y), min(low.z, v.z)}, vec{max(high.x, v.x), max(high.y, v.y), max(high.z, v.z)}
			}
		}
		is.size = max(is.size, math.Sqrt(high.sub(low).square()))
	}
	var detail float64
	for _, i := range is.faces {
		detail += s.detail(int(i))
	}
	is.cost = (islandWeight*area + islandDetailWeight*detail) * is.size * is.size
}

func (s *simplifier) removeIsland(is *island) {
	if is.remaining > s.parts[is.part]-partFaces {
		return
	}
	for _, i := range is.faces {
		if f := &s.faces[i]; !f.gone {
			s.removeFace(f)
			for _, p := range f.points {
				s.queue.remove(p)
			}
		}
	}
}
