package crowd

import (
	"cmp"
	"image"
	"slices"
)

// sharer gives each user a cell, and spends the budget on those that are missed most.
type sharer struct {
	f        *frame
	subjects []subject
	census   *census
	cache    *cache
	history  *history
	painter  *painter

	wants     []want
	wantIndex map[hash]int32
	order     []int32 // of wants
	waiters   []waiter
	polish    []want // cells that serve, but could be better
	ranked    []*series

	// blurred says that cells of the wrong size or angle were drawn in the last frame.
	blurred bool
	// idle says that the last frame left most of its budget.
	idle bool
}

// want is a missing cell.
type want struct {
	key     hash
	at      point
	user    int32 // one of those that wait for it
	standIn standIn
	urgency urgency
	gain    float32 // the error that it would remove, for each unit of work
	cell    int32   // once it is rendered
}

// urgency says how bad a user's stand-in is.
type urgency uint8

const (
	tolerable urgency = iota
	poor              // it faces another way, or is a blur
	lacking           // there is none
)

type waiter struct {
	user, want int32
}

// pointOf rounds a user to a level. was is the direction that it had, if it had one.
func (h *sharer) pointOf(u *user, s *series, l level, was uint8, had bool) point {
	c := clock{h.f.options.FrameRate, l.time}
	at := point{step: c.step(u.seconds, s.duration), turn: was}
	if !had || !s.compass.keeps(was, u.yaw, l.turn) {
		at.turn = s.compass.nearest(u.yaw, l.turn)
	}
	at.time = c.levelOf(at.step, s.duration)
	for _, t := range h.census.tracks[u.firstTrack : u.firstTrack+u.tracks] {
		step := c.step(t.seconds, t.duration)
		at.others, at.time = uint32(hash(at.others).with(uint64(step))), min(at.time, c.levelOf(step, t.duration))
	}
	return at
}

// lookUp assigns the cells that exist, and lists the others.
func (h *sharer) lookUp() {
	if len(h.wants) > 0 {
		clear(h.wantIndex)
	}
	h.wants, h.waiters, h.polish, h.blurred = h.wants[:0], h.waiters[:0], h.polish[:0], false
	cells, frame := h.cache.cells, h.f.number
	for n := range h.census.users {
		u := &h.census.users[n]
		s, subject := h.census.series[u.series], &h.subjects[u.subject]
		memory := &h.history.entries[subject.memory]
		at := h.pointOf(u, s, s.shown, memory.turn, memory.hasTurn)
		memory.turn, memory.hasTurn = at.turn, true
		key, i := s.cellKey(at), memory.cell
		if cells[i].key != key {
			i = h.cache.index[key]
		}
		switch c := &cells[i]; {
		case c.version >= s.servingSince && i != 0:
			subject.picture, subject.outcome, c.used, memory.cell = i, shared, frame, i
			if outdated := c.version != s.version; (outdated || c.rough && h.idle) && c.listed != frame {
				c.listed, h.blurred = frame, h.blurred || outdated
				h.polish = append(h.polish, want{key: key, at: at, user: int32(n), cell: i})
			}
		case i != 0 && s.shown != s.level:
			h.assign(subject, i, substituted)
		default:
			h.wait(int32(n), key, at)
		}
	}
}

func (h *sharer) assign(s *subject, cell int32, how outcome) {
	s.picture, s.outcome = cell, how
	h.cache.cells[cell].used, h.history.entries[s.memory].cell = h.f.number, cell
}

func (h *sharer) wait(n int32, key hash, at point) {
	u := &h.census.users[n]
	s := h.census.series[u.series]
	i, ok := h.wantIndex[key]
	if !ok {
		i = int32(len(h.wants))
		h.wantIndex[key] = i
		h.wants = append(h.wants, want{key: key, at: at, user: n, standIn: h.search(u, at)})
	}
	w := &h.wants[i]
	best := h.orLast(u, at, w.standIn)
	w.urgency = max(w.urgency, best.urgency)
	w.gain += s.weight * best.error / s.work
	h.waiters = append(h.waiters, waiter{n, i})
}

