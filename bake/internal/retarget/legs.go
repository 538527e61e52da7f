package retarget

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// legs place a humanoid's hips, and keep its feet on the floor.
type legs struct {
	ours, theirs     stance
	scale, footScale float64
	body             []int       // the model's nodes from the hips down
	segments         [2][3][]int // the nodes that go with each thigh, shin and foot
	planted          bool        // whether both rigs have feet, and those follow each other
}

// stance is the measurements of a humanoid standing in its reference pose.
type stance struct {
	*humanoid
	floor, length float64
	// base is under the pelvis, at the height of the ankles. Distances from it scale with the legs.
	base mgl64.Vec3
	// soles are the points on the floor under each heel and toe, in the space of the foot.
	soles [2][2]mgl64.Vec3
	// fronts are the way that each knee bends, along its thigh's axes.
	fronts [2]mgl64.Vec3
}

// stance measures the legs if both rigs have feet. moves says whether the clips move a node.
func (f *figure) stance(hasFeet bool, moves func(node int) bool) stance {
	h, p := f.body, f.reference
	under, floor := f.floor()
	s := stance{humanoid: h, floor: floor, base: h.pelvis(p)}
	if under != floor {
		s.base = mgl64.Vec3{} // clips that move the mesh onto the floor also center it
	}
	if s.base[1] = floor; !hasFeet {
		return s
	}
	s.base[1], s.length = h.ankles(p).Y()-under+floor, h.legLength(p)
	front := squared(h.facing(p)).Rotate(forward)
	for side := range noSide {
		l := h.limbs[side][leg]
		ball := f.ball(l, front, s.length, l[toe] >= 0 && moves(l[toe]))
		for i, point := range []mgl64.Vec3{p.at(l[foot]), ball} {
			point[1] = under
			s.soles[side][i] = transform(p[l[foot]].Inv(), point)
		}
		s.fronts[side] = rotationOf(p[l[thigh]]).Conjugate().Rotate(front)
	}
	return s
}

// ball returns the point that a foot tips over: its toe joint if that bends, or else the front of its mesh.
func (f *figure) ball(l limb, front mgl64.Vec3, legLength float64, bends bool) mgl64.Vec3 {
	const usualFoot = 0.15 // of the leg, for a file without a mesh
	if bends {
		return f.reference.at(l[toe])
	}
	ankle, length := f.reference.at(l[foot]), 0.0
	for p := range f.vertices(l[foot]) {
		length = max(length, p.Sub(ankle).Dot(front))
	}
	return ankle.Add(front.Mul(cmp.Or(length, usualFoot*legLength)))
}

// lift returns how high above the floor the lowest point of a sole is.
func (s *stance) lift(p pose, side side) float64 {
	m := p[s.limbs[side][leg][foot]]
	return min(transform(m, s.soles[side][0]).Y(), transform(m, s.soles[side][1]).Y()) - s.floor
}

func (m *Match) newLegs() *legs {
	a, b := m.model.body, m.other.body
	hasFeet := a.hasFeet() && b.hasFeet()
	l := &legs{
		ours:   m.model.stance(hasFeet, func(node int) bool { return m.links[node].from >= 0 }),
		theirs: m.other.stance(hasFeet, func(int) bool { return true }),
		scale:  m.Scale,
	}
	l.planted = hasFeet && min(l.ours.length, l.theirs.length) > tiny
	l.footScale = min(l.scale, (l.ours.base.Y()-l.ours.floor)/max(l.theirs.base.Y()-l.theirs.floor, tiny))
	lists := map[int]*[]int{}
	for side := range noSide {
		for i, node := range a.limbs[side][leg][:toe] {
			lists[node] = &l.segments[side][i]
			l.planted = l.planted && m.links[node].from == b.limbs[side][leg][i]
		}
	}
	inBody := make([]bool, len(m.links))
	for _, node := range m.order {
		parent := m.parents[node]
		if inBody[node] = node == a.hips() || parent >= 0 && inBody[parent]; !inBody[node] {
			continue
		}
		l.body = append(l.body, node)
		if lists[node] == nil && parent >= 0 {
			lists[node] = lists[parent]
		}
		if list := lists[node]; list != nil {
			*list = append(*list, node)
		}
	}
	return l
}

func move(p pose, nodes []int, m mgl64.Mat4) {
	for _, node := range nodes {
		p[node] = m.Mul4(p[node])
	}
}

