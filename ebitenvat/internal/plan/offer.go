package plan

import (
	"math"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// offer is a cell that a user could be drawn from. It is always of the user's
// kin, so it has the same parts, skin, props and clip.
type offer struct {
	cell int32
	// error is in pixels. cost adds what it would take to change to it.
	error, cost float32
}

const (
	// flipCost, as a share of a user's size, is how much better a cell must be for it to turn back.
	flipCost = 0.06
	// trendTicks is how long after its last turn a user still counts as turning that way.
	trendTicks = 30
	// strangerCost is the pixels by which a cell of another series must be better than one of its own.
	strangerCost = 0.25
	// blurError is how many pixels of misplacement look as bad as a pixel of blur.
	blurError = 3
	// endGap, as a share of its size, is how far from its end a clip that has ended may be shown. So a corpse never stands.
	endGap = 0.05
)

// wants returns the cell that a user rounds to, at its series' goal.
func (s *series) wants(u *user, m *memory) (turn uint8, step int32) {
	l := s.level()
	// A direction between those of the goal is kept too, if its row is there.
	if turn = m.turn; m.key == 0 || geom.Abs(s.compass.from(u.yaw, float32(turn))) >= keep*float32(int(1)<<l.turn) || turn&(1<<l.turn-1) != 0 && s.rows[turn].done > l.time {
		turn = s.compass.nearest(u.yaw, l.turn)
	}
	return turn, s.stepFor(m, min(l.time, s.rows[turn].done))
}

// stepFor returns the step of a level that is nearest to a user's time, but not behind the picture that it had.
func (s *series) stepFor(m *memory, shift uint8) int32 {
	step := s.clock.step(m.seconds, shift, 0)
	if !m.behind(s.clock.lead(step, m.seconds)) {
		return step
	}
	shown := m.seconds + m.lead
	if s.clock.closed {
		// One whose picture is far ahead goes on round the loop to meet its time, since to wait would be to freeze.
		if coarse := s.ladder[0].time; m.lead*float32(m.way) > s.clock.seconds(1<<coarse) {
			shown, shift = shown+float32(m.way)*s.clock.interval/2, coarse
		}
		shown = wrap(shown-s.clock.duration/2, s.clock.duration) + s.clock.duration/2
	}
	return s.clock.step(shown, shift, m.way)
}

// behind reports whether a picture that leads a user by some seconds would take its time backward.
func (m *memory) behind(lead float32) bool { return (lead-m.lead)*float32(m.way) < -1e-4 }

// flips reports whether changing to a direction would be seen as turning back: it is not
// clearly nearer than the one in use, or it lies against the way that the user is turning.
func (p *Planner) flips(u *user, s *series, m *memory, turn uint8) bool {
	if turn == m.turn || m.key == 0 {
		return false
	}
	// One that keeps its yaw goes over to another series but once.
	turning := p.history.tick-m.turned < trendTicks
	if !turning && p.cells.Items[m.cell].series != u.series {
		return false
	}
	by := s.compass.from(float32(turn), float32(m.turn))
	return s.compass.from(u.yaw, float32(m.turn))/by < keep || turning && by*float32(m.trend) < 0
}

// best returns the best cell that there is for a user, in its own series or another of its family.
func (p *Planner) best(u *user, s *series, m *memory) offer {
	best := offer{cost: math.MaxFloat32}
	p.search(u, s, s, m, 0, &best)
	last := int32(0)
	if p.cells.Has(m.cell, m.key) {
		last = p.cells.Items[m.cell].series
	}
	for n, i := range [...]int32{last, p.families.Items[s.family].fullest} {
		if i == u.series || n == 1 && i == last || p.series.Keys[i] == 0 {
			continue
		}
		if other := p.series.Items[i]; other.kin == s.kin {
			if err, ok := p.mismatch(u, s, other, m); ok && err+strangerCost < best.cost {
				p.search(u, s, other, m, err+strangerCost, &best)
			}
		}
	}
	return best
}

// mismatch returns how many pixels any cell of another series is out by, and false if none may be shown.
func (p *Planner) mismatch(u *user, s, other *series, m *memory) (err float32, ok bool) {
	f := &p.frame
	if other.epoch != s.epoch {
		// An old light soon outweighs any pose. And a character that should dissolve must not show whole.
		age := f.Number - other.current
		if age > staleFrames || other.current < m.current || other.render.Planes < planesFor(f.Queue.Extra(f.ItemOf(&f.Choices[u.choice]))) && !s.shadow {
			return 0, false
		}
		err = s.extent * (flipCost + 0.01*float32(age))
	}
	if ratio := s.render.Scale / other.render.Scale; ratio > 1 {
		err += blurError * (ratio - 1)
	} else {
		err += min(1/ratio-1, 4) / 2
	}
	if other.variant != s.variant {
		err += s.extent * fadeGap / 2
	}
	// A radian of tilt moves the average point by a quarter of the size, and one of the light counts a tenth as much.
	angles := s.tilt.from(other.tilt) + (float32(s.elevation.from(other.elevation))+float32(s.azimuth.from(other.azimuth))/10)/perRadian
	return err + angles*s.extent/4, true
}

// lacks reports whether a user has no cell to be drawn from, or only one so far ahead that it would have to wait there.
func (p *Planner) lacks(best offer, m *memory) bool {
	if best.cell == 0 {
		return true
	}
	cell := &p.cells.Items[best.cell]
	in := p.series.Items[cell.series]
	return in.clock.lead(cell.step, m.seconds) > in.clock.seconds(1<<in.ladder[0].time)
}

// search offers the direction that a user has, and the nearest at each level. If those are poor, it offers all.
func (p *Planner) search(u *user, s, in *series, m *memory, extra float32, best *offer) {
	if in.cells == 0 {
		return
	}
	if m.key != 0 {
		p.consider(u, s, in, m, m.turn, extra, best)
	}
	for shift, last := in.ladder[len(in.ladder)-1].turn, -1; shift <= in.ladder[0].turn; shift++ {
		if turn := s.compass.nearest(u.yaw, shift); int(turn) != last && (m.key == 0 || turn != m.turn) {
			p.consider(u, s, in, m, turn, extra, best)
			last = int(turn)
		}
	}
	if best.cell == 0 || best.error > extra+s.extent/4 {
		for turn := 0; turn < len(in.rows); turn += 1 << in.ladder[len(in.ladder)-1].turn {
			p.consider(u, s, in, m, uint8(turn), extra, best)
		}
	}
}

// consider replaces best with the cell of a row that is nearest in time, if that costs less.
func (p *Planner) consider(u *user, s, in *series, m *memory, turn uint8, extra float32, best *offer) {
	r := &in.rows[turn]
	if r.first == 0 {
		return
	}
	o := offer{error: extra + s.turnError*geom.Abs(s.compass.from(u.yaw, float32(turn)))}
	if o.cost = o.error; p.flips(u, s, m, turn) {
		o.cost += flipCost * s.extent
	}
	if o.cost >= best.cost {
		return
	}
	held, filling := turn == m.turn && m.key != 0, u.playing && !p.onDemand
	var late float32
	if r.done <= in.level().time || r.done <= in.ladder[0].time && filling {
		// A row that is complete is judged by its mean error, so that the choice lasts.
		if late = in.clock.seconds(1<<r.done) / 4; o.cost+s.timeError*late < best.cost {
			o.cell = p.cells.Find(in.cellKey(turn, in.stepFor(m, r.done)))
		}
	} else if o.cell, late = p.nearestIn(r, in, s, m); u.playing {
		// Its next cell may not be there in time, and to freeze is worse than to turn back.
		o.cost += s.timeErrorAt(s.ladder[0].time)*float32(bit(filling && !held)) + s.extent*late/slowSpeeds[s.slow]
	}
	o.error, o.cost = o.error+s.timeError*late, o.cost+s.timeError*late
	if o.cell != 0 && o.cost < best.cost {
		*best = o
	}
}

// nearestIn returns the cell of a row that is nearest to a user's time, and how many seconds from it that is.
func (p *Planner) nearestIn(r *row, in, s *series, m *memory) (nearest int32, late float32) {
	most := float32(math.MaxFloat32)
	if !in.clock.closed && in.clock.last > 0 && m.seconds >= in.clock.duration {
		most = endGap * s.extent / s.timeError
	}
	for i := r.first; i != 0; i = p.cells.Items[i].next {
		// A cell that is ahead counts double, since its user must then wait for it.
		lead := in.clock.lead(p.cells.Items[i].step, m.seconds)
		if off := geom.Abs(lead) * float32(1+bit(lead > 0)); off < most && !m.behind(lead) {
			nearest, late, most = i, off, off
		}
	}
	return nearest, late
}

// settle gives everyone some picture, if there is any way to.
func (p *Planner) settle() {
	f, q := &p.frame, &p.queue
	for _, i := range p.waiting {
		if u := &p.users[i]; !p.serve(u) {
			q.ask(request{kind: forFirst, urgency: urgent, who: i, limit: q.forShared() + q.overdraft()})
		}
	}
	if len(q.requests) == 0 {
		return
	}
	p.grant()
	for _, i := range p.waiting {
		u := &p.users[i]
		c, s, m := &f.Choices[u.choice], p.series.Items[u.series], p.memoryOf(u)
		if p.serve(u) || p.hold(u, s, m) {
			continue
		}
		if m.key = 0; u.prop == 0 {
			c.Use = frame.Deferred
		}
		// The atlas is full of cells in use, but there is always room for a picture that lasts a frame.
		if p.cells.Starved {
			q.ask(request{kind: forFade, urgency: urgent, who: u.choice, worth: -float32(2*bit(c.Shadow) + bit(u.prop != 0)), work: p.exactWork(c, false), limit: q.shared + 2*q.overdraft()})
		}
	}
	p.grant()
}

// serve gives a user that still waits the best cell that there now is, and reports false if there is none.
func (p *Planner) serve(u *user) bool {
	if u.served || p.frame.Choices[u.choice].Use == frame.UseExact {
		return true
	}
	s, m := p.series.Items[u.series], p.memoryOf(u)
	if turn, step := s.wants(u, m); p.onDemand || !u.playing || s.rows[turn].done <= s.level().time {
		if own := p.cells.Find(s.cellKey(turn, step)); own != 0 && !p.flips(u, s, m, turn) {
			p.assign(u, m, s, own, true)
			return true
		}
	}
	if best := p.best(u, s, m); best.cell != 0 {
		cell := &p.cells.Items[best.cell]
		p.assign(u, m, s, best.cell, cell.series == u.series && (u.playing && s.rows[cell.turn].done <= s.ladder[0].time || p.onDemand))
	}
	return u.served
}

// hold leaves a user the cell that it had, although that is of another clip. That is better than a gap.
func (p *Planner) hold(u *user, s *series, m *memory) bool {
	if !p.cells.Has(m.cell, m.key) {
		return false
	}
	other := p.series.Items[p.cells.Items[m.cell].series]
	if _, ok := p.mismatch(u, s, other, m); !ok || other.look != s.look {
		return false
	}
	p.assign(u, m, s, m.cell, false)
	m.lead, m.way = 0, 0
	return true
}

// assign gives a user a cell. own says that it rounds to that, at the level that its series has reached.
func (p *Planner) assign(u *user, m *memory, s *series, i int32, own bool) {
	f, cell, from := &p.frame, &p.cells.Items[i], s
	if cell.series != u.series {
		if from = p.series.Items[cell.series]; from.epoch == s.epoch {
			from.current = f.Number
		}
	}
	cell.used, u.served = f.Number, true
	m.cell, m.key, m.turn, m.current, m.lead = i, p.cells.Keys[i], cell.turn, from.current, from.clock.lead(cell.step, m.seconds)
	off := s.compass.from(float32(cell.turn), u.yaw)
	if u.prop != 0 {
		return
	}
	c := &f.Choices[u.choice]
	c.Yaw, c.Clip, c.Seconds, c.Mirror = c.Yaw+s.compass.radians(off), from.clip, from.clock.seconds(cell.step), from.mirror
	if c.Use = frame.Substituted; own {
		c.Use = frame.UseShared
	}
}
