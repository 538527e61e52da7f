package crowd

import (
	"math"
	"math/bits"

	"github.com/ebitenvat/vat/internal/pose"
)

// memory is how a character was last drawn. All of it is only a hint, which its
// reader checks against what the character is now. So whoever gets another's
// memory is still not drawn as that other.
type memory struct {
	tag       uint32 // whose it is
	frame     uint32
	contested uint32 // the last frame in which two characters had this identity

	series, cell, sheet int32
	turn                uint8 // the direction that it was rounded to
	hasTurn             bool
	exact               bool
	shrink              uint8
	lod                 int8

	// resting counts the frames in which it has had this content and about this yaw.
	resting uint8
	seconds float32
	yaw     float32
	content hash
	place   hash // its position and yaw, to the last bit
}

// rest says how long a subject has been unchanged.
type rest uint8

const (
	moving  rest = iota
	turning      // a model without motion, whose yaw or size has just changed
	resting      // its pose, yaw and size
	parked       // and its position too
)

// restFrames is how long something must stay as it is to count as at rest. A
// display may show each of a game's ticks several times.
const restFrames = 6

// history remembers characters between frames, without writing to the game's
// animators. It is a cache: a character that it loses is drawn as if new.
type history struct {
	// The first part of entries is by identity. The second is for characters
	// that cannot have their place there, and the third and fourth are for the
	// shadows of those two.
	entries []memory
	part    int
}

const (
	// memoryFrames lets a game draw several views in turn with one renderer.
	memoryFrames = 4
	// probes is how far an entry of the second part may be from its place.
	probes = 4
	// copyGrid tells copies of one animator apart, by where in meters they stand.
	copyGrid = 0.5
)

// recall gives each character its memory, and finds out whether it is at rest.
func (h *history) recall(f *frame, subjects []subject) {
	h.reserve(len(f.queue.Items), f.options.CastShadows)
	for i := range subjects {
		s := &subjects[i]
		if s.outcome == foreign {
			continue
		}
		item := f.item(s)
		base := 0
		if s.shadow {
			base = 2 * h.part
		}
		s.memory = int32(base + h.claim(h.entries[base:base+2*h.part], item, i, f.number))
		m := &h.entries[s.memory]
		s.rest, s.wasExact, m.exact = m.watch(f, item, s), m.exact, false
	}
}

func (h *history) reserve(items int, shadows bool) {
	part, parts := max(2<<bits.Len(uint(items)), h.part), 2
	if shadows {
		parts = 4
	}
	if part == h.part {
		return
	}
	old, oldPart := h.entries, h.part
	h.entries, h.part = make([]memory, parts*part), part
	for i, e := range old {
		if e.frame != 0 {
			h.entries[i/oldPart*part+int(e.tag)&(part-1)] = e
		}
	}
}

// claim returns the index of a character's entry for this frame.
func (h *history) claim(entries []memory, item *Item, order int, frame uint32) int {
	tag := item.Identity
	i := int(tag) & (h.part - 1)
	if e := &entries[i]; e.frame == frame || e.contested != 0 && frame-e.contested <= 1 {
		if e.tag == tag {
			if e.frame == frame {
				e.contested = frame
			}
			e.frame = frame
			p := &item.Position
			tag = uint32(hash(tag).with(uint64(item.ID)).withFloats(round(p[0]/copyGrid), round(p[1]/copyGrid), round(p[2]/copyGrid)))
		}
		i = h.part + h.find(entries[h.part:], tag, order, frame)
	}
	e := &entries[i]
	if e.tag != tag || e.frame == 0 || frame-e.frame > memoryFrames {
		*e = memory{tag: tag, seconds: -1}
	}
	e.frame = frame
	return i
}

// find returns the unclaimed entry that has a tag or, failing that, one that nobody misses.
func (h *history) find(entries []memory, tag uint32, order int, frame uint32) int {
	mask, oldest := h.part-1, -1
	for n := range probes {
		i := (int(tag) + n) & mask
		switch e := &entries[i]; {
		case e.frame == frame:
		case e.tag == tag:
			return i
		case oldest < 0 || e.frame < entries[oldest].frame:
			oldest = i
		}
	}
	for i := int(hash(order).with(0)); oldest < 0; i++ {
		if entries[i&mask].frame != frame {
			oldest = i & mask
		}
	}
	return oldest
}

