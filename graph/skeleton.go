package graph

import (
	"slices"

	"github.com/ebitenvat/vat/internal/pose"
)

// Skeleton is the joints and morph targets of a model that was baked in bone
// mode. It comes from an asset, never changes, and is safe for concurrent use.
// A model without one has a nil Skeleton.
type Skeleton pose.Hierarchy

func (s *Skeleton) content() *pose.Hierarchy { return (*pose.Hierarchy)(s) }

// Joints returns the names of the joints. A parent comes before its children.
func (s *Skeleton) Joints() []string {
	if s == nil {
		return nil
	}
	var list []string
	for _, joint := range s.content().Joints() {
		list = append(list, joint.Name)
	}
	return list
}

// Morphs returns the names of the morph targets.
func (s *Skeleton) Morphs() []string {
	if s == nil {
		return nil
	}
	return slices.Clone(s.content().Morphs())
}

// rig is a skeleton with the masks of a graph's layers on it.
type rig struct {
	skeleton *pose.Hierarchy
	masks    [MaxLayers]*pose.Mask
	known    bool // whether a nil skeleton means that the model has none
}

const noSkeleton = "the model has no skeleton; rebake it in bone mode, with --mode bone"

// compileMask returns the joints that a layer moves.
func (c *checker) compileMask(s *pose.Hierarchy, joints []string) *pose.Mask {
	if s == nil {
		c.fail(c.scope, noSkeleton)
	}
	if s == nil || len(joints) == 0 {
		return nil
	}
	var tops []int
	var valid []string
	for i, name := range joints {
		if joint, ok := s.FindJoint(name); ok {
			tops = append(tops, joint)
			continue
		}
		if valid == nil {
			valid = (*Skeleton)(s).Joints()
		}
		c.fail(c.scope.item("joints", i), "no joint %.80q%s", name, c.hint(name, valid))
	}
	return s.NewMask(tops...)
}

// Skeleton returns the skeleton that the graph was made with, which may be nil.
func (g *Graph) Skeleton() *Skeleton { return (*Skeleton)(g.rig.skeleton) }

// skeleton is nil if the model has none.
func (p *Player) skeleton() *pose.Hierarchy { return p.rig.skeleton }

// Skeleton returns the skeleton that the player poses, which is at first its graph's.
func (p *Player) Skeleton() *Skeleton { return (*Skeleton)(p.rig.skeleton) }

// SetSkeleton makes the player pose another model that has the same clips, and
// clears its aims and morph weights. It refuses a skeleton that lacks a joint
// which a layer names, and nil if there are layers.
func (p *Player) SetSkeleton(s *Skeleton) error {
	g, r := p.graph, rig{known: true, skeleton: s.content()}
	if g == nil {
		return nil
	}
	if g.rig.known && g.rig.skeleton == r.skeleton {
		r = g.rig
	} else {
		c := checker{graph: g}
		for i, m := range g.layers() {
			c.scope = layerPlace(i+1, m.name)
			r.masks[i] = c.compileMask(r.skeleton, g.definition.Layers[i].Joints)
		}
		if len(c.problems) > 0 {
			return &CheckError{Problems: c.problems}
		}
	}
	p.rig, p.controls = r, controls{}
	p.noteControls()
	return nil
}
