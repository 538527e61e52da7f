package cluster

import "math"

// maxPoses is the most poses that clusters are judged in.
const maxPoses = 8

// maxColumns is the most features that an item has: its places, and then its normal.
const maxColumns = 3*maxPoses + 3

// bundle sums up some triangles.
type bundle struct {
	// extents holds, for each pose, the greatest x, y and z and then the negated least.
	extents [6 * maxPoses]float32
	facing  [3]float32 // the sum of the normals
	count   int
}

func (b *bundle) reset() {
	for i := range b.extents {
		b.extents[i] = -math.MaxFloat32
	}
	b.facing, b.count = [3]float32{}, 0
}

func (b *bundle) add(extents, facing []float32, count int) {
	own := b.extents[:len(extents)]
	for i, x := range extents {
		own[i] = max(own[i], x)
	}
	b.facing[0] += facing[0]
	b.facing[1] += facing[1]
	b.facing[2] += facing[2]
	b.count += count
}

// cost is proportional to the pixels that the bundle's screen box is expected to cover.
func (b *bundle) cost(poses int) (area float32) {
	for e := b.extents[:6*poses]; len(e) >= 6; e = e[6:] {
		x, y, z := e[0]+e[3], e[1]+e[4], e[2]+e[5]
		// The squared terms account for a thin box looking larger when it is seen at a slant.
		area += x*y + y*z + z*x + 0.25*(x*x+y*y+z*z)
	}
	// Triangles that all face one way are culled together nearly half of the time.
	agreement := dot(b.facing[:], b.facing[:]) / float32(b.count*b.count)
	return area * (1 - 0.4*agreement)
}
