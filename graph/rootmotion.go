package graph

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/pose"
)

// RootMotion returns how far the last step moved the character, in model space as
// that was before the step: the weighted sum over the clips whose root motion was
// extracted. The game turns and scales it as it does the character, and adds it to
// the position. Layers have no part in it.
func (p *Player) RootMotion() mgl32.Vec3 { return p.travel().Vec3() }

// RootRotation returns how far the last step turned the character about +Y, in
// radians. The game moves by [Player.RootMotion], and then adds this to its yaw.
func (p *Player) RootRotation() float64 { return float64(float32(p.travel().Turn)) }

func (p *Player) travel() (sum pose.Travel) {
	if log := &p.log; p.last.logged {
		sum = pose.Travel{X: float64(log.moved[0]), Y: float64(log.moved[1]), Z: float64(log.moved[2]), Turn: float64(log.turned)}
	}
	if p.last.traced && p.last.layer == 0 && p.graph.reports {
		facing := sum.Turn
		for i := range p.base.playing() {
			p.addTravel(&sum, i, facing)
		}
	}
	return sum
}

// addTravel adds playback i's share of the traced stretch, before which the step had turned to facing.
func (p *Player) addTravel(sum *pose.Travel, i int, facing float64) {
	b, t := p.base.playback(i), p.traceOf(i)
	n := &p.graph.nodes[b.node]
	if !n.travels {
		return
	}
	// Weights change linearly, so the mean is the one half way through the
	// movement, which for a held clip may end before the stretch does.
	middle := 0.5
	if !b.has(looping) && t.delta != 0 {
		middle = float64(min((b.phase-t.from)/t.delta, 1) * 0.5)
	}
	var weights leafWeights
	fade := p.tracedWeight(i, middle)
	n.root.weigh(&weights, &p.numbers, fade)
	for j := range n.leaves {
		l := &n.leaves[j]
		clip := &p.graph.clips[l.clip]
		if weights[j] == 0 || len(clip.RootMotion) == 0 {
			continue
		}
		var ownLength float64
		if l.ownClock {
			ownLength = l.length
		}
		moved := clip.travel(p.movement(i, ownLength))
		if b.has(mirrored) {
			moved = moved.Mirrored(p.graph.mirror())
		}
		// A half turn must end facing backward, so fades take nothing from a single turn unless they interrupt it.
		if !b.has(looping) && (i == 0 || b.has(finishing)) {
			moved.Turn /= fade
		}
		*sum = sum.Plus(moved.Turned(facing), float64(weights[j]))
	}
}

// travel returns the root motion of a movement, as the character sees it at the start.
func (c *Clip) travel(m movement) pose.Travel {
	from, to := c.rootAt(m.from), c.rootAt(m.to)
	if m.laps == 0 {
		return to.Since(from)
	}
	first, last := c.root(0), c.root(len(c.RootMotion)-1)
	if len(c.RootRotation) == 0 {
		return to.Since(from).Plus(last.Since(first), m.laps)
	}
	return last.Since(first).Repeated(m.laps).Then(to.Since(first)).Since(from.Since(first))
}

func (c *Clip) root(frame int) pose.Travel {
	v := &c.RootMotion[frame]
	root := pose.Travel{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
	if len(c.RootRotation) > 0 {
		root.Turn = float64(c.RootRotation[frame])
	}
	return root
}

func (c *Clip) rootAt(phase float64) pose.Travel {
	frame, fraction := c.Locate(phase * c.Duration)
	a, b := c.root(frame), c.root(min(frame+1, len(c.RootMotion)-1))
	return a.Plus(b.Plus(a, -1), float64(fraction))
}
