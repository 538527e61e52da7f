package compose

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// Facet is a piece of a flat picture, as it is seen. Its corners are in the order of a quad's.
type Facet struct {
	At [4]mgl32.Vec2
	// Texels are their places in the picture, from 0 to 1 each way.
	Texels [4]mgl32.Vec2
	Depths [4]float32
}

func (f *Facet) bounds() geom.Rect { return geom.Around(f.At[:]...) }

// facets yields what a projection sees of a picture that lies on a plane. Only one that reaches far in depth is cut to a rectangle.
func facets(view *geom.Projection, far float32, within geom.Rect, p *geom.Plane) iter.Seq[Facet] {
	return func(yield func(Facet) bool) {
		x, y, depth := p.Over(&view.X), p.Over(&view.Y), p.Over(&view.Depth)
		seen := geom.UnitSquare
		least, most := depth[2]+min(depth[0], 0)+min(depth[1], 0), depth[2]+max(depth[0], 0)+max(depth[1], 0)
		if view.Perspective && !(least > max(view.Near, most/4) && most < far) {
			seen.Clip(depth.Sub(mgl32.Vec3{2: view.Near}))
			seen.Clip(mgl32.Vec3{2: min(far, geom.Far)}.Sub(depth))
			for i, row := range [...]mgl32.Vec3{x, y} {
				seen.Clip(row.Sub(depth.Mul(within.Lo[i])))
				seen.Clip(depth.Mul(within.Hi[i]).Sub(row))
			}
		}
		for first, corners := 1, seen.Corners(); first+1 < len(corners); first += 2 {
			var f Facet
			for i, n := range [...]int{0, first, min(first+2, len(corners)-1), first + 1} {
				texel := corners[n].Vec3(1)
				f.At[i], f.Texels[i], f.Depths[i] = mgl32.Vec2{x.Dot(texel), y.Dot(texel)}, corners[n], depth.Dot(texel)
				if view.Perspective {
					f.Depths[i] = max(f.Depths[i], view.Near)
					f.At[i] = f.At[i].Mul(1 / f.Depths[i])
				}
			}
			if !yield(f) {
				return
			}
		}
	}
}
