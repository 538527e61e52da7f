package graph

import "math"

// Most games never ask most characters for events or root motion, so a step
// records only a trace: where each playback began its last stretch, and how far it
// went. Both are worked out from that on demand. A call that changes the playbacks
// must settle first, which works them out at once and keeps them in the log.

// lastStep says which records of the last step are valid.
type lastStep struct {
	traced bool
	logged bool
	layer  uint8 // whose the traces are; 0 is the base
	// These have a bit for each playback. It started if it was fresh before the traced
	// stretch. It is closing if it was finishing, or is being left at the end of a lap.
	started, closing uint8
}

// trace is how a playback moved in a stretch, before wrapping or holding.
type trace struct {
	from, delta float64
}

// record is an event or a change of state, in a compact form for a Player to keep.
type record struct {
	node           uint16 // that plays the event, or was left
	index          uint16 // of the event in its clip, or of the node that was entered
	weight         float32
	leaf, layer    uint8
	mirror, change bool
}

// stepLog holds the outcome of the last step's settled stretches.
type stepLog struct {
	// These are the track's fadeElapsed and clock before the traced stretch.
	fadeFrom, clockFrom float64

	moved  [3]float32
	turned float32
	count  int32
	logChunk
}

type logChunk struct {
	records [8]record
	// earlier holds what records had no room for. It is never changed, so
	// copies of a Player can share it.
	earlier *logChunk
}

func (p *Player) traceOf(i int) *trace {
	if i == 0 {
		return &p.trace
	}
	return &p.fadingTraces[i-1]
}

// laps returns how often l wrapped during t: negative if backwards.
func (t *trace) laps(l *playback) float64 {
	if !l.has(looping) {
		return 0
	}
	return math.RoundToEven(t.from + t.delta - l.phase)
}

// movement is a trace with where it ended.
type movement struct {
	trace
	to, laps float64
}

// movement returns how playback i's phase moved in the traced stretch or, given the
// length of a clip that keeps its own clock, how that clip's did.
func (p *Player) movement(i int, ownLength float64) movement {
	t := p.traced()
	if ownLength == 0 {
		b, traced := t.playback(i), p.traceOf(i)
		return movement{*traced, b.phase, traced.laps(b)}
	}
	start, end := p.log.clockFrom/ownLength, t.clock/ownLength
	// Played backwards, a lap ends on reaching 0, which is then the next one's 1.
	sign := math.Copysign(1, end-start)
	before, from := wrap(float64(sign * start))
	after, to := wrap(float64(sign * end))
	return movement{trace{ahead(from, sign), end - start}, ahead(to, sign), float64(sign * (after - before))}
}

// wrap splits a number of laps into the whole ones and the phase.
func wrap(laps float64) (whole, phase float64) {
	whole = math.Floor(laps + tolerance)
	return whole, math.Abs(laps - whole)
}

// traced returns the track that the traces describe.
func (p *Player) traced() *track { return p.track(p.last.layer) }

// tracedWeight returns playback i's weight a fraction of the way through the traced stretch.
func (p *Player) tracedWeight(i int, fraction float64) float64 {
	s := p.traced()
	from := p.log.fadeFrom
	return s.weight(i, from+float64((s.fadeElapsed-from)*fraction))
}

func (p *Player) settle() {
	if p.last.traced && p.graph.reports {
		p.logTraces()
	}
	p.last.traced = false
}

func (p *Player) openLog() *stepLog {
	if !p.last.logged {
		p.last.logged = true
		p.log = stepLog{fadeFrom: p.log.fadeFrom, clockFrom: p.log.clockFrom}
	}
	return &p.log
}

func (p *Player) logTraces() {
	log := p.openLog()
	if p.last.layer == 0 {
		moved := p.travel()
		log.moved, log.turned = moved.Vec3(), float32(moved.Turn)
	}
	p.tracedEvents(max(maxStepEvents-int(log.count), 0), log.add)
}

func (l *stepLog) add(r record) {
	i := int(l.count) % len(l.records)
	if i == 0 && l.count > 0 {
		l.earlier = new(l.logChunk)
	}
	l.records[i] = r
	l.count++
}

// eachRecord visits the last step's records in order.
func (p *Player) eachRecord(visit func(record)) {
	if p.last.logged {
		p.log.each(int(p.log.count), visit)
	}
}

// each visits the count records that c and the chunks before it hold.
func (c *logChunk) each(count int, visit func(record)) {
	earlier := (count - 1) / len(c.records) * len(c.records)
	if earlier > 0 {
		c.earlier.each(earlier, visit)
	}
	for _, r := range c.records[:count-earlier] {
		visit(r)
	}
}

// StateChange says that one state was left and another entered. They are the same
// if a state was started again. A layer that is in no state has the name "".
type StateChange struct {
	From, To string
	// FromTags and ToTags are the states' tags. They belong to the graph, so do not change them.
	FromTags, ToTags []string
	// Layer names the states' layer. It is empty for the base.
	Layer string
}

// AppendStateChanges appends the changes of state in the last step, in the same
// order as [Player.AppendEvents]. What Play, Replay and Stop did before a step counts as
// that step's first change.
func (p *Player) AppendStateChanges(dst []StateChange) []StateChange {
	p.eachRecord(func(r record) {
		if g := p.graph; r.change {
			from, to := &g.nodes[r.node], &g.nodes[r.index]
			dst = append(dst, StateChange{from.name, to.name, from.tags, to.tags, g.machines[r.layer].name})
		}
	})
	return dst
}

// logChange reports the change of state that the track has made, if any.
func (r runner) logChange() {
	if r.left != 0 {
		r.p.openLog().add(record{node: r.left - 1, index: r.current.node, layer: r.layer, change: true})
		r.left = 0
	}
}
