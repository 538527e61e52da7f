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

// Samples are summed as their keys give them, with lengths of about RotationUnit. These dot products are of two such.
const (
	// opposed is the one below which the other way round is shorter. It is a little
	// under 0, so that rounding cannot decide at exactly half a turn.
	opposed = -1e-4 * RotationUnit * RotationUnit
	// quarterTurn is that of rotations that are a quarter of a turn apart.
	quarterTurn = 0.70711 * RotationUnit * RotationUnit
)

// rotation blends a joint's rotations in some layers.
func (b *Blend) rotation(layers uint, joint int) (q quaternion) {
	for left := layers; left != 0; left &= left - 1 {
		layer := bits.TrailingZeros(left)
		l := &b.layers[layer]
		if l.additive {
			q = q.after(b.sumDifferences(l, joint).normalized())
			continue
		}
		sum := b.sumStates(l, joint)
		parent := b.rig.Joints[joint].Parent
		straightens := l.modelSpace && parent >= 0 && !l.mask.Has(parent)
		if straightens {
			sum = b.straightening(layer, parent).after(sum)
		}
		if l.weight < 1 {
			q = q.times(RotationUnit)
			opposite := q.dot(sum) < opposed*l.weight
			if beneath := layers &^ left; l.fadesWithBase && beneath == 1 && !straightens {
				opposite = b.atPivot(&b.samples[0], joint).dot(b.atPivot(&b.samples[l.first], joint)) < opposed
			}
			if opposite {
				sum = sum.times(-1)
			}
			sum = sum.plus(q, 1-l.weight)
		}
		q = sum.normalized()
	}
	return q
}

// straightening returns the turn, in a joint's own space, from how the layers beneath
// have turned the joint in model space to how one layer's clips turn it.
func (b *Blend) straightening(layer, joint int) quaternion {
	beneath, own := identity, identity
	for ; joint >= 0; joint = b.rig.Joints[joint].Parent {
		_, half := splitScale(b.rig.Joints[joint].Rest.Scale)
		beneath = b.rotation(b.shown(layer, joint), joint).after(half).after(beneath)
		own = b.sumStates(&b.layers[layer], joint).normalized().after(half).after(own)
	}
	return beneath.inverse().after(own)
}

// sumDifferences adds up an additive layer. What its weight leaves over is no turn at all.
func (b *Blend) sumDifferences(l *blendLayer, joint int) quaternion {
	sum := quaternion{w: float32((1 - l.weight) * (RotationUnit * RotationUnit))}
	for i := l.first; i < l.end; i++ {
		s := &b.samples[i]
		q := b.rig.rotationKey(joint, onFrame(b.start(l, s)), s.mirror).inverse().after(b.rig.rotationKey(joint, s.Moment, s.mirror))
		sum = sum.plus(q, signed(s.weight, q.w))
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
func (b *Blend) sumStates(l *blendLayer, joint int) (sum quaternion) {
	var previous quaternion
	for i := l.first; i < l.end; {
		s, sign := &b.samples[i], float32(1)
		if s.stateEnd-i < l.end-l.first { // a fade
			pivot := b.atPivot(s, joint)
			sign = signed(1, pivot.dot(previous))
			previous = pivot.times(sign)
		}
		if s.stateEnd == i+1 {
			sum = sum.plus(b.rig.rotationKey(joint, s.Moment, s.mirror), float32(sign*s.weight))
		} else {
			sum = sum.plus(b.sumState(b.samples[i:s.stateEnd], joint), sign)
		}
		i = s.stateEnd
	}
	return sum
}

// atPivot returns the rotation of a state's first sample at the fade's pivot,
// with the sign that it gets by moving there from now.
func (b *Blend) atPivot(s *sample, joint int) quaternion {
	r := b.rig
	q := r.rotationKey(joint, onFrame(int(s.pivot)), s.mirror)
	if !s.wrapped {
		return q
	}
	// A joint that makes a full turn ends its loop with the opposite sign.
	start, end := onFrame(r.Timeline.First[s.clip]), onFrame(r.Timeline.First[s.clip+1]-1)
	return q.times(signed(1, r.rotationKey(joint, start, s.mirror).dot(r.rotationKey(joint, end, s.mirror))))
}

// sumState adds up a state's samples. The first keeps its sign.
func (b *Blend) sumState(samples []sample, joint int) quaternion {
	first := b.rig.rotationKey(joint, samples[0].Moment, samples[0].mirror)
	sum := first.times(samples[0].weight)
	for i := 1; i < len(samples); i++ {
		q := b.rig.rotationKey(joint, samples[i].Moment, samples[i].mirror)
		// If all are within a quarter of a turn of the first, each pair is within half a turn.
		if len(samples) > 2 && abs(q.dot(first)) < quarterTurn {
			return b.sumSpread(samples, joint)
		}
		sum = sum.plus(q, signed(samples[i].weight, q.dot(first)))
	}
	return sum
}

// sumSpread is sumState for rotations so far apart that not every pair may be
// able to take its shorter way. It joins the nearest first, by Prim's algorithm,
// so a pair that goes the longer way is one for which that matters least.
func (b *Blend) sumSpread(samples []sample, joint int) (sum quaternion) {
	var keys [MaxEntries + spareEntries]struct {
		quaternion
		near float32 // the dot product with the nearest of those joined
	}
	for i := range samples {
		keys[i].quaternion = b.rig.rotationKey(joint, samples[i].Moment, samples[i].mirror)
	}
	for left, next := uint(1)<<len(samples)-1, 0; left != 0; {
		joined := keys[next].times(signed(1, keys[next].near))
		sum, left = sum.plus(joined, samples[next].weight), left&^(1<<next)
		nearest := -never
		for rest := left; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros(rest)
			// As with opposed, the margins keep rounding from deciding a tie.
			if near := keys[i].dot(joined); abs(near) > abs(keys[i].near)-opposed {
				keys[i].near = near
			}
			if abs(keys[i].near) > nearest-opposed {
				next, nearest = i, abs(keys[i].near)
			}
		}
	}
	return sum
}
