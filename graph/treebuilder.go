package graph

import (
	"cmp"
	"math"
	"slices"
)

// treeBuilder checks and compiles the motions of one state.
type treeBuilder struct {
	*checker
	node *node
	seen int  // motions that end a branch, valid or not
	full bool // a limit was passed, so the rest is skipped
}

func (b *treeBuilder) build(at place, def *Motion) motion {
	if b.motions++; b.motions > maxMotions {
		b.full = true
		if b.motions == maxMotions+1 {
			b.fail(at, "the graph has more than %d motions in all", maxMotions)
		}
		return motion{}
	}
	if len(def.Motions) == 0 {
		return b.buildClip(at, def)
	}
	if def.Clip != "" {
		b.fail(at.key("clip"), "has both a clip and motions; remove one of them")
	}
	return b.buildTree(at, def)
}

func (b *treeBuilder) buildClip(at place, def *Motion) motion {
	if b.seen++; b.seen > maxTreeClips {
		b.full = true
		b.fail(at, "the state's tree has more than the limit of %d clips", maxTreeClips)
		return motion{}
	}
	clip, ok := b.graph.clipByName[def.Clip]
	switch {
	case len(def.Blend) > 0:
		b.fail(at.key("blend"), "has a blend but no motions")
	case !ok && def.Clip == "":
		b.fail(at, "has neither a clip nor motions")
	case !ok:
		b.findClip(at.key("clip"), def.Clip)
	}
	b.node.leaves = append(b.node.leaves, b.graph.leaf(clip))
	return motion{kind: oneClip, leaf: uint8(len(b.node.leaves) - 1)}
}

func (b *treeBuilder) buildTree(at place, def *Motion) motion {
	if len(at.Motions) == maxTreeDepth {
		b.full = true
		b.fail(at.key("motions"), "trees nest deeper than the limit of %d", maxTreeDepth)
		return motion{}
	}
	m := b.buildAxes(at, def.Blend)
	for i := 0; i < len(def.Motions) && !b.full; i++ {
		childAt, childDef := at.motion(i), &def.Motions[i]
		child := b.build(childAt, childDef)
		if len(def.Blend) == 0 {
			b.placeByWeight(childAt, &child, childDef, i == 0)
		} else if len(def.Blend) <= 2 {
			b.placeByPosition(childAt, &child, childDef, len(def.Blend), m.children)
		}
		m.children = append(m.children, child)
	}
	if len(b.problems) > 0 {
		return motion{}
	}
	if m.kind == tree1D {
		m.knots = makeKnots(m.children)
	}
	if m.kind == tree2D {
		setBands(m.children)
	}
	return m
}

func (b *treeBuilder) buildAxes(at place, blend []string) motion {
	slot := func(i int) uint8 { return b.floatSlot(at.item("blend", i), blend[i]) }
	switch len(blend) {
	case 0:
		return motion{kind: treeDirect}
	case 1:
		return motion{kind: tree1D, x: slot(0)}
	case 2:
		return motion{kind: tree2D, x: slot(0), y: slot(1)}
	}
	b.fail(at.key("blend"), "blend names %d parameters; a tree takes one or two", len(blend))
	return motion{}
}

func (b *treeBuilder) placeByWeight(at place, m *motion, def *Motion, first bool) {
	switch {
	case len(def.At) > 0:
		b.fail(at.key("at"), "has a position, but its tree has no blend; name the parameter in blend")
	case def.Weight != "":
		m.weighted, m.weightSlot = true, b.floatSlot(at.key("weight"), def.Weight)
	case !first:
		b.fail(at.key("weight"), "needs a weight parameter, as its tree has no blend")
	}
}

func (b *treeBuilder) placeByPosition(at place, m *motion, def *Motion, axes int, siblings []motion) {
	m.at.x = math.NaN() // equal to no sibling, if the position is refused
	if def.Weight != "" {
		b.fail(at.key("weight"), "has a weight, which only a tree without a blend uses")
	}
	at = at.key("at")
	if len(def.At) != axes {
		b.fail(at, "at must hold %s, as its tree is %dD", [...]string{1: "one number", 2: "two numbers"}[axes], axes)
		return
	}
	var position [2]float64
	for i, v := range def.At {
		if !b.within(at, v, -1e30, 1e30) {
			return
		}
		position[i] = float64(float32(v)) // as a parameter is, so that it can be met exactly
	}
	m.at = point{position[0], position[1]}
	if i := slices.IndexFunc(siblings, func(s motion) bool { return s.at == m.at }); i >= 0 {
		b.fail(at, "is at the same position as motion %d", i+1)
	}
}

// makeKnots also sorts the children.
func makeKnots(children []motion) []knot {
	slices.SortFunc(children, func(a, b motion) int { return cmp.Compare(a.at.x, b.at.x) })
	knots := make([]knot, len(children))
	for i := range children {
		knots[i] = knot{at: children[i].at.x, child: i}
		if i > 0 {
			// Rounding down keeps the far side's weight from going negative.
			knots[i-1].slope = math.Nextafter(1/(knots[i].at-knots[i-1].at), 0)
		}
	}
	return knots
}

func setBands(children []motion) {
	square := func(b band) float64 { return float64(b.x*b.x) + float64(b.y*b.y) }
	for i := range children {
		m := &children[i]
		for j := range children {
			if j != i {
				d := band{children[j].at.x - m.at.x, children[j].at.y - m.at.y}
				m.bands = append(m.bands, band{d.x / square(d), d.y / square(d)})
			}
		}
		// The nearest siblings are the likeliest to rule a motion out early.
		slices.SortFunc(m.bands, func(a, b band) int { return cmp.Compare(square(b), square(a)) })
	}
}
