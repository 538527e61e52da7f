package crowd

import (
	"testing"
	"time"
)

// device is a simulated one, with vertical sync.
type device struct {
	perBudget time.Duration // to render a budget of 1
	rest      time.Duration // all else in a frame
	governor  Governor
	late      int
}

const refresh = time.Second / 60

// play runs frames that could use the given budget, and returns the last one's.
func (d *device) play(frames int, wanted float32) float32 {
	d.late = 0
	for range frames {
		stats := Stats{Work: min(d.governor.Budget(), wanted)}
		if stats.Work < wanted {
			stats.Limit = BudgetLimit
		}
		jobs := time.Duration(float64(stats.Work) * float64(d.perBudget))
		if d.governor.WantsTiming(&stats) {
			d.governor.Timed(stats.Work, jobs+time.Millisecond/2) // a read-back is not free
			continue
		}
		took := (jobs + d.rest + refresh - 1).Truncate(refresh)
		if d.governor.Paced(stats.Work, took); took > refresh {
			d.late++
		}
	}
	return d.governor.Budget()
}

// software is about what a budget takes on a software rasterizer with two cores.
const software = 50 * time.Millisecond

func TestTheBudgetFitsTheDevice(t *testing.T) {
	for _, speed := range []float64{1.0 / 3, 1, 3, 10, 30, 100, 10000} {
		for _, floor := range []float32{1, 1.0 / 8} {
			d := device{perBudget: time.Duration(float64(software) / speed), rest: 5 * time.Millisecond, governor: NewGovernor(floor)}
			d.play(10, 1000)
			budget := d.play(600, 1000)
			jobs := time.Duration(float64(budget) * float64(d.perBudget))
			if budget < floor || budget > floor && d.late > 0 || budget < maxBudget && jobs < refresh/4 {
				t.Errorf("at %.3g times the speed and a floor of %v, the budget is %v and takes %v; %d frames were late", speed, floor, budget, jobs, d.late)
			}
		}
	}
}

func TestTheBudgetBacksOffWhileFramesAreLateAndComesBack(t *testing.T) {
	d := device{perBudget: software / 100, rest: 5 * time.Millisecond, governor: NewGovernor(1)}
	full := d.play(60, 1000)
	d.rest = 15 * time.Millisecond
	d.play(30, 1000)
	if busy := d.play(600, 1000); busy > full/2 || busy < 2 || d.late > 6 {
		t.Errorf("in a busy game the budget went from %v to %v, and %d of 600 frames were late", full, busy, d.late)
	}
	d.rest = 5 * time.Millisecond
	if again := d.play(1200, 1000); again < 0.9*full {
		t.Errorf("the budget came back to %v of %v", again, full)
	}
}

func TestAGameThatIsSlowAnywayKeepsItsBudget(t *testing.T) {
	d := device{perBudget: software / 100, rest: 22 * time.Millisecond, governor: NewGovernor(1)}
	d.play(120, 0.1)
	if budget := d.play(600, 1000); budget < 8 {
		t.Errorf("the budget is %v", budget)
	}
}

func TestAFrameThatNeedsNoMoreIsNeverTimed(t *testing.T) {
	g := NewGovernor(1)
	if g.WantsTiming(&Stats{Work: 0.9}) || g.WantsTiming(&Stats{Work: 0.9, Limit: MemoryLimit}) {
		t.Error("the game would wait for the GPU")
	}
}
