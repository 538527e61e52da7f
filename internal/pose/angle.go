package pose

import "math"

// Package math's own functions differ between architectures in their last bits.
// These are power series, good to about 1e-12.

// sincos takes an angle from -π to π.
func sincos(x float64) (sin, cos float64) {
	sin, cos = 1, 1
	for n := 24.0; n > 0; n -= 2 {
		sin = 1 - float64(sin*x*x/(n*(n+1)))
		cos = 1 - float64(cos*x*x/(n*(n-1)))
	}
	return float64(sin * x), cos
}

func atan2(y, x float64) float64 {
	if x < 0 {
		return math.Copysign(math.Pi, y) - atan2(y, -x)
	}
	// Adding a vector's length to its x halves its angle. An eighth converges quickly.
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
func angleAbout(axis, a, b vector) float64 {
	a, b = a.across(axis), b.across(axis)
	return atan2(a.cross(b).dot(axis), a.dot(b))
}
