package plan

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
	"github.com/ebitenvat/vat/internal/pose"
)

// actor is what is remembered of a character. All of it is only a hint, which its reader checks
// against what the character is now. So whoever gets another's actor is still not drawn as that other.
type actor struct {
	tag   key // whose it is
	frame uint32
	// It has had this place since the tick placed, or ever since it was first seen if that is 0.
	position mgl32.Vec3
	heading  float32
	placed   uint32
	// It has had its content at about restYaw.
	content watch
	restYaw float32
	rest    rest

	// Its look is what it is, with the props that are joined to it. signature stands for all that decides that.
	ownSize         bool // cells are rendered at just its size
	wavers          bool // its size or the offset of a prop keeps changing
	joined          paint.Joined
	signature, look key
	size            watch

	body user
	// others are its shadow, and then each prop and that one's shadow.
	others []other
}

type other struct {
	user
	offset watch // of a prop
}

func (a *actor) prop(n int, shadow bool) *other { return &a.others[1+2*n+int(bit(shadow))] }

// rest says how long a character has been unchanged.
type rest uint8

const (
	moving  rest = iota
	resting      // its pose, yaw and size
	parked       // and its position too
)

const (
	// longestGap is the most ticks that anything waits to be taken for a still, or for scenery: a second.
	longestGap = 60
	// sceneryHeight is the pixels from which a rigid model is scenery even while it moves, as a gate or a lift does.
	sceneryHeight = 100
)

// watch has had a value since a tick. It changed gap ticks before that, or long before if that is 0.
type watch struct {
	value      key
	since, gap uint32
}

func (w *watch) change(value key, tick uint32) {
	gap := tick - w.since
	*w = watch{value, tick, gap * bit(w.since != 0 && gap <= longestGap)}
}

// lasts is false between the changes that a game makes only now and then.
func (w *watch) lasts(tick uint32) bool {
	return tick-w.since >= max(restFrames, min(3*w.gap, longestGap))
}

// see takes the present value, and returns it unless it keeps changing. It then returns 0.
func (w *watch) see(value key, tick uint32) key {
	if w.value == 0 {
		w.value = value
	} else if value != w.value {
		w.change(value, tick)
	}
	return value * key(bit(w.gap == 0 || w.lasts(tick)))
}

// history remembers characters between frames, without writing to the game's animators.
type history struct {
	ledger ledger
	users  []*user // of each choice, or nil for one that is no model
	rivals rivals
	pixels float32 // about what the choices cover
	// tick counts the frames in which the game may have moved on.
	tick     uint32
	gameTick int64
	ticking  bool // the game's tick has been seen to change
	moved    bool // some clip did in the last frame
	// These spare a plain crowd some passes. They are the choices that in this
	// frame have changed their place in the queue, have changed their look, and rest.
	shifted, restyled, resting []int32
}

// recall gives each choice its user, and finds out whether it is at rest.
func (h *history) recall(f *frame.Frame, now *Conditions) {
	// A display may show one tick many times. But a tool or a test may have no ticks at all.
	ticked := now.Tick != h.gameTick
	if h.ticking = h.ticking || ticked && f.Number > 1; ticked || !h.ticking || h.moved {
		h.tick++
	}
	h.gameTick, h.moved, h.shifted, h.restyled, h.resting = now.Tick, false, h.shifted[:0], h.restyled[:0], h.resting[:0]
	h.users = slices.Grow(h.users[:0], len(f.Choices))[:len(f.Choices)]
	h.rivals, h.pixels = rivals{}, 0
	h.ledger.begin(len(f.Queue.Items))
	for i := range f.Choices {
		c := &f.Choices[i]
		if item := f.ItemOf(c); c.Use == frame.Foreign {
			h.users[i] = nil
		} else if a := h.ledger.claim(int(c.Item), int(c.Item), item, f.ModelOf(item).Extent*item.Scale); a != nil {
			h.follow(f, int32(i), a, now.TickSeconds)
		} else {
			h.shifted = append(h.shifted, int32(i))
		}
	}
	if len(h.shifted) > 0 {
		h.ledger.list()
	}
	for _, i := range h.shifted {
		c := &f.Choices[i]
		item := f.ItemOf(c)
		h.follow(f, i, h.ledger.search(int(c.Item), item, f.ModelOf(item).Extent*item.Scale), now.TickSeconds)
	}
}

