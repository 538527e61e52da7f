package graph

import (
	"slices"

	"github.com/ebitenvat/vat/internal/pose"
)

// Pose writes the current pose to dst, with its layers, aims and morph weights.
// The zero Player's is empty.
func (p *Player) Pose(dst *Pose) {
	out := dst.content()
	out.Reset()
	g, t := p.graph, &p.base
	if g == nil {
		return
	}
	switch n := &g.nodes[t.current.node]; {
	case t.fadingCount > 0 || !n.lone && !n.line:
		p.blendBase(out)
	case n.lone:
		t.current.write(&out.Resize(1)[0], &n.first, t.current.phase, 1)
	default:
		a, b, f := between(n.root.knots, p.numbers.float(n.root.x))
		if t.current.write(&out.Resize(1)[0], &a.leaf, a.phase(t.current.phase, t.clock), float32(1-f)); float32(f) > 0 {
			t.current.write(&out.Resize(2)[1], &b.leaf, b.phase(t.current.phase, t.clock), float32(f))
		}
	}
	if p.layerCount > 0 {
		p.blendLayers(out)
	}
	if p.controlled {
		p.controls.apply(p.rig(), out)
	}
}

func (p *Player) blendBase(dst *pose.Pose) {
	r := p.runner(0)
	dst.Resize(r.blend(dst.Resize(PoseCapacity)))
	for i := range r.playing() {
		if n := &p.graph.nodes[r.playback(i).node]; !n.lone && !n.line {
			r.addUnseen(dst, i, n)
		}
	}
}

// addUnseen adds the clips that dst lacks of playback i, whose node is n.
func (r runner) addUnseen(dst *pose.Pose, i int, n *node) {
	var s source
	r.source(&s, i, r.untilPivot())
	// The entries of one state are in the order of its leaves, unless squeezed.
	seen := dst.Entries()
	for len(seen) > 0 && seen[0].State != s.state {
		seen = seen[1:]
	}
	for i := range n.leaves {
		if l := &n.leaves[i]; len(seen) > 0 && seen[0].State == s.state && seen[0].Clip == l.clip {
			seen = seen[1:]
		} else if e := dst.AddUnseen(); e != nil {
			s.write(e, l, 0)
		}
	}
}

func (p *Player) blendLayers(dst *pose.Pose) {
	if p.rig() == nil {
		p.misuse(lacksSkeleton, p.graph.machines[1].name)
		return
	}
	for i := range p.layerCount {
		r := p.runner(i + 1)
		shown := float32(r.shown())
		switch n := r.node(); {
		case shown == 0 || r.fadingCount == 0 && n.root.kind == noClip:
		case r.fadingCount == 0 && n.lone:
			var e [1]pose.Entry
			r.current.write(&e[0], &n.first, r.current.phase, 1)
			r.machine.addLayer(dst, shown, e[:])
		default:
			r.blendLayer(dst, shown)
		}
	}
}

func (m *machine) addLayer(dst *pose.Pose, weight float32, entries []pose.Entry) {
	l := dst.AddLayer(m.mask, weight, m.additive, entries...)
	l.ModelSpace, l.Reference = m.modelSpace, m.reference
}

// blendLayer takes the share of states without clips off the layer's weight.
func (r runner) blendLayer(dst *pose.Pose, shown float32) {
	var buffer [pose.MaxLayerEntries]pose.Entry
	count := r.blend(buffer[:])
	var total, empty float64
	for i := range buffer[:count] {
		total += float64(buffer[i].Weight)
	}
	for i := range buffer[:count] {
		buffer[i].Weight = float32(float64(buffer[i].Weight) / total)
	}
	for i := range r.playing() {
		if r.p.graph.nodes[r.playback(i).node].root.kind == noClip {
			empty += r.weight(i, r.fadeElapsed)
		}
	}
	if shown = float32(float64(shown) * (1 - empty)); shown > 0 && count > 0 {
		r.machine.addLayer(dst, shown, buffer[:count])
		if empty > 0 && !r.machine.additive {
			r.fadeWithBase(dst)
		}
	}
}

// fadeWithBase gives the base the pivot of the last layer's fade, unless it has one already.
func (r runner) fadeWithBase(dst *pose.Pose) {
	p, layers := r.p, dst.Layers()
	for i := range layers {
		if p.base.fadingCount > 0 || layers[i].FadesWithBase {
			return
		}
	}
	layers[len(layers)-1].FadesWithBase = true
	var s source
	base, entries := p.runner(0), dst.WithUnseen()
	base.source(&s, 0, r.untilPivot())
	for i := range entries {
		e, leaves := &entries[i], base.node().leaves
		s.write(e, &leaves[slices.IndexFunc(leaves, func(l leaf) bool { return l.clip == e.Clip })], e.Weight)
	}
}

