package graph

import (
	"math"
	"slices"
)

// node is a compiled state, or a clip that Play can use as one.
type node struct {
	// rate is the phase gained per second, unless varies is set.
	rate   float64
	varies bool
	// lone is set if the node is one clip, and line if it is a 1D tree of clips
	// that all have a length. Both have fast paths.
	lone, line   bool
	even         bool // all clips have one length
	travels      bool // some clip has root motion
	clocked      bool // some clip keeps its own clock
	clockReports bool // such a clip has events or root motion
	traits       traits
	scaled       bool // by the parameter in speedSlot
	speedSlot    uint8
	speed        float64
	watch        watch // of exits
	exits        []transition

	first  leaf // leaves[0]
	root   motion
	leaves []leaf
	lanes  []lane
	name   string
	tags   []string

	longestOwn float64 // of the clips that keep their own clock
}

// leaf is a use of a clip in a node.
type leaf struct {
	clip     int32
	ownClock bool
	length   float64 // 0 for a pose
	// say is the clip's weight in the node's mean length, and span that times the length which it asks for.
	say, span float64
}

// shortestClip keeps a rate finite: anything shorter is a pose.
const shortestClip = 1e-9

func (c *checker) compileState(i int, def *StateDefinition) {
	m := c.machine
	at := c.scope.element("state", i, "state", def.Name)
	n := &m.states[i]
	n.name, n.speed, n.tags = def.Name, 1, slices.Clip(slices.Clone(def.Tags))
	for _, tag := range def.Tags {
		c.graph.tags[tag] = true
	}
	if n.traits = n.traits.with(mirrored, def.Mirror); def.Mirror && c.graph.mirror() == nil {
		c.fail(at.key("mirror"), "%s", c.graph.whyNoMirror())
	}
	switch _, taken := m.stateByName[def.Name]; {
	case def.Name == "" || def.Name == AnyState:
		c.fail(at.key("name"), "a state needs a name other than %q and %q", "", AnyState)
	case taken:
		c.fail(at.key("name"), "duplicate name; another state has it already")
	default:
		m.stateByName[def.Name] = m.first + uint16(i)
	}
	if def.Speed != nil && c.within(at.key("speed"), *def.Speed, -maxSpeed, maxSpeed) {
		n.speed = *def.Speed
	}
	if def.SpeedParameter != "" {
		n.scaled, n.speedSlot = true, c.floatSlot(at.key("speed_parameter"), def.SpeedParameter)
	}
	if c.scope.Layer > 0 && def.Clip == "" && len(def.Motions)+len(def.Blend) == 0 {
		n.root.kind, n.even = noClip, true
		return
	}
	tree := treeBuilder{checker: c, node: n}
	n.root = tree.build(at, &Motion{Clip: def.Clip, Blend: def.Blend, Motions: def.Motions})
	c.finishNode(at, n, def.Loop)
}

func (c *checker) compileClipNode(clip int) {
	g := c.graph
	n := &g.nodes[g.clipNode(clip)]
	n.name, n.speed = g.clips[clip].Name, 1
	n.leaves = []leaf{g.leaf(clip)}
	c.finishNode(place{}.element("clips", clip, "clip", n.name), n, nil)
}

func (g *Graph) leaf(clip int) leaf {
	l := leaf{clip: int32(clip)}
	if d := g.clips[clip].Duration; d >= shortestClip {
		l.length = d
	}
	return l
}

// finishNode derives the rest of a node from its tree. loop may be nil.
func (c *checker) finishNode(at place, n *node, loop *bool) {
	if len(n.leaves) == 0 {
		return
	}
	n.first = n.leaves[0]
	n.lone = len(n.leaves) == 1
	n.line = n.root.kind == tree1D && len(n.root.children) == len(n.leaves) && !n.lone
	n.even = true
	for i, l := range n.leaves {
		clip := &c.graph.clips[l.clip]
		n.traits = n.traits.with(looping, n.traits.has(looping) || clip.Loop)
		n.travels = n.travels || len(clip.RootMotion) > 0
		n.even = n.even && l.length == n.first.length
		n.line = n.line && l.length > 0 && n.root.children[i].kind == oneClip
	}
	if loop != nil {
		n.traits = n.traits.with(looping, *loop)
	}
	c.setStrides(n)
	if n.line {
		for i := range n.root.knots {
			n.root.knots[i].leaf = n.leaves[n.root.children[i].leaf]
		}
	}
	n.varies = !n.even || n.scaled
	n.rate = perSecond(n.speed, n.first.length)
	c.compileLanes(at, n)
}

// perSecond keeps the sign of speed even when the result is zero.
func perSecond(speed, length float64) float64 {
	if length == 0 {
		return speed * 0
	}
	return speed / length
}

// currentRate returns the phase gained per second.
func (n *node) currentRate(v *numbers) float64 {
	if n.varies {
		return n.varyingRate(v)
	}
	return n.rate
}

func (n *node) currentSpeed(v *numbers) float64 {
	if n.scaled {
		return n.speed * v.float(n.speedSlot)
	}
	return n.speed
}

func (n *node) varyingRate(v *numbers) float64 {
	if n.line {
		a, b, t := between(n.root.knots, v.float(n.root.x))
		return lineRate(n.currentSpeed(v), a, b, t)
	}
	return perSecond(n.currentSpeed(v), n.length(v))
}

// ahead measures a phase in the direction of play: it is 1-phase at a negative
// rate. Applying it twice gives the phase back.
func ahead(phase, rate float64) float64 {
	if math.Signbit(rate) {
		return 1 - phase
	}
	return phase
}
