package diagram

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Path is a run of at least two points.
type Path []mgl32.Vec2

const (
	// laneWidth parts the arrows that join the same two nodes.
	laneWidth = 16
	// segments is how many lines stand for a curve.
	segments = 24
	// An arrow that would pass under a node bends by ever more of these steps.
	bendStep, mostBends = 25, 8
	// clearance is how far a bent arrow stays from nodes.
	clearance = 10
	// mostAvoided bounds the nodes times the arrows for which bends are tried, so that dragging stays smooth.
	mostAvoided = 5000
)

// route gives each arrow its path. Arrows keep to their left, so two that are opposed run side by side.
func (d *Diagram) route() {
	total, lanes := map[[2]int]int{}, map[[2]int]int{}
	for _, a := range d.Arrows {
		total[[2]int{a.From, a.To}]++
	}
	for i := range d.Arrows {
		a := &d.Arrows[i]
		pair := [2]int{a.From, a.To}
		lane := float32(lanes[pair])
		lanes[pair]++
		switch {
		case d.Nodes[a.From].At == d.Nodes[a.To].At:
			a.Path = loop(&d.Nodes[a.From], lane)
			continue
		case total[[2]int{a.To, a.From}] > 0:
			lane += 0.5
		default:
			lane -= float32(total[pair]-1) / 2
		}
		bend := d.bend(a.From, a.To)
		if a.Path = d.trim(a, d.curve(a, lane*laneWidth, bend)); bend == 0 {
			a.Path = Path{a.Path[0], a.Path[len(a.Path)-1]}
		}
	}
}

// bend returns the least that the arrows between two nodes must bend to miss the others.
func (d *Diagram) bend(from, to int) float32 {
	if from > to {
		return -d.bend(to, from)
	}
	if len(d.Nodes)*len(d.Arrows) > mostAvoided {
		return 0
	}
	for n := range 2*mostBends + 1 {
		bend := float32((n+1)/2*(1-n%2*2)) * bendStep
		blocked := slices.ContainsFunc(d.curve(&Arrow{From: from, To: to}, 0, bend), func(p mgl32.Vec2) bool {
			under := d.NodeAt(Point(p), clearance)
			return under >= 0 && under != from && under != to
		})
		if !blocked {
			return bend
		}
	}
	return 0
}

// curve runs between the middles of two nodes, shifted to its left, and further by bend halfway.
func (d *Diagram) curve(a *Arrow, shift, bend float32) Path {
	from, to := Vector(d.Nodes[a.From].At), Vector(d.Nodes[a.To].At)
	left := Left(to.Sub(from))
	path := make(Path, segments+1)
	for i := range path {
		t := float32(i) / segments
		path[i] = from.Add(to.Sub(from).Mul(t)).Add(left.Mul(shift + 4*t*(1-t)*bend))
	}
	return path
}

// trim cuts off what lies under an arrow's own nodes, apart from one point at each end.
func (d *Diagram) trim(a *Arrow, path Path) Path {
	for len(path) > 2 && Point(path[1]).In(d.Nodes[a.From].Bounds()) {
		path = path[1:]
	}
	for len(path) > 2 && Point(path[len(path)-2]).In(d.Nodes[a.To].Bounds()) {
		path = path[:len(path)-1]
	}
	return path
}

// loop is an arch on top of a node, left of where upright arrows meet it.
func loop(n *Node, lane float32) Path {
	const offCenter = 38
	radius, path := 22+lane*laneWidth, make(Path, segments+1)
	for i := range path {
		sin, cos := math.Sincos(math.Pi * float64(i) / segments)
		path[i] = mgl32.Vec2{float32(n.At.X-offCenter) - radius*float32(cos), float32(n.Bounds().Min.Y) - radius*float32(sin)}
	}
	return path
}

// Left returns the unit vector to the left of a direction, with y down.
func Left(v mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{v.Y(), -v.X()}.Mul(1 / max(v.Len(), 1e-6)) }

// Along returns the point a share of the way along the path, and a vector in its direction there.
func (p Path) Along(share float32) (at, direction mgl32.Vec2) {
	position := share * float32(len(p)-1)
	i := min(int(position), len(p)-2)
	direction = p[i+1].Sub(p[i])
	return p[i].Add(direction.Mul(position - float32(i))), direction
}

func (p Path) distance(to mgl32.Vec2) float32 {
	least := float32(math.Inf(1))
	for i := range len(p) - 1 {
		along, offset := p[i+1].Sub(p[i]), to.Sub(p[i])
		t := mgl32.Clamp(offset.Dot(along)/max(along.LenSqr(), 1e-6), 0, 1)
		least = min(least, offset.Sub(along.Mul(t)).Len())
	}
	return least
}
