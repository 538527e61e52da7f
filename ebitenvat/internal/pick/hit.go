package pick

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/internal/baked"
)

// query asks what reaches into a rectangle of the screen.
type query struct {
	geom.Rect
	// nearest asks for the least depth there. Otherwise any will do.
	nearest bool
	// above is a point's height over where its character is clipped.
	above mgl32.Vec4
}

// missed is the depth of what a query does not find.
const missed = geom.Far

// hitTriangles returns the depth at which a measured piece answers a query. It deforms
// the model on the CPU, and cuts each triangle down to what is seen of it there.
func (k *Picker) hitTriangles(p *frame.Piece, lod int, q *query) float32 {
	decoder := p.Model.Decoders.Get().(*baked.Decoder)
	defer p.Model.Decoders.Put(decoder)
	k.points = decoder.AppendPositions(k.points[:0], p.Pose)

	d, v, best := p.Model.Data, &p.Seen, float32(missed)
	sides := [...]mgl32.Vec4{
		v.Centered(&v.X, q.Lo[0]), v.Centered(&v.X, q.Hi[0]).Mul(-1), v.Centered(&v.Y, q.Lo[1]), v.Centered(&v.Y, q.Hi[1]).Mul(-1),
		v.Depth.Sub(mgl32.Vec4{3: max(v.Near, -geom.Far)}), geom.Through(&q.above, &p.Matrix),
	}
triangles:
	for _, t := range d.LODs[lod].Triangles {
		a, b, c := &k.points[d.Vertices[t[0]].Point], &k.points[d.Vertices[t[1]].Point], &k.points[d.Vertices[t[2]].Point]
		for i := range sides {
			if side := &sides[i]; geom.Apply(side, a) < 0 && geom.Apply(side, b) < 0 && geom.Apply(side, c) < 0 {
				continue triangles
			}
		}
		if bounds.IsHidden(p.Shape.Hidden, int(d.Points[d.Vertices[t[0]].Point].Part)) {
			continue
		}
		plane, seen := geom.Plane{Corner: *a, X: b.Sub(*a), Y: c.Sub(*a)}, geom.UnitTriangle
		for i := range sides {
			seen.Clip(plane.Over(&sides[i]))
		}
		for _, corner := range seen.Corners() {
			best = min(best, plane.Over(&v.Depth).Dot(corner.Vec3(1)))
		}
		if best < missed && !q.nearest {
			break
		}
	}
	return best
}
