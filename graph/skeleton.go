package graph

import (
	"slices"

	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/pose"
)

// Skeleton is the joints and morph targets of a model that was baked in bone
// mode. It comes from an asset, never changes, and is safe for concurrent use.
// A model without one has a nil Skeleton.
//
// The zero value stands for one that is not baked yet. With it, [New] does not check
// the names of joints, and the graph's poses have no layers.
type Skeleton skeleton

type skeleton pose.RigHandle

// rig is nil if there are no joints to pose.
func (s *Skeleton) rig() *pose.Rig { return (*pose.RigHandle)(s).Rig() }

// Joints returns the names of the joints. A parent comes before its children.
func (s *Skeleton) Joints() []string {
	if s.rig() == nil {
		return nil
	}
	return lists.Map(s.rig().Joints, func(j pose.Joint) string { return j.Name })
}

// Morphs returns the names of the morph targets.
func (s *Skeleton) Morphs() []string {
	if s.rig() == nil {
		return nil
	}
	return slices.Clone(s.rig().MorphNames)
}

// Skeleton returns the skeleton that the graph was made with, which may be nil.
func (g *Graph) Skeleton() *Skeleton { return g.skeleton }

// rig is nil if there are no joints to pose.
func (p *Player) rig() *pose.Rig {
	if p.graph == nil {
		return nil
	}
	return p.graph.skeleton.rig()
}

const (
	noSkeleton = "the model has no skeleton; rebake it in bone mode, with --mode bone"
	noSides    = "the skeleton has no pairs of joints to exchange; name them as left and right, such as Hand.L and Hand.R, and rebake"
)

// unbakedMirror is that of a skeleton which is not baked yet.
var unbakedMirror = &pose.Mirror{Across: pose.Vector{X: 1}}

// mirror is nil if the model's left and right cannot be exchanged.
func (g *Graph) mirror() *pose.Mirror {
	switch {
	case g.skeleton == nil:
		return nil
	case g.skeleton.rig() == nil:
		return unbakedMirror
	}
	return g.skeleton.rig().Mirror()
}

// whyNoMirror words the cause for a graph whose mirror is nil.
func (g *Graph) whyNoMirror() string {
	if g.skeleton == nil {
		return "cannot mirror: " + noSkeleton
	}
	return "cannot mirror: " + noSides
}

// compileMask returns the joints that a layer moves.
func (c *checker) compileMask(joints []string) *pose.Mask {
	skeleton := c.graph.skeleton
	if skeleton == nil {
		c.fail(c.scope, noSkeleton)
	}
	s := skeleton.rig()
	if s == nil || len(joints) == 0 {
		return nil
	}
	var tops []int
	var valid []string
	for i, name := range joints {
		if joint, ok := s.JointByName[name]; ok {
			tops = append(tops, joint)
			continue
		}
		if valid == nil {
			valid = skeleton.Joints()
		}
		c.fail(c.scope.item("joints", i), "no joint %.80q%s", name, c.hint(name, valid))
	}
	return s.NewMask(tops...)
}
