// Package motion makes clips out of other clips.
package motion

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Func is a scene.Motion.
type Func func(seconds float64, p *scene.Pose)

// Sample calls f.
func (f Func) Sample(seconds float64, p *scene.Pose) { f(seconds, p) }

// Still returns a clip of no length that holds the rest pose.
func Still(s *scene.Scene, name string) scene.Clip {
	return scene.Clip{Name: name, Motion: Func(func(_ float64, p *scene.Pose) {
		copy(p.World, s.Rest.World)
		copy(p.Weights, s.Rest.Weights)
	})}
}

// At returns a new pose of a clip.
func At(s *scene.Scene, c scene.Clip, seconds float64) *scene.Pose {
	p := s.NewPose()
	c.Motion.Sample(seconds, p)
	return p
}

// Derived returns a motion that samples a clip of s, and lets derive make the result of that pose.
// The pose lasts until derive returns, which may change it.
func Derived(s *scene.Scene, c scene.Clip, derive func(seconds float64, from, p *scene.Pose)) scene.Motion {
	scratch := sync.Pool{New: func() any { return s.NewPose() }}
	return Func(func(seconds float64, p *scene.Pose) {
		from := scratch.Get().(*scene.Pose)
		defer scratch.Put(from)
		c.Motion.Sample(seconds, from)
		derive(seconds, from, p)
	})
}

// Place moves a whole pose.
func Place(p *scene.Pose, m mgl64.Mat4) {
	for i := range p.World {
		p.World[i] = m.Mul4(p.World[i])
	}
}

// Placed returns c with every pose moved by m.
func Placed(c scene.Clip, m mgl64.Mat4) scene.Clip {
	inner := c.Motion
	c.Motion = Func(func(seconds float64, p *scene.Pose) {
		inner.Sample(seconds, p)
		Place(p, m)
	})
	return c
}

// Excerpt returns a stretch of c. Past c's end, it holds the last pose.
func Excerpt(c scene.Clip, start, duration float64) scene.Clip {
	inner, end := c.Motion, c.Duration
	c.Duration = duration
	c.Motion = Func(func(seconds float64, p *scene.Pose) { inner.Sample(min(start+seconds, end), p) })
	return c
}

// Relative returns child in the space of parent, or the identity if a scale of zero has erased that space.
func Relative(parent, child mgl64.Mat4) mgl64.Mat4 {
	inverse := parent.Inv()
	if inverse == (mgl64.Mat4{}) {
		return mgl64.Ident4()
	}
	return inverse.Mul4(child)
}

// Local returns a node's world matrix in the space of another node, or as it is for -1.
func Local(world []mgl64.Mat4, parent, node int) mgl64.Mat4 {
	if parent < 0 {
		return world[node]
	}
	return Relative(world[parent], world[node])
}

// Edit changes each node's matrix relative to its parent, and carries the children along.
func Edit(s *scene.Scene, p *scene.Pose, edit func(node int, local mgl64.Mat4) mgl64.Mat4) {
	for node, n := range slices.Backward(s.Nodes) {
		p.World[node] = edit(node, Local(p.World, n.Parent, node))
	}
	for node, n := range s.Nodes {
		if n.Parent >= 0 {
			p.World[node] = p.World[n.Parent].Mul4(p.World[node])
		}
	}
}

// Overlay returns base with a node and all below it moved by top. The base
// repeats, advancing by stride each time, until top has finished.
func Overlay(s *scene.Scene, base, top scene.Clip, node int, stride mgl64.Vec3) scene.Clip {
	below := make([]bool, len(s.Nodes))
	for i, n := range s.Nodes {
		below[i] = i == node || n.Parent >= 0 && below[n.Parent]
	}
	result, cycles := base, 1.0
	if result.Duration = top.Duration; base.Duration > 0 {
		cycles = max(math.Ceil(top.Duration/base.Duration-1e-4), 1)
		result.Duration = cycles * base.Duration
	}
	result.Motion = Derived(s, Excerpt(top, 0, result.Duration), func(seconds float64, over, p *scene.Pose) {
		var cycle float64
		if base.Duration > 0 {
			cycle = min(math.Floor(seconds/base.Duration), cycles-1)
		}
		base.Motion.Sample(mgl64.Clamp(seconds-cycle*base.Duration, 0, base.Duration), p)
		shift(p, stride.Mul(cycle))
		graft(s, p, over, node, below)
	})
	return result
}

// graft hangs the subtree of a node, as it is in over, from the node's parent in p.
func graft(s *scene.Scene, p, over *scene.Pose, node int, below []bool) {
	onto := mgl64.Ident4()
	if parent := s.Nodes[node].Parent; parent >= 0 {
		onto = p.World[parent].Mul4(Relative(over.World[parent], onto))
	}
	for i := node; i < len(below); i++ {
		if below[i] {
			p.World[i] = onto.Mul4(over.World[i])
		}
	}
	for _, part := range s.Parts {
		if below[part.Node] {
			copy(p.Weights[part.FirstWeight:][:len(part.Mesh.Targets)], over.Weights[part.FirstWeight:])
		}
	}
}
