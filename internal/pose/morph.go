package pose

import "math/bits"

// Changes overwrites dst, which has room for every morph target, with how far
// each weight is from the one that the mesh is stored at. It reports whether any is.
func (b *Blend) Changes(dst []float32) (changed bool) {
	r := b.rig
	for i := range r.Morphs {
		m := &r.Morphs[i]
		weight := m.Rest
		if m.Moves {
			weight = b.weight(b.shown(m.Joint), r.Layout.Weights[i])
		}
		for _, set := range b.morphs[:b.morphCount] {
			if set.Target == r.targets[i] {
				weight = set.Weight
			}
		}
		dst[i] = weight - m.Rest
		changed = changed || dst[i] != 0
	}
	return changed
}

// weight is Blend.vector for one number.
func (b *Blend) weight(layers uint, at int) (w float32) {
	r := b.rig
	for ; layers != 0; layers &= layers - 1 {
		l := &b.layers[bits.TrailingZeros(layers)]
		if !l.Additive {
			w *= 1 - l.weight
		}
		for i := l.First; i < l.End; i++ {
			s := &b.samples[i]
			key := numberAt(r.key(s.Frame, at))
			key += (numberAt(r.key(s.Next, at)) - key) * s.Fraction
			if l.Additive {
				key -= numberAt(r.key(b.Start(s), at))
			}
			w += key * s.Weight
		}
	}
	return w
}

// Morphed returns the sum of a run of offsets, each times its target's change.
func (s *Skeleton) Morphed(start uint32, changes []float32) (sum Vector) {
	for _, o := range s.Run(start) {
		sum = sum.plus(o.Vector(), changes[o.Morph])
	}
	return sum
}
