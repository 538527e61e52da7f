package graph

import "math"

// tolerance forgives the rounding in a sum of steps, in seconds or in phase, so
// that 60 steps of 1/60 s reach what is due at 1 s.
const tolerance = 1e-11

// maxStretches bounds the transitions in one step. The time left after that
// many passes without any more.
const maxStretches = 1024

// Advance moves time on by seconds, taking each transition at the moment that
// it comes due. A step of 0 takes those that are due now.
func (p *Player) Advance(seconds float64) {
	t, dt := &p.base, float64(seconds*p.speed)
	if !(dt > 0 && dt < maxSeconds && seconds > 0) || p.paused || t.current.fresh || t.left != 0 {
		p.advance(seconds, p.layerCount) // also for the zero Player, whose speed is 0
		return
	}
	for layer := p.layerCount; layer > 0; layer-- {
		if !p.drift(layer, dt) {
			p.advance(seconds, layer)
			return
		}
	}
	// Most steps are of one clip or a 1D tree, with no transition in sight. The rest
	// of this function takes those, and makes no call that it has to come back from.
	n := &p.graph.nodes[t.current.node]
	anyState := &p.graph.machines[0].watch
	watched := p.flags&(n.watch.flags|anyState.flags) != 0 ||
		len(n.watch.rest)|len(anyState.rest) != 0 && (n.watch.mayHold(&p.inputs) || anyState.mayHold(&p.inputs))
	if watched || t.fadingCount > 0 || n.varies && !n.line {
		p.coast(seconds, dt, n, watched)
		return
	}
	rate := n.rate
	if n.line {
		speed := n.currentSpeed(&p.numbers)
		if n.clocked {
			if n.clockReports {
				p.log.clockFrom = t.clock
			}
			t.clock += float64(dt * speed)
		}
		a, b, f := between(n.root.knots, p.numbers.float(n.root.x))
		rate = lineRate(speed, a, b, f)
	}
	delta := float64(dt * rate)
	p.last, p.trace = lastStep{traced: true}, trace{t.current.phase, delta}
	t.played += math.Abs(delta)
	t.current.move(delta)
}

// coast steps the base, which is in n. It is quick if no transition starts and no fade ends.
func (p *Player) coast(seconds, dt float64, n *node, watched bool) {
	if r, rate := p.runner(0), n.currentRate(&p.numbers); r.stageLeft() > dt+tolerance && (!watched || r.staysFor(n, rate, dt)) {
		p.last = lastStep{}
		r.pass(dt, rate)
	} else {
		p.advance(seconds, 0)
	}
}

// advance steps the layers from top down, and then the base. A player keeps the
// traces of one track only, so the base goes last and needs no log. Each track
// sees the triggers that were set before the step.
func (p *Player) advance(seconds float64, top uint8) {
	p.last = lastStep{}
	if !(seconds >= 0 && seconds <= math.MaxFloat64) {
		p.misuse(badStep, "")
		return
	}
	if p.graph == nil || p.paused {
		return
	}
	before, after := p.flags, p.flags
	own := min(float64(seconds*math.Abs(p.speed)), maxSeconds)
	for i := int(top); i >= 0; i-- {
		r := p.runner(uint8(i))
		p.flags = before
		r.logChange()
		r.run(own)
		after &= p.flags
	}
	p.flags = after
	p.expire(own)
}

// drift takes a layer's step if that has no fade, transition or event, and reports
// whether it did. As a layer has no root motion, such a step needs no trace.
func (p *Player) drift(layer uint8, seconds float64) bool {
	t, g := &p.layers[(layer-1)%MaxLayers], p.graph
	n := &g.nodes[t.current.node]
	if t.current.fresh || t.fadingCount > 0 || t.left != 0 || n.clocked {
		return false
	}
	rate := n.currentRate(&p.numbers)
	step := trace{t.current.phase, float64(seconds * rate)}
	if len(n.lanes) > 0 && step.mayCross(n.lanes[0].marks) ||
		(n.watch.mayHold(&p.inputs) || g.machines[layer].watch.mayHold(&p.inputs)) && !p.runner(layer).staysFor(n, rate, seconds) {
		return false
	}
	t.played += math.Abs(step.delta)
	t.current.move(step.delta)
	return true
}

