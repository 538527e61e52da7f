package graph

import "math"

// Most games never ask most characters for events or root motion, so a step
// records only a trace: where each playback began its last stretch, and how far it
// went. Both are worked out from that on demand. A call that changes the playbacks
// must settle first, which works them out at once and keeps them in the log.

// lastStep says which records of the last step are valid.
type lastStep struct {
	traced  bool
	logged  bool
	layer   uint8 // whose the traces are; 0 is the base
	started uint8 // a bit for each playback that was fresh before the traced stretch
}

// trace is how a playback moved in a stretch, before wrapping or holding.
type trace struct {
	from, delta float64
}

// stepLog holds the outcome of the last step's settled stretches.
type stepLog struct {
	fadeFrom float64 // fadeElapsed before the traced stretch
	moved    [3]float32
	crossed  int32 // marks, including those of clips without weight
	count    int32
	events   [8]firing
	// earlier holds what events had no room for. It is never changed, so
	// copies of a Player can share it.
	earlier *logChunk
}

type logChunk struct {
	events  [8]firing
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
	if !l.loop {
		return 0
	}
	return math.RoundToEven(t.from + t.delta - l.phase)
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

func (p *Player) logTraces() {
	log := &p.log
	if !p.last.logged {
		p.last.logged = true
		*log = stepLog{fadeFrom: log.fadeFrom}
	}
	if p.last.layer == 0 {
		log.moved = p.RootMotion()
	}
	log.crossed = p.tracedEvents(log.crossed, log.add)
}

func (l *stepLog) add(f firing) {
	i := int(l.count) % len(l.events)
	if i == 0 && l.count > 0 {
		l.earlier = &logChunk{l.events, l.earlier}
	}
	l.events[i] = f
	l.count++
}
