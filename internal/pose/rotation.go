package pose

import (
	"math/bits"

	"github.com/ebitenvat/vat/internal/finite"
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

// Samples are summed as their keys give them, with lengths of about RotationUnit. These dot products are of two such.
const (
	// opposed is the one below which the other way round is shorter. It is a little
	// under 0, so that rounding cannot decide at exactly half a turn.
	opposed = -1e-4 * RotationUnit * RotationUnit
	// quarterTurn is that of rotations that are a quarter of a turn apart.
	quarterTurn = 0.70711 * RotationUnit * RotationUnit
)

// rotation blends a joint's rotations in some layers.
func (b *Blend) rotation(layers uint, joint int) (q Quaternion) {
	for left := layers; left != 0; left &= left - 1 {
		layer := bits.TrailingZeros(left)
		l := &b.layers[layer]
		if l.additive {
			q = q.After(b.sumDifferences(l, joint).normalized())
			continue
		}
		sum := b.sumStates(l, joint)
		parent := b.parent(joint)
		straightens := l.modelSpace && parent >= 0 && !l.mask.Has(parent)
		if straightens {
			sum = b.straightening(layer, parent).After(sum)
		}
		if l.weight < 1 {
			q = q.Times(RotationUnit)
			opposite := q.Dot(sum) < opposed*l.weight
			if beneath := layers &^ left; l.fadesWithBase && beneath == 1 && !straightens {
				opposite = b.atPivot(&b.samples[0], joint).Dot(b.atPivot(&b.samples[l.first], joint)) < opposed
			}
			if opposite {
				sum = sum.Times(-1)
			}
			sum = sum.Plus(q, 1-l.weight)
		}
		q = sum.normalized()
	}
	return q
}

// straightening returns the turn, in a joint's own space, from how the layers beneath
// have turned the joint in model space to how one layer's clips turn it.
func (b *Blend) straightening(layer, joint int) Quaternion {
	beneath, own := identity, identity
	for ; joint >= 0; joint = b.parent(joint) {
		_, half := splitScale(b.rig.Joints[joint].Rest.Scale)
		beneath = b.rotation(b.shown(layer, joint), joint).After(half).After(beneath)
		own = b.sumStates(&b.layers[layer], joint).normalized().After(half).After(own)
	}
	return beneath.inverse().After(own)
}

// sumDifferences adds up an additive layer. What its weight leaves over is no turn at all.
func (b *Blend) sumDifferences(l *blendLayer, joint int) Quaternion {
	sum := Quaternion{w: float32((1 - l.weight) * (RotationUnit * RotationUnit))}
	for i := l.first; i < l.end; i++ {
		s := &b.samples[i]
		q := b.rig.rotationKey(joint, onFrame(b.start(l, s)), s.mirror).inverse().After(b.rig.rotationKey(joint, s.Moment, s.mirror))
		sum = sum.Plus(q, signed(s.weight, q.w))
	}
	return sum
}

// signed returns a weight, negated if a dot product says that the other way round is shorter.
func signed(weight, dot float32) float32 {
	if dot < opposed {
		return -weight
	}
	return weight
}

// sumStates adds up a layer's samples.
func (b *Blend) sumStates(l *blendLayer, joint int) (sum Quaternion) {
	var previous Quaternion
	for i := l.first; i < l.end; {
		s, sign := &b.samples[i], float32(1)
		if s.stateEnd-i < l.end-l.first { // a fade
			pivot := b.atPivot(s, joint)
			sign = signed(1, pivot.Dot(previous))
			previous = pivot.Times(sign)
		}
		if s.stateEnd == i+1 {
			sum = sum.Plus(b.rig.rotationKey(joint, s.Moment, s.mirror), float32(sign*s.weight))
		} else {
			sum = sum.Plus(b.sumState(b.samples[i:s.stateEnd], joint), sign)
		}
		i = s.stateEnd
	}
	return sum
}

// atPivot returns the rotation of a state's first sample at the fade's pivot,
// with the sign that it gets by moving there from now.
func (b *Blend) atPivot(s *sample, joint int) Quaternion {
	r := b.rig
	q := r.rotationKey(joint, onFrame(int(s.pivot)), s.mirror)
	if !s.wrapped {
		return q
	}
	// A joint that makes a full turn ends its loop with the opposite sign.
	start, end := onFrame(r.Timeline.First[s.clip]), onFrame(r.Timeline.First[s.clip+1]-1)
	return q.Times(signed(1, r.rotationKey(joint, start, s.mirror).Dot(r.rotationKey(joint, end, s.mirror))))
}

// sumState adds up a state's samples. The first keeps its sign.
func (b *Blend) sumState(samples []sample, joint int) Quaternion {
	first := b.rig.rotationKey(joint, samples[0].Moment, samples[0].mirror)
	sum := first.Times(samples[0].weight)
	for i := 1; i < len(samples); i++ {
		q := b.rig.rotationKey(joint, samples[i].Moment, samples[i].mirror)
		// If all are within a quarter of a turn of the first, each pair is within half a turn.
		if len(samples) > 2 && abs(q.Dot(first)) < quarterTurn {
			return b.sumSpread(samples, joint)
		}
		sum = sum.Plus(q, signed(samples[i].weight, q.Dot(first)))
	}
	return sum
}

// sumSpread is sumState for rotations so far apart that not every pair may be
// able to take its shorter way. It joins the nearest first, by Prim's algorithm,
// so a pair that goes the longer way is one for which that matters least.
func (b *Blend) sumSpread(samples []sample, joint int) (sum Quaternion) {
	var keys [MaxEntries + spareEntries]struct {
		Quaternion
		near float32 // the dot product with the nearest of those joined
	}
	for i := range samples {
		keys[i].Quaternion = b.rig.rotationKey(joint, samples[i].Moment, samples[i].mirror)
	}
	for left, next := uint(1)<<len(samples)-1, 0; left != 0; {
		joined := keys[next].Times(signed(1, keys[next].near))
		sum, left = sum.Plus(joined, samples[next].weight), left&^(1<<next)
		nearest := float32(-finite.Largest)
		for rest := left; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros(rest)
			// As with opposed, the margins keep rounding from deciding a tie.
			if near := keys[i].Dot(joined); abs(near) > abs(keys[i].near)-opposed {
				keys[i].near = near
			}
			if abs(keys[i].near) > nearest-opposed {
				next, nearest = i, abs(keys[i].near)
			}
		}
	}
	return sum
}
