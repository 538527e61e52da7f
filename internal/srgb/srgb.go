// Package srgb converts colors between sRGB and linear light.
package srgb

import (
	"math"
	"sync"
)

// ToLinear decodes a channel, which runs from 0 to 1.
func ToLinear(x float64) float64 {
	if x <= 0.04045 {
		return x / 12.92
	}
	return math.Pow((x+0.055)/1.055, 2.4)
}

// FromLinear encodes a channel, which runs from 0 to 1.
func FromLinear(x float64) float64 {
	if x <= 0.0031308 {
		return x * 12.92
	}
	return 1.055*math.Pow(x, 1/2.4) - 0.055
}

// steps is fine enough for a table to reach every byte, also among the darkest.
const steps = 1 << 14

// Byte is FromLinear from a table, for the texels of an image. It clamps x, and takes NaN for 0.
func Byte(x float32) uint8 {
	if !(x > 0) {
		return 0
	}
	return bytes()[int(min(x, 1)*steps+0.5)]
}

var bytes = sync.OnceValue(func() *[steps + 1]uint8 {
	var table [steps + 1]uint8
	for i := range table {
		table[i] = uint8(255*FromLinear(float64(i)/steps) + 0.5)
	}
	return &table
})
