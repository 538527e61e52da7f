package pose

import "math"

// Package math's own functions differ between architectures in their last bits.
// These are power series, good to about 1e-12.

func sincos(x float64) (sin, cos float64) {
	if !(math.Abs(x) < 1e3) {
		x = math.Mod(x, 2*math.Pi)
	}
	quarters := math.Floor(float64(x*(2/math.Pi)) + 0.5)
	x -= float64(quarters * (math.Pi / 2))
	square := float64(x * x)
	for _, k := range &series {
		sin, cos = k[0]-float64(sin*square), k[1]-float64(cos*square)
	}
	sin = float64(sin * x)
	switch int(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// series holds the Taylor coefficients of the sine and the cosine, the last first.
var series = [...][2]float64{
	{1. / 6227020800, 1. / 479001600}, {1. / 39916800, 1. / 3628800}, {1. / 362880, 1. / 40320},
	{1. / 5040, 1. / 720}, {1. / 120, 1. / 24}, {1. / 6, 1. / 2}, {1, 1},
}

// Atan2 is math.Atan2 with the same bits on every architecture.
func Atan2(rise, run float32) float64 {
	if run < 0 {
		return math.Copysign(math.Pi, float64(rise)) - Atan2(rise, -run)
	}
	// Adding a vector's length to its x halves its angle. An eighth converges quickly.
	x, y := float64(run), float64(rise)
	for range 3 {
		x += math.Sqrt(float64(x*x) + float64(y*y))
	}
	if !(x > 0 && x <= math.MaxFloat64) {
		return 0
	}
	t, sum := y/x, 0.0
	for n := 17.0; n > 0; n -= 2 {
		sum = 1/n - float64(sum*t*t)
	}
	return float64(8 * t * sum)
}

// angleAbout returns the angle from a to b, as seen along a unit axis.
func angleAbout(axis, a, b Vector) float64 {
	a, b = a.Across(axis), b.Across(axis)
	return Atan2(a.Cross(b).Dot(axis), a.Dot(b))
}
