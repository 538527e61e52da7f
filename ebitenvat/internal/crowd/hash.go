package crowd

import (
	"math"
	"math/bits"
)

// hash stands for everything that went into it. At 64 bits, two of the million
// or so that a game has at once never meet.
type hash uint64

func (h hash) with(word uint64) hash {
	// The constants are the digits of the golden ratio and of √2.
	hi, lo := bits.Mul64(uint64(h)^word^0x9e3779b97f4a7c15, 0x6a09e667f3bcc909)
	return hash(hi ^ lo)
}

func (h hash) withPair(a, b uint32) hash { return h.with(uint64(a)<<32 | uint64(b)) }

func (h hash) withFloats(values ...float32) hash {
	for ; len(values) > 1; values = values[2:] {
		h = h.withPair(math.Float32bits(values[0]), math.Float32bits(values[1]))
	}
	if len(values) == 1 {
		h = h.withPair(math.Float32bits(values[0]), 0)
	}
	return h
}
