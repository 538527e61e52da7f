package retarget

import (
	"math"
	"slices"

	"github.com/ebitenvat/vat/internal/lists"
)

// floor returns the height of the ground under the reference pose, and under the file's clips. Both are
// usually 0. But a mesh may be modeled around its middle, and Mixamo's clips then stand it on 0 all the same.
func (f *figure) floor() (reference, clips float64) {
	// An ankle is at most half a leg above the ground, and usually a tenth.
	const highest, usual = 0.5, 0.1
	h := f.body
	if !h.hasFeet() {
		return 0, 0
	}
	ankle, length := h.ankles(f.reference).Y(), h.legLength(f.reference)
	onZero := func(ankle float64) bool { return ankle >= -usual*length && ankle <= highest*length }
	if onZero(ankle) {
		return min(ankle, 0), min(ankle, 0)
	}
	leftFoot, rightFoot := h.limbs[leftSide][leg][foot], h.limbs[rightSide][leg][foot]
	reference = math.Inf(1)
	for p := range f.vertices(leftFoot) {
		reference = min(reference, p.Y())
	}
	if !onZero(ankle - reference) {
		reference = ankle - usual*length
	}
	_, samples := f.samples()
	lower := lists.Map(samples, func(p pose) float64 { return min(p.at(leftFoot).Y(), p.at(rightFoot).Y()) }) // of the two ankles
	if slices.Sort(lower); len(lower) > 0 && onZero(lower[len(lower)/2]) {
		return reference, 0
	}
	return reference, reference
}

// pelvisHeight stands in for the length of legs that lack knees or ankles.
func (f *figure) pelvisHeight() float64 {
	floor, _ := f.floor()
	return f.body.pelvis(f.reference).Y() - floor
}
