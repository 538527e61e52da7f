package graph

import "github.com/go-gl/mathgl/mgl32"

// RootMotion returns how far the last step moved the character, in model space:
// the weighted sum over the clips whose root motion was extracted. The game
// turns and scales it as it does the character, and adds it to the position.
// Layers have no part in it.
func (p *Player) RootMotion() mgl32.Vec3 {
	var sum [3]float64
	if p.last.logged {
		for k, v := range p.log.moved {
			sum[k] = float64(v)
		}
	}
	if p.last.traced && p.last.layer == 0 && p.graph.reports {
		for i := range p.base.playing() {
			p.addRootMotion(&sum, i)
		}
	}
	return mgl32.Vec3{float32(sum[0]), float32(sum[1]), float32(sum[2])}
}

func (p *Player) addRootMotion(sum *[3]float64, i int) {
	l, t := p.base.playback(i), p.traceOf(i)
	n := &p.graph.nodes[l.node]
	if !n.travels {
		return
	}
	laps := t.laps(l)
	// Weights change linearly, so the mean is the one half way through the
	// movement, which for a held clip may end before the stretch does.
	middle := 0.5
	if !l.loop && t.delta != 0 {
		middle = float64(min((l.phase-t.from)/t.delta, 1) * 0.5)
	}
	var weights leafWeights
	n.root.weigh(&weights, &p.numbers, p.tracedWeight(i, middle))
	for j, leaf := range n.leaves {
		clip := &p.graph.clips[leaf.clip]
		if weights[j] == 0 || len(clip.RootMotion) == 0 {
			continue
		}
		from, to := clip.displacement(t.from), clip.displacement(l.phase)
		first, last := clip.RootMotion[0], clip.RootMotion[len(clip.RootMotion)-1]
		for k := range sum {
			moved := to[k] - from[k] + float64(laps*(float64(last[k])-float64(first[k])))
			sum[k] += float64(moved * float64(weights[j]))
		}
	}
}

func (c *Clip) displacement(phase float64) (d [3]float64) {
	frame, fraction := c.Locate(phase * c.Duration)
	a, b := c.RootMotion[frame], c.RootMotion[min(frame+1, len(c.RootMotion)-1)]
	for k := range d {
		d[k] = float64(a[k]) + float64((float64(b[k])-float64(a[k]))*float64(fraction))
	}
	return d
}
