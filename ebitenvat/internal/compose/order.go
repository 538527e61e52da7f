package compose

import (
	"iter"
	"math"
	"slices"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// A layer's choices are drawn in strata.
const (
	shadowStratum = iota
	floorStratum
	sceneryStratum
	decalStratum // scenery that cannot be kept, and then what lies on the ground
	standingStratum
	strataCount
)

// traits are what sorting finds out about a layer.
type traits struct {
	scenery, blobs bool
	// call is the depth of its farthest callback, if it has calls. Scenery that is nearer must be drawn
	// over that, in its turn. All that is opaque then needs the depth test, or the scenery would cover it too.
	calls, depthTest bool
	call             float32
}

// sorter sorts choices in time linear in their number. Equals stay in the order added.
type sorter struct {
	order          []int32
	entries, spare []uint64                   // a key above a choice's index
	groups         []uint16                   // of each choice
	ends           [1 + 256*strataCount]int32 // of each group in order
	counts         [3][1 << digitBits]int32
	layers         [256]traits
}

const (
	// digitBits lets three passes sort the 32 bits of a depth.
	digitBits = 11
	// opaque is the least alpha at which something hides what is behind it.
	opaque = 0.995
	// steep is the sine of the pitch from which height starts to count in the order, since
	// from above the higher of two is the nearer. Below it, height only breaks ties.
	steep, tie = 0.94, 1.0 / 1024
)

// Sort returns the indices of a frame's choices in drawing order: by layer, by stratum, and from back to front.
func (c *Composer) Sort(f *frame.Frame) []int32 {
	s, n := &c.sorter, len(f.Choices)
	*s = sorter{order: resized(s.order, n), entries: resized(s.entries, n), spare: resized(s.spare, n), groups: resized(s.groups, n)}
	perHeight := f.Lens.Depth[1] * (1 - min(max((f.Lens.Toward[1]-steep)/(1-steep), tie), 1))
	depthOf := func(choice *frame.Choice, item *frame.Item) float32 {
		return choice.Depth - perHeight*item.Position[1] - item.Bias
	}
	for i := range f.Choices {
		if choice := &f.Choices[i]; f.HasScenery && choice.Use == frame.Foreign && f.ItemOf(choice).Kind == frame.Callback {
			if t, depth := s.traits(choice.Layer), depthOf(choice, f.ItemOf(choice)); !t.calls || depth > t.call {
				t.calls, t.call = true, depth
			}
		}
	}
	for i := range f.Choices {
		choice := &f.Choices[i]
		item, t := f.ItemOf(choice), s.traits(choice.Layer)
		stratum, depth := stratumOf(f, choice, item), depthOf(choice, item)
		t.blobs, t.scenery = t.blobs || item.Shadow > 0, t.scenery || isScenery(choice, item) && !choice.Shadow
		switch {
		case t.calls && isScenery(choice, item) && !choice.Shadow && depth < t.call && !f.IsFloor(item):
			stratum, t.depthTest = standingStratum, true
		case stratum == decalStratum && choice.Scenery:
			depth = geom.Far
		case stratum == decalStratum:
			depth = -item.Position[1] - item.Bias // the lowest first
		}
		s.groups[i] = groupOf(choice.Layer, stratum)
		s.ends[s.groups[i]]++
		// As integers, these run from the greatest depth to the least. Adding 0 makes -0 equal 0.
		bits := math.Float32bits(depth + 0)
		bits ^= ^uint32(int32(bits)>>31) >> 1
		s.entries[i] = uint64(bits)<<32 | uint64(i)
		for digit := range s.counts {
			s.counts[digit][bits>>(digit*digitBits)%(1<<digitBits)]++
		}
	}
	for digit := range s.counts {
		next, spare := &s.counts[digit], s.spare
		accumulate(next[:])
		for _, e := range s.entries {
			at := &next[e>>((32+digit*digitBits)&63)%(1<<digitBits)]
			spare[*at] = e
			*at++
		}
		s.entries, s.spare = s.spare, s.entries
	}
	accumulate(s.ends[:])
	for _, e := range s.entries {
		at := &s.ends[s.groups[uint32(e)]]
		s.order[*at] = int32(e)
		*at++
	}
	if f.DepthTest {
		s.deferFaded(f)
	}
	return s.order
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// accumulate turns counts into where each group begins.
func accumulate(counts []int32) {
	var sum int32
	for i, n := range counts {
		counts[i], sum = sum, sum+n
	}
}

func isScenery(choice *frame.Choice, item *frame.Item) bool {
	return choice.Scenery && item.Style.Color[3] >= opaque
}

func isFlatSprite(f *frame.Frame, item *frame.Item) bool {
	return item.Kind == frame.Sprite && f.Queue.Cards[item.Index].Flat
}

// lies reports whether something flat is on the ground.
func lies(f *frame.Frame, choice *frame.Choice, item *frame.Item) bool {
	return (isFlatSprite(f, item) || choice.Scenery && f.IsFloor(item)) && item.Position[1] <= item.Ground+frame.FloorHeight
}

func stratumOf(f *frame.Frame, choice *frame.Choice, item *frame.Item) int {
	switch extra := f.Queue.Extra(item); {
	case choice.Shadow:
		return shadowStratum
	case !choice.Scenery && item.Kind == frame.Character:
	case isScenery(choice, item) && item.Outline.A == 0 && extra.Effect == 0 && !extra.Clipped && extra.Silhouette.A == 0 &&
		!slices.ContainsFunc(f.Queue.PropsOf(item), func(p frame.Prop) bool { return p.Card != 0 }):
		if f.IsFloor(item) {
			return floorStratum
		}
		return sceneryStratum
	case isScenery(choice, item) || lies(f, choice, item):
		return decalStratum
	}
	return standingStratum
}

// deferFaded moves what is faded, or floats as water does, after the opaque things that may
// lie behind it. What has a silhouette waits too, for all that may hide it. They stay before the next callback.
func (s *sorter) deferFaded(f *frame.Frame) {
	late, done := s.spare[:0], 0
	for n, i := range s.order {
		item := f.ItemOf(&f.Choices[i])
		waits := item.Style.Color[3] < opaque || isFlatSprite(f, item) || f.Queue.Extra(item).Silhouette.A != 0
		if waits && s.groups[i] == groupOf(item.Layer, standingStratum) && item.Kind != frame.Callback {
			late = append(late, uint64(i))
		} else {
			s.order[done], done = i, done+1
		}
		if n+1 == int(s.ends[s.groups[i]]) || f.ItemOf(&f.Choices[s.order[n+1]]).Kind == frame.Callback {
			for _, e := range late {
				s.order[done], done = int32(e), done+1
			}
			late = late[:0]
		}
	}
}

func (s *sorter) traits(layer int8) *traits { return &s.layers[int(layer)+128] }

// groupOf numbers the strata of all layers in drawing order, from 1.
func groupOf(layer int8, stratum int) uint16 {
	return uint16(1 + (int(layer)+128)*strataCount + stratum)
}

// strata returns the choices of a layer, from one stratum to another.
func (s *sorter) strata(layer int8, first, last int) []int32 {
	return s.order[s.ends[groupOf(layer, first)-1]:s.ends[groupOf(layer, last)]]
}

// each yields the choices of the layer in hand, from one stratum to another, with their items.
func (c *Composer) each(first, last int) iter.Seq2[*frame.Choice, *frame.Item] {
	return func(yield func(*frame.Choice, *frame.Item) bool) {
		for _, i := range c.sorter.strata(c.layer.Number, first, last) {
			if choice := &c.f.Choices[i]; !yield(choice, c.f.ItemOf(choice)) {
				return
			}
		}
	}
}
