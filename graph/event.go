package graph

import (
	"cmp"
	"slices"
)

// maxStepEvents is the most events that one step crosses, counting those of a
// blend tree's clips that have no weight. [Player.Err] reports a step with more.
const maxStepEvents = 1 << 14

// maxClipEvents lets a record be small.
const maxClipEvents = 1 << 16

// FiredEvent is an [Event] that a step crossed.
type FiredEvent struct {
	Event
	// State names the state that plays the event's clip, or the clip if Play chose that.
	State string
	// Layer names the state's layer. It is empty for the base.
	Layer string
	// Clip is the index of the event's clip.
	Clip int
	// Weight is the clip's share of the pose at that moment, or in a layer, its
	// share of the joints that the layer moves. It is 0 for an event at the very
	// start of a fade in.
	Weight float32
	// Mirror says that the clip plays with left and right exchanged.
	Mirror bool
}

// mark is an event of one of a node's clips. It is open from phase until end.
type mark struct {
	phase, end float64
	event      uint16
	leaf       uint8
}

// lane is the marks, in order, that one clock passes: the node's phase, or the
// own clock of one of its clips.
type lane struct {
	marks  []mark
	length float64 // of the clip with its own clock; otherwise 0
}

func (c *checker) compileLanes(at place, n *node) {
	var shared []mark
	for i, l := range n.leaves {
		events := c.graph.clips[l.clip].Events
		if c.marks > maxMarks {
			return
		}
		if c.marks += len(events); c.marks > maxMarks || len(events) > maxClipEvents {
			c.fail(at, "too many events: a clip may have %d, and all uses of all clips %d", maxClipEvents, maxMarks)
			return
		}
		marks := make([]mark, len(events))
		for j, e := range events {
			marks[j] = mark{end: e.Duration, event: uint16(j), leaf: uint8(i)}
			if l.length > 0 {
				marks[j].phase, marks[j].end = min(e.Time/l.length, 1), (e.Time+e.Duration)/l.length
			}
		}
		if l.ownClock {
			n.addLane(marks, l.length)
		} else {
			shared = append(shared, marks...)
		}
	}
	n.addLane(shared, 0)
}

func (n *node) addLane(marks []mark, length float64) {
	if len(marks) > 0 {
		slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.phase, b.phase) })
		n.lanes = append(n.lanes, lane{marks, length})
	}
}

// AppendEvents appends the events of the last step that the game should act on:
// those of each layer in order, from the top layer down to the base. Until the
// next step, it gives the same ones again. A window is there once, when it opens.
//
// Where the clips of a blend tree have events of one name, only those of the
// heaviest clip are given. A state that was interrupted gives none while it fades
// out, and neither does a layer whose weight is 0.
func (p *Player) AppendEvents(dst []FiredEvent) []FiredEvent {
	if p.graph == nil || !p.graph.reports {
		return dst
	}
	emit := func(r record) {
		if !r.change {
			dst = append(dst, p.graph.fired(r))
		}
	}
	var crossed int32
	if p.last.logged {
		start := len(dst)
		p.log.backward(emit)
		slices.Reverse(dst[start:])
		crossed = p.log.crossed
	}
	if p.last.traced {
		p.tracedEvents(crossed, emit)
	}
	return dst
}

func (g *Graph) fired(r record) FiredEvent {
	n := &g.nodes[r.node]
	clip := n.leaves[r.leaf].clip
	return FiredEvent{g.clips[clip].Events[r.index], n.name, g.machines[r.layer].name, int(clip), r.weight, r.mirror}
}

// InEvent reports whether an event of that name is open: the base, or a layer that
// shows, is at or after its time, and within its duration. It counts the same
// states and clips as [Player.AppendEvents], so an interruption closes a window.
// A name that no clip has sets [Player.Err].
func (p *Player) InEvent(name string) bool {
	for i := range 1 + p.layerCount {
		if (Layer{p, i}).InEvent(name) {
			return true
		}
	}
	return false
}

// InEvent is [Player.InEvent] for this layer alone.
func (l Layer) InEvent(name string) bool {
	r, ok := l.runner()
	if !ok {
		return false
	}
	if !l.p.graph.hasEvent[clipEvent{anyClip, name}] {
		l.p.misuse(badEvent, name)
		return false
	}
	for i := range r.playing() {
		if b := r.playback(i); (i == 0 || b.has(finishing)) && r.isOpen(b, name) {
			return r.shown() > 0
		}
	}
	return false
}

func (r runner) isOpen(b *playback, name string) bool {
	g := r.p.graph
	n := &g.nodes[b.node]
	for _, lane := range n.lanes {
		phase, loops := b.phase, b.has(looping)
		if lane.length > 0 {
			if b != &r.current {
				continue
			}
			_, phase = wrap(r.clock / lane.length)
		}
		for i := range lane.marks {
			if m := &lane.marks[i]; m.covers(phase, loops) && g.eventName(n, m) == name {
				var weights leafWeights
				if n.root.weigh(&weights, &r.p.numbers, 1); g.leads(n, &weights, m) {
					return true
				}
			}
		}
	}
	return false
}

func (m *mark) covers(phase float64, loops bool) bool {
	if phase += tolerance; loops && phase < m.phase {
		phase++
	}
	return phase >= m.phase && phase < m.end
}

// clipEvent says that a clip has an event of some name.
type clipEvent struct {
	clip int32
	name string
}

// anyClip stands in a clipEvent for all of the model's clips.
const anyClip = -1

func (g *Graph) eventName(n *node, m *mark) string {
	return g.clips[n.leaves[m.leaf].clip].Events[m.event].Name
}

// leads reports whether m's clip shows, and no other clip of n with an event of
// the same name outweighs it. A tie goes to the first.
func (g *Graph) leads(n *node, weights *leafWeights, m *mark) bool {
	const tie = 1e-6 // more than the rounding of a float32
	own, margin := float64(weights[m.leaf]), -tie
	for i := 0; own > 0 && i < len(n.leaves); i++ {
		if i == int(m.leaf) {
			margin = tie
		} else if w := float64(weights[i]); w > 0 && w > own+margin && g.hasEvent[clipEvent{n.leaves[i].clip, g.eventName(n, m)}] {
			return false
		}
	}
	return own > 0
}
