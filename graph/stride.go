package graph

import (
	"math"
	"slices"
)

// The clips of a tree share one phase, so that their feet stay in step. In a looping
// tree of which some clips stride, the others keep their own clock instead: a long
// idle neither slows the walk nor races with it. A track has one such clock, in seconds.

// setStrides decides how much say each of n's clips has in its length.
func (c *checker) setStrides(n *node) {
	speed := func(l leaf) float64 { return c.graph.clips[l.clip].Speed }
	first := slices.IndexFunc(n.leaves, func(l leaf) bool { return speed(l) > 0 && l.length > 0 })
	bySpeed := c.placedBySpeed(n, &n.root)
	for i := range n.leaves {
		switch l := &n.leaves[i]; {
		case first < 0 || !n.traits.has(looping) || n.even, speed(*l) > 0 && l.length > 0 && !bySpeed:
			// Poses have no say, or a walk blended with a standing pose would race as it faded.
			if l.length > 0 {
				l.say, l.span = 1, l.length
			}
		case speed(*l) > 0 && l.length > 0:
			// With this mean, the tree's speed is the weighted mean of the clips' speeds.
			l.say, l.span = speed(*l), float64(speed(*l)*l.length)
		default:
			// A trace of a say keeps the phase going while no clip that strides shows.
			l.say = float64(1e-12 * speed(n.leaves[first]))
			l.span, l.ownClock = float64(l.say*n.leaves[first].length), l.length > 0
			n.longestOwn = max(n.longestOwn, l.length)
			n.clocked = n.longestOwn > 0
			clip := &c.graph.clips[l.clip]
			n.clockReports = n.clockReports || len(clip.Events)+len(clip.RootMotion) > 0
		}
	}
}

// placedBySpeed reports whether the parameters of a tree, or of one within it, stand for a
// speed: its motions that stride are about as far from the origin as they are fast, in some unit.
func (c *checker) placedBySpeed(n *node, tree *motion) bool {
	least, most := math.Inf(1), 0.0
	for i := range tree.children {
		m := &tree.children[i]
		if c.placedBySpeed(n, m) {
			return true
		}
		if speed := c.speedOf(n, m); speed > 0 {
			unit := math.Sqrt(float64(m.at.x*m.at.x)+float64(m.at.y*m.at.y)) / speed
			least, most = min(least, unit), max(most, unit)
		}
	}
	return most > 0 && most < 1.25*least // forgives positions that were rounded
}

// speedOf returns the natural speed of a motion's first clip that strides, or 0.
func (c *checker) speedOf(n *node, m *motion) (speed float64) {
	if m.kind == oneClip {
		return c.graph.clips[n.leaves[m.leaf].clip].Speed
	}
	for i := 0; i < len(m.children) && speed == 0; i++ {
		speed = c.speedOf(n, &m.children[i])
	}
	return speed
}

// lineRate returns the phase that a line gains per second, t of the way from a to b.
func lineRate(speed float64, a, b *knot, t float64) float64 {
	return speed * (a.say + float64((b.say-a.say)*t)) / (a.span + float64((b.span-a.span)*t))
}

// phase returns where l is in its clip, given its node's phase and its track's clock.
func (l *leaf) phase(shared, clock float64) float64 {
	if l.ownClock {
		_, shared = wrap(clock / l.length)
	}
	return shared
}

// length is the mean of the clips' lengths, by their weights and their say.
func (n *node) length(v *numbers) float64 {
	if n.even {
		return n.first.length
	}
	var weights leafWeights
	n.root.weigh(&weights, v, 1)
	var sum, total float64
	for i := range n.leaves {
		sum += float64(float64(weights[i]) * n.leaves[i].span)
		total += float64(float64(weights[i]) * n.leaves[i].say)
	}
	if total == 0 {
		return 0
	}
	return sum / total
}

// seekClock moves the clock to where the current phase is in the longest clip that uses it.
func (r runner) seekClock() { r.clock = float64(r.current.phase * r.node().longestOwn) }

// clockShows reports whether a state that is fading out uses the clock, which must then go on.
func (r runner) clockShows() bool {
	return slices.ContainsFunc(r.fading[:r.fadingCount], func(b playback) bool { return r.p.graph.nodes[b.node].clocked })
}
