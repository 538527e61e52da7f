package plan

import (
	"maps"
	"slices"

	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
)

// Cells are evicted only before a frame looks for any, so one that it finds lasts through it.
// Those that no goal calls for go, and if there are none, the goals are lowered.
// A wanted cell is lost only if the atlas shrinks for another plane, or if it finds no room to move to.

const (
	// retireFrames spaces the looks for series and sheets that are no longer used.
	retireFrames = 16
	// evictShare of the atlas is freed at a time, which lasts for several frames of new cells.
	// A quarter drops so many stand-ins that a zoom takes a seventh more work.
	evictShare = 1.0 / 16
)

func (p *Planner) makeRoom() {
	f, s := &p.frame, &p.store
	if s.Begin(f.List.Planes.Count(), f.MaxImageSize, p.lendsRoom()) {
		s.drop(func(_ *row, c *cell) bool { return !s.Holds(c.Source.Rect()) })
	}
	if f.Number%retireFrames == 0 {
		p.retire()
	}
	if s.Full {
		freed := p.evict()
		if !s.compact(&f.List) && !freed {
			p.goals.tighten()
		}
		s.Full = false
	}
}

// retire forgets the series and sheets that have outlasted their lifetimes.
func (p *Planner) retire() {
	over := func(g *group) bool {
		idle := p.frame.Number - g.used
		return idle > g.lifetime || g.cells == 0 && idle > retireFrames
	}
	if slices.ContainsFunc(p.store.rows, func(r *row) bool { return over(r.group) }) {
		p.store.drop(func(r *row, _ *cell) bool { return over(r.group) })
	}
	p.goals.series = slices.DeleteFunc(p.goals.series, func(s *series) bool { return over(&s.group) })
	maps.DeleteFunc(p.series, func(_ traits, s *series) bool { return over(&s.group) })
	maps.DeleteFunc(p.sheets, func(_ key, s *sheet) bool { return over(&s.group) })
}

// evict drops unwanted cells, those first that have been unused longest. It reports whether there were any.
func (p *Planner) evict() bool {
	number, most, freed := p.frame.Number, int(evictShare*p.store.Capacity()), 0
	for idle := uint32(512); freed < most; idle /= 4 {
		p.store.drop(func(r *row, c *cell) bool {
			used := c.used
			// A user needs the coarsest cells of its row in turn.
			if s := r.series; s != nil && s.clock.levelOf(c.step) >= s.ladder[0].time {
				used = max(used, r.held)
			}
			if freed >= most || number-used <= idle || p.wanted(r, c) {
				return false
			}
			freed += atlas.Area(c.Source.Rect().Size())
			return true
		})
		if idle == 0 {
			break
		}
	}
	return freed > 0
}

// wanted reports whether a cell is one that its users round to, and not just one that may stand in.
func (p *Planner) wanted(r *row, c *cell) bool {
	s, drawn := r.series, c.used+1 == p.frame.Number
	if s == nil {
		return drawn && r.wanted+1 == p.frame.Number
	}
	return p.claims(s) && r.turn&(1<<s.level.turn-1) == 0 && s.clock.levelOf(c.step) >= s.level.time && (drawn || p.covers(s, r))
}
