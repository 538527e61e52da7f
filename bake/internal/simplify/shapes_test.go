package simplify_test

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake/internal/simplify"
)

// shape builds a mesh in one pose. A vertex's Wedge is its UV island.
type shape struct {
	simplify.Mesh
	points   map[pointKey]uint32
	vertices map[[2]uint32]uint32
}

type pointKey struct {
	part     uint32
	position mgl32.Vec3
}

func newShape() *shape {
	return &shape{Mesh: simplify.Mesh{Poses: make([][]mgl32.Vec3, 1)}, points: map[pointKey]uint32{}, vertices: map[[2]uint32]uint32{}}
}

func (s *shape) vertex(part, island uint32, p mgl32.Vec3) uint32 {
	if _, ok := s.points[pointKey{part, p}]; !ok {
		s.points[pointKey{part, p}], s.Poses[0] = uint32(len(s.Poses[0])), append(s.Poses[0], p)
	}
	key := [2]uint32{s.points[pointKey{part, p}], island}
	if _, ok := s.vertices[key]; !ok {
		s.vertices[key] = uint32(len(s.Point))
		s.Point, s.Wedge, s.Part = append(s.Point, key[0]), append(s.Wedge, island), append(s.Part, part)
	}
	return s.vertices[key]
}

// grid adds 2n² triangles over the unit square, which place bends.
func (s *shape) grid(part uint32, n int, place func(u, v float64) mgl32.Vec3, island func(x, y int) uint32) *shape {
	for y := range n {
		for x := range n {
			at := func(dx, dy int) uint32 {
				return s.vertex(part, island(x, y), place(float64(x+dx)/float64(n), float64(y+dy)/float64(n)))
			}
			s.Triangles = append(s.Triangles, [3]uint32{at(0, 0), at(1, 0), at(1, 1)}, [3]uint32{at(0, 0), at(1, 1), at(0, 1)})
		}
	}
	return s
}

func whole(int, int) uint32 { return 0 }

func flat(u, v float64) mgl32.Vec3 { return mgl32.Vec3{float32(u), float32(v), 0} }

// sphere is closed, with its poles and its meridian welded.
func sphere(radius, x float32) func(u, v float64) mgl32.Vec3 {
	return func(u, v float64) mgl32.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * math.Mod(u, 1))
		ring := math.Sin(math.Pi * math.Mod(v, 1))
		return mgl32.Vec3{float32(ring * cos), float32(ring * sin), float32(-math.Cos(math.Pi * v))}.Mul(radius).Add(mgl32.Vec3{x})
	}
}

// corner returns the point of a level's vertex, and the vertex whose looks it has.
func (s *shape) corner(l simplify.Level, v uint32) (point, looks uint32) {
	if i := int(v) - len(s.Point); i >= 0 {
		return l.Added[i].Point, l.Added[i].Vertex
	}
	return s.Point[v], v
}

// face returns a triangle's center, and its normal times its area.
func (s *shape) face(l simplify.Level, t [3]uint32, pose int) (center, area mgl32.Vec3) {
	var p [3]mgl32.Vec3
	for k, v := range t {
		point, _ := s.corner(l, v)
		p[k] = s.Poses[pose][point]
	}
	return p[0].Add(p[1]).Add(p[2]).Mul(1.0 / 3), p[1].Sub(p[0]).Cross(p[2].Sub(p[0])).Mul(0.5)
}
