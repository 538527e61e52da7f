package graph

import "github.com/ebitenvat/vat/internal/pose"

// Pose writes the current pose to dst. The zero Player's is empty.
func (p *Player) Pose(out *Pose) {
	s, dst := &p.state, out.content()
	dst.Reset()
	if g := p.graph; g != nil && s.fadingCount == 0 {
		phase := s.current.phase
		switch n := &g.nodes[s.current.node]; {
		case n.lone:
			dst.Add(n.first.entry(phase, 1))
			return
		case n.line:
			a, b, t := between(n.root.knots, s.numbers.float(n.root.x))
			dst.Add(a.entry(phase, float32(1-t)))
			dst.Add(b.entry(phase, float32(t)))
			return
		}
	}
	p.blend(dst)
}

func (l *leaf) entry(phase float64, weight float32) pose.Entry {
	return pose.Entry{Clip: l.clip, Seconds: float32(phase * l.length), Weight: weight}
}

func (p *Player) blend(dst *pose.Pose) {
	dst.Reset()
	if p.graph == nil {
		return
	}
	s := &p.state
	for i := range s.layers() {
		l := s.layer(i)
		weight := s.weight(i, s.fadeElapsed)
		switch n := &p.graph.nodes[l.node]; {
		case n.lone:
			dst.Add(n.first.entry(l.phase, float32(weight)))
		case n.line:
			a, b, t := between(n.root.knots, s.numbers.float(n.root.x))
			dst.Add(a.entry(l.phase, float32(weight*(1-t))))
			dst.Add(b.entry(l.phase, float32(weight*t)))
		default:
			var weights leafWeights
			n.root.weigh(&weights, &s.numbers, weight)
			for j := range n.leaves {
				dst.Add(n.leaves[j].entry(l.phase, weights[j]))
			}
		}
	}
	if dst.Overfull() {
		p.squeeze(dst)
	}
}

// squeeze fits a blend of too many clips into dst. Dropping the lightest would
// jump whenever two clips swapped rank, so each clip instead fades out as its
// rank nears that of the first one left out.
func (p *Player) squeeze(dst *pose.Pose) {
	s := &p.state
	var best [PoseCapacity + 1]struct {
		pose.Entry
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
				best[at].Entry, best[at].rank = n.leaves[j].entry(l.phase, weights[j]), rank
			}
		}
	}
	var kept [PoseCapacity]float64
	var total float64
	for i := range kept {
		if e := &best[i]; e.rank > 0 {
			margin := 1 - best[PoseCapacity].rank/e.rank
			kept[i] = float64(float64(e.Weight) * min(4*margin, 1))
			total += kept[i]
		}
	}
	if total == 0 {
		kept[0], total = 1, 1
	}
	dst.Reset()
	for i, weight := range kept {
		best[i].Weight = float32(weight / total)
		dst.Add(best[i].Entry)
	}
}
