package pose

// Reach bends a limb of two bones so that its end comes to a target.
type Reach struct {
	Top, Middle, Joint int        // see [Hierarchy.IsLimb]
	Target             [3]float32 // in model space
	// Bend is the direction, in model space, in which Middle sticks out. If it is
	// zero, the limb stays bent the way that it is.
	Bend         [3]float32
	KeepRotation bool // of Joint, in model space
	Weight       float64
}

// straight is the sine of a bend too slight to say which way a limb folds.
const straight = 1e-3

// Reach adds turns to p for the top and the middle, and for the end if it keeps
// its rotation or has to be carried along. A limb that is too short or too long points at the target.
func (s *Hierarchy) Reach(p *Pose, r *Reach) {
	// All is done in the space of the top's parent.
	outer, base := s.parentMatrix(p, r.Top), s.joints[r.Top].Parent
	top := s.within(p, r.Top, base)
	aboveMiddle := top.Child(s.within(p, s.joints[r.Middle].Parent, r.Top))
	middle := aboveMiddle.Child(s.within(p, r.Middle, s.joints[r.Middle].Parent))
	var aboveEnd Matrix
	attached := s.ChainLength(r.Middle, r.Joint) > 0
	if attached {
		aboveEnd = middle.Child(s.within(p, s.joints[r.Joint].Parent, r.Middle))
	} else {
		aboveEnd = outer.PullMatrix(s.parentMatrix(p, r.Joint))
	}
	end := aboveEnd.Point(VectorOf(s.local(*p, r.Joint).Translation))
	upper, lower := middle.Origin.Minus(top.Origin), end.Minus(middle.Origin)
	to := outer.PullPoint(VectorOf(r.Target)).Minus(top.Origin)

	face := s.facings[r.Middle]
	hinge := hingeOf(upper.Unit(), lower.Unit(), middle.Direction(face.forward), middle.Direction(face.up))
	fold := foldFor(upper, lower, to.Length()) - angleAbout(hinge, upper, lower)
	line := upper.Add(About(hinge, fold).Rotate(lower))
	axis := line.Cross(to).Unit()
	if axis == (Vector{}) {
		axis = hinge
	}
	swing := angleAbout(axis, line, to)
	var twist float64
	if bend := outer.Pull(VectorOf(r.Bend)); bend != (Vector{}) {
		twist = angleAbout(to.Unit(), About(axis, swing).Rotate(line.Cross(hinge)), bend)
	}

	atMiddle := About(hinge, float64(fold*r.Weight))
	atTop := About(to.Unit(), float64(twist*r.Weight)).After(About(axis, float64(swing*r.Weight)))
	p.addTurn(r.Top, atTop)
	p.addTurn(r.Middle, aboveMiddle.pullRotation(atMiddle))
	if both := atTop.After(atMiddle); !attached {
		moved := top.Origin.Add(atTop.Rotate(upper)).Add(both.Rotate(lower)).Minus(end)
		if r.KeepRotation {
			both = identity
		}
		turn := Turn{Joint: int32(r.Joint), Rotation: aboveEnd.pullRotation(both).Array()}
		if move := aboveEnd.Pull(moved); move.Largest() <= largest {
			turn.Move = move.Vec3()
		}
		p.AddTurn(turn)
	} else if r.KeepRotation {
		p.addTurn(r.Joint, aboveEnd.pullRotation(both.inverse()))
	}
}

// hingeOf returns the axis about which a limb folds. A straight one folds as a
// knee does, with its middle forward, or else upward.
func hingeOf(upper, lower, forward, up Vector) Vector {
	for _, hinge := range [...]Vector{upper.Cross(lower), forward.Unit().Cross(upper)} {
		if hinge.Length() > straight {
			return hinge.Unit()
		}
	}
	return up.Cross(upper).Unit()
}

// foldFor returns the angle between two bones that puts their ends a distance
// apart, or as near to that as they go. It is the law of cosines.
func foldFor(upper, lower Vector, distance float32) float64 {
	both := float32(2 * upper.Length() * lower.Length())
	if both == 0 {
		return 0
	}
	cos := min(max((float32(distance*distance)-upper.Dot(upper)-lower.Dot(lower))/both, -1), 1)
	return Atan2(sqrt((1-cos)*(1+cos)), cos)
}
