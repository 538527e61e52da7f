package plan

import (
	"image"
	"math"

	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
	"github.com/ebitenvat/vat/internal/pose"
)

const (
	// lifetime is the frames for which a cell is taken to serve, against the one of an exact picture.
	lifetime = 60
	// aheadFrames is how long a series must have had users before cells are rendered that nobody needs yet.
	aheadFrames = 45
	// tradeShare leaves the perspective scene 2 new cells a frame, where it had up to 7 as its camera circles.
	tradeShare = 20
	// fewUsers face so few ways that each might as well have its true direction from the start.
	fewUsers = 6
)

// askForCells serves the users whose cells are there, and asks for those that are missing.
//
// While the budget covers them, each user asks for just the cell that it wants. Otherwise
// each series is filled level by level, so that few cells serve many.
func (p *Planner) askForCells() {
	p.waiting = p.waiting[:0]
	for i := range p.users {
		u := &p.users[i]
		s, m := p.series.Items[u.series], p.memoryOf(u)
		turn, step := s.wants(u, m)
		s.kept.add(turn)
		key, cell := s.cellKey(turn, step), m.cell
		if !p.cells.Has(cell, key) {
			cell = p.cells.Find(key)
		}
		complete := s.rows[turn].done <= s.level().time
		if cell != 0 && (complete || !u.playing) && (turn == m.turn || !p.flips(u, s, m, turn)) {
			p.assign(u, m, s, cell, true)
			continue
		}
		p.waiting = append(p.waiting, int32(i))
		if s.absent += float32(bit(cell == 0)); u.playing && !complete {
			s.wanting++
			s.facing.add(uint8(u.yaw))
			s.wanted.add(turn)
		}
	}
	limit, missing := p.queue.forShared(), float32(0)
	for _, i := range p.active {
		s := p.series.Items[i]
		missing += s.work * min(s.absent, max(s.covered.count(), 1)*float32(s.clock.count(s.level().time)))
	}
	p.onDemand = missing <= limit/2 || missing <= limit && p.onDemand

	for _, i := range p.waiting {
		p.askFor(i, &p.users[i], limit)
	}
	for _, i := range p.active {
		s := p.series.Items[i]
		if s.built = s.goal; s.wanting > 0 && !p.onDemand {
			p.askForLevel(i, forLevel)
		}
		if s.built == s.goal && s.age > aheadFrames && s.playing > 0 && s.filled != s.goal+1 {
			p.askForLevel(i, forAhead)
		}
	}
}

func (p *Planner) askFor(i int32, u *user, limit float32) {
	q, s, m := &p.queue, p.series.Items[u.series], p.memoryOf(u)
	if p.cells.Has(m.cell, m.key) && p.cells.Items[m.cell].series == u.series {
		// The cell that it has will do until its series is filled or, if it rests, for as long as memory is short.
		if u.playing && !p.onDemand && m.seconds < s.clock.duration && m.way != 0 || m.rest != moving && (q.crowded || p.goals.limit == MemoryLimit) {
			return
		}
	}
	if p.onDemand {
		// In case the memory runs out, those who have no cell come first, and series take turns.
		worth := float32(len(p.users))*float32(bit(!p.cells.Has(m.cell, m.key))) - s.asked
		q.ask(request{kind: forOwn, urgency: urgent, who: i, worth: worth, limit: limit + q.overdraft()})
		s.asked++
		return
	}
	switch best := p.best(u, s, m); {
	case p.lacks(best, m):
		// Those who have nothing come first: characters, then props, then shadows.
		q.ask(request{kind: forFirst, urgency: urgent, who: i, worth: math.MaxFloat32 / float32(1+4*bit(best.cell != 0)+2*bit(s.shadow)+bit(u.prop != 0)), limit: limit + q.overdraft()})
	case !u.playing:
		frames := float32(lifetime)
		if m.rest == moving {
			frames = restFrames
		}
		q.ask(request{kind: forOwn, urgency: usual, who: i, worth: s.weight * max(best.error-s.errorAt(s.level()), 0.01) * frames / s.work, limit: limit})
	}
}

// nextLevel returns the lowest level of a series that lacks cells in some directions, and how many it lacks.
func (p *Planner) nextLevel(s *series, k kind) (n int, time uint8, rows directions, missing float32) {
	for ; n <= s.goal; n++ {
		l := s.ladder[n]
		switch {
		case k == forAhead && p.turns(s):
			rows = p.rowsOf(s, l.turn)
		case k == forAhead:
			rows = s.covered
		case l.turn == s.level().turn || s.crowd <= fewUsers || s.age > claimFrames && !p.turns(s):
			// Rows that nobody faces only speed the start. To replace them would be to evict others for ever.
			rows = s.wanted
		default:
			rows = s.compass.rounded(&s.facing, l.turn)
		}
		for turn := 0; turn < len(s.rows); turn += 1 << s.level().turn {
			if rows.has(uint8(turn)) {
				missing += float32(s.clock.count(l.time) - int32(s.rows[turn].count[l.time]))
			}
		}
		if missing > 0 {
			return n, l.time, rows, missing
		}
	}
	return n, 0, rows, 0
}