// stand moves the body of p to where from has it, scaled by the legs.
func (l *legs) stand(p, from pose) {
	want := l.ours.base.Add(l.theirs.pelvis(from).Sub(l.theirs.base).Mul(l.scale))
	move(p, l.body, translation(want.Sub(l.ours.pelvis(p))))
	if l.planted {
		l.plant(p, from)
	}
}

// airborne is the height above which a foot is not pulled to the floor, as a share of the leg.
const airborne = 0.3

// contact falls smoothly from 1, for a sole on the floor, to 0 for one that is airborne.
func (s *stance) contact(lift float64) float64 {
	x := mgl64.Clamp(1-lift/(airborne*s.length), 0, 1)
	return x * x * (3 - 2*x)
}

// plant corrects for legs that differ in more than their length. It first bends each leg to put the
// ankle where the other file has it, measured from the hip. It then moves the body and bends the legs
// again, so that a sole near the floor is as high as its partner.
func (l *legs) plant(p, from pose) {
	var goals [2]mgl64.Vec3
	var contacts, lifts [2]float64
	rise := 0.0
	for side := range noSide {
		ours, theirs := l.ours.limbs[side][leg], l.theirs.limbs[side][leg]
		l.reach(p, side, p.at(ours[thigh]).Add(from.bone(theirs[thigh], theirs[foot]).Mul(l.scale)))
		lift := l.theirs.lift(from, side)
		contacts[side] = l.theirs.contact(lift)
		// A sole that dips into the floor does so by the size of the foot, not by the length of the leg.
		dip := mgl64.Clamp(lift, -airborne*l.theirs.length, 0)
		lifts[side] = l.scale*(lift-dip) + l.footScale*dip
		gap := lifts[side] - l.ours.lift(p, side)
		goals[side] = p.at(ours[foot]).Add(up.Mul(gap))
		rise += contacts[side] * gap
	}
	rise /= max(contacts[leftSide]+contacts[rightSide], 1)
	// The body goes no higher than lets each leg reach.
	sink := 0.0
	for side := range noSide {
		ours := l.ours.limbs[side][leg]
		length := p.bone(ours[thigh], ours[shin]).Len() + p.bone(ours[shin], ours[foot]).Len()
		down := p.at(ours[thigh]).Add(up.Mul(rise)).Sub(goals[side])
		// Lowering the body does not help a horizontal leg to reach.
		steep := max(unit(down).Y(), 0)
		sink = max(sink, contacts[side]*steep*(down.Len()-length))
	}
	move(p, l.body, translation(up.Mul(rise-sink)))
	for side := range noSide {
		ankle := p.at(l.ours.limbs[side][leg][foot])
		goal := ankle.Add(goals[side].Sub(ankle).Mul(contacts[side]))
		// A swinging foot that would go through the floor is lifted onto it.
		goal[1] = max(goal[1], ankle.Y()+min(lifts[side], 0)-l.ours.lift(p, side))
		l.reach(p, side, goal)
	}
}

// reach bends a leg to put its ankle on a point, or as near as it gets. The foot keeps its rotation.
func (l *legs) reach(p pose, side side, goal mgl64.Vec3) {
	joints := l.ours.limbs[side][leg]
	hip, knee, ankle := p.at(joints[thigh]), p.at(joints[shin]), p.at(joints[foot])
	upper, lower := knee.Sub(hip).Len(), ankle.Sub(knee).Len()
	distance := mgl64.Clamp(goal.Sub(hip).Len(), math.Abs(upper-lower), upper+lower)
	if min(upper, lower, distance, goal.Sub(ankle).Len()) <= tiny {
		return
	}
	was, line := unit(ankle.Sub(hip)), unit(goal.Sub(hip))
	along := (upper*upper - lower*lower + distance*distance) / (2 * distance)
	bend, out := math.Sqrt(max(upper*upper-along*along, 0)), across(knee.Sub(hip), was)
	// Any further bend is toward the front, even if the knee was straight or a little past it.
	front := across(rotationOf(p[joints[thigh]]).Rotate(l.ours.fronts[side]), was)
	out = swing(was, line).Rotate(unit(out.Add(front.Mul(2 * max(bend-out.Len(), 0)))))
	newKnee := hip.Add(line.Mul(along)).Add(out.Mul(bend))
	newAnkle := hip.Add(line.Mul(distance))
	move(p, l.segments[side][thigh], about(swing(knee.Sub(hip), newKnee.Sub(hip)), hip))
	move(p, l.segments[side][shin], translation(newKnee.Sub(knee)).Mul4(about(swing(ankle.Sub(knee), newAnkle.Sub(newKnee)), knee)))
	move(p, l.segments[side][foot], translation(newAnkle.Sub(ankle)))
}
