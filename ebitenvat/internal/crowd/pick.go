package crowd

import (
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

// Pick returns the ID of the frontmost character of the last frame at a point.
func (p *Planner) Pick(x, y float32) (id int, ok bool) {
	point := rect{mgl32.Vec2{x, y}, mgl32.Vec2{x, y}}
	for n := len(p.order.entries) - 1; n >= 0; n-- {
		if i := p.order.item(n); p.touches(i, point) {
			return p.queue.Items[i].ID, true
		}
	}
	return 0, false
}

// AppendInRect appends the IDs of the last frame's characters that reach into
// r, from back to front.
func (p *Planner) AppendInRect(ids []int, r image.Rectangle) []int {
	for n := range p.order.entries {
		if i := p.order.item(n); !r.Empty() && p.touches(i, rectOf(r)) {
			ids = append(ids, p.queue.Items[i].ID)
		}
	}
	return ids
}

// touches tests the boxes of a character, and of the models that it carries.
func (p *Planner) touches(i int, r rect) bool {
	root, pl := &p.queue.Items[i], &p.placings[i]
	if root.Kind != Character {
		return false
	}
	if root.Flip {
		r.lo[0], r.hi[0] = 2*pl.at[0]-r.hi[0], 2*pl.at[0]-r.lo[0]
	}
	radius := p.radius(i)
	if around := p.lens.bounds(&box{root.Position, mgl32.Vec3{radius, radius, radius}}); !around.overlaps(&r) {
		return false
	}
	for k := i; k <= i+int(root.Attached); k++ {
		item := &p.queue.Items[k]
		if item.Kind != Character {
			continue
		}
		world := p.queue.World(item)
		v := p.project(item, &p.placings[k], &world)
		p.shape.pose(p.queue.Models[item.Model], p.queue.pose(item), item.Parts)
		for b := range p.shape.boxes {
			if bounds := v.bounds(&p.shape.boxes[b]); bounds.overlaps(&r) {
				return true
			}
		}
	}
	return false
}

// Bounds returns the pixels around a pose of m, which are none if it is behind the camera.
func (m *Model) Bounds(pose *graph.Pose, parts uint32, world mgl32.Mat4, flip bool, camera *Camera) image.Rectangle {
	l, ok := newLens(camera)
	if !ok {
		return image.Rectangle{}
	}
	var samples [graph.PoseCapacity]sample
	s := shapes.Get().(*shape)
	defer shapes.Put(s)
	s.pose(m, appendSamples(samples[:0], pose), parts)
	v := l.through(&world)
	r := s.bounds(&v)
	if origin := world.Col(3).Vec3(); flip {
		x := l.locate(&origin).at[0]
		r.lo[0], r.hi[0] = 2*x-r.hi[0], 2*x-r.lo[0]
	}
	return r.pixels()
}

var shapes = sync.Pool{New: func() any { return new(shape) }}
