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
	s := &p.state
	// Most steps are one stretch. The zero Player has no speed, so it stops here.
	dt := float64(seconds * s.speed)
	if !(dt > 0 && dt < maxSeconds && seconds > 0) || s.paused || s.current.fresh {
		p.advance(seconds)
		return
	}
	g := p.graph
	n := &g.nodes[s.current.node]
	rate := n.rate
	if n.line && !n.scaled { // by far the commonest tree, so worth saving the call
		a, b, t := between(n.root.knots, s.numbers.float(n.root.x))
		rate = n.speed / meanLength(a, b, t)
	} else if n.varies {
		rate = n.varyingRate(&s.numbers)
	}
	switch {
	case (anyMayHold(g.anyState, s) || anyMayHold(n.exits, s)) && !p.staysFor(n, rate, dt):
		p.advance(seconds)
	case s.fadingCount == 0:
		delta := float64(dt * rate)
		p.last = lastStep{traced: true}
		p.trace = trace{s.current.phase, delta}
		s.played += math.Abs(delta)
		s.current.move(delta)
	case s.stageLeft() > dt+tolerance:
		p.last = lastStep{}
		p.pass(dt, rate)
	default:
		p.advance(seconds)
	}
}

// advance cuts a step into stretches, in each of which the layers stay the same
// and their phases and weights change linearly.
func (p *Player) advance(seconds float64) {
	s := &p.state
	p.last = lastStep{}
	if !(seconds >= 0 && seconds <= math.MaxFloat64) {
		p.misuse(badStep, "")
		return
	}
	if p.graph == nil || s.paused {
		return
	}
	if s.current.fresh { // the direction may have changed since it was entered
		p.rewind(s.played)
	}
	left := float64(seconds * math.Abs(s.speed))
	if left > maxSeconds {
		left = maxSeconds
	}
	var taken chain
	for i := 0; ; i++ {
		n := &p.graph.nodes[s.current.node]
		rate := s.rate(n)
		stretch, stage := left, s.stageLeft()
		if stage < stretch {
			stretch = stage
		}
		next, wait := (*transition)(nil), never
		if i < maxStretches {
			next, wait = p.nextTransition(n, rate, stretch, &taken)
		}
		if wait < stretch {
			stretch = wait
		}
		p.pass(stretch, rate)
		left -= stretch
		staged, due := stage <= stretch+tolerance, wait <= stretch+tolerance
		if stretch > tolerance || due && wait > tolerance {
			taken.n = 0
		}
		if staged {
			p.endStage()
		}
		if due {
			taken.add(next)
			p.take(next)
		} else if !staged {
			return
		}
	}
}

// pass moves every layer through one stretch. The current one has the given rate.
func (p *Player) pass(seconds, rate float64) {
	// A sliver left by rounding is not the time that makes a layer's first events fire.
	if seconds == 0 || seconds <= tolerance && p.state.current.fresh {
		return
	}
	p.settle()
	s := &p.state
	p.last.traced, p.last.started = true, 0
	p.log.fadeFrom = s.fadeElapsed
	s.played += math.Abs(float64(seconds * rate))
	for i := range s.layers() {
		l := s.layer(i)
		if i > 0 {
			rate = s.rate(&p.graph.nodes[l.node])
		}
		if l.fresh {
			l.fresh = false
			p.last.started |= 1 << i
		}
		delta := float64(seconds * rate)
		*p.traceOf(i) = trace{l.phase, delta}
		l.move(delta)
	}
	if s.fadingCount > 0 {
		s.fadeElapsed += seconds
	}
}

func (p *Player) take(t *transition) {
	s := &p.state
	s.flags &^= t.consumes
	p.enter(t.to, t.offset, t.duration)
	s.interruptible = t.interruptible && s.fadingCount > 0
}

// rate returns the phase that n gains per second of the player's own time.
func (s *State) rate(n *node) float64 {
	rate := n.currentRate(&s.numbers)
	if s.speed < 0 {
		return -rate
	}
	return rate
}

// move keeps the phase within 0 to 1, where a float64 never loses precision.
func (l *layer) move(delta float64) {
	if to := l.phase + delta; to > tolerance && to < 1-tolerance {
		l.phase = to
	} else {
		l.moveToEnd(delta)
	}
}

func (l *layer) moveToEnd(delta float64) {
	if delta == 0 {
		return
	}
	to := ahead(l.phase, delta) + math.Abs(delta)
	if laps := math.Floor(to + tolerance); laps > 0 {
		if !l.loop {
			to = 1
		} else if to -= laps; to < tolerance {
			to = 0
		}
	}
	l.phase = ahead(to, delta)
}