// run cuts a step into stretches, in each of which the playbacks stay the same
// and their phases and weights change linearly.
func (r runner) run(left float64) {
	if r.current.fresh { // the direction may have changed since it was entered
		r.rewind(r.played)
	}
	var taken chain
	whole := left
	for i := 0; ; i++ {
		n := r.node()
		rate := r.p.rate(n)
		stretch, stage := left, r.stageLeft()
		if stage < stretch {
			stretch = stage
		}
		next, wait := (*transition)(nil), never
		if i < maxStretches {
			next, wait = r.nextTransition(n, rate, whole-left, stretch, &taken)
		}
		if wait < stretch {
			stretch = wait
		}
		r.pass(stretch, rate)
		left -= stretch
		staged, due := stage <= stretch+tolerance, wait <= stretch+tolerance
		if stretch > tolerance || due && wait > tolerance {
			taken.n = 0
		}
		// A state that is left at the end of a lap does not start the next.
		ended := due && next.exitTime > 0 && r.current.has(looping) && !r.current.fresh && ahead(r.current.phase, rate) == 0
		if ended {
			r.p.last.closing |= 1
		}
		if staged {
			r.endStage()
		}
		if due {
			taken.add(next)
			r.take(next, ended)
		} else if !staged {
			return
		}
	}
}

// pass moves every playback through one stretch. The current one has the given rate.
func (r runner) pass(seconds, rate float64) {
	// Time that is only a rounding error must not fire a new playback's first events.
	if seconds == 0 || seconds <= tolerance && r.current.fresh {
		return
	}
	p := r.p
	p.settle()
	p.last.traced, p.last.layer, p.last.started, p.last.closing = true, r.layer, 0, 0
	p.log.fadeFrom, p.log.clockFrom = r.fadeElapsed, r.clock
	r.played += math.Abs(float64(seconds * rate))
	ticked := false
	for i := range r.playing() {
		l := r.playback(i)
		n := &p.graph.nodes[l.node]
		if i > 0 {
			rate = p.rate(n)
		}
		if n.clocked && !ticked { // the newest state that has a use for the clock sets its pace
			r.clock, ticked = r.clock+float64(seconds*p.directed(n.currentSpeed(&p.numbers))), true
		}
		if l.fresh {
			l.fresh = false
			p.last.started |= 1 << i
		}
		delta := float64(seconds * rate)
		*p.traceOf(i) = trace{l.phase, delta}
		if l.move(delta); l.has(finishing) {
			p.last.closing |= 1 << i
			l.traits = l.with(finishing, p.traceOf(i).laps(l) == 0)
		}
	}
	if r.fadingCount > 0 {
		r.fadeElapsed += seconds
	}
}

func (r runner) take(t *transition, ended bool) {
	r.p.flags &^= t.consumes
	r.current.traits = r.current.with(finishing, t.finishes && !ended)
	r.enter(t.to, r.p.graph.nodes[t.to].traits, t.offset, t.duration)
	r.interruptible = t.interruptible && r.fadingCount > 0
	r.logChange()
}

// rate returns the phase that n gains per second of the player's own time.
func (in *inputs) rate(n *node) float64 { return in.directed(n.currentRate(&in.numbers)) }

// directed turns a rate round if the player runs backwards.
func (in *inputs) directed(rate float64) float64 {
	if in.speed < 0 {
		return -rate
	}
	return rate
}

// move keeps the phase within 0 to 1, where a float64 never loses precision.
func (l *playback) move(delta float64) {
	if to := l.phase + delta; to > tolerance && to < 1-tolerance {
		l.phase = to
	} else {
		l.moveToEnd(delta)
	}
}

func (l *playback) moveToEnd(delta float64) {
	if delta == 0 {
		return
	}
	to := ahead(l.phase, delta) + math.Abs(delta)
	if laps := math.Floor(to + tolerance); laps > 0 {
		if !l.has(looping) {
			to = 1
		} else if to -= laps; to < tolerance {
			to = 0
		}
	}
	l.phase = ahead(to, delta)
}
