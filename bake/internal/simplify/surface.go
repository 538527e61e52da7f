package simplify

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/lists"
)

// simplifier is a mesh part of the way down.
type simplifier struct {
	mesh      *Mesh
	poses     int
	unit      float64      // the length that positions count in
	positions []mgl32.Vec3 // by point, then pose
	quadrics  []quadric    // likewise
	points    []point
	faces     []face
	remaining int // faces
	islands   []island
	parts     map[uint32]int // how many faces each has left

	// Wedge w has the vertices wedgeVertices[wedgeStart[w]:wedgeStart[w+1]].
	wedgeStart, wedgeVertices []uint32

	added   []Moved
	addedAt map[Moved]uint32

	queue   queue // of points, and then islands
	samples []sample

	// Scratch space for one step.
	blades, ring []blade
	candidates   []candidate
	moves        []move
}

type point struct {
	first   int32  // of its corners, each 3 times a face plus 0, 1 or 2; or -1
	valence int32  // how many of those are in faces that remain
	into    uint32 // the point it has collapsed into, or itself
	target  int32  // where it will go, once its cost in the queue is exact; or -1
	area    float64
}

type face struct {
	points, wedges [3]uint32
	next           [3]int32 // corner of the same point
	island         uint32
	facing         mgl32.Vec3 // at first, in the first pose
	gone           bool
}

// partFaces is how many faces a part keeps: enough to be seen from any side.
const partFaces = 4

func newSimplifier(m *Mesh) *simplifier {
	s := &simplifier{
		mesh: m, poses: len(m.Poses), parts: map[uint32]int{}, addedAt: map[Moved]uint32{},
		points: make([]point, len(m.Poses[0])), faces: make([]face, len(m.Triangles)),
	}
	for i := range s.points {
		s.points[i] = point{first: -1, into: uint32(i), target: -1}
	}
	s.copyPositions()
	wedges := s.groupWedges()
	for i, t := range m.Triangles {
		f := &s.faces[i]
		for k, v := range t {
			f.points[k], f.wedges[k] = m.Point[v], wedges[v]
		}
		if f.gone = f.points[0] == f.points[1] || f.points[1] == f.points[2] || f.points[2] == f.points[0]; f.gone {
			continue
		}
		s.remaining++
		for k, p := range f.points {
			s.attach(int32(3*i+k), p)
		}
	}
	s.addFacePlanes()
	s.addEdgePlanes()
	s.findIslands()
	s.chooseSamples()
	s.queue = newQueue(len(s.points) + len(s.islands))
	for p := range s.points {
		s.estimate(uint32(p))
	}
	for i := range s.islands {
		s.queue.set(uint32(len(s.points)+i), s.islands[i].cost)
	}
	return s
}

// copyPositions scales by a power of two, which is exact, so that the costs of a
// mesh of any size fit in single precision.
func (s *simplifier) copyPositions() {
	var extent float32
	for _, pose := range s.mesh.Poses {
		for _, p := range pose {
			d := p.Sub(pose[0])
			extent = max(extent, mgl32.Abs(d[0]), mgl32.Abs(d[1]), mgl32.Abs(d[2]))
		}
	}
	_, exponent := math.Frexp(float64(extent))
	s.unit = math.Ldexp(1, max(exponent, -100))
	s.positions = make([]mgl32.Vec3, len(s.points)*s.poses)
	for k, pose := range s.mesh.Poses {
		for i, p := range pose {
			s.positions[i*s.poses+k] = p.Mul(float32(1 / s.unit))
		}
	}
}

// groupWedges numbers the wedges of all points, and returns that of each vertex.
func (s *simplifier) groupWedges() []uint32 {
	m := s.mesh
	key := func(v uint32) uint64 { return uint64(m.Point[v])<<32 | uint64(m.Wedge[v]) }
	s.wedgeVertices = lists.Count[uint32](len(m.Point))
	slices.SortFunc(s.wedgeVertices, func(a, b uint32) int { return cmp.Or(cmp.Compare(key(a), key(b)), cmp.Compare(a, b)) })
	wedges := make([]uint32, len(m.Point))
	for i, v := range s.wedgeVertices {
		if i == 0 || key(v) != key(s.wedgeVertices[i-1]) {
			s.wedgeStart = append(s.wedgeStart, uint32(i))
		}
		wedges[v] = uint32(len(s.wedgeStart) - 1)
	}
	s.wedgeStart = append(s.wedgeStart, uint32(len(m.Point)))
	return wedges
}

