package pose

import (
	"cmp"
	"math"
)

// AimKind says what an Aim does.
type AimKind uint8

// The kinds of Aim.
const (
	RotationAim AimKind = iota + 1 // turns Joint toward a rotation relative to its parent
	ChainAim                       // turns the joints from Top down to Joint, so that Joint points at Target
	LimbAim                        // bends Top and Middle, so that Joint comes to Target; see IsLimb
)

// Aim is a game's order to turn some joints. A marshaled graph.State holds its fields as they are here.
type Aim struct {
	Kind               AimKind
	KeepRotation       bool // of a limb's Joint, in model space
	Top, Middle, Joint uint16
	Weight             float32
	Target             [3]float32 // in model space
	// Direction is a chain's axis or a limb's bend, as graph.AimOptions and graph.ReachOptions describe them.
	Direction        [3]float32
	MaxYaw, MaxPitch float32 // of a chain's whole turn; 0 is no limit
}

// Rotation returns the quaternion that a RotationAim keeps in its Target and Direction.
func (a *Aim) Rotation() [4]float32 {
	return [4]float32{a.Target[0], a.Target[1], a.Target[2], a.Direction[0]}
}

// Solve adds to p the turns that an aim needs.
func (r *Rig) Solve(p *Pose, a *Aim) {
	var b Blend
	b.Set(r, p)
	switch a.Kind {
	case RotationAim:
		now, to := b.Local(int(a.Joint)).Rotation, a.Rotation()
		p.addTurn(int(a.Joint), QuaternionOf(&to).Unit().After(QuaternionOf(&now).inverse()).part(float64(a.Weight)))
	case ChainAim:
		b.aim(p, a)
	case LimbAim:
		b.reach(p, a)
	}
}

// facing holds the model's +Z and +Y at rest, in a joint's own space.
type facing struct {
	forward, up Vector
}

func restFacings(joints []Joint) []facing {
	facings := make([]facing, len(joints))
	for i, joint := range joints {
		outer := facing{Vector{0, 0, 1}, Vector{0, 1, 0}}
		if joint.Parent >= 0 {
			outer = facings[joint.Parent]
		}
		if joint.Rest.Scale[0]*joint.Rest.Scale[1]*joint.Rest.Scale[2] == 0 {
			joint.Rest.Scale = [3]float32{1, 1, 1}
		}
		rest := joint.Rest.Matrix()
		facings[i] = facing{rest.Pull(outer.forward).Unit(), rest.Pull(outer.up).Unit()}
	}
	return facings
}

// along returns the facing whose forward is axis, unless that is zero.
func (f facing) along(axis Vector) facing {
	// Within about 6° of the vertical, which way is up would depend on rounding.
	const vertical = 0.995
	switch axis = axis.Unit(); {
	case axis == Vector{}:
		return f
	case abs(axis.Dot(f.up)) > vertical:
		return facing{axis, f.forward}
	}
	return facing{axis, f.up}
}

// ChainLength returns the number of joints from top down to joint, with both.
// It is 0 if top is neither joint nor an ancestor.
func (s *Skeleton) ChainLength(top, joint int) int {
	n := 1
	for ; joint > top; joint = s.Joints[joint].Parent {
		n++
	}
	if joint != top {
		return 0
	}
	return n
}

// aim adds a turn to p for each joint of the chain. They share the whole turn
// equally, which is sideways and then up or down, so that a head stays upright.
func (b *Blend) aim(p *Pose, a *Aim) {
	// All is done in the space of the top's parent, where frames[0] is.
	var joints [MaxTurns]int
	var frames [MaxTurns + 1]Matrix
	n := b.rig.ChainLength(int(a.Top), int(a.Joint))
	for i, joint := n-1, int(a.Joint); i >= 0; i, joint = i-1, b.parent(joint) {
		joints[i] = joint
	}
	frames[0] = UnitMatrix
	for i, joint := range joints[:n] {
		local := b.Local(joint)
		frames[i+1] = frames[i].Child(local.Matrix())
	}
	outer := b.within(b.parent(joints[0]), -1)
	target := outer.PullPoint(VectorOf(a.Target))

	tip, face := &frames[n], b.rig.facings[a.Joint].along(VectorOf(a.Direction))
	forward := tip.Direction(face.forward).Unit()
	up := tip.Direction(face.up).Across(forward).Unit()
	right := forward.Cross(up)

	// Each turn moves the tip, so the angles are measured again for the next.
	turned, at, yaw := identity, tip.Origin, 0.0
	for i, joint := range joints[:n] {
		to, last := target.Minus(at), yaw
		if yaw = angleAbout(up, forward, to); i > 0 && math.Abs(yaw-last) > math.Pi {
			yaw += math.Copysign(2*math.Pi, last) // keep to one side of a target behind
		}
		pitch := Atan2(to.Dot(up), to.Across(up).Length())
		share := float64(a.Weight) * float64(i+1) / float64(n)
		total := About(up, float64(share*limit(yaw, a.MaxYaw))).After(About(right, float64(share*limit(pitch, a.MaxPitch))))
		p.addTurn(joint, frames[i].pullRotation(turned.inverse().After(total)))
		arm := tip.Origin.Minus(frames[i+1].Origin)
		turned, at = total, at.Minus(turned.Rotate(arm)).Add(total.Rotate(arm))
	}
}

func limit(angle float64, most float32) float64 {
	bound := cmp.Or(float64(most), 2*math.Pi)
	return min(max(angle, -bound), bound)
}

func (p *Pose) addTurn(joint int, q Quaternion) {
	p.AddTurn(Turn{Joint: int32(joint), Rotation: q.Unit().Array()})
}
