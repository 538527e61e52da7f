package motion

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Ruler measures how far poses are from one of them.
type Ruler struct {
	scene    *scene.Scene
	parts    []scene.Part
	nodes    []int
	arm      float64
	deformer scene.Deformer
	from, to []mgl64.Vec3
}

// NewRuler returns a ruler that watches the vertices of some parts, and some
// nodes with the tips of their axes, which are arm long.
func NewRuler(s *scene.Scene, parts []scene.Part, nodes []int, arm float64, from *scene.Pose) *Ruler {
	r := &Ruler{scene: s, parts: parts, nodes: nodes, arm: arm}
	count := 4 * len(nodes)
	for _, part := range parts {
		count += len(part.Mesh.Positions)
	}
	r.from, r.to = make([]mgl64.Vec3, count), make([]mgl64.Vec3, count)
	r.locate(from, r.from)
	return r
}

// Distance returns the farthest that anything watched has moved.
func (r *Ruler) Distance(p *scene.Pose) (farthest float64) {
	r.locate(p, r.to)
	for i := range r.to {
		farthest = max(farthest, r.to[i].Sub(r.from[i]).Len())
	}
	return farthest
}

func (r *Ruler) locate(p *scene.Pose, points []mgl64.Vec3) {
	for i := range r.parts {
		r.deformer.Set(r.scene, &r.parts[i], p)
		r.deformer.Deform(nil, scene.Vertices{Positions: points})
		points = points[len(r.parts[i].Mesh.Positions):]
	}
	for i, node := range r.nodes {
		origin := p.World[node].Col(3).Vec3()
		points[4*i+3] = origin
		for c := range 3 {
			axis := p.World[node].Col(c).Vec3()
			points[4*i+c] = origin.Add(axis.Mul(r.arm / max(axis.Len(), 1e-30)))
		}
	}
}
