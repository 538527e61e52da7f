package graph

// Pose writes the current pose to dst. The zero Player's is empty.
func (p *Player) Pose(dst *Pose) {
	s := &p.state
	if g := p.graph; g != nil && s.fadingCount == 0 {
		phase := s.current.phase
		switch n := &g.nodes[s.current.node]; {
		case n.lone:
			dst.n, dst.entries[0] = 1, n.first.entry(phase, 1)
			return
		case n.line:
			a, b, t := between(n.root.knots, s.numbers.float(n.root.x))
			dst.n = 0
			dst.add(a.entry(phase, float32(1-t)))
			dst.add(b.entry(phase, float32(t)))
			return
		}
	}
	p.blend(dst)
}

func (l *leaf) entry(phase float64, weight float32) poseEntry {
	return poseEntry{l.clip, float32(phase * l.length), weight}
}

// add counts entries beyond the capacity, without storing them properly.
func (p *Pose) add(e poseEntry) {
	if e.weight > 0 {
		p.entries[uint32(p.n)%PoseCapacity] = e
		p.n++
	}
}

func (p *Player) blend(dst *Pose) {
	dst.n = 0
	if p.graph == nil {
		return
	}
	s := &p.state
	for i := range s.layers() {
		l := s.layer(i)
		weight := s.weight(i, s.fadeElapsed)
		switch n := &p.graph.nodes[l.node]; {
		case n.lone:
			dst.add(n.first.entry(l.phase, float32(weight)))
		case n.line:
			a, b, t := between(n.root.knots, s.numbers.float(n.root.x))
			dst.add(a.entry(l.phase, float32(weight*(1-t))))
			dst.add(b.entry(l.phase, float32(weight*t)))
		default:
			var weights leafWeights
			n.root.weigh(&weights, &s.numbers, weight)
			for j := range n.leaves {
				dst.add(n.leaves[j].entry(l.phase, weights[j]))
			}
		}
	}
	if dst.n > PoseCapacity {
		p.squeeze(dst)
	}
}

// squeeze fits a blend of too many clips into dst. Dropping the lightest would
// jump whenever two clips swapped rank, so each clip instead fades out as its
// rank nears that of the first one left out.
func (p *Player) squeeze(dst *Pose) {
	s := &p.state
	var best [PoseCapacity + 1]struct {
		poseEntry
		rank float64
	}
	for i := range s.layers() {
		l := s.layer(i)
		n := &p.graph.nodes[l.node]
		var weights leafWeights
		n.root.weigh(&weights, &s.numbers, s.weight(i, s.fadeElapsed))
		for j := range n.leaves {
			// The bias parts equal weights, which would otherwise all fade together.
			rank := float64(weights[j]) / float64(16+j)
			at := len(best)
			for at > 0 && best[at-1].rank < rank {
				at--
			}
			if at < len(best) {
				copy(best[at+1:], best[at:])
				best[at].poseEntry, best[at].rank = n.leaves[j].entry(l.phase, weights[j]), rank
			}
		}
	}
	var kept [PoseCapacity]float64
	var total float64
	for i := range kept {
		if e := &best[i]; e.rank > 0 {
			margin := 1 - best[PoseCapacity].rank/e.rank
			kept[i] = float64(float64(e.weight) * min(4*margin, 1))
			total += kept[i]
		}
	}
	if total == 0 {
		kept[0], total = 1, 1
	}
	dst.n = 0
	for i, weight := range kept {
		best[i].weight = float32(weight / total)
		dst.add(best[i].poseEntry)
	}
}
