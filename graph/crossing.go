package graph

import (
	"cmp"
	"math"
	"slices"
)

// usualEvents is how many events of one stretch can be put in order without allocating.
const usualEvents = 256

// crossing is an event that the traced stretch passed, some fraction of the way through it.
type crossing struct {
	fraction float64
	record
}

// mayCross is a quick and cautious test that t passes one of some marks.
func (t trace) mayCross(marks []mark) bool {
	low, high := t.from-2*tolerance, t.from+t.delta+2*tolerance
	if !(t.delta >= 0 && high < 1) {
		return true
	}
	for i := range marks {
		if phase := marks[i].phase; phase >= low {
			return phase <= high
		}
	}
	return false
}

// mayFire reports whether playback i may have an event to give in a lane.
func (p *Player) mayFire(i int, l *lane) bool {
	if l.length > 0 {
		return i == 0 && p.movement(0, l.length).mayCross(l.marks)
	}
	return (i == 0 || p.last.closing&(1<<i) != 0) && p.traceOf(i).mayCross(l.marks)
}

// tracedEvents gives the events of the traced stretch in order, but no more than room.
func (p *Player) tracedEvents(room int, emit func(record)) {
	t := p.traced()
	for i := range t.playing() {
		lanes := p.graph.nodes[t.playback(i).node].lanes
		for j := range lanes {
			if p.mayFire(i, &lanes[j]) {
				p.mergeEvents(room, emit)
				return
			}
		}
	}
}

func (p *Player) mergeEvents(room int, emit func(record)) {
	t, list := p.traced(), make([]crossing, 0, usualEvents)
	for i := t.playing() - 1; i >= 0; i-- { // on a tie, a state fading out comes before the current one
		for _, l := range p.graph.nodes[t.playback(i).node].lanes {
			if p.mayFire(i, &l) {
				list = p.appendCrossings(list, i, &l, room)
			}
		}
	}
	slices.SortStableFunc(list, func(a, b crossing) int { return cmp.Compare(a.fraction, b.fraction) })
	if len(list) > room {
		p.misuse(tooManyEvents, "")
	}
	for _, c := range list[:min(len(list), room)] {
		emit(c.record)
	}
}

// appendCrossings appends the events of playback i in one of its lanes, in order. It
// stops after the lap in which it has passed more marks than room.
func (p *Player) appendCrossings(dst []crossing, i int, l *lane, room int) []crossing {
	r, moved := p.runner(p.last.layer), p.movement(i, l.length)
	// The marks count that are after first in the first lap, and up to last in the last one.
	from, laps := ahead(moved.from, moved.delta), math.Abs(moved.laps)
	first, last := from+tolerance, ahead(moved.to, moved.delta)+tolerance
	if p.last.started&(1<<i) != 0 {
		first = from - tolerance
	}
	// A state that is on its way out never starts another lap.
	if p.last.closing&(1<<i) != 0 && l.length == 0 && laps > 0 {
		if laps, last = laps-1, 1; i > 0 {
			laps = 0
		}
	}
	if most := float64(room/len(l.marks) + 2); laps > most {
		laps = most
		p.misuse(tooManyEvents, "")
	}
	b := r.playback(i)
	for lap := 0.0; lap <= laps; lap++ {
		for j := range l.marks {
			m := &l.marks[j]
			if math.Signbit(moved.delta) {
				m = &l.marks[len(l.marks)-1-j]
			}
			phase := ahead(m.phase, moved.delta)
			if lap == 0 && phase <= first || lap == laps && phase > last {
				continue
			}
			if share := r.share(b, m); share > 0 && (i == 0 || !r.handsOver(b, m)) {
				var fraction float64
				if distance := lap + phase - from; distance > 0 {
					fraction = min(distance/math.Abs(moved.delta), 1)
				}
				weight := float32(share * p.tracedWeight(i, fraction))
				dst = append(dst, crossing{fraction, record{node: b.node, index: m.event, weight: weight, leaf: m.leaf, layer: r.layer, mirror: b.has(mirrored)}})
			}
		}
	}
	return dst
}

// handsOver reports whether b is a loop that leaves an event, such as a footstep, to the current state.
func (r runner) handsOver(b *playback, m *mark) bool {
	return b.has(looping) && slices.ContainsFunc(r.node().leaves, func(l leaf) bool { return m.alsoIn(l.clip) })
}
