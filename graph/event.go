package graph

import (
	"cmp"
	"slices"
)

// maxStepEvents is the most events that one step gives. [Player.Err] reports a step with more.
const maxStepEvents = 1 << 14

// eventSlack forgives, in seconds, the rounding of a clip's duration that was copied into an event.
const eventSlack = 1e-3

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
	name       string
	clips      []int32 // all that have an event of that name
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
			marks[j] = mark{end: e.Duration, name: e.Name, clips: c.graph.events[e.Name], event: uint16(j), leaf: uint8(i)}
			if end := e.Time + e.Duration; l.length > 0 {
				if end < l.length+eventSlack { // or it would be open for a moment at the start of a loop
					end = min(end, l.length)
				}
				marks[j].phase, marks[j].end = min(e.Time/l.length, 1), end/l.length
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
// next step, it gives the same ones again. A window is given once, at its time.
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
	start := len(dst)
	if p.eachRecord(emit); p.last.traced {
		p.tracedEvents(max(maxStepEvents-(len(dst)-start), 0), emit)
	}
	return dst
}

func (g *Graph) fired(r record) FiredEvent {
	n := &g.nodes[r.node]
	clip := n.leaves[r.leaf].clip
	return FiredEvent{g.clips[clip].Events[r.index], n.name, g.machines[r.layer].name, int(clip), r.weight, r.mirror}
}

// InEvent reports whether a window of that name is open: a clip is at or after the
// event's time, and within its duration. It counts the same states and clips as
// [Player.AppendEvents], so an interruption closes a window. So does the end of a
// clip that does not loop. A name that no clip has sets [Player.Err].
func (p *Player) InEvent(name string) bool {
	if p.graph == nil || p.graph.events[name] == nil {
		p.misuse(badEvent, name)
		return false
	}
	for layer := range 1 + p.layerCount {
		r := p.runner(layer)
		for i := range r.playing() {
			if b := r.playback(i); (i == 0 || b.has(finishing)) && !p.holds(b) && r.isOpen(b, name) {
				return true
			}
		}
	}
	return false
}

func (r runner) isOpen(b *playback, name string) bool {
	for _, lane := range r.p.graph.nodes[b.node].lanes {
		phase := b.phase
		if lane.length > 0 {
			_, phase = wrap(r.clock / lane.length)
		}
		for i := range lane.marks {
			if m := &lane.marks[i]; m.name == name && m.covers(phase, b.has(looping)) && r.share(b, m) > 0 {
				return true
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

// alsoIn reports whether a clip has an event of m's name.
func (m *mark) alsoIn(clip int32) bool {
	_, found := slices.BinarySearch(m.clips, clip)
	return found
}

// share returns the weight of m's clip in b, times that of the layer. It is 0 if a heavier
// clip of b has an event of the same name, or if those that do hardly show. A tie goes to the first.
func (r runner) share(b *playback, m *mark) float64 {
	const tie = 1e-6   // more than the rounding of a float32
	const faint = 0.05 // so that footsteps end while a speed eases toward 0
	n := &r.p.graph.nodes[b.node]
	var weights leafWeights
	n.root.weigh(&weights, &r.p.numbers, 1)
	own, margin := float64(weights[m.leaf]), -tie
	all := own
	for i := 0; own > 0 && i < len(n.leaves); i++ {
		if i == int(m.leaf) {
			margin = tie
		} else if w := float64(weights[i]); w > 0 && m.alsoIn(n.leaves[i].clip) {
			if all += w; w > own+margin {
				return 0
			}
		}
	}
	if all < faint {
		return 0
	}
	return float64(own * r.shown())
}
