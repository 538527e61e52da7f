package bounds

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// A shared cell is rendered once and drawn thousands of times, so it pays to crop
// it closely. For that, each hull is also cut into small boxes, its chunks.
// Without them, cells are a quarter larger.

// chunkCuts is how often a hull is halved. Spans are then a few percent too wide.
const chunkCuts = 5

// appendChunks cuts points across their longest side, and reorders them.
func appendChunks(chunks []box, points []hullPoint, cuts int, margin float32) []box {
	whole := boxOf(points)
	half := whole.half.Vec3()
	below, above := halve(points, &whole, max(slices.Index(half[:], whole.half.Largest()), 0))
	if cuts == 0 || len(below) == 0 || len(above) == 0 {
		return append(chunks, whole.grown(margin))
	}
	return appendChunks(appendChunks(chunks, below, cuts-1, margin), above, cuts-1, margin)
}

// halve cuts points at the middle of their box, across an axis. It reorders them.
func halve(points []hullPoint, whole *box, axis int) (below, above []hullPoint) {
	n := 0
	for i := range points {
		if points[i].at.Vec3()[axis] < whole.center.Vec3()[axis] {
			points[i], points[n] = points[n], points[i]
			n++
		}
	}
	return points[:n], points[n:]
}

// Crop returns a closer rectangle than r, which Bounds gave for a projection without perspective.
func (s *Shape) Crop(p *geom.Projection, r geom.Rect) geom.Rect {
	if s.rigged == nil || len(s.Changes) > 0 {
		return r
	}
	if len(s.joints) == 0 {
		s.placeJoints()
	}
	for axis, row := range [...]mgl32.Vec4{p.X, p.Y} {
		if lo, hi := -s.outermost(row.Mul(-1)), s.outermost(row); lo <= hi {
			r.Lo[axis], r.Hi[axis] = max(r.Lo[axis], lo), min(r.Hi[axis], hi)
		}
	}
	return r
}

// outermost returns a row's greatest measure of the visible chunks.
func (s *Shape) outermost(row mgl32.Vec4) float32 {
	most := float32(-math.MaxFloat32)
	for i := range s.rigged.hulls {
		h := &s.rigged.hulls[i]
		var local mgl32.Vec4
		local[0], local[1], local[2], local[3] = inJoint(&row, &s.joints[h.joint])
		if middle, spread := h.over(&local); middle+spread <= most || h.hidden(s.Hidden) {
			continue
		}
		for k := range h.chunks {
			middle, spread := h.chunks[k].over(&local)
			most = max(most, middle+spread)
		}
	}
	return most
}
