package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// goals decides how far up its ladder each series is filled. Everything that the goals
// call for fits the memory, and can be rendered in some seconds. Then the rendering stops.
type goals struct {
	series []*series // in the order in which they were made
	// packing is the share of the atlas that cells are taken to fill.
	packing float32
	// resolution is the share of their size that cells and scenery have, if even the coarsest would not fit.
	resolution float32
	resized    uint32 // the frame in which that last changed
	// Both were found for a scene of about this many pixels, and are found anew for another. raised says
	// that the resolution has gone up in this scene, and stuck that it then had to come down again.
	pixels        float32
	raised, stuck bool

	limit    Limit // what has kept some series from the top of its ladder
	stale    bool  // some series has no goal yet
	upgrades []upgrade
}

// upgrade is a series' way up to a level.
type upgrade struct {
	series     *series
	level      int
	area, work float32
	done       bool // its cells are there already
	worth      float32
}

const (
	// bestPacking is the share of the atlas that the cells of a crowd of 64 px fill, less a margin for estimates.
	bestPacking, leastPacking = 0.85, 0.1
	// goalFrames spaces the choices of goals for a steady crowd.
	goalFrames = 16
	// claimFrames is how long a series of one or two users keeps its share of the memory without them.
	// The more it had, the less likely it is that they are all away by chance.
	// At half of it, an orbit renders seven times the cells.
	claimFrames = 300
	// fillSeconds is how long the budget may take over all goals, beyond the coarsest cells.
	// That is time enough to fill the default memory at a budget of 1.
	fillSeconds = 12
	// turnFrames is how long after a user has turned a series is filled in all directions.
	// If none has, a direction counts for rowFrames after it was last faced.
	turnFrames, rowFrames = 300, 120
	// incumbency is how much more an upgrade is worth once it is taken, so that goals do not waver.
	// Over 2, since each costs twice as much as the one before it. 8 gains nothing more.
	incumbency = 2.5
)

// tighten is for an atlas that is full, although the goals were thought to fit.
func (g *goals) tighten() { g.packing, g.stale = max(g.packing*0.95, leastPacking), true }

// claims reports whether a series has a share of the memory. One in an old light or material loses it with its last user.
func (p *Planner) claims(s *series) bool {
	idle := float32(p.frame.Number - s.seen)
	return s.seen != 0 && s.seen >= p.goals.resized && idle <= goalFrames+claimFrames/(1+s.crowd) && (s.lifetime >= idleFrames || idle == 0)
}

// turns reports whether a series is filled in all directions, and not only in those that its users face.
func (p *Planner) turns(s *series) bool { return s.turned != 0 && s.seen-s.turned <= turnFrames }

// covers reports whether a row is to be filled, if it is one of its series' level.
func (p *Planner) covers(s *series, r *row) bool {
	return s.playing > 0 && (p.turns(s) || r.wanted != 0 && s.seen-r.wanted <= rowFrames)
}

// rowsAt returns in how many directions a series is filled at a level.
func (p *Planner) rowsAt(s *series, l level) int {
	all, faced, last := len(s.rows)>>l.turn, 0, -1
	if p.turns(s) {
		return all
	}
	for turn := range s.rows {
		if at := s.rows[turn].faced; at != 0 && s.seen-at <= rowFrames && int(s.compass.nearest(float32(turn), l.turn)) != last {
			faced, last = faced+1, int(s.compass.nearest(float32(turn), l.turn))
		}
	}
	return min(all, faced)
}

// cellsAt returns how many cells a series needs at a level.
func (p *Planner) cellsAt(s *series, l level) float32 {
	all := float32(p.rowsAt(s, l)) * float32(s.clock.count(l.time))
	if s.playing == 0 {
		return min(all, max(s.crowd, s.users))
	}
	return all
}