// fill renders the wanted cells for as long as the budget lasts.
func (h *sharer) fill() {
	h.order = h.order[:0]
	var finest float32
	for i := range h.wants {
		h.order = append(h.order, int32(i))
		if finest <= h.painter.left {
			finest += h.finestWork(&h.census.users[h.wants[i].user])
		}
	}
	slices.SortFunc(h.order, func(a, b int32) int {
		x, y := &h.wants[a], &h.wants[b]
		return cmp.Or(cmp.Compare(y.urgency, x.urgency), cmp.Compare(y.gain, x.gain), cmp.Compare(a, b))
	})
	roomy := finest <= h.painter.left && !slices.ContainsFunc(h.census.active, func(s *series) bool { return s.worth > 0 })

	// First, everyone gets some picture. One cell may do for several wants.
	draft := h.draftResolution()
	for _, i := range h.order {
		w := &h.wants[i]
		if w.urgency != lacking || !h.painter.affordsUrgent() {
			break
		}
		u := &h.census.users[w.user]
		if w.standIn = h.search(u, w.at); w.standIn.urgency == lacking {
			w.cell = h.render(u, w.at, draft, roomy)
		}
	}
	for n, i := range h.order {
		w := &h.wants[i]
		// One cell a frame is always within the budget, so that all are filled in the end.
		if !h.painter.affords() && n > 0 && (w.urgency == tolerable || h.painter.left < -h.painter.overdraft/2) {
			break
		}
		if w.cell == 0 && !h.cache.starved {
			w.cell = h.render(&h.census.users[w.user], w.at, 1, roomy)
		}
	}
}

func (h *sharer) finestWork(u *user) float32 {
	s, item := h.census.series[u.series], h.f.item(&h.subjects[u.subject])
	work, _ := detail{lod: item.LOD, finest: !s.shadow, chosen: AutoLOD, scale: s.aspect.scale}.estimate(h.f.queue, item)
	return work
}

// draftResolution returns the share of their size at which the first pictures
// of all series fit the frame.
func (h *sharer) draftResolution() float32 {
	var work float32
	for _, s := range h.census.active {
		if s.recent[0] == 0 {
			work += s.work
		}
	}
	const least = 0.25 // below this, the mesh costs more than the pixels
	if room := h.painter.left + h.painter.overdraft/2; work > room {
		return max(sqrt(max(room, 0)/work), least)
	}
	return 1
}

// settle gives each waiting user its cell, or the best stand-in.
func (h *sharer) settle() {
	for i := range h.wants {
		// What has been rendered since may be nearer.
		if w := &h.wants[i]; w.cell == 0 && w.urgency != tolerable {
			w.standIn = h.search(&h.census.users[w.user], w.at)
		}
	}
	for _, waiter := range h.waiters {
		u, w := &h.census.users[waiter.user], &h.wants[waiter.want]
		subject := &h.subjects[u.subject]
		if w.cell != 0 {
			if h.assign(subject, w.cell, shared); h.cache.cells[w.cell].version == 0 {
				subject.outcome = substituted
			}
		} else if best := h.orLast(u, w.at, w.standIn); best.cell != 0 {
			h.assign(subject, best.cell, substituted)
		} else if h.cache.starved && h.painter.affordsUrgent() {
			// The atlas is full of cells in use, but its band is always there.
			h.f.fallBackOnExact(subject)
			h.painter.left -= h.census.series[u.series].work
		} else {
			subject.outcome = deferred
		}
	}
}

// maxProbes bounds the time that a frame spends on looking for cells to render ahead.
const maxProbes = 4096

