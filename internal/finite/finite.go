// Package finite tells the numbers that can be used from those that cannot.
package finite

import "math"

// All reports whether no value is NaN, infinite or too large for a float32.
func All[T float32 | float64](values ...T) bool { return Within(math.MaxFloat32, values...) }

// Within reports whether no value is NaN or farther from 0 than limit.
func Within[T float32 | float64](limit T, values ...T) bool {
	for _, v := range values {
		if !(math.Abs(float64(v)) <= float64(limit)) {
			return false
		}
	}
	return true
}
