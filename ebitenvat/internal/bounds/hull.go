package bounds

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// hull bounds, in a joint's space, points of a part that the joint has a say in.
// A skinned point is a mean of where its joints put it, so it lies between the
// placed hulls, and whatever bounds those on screen holds it.
type hull struct {
	joint int
	part  int // or anyPart
	box
	reach  float32 // from the joint
	chunks []box   // hold the same points more closely

	bulges []bulge
	// allBulge is the farthest that all morph targets together move a point, for weights of 1.
	allBulge float32
}

// bulge is the farthest that a morph target moves a hull's points, for a weight of 1.
type bulge struct {
	morph int
	by    float32
}

const (
	anyPart = -1
	// mostHulls bounds a pose's cost. Beyond it, a joint has one hull for all parts.
	mostHulls = 256
	// hullMargin is the share of a hull's reach and the model's scale that allows for the shaders' rounding.
	hullMargin = 3e-4
	// The loosest hulls are cut in two, while one stands off its points by more than
	// this share of the model's scale. Each cut adds to the cost of every pose.
	mostCuts, slightGap = 8, 0.1
)

// hullPoint is a point in the space of one of its joints.
type hullPoint struct {
	at    mgl32.Vec3
	point int32
	bone  uint16
}

// hullDraft is a hull with its points.
type hullDraft struct {
	hull
	points []hullPoint
	gap    float32 // the most that it stands off them
}

// measureHulls returns the hulls of a model that has a skeleton.
func measureHulls(d *baked.Data, rig *pose.Rig) []hull {
	drafts := draftHulls(d, func(p *baked.Point) int { return int(p.Part) })
	if len(drafts) > max(mostHulls, d.Bones) {
		drafts = draftHulls(d, func(*baked.Point) int { return anyPart })
	}
	var first pose.Blend
	joints := make([]pose.Placed, rig.Posed())
	first.SetMoment(rig, pose.Moment{})
	first.Place(joints)
	gap := func(h *hullDraft) float32 { return h.gap * joints[h.joint].Stretch }
	for range mostCuts {
		loosest := slices.MaxFunc(drafts, func(a, b *hullDraft) int { return cmp.Compare(gap(a), gap(b)) })
		if !(gap(loosest) > slightGap*d.Frames[0].Scale) {
			break
		}
		at := slices.Index(drafts, loosest)
		drafts = slices.Replace(drafts, at, at+1, loosest.cut()...)
	}
	hulls := make([]hull, len(drafts))
	for i, h := range drafts {
		h.measureBulges(d)
		margin := hullMargin * (h.reach + d.Frames[0].Scale/max(joints[h.joint].Stretch, 1))
		h.grow(margin)
		h.chunks = appendChunks(nil, h.points, chunkCuts)
		for k := range h.chunks {
			h.chunks[k].grow(margin)
		}
		hulls[i] = h.hull
	}
	return hulls
}

func draftHulls(d *baked.Data, partOf func(*baked.Point) int) (drafts []*hullDraft) {
	points := map[[2]int][]hullPoint{}
	for i := range d.Points {
		p := &d.Points[i]
		for k := 0; k < len(p.Weights) && p.Weights[k] != 0; k++ {
			bone := &d.Skeleton.Bones[p.Bones[k]]
			bind, key := pose.MatrixOf(&bone.Bind), [2]int{bone.Joint, partOf(p)}
			points[key] = append(points[key], hullPoint{bind.Point(pose.VectorOf(p.RestPosition())).Vec3(), int32(i), p.Bones[k]})
		}
	}
	for key, list := range points {
		drafts = append(drafts, newHullDraft(key[0], key[1], list))
	}
	slices.SortFunc(drafts, func(a, b *hullDraft) int { return cmp.Or(cmp.Compare(a.joint, b.joint), cmp.Compare(a.part, b.part)) })
	return drafts
}

func boxOf(points []hullPoint) box {
	lo, hi := points[0].at, points[0].at
	for i := range points {
		for axis, x := range &points[i].at {
			lo[axis], hi[axis] = min(lo[axis], x), max(hi[axis], x)
		}
	}
	center, half := lo.Add(hi).Mul(0.5), hi.Sub(lo).Mul(0.5)
	b := box{center: vec{center[0], center[1], center[2]}, half: vec{half[0], half[1], half[2]}}
	for i := range points {
		b.radius = max(b.radius, apart(points[i].at, center))
	}
	return b
}

func newHullDraft(joint, part int, points []hullPoint) *hullDraft {
	h := &hullDraft{hull: hull{joint: joint, part: part, box: boxOf(points)}, points: points}
	for i := range points {
		h.reach = max(h.reach, apart(points[i].at, mgl32.Vec3{}))
	}
	// A box is loosest toward its corners.
	for corner := range 4 {
		row := mgl32.Vec4{1, float32(corner&1*2 - 1), float32(corner&2 - 1)}
		least, most := float32(math.MaxFloat32), float32(-math.MaxFloat32)
		for i := range points {
			x := geom.Apply(&row, &points[i].at)
			least, most = min(least, x), max(most, x)
		}
		middle, spread := h.over(&row)
		h.gap = max(h.gap, max(middle+spread-most, least-middle+spread)/length(&row))
	}
	return h
}

// cut returns the two halves that fit best, of those across each axis, or h if there are none.
func (h *hullDraft) cut() []*hullDraft {
	best, least := []*hullDraft{h}, float32(math.MaxFloat32)
	for axis, middle := range h.center.array() {
		var sides [2][]hullPoint
		for _, p := range h.points {
			if p.at[axis] < middle {
				sides[0] = append(sides[0], p)
			} else {
				sides[1] = append(sides[1], p)
			}
		}
		if sides[0] == nil || sides[1] == nil {
			continue
		}
		a, b := newHullDraft(h.joint, h.part, sides[0]), newHullDraft(h.joint, h.part, sides[1])
		if a.gap+b.gap < least {
			best, least = []*hullDraft{a, b}, a.gap+b.gap
		}
	}
	return best
}

func (h *hullDraft) measureBulges(d *baked.Data) {
	s, bulges := d.Skeleton, map[int]float32{}
	for _, m := range h.points {
		var all float32
		for _, o := range s.Run(d.Points[m.point].Morphs) {
			bind := pose.MatrixOf(&s.Bones[m.bone].Bind)
			by := apart(bind.Direction(o.Vector()).Vec3(), mgl32.Vec3{}) * geom.Abs(s.OffsetUnit)
			bulges[int(o.Morph)], all = max(bulges[int(o.Morph)], by), all+by
		}
		h.allBulge = max(h.allBulge, all)
	}
	for _, morph := range slices.Sorted(maps.Keys(bulges)) {
		h.bulges = append(h.bulges, bulge{morph, bulges[morph]})
	}
}

// apart does not overflow as squaring a float32 may.
func apart(a, b mgl32.Vec3) float32 {
	x, y, z := float64(a[0]-b[0]), float64(a[1]-b[1]), float64(a[2]-b[2])
	return float32(math.Sqrt(x*x + y*y + z*z))
}

// bulging returns how much larger the hull is with the morph targets' weights changed.
func (h *hull) bulging(changes []float32) float32 {
	var sum, largest float32
	for _, s := range h.bulges {
		sum, largest = sum+s.by*geom.Abs(changes[s.morph]), max(largest, geom.Abs(changes[s.morph]))
	}
	return min(sum, largest*h.allBulge)
}

func (h *hull) grow(by float32) {
	h.box.grow(by)
	h.reach += by
}