func widen(v *mgl32.Vec3) vec { return vec{float64(v[0]), float64(v[1]), float64(v[2])} }

func (s *simplifier) position(p uint32, pose int) vec {
	return widen(&s.positions[int(p)*s.poses+pose])
}

func (s *simplifier) quadric(p uint32, pose int) *quadric { return &s.quadrics[int(p)*s.poses+pose] }

func (s *simplifier) normal(f *face, pose int) vec {
	return normal(s.position(f.points[0], pose), s.position(f.points[1], pose), s.position(f.points[2], pose))
}

func (s *simplifier) attach(corner int32, p uint32) {
	f, to := &s.faces[corner/3], &s.points[p]
	f.points[corner%3], f.next[corner%3], to.first = p, to.first, corner
	to.valence++
}

func (s *simplifier) removeFace(f *face) {
	f.gone = true
	s.remaining--
	s.islands[f.island].remaining--
	s.parts[s.islands[f.island].part]--
	for _, p := range f.points {
		s.points[p].valence--
	}
}

// blade is a face as one of its points sees it.
type blade struct {
	corner      int32
	left, right uint32 // the other points, counter-clockwise
}

// fan appends the remaining faces around p, and unlinks those that are gone.
func (s *simplifier) fan(blades []blade, p uint32) []blade {
	for link := &s.points[p].first; *link >= 0; {
		f, k := &s.faces[*link/3], *link%3
		if f.gone {
			*link = f.next[k]
			continue
		}
		blades, link = append(blades, blade{*link, f.points[(k+1)%3], f.points[(k+2)%3]}), &f.next[k]
	}
	return blades
}

// wedges returns the wedges of a blade's own point and of its left and right.
func (s *simplifier) wedges(b blade) (own, left, right uint32) {
	w, k := &s.faces[b.corner/3].wedges, b.corner%3
	return w[k], w[(k+1)%3], w[(k+2)%3]
}

func (s *simplifier) output() [][3]uint32 {
	triangles := make([][3]uint32, 0, s.remaining)
	for i := range s.faces {
		f, t := &s.faces[i], s.mesh.Triangles[i]
		if f.gone {
			continue
		}
		if f.points != [3]uint32{s.mesh.Point[t[0]], s.mesh.Point[t[1]], s.mesh.Point[t[2]]} {
			facing := s.normal(f, 0)
			for k, w := range f.wedges {
				t[k] = s.vertexOn(f.points[k], s.nearestVertex(w, facing))
			}
		}
		triangles = append(triangles, t)
	}
	return triangles
}

// vertexOn returns v, or a copy of it if it lies on another point than p.
func (s *simplifier) vertexOn(p, v uint32) uint32 {
	if s.mesh.Point[v] == p {
		return v
	}
	moved := Moved{Vertex: v, Point: p}
	if _, ok := s.addedAt[moved]; !ok {
		s.addedAt[moved], s.added = uint32(len(s.mesh.Point)+len(s.added)), append(s.added, moved)
	}
	return s.addedAt[moved]
}

// nearestVertex returns the vertex of a wedge whose normal best suits a face.
func (s *simplifier) nearestVertex(wedge uint32, facing vec) uint32 {
	vertices := s.wedgeVertices[s.wedgeStart[wedge]:s.wedgeStart[wedge+1]]
	best, most := vertices[0], math.Inf(-1)
	for i := 0; i < len(vertices) && s.mesh.Normals != nil; i += 1 + len(vertices)/256 { // the tip of a cone may have thousands
		if d := widen(&s.mesh.Normals[vertices[i]]).dot(facing); d > most {
			best, most = vertices[i], d
		}
	}
	return best
}