// watch compares a character with what it was.
func (m *memory) watch(f *frame, item *Item, s *subject) rest {
	q := f.queue
	seconds, first := q.entries[item.Pose.first].Seconds, m.seconds < 0
	changed := seconds != m.seconds
	m.seconds = seconds
	motionless := f.motionless(item)
	if changed && !motionless && !first {
		m.resting, m.content = 0, 0
		return moving
	}

	content, place := contentOf(f, item), hash(0).withFloats(item.Position[0], item.Position[1], item.Position[2], item.Yaw)
	stays := place == m.place
	m.place = place
	switch {
	case motionless && first:
		m.resting, m.content, m.yaw = restFrames, content, item.Yaw
	case content != m.content || !sameYaw(item.Yaw, m.yaw, s.scale*f.model(item).span):
		m.resting, m.content, m.yaw = 0, content, item.Yaw
	case m.resting < restFrames:
		m.resting++
	}
	switch {
	case m.resting == restFrames && stays:
		return parked
	case m.resting == restFrames:
		return resting
	case motionless:
		return turning
	}
	return moving
}

// yawSlack is how many pixels a still may be out by for a yaw that wavers.
const yawSlack = 0.5

// sameYaw reports whether two yaws look alike on a model with a radius in pixels.
func sameYaw(a, b, radius float32) bool {
	return a == b || abs(float32(math.Remainder(float64(a-b), 2*math.Pi)))*radius <= yawSlack
}

// motionless reports whether a character and its props play only clips in which nothing moves.
func (f *frame) motionless(item *Item) bool {
	if !f.motionlessBody(&item.Body) {
		return false
	}
	for _, prop := range f.queue.props(item) {
		if prop.Card == 0 && !f.motionlessBody(&prop.Body) {
			return false
		}
	}
	return true
}

func (f *frame) motionlessBody(b *Body) bool {
	return b.Pose.count == 1 && b.Pose.whole == 0 && f.queue.Models[b.Model].motions[f.queue.entries[b.Pose.first].Clip].none
}

// contentOf stands for all that a character's own picture depends on, but for
// its yaw, its position and the view.
func contentOf(f *frame, item *Item) hash {
	q := f.queue
	h := withPose(lookOf(q, item), f, &item.Body).withFloats(item.Scale)
	if extra := q.extra(item); extra.Transformed {
		h = h.withFloats(extra.Transform[:]...)
	}
	for _, prop := range q.props(item) {
		if prop.Card == 0 {
			h = withPose(h, f, &prop.Body)
		}
	}
	return h
}

func withPose(h hash, f *frame, b *Body) hash {
	if b.Pose.whole != 0 {
		return h.with(pose.Of(&f.queue.poses[b.Pose.whole-1]).Hash())
	}
	for _, e := range f.queue.base(b.Pose) {
		motion := &f.queue.Models[b.Model].motions[e.Clip]
		if motion.none {
			e.Seconds = 0
		}
		if motion.rests {
			e.Clip = 0
		}
		h = h.with(uint64(e.Clip)).withFloats(e.Seconds, e.Weight)
	}
	return h
}

// lookOf stands for what a character is, whatever it does: its model, parts,
// skin, LOD and props.
func lookOf(q *Queue, item *Item) hash {
	body := func(h hash, b *Body) hash {
		return h.withPair(q.Models[b.Model].id, b.Parts).with(uint64(b.Skin))
	}
	h := body(hash(uint8(item.LOD)), &item.Body)
	props := q.props(item)
	for i := range props {
		if prop := &props[i]; prop.Card == 0 {
			h = body(h, &prop.Body).withPair(prop.SocketIndex, uint32(prop.On)<<8|uint32(prop.Side)).with(uint64(q.Models[prop.Model].changes))
			if prop.Offset != identity {
				h = h.withFloats(prop.Offset[:]...)
			}
		}
	}
	return h
}
