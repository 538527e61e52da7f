// Package hash makes keys of numbers, with one multiplication for each word. It is no defense against an attacker.
package hash

import (
	"math"
	"math/bits"
)

// Key stands for everything that went into it. At 64 bits, two of the million
// or so that a game has at once never meet.
type Key uint64

// With returns the key that also stands for a word.
func (k Key) With(word uint64) Key {
	// It folds a wide product, whose constants are arbitrary odd numbers.
	hi, lo := bits.Mul64(uint64(k)^word^0x2d358dccaa6c78a5, 0x9e3779b97f4a7c15)
	return Key(hi ^ lo)
}

// WithPair is With for two halves of a word.
func (k Key) WithPair(a, b uint32) Key { return k.With(uint64(a)<<32 | uint64(b)) }

// WithFloats is With for the bits of some numbers.
func (k Key) WithFloats(values ...float32) Key {
	for ; len(values) > 1; values = values[2:] {
		k = k.WithPair(math.Float32bits(values[0]), math.Float32bits(values[1]))
	}
	if len(values) == 1 {
		k = k.WithPair(math.Float32bits(values[0]), 0)
	}
	return k
}
