package asset

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/baked"
)

// Packs may differ by this share of their size, or by this many radians, as separate exports do.
const stanceTolerance = 2e-3

// compareStances returns a difference in size or facing. Version 1 does not record them.
func compareStances(a, b *baked.Stance) error {
	if a.Size == 0 || b.Size == 0 {
		return nil
	}
	if ratio := float64(b.Size / a.Size); math.Abs(ratio-1) > stanceTolerance {
		return fmt.Errorf("they differ in size (the second is %.4g times as large); bake both with the same --scale or --height, from files in the same unit", ratio)
	}
	if turn := turnBetween(a, b); math.Abs(turn) > stanceTolerance {
		return fmt.Errorf("they differ in facing (by %.4g degrees); bake both with the same --yaw-degrees, from files that face the same way", math.Abs(turn)*180/math.Pi)
	}
	return nil
}

// turnBetween returns the angle about +Y from one stance to another. If the files
// rest in different poses, that cannot be measured, and their yaws must tell.
func turnBetween(a, b *baked.Stance) float64 {
	var sin, cos float32
	for i := range 3 {
		from, to := a.Axes.Col(i), b.Axes.Col(i)
		sin, cos = sin+from[2]*to[0]-from[0]*to[2], cos+from[0]*to[0]+from[2]*to[2]
	}
	turn := math.Atan2(float64(sin), float64(cos))
	for _, x := range mgl32.Rotate3DY(float32(turn)).Mul3(a.Axes).Sub(b.Axes) {
		if mgl32.Abs(x) > stanceTolerance {
			return math.Remainder(float64(b.Yaw-a.Yaw), 2*math.Pi)
		}
	}
	return turn
}
