package shared

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestCompareMeasuresAgainstTheDiagonal(t *testing.T) {
	low, high, point := mgl64.Vec3{}, mgl64.Vec3{6, 8, 0}, mgl64.Vec3{3, 3, 0}
	sample := Sample{Min: low, Max: high, Points: []mgl64.Vec3{point}, Nodes: map[string]mgl64.Mat4{"hip": mgl64.Ident4()}}
	exact := []mgl64.Vec3{low, high, point}
	for _, c := range []struct {
		pose Pose
		what string
		off  float64
	}{
		{Pose{exact, sample.Nodes}, "", 0},
		{Pose{Positions: []mgl64.Vec3{low, high, point, {0, 0, 1}}}, "bounds", 0.1},
		{Pose{Positions: []mgl64.Vec3{low, high, {3, 5, 0}}}, "a point", 0.2},
		{Pose{Positions: []mgl64.Vec3{low, high, point, {math.NaN()}}}, "bounds", math.Inf(1)},
		{Pose{exact, map[string]mgl64.Mat4{"hip": mgl64.Translate3D(0, 0, 5)}}, "origin of node hip", 0.5},
		{Pose{exact, map[string]mgl64.Mat4{"hip": mgl64.Scale3D(1, 2, 1)}}, "axes of node hip", 1},
		{Pose{exact, map[string]mgl64.Mat4{}}, "missing node hip", math.Inf(1)},
	} {
		if what, off := sample.Compare(c.pose, false); what != c.what || off != c.off {
			t.Errorf("got %q off by %v, want %q off by %v", what, off, c.what, c.off)
		}
	}
}
