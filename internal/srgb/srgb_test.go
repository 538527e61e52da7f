package srgb

import (
	"math"
	"testing"
)

func TestMiddleGrayIsAFifthOfTheLight(t *testing.T) {
	if got := ToLinear(0.5); math.Abs(got-0.21404) > 1e-5 {
		t.Errorf("ToLinear(0.5) = %g, want 0.21404", got)
	}
}

func TestEveryByteComesBack(t *testing.T) {
	for b := range 256 {
		linear := ToLinear(float64(b) / 255)
		if exact, tabled := math.Round(255*FromLinear(linear)), Byte(float32(linear)); int(exact) != b || int(tabled) != b {
			t.Errorf("%d comes back as %g, and from the table as %d", b, exact, tabled)
		}
	}
}
