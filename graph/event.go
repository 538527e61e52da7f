package graph

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// MaxStepEvents is the most events that one step crosses, counting those of a
// blend tree's clips that have no weight. [Player.Err] reports a step with more.
const MaxStepEvents = 1 << 14

// maxClipEvents lets a firing be small.
const maxClipEvents = 1 << 16

// FiredEvent is an [Event] that a step crossed.
type FiredEvent struct {
	Event
	// Clip is the index of the event's clip.
	Clip int
	// Weight is the clip's share of the pose at that moment, or in a layer, its
	// share of the joints that the layer moves. It is 0 for an event at the very
	// start of a fade in.
	Weight float32
	// Primary marks the event to act on where blended clips have events of one
	// name: that of the heaviest such clip in the layer, or of just one if they tie.
	Primary bool
	// Layer names the layer that plays the clip. It is empty for the base.
	Layer string
}

// firing is a FiredEvent in a compact form, for a Player to keep.
type firing struct {
	clip, event uint16
	weight      float32
	layer       uint8
	primary     bool
}

// mark is an event of one of a node's clips.
type mark struct {
	phase float64
	event uint16
	leaf  uint8
}

func (c *checker) compileMarks(at place, n *node) {
	for i, l := range n.leaves {
		events := c.graph.clips[l.clip].Events
		if c.marks > maxMarks {
			return
		}
		if c.marks += len(events); c.marks > maxMarks || len(events) > maxClipEvents {
			c.fail(at, "too many events: a clip may have %d, and all uses of all clips %d", maxClipEvents, maxMarks)
			return
		}
		for j, e := range events {
			m := mark{event: uint16(j), leaf: uint8(i)}
			if l.length > 0 {
				m.phase = min(e.Time/l.length, 1)
			}
			n.marks = append(n.marks, m)
		}
	}
	slices.SortStableFunc(n.marks, func(a, b mark) int { return cmp.Compare(a.phase, b.phase) })
}

// AppendEvents appends the events that the last step crossed: those of each
// layer in order, from the top layer down to the base. A layer whose weight is 0
// has none. Until the next step, it gives the same ones again.
func (p *Player) AppendEvents(dst []FiredEvent) []FiredEvent {
	if p.graph == nil || !p.graph.reports {
		return dst
	}
	var crossed int32
	if p.last.logged {
		dst, crossed = p.appendLogged(dst), p.log.crossed
	}
	if p.last.traced {
		p.tracedEvents(crossed, func(f firing) { dst = append(dst, p.graph.fired(f)) })
	}
	return dst
}

func (p *Player) appendLogged(dst []FiredEvent) []FiredEvent {
	start, count := len(dst), int(p.log.count)
	dst = slices.Grow(dst, count)[:start+count]
	events, earlier := &p.log.events, p.log.earlier
	for i := count - 1; i >= 0; i-- {
		dst[start+i] = p.graph.fired(events[i%len(events)])
		if i%len(events) == 0 && i > 0 {
			events, earlier = &earlier.events, earlier.earlier
		}
	}
	return dst
}

func (g *Graph) fired(f firing) FiredEvent {
	return FiredEvent{g.clips[f.clip].Events[f.event], int(f.clip), f.weight, f.primary, g.machines[f.layer].name}
}

// cursor walks the marks that a playback crossed, numbered in the direction of
// play and on through the laps.
type cursor struct {
	marks     []mark
	trace     trace
	next, end int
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

func (p *Player) openCursor(c *cursor, i int) {
	l := p.traced().playback(i)
	c.marks, c.trace = p.graph.nodes[l.node].marks, *p.traceOf(i)
	if len(c.marks) == 0 {
		return
	}
	margin := tolerance
	if p.last.started&(1<<i) != 0 {
		margin = -tolerance
	}
	c.next = c.passed(c.trace.from, margin)
	laps := int(min(math.Abs(c.trace.laps(l)), float64(MaxStepEvents/len(c.marks)+2)))
	c.end = laps*len(c.marks) + c.passed(l.phase, tolerance)
}

// mayCross is a quick and cautious test that t passes one of some marks.
func (t trace) mayCross(marks []mark) bool {
	const fewMarks = 8 // beyond that, a cursor's binary search is quicker
	low, high := t.from-2*tolerance, t.from+t.delta+2*tolerance
	if len(marks) > fewMarks || !(t.delta >= 0 && high < 1) {
		return len(marks) > 0
	}
	for i := range marks {
		if phase := marks[i].phase; phase >= low && phase <= high {
			return true
		}
	}
	return false
}

// tracedEvents merges the playbacks' events in the traced stretch. It takes and
// returns the number of marks that the step has crossed.
func (p *Player) tracedEvents(crossed int32, emit func(firing)) int32 {
	t := p.traced()
	for i := range t.playing() {
		if p.traceOf(i).mayCross(p.graph.nodes[t.playback(i).node].marks) {
			return p.mergeEvents(crossed, emit)
		}
	}
	return crossed
}

func (p *Player) mergeEvents(crossed int32, emit func(firing)) int32 {
	s, shown := p.traced(), p.runner(p.last.layer).shown()
	var weights [maxFading + 1]leafWeights
	var buffer [maxFading + 1]cursor
	cursors := buffer[:s.playing()]
	for i := range cursors {
		p.openCursor(&cursors[i], i)
		p.graph.nodes[s.playback(i).node].root.weigh(&weights[i], &p.numbers, 1)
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
		if crossed == MaxStepEvents {
			p.misuse(tooManyEvents, "")
			return crossed
		}
		c := &cursors[first]
		m := c.mark(c.next % len(c.marks))
		c.next++
		if w := weights[first][m.leaf]; w > 0 && shown > 0 {
			clip := p.graph.nodes[s.playback(first).node].leaves[m.leaf].clip
			weight := float32(float64(w) * p.tracedWeight(first, soonest) * shown)
			emit(firing{uint16(clip), m.event, weight, p.last.layer, p.isPrimary(&weights, first, m, soonest)})
		}
	}
}

// clipEvent says that a clip has an event of some name.
type clipEvent struct {
	clip int32
	name string
}

// isPrimary reports whether no other clip with an event of the same name
// outweighs that of m, a mark of playback i. A tie goes to the first.
func (p *Player) isPrimary(weights *[maxFading + 1]leafWeights, i int, m *mark, fraction float64) bool {
	const tie = 1e-6 // more than the rounding of a float32
	g, t := p.graph, p.traced()
	name := g.clips[g.nodes[t.playback(i).node].leaves[m.leaf].clip].Events[m.event].Name
	own, margin := float64(float64(weights[i][m.leaf])*p.tracedWeight(i, fraction)), -tie
	for j := range t.playing() {
		state := p.tracedWeight(j, fraction)
		for k, rival := range g.nodes[t.playback(j).node].leaves {
			if j == i && k == int(m.leaf) {
				margin = tie
			} else if w := float64(float64(weights[j][k]) * state); w > 0 && w > own+margin && g.hasEvent[clipEvent{rival.clip, name}] {
				return false
			}
		}
	}
	return true
}
