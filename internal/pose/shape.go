package pose

import "slices"

// Shape is the capsules of a rig that can be hit. It is safe for concurrent use,
// and its queries allocate nothing.
type Shape struct {
	rig *Rig
	// walk holds the joints that have a capsule on them or below them, depth first.
	walk []visit

	// Most queries miss by far, and these say so before any joint is placed.

	// boxes holds, for each frame, a box around the capsules from there to the next frame.
	boxes []box
	// hub is the lowest joint with all capsules at or below it, and reach is how far
	// they get from it in any blend, in its own space.
	hub   Bone
	reach float32
}

type visit struct {
	joint, depth int
	capsules     []Capsule
}

type box struct{ low, high Vector }

// Shape returns nil if the skeleton has no capsules that can be hit.
func (r *Rig) Shape() *Shape { return r.shape() }

// Rig returns the rig that s is the shape of.
func (s *Shape) Rig() *Rig { return s.rig }

func newShape(r *Rig) *Shape {
	s := &Shape{rig: r, hub: Bone{Joint: -1, Bind: unitBind}}
	on, needed := make([][]Capsule, len(r.Joints)), make([]bool, len(r.Joints))
	for _, c := range r.Capsules {
		if !c.SpringsOnly {
			on[c.Joint] = append(on[c.Joint], c)
			for joint := c.Joint; joint >= 0; joint = r.Joints[joint].Parent {
				needed[joint] = true
			}
		}
	}
	children := childrenOf(r.Joints)
	var descend func(joint, depth int)
	descend = func(joint, depth int) {
		below := slices.DeleteFunc(children[1+joint], func(child int) bool { return !needed[child] })
		if s.hub.Joint == joint && len(below) == 1 && (joint < 0 || on[joint] == nil) {
			s.hub.Joint = below[0]
		}
		for _, child := range below {
			s.walk = append(s.walk, visit{child, depth, on[child]})
			descend(child, depth+1)
		}
	}
	if descend(-1, 0); s.walk == nil {
		return nil
	}
	s.measureBoxes()
	s.measureReach()
	return s
}

// each visits the capsules in a pose, as a matrix places the model.
func (s *Shape) each(b *Blend, world *Matrix, visit func(joint int, solid Solid)) {
	var above [1 + MaxDepth]Matrix
	above[0] = *world
	for i := range s.walk {
		v := &s.walk[i]
		local, m := b.Local(v.joint), &above[v.depth+1]
		*m = local.Matrix()
		m.follow(&above[v.depth])
		for k := range v.capsules {
			if solid := v.capsules[k].place(m); solid.Radius > 0 { // a clip may hide a limb by its scale
				visit(v.joint, solid)
			}
		}
	}
}

// Each visits the capsules in a pose, as a matrix places the model. It visits
// none for a pose that the rig cannot take.
func (s *Shape) Each(p *Pose, world *Matrix, visit func(joint int, solid Solid)) {
	if s.rig.Takes(p) {
		var b Blend
		b.Set(s.rig, p)
		s.each(&b, world, visit)
	}
}

// Takes reports whether a pose has only clips and joints that r has.
func (r *Rig) Takes(p *Pose) bool {
	_, ok := r.Timeline.Check(p)
	return ok && (p.Joints() == nil || len(p.Joints()) == len(r.Joints))
}

func (s *Shape) measureBoxes() {
	t := &s.rig.Timeline
	s.boxes = make([]box, t.First[len(t.Clips)])
	var b Blend
	solids := func(dst []Solid, m Moment) []Solid {
		b.SetMoment(s.rig, m)
		s.each(&b, &unitMatrix, func(_ int, solid Solid) { dst = append(dst, solid) })
		return dst
	}
	var start, middle, end []Solid
	for clip := range t.Clips {
		end = solids(end[:0], Moment{Frame: t.First[clip], Next: t.First[clip]})
		for frame := t.First[clip]; frame < t.First[clip+1]; frame++ {
			next := min(frame+1, t.First[clip+1]-1)
			start, end = end, solids(start[:0], Moment{Frame: next, Next: next})
			middle = solids(middle[:0], Moment{frame, next, 0.5})
			s.boxes[frame] = boxAround(start, middle, end)
		}
	}
}

