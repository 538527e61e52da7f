package bounds

import (
	"cmp"
	"maps"
	"math"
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
	// The loosest hulls are cut in two, while one stands off its points by more than this share of the
	// model's scale. That makes a pose cost a fifth more, and a blend's spans 8% too wide in place of 12%.
	mostCuts, slightGap = 8, 0.1
)

// hullPoint is a point in the space of one of its bones' joints.
type hullPoint struct {
	at     pose.Vector
	bone   *pose.Bone
	morphs []pose.Offset
}

// cluster is the points of a hull.
type cluster struct {
	hullKey
	points []hullPoint
	gap    float32 // the most that their box stands off them
}

// measureHulls returns the hulls of a model that has a skeleton.
func measureHulls(d *baked.Data, rig *pose.Rig) (hulls []hull) {
	clusters := clustersOf(d, true)
	if len(clusters) > max(mostHulls, d.Bones) {
		clusters = clustersOf(d, false)
	}
	var first pose.Blend
	joints, scale := make([]pose.Placed, rig.Posed()), d.Frames[0].Scale
	first.SetMoment(rig, pose.Moment{})
	first.Place(joints)
	gap := func(c *cluster) float32 { return c.gap * joints[c.joint].Stretch }
	for range mostCuts {
		loosest := slices.MaxFunc(clusters, func(a, b *cluster) int { return cmp.Compare(gap(a), gap(b)) })
		if at := slices.Index(clusters, loosest); gap(loosest) > slightGap*scale {
			clusters = slices.Replace(clusters, at, at+1, loosest.cut()...)
		}
	}
	for _, c := range clusters {
		hulls = append(hulls, c.hull(geom.Abs(d.Skeleton.OffsetUnit), scale/max(joints[c.joint].Stretch, 1)))
	}
	return hulls
}

func clustersOf(d *baked.Data, byPart bool) (clusters []*cluster) {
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
	for key, points := range groups {
		clusters = append(clusters, newCluster(key, points))
	}
	slices.SortFunc(clusters, func(a, b *cluster) int { return cmp.Or(a.joint-b.joint, a.part-b.part) })
	return clusters
}

func newCluster(key hullKey, points []hullPoint) *cluster {
	c, b := &cluster{hullKey: key, points: points}, boxOf(points)
	// A box is loosest toward its corners.
	for corner := range 8 {
		way := pose.Vector{X: float32(corner&1*2 - 1), Y: float32(corner&2 - 1), Z: float32(corner&4/2 - 1)}.Unit()
		most := float32(-math.MaxFloat32)
		for i := range points {
			most = max(most, points[i].at.Dot(way))
		}
		middle, spread := b.over(new(way.Vec3().Vec4(0)))
		c.gap = max(c.gap, middle+spread-most)
	}
	return c
}

// cut returns the two halves that fit best, of those across each axis, or c if there are none.
func (c *cluster) cut() []*cluster {
	best, least, whole := []*cluster{c}, float32(math.MaxFloat32), boxOf(c.points)
	for axis := range 3 {
		if below, above := halve(slices.Clone(c.points), &whole, axis); len(below) > 0 && len(above) > 0 {
			if a, b := newCluster(c.hullKey, below), newCluster(c.hullKey, above); a.gap+b.gap < least {
				best, least = []*cluster{a, b}, a.gap+b.gap
			}
		}
	}
	return best
}

// hull measures the cluster. scale is that of the model, in the joint's units.
func (c *cluster) hull(offsetUnit, scale float32) hull {
	h, bulges := hull{hullKey: c.hullKey, box: boxOf(c.points)}, map[int]float32{}
	for _, p := range c.points {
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
	margin := hullMargin * (h.reach + scale)
	h.box, h.reach, h.chunks = h.grown(margin), h.reach+margin, appendChunks(nil, c.points, chunkCuts, margin)
	return h
}

// bulging returns how much larger the hull is with the morph targets' weights changed.
func (h *hull) bulging(changes []float32) float32 {
	var sum, largest float32
	for _, s := range h.bulges {
		sum, largest = sum+s.by*geom.Abs(changes[s.morph]), max(largest, geom.Abs(changes[s.morph]))
	}
	return min(sum, largest*h.allBulge)
}

func (h *hull) hidden(parts []uint16) bool { return h.part != anyPart && IsHidden(parts, h.part) }
