// Package pace turns the times of frames into a budget, which all renderers share.
//
// Cells may take a fifth of what a frame takes anyway, and less while that makes
// frames late. What a frame takes anyway is learned from frames that render no cells,
// so the rule holds at any refresh rate. Without vsync, or below 25 frames a second,
// a frame has no idle time for them to use, and they may take only a twelfth.
package pace

import (
	"math"
	"slices"
	"sync"
	"time"
)

const (
	// fullShare is how much of the period cells may take. Lateness may leave them as little as leastShare of that.
	fullShare, leastShare = 0.2, 1.0 / 64
	// busyShare takes the place of fullShare where all work lowers the frame rate: without vsync, or at a period
	// that no display has. On a software rasterizer, the horde's first 300 frames are a sixth quicker for it.
	busyShare, busyPeriod = 1.0 / 12, 1.0 / 25
	// At leastBudget a frame renders about one small cell. At mostBudget the game's thread, not the GPU, would set the pace.
	leastBudget, mostBudget = 1.0 / 32, 32
	// From burstBudget on, the passes' own cost is under a fifth of the whole.
	burstBudget = 0.25
	// shortestPeriod keeps a game without vsync from starving its cells.
	shortestPeriod = 1.0 / 144

	// window is how many frames are judged together, and inFlight how many may still show the work before them.
	window, inFlight = 12, 2
	// A frame is late if it takes lateness periods. One that misses a refresh takes 2, and one without vsync 1.2.
	lateness = 1.5
	// Two late frames in a window cut the share by backOff, and one by stumble. Each window without
	// any raises it by recovery, but by only probing above nearTrouble times the share that was too much.
	// About one frame in a hundred is then late on a device that is at its limit.
	backOff, stumble, recovery, probing, nearTrouble = 0.7, 0.9, 1.2, 1.015, 0.6
	// quietShare is so little of a frame that the work cannot have made it late.
	quietShare = 0.02
	// While cells wait, one window in every so many frames renders none, to learn the period.
	firstQuiet, quietFrames = 6, 480
	// slowing is how much slower than thought one timing may show the device to be.
	slowing = 1.1
	// stall is a frame so long that something else must have held it up.
	stall = time.Second
)

// timingGaps are the frames from each timing to the next. Timing makes the game wait for the GPU, so it grows rare.
// The first frames also compile shaders, and a fast device shows its speed only on more work than they have.
var timingGaps = [...]int{2, 1, 1, 30, 120, 480, 3600}

// Pacer paces the renderers of one game. It is safe for concurrent use.
type Pacer struct {
	mu sync.Mutex
	// budget is for all renderers in this frame.
	budget float32
	busy   bool // frames have no idle time
	frame  int
	// began is when this frame did, and ended when its last draw did.
	began, ended time.Time
	held         bool // a timing has held it up
	tally, last  tally

	// cost is the seconds that a budget of 1 takes.
	cost                float32
	timings, nextTiming int

	// period is the seconds that a frame takes anyway, and noise the share of frames that are late even so.
	period, noise float32
	// share is how much of fullShare is in use, and trouble what that was when frames were last late.
	// Below doubt, backing off has helped so little that the period is learned again.
	share, trouble, doubt float32

	// Of the window in hand.
	intervals []float32
	work      float32
	skip      int
	quiet     bool
	nextQuiet int
}

// tally is what the renderers did in a frame.
type tally struct {
	work, sated float32 // that of all, and of those that wanted no more
	waiting     int     // how many did want more
}

// Client is one renderer's account. Its zero value is a new one.
type Client struct {
	frame   int
	work    float32
	waiting bool
}

// Allowance is what one draw may do.
type Allowance struct {
	Budget float32
	// Quiet asks it to render only what cannot wait.
	Quiet bool
	// Bursts asks it to save up the budget of a few frames. That is for a device that has no idle time, and so little budget that the passes' own cost counts.
	Bursts bool
	// Period is the seconds that a frame takes.
	Period float32
}

// New returns a pacer that gives some budget until it has timed the device.
func New(budget float32) *Pacer {
	return &Pacer{budget: budget, cost: fullShare / 60 / budget, frame: 1, period: 1.0 / 60, share: 1, nextTiming: timingGaps[0], nextQuiet: firstQuiet, intervals: make([]float32, 0, window)}
}

