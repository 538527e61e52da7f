package plan

import (
	"math"
	"math/bits"
)

// key stands for everything that went into it. At 64 bits, two of the million
// or so that a game has at once never meet.
type key uint64

// with returns the key that also stands for a word.
func (k key) with(word uint64) key {
	// The constants are the digits of the golden ratio and of √2.
	hi, lo := bits.Mul64(uint64(k)^word^0x9e3779b97f4a7c15, 0x6a09e667f3bcc909)
	return key(hi ^ lo)
}

// withPair is with for two halves of a word.
func (k key) withPair(a, b uint32) key { return k.with(uint64(a)<<32 | uint64(b)) }

// withFloats is with for the bits of some numbers.
func (k key) withFloats(values ...float32) key {
	for ; len(values) > 1; values = values[2:] {
		k = k.withPair(math.Float32bits(values[0]), math.Float32bits(values[1]))
	}
	if len(values) == 1 {
		k = k.withPair(math.Float32bits(values[0]), 0)
	}
	return k
}
