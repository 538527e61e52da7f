package plan

import (
	"math"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// A user is drawn from its own series, or from the one that it was last drawn from. So it always
// has its own parts, skin and props, and once it has left an old light it cannot go back to it.

const (
	// flipCost, as a share of a user's size, is how much better a row must be for it to turn back.
	// At 0.03 a mixed crowd turns back 1.5 times as often, and at 0.12 its error is an eighth greater.
	flipCost = 0.06
	// trendTicks is how long after its last turn a user still counts as turning that way.
	trendTicks = 30
	// blurError is how many pixels of misplacement look as bad as a pixel of blur. That is an estimate.
	blurError = 3
	// endGap, as a share of its size, is how far from its end a clip that has ended may be shown. So a corpse never stands.
	endGap = 0.05
)

// wants returns the row that a user rounds to, at its series' goal.
func (u *user) wants() *row {
	s := u.series
	if u.wall {
		return &s.rows[s.compass.nearest(u.yaw, 0)]
	}
	// It keeps its direction for a little longer.
	if stride := 1 << s.level.turn; u.held != nil && int(u.turn)&(stride-1) == 0 && geom.Abs(s.compass.from(u.yaw, float32(u.turn))) < hysteresis*float32(stride) {
		return &s.rows[u.turn]
	}
	return s.rowAt(u.yaw, s.goal)
}

// stepIn returns the step that a user rounds to in a row of its series.
func (u *user) stepIn(r *row) int32 {
	return u.series.clock.stepFor(u, min(u.series.level.time, r.done))
}

// stepFor returns the step of a level that is nearest to a user's time, but not behind the picture that it had.
func (c *clock) stepFor(u *user, shift uint8) int32 {
	if step := c.step(u.seconds, shift, 0); !c.behind(u, step) {
		return step
	}
	shown := u.shown
	// One whose picture is far ahead goes on round the loop to meet its time, since to wait would be to freeze.
	if c.closed && c.from(shown, u.seconds)*float32(u.way) > c.longest {
		shown = wrap(shown+float32(u.way)*c.longest/2-c.duration/2, c.duration) + c.duration/2
	}
	return c.step(shown, shift, u.way)
}

// behind reports whether a step would take a user's time backward. A loop of two pictures has no way round.
func (c *clock) behind(u *user, step int32) bool {
	return c.from(c.seconds(step), u.shown)*float32(u.way) < -1e-4 && (c.last > 2 || !c.closed)
}

// flips reports whether changing to a direction of a series would be seen as turning back: it is
// not clearly nearer than the one in use, or it lies against the way that the user is turning.
func (p *Planner) flips(u *user, to *series, turn uint8) bool {
	// One that is not turning may change its direction freely when it changes its series.
	turning := u.turned != 0 && p.history.tick-u.turned < trendTicks
	if turn == u.turn || u.held == nil || !turning && u.held != to {
		return false
	}
	by := to.compass.from(float32(turn), float32(u.turn))
	return to.compass.from(u.yaw, float32(u.turn))/by < hysteresis || turning && by*float32(u.trend) < 0
}

// plays reports whether a row has enough cells to show its clip.
func (r *row) plays() bool { return r.done <= r.series.ladder[0].time }

// offer is a row that a user could be drawn from, with its error in pixels. cost adds that of changing to it.
type offer struct {
	row         *row
	cell        *cell
	error, cost float32
	// lacking says that the user needs a better cell at once: it has none, or would have to wait for its time
	// to reach this one, or is a wall that this would show askew.
	lacking bool
}

// choose returns the best row that there is for a user.
func (p *Planner) choose(u *user) offer {
	best := offer{error: math.MaxFloat32, cost: math.MaxFloat32, lacking: true}
	p.search(u, u.series, 0, &best)
	if u.held != nil && u.held != u.series && u.held.standsFor(&u.series.traits) {
		if err, ok := p.mismatch(u); ok {
			p.search(u, u.held, err, &best)
		}
	}
	// A wall may be two of the finest directions out, which is 6° by default.
	best.lacking = best.lacking || u.wall && geom.Abs(u.series.compass.from(u.yaw, float32(best.row.turn))) > 2
	return best
}

// mismatch returns how many pixels any cell of the series that a user holds is out by, and false if none may be shown.
func (p *Planner) mismatch(u *user) (err float32, ok bool) {
	s, held := u.series, u.held
	if held.epoch != s.epoch {
		if !mayBeOld(&p.frame, u, held.render.Planes) {
			return 0, false
		}
		err = s.extent * flipCost
	}
	// A cell that is shrunk shimmers a little, and one that is magnified is blurred.
	ratio := s.render.Scale / held.render.Scale
	err += max(blurError*(ratio-1), min(1/ratio-1, 4)/2)
	if held.variant != s.variant {
		err += s.extent * fadeGap / 2
	}
	// A radian of tilt moves the average point by a quarter of the size, and one of the light counts a tenth as much.
	angles := s.tilt.from(held.tilt) + (float32(s.elevation.from(held.elevation))+float32(s.azimuth.from(held.azimuth))/10)/perRadian
	return err + angles*s.extent/4, true
}

// search offers the direction that a user has in a series, and that of the level that it has reached.
// If it has reached none, it offers all.
func (p *Planner) search(u *user, in *series, extra float32, best *offer) {
	if in.cells == 0 {
		return
	}
	if u.held != nil {
		p.consider(u, &in.rows[u.turn], extra, best)
	}
	if n := in.reached(u.yaw); n >= 0 {
		if r := in.rowAt(u.yaw, n); u.held == nil || r.turn != u.turn {
			p.consider(u, r, extra, best)
		}
		return
	}
	for turn := 0; turn < len(in.rows); turn += 1 << in.ladder[len(in.ladder)-1].turn {
		if r := &in.rows[turn]; len(r.cells) > 0 {
			p.consider(u, r, extra, best)
		}
	}
}

// consider makes a row the best offer, if it costs less.
func (p *Planner) consider(u *user, r *row, extra float32, best *offer) {
	s, clock := u.series, &r.series.clock
	o := offer{row: r, error: extra + s.turnError*geom.Abs(s.compass.from(u.yaw, float32(r.turn)))}
	if o.error >= best.cost {
		return
	}
	if r.plays() {
		// It is judged by its mean error, so that the choice lasts.
		o.cell, o.error = r.find(clock.stepFor(u, r.done)), o.error+s.timeError*clock.seconds(1<<r.done)/4
	} else if o.cell = nearestIn(r, u); o.cell != nil {
		lead := clock.from(clock.seconds(o.cell.step), u.seconds)
		o.error, o.lacking = o.error+s.timeError*geom.Abs(lead), lead > clock.longest
		if u.playing {
			// Its next cell may not be there in time, and to freeze is worse than to turn back.
			o.error += s.extent*geom.Abs(lead)/slowSpeeds[s.slow] + s.timeErrorAt(s.ladder[0].time)
		}
	}
	if o.cost = o.error + s.extent*float32(bit(o.lacking)); p.flips(u, r.series, r.turn) {
		o.cost += flipCost * s.extent
	}
	if o.cell != nil && o.cost < best.cost {
		*best = o
	}
}

// nearestIn returns the cell of a row that is nearest to a user's time, or nil if none may be shown.
func nearestIn(r *row, u *user) (nearest *cell) {
	clock, most := &r.series.clock, float32(math.MaxFloat32)
	if !clock.closed && clock.last > 0 && u.seconds >= clock.duration {
		most = endGap * u.series.extent / u.series.timeError
	}
	for i := range r.cells {
		c := &r.cells[i]
		if off := geom.Abs(clock.from(clock.seconds(c.step), u.seconds)); off < most && !clock.behind(u, c.step) {
			nearest, most = c, off
		}
	}
	return nearest
}

// serveAll gives everyone some picture, if there is any way to.
func (p *Planner) serveAll() {
	f, q := &p.frame, &p.queue
	for _, u := range p.waiting {
		c := &f.Choices[u.choice]
		if p.hasOwn(u) {
			continue
		}
		r := request{kind: forFade, urgency: missing, user: p.history.users[u.choice], worth: -float32(2*bit(c.Shadow) + bit(u.prop != 0)), limit: 8 * q.overdraft()}
		switch {
		case !p.serve(u):
			if u.held = nil; u.prop == 0 {
				c.Use = frame.Deferred
			}
		case u.playing && c.Use == frame.Substituted && !u.held.rows[u.turn].plays() && u.mayTurnExact() && u.prop == 0:
			r.urgency, r.limit = urgent, 2*q.overdraft() // it would stand still
		default:
			continue
		}
		// If the atlas is full, there is still room for a picture that lasts a frame.
		if q.cramped {
			r.work = p.exactWork(c, false)
			q.ask(r)
		}
	}
	p.grant()
}

// serve gives a user that waits the best cell that there now is, and reports false if there is none.
func (p *Planner) serve(u *user) bool {
	s := u.series
	if r := u.wants(); (p.onDemand || !u.playing || r.done <= s.level.time) && !p.flips(u, s, r.turn) {
		if c := r.find(u.stepIn(r)); c != nil {
			p.assign(u, r, c, true)
			return true
		}
	}
	if best := p.choose(u); best.cell != nil {
		p.assign(u, best.row, best.cell, best.row.series == s && (u.playing && best.row.plays() || p.onDemand))
		if best.lacking && !s.clock.closed {
			u.shown = u.seconds // to wait there would hide the rest of its clip
		}
	} else if u.held != nil && u.held.look == s.look && u.held.clip != s.clip {
		// The cell that it had is of another clip, but that is better than a gap.
		if _, ok := p.mismatch(u); ok && u.cell() != nil {
			p.assign(u, &u.held.rows[u.turn], u.cell(), false)
			u.shown = u.seconds // the cell's time is that of the other clip
		}
	}
	return u.served
}

// assign gives a user a cell. own says that it rounds to that, at the level that it has reached.
func (p *Planner) assign(u *user, r *row, cell *cell, own bool) {
	f, from := &p.frame, r.series
	if from.epoch == u.series.epoch {
		u.current = f.Number
	}
	cell.used, r.held, from.used = f.Number, f.Number, f.Number
	u.served, u.held, u.turn, u.step, u.shown = true, from, r.turn, cell.step, from.clock.seconds(cell.step)
	u.sheet = nil
	if u.prop != 0 {
		return
	}
	c := &f.Choices[u.choice]
	c.Yaw, c.Clip, c.Seconds, c.Mirror = f.ItemOf(c).Yaw+from.compass.radians(from.compass.from(float32(r.turn), u.yaw)), from.clip, u.shown, from.mirror
	if c.Use = frame.Substituted; own {
		c.Use = frame.UseShared
	}
}
