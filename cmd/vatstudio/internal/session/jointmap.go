package session

import (
	"slices"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/recipe"
)

// MapJoint has a joint of the model follow a node of one animation file, or none for "".
func MapJoint(r *recipe.Model, file *bake.Retarget, joint, from string) {
	UnmapJoint(r, file, joint)
	r.JointMap = append(r.JointMap, recipe.JointPair{Joint: joint, From: from})
}

// UnmapJoint leaves a joint to be matched automatically in one file. Pairs for other files' nodes stay.
func UnmapJoint(r *recipe.Model, file *bake.Retarget, joint string) {
	r.JointMap = slices.DeleteFunc(r.JointMap, func(p recipe.JointPair) bool { return p.Joint == joint && appliesTo(p, file) })
}

// IsMapped reports whether the recipe decides what a joint follows in a file.
func IsMapped(r *recipe.Model, file *bake.Retarget, joint string) bool {
	return slices.ContainsFunc(r.JointMap, func(p recipe.JointPair) bool { return p.Joint == joint && appliesTo(p, file) })
}

func appliesTo(p recipe.JointPair, file *bake.Retarget) bool {
	return p.From == "" || slices.Contains(file.Nodes, p.From)
}
