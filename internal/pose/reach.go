package pose

import "github.com/ebitenvat/vat/internal/finite"

// straight is the sine of a bend too slight to say which way a limb folds.
const straight = 1e-3

// reach adds turns to p for the top and the middle, and for the end if it keeps
// its rotation or has to be carried along. A limb that is too short or too long points at the target.
func (b *Blend) reach(p *Pose, a *Aim) {
	topJoint, middleJoint, endJoint, weight := int(a.Top), int(a.Middle), int(a.Joint), float64(a.Weight)
	// All is done in the space of the top's parent.
	outer, top := b.within(b.parent(topJoint), -1), b.within(topJoint, b.parent(topJoint))
	aboveMiddle := top.Child(b.within(b.parent(middleJoint), topJoint))
	middle := aboveMiddle.Child(b.within(middleJoint, b.parent(middleJoint)))
	var aboveEnd Matrix
	attached := b.rig.ChainLength(middleJoint, endJoint) > 0
	if attached {
		aboveEnd = middle.Child(b.within(b.parent(endJoint), middleJoint))
	} else {
		aboveEnd = outer.PullMatrix(b.within(b.parent(endJoint), -1))
	}
	end := aboveEnd.Point(VectorOf(b.Local(endJoint).Translation))
	upper, lower := middle.Origin.Minus(top.Origin), end.Minus(middle.Origin)
	to := outer.PullPoint(VectorOf(a.Target)).Minus(top.Origin)

	face := b.rig.facings[middleJoint]
	hinge := hingeOf(upper.Unit(), lower.Unit(), middle.Direction(face.forward), middle.Direction(face.up))
	fold := foldFor(upper, lower, to.Length()) - angleAbout(hinge, upper, lower)
	line := upper.Add(About(hinge, fold).Rotate(lower))
	axis := line.Cross(to).Unit()
	if axis == (Vector{}) {
		axis = hinge
	}
	swing := angleAbout(axis, line, to)
	var twist float64
	if bend := outer.Pull(VectorOf(a.Direction)); bend != (Vector{}) {
		twist = angleAbout(to.Unit(), About(axis, swing).Rotate(line.Cross(hinge)), bend)
	}

	atMiddle := About(hinge, float64(fold*weight))
	atTop := About(to.Unit(), float64(twist*weight)).After(About(axis, float64(swing*weight)))
	p.addTurn(topJoint, atTop)
	p.addTurn(middleJoint, aboveMiddle.pullRotation(atMiddle))
	if both := atTop.After(atMiddle); !attached {
		moved := top.Origin.Add(atTop.Rotate(upper)).Add(both.Rotate(lower)).Minus(end)
		if a.KeepRotation {
			both = identity
		}
		turn := Turn{Joint: int32(endJoint), Rotation: aboveEnd.pullRotation(both).Array()}
		if move := aboveEnd.Pull(moved); move.Largest() <= finite.Largest {
			turn.Move = move.Vec3()
		}
		p.AddTurn(turn)
	} else if a.KeepRotation {
		p.addTurn(endJoint, aboveEnd.pullRotation(both.inverse()))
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
