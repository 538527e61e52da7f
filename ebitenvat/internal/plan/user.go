package plan

import (
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
	"github.com/ebitenvat/vat/internal/pose"
)

// user is whatever needs a picture: a character, a loose prop, or the shadow of either.
type user struct {
	actor *actor
	// It asks for the cells of series, which basis stands for unless it is 0. It is drawn from a row of held.
	series, held *series
	basis        key
	sheet        *sheet // that it was last drawn from, or nil

	frame  uint32
	choice int32
	// current is the last frame in which its picture had the right light and materials.
	current uint32

	// It is at seconds of a clip, and its last picture showed the time shown.
	clip           int32
	seconds, shown float32
	step           int32 // of that picture, in its row
	// yaw is in the finest directions, as its series sees it. It last moved at the tick turned.
	yaw    float32
	turned uint32
	// size is what its scale was last rounded to, in the world or, in perspective, on the screen. It is 0 if it was not.
	size float32
	// way and trend are the signs of the last steps of its time and its yaw. way is 0 after a jump or a rest.
	way, trend int8
	turn       uint8 // the row of held
	// slow is how slowly it plays, as an index of slowSpeeds. That is about to change if doubt is not 0.
	slow, doubt uint8

	detail uint8 // how much of its pose its variant gives up

	// prop is 1 + its place among its character's props, or 0 for that itself.
	prop uint8
	// playing says that it will come to the other cells of its row, and subtle that
	// it has more than one clip or plays slowly, which a cell may hide.
	fresh, playing, subtle bool
	// wall says that it is large scenery, which would be plainly wrong in a coarse direction.
	wall   bool
	served bool // it has been given a cell in this frame

	crowdedOut bool // it rests, but the memory has refused its still

	// These are for an exact picture. shrink counts the steps by which its resolution is lowered.
	exact, wasExact, finest bool
	lod                     int8
	shrink                  uint8
}

// enter begins a user's frame. It finds the clip that a cell would show, and reports whether its time has moved.
func (u *user) enter(f *frame.Frame, a *actor, choice int32, body *frame.Body, tickSeconds float32) bool {
	if u.fresh = false; u.frame == 0 || u.frame+1 < f.Number {
		*u = user{actor: a, fresh: true}
	}
	model, base := f.Queue.Models[body.Model], f.Queue.Base(body.Pose)
	u.frame, u.choice, u.wasExact, u.exact, u.subtle = f.Number, choice, u.exact, false, len(base) > 1 || !body.Pose.Plain() || u.slow != 0
	e := &base[0]
	if len(base) > 1 {
		e = heaviest(base, u.clip)
	}
	// More than this in one frame is a seek, or the start of the next loop.
	const jump = 0.25
	step := e.Seconds - u.seconds
	if geom.Abs(step) > jump/4 && model.Motions[e.Clip].Closed {
		step = wrap(step, model.Duration(e.Clip))
	}
	switch {
	case u.fresh:
		step = 0
	case e.Clip != u.clip || !(geom.Abs(step) < jump):
		step, u.way = jump, 0
	case step != 0:
		if u.way = sign(step); u.slow|u.doubt != 0 || geom.Abs(step) < slowLimits[0]*tickSeconds {
			u.judgeSpeed(geom.Abs(step) / tickSeconds)
		}
	}
	u.clip, u.seconds = e.Clip, e.Seconds
	return step != 0
}

// cell returns the one that a user has been served.
func (u *user) cell() *cell { return u.held.rows[u.turn].find(u.step) }

// leave is for a user that has a picture of its own, and so lets go of the shared ones.
func (u *user) leave() { u.series, u.held, u.basis, u.shown = nil, nil, 0, u.seconds }

func sign(x float32) int8 { return int8(2*bit(x > 0)) - 1 }

// slowSpeeds are the speeds that series are rounded for, and slowLimits lie between them.
// At any speed down to a fiftieth, a series then has twelve pictures a second to give.
var (
	slowSpeeds = [...]float32{1, 0.25, 0.08, 0.025}
	slowLimits = [...]float32{0.45, 0.2, 0.064}
)

// judgeSpeed changes u.slow once a speed has been clearly another's for a few ticks.
// A single slow tick is only the end of a clip.
func (u *user) judgeSpeed(speed float32) {
	const margin, ticks = 1.1, 3
	if (u.slow == 0 || speed < slowLimits[u.slow-1]*margin) && (int(u.slow) == len(slowLimits) || speed >= slowLimits[u.slow]) {
		u.doubt = 0
	} else if u.doubt++; u.doubt == ticks {
		for u.slow, u.doubt = 0, 0; int(u.slow) < len(slowLimits) && speed < slowLimits[u.slow]; {
			u.slow++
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

// figure returns the models in a user's shared cells.
func (u *user) figure(f *frame.Frame) (body *frame.Body, props []frame.Prop, joined paint.Joined) {
	item := f.ItemOf(&f.Choices[u.choice])
	if props = f.Queue.PropsOf(item); u.prop != 0 {
		return &props[u.prop-1].Body, nil, 0
	}
	return &item.Body, props, u.actor.joined
}
