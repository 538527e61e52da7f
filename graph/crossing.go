package graph

import (
	"math"
	"slices"
	"sort"
)

// cursor walks the marks of a lane that a playback crossed, numbered in the
// direction of play and on through the laps.
type cursor struct {
	marks     []mark
	trace     trace
	next, end int
	playback  int
}

func (c *cursor) mark(i int) *mark {
	if c.trace.delta < 0 {
		return &c.marks[len(c.marks)-1-i]
	}
	return &c.marks[i]
}

// passed counts the marks of a lap that are at or before phase, moved on by margin.
func (c *cursor) passed(phase, margin float64) int {
	limit := c.ahead(phase) + margin
	return sort.Search(len(c.marks), func(i int) bool { return c.ahead(c.mark(i).phase) > limit })
}

func (c *cursor) ahead(phase float64) float64 {
	if c.trace.delta < 0 {
		return 1 - phase
	}
	return phase
}

// fraction returns how far through the stretch the next mark is.
func (c *cursor) fraction() float64 {
	lap, i := c.next/len(c.marks), c.next%len(c.marks)
	distance := float64(lap) + c.ahead(c.mark(i).phase) - c.ahead(c.trace.from)
	if distance <= 0 {
		return 0
	}
	return min(distance/math.Abs(c.trace.delta), 1)
}

// openCursor returns the marks of a lane that playback i crossed in the traced stretch.
func (p *Player) openCursor(i int, l *lane) cursor {
	moved := p.movement(i, l.length)
	c, margin := cursor{marks: l.marks, trace: moved.trace, playback: i}, tolerance
	if p.last.started&(1<<i) != 0 {
		margin = -tolerance
	}
	c.next = c.passed(moved.from, margin)
	c.end = int(min(math.Abs(moved.laps), float64(maxStepEvents/len(c.marks)+2))) * len(c.marks)
	// A state that is on its way out never starts another lap.
	switch closing := p.last.closing&(1<<i) != 0 && l.length == 0; {
	case !closing || moved.laps == 0:
		c.end += c.passed(moved.to, tolerance)
	case i > 0:
		c.end = len(c.marks)
	}
	return c
}

// mayCross is a quick and cautious test that t passes one of some marks.
func (t trace) mayCross(marks []mark) bool {
	const fewMarks = 8 // beyond that, a cursor's binary search is quicker
	low, high := t.from-2*tolerance, t.from+t.delta+2*tolerance
	if len(marks) > fewMarks || !(t.delta >= 0 && high < 1) {
		return true
	}
	for i := range marks {
		if phase := marks[i].phase; phase >= low && phase <= high {
			return true
		}
	}
	return false
}

// mayFire reports whether playback i may have an event to give in a lane.
func (p *Player) mayFire(i int, l *lane) bool {
	if l.length > 0 {
		return i == 0
	}
	return (i == 0 || p.last.closing&(1<<i) != 0) && p.traceOf(i).mayCross(l.marks)
}

// tracedEvents gives the events of the traced stretch. It takes and returns the
// number of marks that the step has crossed.
func (p *Player) tracedEvents(crossed int32, emit func(record)) int32 {
	t := p.traced()
	for i := range t.playing() {
		lanes := p.graph.nodes[t.playback(i).node].lanes
		for j := range lanes {
			if p.mayFire(i, &lanes[j]) {
				return p.mergeEvents(crossed, emit)
			}
		}
	}
	return crossed
}

func (p *Player) mergeEvents(crossed int32, emit func(record)) int32 {
	g, t, shown := p.graph, p.traced(), p.runner(p.last.layer).shown()
	var weights [maxFading + 1]leafWeights
	cursors := make([]cursor, 0, 8)
	for i := range t.playing() {
		n := &g.nodes[t.playback(i).node]
		n.root.weigh(&weights[i], &p.numbers, 1)
		for j := range n.lanes {
			if c := p.openCursor(i, &n.lanes[j]); c.next < c.end && p.mayFire(i, &n.lanes[j]) {
				cursors = append(cursors, c)
			}
		}
	}
	for ; ; crossed++ {
		first, soonest := -1, never
		for i := range cursors { // on a tie, a state fading out comes before the current one
			if c := &cursors[i]; c.next < c.end && c.fraction() <= soonest {
				first, soonest = i, c.fraction()
			}
		}
		if first < 0 {
			return crossed
		}
		if crossed == maxStepEvents {
			p.misuse(tooManyEvents, "")
			return crossed
		}
		c := &cursors[first]
		i, m := c.playback, c.mark(c.next%len(c.marks))
		c.next++
		b := t.playback(i)
		n := &g.nodes[b.node]
		// A loop that hands over to another leaves the footsteps to that one.
		handedOver := i > 0 && b.has(looping) && slices.ContainsFunc(g.nodes[t.current.node].leaves, func(l leaf) bool {
			return g.hasEvent[clipEvent{l.clip, g.eventName(n, m)}]
		})
		if shown > 0 && !handedOver && g.leads(n, &weights[i], m) {
			weight := float32(float64(weights[i][m.leaf]) * p.tracedWeight(i, soonest) * shown)
			emit(record{node: b.node, index: m.event, weight: weight, leaf: m.leaf, layer: p.last.layer, mirror: b.has(mirrored)})
		}
	}
}
