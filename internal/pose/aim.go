package pose

import "math"

// Aim turns a chain of joints so that the last one points at a target.
type Aim struct {
	Top, Joint int        // the ends of the chain; Top is Joint or an ancestor
	Target     [3]float32 // in model space
	// Axis points at the target, in Joint's own space. If zero, it is the
	// direction that faces +Z at rest.
	Axis [3]float32
	// MaxYaw and MaxPitch limit the whole turn, sideways and up or down.
	MaxYaw, MaxPitch float64
	Weight           float64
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
func (s *Hierarchy) ChainLength(top, joint int) int {
	n := 1
	for ; joint > top; joint = s.joints[joint].Parent {
		n++
	}
	if joint != top {
		return 0
	}
	return n
}

// Aim adds a turn to p for each joint of the chain. They share the whole turn
// equally, which is sideways and then up or down, so that a head stays upright.
func (s *Hierarchy) Aim(p *Pose, a *Aim) {
	// All is done in the space of the top's parent, where frames[0] is.
	var joints [MaxTurns]int
	var frames [MaxTurns + 1]Matrix
	n := s.ChainLength(a.Top, a.Joint)
	for i, joint := n-1, a.Joint; i >= 0; i, joint = i-1, s.joints[joint].Parent {
		joints[i] = joint
	}
	frames[0] = UnitMatrix
	for i, joint := range joints[:n] {
		local := s.local(*p, joint)
		frames[i+1] = frames[i].Child(local.Matrix())
	}
	outer := s.parentMatrix(p, a.Top)
	target := outer.PullPoint(VectorOf(a.Target))

	tip, face := &frames[n], s.facings[a.Joint].along(VectorOf(a.Axis))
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
		share := a.Weight * float64(i+1) / float64(n)
		total := About(up, float64(share*limit(yaw, a.MaxYaw))).After(About(right, float64(share*limit(pitch, a.MaxPitch))))
		p.addTurn(joint, frames[i].pullRotation(turned.inverse().After(total)))
		arm := tip.Origin.Minus(frames[i+1].Origin)
		turned, at = total, at.Minus(turned.Rotate(arm)).Add(total.Rotate(arm))
	}
}

func limit(angle, most float64) float64 { return min(max(angle, -most), most) }

// SetRotation turns a joint by weight toward a rotation relative to its parent.
func (s *Hierarchy) SetRotation(p *Pose, joint int, rotation [4]float32, weight float64) {
	now := s.local(*p, joint).Rotation
	p.addTurn(joint, QuaternionOf(&rotation).Unit().After(QuaternionOf(&now).inverse()).part(weight))
}

func (p *Pose) addTurn(joint int, q Quaternion) {
	p.AddTurn(Turn{Joint: int32(joint), Rotation: q.Unit().Array()})
}

// within returns a joint's matrix in the space of an ancestor, or in model space for -1.
func (s *Hierarchy) within(p *Pose, joint, ancestor int) Matrix {
	m := UnitMatrix
	for ; joint > ancestor; joint = s.joints[joint].Parent {
		local := s.local(*p, joint)
		above := local.Matrix()
		m.follow(&above)
	}
	return m
}

// parentMatrix returns the matrix of a joint's parent in model space.
func (s *Hierarchy) parentMatrix(p *Pose, joint int) Matrix {
	return s.within(p, s.joints[joint].Parent, -1)
}
