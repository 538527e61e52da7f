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
	viewer     viewer
	figure     figure
	silhouette silhouette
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
		for n := len(p.order.entries) - 1; n >= 0; n-- {
			if s := &p.picker.subjects[p.order.item(n)]; p.picker.touches(s, r) {
				return p.frame.item(s).ID, true
			}
		}
	}
	return 0, false
}

// AppendInRect appends the IDs of the last frame's characters that reach into
// r, from back to front.
func (p *Planner) AppendInRect(ids []int, r image.Rectangle) []int {
	defer p.picker.release()
	for n := range p.order.entries {
		if s := &p.picker.subjects[p.order.item(n)]; !r.Empty() && p.picker.touches(s, rectOf(r)) {
			ids = append(ids, p.frame.item(s).ID)
		}
	}
	return ids
}

func (k *picker) release() {
	k.figure.release()
	k.viewer.figure.release()
}

// touches reports whether a character, or a model that it carries, reaches into r.
func (k *picker) touches(s *subject, r rect) bool {
	f, item := k.f, k.f.item(s)
	if s.outcome == foreign || s.outcome == deferred || s.shadow || item.NoPick {
		return false
	}
	if item.Flip {
		r.lo[0], r.hi[0] = 2*s.at[0]-r.hi[0], 2*s.at[0]-r.lo[0]
	}
	sphere := ball(&item.Position, k.viewer.radius(f, item))
	if around := f.lens.bounds(&sphere); !around.overlaps(&r) {
		return false
	}
	world, at := k.drawnAs(s, new(moment))
	v := view{projection: f.lens.through(&world)}
	shift := s.at.Sub(f.lens.locate(&item.Position).at)
	v.x, v.y = v.centered(&v.x, -shift[0]), v.centered(&v.y, -shift[1])
	k.figure.assemble(f.queue, item, at)
	k.figure.measure(&v)
	for i := range k.figure.pieces {
		if p := &k.figure.pieces[i]; p.drawn() && p.bounds.overlaps(&r) && k.pieceTouches(p, s.scale, &r) {
			return true
		}
	}
	return false
}

// pieceTouches asks the baked boxes and, only where those leave it in doubt, the triangles.
func (k *picker) pieceTouches(p *piece, scale float32, r *rect) bool {
	local := p.shape.local(&p.view.projection)
	for b := range p.shape.boxes {
		// A box has points in it, so one inside r settles it.
		if b := local.bounds(&p.shape.boxes[b]); b.overlaps(r) && r.union(b) == *r {
			return true
		}
	}
	return k.silhouette.touches(p.model, p.model.lod(scale, AutoLOD), &p.pose, p.shape.hidden, &p.view.projection, r)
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