// write makes e the entry of one of b's clips, outside a fade.
func (b *playback) write(e *pose.Entry, l *leaf, phase float64, weight float32) {
	e.Clip, e.Seconds, e.Weight, e.Mirror, e.State, e.Ahead = l.clip, float32(phase*l.length), weight, b.has(mirrored), 0, 0
}

// source is what the entries of one playback share.
type source struct {
	playback
	clock                  float64
	phaseAhead, clockAhead float64 // from now to the fade's pivot
	state                  uint8
}

// source describes playback i, for a pivot that is some seconds ahead.
func (r runner) source(s *source, i int, untilPivot float64) {
	s.playback, s.clock, s.phaseAhead, s.clockAhead, s.state = *r.playback(i), r.clock, 0, 0, uint8(i)
	if untilPivot == 0 {
		return
	}
	n := &r.p.graph.nodes[s.node]
	if s.phaseAhead = float64(untilPivot * r.p.rate(n)); !s.has(looping) {
		s.phaseAhead = min(max(s.phaseAhead, -s.phase), 1-s.phase)
	}
	if n.clocked {
		s.clockAhead = untilPivot * r.p.directed(n.currentSpeed(&r.p.numbers))
	}
}

// untilPivot returns the seconds until the moment at which a fade's joints take
// their shorter ways. That is its middle. If it interrupted another fade, it is its
// start, where the joints are likeliest to be going those ways already. Outside a fade it is 0.
func (t *track) untilPivot() float64 {
	if t.fadingCount > 1 {
		return -t.fadeElapsed
	}
	return float64(t.fadeDuration/2) - t.fadeElapsed
}

func (s *source) write(e *pose.Entry, l *leaf, weight float32) {
	s.playback.write(e, l, l.phase(s.phase, s.clock), weight)
	if e.State, e.Ahead = s.state, float32(s.phaseAhead*l.length); l.ownClock {
		e.Ahead = float32(s.clockAhead)
	}
}

// put appends an entry to dst[:count] if it has a weight, and returns the new
// count. It counts entries beyond the end of dst too.
func (s *source) put(dst []pose.Entry, count int, l *leaf, weight float32) int {
	if !(weight > 0) {
		return count
	}
	if count < len(dst) {
		s.write(&dst[count], l, weight)
	}
	return count + 1
}

// blend writes the track's clips to dst, and returns how many there are.
func (r runner) blend(dst []pose.Entry) (count int) {
	var s source
	for i := range r.playing() {
		r.source(&s, i, r.untilPivot())
		switch n, weight := &r.p.graph.nodes[s.node], r.weight(i, r.fadeElapsed); {
		case n.lone:
			count = s.put(dst, count, &n.first, float32(weight))
		case n.line:
			a, b, t := between(n.root.knots, r.p.numbers.float(n.root.x))
			count = s.put(dst, count, &a.leaf, float32(weight*(1-t)))
			count = s.put(dst, count, &b.leaf, float32(weight*t))
		case n.root.kind != noClip:
			var weights leafWeights
			n.root.weigh(&weights, &r.p.numbers, weight)
			for j := range n.leaves {
				count = s.put(dst, count, &n.leaves[j], weights[j])
			}
		}
	}
	if count > len(dst) {
		return r.squeeze(dst)
	}
	return count
}

// squeeze fits a blend of too many clips into dst. Dropping the lightest would
// jump whenever two clips swapped rank, so each clip instead fades out as its
// rank nears that of the first one left out.
func (r runner) squeeze(dst []pose.Entry) (count int) {
	room := len(dst)
	var buffer [PoseCapacity + 1]struct {
		pose.Entry
		rank float64
	}
	best := buffer[:room+1]
	for i := range r.playing() {
		var s source
		var weights leafWeights
		r.source(&s, i, r.untilPivot())
		n := &r.p.graph.nodes[s.node]
		n.root.weigh(&weights, &r.p.numbers, r.weight(i, r.fadeElapsed))
		for j := range n.leaves {
			// The bias parts equal weights, which would otherwise all fade together.
			rank := float64(weights[j]) / float64(16+j)
			at := len(best)
			for at > 0 && best[at-1].rank < rank {
				at--
			}
			if at < len(best) {
				copy(best[at+1:], best[at:])
				best[at].rank = rank
				s.write(&best[at].Entry, &n.leaves[j], weights[j])
			}
		}
	}
	var kept [PoseCapacity]float64
	var total float64
	for i := range room {
		if e := &best[i]; e.rank > 0 {
			margin := 1 - best[room].rank/e.rank
			kept[i] = float64(float64(e.Weight) * min(4*margin, 1))
			total += kept[i]
		}
	}
	if total == 0 {
		kept[0], total = 1, 1
	}
	for i := range room {
		if best[i].Weight = float32(kept[i] / total); best[i].Weight > 0 {
			dst[count] = best[i].Entry
			count++
		}
	}
	return count
}