// follow brings the user of the ith choice up to date, and its actor if that is still to do.
func (h *history) follow(f *frame.Frame, i int32, a *actor, tickSeconds float32) {
	c := &f.Choices[i]
	item, u := f.ItemOf(c), &a.body
	if need := 1 + 2*int(item.Props); len(a.others) < need && (need > 1 || f.CastShadows) {
		a.others = append(a.others, make([]other, need-len(a.others))...)
	}
	if c.Shadow {
		u = &a.others[0].user
	}
	h.users[i] = u
	h.rivals.count(f, c, 1)
	h.pixels += heightOf(f, c) * heightOf(f, c)
	model := f.ModelOf(item)
	moved := u.enter(f, a, i, &item.Body, tickSeconds) && !c.Rigid
	if fresh := a.frame == 0; a.frame != f.Number {
		if !fresh && (a.position != item.Position || a.heading != item.Yaw) {
			a.placed = h.tick
		}
		a.frame, a.position, a.heading = f.Number, item.Position, item.Yaw
		if a.restyle(f.Queue, item) {
			h.restyled = append(h.restyled, i)
		}
		if moved {
			a.stir(0, h.tick)
			h.moved = true
		} else {
			a.settle(contentOf(f.Queue, item), c.Scale*model.Span, h.tick, fresh, c.Rigid)
		}
	}
	if a.rest == moving {
		u.sheet, u.crowdedOut = nil, false
	} else {
		u.way, h.resting = 0, append(h.resting, i)
	}
	if c.Rigid {
		c.Scenery = a.placed == 0 || h.tick-a.placed > longestGap || c.Scale*model.Extent >= sceneryHeight || f.IsFloor(item)
		f.HasScenery = f.HasScenery || c.Scenery && !c.Shadow
	}
}

// stir is for a character that has changed. Its content is 0 if its clip has moved on.
func (a *actor) stir(content key, tick uint32) {
	a.content.change(content, tick)
	a.rest, a.restYaw = moving, a.heading
}

// settle is for a character whose clip has not moved on, with its radius in pixels.
func (a *actor) settle(content key, radius float32, tick uint32, fresh, rigid bool) {
	if fresh || content != a.content.value && a.content.value != 0 || !sameYaw(a.heading, a.restYaw, radius) {
		a.stir(content, tick)
	}
	if a.content.value = content; a.rest != moving || a.content.lasts(tick) || fresh && rigid {
		if a.rest = resting; a.placed == 0 || tick-a.placed > 1 {
			a.rest = parked
		}
	}
}

// sameYaw reports whether two yaws are within half a pixel, on a model with a radius in pixels.
func sameYaw(a, b, radius float32) bool {
	return a == b || geom.Abs(wrap(a-b, 2*math.Pi))*radius <= 0.5
}

// contentOf stands for all that a character's own picture depends on, but for
// its yaw, its position, the view and the epoch.
func contentOf(q *frame.Queue, item *frame.Item) key {
	k := withPose(bareLook(q, item), q, &item.Body).WithFloats(item.Scale)
	if extra := q.Extra(item); extra.Transformed {
		k = k.WithFloats(extra.Transform[:]...)
	}
	props := q.PropsOf(item)
	for i := range props {
		if prop := &props[i]; prop.Card == 0 {
			k = withPose(withProp(k, q, prop)+offsetKey(prop), q, &prop.Body)
		}
	}
	return k
}

func withPose(k key, q *frame.Queue, b *frame.Body) key {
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
