package bounds

import (
	"math"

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
	whole, axis := boxOf(points), 0
	for i, half := range whole.half.Vec3() {
		if half > whole.half.Vec3()[axis] {
			axis = i
		}
	}
	middle, below := whole.center.Vec3()[axis], 0
	for i := range points {
		if points[i].at.Vec3()[axis] < middle {
			points[i], points[below] = points[below], points[i]
			below++
		}
	}
	if cuts == 0 || below == 0 || below == len(points) {
		return append(chunks, whole.grown(margin))
	}
	return appendChunks(appendChunks(chunks, points[:below], cuts-1, margin), points[below:], cuts-1, margin)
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
