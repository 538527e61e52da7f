package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
	"github.com/ebitenvat/vat/internal/pose"
)

// memory is how a character, a shadow or a prop was last drawn. All of it is only a hint,
// which its reader checks against what the character is now. So whoever gets another's
// memory is still not drawn as that other.
type memory struct {
	tag   atlas.Key // whose it is
	frame uint32
	// It has had this place since the tick placed, or ever since it was first seen if that is 0.
	position mgl32.Vec3
	heading  float32
	placed   uint32

	// way is the sign of its clip's last step, or 0 after a jump or a rest.
	clip    int32
	seconds float32
	way     int8
	// slow is how slowly it plays, as an index of slowSpeeds. That is about to change if doubt is not 0.
	slow, doubt uint8

	// It has had this content and about this yaw since a tick, and changed so many ticks before that.
	rest       rest
	content    atlas.Key
	yaw        float32
	since, gap uint32

	// Its look is what it is, with the props that are joined to it. signature stands for all that went into that.
	joined          paint.Joined
	signature, look atlas.Key
	// offsets stands for those of its props. They last changed at the tick shifted, and sways says that they had just before.
	offsets, shifted uint32

	// It asks for the cells of one series, and may be drawn from a cell of another.
	// enrolled is the view's stamp for as long as the first is sure to be the same, or 0.
	series, cell int32
	enrolled     uint32
	key          atlas.Key // of that cell, or 0
	// facing is its yaw in that series. It last moved at the tick turned, in the way that trend says.
	facing float32
	turned uint32
	// lead is how many seconds its picture was ahead of it.
	lead float32
	// current is the last frame in which its picture was known to have the right light and materials.
	current uint32
	loose   int32 // the first user among its props in this frame, or 0
	sheet   int32
	turn    uint8
	trend   int8

	fresh   bool // it is new in this frame
	sways   bool
	ownSize bool // cells are rendered at just its size

	exact, wasExact, finest bool
	lod                     int8
	shrink                  uint8
}

// rest says how long a character has been unchanged.
type rest uint8

const (
	moving  rest = iota
	resting      // its pose, yaw and size
	parked       // and its position too
)

// history remembers characters between frames, without writing to the game's animators.
type history struct {
	// The first of each pair is for pictures, and the second for shadows.
	items, props [2]ledger
	// tick counts the frames in which the game may have moved on.
	tick     uint32
	gameTick int64
	ticking  bool // the game's tick has been seen to change
	moved    bool // some clip did in the last frame
	// These spare a plain crowd some passes. They say that in this frame someone's look
	// has changed, that someone rests, and that someone has more than one clip.
	restyled, rests, blends bool
}

func (h *history) of(c *frame.Choice) *memory { return &h.items[bit(c.Shadow)].entries[c.Item] }

const (
	// longestGap is the most ticks that anything waits to be taken for a still, or for scenery.
	longestGap = 60
	// sceneryHeight is the pixels from which a rigid model is scenery even while it moves, as a gate or a lift does.
	sceneryHeight = 100
)

// recall gives each character its memory, and finds out whether it is at rest.
func (h *history) recall(f *frame.Frame, now *Conditions) {
	// A display may show one tick many times. But a tool or a test may have no ticks at all.
	ticked := now.Tick != h.gameTick
	if h.ticking = h.ticking || ticked && f.Number > 1; ticked || !h.ticking || h.moved {
		h.tick++
	}
	h.gameTick, h.moved, h.restyled, h.rests, h.blends = now.Tick, false, false, false, false

	for i := range f.Choices {
		c := &f.Choices[i]
		if c.Use == frame.Foreign {
			continue
		}
		item := f.ItemOf(c)
		model := f.ModelOf(item)
		m := h.items[bit(c.Shadow)].claim(int(c.Item), atlas.Key(item.Identity).With(uint64(item.ID)), &item.Position, model.Extent*item.Scale, f.Number)
		if !m.fresh && (m.position != item.Position || m.heading != item.Yaw) {
			m.placed = h.tick
		}
		m.position, m.heading, m.wasExact, m.exact, m.loose = item.Position, item.Yaw, m.exact, false, 0
		base := f.Queue.Base(item.Pose)
		h.restyled, h.blends = m.restyle(f.Queue, item, h.tick) || h.restyled, h.blends || len(base) > 1 || !item.Pose.Plain()
		if m.follow(model, base, now.TickSeconds) && !c.Rigid {
			m.change(h.tick, 0)
			h.moved = true
			continue
		}
		h.watch(m, contentOf(f.Queue, item), c.Scale*model.Span, c.Rigid)
		c.Scenery = c.Rigid && (m.placed == 0 || h.tick-m.placed > longestGap || c.Scale*model.Extent >= sceneryHeight || f.IsFloor(item))
		f.HasScenery = f.HasScenery || c.Scenery && !c.Shadow
	}
}

