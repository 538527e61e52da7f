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

// find returns the named node, or records why not.
func (r runner) find(name string) (uint16, bool) {
	if r.node().name == name {
		return r.current.node, true
	}
	i, ok := r.machine.find(r.p.graph, name)
	if !ok {
		r.p.misuse(badName, name)
		r.p.errLayer = r.layer
	}
	return i, ok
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
