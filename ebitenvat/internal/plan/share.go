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
	// cellFrames is how long a cell is taken to serve, against the one frame of an exact picture.
	// A quarter of it changes no figure.
	cellFrames = 60
	// aheadFrames is how long a series must have had users before cells are rendered that nobody needs yet.
	aheadFrames = 45
	// A crowd has caught up once it has been within lagShare of its goals' error for fillSeconds.
	// With a quarter, a sparse crowd under a circling camera never does.
	lagShare = 0.4
	// It then refines in one frame of refineFrames, so 1,000 knights under a circling camera take 3 new cells a frame and not 8.
	refineFrames = 5 * burstFrames
	// nearGoal, as a multiple of the goal's error, takes in about the last two levels.
	nearGoal = 2.5
)

// askForCells asks for the cells that the users lack.
//
// While the budget covers them, each user asks for just the cell that it wants. Otherwise each
// asks for the row of the level after the one that it has, so that few cells serve many at first.
func (p *Planner) askForCells() {
	f, q := &p.frame, &p.queue
	var work float32
	for _, s := range p.active {
		work += s.work * min(s.users, float32(len(s.rows)>>s.level.turn)*float32(s.clock.count(s.level.time)))
	}
	limit := q.forShared()
	p.onDemand = work <= limit
	// Under a moving camera or in a battle, some series always gains a little memory that another loses.
	// Once that is all that is left to do, it gets the budget of only some frames.
	refining := limit * float32(bit(float32(f.Number-p.lagged)*p.now.FrameSeconds < fillSeconds || f.Number%refineFrames == 0))

	var all, behind shortfall
	for _, u := range p.waiting {
		behind.add(u.series, 1, p.askFor(u, limit, refining), u.series.goal)
	}
	for _, s := range p.active {
		if s.age > aheadFrames {
			p.askAhead(s, refining)
		}
		all.add(s, s.users, s.goal, len(s.ladder)-1)
	}
	if behind.pixels > lagShare*all.error {
		p.lagged = f.Number
	}
	p.stats.Coarseness = int(math.Ceil(float64((all.levels + behind.levels) / max(all.users, 1))))
}

// shortfall sums how far some users are below a level.
type shortfall struct{ users, levels, error, pixels float32 }

func (l *shortfall) add(s *series, users float32, at, below int) {
	l.error += users * s.weight * s.errorAt(s.ladder[at])
	l.pixels += users * s.weight * (s.errorAt(s.ladder[at]) - s.errorAt(s.ladder[below]))
	if !s.shadow {
		l.users, l.levels = l.users+users, l.levels+users*float32(below-at)
	}
}

// askFor asks for what a user lacks, and returns the level that it has.
func (p *Planner) askFor(u *user, limit, refining float32) (reached int) {
	q, s, own := &p.queue, u.series, u.wants()
	if u.playing {
		own.wanted = p.frame.Number
	}
	if !u.playing || p.onDemand {
		if own.find(u.stepIn(own)) == nil {
			p.askForOwn(u, limit)
		}
		return s.goal
	}
	n := s.reached(u.yaw)
	if n == s.goal {
		return n
	}
	next, row := s.ladder[n+1], s.rowAt(u.yaw, n+1)
	if n >= 0 {
		err := s.errorAt(s.ladder[n])
		if err < nearGoal*s.errorAt(s.level) {
			limit = refining
		}
		p.askForRow(row, next.time, usual, err-s.errorAt(next), limit)
		return n
	}
	best, how := p.choose(u), usual
	if best.lacking {
		p.askInTurn(u, forFirst, missing, limit)
	}
	if best.row == nil || !best.row.plays() || best.row.series.epoch != s.epoch {
		how, limit = urgent, limit+q.budget/2 // it stands still, or is in an old light
	}
	p.askForRow(row, next.time, how, min(best.error, s.extent), limit)
	return 0
}

// askForOwn asks for just the cell that a user wants.
func (p *Planner) askForOwn(u *user, limit float32) {
	s, best := u.series, p.choose(u)
	if p.onDemand {
		p.askInTurn(u, forOwn, urgent+urgency(bit(best.lacking)), limit)
		return
	}
	if best.lacking {
		p.askInTurn(u, forFirst, missing, limit)
	} else if best.row.series == s && p.store.Filled() > 0.9 {
		return // in a full atlas, better cells for some would evict those of others
	}
	p.queue.ask(request{kind: forOwn, urgency: usual, user: u, worth: s.weight * max(best.error-s.errorAt(s.level), 0.01) * cellFrames / s.work, limit: limit})
}

// askInTurn asks for a cell that may go beyond the budget. In case even that or the
// memory runs out, characters come first, then props and then shadows, and series take turns.
func (p *Planner) askInTurn(u *user, k kind, how urgency, limit float32) {
	s := u.series
	s.asked++
	place := s.asked + float32(len(p.waiting))*float32(bit(u.prop != 0)+2*bit(s.shadow))
	p.queue.ask(request{kind: k, urgency: how, user: u, worth: -place, limit: limit + p.queue.overdraft()})
}

