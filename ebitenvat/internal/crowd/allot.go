package crowd

import (
	"container/heap"
	"math"
	"math/bits"
)

// demand is what a series asks for, and what it has.
type demand struct {
	users, moving float32
	// weight is how much a pixel of one user's error counts.
	weight     float32
	work, area float32 // of a cell
	// turnError and timeError are how many pixels lie between neighboring cells at level 0.
	turnError, timeError float32
	// lengths are those of the clips that a cell shows, in steps, and pace is the steps in a frame.
	lengths []float32
	pace    float32

	finest, coarsest level
	current          level
	// cold says that it has no cells, and ready that its users have those of the level after current.
	cold, ready bool
	coverage

	// The result: its level, and what the next finer one would be worth, or 0.
	level level
	worth float32

	cost, nextCost cost
}

// coverage says which directions of a series are in use, and which cells it holds.
type coverage struct {
	compass compass
	facing  [4]uint64 // a bit for each of the finest directions
	// held counts, for each direction, the cells that each level of time has.
	held [][timeLevels]uint16
}

func (c *coverage) count(at point, n int) {
	for time := range at.time + 1 {
		c.held[at.turn][time] += uint16(n)
	}
}

// survey returns how many directions of a level are in use, and how many of
// their cells are missing, given how many each should have.
func (c *coverage) survey(l level, steps float32) (rows, missing float32) {
	first, last := -1, -1
	for word, set := range c.facing {
		for ; set != 0; set &= set - 1 {
			row := int(c.compass.nearest(float32(64*word+bits.TrailingZeros64(set)), l.turn))
			if row != last && row != first {
				rows, missing = rows+1, missing+max(steps-float32(c.held[row][l.time]), 0)
			}
			if last = row; first < 0 {
				first = row
			}
		}
	}
	return rows, missing
}

// finer returns the next level, which halves the greater error.
func (d *demand) finer(l level) (level, bool) {
	canTurn, canTime := l.turn > d.finest.turn, l.time > d.finest.time
	switch {
	case canTurn && (!canTime || d.turnError*float32(int(1)<<l.turn) >= d.timeError*float32(int(1)<<l.time)):
		l.turn--
	case canTime:
		l.time--
	default:
		return l, false
	}
	return l, true
}

// error returns how many pixels a user is out by at a level, on average.
func (d *demand) error(l level) float32 {
	turn, time := d.turnError*float32(int(1)<<l.turn), d.timeError*float32(int(1)<<l.time)
	return sqrt(turn*turn+time*time) / 4
}

// cost is the work that a level takes in each frame, and the area that it needs.
type cost struct {
	work, area float32
}

const (
	// fillFrames is how long a dense crowd may wait for the last cells of its level.
	fillFrames = 4
	// switchFrames is how long users may wait for the cells of a new level.
	switchFrames = 2
	// incumbency discounts the cost of the level in use, so that levels do not waver.
	incumbency = 0.75
)

// costAt forecasts a level. Cells are rendered as users come to them, so the
// work falls as the level fills, which makes room for the next.
func (d *demand) costAt(l level) cost {
	stride := float32(int(1) << l.time)
	steps, withEnds := float32(1), float32(1)
	for _, length := range d.lengths {
		n := float32(math.Ceil(float64(length / stride)))
		steps, withEnds = steps*n, withEnds*(n+1)
	}
	rows, missing := d.survey(l, steps)
	cells := rows * steps
	if cells == 0 {
		return cost{}
	}
	share := missing / cells
	rate := share * min(d.moving*min(d.pace*float32(len(d.lengths))/stride, 1), cells/fillFrames)
	c := cost{area: d.area * min(rows*withEnds, d.users-d.moving+min(d.moving, rows)*withEnds)}

	next, _ := d.finer(d.current)
	switch atOnce := share * min(d.users, cells); {
	case d.cold:
		rate = max(rate, atOnce)
	case l.turn >= d.current.turn && l.time >= d.current.time:
		rate, c.area = rate*incumbency, c.area*(1+incumbency)/2
	case l != next || !d.ready:
		rate = max(rate, atOnce/switchFrames)
	}
	c.work = rate * d.work
	return c
}

// Limit is what keeps a frame from looking better.
type Limit uint8

// The limits.
const (
	NoLimit Limit = iota
	BudgetLimit
	MemoryLimit
)

// allotter spends work and memory where they remove the most error.
type allotter struct {
	demands []*demand // as a heap, by worth
}

// allot sets the level of each demand. All begin at their coarsest, and the
// step that is worth the most for its cost is taken until none fits.
func (a *allotter) allot(demands []*demand, room cost) Limit {
	a.demands = append(a.demands[:0], demands...)
	var spent cost
	for _, d := range demands {
		d.level, d.cost = d.coarsest, d.costAt(d.coarsest)
		spent = cost{spent.work + d.cost.work, spent.area + d.cost.area}
		d.appraise(room)
	}
	limit := NoLimit
	for heap.Init(a); len(a.demands) > 0 && a.demands[0].worth > 0; {
		d := a.demands[0]
		more := cost{d.nextCost.work - d.cost.work, d.nextCost.area - d.cost.area}
		switch {
		case more.area > 0 && spent.area+more.area > room.area:
			limit, d.worth = MemoryLimit, 0
		case more.work > 0 && spent.work+more.work > room.work:
			// It keeps its worth and its claim on memory, for work that is left over.
			limit, spent.area = max(limit, BudgetLimit), spent.area+more.area/2
			a.Swap(0, len(a.demands)-1)
			a.demands = a.demands[:len(a.demands)-1]
		default:
			spent = cost{spent.work + more.work, spent.area + more.area}
			d.level, _ = d.finer(d.level)
			d.cost = d.nextCost
			d.appraise(room)
		}
		if len(a.demands) > 0 {
			heap.Fix(a, 0)
		}
	}
	return limit
}

// appraise finds the cost and the worth of the next level.
func (d *demand) appraise(room cost) {
	next, ok := d.finer(d.level)
	if d.worth = 0; !ok {
		return
	}
	d.nextCost = d.costAt(next)
	price := max(d.nextCost.work-d.cost.work, 0)/room.work + max(d.nextCost.area-d.cost.area, 0)/room.area
	d.worth = d.users * d.weight * (d.error(d.level) - d.error(next)) / (price + 1e-9)
	if !(d.worth > 0) {
		d.worth = math.SmallestNonzeroFloat32
	}
}

func (a *allotter) Len() int           { return len(a.demands) }
func (a *allotter) Less(i, j int) bool { return a.demands[i].worth > a.demands[j].worth }
func (a *allotter) Swap(i, j int)      { a.demands[i], a.demands[j] = a.demands[j], a.demands[i] }

// Push and Pop complete heap.Interface. allot changes the slice itself, which allocates nothing.
func (*allotter) Push(any) {}
func (*allotter) Pop() any { return nil }
