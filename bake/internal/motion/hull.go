package motion

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
)

// Hull is the outermost points that each node moves. They tell how far apart two
// poses are about as well as the whole mesh does, in far less time.
type Hull struct {
	// Nodes are those that move a vertex, and the watched ones. A rig's controls are not among them.
	Nodes  []int
	points [][]mgl64.Vec3 // in the space of each of Nodes
	// The first so many points of each are on the surface, and soles has how low those are at rest.
	surface []int
	soles   []float64
	morphs  []float64 // the farthest that each weight moves a vertex
}

// hullAxes are the directions in which a hull has its outermost points, both ways.
var hullAxes = [...]mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {-1, 1, 1}}

type extremes struct {
	points [2 * len(hullAxes)]mgl64.Vec3
	reach  [2 * len(hullAxes)]float64
	// main says that the node has the most say in these points. Others count only until there is such a one.
	main bool
}

func (e *extremes) add(p mgl64.Vec3, first bool) {
	for i := range hullAxes {
		along := p.Dot(hullAxes[i])
		if first || along > e.reach[2*i] {
			e.points[2*i], e.reach[2*i] = p, along
		}
		if first || along < e.reach[2*i+1] {
			e.points[2*i+1], e.reach[2*i+1] = p, along
		}
	}
}

// NewHull returns the hull of some parts, and of some watched nodes with the tips of
// their axes, which are arm long. Lengths are those of the rest pose that is given.
func NewHull(s *scene.Scene, rest *scene.Pose, parts []scene.Part, watched []int, arm float64) *Hull {
	h, found := &Hull{morphs: make([]float64, len(rest.Weights))}, make([]*extremes, len(s.Nodes))
	add := func(bone scene.Bone, p mgl64.Vec3, main bool) {
		first := found[bone.Node] == nil || main && !found[bone.Node].main
		if first {
			found[bone.Node] = &extremes{main: main}
		}
		if e := found[bone.Node]; main == e.main {
			e.add(bone.Bind.Mul4x1(p.Vec4(1)).Vec3(), first)
		}
	}
	for _, part := range parts {
		for v, p := range part.Mesh.Positions {
			for i, in := range part.Influences(uint32(v)) {
				add(part.Bone(s, int(in.Joint)), surface.Double(p), i == 0)
			}
		}
		unit := mgl64.ExtractMaxScale(part.Bone(s, part.MainBone(0)).In(rest))
		for i, target := range part.Mesh.Targets {
			for _, by := range target.Positions {
				h.morphs[part.FirstWeight+i] = max(h.morphs[part.FirstWeight+i], unit*float64(by.Len()))
			}
		}
	}
	for node, e := range found {
		var points []mgl64.Vec3
		for i := 0; e != nil && i < len(e.points); i++ {
			if !slices.Contains(points, e.points[i]) {
				points = append(points, e.points[i])
			}
		}
		count, sole := len(points), math.Inf(1)
		if e != nil && e.main {
			_, sole = lowest(points, &rest.World[node])
		}
		if slices.Contains(watched, node) {
			length := arm / max(mgl64.ExtractMaxScale(rest.World[node]), 1e-30)
			points = append(points, mgl64.Vec3{}, mgl64.Vec3{length, 0, 0}, mgl64.Vec3{0, length, 0}, mgl64.Vec3{0, 0, length})
		}
		if points != nil {
			h.Nodes, h.points = append(h.Nodes, node), append(h.points, points)
			h.surface, h.soles = append(h.surface, count), append(h.soles, sole)
		}
	}
	return h
}

// Distance returns about the farthest that any point is in one pose from its place in another.
func (h *Hull) Distance(a, b *scene.Pose) float64 {
	var square, morphed float64
	for i, node := range h.Nodes {
		m := a.World[node].Sub(b.World[node])
		for _, p := range h.points[i] {
			x, y, z := transform(&m, &p)
			if d := x*x + y*y + z*z; d > square {
				square = d
			}
		}
	}
	for i, reach := range h.morphs {
		morphed = max(morphed, reach*math.Abs(a.Weights[i]-b.Weights[i]))
	}
	return math.Sqrt(square) + morphed
}

// transform takes pointers, as mathgl's methods copy a whole matrix.
func transform(m *mgl64.Mat4, p *mgl64.Vec3) (x, y, z float64) {
	return m[0]*p[0] + m[4]*p[1] + m[8]*p[2] + m[12], m[1]*p[0] + m[5]*p[1] + m[9]*p[2] + m[13], m[2]*p[0] + m[6]*p[1] + m[10]*p[2] + m[14]
}
