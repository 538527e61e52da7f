package crowd

import (
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

// Pick returns the ID of the frontmost character of the last frame that covers
// a point. If none does, it takes the frontmost that is a few pixels from it.
func (p *Planner) Pick(x, y float32) (id int, ok bool) {
	point := mgl32.Vec2{x, y}
	for _, slack := range [...]float32{0, 3} {
		for n := len(p.order.entries) - 1; n >= 0; n-- {
			r := rect{point.Sub(mgl32.Vec2{slack, slack}), point.Add(mgl32.Vec2{slack, slack})}
			if i := p.order.item(n); p.touches(i, r) {
				return p.queue.Items[i].ID, true
			}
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

// touches reports whether a character, or a model that it carries, reaches into r.
func (p *Planner) touches(i int, r rect) bool {
	root, pl := &p.queue.Items[i], &p.placings[i]
	if root.Kind != Character {
		return false
	}
	if root.Flip {
		r.lo[0], r.hi[0] = 2*pl.at[0]-r.hi[0], 2*pl.at[0]-r.lo[0]
	}
	sphere := ball(&root.Position, p.radius(i))
	if around := p.lens.bounds(&sphere); !around.overlaps(&r) {
		return false
	}
	for k := i; k <= i+int(root.Attached); k++ {
		if p.queue.Items[k].Kind == Character && p.modelTouches(k, &r) {
			return true
		}
	}
	return false
}

// modelTouches asks the baked boxes and, only where those leave it in doubt, the triangles.
func (p *Planner) modelTouches(i int, r *rect) bool {
	item, pl := &p.queue.Items[i], &p.placings[i]
	m, world, pose := p.queue.Models[item.Model], p.queue.World(item), p.queue.wholePose(item)
	if pl.outcome != exact {
		world, pose = p.drawnAs(item, pl)
	}
	v := p.project(item, pl, &world)
	p.shape.pose(m, &pose, item.Parts)
	if bounds := p.shape.bounds(&v); !bounds.overlaps(r) {
		return false
	}
	local := p.shape.local(&v)
	for b := range p.shape.boxes {
		// A box has points in it, so one inside r settles it.
		if b := local.bounds(&p.shape.boxes[b]); b.overlaps(r) && r.union(b) == *r {
			return true
		}
	}
	return p.silhouette.touches(m, m.lod(pl.scale, AutoLOD), &pose, p.shape.hidden, &v, r)
}

// Bounds returns the pixels around a pose of m, which are none if it is behind the camera.
func (m *Model) Bounds(pose *graph.Pose, parts uint32, world mgl32.Mat4, flip bool, camera *Camera) image.Rectangle {
	l, ok := newLens(camera)
	if !ok {
		return image.Rectangle{}
	}
	s := shapes.Get().(*shape)
	defer shapes.Put(s)
	s.pose(m, pose, parts)
	v := l.through(&world)
	r := s.bounds(&v)
	if origin := world.Col(3).Vec3(); flip {
		x := l.locate(&origin).at[0]
		r.lo[0], r.hi[0] = 2*x-r.hi[0], 2*x-r.lo[0]
	}
	return r.pixels()
}

var shapes = sync.Pool{New: func() any { return new(shape) }}
