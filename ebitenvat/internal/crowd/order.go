package crowd

import "math"

// order sorts subjects from back to front, in time linear in their number. Those
// at equal depths stay in the order added.
type order struct {
	entries, spare []uint64 // a depth above a subject's index
	layered        bool     // depth alone does not decide
	counts         [digits][1 << digitBits]int32
}

const digits, digitBits = 3, 11

func (o *order) add(item int, depth float32, layer int8) {
	// As integers, these run from the greatest depth to the least. Adding 0 makes -0 equal 0.
	bits := math.Float32bits(depth + 0)
	bits ^= ^uint32(int32(bits)>>31) >> 1
	o.entries = append(o.entries, uint64(bits)<<32|uint64(item))
	o.layered = o.layered || layer != 0
}

// item returns the index of the nth subject to draw.
func (o *order) item(n int) int { return int(uint32(o.entries[n])) }

// A layer's subjects are drawn in strata.
const (
	shadowStratum = iota
	floorStratum
	flatSpriteStratum
	standingStratum
	strata
)

func (s *subject) stratum() int {
	switch {
	case s.shadow:
		return shadowStratum
	case !s.lies:
		return standingStratum
	case s.outcome == foreign:
		return flatSpriteStratum
	}
	return floorStratum
}

// sort puts subjects in order: by layer, by stratum, and then by depth.
func (o *order) sort(q *Queue, subjects []subject) {
	o.entries, o.layered = o.entries[:0], false
	for i := range subjects {
		s := &subjects[i]
		depth := s.depth
		if s.biased {
			depth -= q.Items[s.item].Bias
		}
		if s.shadow {
			depth = float32(math.Inf(1))
		} else if s.lies {
			if o.layered = true; s.outcome == foreign {
				depth = -q.Items[s.item].Position[1] - q.Items[s.item].Bias // the lowest first
			}
		}
		o.add(i, depth, s.layer)
	}
	if len(o.entries) < 2 {
		return
	}
	if cap(o.spare) < len(o.entries) {
		o.spare = make([]uint64, cap(o.entries))
	}
	o.spare = o.spare[:len(o.entries)]

	const mask = 1<<digitBits - 1
	clear(o.counts[:])
	for _, e := range o.entries {
		o.counts[0][e>>32&mask]++
		o.counts[1][e>>(32+digitBits)&mask]++
		o.counts[2][e>>(32+2*digitBits)&mask]++
	}
	for digit := range digits {
		o.scatter(&o.counts[digit], uint(32+digit*digitBits))
	}
	if o.layered {
		counts := &o.counts[0]
		clear(counts[:])
		for n := range o.entries {
			s := &subjects[o.item(n)]
			layer := uint64((int(s.layer)+128)*strata + s.stratum())
			o.entries[n] = layer<<32 | uint64(o.item(n))
			counts[layer]++
		}
		o.scatter(counts, 32)
	}
}

// scatter sorts by the digit at a shift, given how often each of its values occurs.
func (o *order) scatter(counts *[1 << digitBits]int32, shift uint) {
	var sum int32
	for i, n := range counts {
		counts[i], sum = sum, sum+n
	}
	spare := o.spare
	for _, e := range o.entries {
		next := &counts[e>>(shift&63)&(1<<digitBits-1)]
		spare[*next] = e
		*next++
	}
	o.entries, o.spare = o.spare, o.entries
}
