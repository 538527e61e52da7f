package pose

import "github.com/ebitenvat/vat/internal/hash"

// Mask is a set of joints. It never changes.
type Mask struct {
	bits []uint64
	hash uint64
}

// NewMask returns the set of the given joints and all below them.
func (s *Skeleton) NewMask(tops ...int) *Mask {
	m := &Mask{bits: make([]uint64, (len(s.Joints)+63)/64)}
	for _, joint := range tops {
		m.bits[joint/64] |= 1 << (joint % 64)
	}
	for i, joint := range s.Joints {
		if joint.Parent >= 0 && m.Has(joint.Parent) {
			m.bits[i/64] |= 1 << (i % 64)
		}
	}
	k := hash.Key(1)
	for _, word := range m.bits {
		k = k.With(word)
	}
	m.hash = uint64(k)
	return m
}

// Has reports whether the mask holds a joint. A nil mask holds all.
func (m *Mask) Has(joint int) bool {
	return m == nil || uint(joint/64) < uint(len(m.bits)) && m.bits[joint/64]>>(joint%64)&1 != 0
}

// Hash is equal for masks of the same joints, and 0 for nil.
func (m *Mask) Hash() uint64 {
	if m == nil {
		return 0
	}
	return m.hash
}
