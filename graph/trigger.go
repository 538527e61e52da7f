package graph

import "math"

// timer belongs to a trigger that expires. The seconds that it has left are kept
// among the numbers, from the last slot down, and are 0 while it is not set.
type timer struct {
	bit     uint64
	slot    uint8
	seconds float64
}

const (
	// maxExpiry keeps a tick far above the rounding of a timer, which is a float32.
	maxExpiry = 100
	// timerSlack forgives that rounding, in seconds.
	timerSlack = 1e-6
)

// compileTimer gives a trigger that expires a slot beyond those of the floats and ints.
func (c *checker) compileTimer(at place, p Parameter, numberCount int) {
	t := &c.graph.parameters
	switch s := t.find(p.Name); {
	case p.Expires == 0 || s.kind == 0 || !c.within(at, p.Expires, 0, maxExpiry):
	case s.kind != triggerKind:
		c.fail(at, "only a trigger can expire")
	case numberCount+len(t.timers) >= maxNumbers:
		c.fail(at, "a graph has at most %d floats, ints and triggers that expire", maxNumbers)
	default:
		t.timers = append(t.timers, timer{s.bit(), uint8(maxNumbers - 1 - len(t.timers)), p.Expires})
		t.expiring |= s.bit()
		c.graph.machines[0].watch.flags |= s.bit() // so that a step runs its timer down
		t.wind(&t.defaults, s, p.Expires)
	}
}

// timer returns the timer of a parameter, or nil.
func (t *parameterTable) timer(s slot) *timer {
	for i := range t.timers {
		if s.kind == triggerKind && t.timers[i].bit == s.bit() {
			return &t.timers[i]
		}
	}
	return nil
}

// wind gives a trigger that is set some seconds, or all of its own if those are fewer.
func (t *parameterTable) wind(in *inputs, s slot, seconds float64) {
	if timer := t.timer(s); timer != nil {
		in.numbers[timer.slot] = 0
		if in.flags&timer.bit != 0 {
			in.numbers[timer.slot] = floatKey(min(max(seconds, 0), timer.seconds))
		}
	}
}

// lasts returns for how many seconds of the step some triggers are all still set.
func (p *Player) lasts(triggers uint64) float64 {
	seconds := math.Inf(1)
	for _, t := range p.graph.parameters.timers {
		if triggers&t.bit != 0 {
			seconds = min(seconds, p.numbers.float(t.slot)+timerSlack)
		}
	}
	return seconds
}

// expire runs the timers down after a step.
func (p *Player) expire(seconds float64) {
	for _, t := range p.graph.parameters.timers {
		left := p.numbers.float(t.slot) - seconds
		if p.flags&t.bit == 0 || !(left > timerSlack) {
			p.flags, left = p.flags&^t.bit, 0
		}
		p.numbers[t.slot] = floatKey(left)
	}
}
