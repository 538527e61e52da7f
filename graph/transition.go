package graph

import (
	"fmt"
	"math"
	"slices"
)

// maxConditions bounds the work of trying one transition.
const maxConditions = 256

// gate is those of a transition's conditions that are quick to test.
type gate struct {
	mask, want uint64 // of the flags
	first      comparison
}

// transition is a compiled Transition.
type transition struct {
	gate
	to      uint16
	reenter bool
	more    []comparison

	id                         uint16
	interruptible              bool
	finishes                   bool // it lets its source finish, rather than interrupting it
	consumes                   uint64
	exitTime, duration, offset float64
	when                       []string
}

func (c *checker) compileTransition(i int, def *Transition) {
	g := c.graph
	at := c.scope.section("transition", i, fmt.Sprintf("transition %d, %.80q to %.80q: ", i+1, def.From, def.To))
	t := transition{
		gate: gate{first: always}, id: uint16(i), reenter: def.Reenter, interruptible: def.Interruptible,
		exitTime: def.ExitTime, duration: def.Duration, offset: def.Offset, when: slices.Clone(def.When),
	}
	list, watch := &c.machine.anyState, &c.machine.watch
	if def.From != AnyState {
		list, t.reenter = nil, true
		if from, ok := c.findState(at.key("from"), def.From); ok {
			list, watch = &g.nodes[from].exits, &g.nodes[from].watch
		}
	}
	to, hasTo := c.findState(at.key("to"), def.To)
	t.to = to
	if len(def.When) > maxConditions {
		c.fail(at.key("when"), "%d conditions are more than the limit of %d", len(def.When), maxConditions)
		t.when = nil
	}
	for item, text := range t.when {
		c.compileCondition(at.item("when", item), &t, text)
	}
	t.finishes = def.From != AnyState && t.exitTime > 0 && t.consumes == 0
	c.within(at.key("exit_time"), def.ExitTime, 0, maxSeconds)
	c.within(at.key("duration"), def.Duration, 0, maxSeconds)
	c.within(at.key("offset"), def.Offset, 0, 1)
	if list != nil && hasTo {
		*list = append(*list, t)
		watch.add(t.gate)
	}
}

func (t *gate) mayHold(s *inputs) bool {
	return s.flags&t.mask == t.want && t.first.holds(&s.numbers)
}

// watch sums up a list of transitions, so that most steps need not try each.
type watch struct {
	flags uint64 // a transition may hold if one of these is set
	rest  []gate // of those that need no flag to be set
}

func (w *watch) add(g gate) {
	if w.flags |= g.want; g.want == 0 {
		w.rest = append(w.rest, g)
	}
}

// mayHold reports whether any of the transitions may hold.
func (w *watch) mayHold(in *inputs) bool {
	for i := range w.rest {
		if w.rest[i].mayHold(in) {
			return true
		}
	}
	return in.flags&w.flags != 0
}

func (t *transition) restHolds(s *inputs) bool {
	for i := range t.more {
		if !t.more[i].holds(&s.numbers) {
			return false
		}
	}
	return true
}

// never is a wait that no step reaches.
const never = math.MaxFloat64

// wait returns the seconds until t's exit time is met, at earliest or later.
// The current node n gains rate in phase each second, for stretch seconds.
func (t *transition) wait(r runner, n *node, rate, earliest, stretch float64) float64 {
	if t.exitTime == 0 || rate == 0 && n.length(&r.p.numbers) == 0 {
		return earliest
	}
	speed := math.Abs(rate)
	distance := t.exitTime - ahead(r.current.phase, rate)
	switch {
	case t.exitTime > 1:
		distance = t.exitTime - r.played
	case r.current.has(looping):
		if passed := float64(earliest*speed) - distance - tolerance; passed > 0 {
			distance += math.Ceil(passed)
		}
	}
	if distance <= tolerance {
		return earliest
	}
	if distance > float64(stretch*speed)+2*tolerance {
		return never
	}
	return max(min(distance/speed, stretch), earliest)
}

// chain lists the transitions taken since time last moved. None is taken
// twice, which ends a ring of instant transitions.
type chain struct {
	n   int
	ids [32]uint16
}

func (c *chain) allows(t *transition) bool {
	return c.n < len(c.ids) && !slices.Contains(c.ids[:c.n], t.id)
}

func (c *chain) add(t *transition) {
	if t.consumes != 0 { // a trigger is used up, so this is no ring
		c.n = 0
		return
	}
	c.ids[c.n] = t.id
	c.n++
}

// nextTransition returns the first transition to come due, and the seconds until
// then. Parameters do not change during a step, so only exit times and the end
// of a fade can make one wait. A wait beyond stretch is not exact. The step is
// elapsed seconds old.
func (r runner) nextTransition(n *node, rate, elapsed, stretch float64, taken *chain) (next *transition, soonest float64) {
	s := &r.p.inputs
	soonest = never
	try := func(t *transition, earliest float64) {
		wait := t.wait(r, n, rate, earliest, stretch)
		if wait < soonest-tolerance && (wait > tolerance || taken.allows(t)) && elapsed+wait <= r.p.lasts(t.consumes) {
			next, soonest = t, wait
		}
	}
	for i := range r.machine.anyState {
		t := &r.machine.anyState[i]
		if !t.mayHold(s) || !t.restHolds(s) {
			continue
		}
		if t.to != r.current.node || t.reenter {
			try(t, 0)
		} else if t.consumes == 0 && t.exitTime == 0 {
			// t is keeping the player here, and would undo any later any-state transition at once.
			break
		}
	}
	earliest := 0.0
	if r.fadingCount > 0 && !r.interruptible {
		earliest = r.fadeDuration - r.fadeElapsed
	}
	for i := range n.exits {
		if t := &n.exits[i]; t.mayHold(s) && t.restHolds(s) {
			try(t, earliest)
		}
	}
	return next, soonest
}

// staysFor is a quick and cautious test that no transition starts within a step, and no trigger is expiring.
func (r runner) staysFor(n *node, rate, seconds float64) bool {
	// Reading the graph first spares a nil check, which would touch a cold cache line.
	anyState, s := r.p.graph.machines[r.layer].anyState, &r.p.inputs
	for i := range anyState {
		if t := &anyState[i]; t.mayHold(s) && (t.to != r.current.node || t.reenter) && t.restHolds(s) {
			return false
		}
	}
	for i := range n.exits {
		if t := &n.exits[i]; t.mayHold(s) && t.restHolds(s) && t.wait(r, n, rate, 0, seconds) != never {
			return false
		}
	}
	return s.flags&r.p.graph.parameters.expiring == 0
}
