package graph

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/pose"
)

// AimOptions are options for [Player.Aim]. The zero value turns one joint,
// without limits.
type AimOptions struct {
	// From names a joint further up. It and all down to the aimed joint share the turn.
	From string
	// Axis is the direction, in the joint's own space, that points at the target.
	// If it is zero, it is the one that faces forward in the model's rest pose.
	Axis mgl32.Vec3
	// MaxYaw and MaxPitch limit the turn away from the animation, sideways and up
	// or down, in radians. Zero is no limit.
	MaxYaw, MaxPitch float64
}

// Aim turns a joint toward a point in model space, on top of the clips and the
// layers. The weight, from 0 to 1, is how much of the turn is made. The aim
// lasts until the joint is aimed again, and a weight of 0 ends it.
//
// Like [Player.Reach] and [Player.SetRotation], it changes nothing and sets
// [Player.Err] if the model has no skeleton, or a name or a number is wrong.
func (p *Player) Aim(joint string, target mgl32.Vec3, weight float64, options *AimOptions) {
	o := cmp.Or(options, &AimOptions{})
	a := pose.Aim{Kind: pose.ChainAim, Target: target, Direction: o.Axis, MaxYaw: float32(o.MaxYaw), MaxPitch: float32(o.MaxPitch)}
	if p.findJoint(&a.Joint, joint) && p.findJoint(&a.Top, cmp.Or(o.From, joint)) {
		p.setAim(joint, &a, weight)
	}
}

// ReachOptions are options for [Player.Reach]. The zero value bends the two
// joints above the one that reaches.
type ReachOptions struct {
	// Middle names the elbow or the knee, if that is not the joint's parent, and
	// From the shoulder or the hip, if that is not Middle's parent.
	From, Middle string
	// Bend is the direction, in model space, in which the elbow or the knee
	// points. If it is zero, the limb bends as it does in the animation.
	Bend mgl32.Vec3
	// KeepRotation keeps the joint turned as it was in model space, as a foot
	// should be. Otherwise it turns with the limb.
	KeepRotation bool
}

// Reach bends a limb of two bones so that a joint, such as a hand or a foot,
// comes to a point in model space, or as near as it can. The weight is as for
// [Player.Aim]. A foot that hangs from the rig's root, and not from its shin, bends
// the leg that ends where it is, and moves with that.
func (p *Player) Reach(joint string, target mgl32.Vec3, weight float64, options *ReachOptions) {
	o := cmp.Or(options, &ReachOptions{})
	a := pose.Aim{Kind: pose.LimbAim, Target: target, Direction: o.Bend, KeepRotation: o.KeepRotation}
	s := p.rig()
	if p.findJoint(&a.Joint, joint) && p.findLimb(&a.Middle, o.Middle, a.Joint, s.Middle(int(a.Joint))) &&
		p.findLimb(&a.Top, o.From, a.Middle, s.Joints[a.Middle].Parent) {
		p.setAim(joint, &a, weight)
	}
}

// SetRotation replaces a joint's rotation relative to its parent. The weight is
// as for [Player.Aim]. Aims and reaches apply on top of it.
func (p *Player) SetRotation(joint string, rotation mgl32.Quat, weight float64) {
	a := pose.Aim{Kind: pose.RotationAim, Target: rotation.V, Direction: [3]float32{rotation.W}}
	if p.findJoint(&a.Joint, joint) {
		a.Top = a.Joint
		p.setAim(joint, &a, weight)
	}
}

// ClearAims ends every aim, reach and rotation.
func (p *Player) ClearAims() {
	p.controls.aims, p.controls.aimCount = [MaxAims]pose.Aim{}, 0
	p.noteControls()
}

func (p *Player) setAim(joint string, a *pose.Aim, weight float64) {
	if a.Weight = float32(min(max(weight, 0), 1)); a.Weight == 0 {
		p.controls.clearAim(a)
	} else if cause := p.controls.setAim(p.rig(), a); cause != 0 {
		p.misuse(cause, joint)
	}
	p.noteControls()
}

// lookUp finds a name in one of the rig's indices. If it cannot, it records why.
func (p *Player) lookUp(name string, index func(*pose.Rig) map[string]int, ifUnknown misuse) (i int, ok bool) {
	if p.rig() == nil {
		p.misuse(lacksSkeleton, name)
	} else if i, ok = index(p.rig())[name]; !ok {
		p.misuse(ifUnknown, name)
	}
	return i, ok
}

func (p *Player) findJoint(dst *uint16, name string) bool {
	joint, ok := p.lookUp(name, func(r *pose.Rig) map[string]int { return r.JointByName }, badJoint)
	*dst = uint16(joint)
	return ok
}

// findLimb finds the named joint of a limb, or else the one that the skeleton
// suggests. With none it leaves a joint that check refuses.
func (p *Player) findLimb(dst *uint16, name string, below uint16, suggested int) bool {
	if name != "" {
		return p.findJoint(dst, name)
	}
	if *dst = below; suggested >= 0 {
		*dst = uint16(suggested)
	}
	return true
}
