package pose

import "math"

// Middle returns the elbow or the knee of the limb that ends in a joint, or -1 if
// there is none. That is the joint's parent, except in a rig made for inverse
// kinematics, where a foot hangs from the root and only touches its shin.
func (r *Rig) Middle(joint int) int { return r.middles()[joint] }

func (s *Skeleton) findMiddles() []int {
	joints := s.Joints
	at, children, below := newStance(joints, nil), childrenOf(joints), make([]int, len(joints))
	var shins []int // joints that could end a limb
	for i := len(joints) - 1; i >= 0; i-- {
		last := joints[i].Parent >= 0
		for _, child := range children[1+i] {
			below[i] += 1 + below[child]
			last = last && below[child] == 0 && joints[child].Moves == 0
		}
		if last {
			shins = append(shins, i)
		}
	}
	// Most of the other joints are below the trunk, and few are below a limb.
	trunk := func(above, joint int) bool { return above < 0 || 2*(below[above]-below[joint]-1) > len(joints) }
	middles := make([]int, len(joints))
	for i := range joints {
		parent := joints[i].Parent
		if middles[i] = parent; trunk(parent, i) {
			middles[i] = -1
		} else if !trunk(joints[parent].Parent, i) {
			continue
		}
		least := math.Inf(1)
		for _, shin := range shins {
			if misfit := at.misfit(joints, children[1+shin], shin, i); misfit < least && !s.related(joints[shin].Parent, i) {
				middles[i], least = shin, misfit
			}
		}
	}
	return middles
}

// misfit says how badly a joint continues a shin, in radians, or is infinite if it plainly does not.
func (s *stance) misfit(joints []Joint, children []int, shin, joint int) float64 {
	const (
		touching = 0.03 // of the shin's length
		lopsided = 3    // the most that one bone of a limb is longer than the other
		askew    = math.Pi / 4
		unlikely = 0.5 // for a shin that no clip turns
	)
	knee, ankle := s.joints[shin], s.joints[joint].position
	upper, lower := knee.position.Minus(s.joints[joints[shin].Parent].position), ankle.Minus(knee.position)
	if a, b := upper.Length(), lower.Length(); !(a < lopsided*b && b < lopsided*a) {
		return math.Inf(1)
	}
	for _, tip := range children { // exporters mark the end of a last bone with a joint
		if s.joints[tip].position.Minus(ankle).Length() < touching*lower.Length() {
			return 0
		}
	}
	angle := func(a Vector) float64 { return Atan2(a.Cross(lower).Length(), a.Dot(lower)) }
	switch misfit := min(angle(upper), angle(knee.rotation.Rotate(Vector{Y: knee.scale}))); {
	case misfit > askew:
		return math.Inf(1)
	case joints[shin].Moves&Rotation == 0:
		return misfit + unlikely
	default:
		return misfit
	}
}

// related reports whether one of two joints is the other, or above it.
func (s *Skeleton) related(a, b int) bool { return s.ChainLength(min(a, b), max(a, b)) > 0 }

// IsLimb reports whether a [LimbAim] can bend three joints. The middle must be below
// the top, and the end either below the middle or apart from the limb altogether.
func (s *Skeleton) IsLimb(top, middle, end int) bool {
	return s.ChainLength(top, middle) > 1 && (s.ChainLength(middle, end) > 1 || !s.related(top, end))
}
