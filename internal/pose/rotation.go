package pose

import (
	"math/bits"
)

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

// rotation blends the rotations at a place in the frames, and says which samples it negated.
func (b *Blend) rotation(layers uint, at int) (q quaternion, flips uint64) {
	for left := layers; left != 0; left &= left - 1 {
		l := &b.layers[bits.TrailingZeros(left)]
		switch {
		case l.Additive:
			sum, flipped := b.sumDifferences(l, at)
			q, flips = q.after(sum.times(sum.inverseLength())), flips|flipped
		case l.End-l.First == 1 && l.weight == 1:
			q = b.rig.rotationAt(&b.samples[l.First].Moment, at)
		default:
			sum, flipped := b.sumStates(l, at)
			opposite := q.dot(sum) < opposed*l.weight
			if beneath := layers &^ left; l.fadesWithBase && beneath == 1 {
				opposite = opposedKeys(b.atPivot(&b.states[0], at), b.atPivot(&b.states[l.firstState], at))
			}
			if opposite {
				sum, flipped = sum.times(-1), flipped^span(l.First, l.End)
			}
			q = sum.plus(q, 1-l.weight)
			q, flips = q.times(q.inverseLength()), flips|flipped
		}
	}
	return q, flips
}

// span returns the bits of some samples.
func span(first, end uint8) uint64 { return 1<<end - 1<<first }

// sumDifferences adds up an additive layer. What its weight leaves over is no turn at all.
func (b *Blend) sumDifferences(l *BlendLayer, at int) (sum quaternion, flips uint64) {
	sum.w = 1 - l.weight
	for i := l.First; i < l.End; i++ {
		s := &b.samples[i]
		start := Moment{Frame: b.Start(s), Next: b.Start(s)}
		q, weight := b.rig.rotationAt(&start, at).inverse().after(b.rig.rotationAt(&s.Moment, at)), s.Weight
		if q.w < opposed {
			weight, flips = -weight, flips|1<<i
		}
		sum = sum.plus(q, weight)
	}
	return sum, flips
}

func (b *Blend) sumStates(l *BlendLayer, at int) (sum quaternion, flips uint64) {
	if l.endState-l.firstState == 1 {
		return b.sumState(&b.states[l.firstState], at)
	}
	var previous quaternion
	for i := l.firstState; i < l.endState; i++ {
		s := &b.states[i]
		part, flipped := b.sumState(s, at)
		pivot, sign := b.atPivot(s, at), float32(1)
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
func (b *Blend) atPivot(s *state, at int) quaternion {
	r := b.rig
	q := coarseRotation(r.key(s.pivot.Frame, at))
	q = q.plus(coarseRotation(r.key(s.pivot.Next, at)).minus(q), s.pivot.Fraction)
	if !s.wrapped {
		return q
	}
	// A joint that makes a full turn ends its loop with the opposite sign.
	clip := b.samples[s.first].clip
	if coarseRotation(r.key(r.Timeline.First[clip], at)).dot(coarseRotation(r.key(r.Timeline.First[clip+1]-1, at))) < 0 {
		return q.times(-1)
	}
	return q
}

// sumState adds up a state's samples. The first keeps its sign.
func (b *Blend) sumState(s *state, at int) (sum quaternion, flips uint64) {
	first := b.rig.rotationAt(&b.samples[s.first].Moment, at)
	sum = first.times(b.samples[s.first].Weight)
	for i := s.first + 1; i < s.end; i++ {
		q, weight := b.rig.rotationAt(&b.samples[i].Moment, at), b.samples[i].Weight
		near := q.dot(first)
		// If all are within a quarter of a turn of the first, each pair is within half a turn.
		if s.end-s.first > 2 && abs(near) < quarterTurn {
			return b.sumSpread(s, at)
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
func (b *Blend) sumSpread(s *state, at int) (sum quaternion, flips uint64) {
	var space [maxClips / 2]struct {
		quaternion
		near float32 // the dot product with the nearest of those joined
	}
	samples := b.samples[s.first:s.end]
	keys := space[:len(samples)]
	for i := range keys {
		keys[i].quaternion = b.rig.rotationAt(&samples[i].Moment, at)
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
