package pick

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/internal/baked"
)

// query asks what reaches into a rectangle of the screen, which may be a point.
type query struct {
	geom.Rect
	// nearest asks for the least depth there. Otherwise any will do.
	nearest bool
	// above is a point's height over where its character is clipped.
	above mgl32.Vec4
}

// hitter deforms one model on the CPU, to test its triangles.
type hitter struct {
	points []mgl32.Vec3
}

// missed is the depth of what a query does not find.
const missed = geom.Far

// hit returns the depth at which a measured piece answers a query.
func (h *hitter) hit(p *frame.Piece, lod int, q *query) float32 {
	decoder := p.Model.Decoders.Get().(*baked.Decoder)
	defer p.Model.Decoders.Put(decoder)
	h.points = decoder.AppendPositions(h.points[:0], p.Pose)

	d, v, above, best := p.Model.Data, &p.Seen, geom.Through(&q.above, &p.Matrix), float32(missed)
	for _, triangle := range d.LODs[lod].Triangles {
		if bounds.IsHidden(p.Shape.Hidden, int(d.Points[d.Vertices[triangle[0]].Point].Part)) {
			continue
		}
		var corners [3]mgl32.Vec2
		var depths, heights mgl32.Vec3
		for k, vertex := range triangle {
			point := &h.points[d.Vertices[vertex].Point]
			corners[k], depths[k], heights[k] = mgl32.Vec2{geom.Apply(&v.X, point), geom.Apply(&v.Y, point)}, geom.Apply(&v.Depth, point), geom.Apply(&above, point)
			if v.Perspective {
				corners[k] = corners[k].Mul(1 / max(depths[k], v.Near))
			}
		}
		if !(max(depths[0], depths[1], depths[2]) > v.Near) || !triangleTouches(&corners, &q.Rect) {
			continue
		}
		depth, height := min(depths[0], depths[1], depths[2]), max(heights[0], heights[1], heights[2])
		if q.Lo == q.Hi {
			weights := weightsAt(&corners, q.Lo, depths, v)
			depth, height = weights.Dot(depths), weights.Dot(heights)
		}
		if height >= 0 && depth < best {
			if best = depth; !q.nearest {
				break
			}
		}
	}
	return best
}

// weightsAt returns those of a triangle's corners at a pixel. They are NaN for one that is seen edge-on.
func weightsAt(t *[3]mgl32.Vec2, at mgl32.Vec2, depths mgl32.Vec3, v *geom.Projection) (w mgl32.Vec3) {
	for i := range w {
		a, b := t[(i+1)%3].Sub(at), t[(i+2)%3].Sub(at)
		if w[i] = a[0]*b[1] - a[1]*b[0]; v.Perspective {
			w[i] /= max(depths[i], v.Near)
		}
	}
	return w.Mul(1 / (w[0] + w[1] + w[2]))
}

// triangleTouches looks for an axis that separates the two.
func triangleTouches(t *[3]mgl32.Vec2, r *geom.Rect) bool {
	for i := range 2 {
		if min(t[0][i], t[1][i], t[2][i]) > r.Hi[i] || max(t[0][i], t[1][i], t[2][i]) < r.Lo[i] {
			return false
		}
	}
	middle, half := r.Lo.Add(r.Hi).Mul(0.5), r.Hi.Sub(r.Lo).Mul(0.5)
	for i := range 3 {
		edge := t[(i+1)%3].Sub(t[i])
		normal := mgl32.Vec2{-edge[1], edge[0]}
		apex, at := normal.Dot(t[(i+2)%3].Sub(t[i])), normal.Dot(middle.Sub(t[i]))
		if reach := geom.Abs(normal[0])*half[0] + geom.Abs(normal[1])*half[1]; at+reach < min(apex, 0) || at-reach > max(apex, 0) {
			return false
		}
	}
	return true
}