// boxAround returns a box around some solids all the way from one frame to the next.
func boxAround(start, middle, end []Solid) box {
	if len(start) != len(middle) || len(middle) != len(end) {
		return box{Vector{-largest, -largest, -largest}, Vector{largest, largest, largest}}
	}
	b := box{Vector{largest, largest, largest}, Vector{-largest, -largest, -largest}}
	for i := range middle {
		radius := max(start[i].Radius, middle[i].Radius, end[i].Radius)
		for _, path := range [...][3]Vector{{start[i].From, middle[i].From, end[i].From}, {start[i].To, middle[i].To, end[i].To}} {
			// No point of a path is farther from all three than a quarter of its length.
			// Half of the two chords leaves room for a path that is twice as long.
			margin := radius*1.001 + (path[1].minus(path[0]).length()+path[2].minus(path[1]).length())/2
			for _, p := range path {
				b.low = Vector{min(b.low.X, p.X-margin), min(b.low.Y, p.Y-margin), min(b.low.Z, p.Z-margin)}
				b.high = Vector{max(b.high.X, p.X+margin), max(b.high.Y, p.Y+margin), max(b.high.Z, p.Z+margin)}
			}
		}
	}
	return b
}

// measureReach adds up the lengths of the joints below the hub, which no rotation can exceed.
func (s *Shape) measureReach() {
	r := s.rig
	type link struct{ distance, stretch float32 }
	links := map[int]link{s.hub.Joint: {0, 1}}
	for _, v := range s.walk {
		above, ok := links[r.Joints[v.joint].Parent]
		if ok {
			var length, scale float32
			for frame := range s.boxes {
				key := r.Layout.Get(r.Layout.Frame(r.Keys, frame), v.joint)
				length, scale = max(length, VectorOf(key.Translation).length()), max(scale, VectorOf(key.Scale).Largest())
			}
			links[v.joint] = link{above.distance + above.stretch*length, above.stretch * scale}
		}
		for _, c := range v.capsules {
			l := links[v.joint]
			s.reach = max(s.reach, 1.001*(l.distance+l.stretch*(max(VectorOf(c.From).length(), VectorOf(c.To).length())+c.Radius)))
		}
	}
}

// bounds returns a box in model space around a pose's capsules, if one is quick to find.
func (s *Shape) bounds(p *Pose) (box, bool) {
	entries := p.Entries()
	if len(entries) == 1 && p.Plain() {
		return s.boxes[s.rig.Timeline.Locate(int(entries[0].Clip), entries[0].Seconds).Frame], true
	}
	// All of these may lengthen a bone beyond its keys.
	if p.Joints() != nil || slices.ContainsFunc(p.Turns(), func(t Turn) bool { return t.Move != [3]float32{} }) || p.mirrorsOrAdds() {
		return box{}, false
	}
	var b Blend
	b.Set(s.rig, p)
	hub := b.Chain(&s.hub)
	sides := func(x, y, z float32) float32 { return s.reach * Vector{x, y, z}.length() }
	half := Vector{sides(hub.X.X, hub.Y.X, hub.Z.X), sides(hub.X.Y, hub.Y.Y, hub.Z.Y), sides(hub.X.Z, hub.Y.Z, hub.Z.Z)}
	return box{hub.Origin.minus(half), hub.Origin.add(half)}, true
}

func (p *Pose) mirrorsOrAdds() bool {
	mirrored := func(e Entry) bool { return e.Mirror }
	layers := p.Layers()
	for i := range layers {
		if layers[i].Additive || slices.ContainsFunc(layers[i].Entries(), mirrored) {
			return true
		}
	}
	return slices.ContainsFunc(p.Entries(), mirrored)
}

// meets reports whether a ray meets the box, by the slab method.
func (b *box) meets(origin, direction Vector) bool {
	first, last := float32(0), never
	for _, slab := range [...][3]float32{
		{b.low.X - origin.X, b.high.X - origin.X, direction.X},
		{b.low.Y - origin.Y, b.high.Y - origin.Y, direction.Y},
		{b.low.Z - origin.Z, b.high.Z - origin.Z, direction.Z},
	} {
		enter, leave := slab[0]/slab[2], slab[1]/slab[2]
		if enter > leave {
			enter, leave = leave, enter
		}
		if enter > first {
			first = enter
		}
		if leave < last {
			last = leave
		}
	}
	return first <= last && first < never
}
