package pose

// Changes overwrites dst, which has room for every morph target, with how far
// each weight is from the one that the mesh is stored at. It reports whether any is.
func (b *Blend) Changes(dst []float32) (changed bool) {
	r := b.rig
	for i := range r.Morphs {
		m := &r.Morphs[i]
		weight := m.Rest
		if m.Moves || b.stirred == AllChannels {
			weight = b.weight(i)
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

// weight blends a morph target's weights. A layer's clip that has no track for the
// target leaves its share to what is underneath.
func (b *Blend) weight(morph int) (w float32) {
	r := b.rig
	for layer := range b.layers[:b.layerCount] {
		l := &b.layers[layer]
		if !l.mask.Has(r.Morphs[morph].Joint) {
			continue
		}
		beneath, sum := 1-l.weight, float32(0)
		for i := l.first; i < l.end; i++ {
			s, from := &b.samples[i], morph
			if s.mirror {
				from = r.Mirror().Morphs[morph]
			}
			if layer > 0 && r.Timeline.unkeyed[clipMorph{s.clip, r.Morphs[from].Name}] {
				beneath += s.weight
				continue
			}
			key := r.weightKey(from, s.Frame)
			if key += float32((r.weightKey(from, s.Next) - key) * s.Fraction); l.additive {
				key -= r.weightKey(from, b.start(l, s))
			}
			sum += float32(key * s.weight)
		}
		if !l.additive {
			w = float32(w * beneath)
		}
		w += sum
	}
	return w
}

func (r *Rig) weightKey(morph, frame int) float32 {
	if at := r.Layout.Weights[morph]; at != Still && frame != restFrame {
		return numberAt(r.key(frame, at))
	}
	return r.Morphs[morph].Rest
}

// Morphed returns the sum of a run of offsets, each times its target's change.
func (s *Skeleton) Morphed(start uint32, changes []float32) (sum Vector) {
	for _, o := range s.Run(start) {
		sum = sum.Plus(o.Vector(), changes[o.Morph])
	}
	return sum
}