// askForRow asks for a row's cells of some level, which remove some pixels of one user's error.
// All that is asked of a row in a frame makes one request.
func (p *Planner) askForRow(r *row, time uint8, how urgency, gain, limit float32) {
	q, s := &p.queue, r.series
	if int(r.request) >= len(q.requests) || q.requests[r.request].row != r {
		r.request, r.wanted = int32(len(q.requests)), p.frame.Number
		q.ask(request{kind: forRow, row: r, time: time})
		r.gain = s.weight * cellFrames / (s.work * float32(r.missing(time)))
	}
	all := &q.requests[r.request]
	all.worth, all.urgency, all.limit = all.worth+gain*r.gain, max(all.urgency, how), max(all.limit, limit)
}

// askAhead asks for about a budget of the rows that a series' users will come to later.
func (p *Planner) askAhead(s *series, limit float32) {
	var work float32
	for turn := 0; turn < len(s.rows) && work < burstFrames*limit; turn += 1 << s.level.turn {
		if r := &s.rows[turn]; r.done > s.level.time && p.covers(s, r) {
			p.askForRow(r, s.level.time, idle, s.users*s.errorAt(s.level)/float32(len(s.rows)>>s.level.turn), limit)
			work += s.work * float32(r.missing(s.level.time))
		}
	}
}

// paintRow renders what a row lacks at a level of time.
func (p *Planner) paintRow(r *row, time uint8, urgent bool, affords func() bool) {
	clock := &r.series.clock
	for n := int32(0); r.done > time && n < clock.count(time); n++ {
		if step := clock.nth(n, time); r.find(step) == nil && (p.store.Full || !affords() || !p.paintCell(r, step, urgent)) {
			return
		}
	}
}

// paintFor renders the cell that a user wants or, for its first, one that many can share.
func (p *Planner) paintFor(u *user, k kind, urgent bool, affords func() bool) {
	s, r := u.series, u.wants()
	step := u.stepIn(r)
	if k == forFirst {
		// What has been rendered since it asked may do.
		if !p.choose(u).lacking {
			return
		}
		if !u.wall {
			r, step = s.rowAt(u.yaw, 0), s.clock.stepFor(u, s.ladder[0].time)
		}
	}
	if p.hasOwn(u) || r.find(step) != nil || p.store.Full && !urgent || !affords() {
		return
	}
	// A new series has LOD 0, if the budget would cover a cell for every user even so.
	// Without that, 3% of the pixels of a lone character with props are wrong.
	if s.cells == 0 && p.onDemand && !s.shadow {
		body, props, joined := u.figure(&p.frame)
		finest := s.render
		finest.Finest = true
		if work, _ := finest.Estimate(p.frame.Queue, body, props, joined); work*float32(len(p.frame.Choices)) <= p.queue.budget {
			s.render, s.work = finest, work
		}
	}
	p.paintCell(r, step, urgent)
}

// paintCell renders a cell of a series that has users, and reports whether there was room for it.
func (p *Planner) paintCell(r *row, step int32, urgent bool) bool {
	f, s, figure := &p.frame, r.series, &p.painter.Figure
	body, props, joined := s.example.figure(f)
	figure.Assemble(f.Queue, body, props, func(n int, m *frame.Model, content *pose.Pose) {
		if n > 0 {
			p.round(content, m, n, 0)
			return
		}
		p.round(content, m, 0, s.example.detail)
		content.SetEntry(pose.Entry{Clip: s.clip, Seconds: s.clock.seconds(step), Mirror: s.mirror})
	})
	for n := range props {
		figure.Pieces[1+n].Present = figure.Pieces[1+n].Present && joined.Has(n)
	}

	o := paint.Order{Detail: s.render, View: s.cellView(r.turn, s.render.Scale), Border: true, Shadow: s.shadow}
	if p.census.loose && !s.shadow {
		o.Planes = max(o.Planes, frame.WithDepth) // so that loose props can cut into their bearers
	}
	o.Bounds = figure.Crop(&o.View.Projection)
	if size := o.Bounds.Pixels().Size(); max(size.X, size.Y) > f.Largest {
		o.Scale *= float32(f.Largest-2) / float32(max(size.X, size.Y))
		o.View = s.cellView(r.turn, o.Scale)
		o.Bounds = figure.Crop(&o.View.Projection)
	}
	o.Pixels = o.Bounds.Pixels()
	o.Pixels = o.Pixels.Intersect(image.Rectangle{o.Pixels.Min, o.Pixels.Min.Add(image.Pt(f.Largest, f.Largest))})
	if !p.keep(r, step, &o, urgent) {
		return false
	}
	// The area is the mean of the last few hundred cells, with the estimate counted as some of the first.
	s.area += (float32(atlas.Area(o.Pixels.Size())) - s.area) / float32(min(s.cells+3, 256))
	return true
}
