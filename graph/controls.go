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
	aims                 [MaxAims]aim
	morphs               [MaxMorphs]pose.MorphWeight
}

type aimKind uint8

const (
	rotationAim aimKind = iota + 1
	chainAim
	limbAim
)

// aim is a call of Aim, Reach or SetRotation. The fields are exported for package binary.
type aim struct {
	Kind               aimKind
	KeepRotation       bool
	Top, Middle, Joint uint16
	Weight             float32
	Target             [3]float32 // for a rotation, its x, y and z
	Direction          [3]float32 // the axis or the bend; for a rotation, its w first
	MaxYaw, MaxPitch   float32
}

// compareAims gives the order of solving. Rotations come first, and then what is
// nearer the root, since it moves what is below it.
func compareAims(a, b aim) int {
	return cmp.Or(cmp.Compare(min(a.Kind, chainAim), min(b.Kind, chainAim)),
		cmp.Compare(a.Top, b.Top), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Joint, b.Joint))
}

// check returns what is wrong with a, or 0.
func (a *aim) check(s *pose.Hierarchy) misuse {
	top, middle, joint := int(a.Top), int(a.Middle), int(a.Joint)
	switch {
	case max(top, middle, joint) >= len(s.Joints()):
		return badJoint
	case !(a.Weight > 0 && a.Weight <= 1):
		return badWeight
	case !finite.All(a.Target[:]...) || !finite.All(a.Direction[:]...) || !(a.MaxYaw >= 0 && a.MaxPitch >= 0) || !finite.All(a.MaxYaw, a.MaxPitch),
		a.Kind < rotationAim || a.Kind > limbAim, a.Kind == rotationAim && a.rotation() == [4]float32{}:
		return badAim
	case a.Kind == limbAim && !s.IsLimb(top, middle, joint):
		return badLimb
	case a.Kind != limbAim && s.ChainLength(top, joint) == 0:
		return badChain
	}
	return 0
}

func (a *aim) rotation() [4]float32 {
	return [4]float32{a.Target[0], a.Target[1], a.Target[2], a.Direction[0]}
}

// turns returns how many joints a turns.
func (a *aim) turns(s *pose.Hierarchy) int {
	switch {
	case a.Kind != limbAim:
		return s.ChainLength(int(a.Top), int(a.Joint))
	case a.KeepRotation || s.ChainLength(int(a.Middle), int(a.Joint)) == 0:
		return 3
	}
	return 2
}

// setAim replaces the aim of the same kind and joint.
func (c *controls) setAim(s *pose.Hierarchy, a *aim) misuse {
	if cause := a.check(s); cause != 0 {
		return cause
	}
	var kept [MaxAims + 1]aim
	var count, turns int
	for _, old := range c.aims[:c.aimCount] {
		if old.Kind != a.Kind || old.Joint != a.Joint {
			kept[count], count, turns = old, count+1, turns+old.turns(s)
		}
	}
	kept[count], count, turns = *a, count+1, turns+a.turns(s)
	if count > MaxAims || turns > MaxAimedJoints {
		return tooManyAims
	}
	slices.SortFunc(kept[:count], compareAims)
	c.aims, c.aimCount = [MaxAims]aim(kept[:]), uint8(count)
	return 0
}

// clearAim removes the aim of the same kind and joint as a.
func (c *controls) clearAim(a *aim) {
	same := func(old aim) bool { return old.Kind == a.Kind && old.Joint == a.Joint }
	c.aimCount = uint8(len(slices.DeleteFunc(c.aims[:c.aimCount], same)))
}

// maxMorphWeight allows exaggeration, within what the shaders' numbers hold.
const maxMorphWeight = 8

func (c *controls) findMorph(target int32) (int, bool) {
	return slices.BinarySearchFunc(c.morphs[:c.morphCount], target, func(m pose.MorphWeight, target int32) int { return cmp.Compare(m.Target, target) })
}

func (c *controls) setMorph(s *pose.Hierarchy, m pose.MorphWeight) misuse {
	i, found := c.findMorph(m.Target)
	switch {
	case m.Target < 0 || int(m.Target) >= len(s.Morphs()):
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

// fits reports whether calls on a player with skeleton s could have made c.
func (c *controls) fits(s *pose.Hierarchy) bool {
	var again controls
	for i := range c.aims[:c.aimCount] {
		again.setAim(s, &c.aims[i])
	}
	for _, m := range c.morphs[:c.morphCount] {
		again.setMorph(s, m)
	}
	return again == *c
}

func (p *Player) noteControls() { p.controlled = p.controls.aimCount|p.controls.morphCount != 0 }

// apply solves the aims on a pose that has its layers, and adds the morph weights.
func (c *controls) apply(s *pose.Hierarchy, dst *pose.Pose) {
	for i := range c.aims[:c.aimCount] {
		a := &c.aims[i]
		top, joint, weight := int(a.Top), int(a.Joint), float64(a.Weight)
		switch a.Kind {
		case rotationAim:
			s.SetRotation(dst, joint, a.rotation(), weight)
		case chainAim:
			const unlimited = 2 * math.Pi
			s.Aim(dst, &pose.Aim{
				Top: top, Joint: joint, Target: a.Target, Axis: a.Direction, Weight: weight,
				MaxYaw: cmp.Or(float64(a.MaxYaw), unlimited), MaxPitch: cmp.Or(float64(a.MaxPitch), unlimited),
			})
		case limbAim:
			s.Reach(dst, &pose.Reach{
				Top: top, Middle: int(a.Middle), Joint: joint, Target: a.Target, Bend: a.Direction, KeepRotation: a.KeepRotation, Weight: weight,
			})
		}
	}
	for _, m := range c.morphs[:c.morphCount] {
		dst.AddMorph(m)
	}
}
