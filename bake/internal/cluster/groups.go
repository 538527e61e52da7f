package cluster

import (
	"cmp"
	"slices"

	"github.com/ebitenvat/vat/internal/lists"
)

// group is a set of points of one part.
type group struct {
	part   uint32
	points []uint32
	size   float32 // 0 if it is not to be split
}

// Groups divides the points into a few compact groups, at least one for each
// part. It returns the group of each point and the part of each group.
func Groups(m Mesh, parts int) (groupOf, partOf []uint16) {
	poses := m.Poses[:min(len(m.Poses), maxPoses)]
	places := features{make([]float32, 0, len(m.Part)*3*len(poses)), 3 * len(poses)}
	pointsOf := make([][]uint32, parts)
	for point, part := range m.Part {
		for _, pose := range poses {
			places.values = append(places.values, pose[point][:]...)
		}
		pointsOf[part] = append(pointsOf[part], uint32(point))
	}
	var groups []group
	for part, points := range pointsOf {
		groups = append(groups, newGroup(&places, uint32(part), points))
	}
	// A box overshoots the silhouette in proportion to its size, so the largest is halved first.
	for len(groups) < min(max(20, parts+4), 24) {
		slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.size, a.size) })
		g := groups[0]
		if g.size == 0 {
			break
		}
		near, far := halve(&places, g.points)
		if len(near) == 0 || len(far) == 0 {
			groups[0].size = 0
			continue
		}
		groups[0] = newGroup(&places, g.part, near)
		groups = append(groups, newGroup(&places, g.part, far))
	}
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(a.part, b.part) })
	groupOf = make([]uint16, len(m.Part))
	for i, g := range groups {
		partOf = append(partOf, uint16(g.part))
		for _, point := range g.points {
			groupOf[point] = uint16(i)
		}
	}
	return groupOf, partOf
}

func newGroup(places *features, part uint32, points []uint32) group {
	g := group{part: part, points: points}
	if len(points) <= 8 { // no more than a box has corners
		return g
	}
	lo, hi := slices.Clone(places.row(points[0])), slices.Clone(places.row(points[0]))
	for _, point := range points {
		for i, x := range places.row(point) {
			lo[i], hi[i] = min(lo[i], x), max(hi[i], x)
		}
	}
	for i := range lo {
		g.size += (hi[i] - lo[i]) * (hi[i] - lo[i])
	}
	return g
}

// halve cuts points midway along the direction in which they are most spread.
func halve(places *features, points []uint32) (near, far []uint32) {
	axis := make([]float32, places.width)
	places.principal(sample(points), 0, axis)
	along := lists.Map(points, func(point uint32) float32 { return dot(axis, places.row(point)) })
	middle := (slices.Min(along) + slices.Max(along)) / 2
	for i, point := range points {
		if along[i] < middle {
			near = append(near, point)
		} else {
			far = append(far, point)
		}
	}
	return near, far
}
