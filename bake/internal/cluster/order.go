package cluster

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/lists"
)

// Mesh is a surface in motion.
type Mesh struct {
	Poses [][]mgl32.Vec3 // the position of every point in each
	Point []uint32       // of each vertex
	Part  []uint32       // of each point
}

const (
	fan = 8 // children of a node
	// maxSample is how many of a node's triangles its split is judged by.
	maxSample = 256
	// partBias favors splits that keep parts whole, since parts may move apart in poses that are not seen here.
	partBias = 0.9
)

// tree holds what the splits need to know of each triangle.
type tree struct {
	poses   int
	centers features // in each pose, and then the normal
	extents features // as in a bundle
	part    []uint32
}

// Order returns the triangles in an order where each aligned run of 8, 64,
// 512... is compact in every pose.
func Order(ctx context.Context, m Mesh, triangles [][3]uint32) ([][3]uint32, error) {
	t := newTree(m, triangles)
	items := lists.Count[uint32](len(triangles))
	(&splitter{tree: t}).split(ctx, items, make([]uint64, len(items)))
	return lists.Map(items, func(item uint32) [3]uint32 { return triangles[item] }), ctx.Err()
}

func newTree(m Mesh, triangles [][3]uint32) *tree {
	// The triangles of a dense mesh are small, and fewer poses tell them apart.
	poses := min(len(m.Poses), maxPoses, max(3, 200_000/max(len(triangles), 1)))
	t := &tree{
		poses:   poses,
		centers: features{make([]float32, len(triangles)*(3*poses+3)), 3*poses + 3},
		extents: features{make([]float32, len(triangles)*6*poses), 6 * poses},
		part:    make([]uint32, len(triangles)),
	}
	for i, v := range triangles {
		a, b, c := m.Point[v[0]], m.Point[v[1]], m.Point[v[2]]
		center, extents := t.centers.row(uint32(i)), t.extents.row(uint32(i))
		for p, pose := range m.Poses[:poses] {
			for axis := range 3 {
				lo, hi := min(pose[a][axis], pose[b][axis], pose[c][axis]), max(pose[a][axis], pose[b][axis], pose[c][axis])
				center[3*p+axis], extents[6*p+axis], extents[6*p+3+axis] = (lo+hi)/2, hi, -lo
			}
		}
		normal := m.Poses[0][b].Sub(m.Poses[0][a]).Cross(m.Poses[0][c].Sub(m.Poses[0][a]))
		normalize(normal[:])
		copy(center[3*poses:], normal[:])
		t.part[i] = m.Part[a]
	}
	return t
}

func (t *tree) include(b *bundle, item uint32) {
	b.add(t.extents.row(item), t.centers.row(item)[3*t.poses:], 1)
}

// cut divides triangles in two: the first count of them along an axis, and the rest.
type cut struct {
	first   int // the axis spans the columns of the features from this one
	width   int
	axis    [maxColumns]float32
	byPart  bool // parts go first to last, and the axis orders each
	reverse bool
	count   int
	cost    float32
}

// splitter is one goroutine's scratch space.
type splitter struct {
	*tree
	keys     [maxSample]uint64
	children [fan]bundle
}

// split orders a run of sibling nodes. Only the last may be short.
func (s *splitter) split(ctx context.Context, items []uint32, keys []uint64) {
	const worthGoroutine = 1024
	if len(items) <= fan || len(items) > worthGoroutine && ctx.Err() != nil {
		return
	}
	best := s.bestCut(items)
	s.fillKeys(keys, items, &best)
	selectFirst(keys, best.count)
	for i, key := range keys {
		items[i] = uint32(key)
	}
	n := best.count
	if len(items) <= worthGoroutine {
		s.split(ctx, items[:n], keys[:n])
		s.split(ctx, items[n:], keys[n:])
		return
	}
	var other sync.WaitGroup
	other.Go(func() { (&splitter{tree: s.tree}).split(ctx, items[:n], keys[:n]) })
	s.split(ctx, items[n:], keys[n:])
	other.Wait()
}

func (s *splitter) bestCut(items []uint32) cut {
	sampled := sample(items)
	best := cut{cost: float32(math.Inf(1))}
	try := func(c cut) {
		s.judge(&c, sampled, len(items))
		if c.cost < best.cost || best.count == 0 {
			best = c
		}
	}
	spread := cut{width: 3 * s.poses}
	s.centers.principal(sampled, 0, spread.axis[:spread.width])
	try(spread)
	for column := range 3 * ((s.poses + 2) / 3) {
		try(cut{first: column, width: 1, axis: [maxColumns]float32{1}})
	}
	if len(items) <= fan*fan {
		facing := cut{first: 3 * s.poses, width: 3}
		s.centers.principal(sampled, facing.first, facing.axis[:3])
		try(facing)
	}
	if slices.ContainsFunc(sampled, func(item uint32) bool { return s.part[item] != s.part[sampled[0]] }) {
		spread.byPart = true
		try(spread)
	}
	return best
}

func (s *splitter) fillKeys(keys []uint64, items []uint32, c *cut) {
	for i, item := range items {
		keys[i] = sortKey(dot(c.axis[:c.width], s.centers.row(item)[c.first:]), item)
		if c.byPart {
			const partBits = 12
			keys[i] = uint64(s.part[item])<<(64-partBits) | keys[i]>>(32+partBits)<<32 | uint64(item)
		}
		if c.reverse {
			keys[i] ^= math.MaxUint32 << 32
		}
	}
}

// judge finds the cheapest count and direction for a cut of total triangles.
func (s *splitter) judge(c *cut, sampled []uint32, total int) {
	child := fan
	for child*fan < total {
		child *= fan
	}
	keys := s.keys[:len(sampled)]
	s.fillKeys(keys, sampled, c)
	slices.Sort(keys)
	c.count, c.cost = s.sweep(keys, child, total)
	if total%child != 0 { // the short child may do better at the other end
		slices.Reverse(keys)
		if count, cost := s.sweep(keys, child, total); cost < c.cost {
			c.count, c.cost, c.reverse = count, cost, true
		}
	}
	if c.byPart {
		c.cost *= partBias
	}
}

// sweep tries a cut after each whole child.
func (s *splitter) sweep(keys []uint64, child, total int) (count int, cost float32) {
	children := s.children[:(total+child-1)/child]
	for i := range children {
		start := min(int(int64(i*child)*int64(len(keys))/int64(total)), len(keys)-1)
		end := min(int(int64((i+1)*child)*int64(len(keys))/int64(total)), len(keys))
		children[i].reset()
		for _, key := range keys[start:end] {
			s.include(&children[i], uint32(key))
		}
	}
	var costs [fan]float32
	var left, right bundle
	left.reset()
	right.reset()
	for i := 1; i < len(children); i++ {
		l, r := &children[i-1], &children[len(children)-i]
		left.add(l.extents[:6*s.poses], l.facing[:], l.count)
		right.add(r.extents[:6*s.poses], r.facing[:], r.count)
		costs[i] += left.cost(s.poses) * float32(left.count)
		costs[len(children)-i] += right.cost(s.poses) * float32(right.count)
	}
	best := 1
	for i := 2; i < len(children); i++ {
		if costs[i] < costs[best] {
			best = i
		}
	}
	return best * child, costs[best]
}
