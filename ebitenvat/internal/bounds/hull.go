package bounds

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// hull bounds, in a joint's space, points of a part that the joint has a say in.
// A skinned point is a mean of where its joints put it, so it lies between the
// placed hulls, and whatever bounds those on screen holds it.
type hull struct {
	hullKey
	box
	reach  float32 // from the joint
	chunks []box   // hold the same points more closely

	// bulges has the farthest that each morph target moves a point, and allBulge the
	// farthest that all together do, for weights of 1.
	bulges   []bulge
	allBulge float32
}

type hullKey struct {
	joint int
	part  int // or anyPart
}

type bulge struct {
	morph int
	by    float32
}

const (
	anyPart = -1
	// mostHulls bounds a pose's cost, at about ten times the Knight's. Beyond it, a joint has one hull for all parts.
	mostHulls = 256
	// hullMargin is the share of a hull's reach and the model's scale that allows for the shaders' rounding.
	hullMargin = 3e-4
)

// hullPoint is a point in the space of one of its bones' joints.
type hullPoint struct {
	at     pose.Vector
	bone   *pose.Bone
	morphs []pose.Offset
}

// measureHulls returns the hulls of a model that has a skeleton.
func measureHulls(d *baked.Data, rig *pose.Rig) (hulls []hull) {
	groups := groupPoints(d, true)
	if len(groups) > max(mostHulls, d.Bones) {
		groups = groupPoints(d, false)
	}
	var first pose.Blend
	joints := make([]pose.Placed, rig.Posed())
	first.SetMoment(rig, pose.Moment{})
	first.Place(joints)
	for key, points := range groups {
		h := hull{hullKey: key, box: boxOf(points)}
		h.measure(points, geom.Abs(d.Skeleton.OffsetUnit))
		margin := hullMargin * (h.reach + d.Frames[0].Scale/max(joints[h.joint].Stretch, 1))
		h.box, h.reach, h.chunks = h.grown(margin), h.reach+margin, appendChunks(nil, points, chunkCuts, margin)
		hulls = append(hulls, h)
	}
	slices.SortFunc(hulls, func(a, b hull) int { return cmp.Or(a.joint-b.joint, a.part-b.part) })
	return hulls
}

func groupPoints(d *baked.Data, byPart bool) map[hullKey][]hullPoint {
	groups := map[hullKey][]hullPoint{}
	for i := range d.Points {
		p, part := &d.Points[i], anyPart
		if byPart {
			part = int(p.Part)
		}
		for k := 0; k < len(p.Weights) && p.Weights[k] != 0; k++ {
			bone := &d.Skeleton.Bones[p.Bones[k]]
			bind, key := pose.MatrixOf(&bone.Bind), hullKey{bone.Joint, part}
			groups[key] = append(groups[key], hullPoint{bind.Point(pose.VectorOf(p.RestPosition())), bone, d.Skeleton.Run(p.Morphs)})
		}
	}
	return groups
}

// measure finds the hull's reach and bulges.
func (h *hull) measure(points []hullPoint, offsetUnit float32) {
	bulges := map[int]float32{}
	for _, p := range points {
		bind, all := pose.MatrixOf(&p.bone.Bind), float32(0)
		for _, o := range p.morphs {
			by := norm(bind.Direction(o.Vector())) * offsetUnit
			bulges[int(o.Morph)], all = max(bulges[int(o.Morph)], by), all+by
		}
		h.reach, h.allBulge = max(h.reach, norm(p.at)), max(h.allBulge, all)
	}
	for _, morph := range slices.Sorted(maps.Keys(bulges)) {
		h.bulges = append(h.bulges, bulge{morph, bulges[morph]})
	}
}

// bulging returns how much larger the hull is with the morph targets' weights changed.
func (h *hull) bulging(changes []float32) float32 {
	var sum, largest float32
	for i := 0; len(changes) > 0 && i < len(h.bulges); i++ {
		s := h.bulges[i]
		sum, largest = sum+s.by*geom.Abs(changes[s.morph]), max(largest, geom.Abs(changes[s.morph]))
	}
	return min(sum, largest*h.allBulge)
}

func (h *hull) hidden(parts []uint16) bool { return h.part != anyPart && IsHidden(parts, h.part) }
