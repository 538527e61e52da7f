package plan

import (
	"math"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// Stats count what the last frame did. ebitenvat.Stats describes them.
type Stats struct {
	Culled, Exact, Shared, Substituted int
	Still, Deferred                    int
	CellsRendered                      int
	Coarseness                         int
	Limit                              Limit
	// Work is what the frame's jobs took, in multiples of a budget of 1.
	Work float32
	// Waiting says that the budget has refused a request.
	Waiting bool
}

// Limit is what keeps a frame from looking better.
type Limit uint8

// The limits.
const (
	NoLimit Limit = iota
	BudgetLimit
	MemoryLimit
)

// Stats returns the counts of the last frame.
func (p *Planner) Stats() Stats { return p.stats }

func (p *Planner) count() {
	f, stats := &p.frame, &p.stats
	var counts [frame.Foreign + 1]int
	for i := range f.Choices {
		c := &f.Choices[i]
		if c.Shadow {
			continue
		}
		if counts[c.Use]++; c.Use == frame.UseStill && !precise(f, c) && (f.Stylized || qualityOf(f, c) == frame.Shared) {
			stats.Shared++
		}
	}
	stats.Culled, stats.Still, stats.Deferred = f.Culled, counts[frame.UseStill], counts[frame.Deferred]
	stats.Exact = counts[frame.UseExact] + stats.Still - stats.Shared
	stats.Shared += counts[frame.UseShared]
	stats.Substituted = counts[frame.Substituted] + stats.Deferred

	var levels, users float32
	for _, i := range p.active {
		if s := p.series.Items[i]; !s.shadow {
			levels, users = levels+s.users*float32(len(s.ladder)-1-s.built), users+s.users
		}
	}
	if users > 0 {
		stats.Coarseness = int(math.Ceil(float64(levels / users)))
	}
	stats.Limit, stats.Waiting = p.limit(), p.queue.waiting
}

// limit names memory only once the atlas is in fact filling up. Until then, what
// is missing waits for the budget, even if memory will be short in the end.
func (p *Planner) limit() Limit {
	const filling = 0.3 // a series that cannot double may have half of the room, and packing takes some of that
	shares := len(p.active) > 0
	short := shares && (p.goals.limit == MemoryLimit || p.goals.resolution < 1) || p.queue.crowded
	switch {
	case p.cells.Starved, short && !p.queue.waiting && p.cells.Filled() > filling:
		return MemoryLimit
	case short, p.queue.waiting, shares && p.goals.limit == BudgetLimit:
		return BudgetLimit
	}
	return NoLimit
}