func (p *Planner) askForLevel(i int32, k kind) {
	s, q := p.series.Items[i], &p.queue
	n, _, _, missing := p.nextLevel(s, k)
	if k == forLevel {
		s.built = max(n-1, 0)
	} else if missing == 0 {
		s.filled = s.goal + 1
	}
	if missing == 0 {
		return
	}
	r, gain := request{kind: k, who: i, limit: q.forShared()}, s.extent/4
	if n > 0 {
		gain = s.errorAt(s.ladder[n-1]) - s.errorAt(s.ladder[n])
	}
	if r.worth = s.users * s.weight * gain * lifetime / (missing * s.work); k == forLevel {
		r.urgency, r.worth = usual, r.worth*s.wanting/s.users
		// Until it has its coarsest level, its users face the wrong way, or stand still, or are in an old light.
		if fullest := p.series.Items[p.families.Items[s.family].fullest]; n == 0 && (fullest == s || fullest.epoch != s.epoch) {
			r.urgency, r.limit = urgent, r.limit+q.budget/2
		}
	}
	// In a full atlas, one series gains only what another loses. That is worth little of the budget.
	if n > 1 && s.age > claimFrames && p.cells.Filled() > 0.9 && p.goals.limit == MemoryLimit {
		r.limit /= tradeShare
	}
	q.ask(r)
}

// paintLevel renders what a series' next level lacks, and then asks for the one after.
func (p *Planner) paintLevel(i int32, k kind, affords func() bool) {
	s := p.series.Items[i]
	_, time, rows, missing := p.nextLevel(s, k)
	for turn := 0; turn < len(s.rows) && missing > 0; turn += 1 << s.level().turn {
		for n := int32(0); rows.has(uint8(turn)) && s.rows[turn].done > time && n < s.clock.count(time); n++ {
			step := s.clock.nth(n, time)
			if p.cells.Find(s.cellKey(uint8(turn), step)) == 0 && (p.cells.Starved || !affords() || !p.paintCell(i, uint8(turn), step)) {
				return
			}
		}
	}
	if missing > 0 {
		p.askForLevel(i, k)
	}
}

// paintFor renders the cell that a user wants or, for its first, one that many can share.
func (p *Planner) paintFor(u *user, k kind, affords func() bool) {
	s, m := p.series.Items[u.series], p.memoryOf(u)
	turn, step := s.wants(u, m)
	if k == forFirst {
		// What has been rendered since it asked may do.
		if !p.lacks(p.best(u, s, m), m) {
			return
		}
		if step = s.stepFor(m, s.ladder[0].time); s.crowd > fewUsers {
			turn = s.compass.nearest(u.yaw, s.ladder[0].turn)
		}
	}
	if p.frame.Choices[u.choice].Use == frame.UseExact || p.cells.Find(s.cellKey(turn, step)) != 0 || p.cells.Full[atlas.Shared] || !affords() {
		return
	}
	// A new series has LOD 0, if the budget would cover a cell for every user even so.
	// Without that, 3% of the pixels of a lone character with props are wrong.
	if s.cells == 0 && p.onDemand && !s.shadow {
		body, props, joined := p.figureOf(u)
		finest := s.render
		finest.Finest = true
		if work, _ := finest.Estimate(p.frame.Queue, body, props, joined); work*float32(len(p.users)) <= p.queue.budget {
			s.render, s.work = finest, work
		}
	}
	p.paintCell(u.series, turn, step)
}

// cellView returns the view of one of a series' directions.
func (s *series) cellView(turn uint8, scale float32) paint.View {
	return paint.CellView(s.tilt.then(s.compass.radians(float32(turn))), scale, s.elevation.radians(), s.azimuth.radians())
}

// paintCell renders a cell of a series that has users, and reports whether there was room for it.
func (p *Planner) paintCell(i int32, turn uint8, step int32) bool {
	f, s, figure := &p.frame, p.series.Items[i], &p.painter.Figure
	body, props, joined := p.figureOf(&p.users[s.example])
	figure.Assemble(f.Queue, body, props, func(n int, m *frame.Model, content *pose.Pose) {
		if n > 0 {
			p.round(content, m, n, 0)
			return
		}
		p.round(content, m, 0, s.detail)
		content.SetEntry(pose.Entry{Clip: s.clip, Seconds: s.clock.seconds(step), Mirror: s.mirror})
	})
	for n := range props {
		figure.Pieces[1+n].Present = figure.Pieces[1+n].Present && joined.Has(n)
	}

	o := paint.Order{Detail: s.render, View: s.cellView(turn, s.render.Scale), Border: true, Shadow: s.shadow}
	if p.looks.loose && !s.shadow {
		o.Planes = max(o.Planes, frame.WithDepth) // so that loose props can cut into their bearers
	}
	o.Bounds = figure.Crop(&o.View.Projection)
	if size := o.Bounds.Pixels().Size(); max(size.X, size.Y) > f.Largest {
		o.Scale *= float32(f.Largest-2) / float32(max(size.X, size.Y))
		o.View = s.cellView(turn, o.Scale)
		o.Bounds = figure.Crop(&o.View.Projection)
	}
	o.Pixels = o.Bounds.Pixels()
	o.Pixels = o.Pixels.Intersect(image.Rectangle{o.Pixels.Min, o.Pixels.Min.Add(image.Pt(f.Largest, f.Largest))})

	n := p.keep(s.cellKey(turn, step), atlas.Shared, &o, cell{series: i, next: s.rows[turn].first, step: step, turn: turn})
	if n == 0 {
		return false
	}
	s.rows[turn].first = n
	s.tally(&p.cells.Items[n], 1)
	// The area is the mean of the last few hundred cells, with the estimate counted as some of the first.
	size := atlas.Padded(o.Pixels.Size())
	s.area += (float32(size.X*size.Y) - s.area) / float32(min(s.cells+3, 256))
	if kin := &p.families.Items[s.family]; p.series.Items[kin.fullest].cells == 0 || p.series.Items[kin.fullest].epoch != s.epoch {
		kin.fullest = i
	}
	return true
}
