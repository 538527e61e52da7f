package graph

// runner moves one of a player's tracks through its machine.
type runner struct {
	*track
	p       *Player
	machine *machine
	layer   uint8 // 0 is the base
}

func (p *Player) track(layer uint8) *track {
	if layer == 0 {
		return &p.base
	}
	return &p.layers[(layer-1)%MaxLayers]
}

func (p *Player) runner(layer uint8) runner {
	return runner{p.track(layer), p, &p.graph.machines[layer], layer}
}

func (r runner) node() *node { return &r.p.graph.nodes[r.current.node] }

// reset puts the track at the start of its default state.
func (r runner) reset() {
	start := r.machine.start
	*r.track = track{current: playback{node: start, traits: r.p.graph.nodes[start].traits}}
	if r.layer > 0 {
		r.strength = 1
	}
	r.rewind(0)
}

// rewind puts the current playback at offset from where it starts.
func (r runner) rewind(offset float64) {
	r.p.settle()
	if n := r.node(); n.even && n.first.length == 0 {
		r.current.phase = 0
	} else {
		r.current.phase = ahead(offset, r.p.rate(n))
	}
	r.current.fresh, r.played = true, offset
	if !r.clockShows() {
		r.seekClock()
	}
}

// find returns the node of a state or, failing that, of a clip. If there is none, it records why.
func (r runner) find(name string) (uint16, bool) {
	if r.p == nil {
		return 0, false
	}
	if r.node().name == name {
		return r.current.node, true
	}
	if i, ok := r.machine.stateByName[name]; ok {
		return i, true
	}
	clip, ok := r.p.graph.clipByName[name]
	if !ok {
		r.p.misuse(badName, name)
		r.p.errLayer = r.layer
	}
	return r.p.graph.clipNode(clip), ok
}

// holds reports whether b does not loop, and has reached the frame that it holds.
func (p *Player) holds(b *playback) bool {
	return !b.has(looping) && ahead(b.phase, p.rate(&p.graph.nodes[b.node])) == 1
}

// shown returns a layer's weight, which is 1 for the base.
func (r runner) shown() float64 {
	switch m := r.machine; {
	case r.layer == 0:
		return 1
	case m.weighted:
		return float64(float64(r.strength) * min(max(r.p.numbers.float(m.weightSlot), 0), 1))
	}
	return float64(r.strength)
}