// Begin is called before each draw. A frame begins when a renderer draws again, unless it
// does so at once, for another view.
func (p *Pacer) Begin(c *Client, now time.Time, vsync bool) Allowance {
	p.mu.Lock()
	defer p.mu.Unlock()
	const atOnce = 200 * time.Microsecond
	if p.began.IsZero() {
		p.began = now
	} else if c.frame == p.frame && (now.Sub(p.ended) > atOnce || now.Sub(p.began).Seconds() > float64(p.period)/2) {
		p.nextFrame(now, vsync)
	}
	// Those that want more share what the others leave.
	sated, rivals := p.last.sated, p.last.waiting
	if c.frame+1 < p.frame || !c.waiting {
		sated, rivals = max(sated-c.work, 0), rivals+1
	}
	c.frame = p.frame
	return Allowance{Budget: max(p.budget-sated, p.budget/4) / float32(max(rivals, 1)), Quiet: p.quiet, Bursts: p.busy && p.budget < burstBudget, Period: p.period}
}

// WantsTiming reports whether the jobs of a draw should be timed, given their work and whether more are waiting.
func (p *Pacer) WantsTiming(work float32, waiting bool) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.frame >= p.nextTiming && work >= min(p.budget, 1)/4 && (waiting || p.timings < 3)
}

// End is called after each draw. If it was timed, took is how long its jobs took, and otherwise 0.
func (p *Pacer) End(c *Client, now time.Time, work float32, waiting bool, took time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	c.work, c.waiting, p.ended = work, waiting, now
	if p.tally.work += work; waiting {
		p.tally.waiting++
	} else {
		p.tally.sated += work
	}
	if took > 0 {
		// Whatever disturbs a timing makes it longer, and so does the overhead of little work.
		if cost := float32(took.Seconds()) / work; p.timings == 0 || cost < p.cost*slowing {
			p.cost = cost
		} else {
			p.cost *= slowing
		}
		p.held = true
		p.timings++
		p.nextTiming = p.frame + timingGaps[min(p.timings, len(timingGaps)-1)]
	}
}

func (p *Pacer) nextFrame(now time.Time, vsync bool) {
	took := now.Sub(p.began)
	if p.skip--; p.skip < 0 && !p.held && took < stall {
		p.intervals, p.work = append(p.intervals, float32(took.Seconds())), p.work+p.tally.work
		p.judge()
	}
	p.frame, p.began, p.held, p.last, p.tally = p.frame+1, now, false, p.tally, tally{}
	if !p.quiet && p.last.waiting > 0 && p.frame >= p.nextQuiet {
		p.restart()
		p.quiet, p.nextQuiet = true, p.frame+quietFrames
	}
	full := float32(fullShare)
	if p.busy = !vsync || p.period > busyPeriod; p.busy {
		full = busyShare
	}
	if p.timings > 0 {
		p.budget = min(max(p.share*full*max(p.period, shortestPeriod)/p.cost, leastBudget), mostBudget)
	}
}

// restart begins a window whose frames owe nothing to the last one.
func (p *Pacer) restart() { p.intervals, p.work, p.skip, p.quiet = p.intervals[:0], 0, inFlight, false }

func (p *Pacer) late() (n float32) {
	for _, seconds := range p.intervals {
		if seconds > lateness*p.period {
			n++
		}
	}
	return n
}

// judge ends the window once it is full, or plainly late.
func (p *Pacer) judge() {
	var sum float32
	for _, seconds := range p.intervals {
		sum += seconds
	}
	// Only lateness that chance would seldom give counts: two standard deviations more than usual.
	usual := p.noise * window
	late, quiet := p.late()-usual-2*float32(math.Sqrt(float64(usual))), p.quiet || p.work*p.cost < quietShare*sum
	if len(p.intervals) < window && (quiet || late < 2) {
		return
	}
	slices.Sort(p.intervals)
	median := p.intervals[(len(p.intervals)-1)/2]
	switch {
	case quiet:
		if p.late() > 0 && p.quiet || median > lateness*p.period {
			p.share, p.trouble = 1, 0 // the lateness was the game's own
		}
		p.period, p.doubt = median, p.share/4
		p.noise += (p.late()/window - p.noise) / 2
	case late >= 2:
		p.trouble, p.share = p.share, p.share*backOff
	case late >= 1:
		p.trouble, p.share = p.share, p.share*stumble
	case p.share < nearTrouble*p.trouble || p.trouble == 0:
		p.share = min(p.share*recovery, 1)
	default:
		if p.share = min(p.share*probing, 1); p.share > p.trouble/backOff {
			p.trouble = 0 // it has passed
		}
	}
	if median*lateness < p.period {
		p.period = median
	}
	if p.share = max(p.share, leastShare); p.share < p.doubt {
		p.nextQuiet, p.doubt = p.frame, 0
	}
	p.restart()
}
