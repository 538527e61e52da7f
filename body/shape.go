package body

import (
	"errors"
	"math"
	"slices"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/internal/finite"
	"github.com/ebitenvat/vat/internal/pose"
)

// Shape is the capsules of a model, which stand for its body in hit tests. All of the
// model's characters share one. It never changes, and is safe for concurrent use.
//
// Each query takes a pose of the model, and the character's matrix in the world, as from
// sockets.Placement. Its other arguments and its results are in the world. Nothing
// hits a nil Shape, or a pose of another model.
type Shape struct {
	rig   *pose.Rig
	limbs []limb

	// Most queries miss by far, and these say so before the limbs are placed.

	// boxes holds, for each frame, a box around the capsules from there to the next frame.
	boxes []box
	// hub is the lowest joint with all capsules at or below it, and reach is how far
	// they get from it in any blend, in its own space.
	hub   *pose.Bone
	reach float32
}

// limb is a joint that has capsules on it or below it.
type limb struct {
	joint    int
	capsules []pose.Capsule
	below    []limb
}

var errNoCapsules = errors.New("body: the model has no capsules; bake it again with this version of vatbake, which fits them, or give it some in its recipe")

// NewShape returns a model's shape. The model needs a skeleton, but no pages.
// It measures every frame, which takes some milliseconds, so keep the result.
func NewShape(a *asset.Asset) (*Shape, error) {
	rig, err := rigOf(a)
	if err != nil {
		return nil, err
	}
	limbs := make([]limb, 1+len(rig.Joints)) // the first is the model's own space
	for _, c := range rig.Capsules {
		if !c.SpringsOnly {
			limbs[1+c.Joint].capsules = append(limbs[1+c.Joint].capsules, c)
		}
	}
	limbs[0].joint = -1
	for joint, j := range slices.Backward(rig.Joints) {
		if l, above := &limbs[1+joint], &limbs[1+j.Parent]; l.capsules != nil || l.below != nil {
			l.joint = joint
			above.below = slices.Insert(above.below, 0, *l)
		}
	}
	hub := &limbs[0]
	if hub.below == nil {
		return nil, errNoCapsules
	}
	for len(hub.below) == 1 && hub.capsules == nil {
		hub = &hub.below[0]
	}
	s := &Shape{rig: rig, limbs: limbs[0].below, hub: pose.BoneOn(hub.joint)}
	s.measureBoxes()
	s.reach = 1.001 * s.reachOf(hub)
	return s, nil
}

// each visits the capsules of some limbs, whose parent a matrix places.
func each(limbs []limb, b *pose.Blend, parent pose.Matrix, visit func(joint int, s solid)) {
	for i := range limbs {
		l := &limbs[i]
		local := b.Local(l.joint)
		m := parent.Child(local.Matrix())
		for k := range l.capsules {
			if s := solidOf(&l.capsules[k], &m); s.Radius > 0 { // a clip may hide a limb by its scale
				visit(l.joint, s)
			}
		}
		each(l.below, b, m, visit)
	}
}

type box struct{ low, high vector }

func cube(half float32) box {
	return box{vector{X: -half, Y: -half, Z: -half}, vector{X: half, Y: half, Z: half}}
}

func (s *Shape) measureBoxes() {
	t := &s.rig.Timeline
	s.boxes = make([]box, t.First[len(t.Clips)])
	var b pose.Blend
	solids := func(dst []solid, frame, next int, fraction float32) []solid {
		b.SetMoment(s.rig, pose.Moment{Frame: frame, Next: next, Fraction: fraction})
		each(s.limbs, &b, pose.UnitMatrix, func(_ int, s solid) { dst = append(dst, s) })
		return dst
	}
	var start, middle, end []solid
	for clip := range t.Clips {
		end = solids(end[:0], t.First[clip], t.First[clip], 0)
		for frame := t.First[clip]; frame < t.First[clip+1]; frame++ {
			next := min(frame+1, t.First[clip+1]-1)
			start, middle, end = end, solids(middle[:0], frame, next, 0.5), solids(start[:0], next, next, 0)
			s.boxes[frame] = boxAround(start, middle, end)
		}
	}
}

// boxAround returns a box around some solids all the way from one frame to the next.
func boxAround(start, middle, end []solid) box {
	if len(start) != len(middle) || len(middle) != len(end) {
		return cube(finite.Largest)
	}
	b := cube(-finite.Largest)
	for i := range middle {
		radius := max(start[i].Radius, middle[i].Radius, end[i].Radius)
		for _, path := range [...][3]vector{{start[i].From, middle[i].From, end[i].From}, {start[i].To, middle[i].To, end[i].To}} {
			// No point of a path is farther from all three than a quarter of its length.
			// Half of the two chords leaves room for a path that is twice as long.
			margin := radius*1.001 + (path[1].Minus(path[0]).Length()+path[2].Minus(path[1]).Length())/2
			for _, p := range path {
				b.low = vector{X: min(b.low.X, p.X-margin), Y: min(b.low.Y, p.Y-margin), Z: min(b.low.Z, p.Z-margin)}
				b.high = vector{X: max(b.high.X, p.X+margin), Y: max(b.high.Y, p.Y+margin), Z: max(b.high.Z, p.Z+margin)}
			}
		}
	}
	return b
}

// reachOf adds up the lengths of the joints below a limb, which no rotation can exceed.
func (s *Shape) reachOf(l *limb) (reach float32) {
	for _, c := range l.capsules {
		reach = max(reach, max(pose.VectorOf(c.From).Length(), pose.VectorOf(c.To).Length())+c.Radius)
	}
	for i := range l.below {
		below := s.reachOf(&l.below[i])
		for frame := range s.boxes {
			key := s.rig.Layout.Get(s.rig.Layout.Frame(s.rig.Keys, frame), l.below[i].joint)
			reach = max(reach, pose.VectorOf(key.Translation).Length()+pose.VectorOf(key.Scale).Largest()*below)
		}
	}
	return reach
}

// bounds returns a box in model space around a pose's capsules. It is huge if no small one is quick to find.
func (s *Shape) bounds(p *pose.Pose) box {
	if entries := p.Entries(); len(entries) == 1 && p.Plain() {
		return s.boxes[s.rig.Timeline.Locate(int(entries[0].Clip), entries[0].Seconds).Frame]
	}
	var b pose.Blend
	if b.Set(s.rig, p); b.Stretches() {
		return cube(finite.Largest)
	}
	hub := b.Chain(s.hub)
	side := func(x, y, z float32) float32 { return s.reach * vector{X: x, Y: y, Z: z}.Length() }
	half := vector{X: side(hub.X.X, hub.Y.X, hub.Z.X), Y: side(hub.X.Y, hub.Y.Y, hub.Z.Y), Z: side(hub.X.Z, hub.Y.Z, hub.Z.Z)}
	return box{hub.Origin.Minus(half), hub.Origin.Add(half)}
}

// meets reports whether a ray meets the box, by the slab method.
func (b box) meets(origin, direction vector) bool {
	first, last := float32(0), never
	low, high := b.low.Minus(origin), b.high.Minus(origin)
	for _, slab := range [...][3]float32{{low.X, high.X, direction.X}, {low.Y, high.Y, direction.Y}, {low.Z, high.Z, direction.Z}} {
		if enter, leave := slab[0]/slab[2], slab[1]/slab[2]; !math.IsNaN(float64(enter * leave)) { // or else it runs along a side
			first, last = max(first, min(enter, leave)), min(last, max(enter, leave))
		}
	}
	return first <= last && first < never
}