// improve spends what is left of the budget: on cells of the wrong size, then on
// the next level of the series that gain the most, and last on finer LODs.
func (h *sharer) improve() {
	open := func() bool { return h.painter.affords() && !h.cache.starved }
	for i := 0; i < len(h.polish) && open(); i++ {
		w := &h.polish[i]
		if u := &h.census.users[w.user]; h.cache.cells[w.cell].version != h.census.series[u.series].version {
			h.render(u, w.at, 1, false)
		}
	}

	h.ranked = h.ranked[:0]
	for _, s := range h.census.active {
		if s.worth > 0 || s.shown != s.level {
			h.ranked = append(h.ranked, s)
		}
	}
	slices.SortStableFunc(h.ranked, func(a, b *series) int { return cmp.Compare(b.worth, a.worth) })
	probes := 0
	for _, s := range h.ranked {
		next := s.level
		if s.worth > 0 {
			next, _ = s.finer(s.level)
		}
		n := s.first
		for ; n >= 0 && open() && probes < maxProbes; n, probes = h.census.users[n].next, probes+1 {
			u := &h.census.users[n]
			at := h.pointOf(u, s, next, 0, false)
			if i := h.cache.index[s.cellKey(at)]; i == 0 || h.cache.cells[i].version < s.servingSince {
				h.render(u, at, 1, false)
			}
		}
		s.ready = n < 0
	}

	h.idle = h.painter.left > h.f.budget/4
	for i := 0; i < len(h.polish) && open() && h.idle; i++ {
		if w := &h.polish[i]; h.cache.cells[w.cell].rough {
			h.render(&h.census.users[w.user], w.at, 1, true)
		}
	}
}

// render paints a cell of a user's series at some share of its size, and
// returns 0 if there is no room for it.
func (h *sharer) render(u *user, at point, resolution float32, finest bool) int32 {
	f, s := h.f, h.census.series[u.series]
	item, figure := f.item(&h.subjects[u.subject]), &h.painter.figure
	when := s.moment(f, at)
	figure.assemble(f.queue, item, &when)

	a, turn := &s.aspect, s.compass.matrix(at.turn, s.key.tilt)
	b := brief{detail: detail{lod: item.LOD, finest: finest && !s.shadow, chosen: AutoLOD, scale: a.scale * resolution}, planes: a.planes, border: true}
	b.shadow, b.sunk = s.shadow, f.sunk(&h.subjects[u.subject])
	v := cellView(turn, b.scale, a.elevation, a.light)
	bounds := figure.crop(&v)
	if size := bounds.pixels().Size(); max(size.X, size.Y) > f.largest {
		b.scale *= float32(f.largest-2) / float32(max(size.X, size.Y))
		v = cellView(turn, b.scale, a.elevation, a.light)
		bounds = figure.crop(&v)
	}
	b.pixels = bounds.pixels()
	b.pixels = b.pixels.Intersect(image.Rectangle{b.pixels.Min, b.pixels.Min.Add(image.Pt(f.largest, f.largest))})

	made := cell{key: s.cellKey(at), used: f.number, lit: f.light.travel, series: u.series, at: at, elevation: a.elevation, light: a.light}
	if resolution == 1 {
		made.version = s.version
	}
	old := h.cache.cells[h.cache.index[made.key]]
	i := h.painter.keep(h.cache, &made, forShared, &b, bounds)
	if i == 0 {
		return 0
	}
	if s.shadow {
		h.cache.cells[i].rough = false
	}
	if old.key != 0 {
		s.forget(&old)
	}
	if made.version != 0 {
		s.count(at, 1)
		s.cells++
		s.measure(b.pixels.Size())
	}
	copy(s.recent[1:], s.recent[:])
	s.recent[0] = i
	return i
}

// moment returns the time that one of the series' cells shows.
func (s *series) moment(f *frame, at point) moment {
	c := clock{f.options.FrameRate, at.time}
	return moment{s.clip, c.seconds(at.step, s.duration), c}
}

// forget takes one of the series' cells out of its counts.
func (s *series) forget(c *cell) {
	if c.version >= s.servingSince {
		s.count(c.at, -1)
		s.cells--
	}
}
