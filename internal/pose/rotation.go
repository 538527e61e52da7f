package pose

import "math/bits"

// A quaternion and its negative are one rotation, and the signs in a sum decide
// which way round a joint blends. Taking the shorter way from whatever has been
// summed so far would make a joint jump as the weights move. So the signs here
// never depend on the weights within a layer:
//
//   - The clips of one state are joined by their shortest ways, whether they show or not.
//   - The states of a fade take the way that is shorter at its pivot, and keep to it.
//     So does a layer that fades in or out over the base.
//   - Any other layer takes the shorter way from what is underneath.

const (
	// opposed is the dot product below which the other way round is shorter. It is
	// a little under 0, so that rounding cannot decide at exactly half a turn.
	opposed = -1e-4
	// quarterTurn is the dot product of rotations that are a quarter of a turn apart.
	quarterTurn = 0.70711
)

// rotation blends a joint's rotations, and says which samples it negated.
func (b *Blend) rotation(layers uint, joint int) (q quaternion, flips uint64) {
	for left := layers; left != 0; left &= left - 1 {
		layer := bits.TrailingZeros(left)
		l := &b.layers[layer]
		switch {
		case l.Additive:
			sum, flipped := b.sumDifferences(l, joint)
			q, flips = q.after(sum.normalized()), flips|flipped
		case l.modelSpace && b.rig.Joints[joint].Parent >= 0 && !l.Mask.Has(b.rig.Joints[joint].Parent):
			sum, _ := b.sumStates(l, joint)
			if sum = b.straightening(layer, joint).after(sum); q.dot(sum) < opposed*l.weight {
				sum = sum.times(-1)
			}
			q = sum.plus(q, 1-l.weight).normalized()
		case l.End-l.First == 1 && l.weight == 1:
			q = b.rotationOf(&b.samples[l.First], joint)
		default:
			sum, flipped := b.sumStates(l, joint)
			opposite := q.dot(sum) < opposed*l.weight
			if beneath := layers &^ left; l.fadesWithBase && beneath == 1 {
				opposite = opposedKeys(b.atPivot(&b.states[0], joint), b.atPivot(&b.states[l.firstState], joint))
			}
			if opposite {
				sum, flipped = sum.times(-1), flipped^span(l.First, l.End)
			}
			q, flips = sum.plus(q, 1-l.weight).normalized(), flips|flipped
		}
	}
	return q, flips
}

// rotationOf returns a joint's rotation in one sample.
func (b *Blend) rotationOf(s *Sample, joint int) quaternion {
	return b.rig.rotationKey(joint, s.Moment, s.Mirror).normalized()
}

// straightening returns the turn, in the space of a joint's parent, from how the layers
// beneath have turned that parent in model space to how the layer's own clips turn it.
func (b *Blend) straightening(layer, joint int) quaternion {
	beneath, own := identity, identity
	for above := b.rig.Joints[joint].Parent; above >= 0; above = b.rig.Joints[above].Parent {
		_, half := splitScale(b.rig.Joints[above].Rest.Scale)
		under, _ := b.rotation(b.shownBelow(layer, above), above)
		sum, _ := b.sumStates(&b.layers[layer], above)
		beneath, own = under.after(half).after(beneath), sum.normalized().after(half).after(own)
	}
	return beneath.inverse().after(own)
}

// span returns the bits of some samples.
func span(first, end uint8) uint64 { return 1<<end - 1<<first }

// sumDifferences adds up an additive layer. What its weight leaves over is no turn at all.
func (b *Blend) sumDifferences(l *BlendLayer, joint int) (sum quaternion, flips uint64) {
	sum.w = 1 - l.weight
	for i := l.First; i < l.End; i++ {
		s := &b.samples[i]
		start := b.rig.rotationKey(joint, onFrame(b.Start(s)), s.Mirror).normalized()
		q, weight := start.inverse().after(b.rotationOf(s, joint)), s.Weight
		if q.w < opposed {
			weight, flips = -weight, flips|1<<i
		}
		sum = sum.plus(q, weight)
	}
	return sum, flips
}

func (b *Blend) sumStates(l *BlendLayer, joint int) (sum quaternion, flips uint64) {
	if l.endState-l.firstState == 1 {
		return b.sumState(&b.states[l.firstState], joint)
	}
	var previous quaternion
	for i := l.firstState; i < l.endState; i++ {
		s := &b.states[i]
		part, flipped := b.sumState(s, joint)
		pivot, sign := b.atPivot(s, joint), float32(1)
		if opposedKeys(pivot, previous) {
			sign, flipped = -1, flipped^span(s.first, s.end)
		}
		sum, flips, previous = sum.plus(part, sign), flips|flipped, pivot.times(sign)
	}
	return sum, flips
}

func opposedKeys(p, q quaternion) bool { return p.dot(q) < opposed*RotationUnit*RotationUnit }

// atPivot returns the stored rotation of a state's first clip at the fade's pivot,
// with the sign that it gets by moving there from now.
func (b *Blend) atPivot(s *state, joint int) quaternion {
	r, first := b.rig, &b.samples[s.first]
	q := r.rotationKey(joint, s.pivot, first.Mirror)
	if !s.wrapped {
		return q
	}
	// A joint that makes a full turn ends its loop with the opposite sign.
	start, end := onFrame(r.Timeline.First[first.clip]), onFrame(r.Timeline.First[first.clip+1]-1)
	if r.rotationKey(joint, start, first.Mirror).dot(r.rotationKey(joint, end, first.Mirror)) < 0 {
		return q.times(-1)
	}
	return q
}

// sumState adds up a state's samples. The first keeps its sign.
func (b *Blend) sumState(s *state, joint int) (sum quaternion, flips uint64) {
	first := b.rotationOf(&b.samples[s.first], joint)
	sum = first.times(b.samples[s.first].Weight)
	for i := s.first + 1; i < s.end; i++ {
		q, weight := b.rotationOf(&b.samples[i], joint), b.samples[i].Weight
		near := q.dot(first)
		// If all are within a quarter of a turn of the first, each pair is within half a turn.
		if s.end-s.first > 2 && abs(near) < quarterTurn {
			return b.sumSpread(s, joint)
		}
		if near < opposed {
			weight, flips = -weight, flips|1<<i
		}
		sum = sum.plus(q, weight)
	}
	return sum, flips
}

// sumSpread is sumState for rotations so far apart that not every pair may be
// able to take its shorter way. It joins the nearest first, by Prim's algorithm,
// so a pair that goes the longer way is one for which that matters least.
func (b *Blend) sumSpread(s *state, joint int) (sum quaternion, flips uint64) {
	var space [maxClips / 2]struct {
		quaternion
		near float32 // the dot product with the nearest of those joined
	}
	samples := b.samples[s.first:s.end]
	keys := space[:len(samples)]
	for i := range keys {
		keys[i].quaternion = b.rotationOf(&samples[i], joint)
	}
	for left, next := span(0, uint8(len(keys))), 0; left != 0; {
		joined := keys[next].quaternion
		if keys[next].near < opposed {
			joined, flips = joined.times(-1), flips|1<<(int(s.first)+next)
		}
		sum, left = sum.plus(joined, samples[next].Weight), left&^(1<<next)
		nearest := float32(-1)
		for rest := left; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest)
			// As with opposed, the margins keep rounding from deciding a tie.
			if near := keys[i].dot(joined); abs(near) > abs(keys[i].near)-opposed {
				keys[i].near = near
			}
			if abs(keys[i].near) > nearest-opposed {
				next, nearest = i, abs(keys[i].near)
			}
		}
	}
	return sum, flips
}
