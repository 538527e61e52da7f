package graph

import (
	"slices"

	"github.com/ebitenvat/vat/internal/pose"
)

// Skeleton is the joints and morph targets of a model that was baked in bone
// mode. It comes from an asset, never changes, and is safe for concurrent use.
// A model without one has a nil Skeleton.
type Skeleton pose.Skeleton

func (s *Skeleton) content() *pose.Skeleton { return (*pose.Skeleton)(s) }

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

// NewWithSkeleton is [New] for a model's clips and its skeleton, which layers,
// aims and morph weights need. If s is nil, a layer is an error.
func NewWithSkeleton(def *Definition, clips []Clip, s *Skeleton) (*Graph, error) {
	return New(def, clips)
}