// watch is for a character whose clip has not moved on, with its radius in pixels.
func (h *history) watch(m *memory, content atlas.Key, radius float32, rigid bool) {
	if m.fresh || content != m.content && m.content != 0 || !sameYaw(m.heading, m.yaw, radius) {
		m.change(h.tick, content)
	}
	m.content = content
	// One that the game moves only now and then must not be taken for a still in between.
	if m.rest != moving || h.tick-m.since >= max(restFrames, min(3*m.gap, longestGap)) || m.fresh && rigid {
		if m.rest, m.way, h.rests = resting, 0, true; m.placed == 0 || h.tick-m.placed > 1 {
			m.rest = parked
		}
	}
}

func (m *memory) change(tick uint32, content atlas.Key) {
	if m.gap = tick - m.since; m.fresh || m.gap > longestGap {
		m.gap = 0
	}
	m.rest, m.since, m.content, m.yaw, m.sheet = moving, tick, content, m.heading, 0
}

// slowSpeeds are the speeds that series are rounded for, and slowLimits lie between them.
// At any speed down to a fiftieth, a series then has twelve pictures a second to give.
var (
	slowSpeeds = [...]float32{1, 0.25, 0.08, 0.025}
	slowLimits = [...]float32{0.45, 0.2, 0.064}
)

// follow finds the clip that a cell would show, and reports whether its time has moved.
func (m *memory) follow(model *frame.Model, base []pose.Entry, tickSeconds float32) bool {
	e := &base[0]
	if len(base) > 1 {
		e = heaviest(base, m.clip)
	}
	step := e.Seconds - m.seconds
	// More than this in one frame is a seek, or the start of the next loop.
	const jump = 0.25
	if geom.Abs(step) > jump/4 && model.Motions[e.Clip].Closed {
		step = wrap(step, model.Duration(e.Clip))
	}
	switch {
	case m.fresh:
		step = 0
	case e.Clip != m.clip || !(geom.Abs(step) < jump):
		step, m.way, m.enrolled = jump, 0, 0
	case step != 0:
		m.way, m.lead = sign(step), m.lead-step
		if speed := geom.Abs(step); m.slow|m.doubt != 0 || speed < slowLimits[0]*tickSeconds {
			m.judgeSpeed(speed / tickSeconds)
		}
	}
	m.clip, m.seconds = e.Clip, e.Seconds
	return step != 0
}

func sign(x float32) int8 { return int8(2*bit(x > 0)) - 1 }

// judgeSpeed changes m.slow once a speed has been clearly another's for a few ticks.
// A single slow tick is only the end of a clip.
func (m *memory) judgeSpeed(speed float32) {
	const margin, ticks = 1.1, 3
	if (m.slow == 0 || speed < slowLimits[m.slow-1]*margin) && (int(m.slow) == len(slowLimits) || speed >= slowLimits[m.slow]) {
		m.doubt = 0
	} else if m.doubt++; m.doubt == ticks {
		for m.slow, m.doubt, m.enrolled = 0, 0, 0; int(m.slow) < len(slowLimits) && speed < slowLimits[m.slow]; {
			m.slow++
		}
	}
}

// heaviest returns the entry that a cell shows. The clip in use counts for a little
// more, which keeps an even blend from flickering between its clips.
func heaviest(entries []pose.Entry, inUse int32) *pose.Entry {
	best, most := 0, float32(0)
	for i := range entries {
		weight := entries[i].Weight
		if entries[i].Clip == inUse {
			weight *= 1.2
		}
		if weight > most {
			best, most = i, weight
		}
	}
	return &entries[best]
}

// sameYaw reports whether two yaws are within half a pixel, on a model with a radius in pixels.
func sameYaw(a, b, radius float32) bool {
	return a == b || geom.Abs(wrap(a-b, 2*math.Pi))*radius <= 0.5
}

// contentOf stands for all that a character's own picture depends on, but for
// its yaw, its position, the view and the epoch.
func contentOf(q *frame.Queue, item *frame.Item) atlas.Key {
	k := withPose(bareLook(q, item), q, &item.Body).WithFloats(item.Scale)
	if extra := q.Extra(item); extra.Transformed {
		k = k.WithFloats(extra.Transform[:]...)
	}
	props := q.PropsOf(item)
	for i := range props {
		if prop := &props[i]; prop.Card == 0 {
			k = withPose(withProp(k, q, prop), q, &prop.Body)
		}
	}
	return k
}

func withPose(k atlas.Key, q *frame.Queue, b *frame.Body) atlas.Key {
	if !b.Pose.Plain() {
		return k.With(pose.Of(q.Pose(b.Pose, nil)).Hash())
	}
	for _, e := range q.Base(b.Pose) {
		if q.Models[b.Model].Motions[e.Clip].None {
			e.Seconds = 0
		}
		k = k.With(uint64(e.Clip)).WithFloats(e.Seconds, e.Weight)
	}
	return k
}
