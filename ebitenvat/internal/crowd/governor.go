package crowd

import "time"

// Governor finds the budget that a device can take. It is told how long a few
// frames' jobs took, which sets a ceiling, and how long every frame took, which
// makes it back off.
type Governor struct {
	floor, ceiling, budget float32
	// limit is a budget at which frames were last late, or 0. Near it, the
	// budget grows by only a share of probing in each frame.
	limit, probing float32
	timings        int
	// usual is the seconds in a frame that has little to render.
	usual float32
	late  int // frames in a row
}

const (
	// jobSeconds is the share of a frame, at 60 a second, that rendering cells may take.
	jobSeconds = 0.006
	// maxBudget is where the game's thread, not the GPU, would set the pace.
	maxBudget = 32
	// timings is how many frames are timed. The first may also compile shaders,
	// and a fast device shows its speed only on more work than the second has.
	timings = 3
	// leastTimedWork is the budgets that a frame must spend for timing it to mean anything.
	leastTimedWork = 0.25

	// A frame is late if it takes lateness times the usual, and lateFrames in a row cut the budget by backOff.
	lateness, lateFrames, backOff = 1.3, 2, 0.75
	// The budget grows by a share of recovery in each frame, but for those between
	// nearLimit and pastLimit times one that was too much.
	recovery, nearLimit, pastLimit = 0.02, 0.85, 1.1
	// Probing halves each time that it makes frames late, so such frames grow rare.
	fastestProbing, slowestProbing = 0.002, 0.0002
	// stall is a frame so long that something else must have held it up.
	stall = time.Second
)

// NewGovernor returns a governor that never goes below a budget.
func NewGovernor(floor float32) Governor {
	return Governor{floor: floor, ceiling: floor, budget: floor, usual: 1.0 / displayRate}
}

// Budget returns the budget for the next frame.
func (g *Governor) Budget() float32 { return g.budget }

// WantsTiming reports whether a frame's jobs should be timed. That makes the
// game wait for the GPU, so it is done only if a larger budget would help.
func (g *Governor) WantsTiming(stats *Stats) bool {
	return g.timings < timings && stats.Limit == BudgetLimit && stats.Work >= leastTimedWork*g.floor
}

// Timed takes the time that the jobs of some work took.
func (g *Governor) Timed(work float32, took time.Duration) {
	g.timings++
	g.ceiling = max(g.ceiling, min(work*jobSeconds/float32(max(took, time.Microsecond).Seconds()), maxBudget))
	g.budget = g.ceiling
}

// Paced takes the time from one frame to the next, and the work of the first.
func (g *Governor) Paced(work float32, took time.Duration) {
	if took >= stall {
		return
	}
	seconds := float32(took.Seconds())
	if work < g.floor/2 {
		g.usual += (max(seconds, 1.0/displayRate) - g.usual) / 16
		g.late = 0
		return
	}
	if g.budget > pastLimit*g.limit {
		g.limit, g.probing = 0, fastestProbing
	}
	near := g.limit > 0 && g.budget > nearLimit*g.limit
	switch g.late++; {
	case seconds <= lateness*g.usual && near:
		g.late, g.budget = 0, min(g.budget*(1+g.probing), g.ceiling)
	case seconds <= lateness*g.usual:
		g.late, g.budget = 0, min(g.budget*(1+recovery), g.ceiling)
	case g.late >= lateFrames:
		if near {
			g.probing = max(g.probing/2, slowestProbing)
		}
		g.late, g.limit, g.budget = 0, g.budget, max(g.budget*backOff, g.floor)
	}
}
