package plan

import (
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

func (p *Planner) count(c *frame.Choice) {
	f, stats := &p.frame, &p.stats
	switch {
	case c.Shadow || c.Use == frame.Foreign:
		return
	case c.Use == frame.UseShared, c.Use == frame.UseStill && !precise(f, c) && (f.Stylized || qualityOf(f, c) == frame.Shared):
		stats.Shared++
	case c.Use == frame.UseExact || c.Use == frame.UseStill:
		stats.Exact++
	default:
		stats.Substituted++
	}
	stats.Still, stats.Deferred = stats.Still+int(bit(c.Use == frame.UseStill)), stats.Deferred+int(bit(c.Use == frame.Deferred))
}

// limit names memory only once the atlas is in fact filling up. Until then, what
// is missing waits for the budget, even if memory will be short in the end.
func (p *Planner) limit() Limit {
	const filling = 0.3 // a series that cannot double may have half of the room, and packing takes some of that
	shares := len(p.active) > 0
	short := shares && p.goals.limit == MemoryLimit || p.goals.resolution < 1 && (shares || p.stills.scenery > 0) || p.queue.crowded
	switch {
	case p.store.Full, short && (!p.queue.waiting || p.queue.crowded) && p.store.Filled() > filling:
		return MemoryLimit
	case short, p.queue.waiting, p.stats.Coarseness > 0, shares && p.goals.limit == BudgetLimit:
		return BudgetLimit
	}
	return NoLimit
}
