package crowd

import "math"

// Prewarm renders the cells that the queued characters would need in any
// direction, at any time of the clips in their poses and of those that more lists
// for their model. It draws nothing.
//
// It stops when the budget is spent, and returns the share of those cells that
// are then there. A later call with the same queue goes on from that point.
func (p *Planner) Prewarm(q *Queue, now *Conditions, more [][]int, budget float32) (*DrawList, float32) {
	subjects, ok := p.begin(q, now, true)
	if !ok {
		return &p.list, 1
	}
	f, c := &p.frame, &p.census
	p.painter.begin(frameWork * budget)
	p.stills.place(subjects, 0)
	done, all := float32(len(subjects)-len(p.stills.waiting)), float32(len(subjects))

	c.take(f, nil, &p.history)
	for i := range subjects {
		s := &subjects[i]
		if s.outcome == exact || s.outcome == foreign || s.unshareable {
			continue
		}
		item := f.item(s)
		enroll := func(clip int32) {
			if f.lens.perspective || !f.model(item).motions[clip].none {
				c.enroll(f, s, int32(i), &memory{}, clip)
			}
		}
		for _, e := range q.base(item.Pose) {
			enroll(e.Clip)
		}
		for _, clip := range more[item.Model] {
			enroll(int32(clip))
		}
	}
	for _, s := range c.active {
		// It stands for a crowd that faces every way.
		s.sizes.lead *= int(s.compass)
		s.kept, s.users, s.moving = true, s.users*float32(s.compass), s.users*float32(s.compass)
		for turn := range int(s.compass) {
			s.facing[turn/64] |= 1 << (turn % 64)
		}
	}
	p.allot(subjects, cost{math.MaxFloat32, p.cache.capacity()})
	for _, s := range c.active {
		has, wants := p.sharer.prewarm(s)
		done, all = done+has, all+wants
	}

	p.list.endRound()
	p.end()
	if p.painter.affords() || p.cache.starved {
		return &p.list, 1
	}
	return &p.list, min(done/all, math.Nextafter32(1, 0))
}

// maxPrewarmSteps is half a minute of a clip at its finest. The rest of a longer one can wait.
const maxPrewarmSteps = 1024

// prewarm renders a series' level, as far as the budget goes, and returns how
// many of its cells there are and how many there should be.
func (h *sharer) prewarm(s *series) (has, wants float32) {
	u := h.census.users[s.first]
	clock := clock{h.f.options.FrameRate, s.level.time}
	for step, last := int32(0), int32(-1); last != clock.end(s.duration) && step>>s.level.time < maxPrewarmSteps; step += 1 << s.level.time {
		u.seconds = clock.seconds(step, s.duration)
		for turn := 0; turn < int(s.compass); turn += 1 << s.level.turn {
			u.yaw = float32(turn)
			at := h.pointOf(&u, s, s.level, 0, false)
			i := h.cache.index[s.cellKey(at)]
			if c := &h.cache.cells[i]; i == 0 || c.version != s.version || c.rough {
				if i = 0; h.painter.affords() && !h.cache.starved {
					i = h.render(&u, at, 1, true)
				}
			}
			if wants, last = wants+1, at.step; i != 0 {
				has, h.cache.cells[i].used = has+1, h.f.number
			}
		}
		if h.cache.starved {
			break
		}
	}
	return has, wants
}
