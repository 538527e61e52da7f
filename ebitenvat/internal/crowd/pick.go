package crowd

import (
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

// picker finds what the last frame drew at a place.
type picker struct {
	*decisions
	viewer viewer
	figure figure
	hitter hitter
}

// pickSlack is how many pixels a click may miss by.
const pickSlack = 3

// Pick returns the ID of the frontmost character of the last frame that covers
// a point. If none does, it takes the frontmost that is a few pixels from it.
func (p *Planner) Pick(x, y float32) (id int, ok bool) {
	defer p.picker.release()
	point := mgl32.Vec2{x, y}
	for _, slack := range [...]float32{0, pickSlack} {
		r := rect{point.Sub(mgl32.Vec2{slack, slack}), point.Add(mgl32.Vec2{slack, slack})}
		if s := p.picker.frontmost(r); s != nil {
			return p.frame.item(s).ID, true
		}
	}
	return 0, false
}

// frontmost returns the last subject that was drawn in r or, under the depth
// test, the nearest in that one's layer.
func (k *picker) frontmost(r rect) (found *subject) {
	tested, nearest := k.f.options.DepthTest, float32(missed)
	for n := len(k.order.entries) - 1; n >= 0; n-- {
		s := &k.subjects[k.order.item(n)]
		if found != nil && (!tested || s.layer != found.layer) {
			break
		}
		if depth := k.hit(s, query{rect: r, nearest: tested}); depth < nearest {
			found, nearest = s, depth
		}
	}
	return found
}

// AppendInRect appends the IDs of the last frame's characters that reach into
// r, from back to front.
func (p *Planner) AppendInRect(ids []int, r image.Rectangle) []int {
	defer p.picker.release()
	for n := range p.order.entries {
		if s := &p.picker.subjects[p.order.item(n)]; !r.Empty() && p.picker.hit(s, query{rect: rectOf(r)}) < missed {
			ids = append(ids, p.frame.item(s).ID)
		}
	}
	return ids
}

func (k *picker) release() {
	k.figure.release()
	k.viewer.figure.release()
}

// hit returns the depth at which a character, or a model that it carries, answers a query.
func (k *picker) hit(s *subject, q query) float32 {
	f, item := k.f, k.f.item(s)
	if s.outcome == foreign || s.outcome == deferred || s.shadow || item.NoPick {
		return missed
	}
	if item.Flip {
		q.lo[0], q.hi[0] = 2*s.at[0]-q.hi[0], 2*s.at[0]-q.lo[0]
	}
	sphere := ball(&item.Position, k.viewer.radius(f, item))
	if around := f.lens.bounds(&sphere); !around.overlaps(&q.rect) {
		return missed
	}
	world, at := k.drawnAs(s, new(moment))
	v := view{projection: f.lens.through(&world)}
	shift := s.at.Sub(f.lens.locate(&item.Position).at)
	v.x, v.y = v.centered(&v.x, -shift[0]), v.centered(&v.y, -shift[1])
	k.figure.assemble(f.queue, item, at)
	k.figure.measure(&v)
	extra, nearest := f.queue.extra(item), float32(missed)
	if extra.Clipped {
		q.above = world.Row(1).Sub(mgl32.Vec4{3: extra.ClipHeight})
	}
	for i := range k.figure.pieces {
		p := &k.figure.pieces[i]
		if !p.drawn() || !p.bounds.overlaps(&q.rect) {
			continue
		}
		if !q.nearest && !extra.Clipped && p.hasBoxIn(&q.rect) {
			return s.depth
		}
		if depth := k.hitter.hit(p, p.model.lod(s.scale, AutoLOD), &q); depth < missed {
			nearest = min(nearest, depth-item.depthBias())
		}
	}
	return nearest
}

// hasBoxIn reports whether one of a piece's baked boxes is inside r. A box has
// points in it, so that spares a look at the triangles.
func (p *piece) hasBoxIn(r *rect) bool {
	local := p.shape.local(&p.view.projection)
	for b := range p.shape.boxes {
		if b := local.bounds(&p.shape.boxes[b]); b.overlaps(r) && r.union(b) == *r {
			return true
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
