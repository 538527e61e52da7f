package graph

import (
	"cmp"
	"math"
	"slices"

	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/pose"
)

// Limits of a [Player].
const (
	MaxAims        = 8  // aims, reaches and rotations together
	MaxAimedJoints = 16 // the joints that each of those turns, summed
	MaxMorphs      = 16 // morph weights that are set
)

// controls is what the game sets on the skeleton itself. Both lists are sorted,
// and zero beyond their counts, so calls in any order give equal states.
type controls struct {
	aimCount, morphCount uint8
	aims                 [MaxAims]pose.Aim
	morphs               [MaxMorphs]pose.MorphWeight
}

// compareAims gives the order of solving. Rotations come first, and then what is
// nearer the root, since it moves what is below it.
func compareAims(a, b pose.Aim) int {
	return cmp.Or(cmp.Compare(min(a.Kind, pose.ChainAim), min(b.Kind, pose.ChainAim)),
		cmp.Compare(a.Top, b.Top), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Joint, b.Joint))
}

// checkAim returns what is wrong with a, or 0.
func checkAim(rig *pose.Rig, a *pose.Aim) misuse {
	top, middle, joint := int(a.Top), int(a.Middle), int(a.Joint)
	switch {
	case max(top, middle, joint) >= len(rig.Joints):
		return badJoint
	case !(a.Weight > 0 && a.Weight <= 1):
		return badWeight
	case !finite.All(a.Target[:]...) || !finite.All(a.Direction[:]...) || !(a.MaxYaw >= 0 && a.MaxPitch >= 0) || !finite.All(a.MaxYaw, a.MaxPitch),
		a.Kind < pose.RotationAim || a.Kind > pose.LimbAim, a.Kind == pose.RotationAim && a.Rotation() == [4]float32{}:
		return badAim
	case a.Kind == pose.LimbAim && !rig.IsLimb(top, middle, joint):
		return badLimb
	case a.Kind != pose.LimbAim && rig.ChainLength(top, joint) == 0:
		return badChain
	}
	return 0
}

// turnsOf returns how many joints a turns.
func turnsOf(rig *pose.Rig, a *pose.Aim) int {
	switch {
	case a.Kind != pose.LimbAim:
		return rig.ChainLength(int(a.Top), int(a.Joint))
	case a.KeepRotation || rig.ChainLength(int(a.Middle), int(a.Joint)) == 0:
		return 3
	}
	return 2
}

// setAim replaces the aim of the same kind and joint.
func (c *controls) setAim(rig *pose.Rig, a *pose.Aim) misuse {
	if cause := checkAim(rig, a); cause != 0 {
		return cause
	}
	var kept [MaxAims + 1]pose.Aim
	var count, turns int
	for _, old := range c.aims[:c.aimCount] {
		if old.Kind != a.Kind || old.Joint != a.Joint {
			kept[count], count, turns = old, count+1, turns+turnsOf(rig, &old)
		}
	}
	kept[count], count, turns = *a, count+1, turns+turnsOf(rig, a)
	if count > MaxAims || turns > MaxAimedJoints {
		return tooManyAims
	}
	slices.SortFunc(kept[:count], compareAims)
	c.aims, c.aimCount = [MaxAims]pose.Aim(kept[:]), uint8(count)
	return 0
}

// clearAim removes the aim of the same kind and joint as a.
func (c *controls) clearAim(a *pose.Aim) {
	same := func(old pose.Aim) bool { return old.Kind == a.Kind && old.Joint == a.Joint }
	c.aimCount = uint8(len(slices.DeleteFunc(c.aims[:c.aimCount], same)))
}

// maxMorphWeight allows exaggeration, within what the shaders' numbers hold.
const maxMorphWeight = 8

func (c *controls) findMorph(target int32) (int, bool) {
	return slices.BinarySearchFunc(c.morphs[:c.morphCount], target, func(m pose.MorphWeight, target int32) int { return cmp.Compare(m.Target, target) })
}

func (c *controls) setMorph(rig *pose.Rig, m pose.MorphWeight) misuse {
	i, found := c.findMorph(m.Target)
	switch {
	case m.Target < 0 || int(m.Target) >= len(rig.MorphNames):
		return badMorph
	case !(math.Abs(float64(m.Weight)) <= maxMorphWeight):
		return badWeight
	case !found && c.morphCount == MaxMorphs:
		return tooManyMorphs
	case !found:
		copy(c.morphs[i+1:], c.morphs[i:])
		c.morphCount++
	}
	c.morphs[i] = m
	return 0
}

func (c *controls) clearMorph(target int32) {
	if i, found := c.findMorph(target); found {
		c.morphCount = uint8(len(slices.Delete(c.morphs[:c.morphCount], i, i+1)))
	}
}

// fits reports whether calls on a player with that rig could have made c.
func (c *controls) fits(rig *pose.Rig) bool {
	var again controls
	for i := range c.aims[:c.aimCount] {
		again.setAim(rig, &c.aims[i])
	}
	for _, m := range c.morphs[:c.morphCount] {
		again.setMorph(rig, m)
	}
	return again == *c
}

func (p *Player) noteControls() { p.controlled = p.controls.aimCount|p.controls.morphCount != 0 }

// apply solves the aims on a pose that has its layers, and adds the morph weights.
func (c *controls) apply(rig *pose.Rig, dst *pose.Pose) {
	for i := range c.aims[:c.aimCount] {
		rig.Solve(dst, &c.aims[i])
	}
	for _, m := range c.morphs[:c.morphCount] {
		dst.AddMorph(m)
	}
}
