// Package pick finds the characters that a frame drew at a place on the screen.
package pick

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// Picker holds the scratch of picking. Its zero value is ready for use.
// Its methods take a frame, and the order in which its choices were drawn.
type Picker struct {
	culler frame.Culler
	figure frame.Figure
	points []mgl32.Vec3
}

// slack is how many pixels a click may miss by. A point is hairline across, which outweighs the rounding of a float32.
const slack, hairline = 3, 1.0 / 128

// At returns the ID of the frontmost character that covers a point. If none
// does, it takes the frontmost that is a few pixels from it.
func (k *Picker) At(f *frame.Frame, order []int32, point mgl32.Vec2) (id int, ok bool) {
	defer k.figure.Release()
	for _, by := range [...]mgl32.Vec2{{hairline, hairline}, {slack, slack}} {
		if c := k.frontmost(f, order, geom.Rect{Lo: point.Sub(by), Hi: point.Add(by)}); c != nil {
			return f.ItemOf(c).ID, true
		}
	}
	return 0, false
}

// frontmost returns the last choice that was drawn in r, unless another in its layer is nearer and hides it.
func (k *Picker) frontmost(f *frame.Frame, order []int32, r geom.Rect) (found *frame.Choice) {
	tested, nearest := f.DepthTest || f.HasScenery, float32(missed)
	for n := len(order) - 1; n >= 0; n-- {
		c := &f.Choices[order[n]]
		if found != nil && (!tested || c.Layer != found.Layer) {
			break
		}
		if found != nil && !f.DepthTest && !c.Scenery && !found.Scenery {
			continue
		}
		if depth := k.hit(f, c, query{Rect: r, nearest: tested}); depth < nearest {
			found, nearest = c, depth
		}
	}
	return found
}

// AppendInRect appends the IDs of the characters that reach into r, in their order.
func (k *Picker) AppendInRect(ids []int, f *frame.Frame, order []int32, r image.Rectangle) []int {
	defer k.figure.Release()
	for _, i := range order {
		if c := &f.Choices[i]; !r.Empty() && k.hit(f, c, query{Rect: geom.RectOf(r)}) < missed {
			ids = append(ids, f.ItemOf(c).ID)
		}
	}
	return ids
}

// hit returns the depth at which a character, or a model that it carries, answers a query.
func (k *Picker) hit(f *frame.Frame, c *frame.Choice, q query) float32 {
	item := f.ItemOf(c)
	if c.Use == frame.Foreign || c.Use == frame.Deferred || c.Shadow || item.NoPick {
		return missed
	}
	if item.Flip {
		q.Rect = q.Mirrored(c.At[0])
	}
	if !bounds.Sphere(&f.Lens.Projection, &item.Position, k.culler.Radius(f, item)).Overlaps(q.Rect) {
		return missed
	}
	world := f.Queue.World(item, c.Yaw)
	seen := f.Lens.Through(&world)
	seen.Shift(c.At.Sub(f.Lens.Locate(&item.Position).At))
	k.figure.AssembleAsDrawn(f, c)
	k.figure.Measure(&seen)
	extra, nearest := f.Queue.Extra(item), float32(missed)
	if extra.Clipped {
		q.above = world.Row(1).Sub(mgl32.Vec4{3: extra.ClipHeight})
	}
	for i := range k.figure.Pieces {
		p := &k.figure.Pieces[i]
		if !p.Drawn() || !p.Bounds.Overlaps(q.Rect) {
			continue
		}
		// That spares a look at the triangles.
		if !q.nearest && !extra.Clipped && p.Shape.HasBoxIn(&p.Seen, q.Rect) {
			return c.Depth
		}
		if depth := k.hitTriangles(p, p.Model.LOD(c.Scale, frame.AutoLOD), &q); depth < missed {
			nearest = min(nearest, depth-item.DepthBias())
		}
	}
	return nearest
}