// setGoals starts every series at its coarsest, and takes the upgrades that remove the
// most error for their share of the memory and of the work, until no more fit.
// It reports whether it has changed the resolution of all cells.
func (p *Planner) setGoals() (resized bool) {
	g, number, capacity := &p.goals, p.frame.Number, p.store.Capacity()
	if !g.stale && number%goalFrames != 0 {
		return false
	}
	if pixels := p.history.pixels; pixels > 1.25*g.pixels || 1.25*pixels < g.pixels {
		g.pixels, g.packing, g.raised, g.stuck = pixels, bestPacking, false, false
	}
	room := upgrade{area: max(g.packing*capacity-p.stills.area, capacity/16), work: paint.FrameWork * p.now.Budget * fillSeconds / p.now.FrameSeconds}
	g.upgrades, g.stale, g.limit = g.upgrades[:0], false, NoLimit
	var spent upgrade
	for _, s := range p.active {
		spent.area += p.listUpgrades(s, room) * s.area
	}
	least := spent.area
	for _, s := range g.series {
		if s.seen == number || !p.claims(s) {
			continue
		}
		if spent.area < room.area/2 {
			spent.area += p.listUpgrades(s, room) * s.area
		} else {
			s.seen = 0 // one that has no users must not cost the others their sharpness
		}
	}

	slices.SortStableFunc(g.upgrades, func(a, b upgrade) int { return cmp.Compare(b.worth, a.worth) })
	for _, next := range g.upgrades {
		switch s := next.series; {
		case next.level != s.goal+1:
		case next.area > 0 && spent.area+next.area > room.area:
			g.limit = MemoryLimit
		case next.work > 0 && !next.done && spent.work+next.work > room.work:
			g.limit = max(g.limit, BudgetLimit)
		default:
			s.goal, s.level, spent.area, spent.work = next.level, s.ladder[next.level], spent.area+next.area, spent.work+next.work
		}
	}
	for _, s := range p.active {
		s.sparse = p.rowsAt(s, s.level) <= 2*leastDirections && !p.turns(s)
	}
	// Scenery takes its share at the same resolution, since a wall that is askew is worse than one that is soft.
	scenery := p.stills.scenery / (g.packing * capacity)
	return g.resize(max(least/(room.area+p.stills.scenery)+scenery, scenery/sceneryShare), p.stills.waiting, number)
}

// listUpgrades lists a series' upgrades, takes its goal back to the coarsest level, and returns the cells of that.
func (p *Planner) listUpgrades(s *series, room upgrade) float32 {
	if users := s.users * float32(bit(s.seen == p.frame.Number)); users > 2*s.crowd {
		s.crowd = users
	} else if p.frame.Number%goalFrames == 0 {
		s.crowd += (users - s.crowd) * goalFrames / claimFrames
	}
	least := p.cellsAt(s, s.ladder[0])
	for n, cells, worth := 1, least, float32(math.MaxFloat32); n < len(s.ladder); n++ {
		more := max(p.cellsAt(s, s.ladder[n])-cells, 0)
		next := upgrade{series: s, level: n, area: more * s.area, work: more * s.work, done: n <= s.goal && float32(s.cells) >= cells+more}
		own := s.crowd * s.weight * (s.errorAt(s.ladder[n-1]) - s.errorAt(s.ladder[n])) / (next.area/room.area + next.work/room.work + 1e-9)
		if n <= s.goal {
			own *= incumbency
		}
		// No upgrade comes before the one that it follows.
		if own < worth {
			worth = own
		}
		cells, next.worth = cells+more, worth
		p.goals.upgrades = append(p.goals.upgrades, next)
	}
	s.goal, s.level = 0, s.ladder[0]
	return least
}

// resize takes the share of the memory that the scenery and the coarsest cells need, and whether some of
// that is still unknown. Sharpness is the last thing to be given up, because blur is what people notice first.
func (g *goals) resize(needed float32, unknown bool, number uint32) (changed bool) {
	const least, ratio = 1.0 / 8, math.Sqrt2
	was := g.resolution
	for ; needed > 1 && g.resolution > least; g.resolution /= ratio {
		needed, g.stuck = needed/(ratio*ratio), g.raised
	}
	// It goes up only once the cells' true areas are known.
	for settled := g.resolution == was && !g.stuck && !unknown && number-g.resized > 2*goalFrames; settled && needed*ratio*ratio < 0.9 && g.resolution < 1; {
		if needed, g.resolution, g.raised = needed*ratio*ratio, g.resolution*ratio, true; g.resolution > 0.99 {
			g.resolution = 1
		}
	}
	if g.resolution != was {
		g.resized = number
	}
	return g.resolution != was
}
