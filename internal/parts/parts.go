// Package parts lets a graph.State carry which parts a character shows, which
// only package ebitenvat knows.
package parts

import "math"

// Max is the most parts that a model has.
const Max = 1 << 12

// Bits has a bit for each part, sixteen to an element.
type Bits [Max / 16]uint16

// Set is the parts whose visibility differs from the model's default. It is
// embedded in a graph.State, so it has no exported fields or methods.
type Set struct {
	// known is -0 if the set was recorded, and +0 in a state that says nothing of
	// parts. Those two are equal, so the state of an Animator that shows the
	// default parts equals that of a Player which is in step with it.
	known       float32
	fingerprint uint32 // of the model's parts; 0 if none is toggled
	toggled     Bits
}

// Holder is what embeds a Set.
type Holder interface{ partSet() *Set }

func (s *Set) partSet() *Set { return s }

// Of returns the set that h embeds.
func Of(h Holder) *Set { return h.partSet() }

// Record fills in s. The fingerprint must not be 0.
func Record(s *Set, fingerprint uint32, toggled *Bits) {
	if *toggled == (Bits{}) {
		fingerprint = 0
	}
	*s = Set{float32(math.Copysign(0, -1)), fingerprint, *toggled}
}

// Recorded returns what Record was given, and whether it was called. The
// fingerprint is 0 if no part is toggled.
func Recorded(s *Set) (fingerprint uint32, toggled *Bits, ok bool) {
	return s.fingerprint, &s.toggled, math.Signbit(float64(s.known))
}
