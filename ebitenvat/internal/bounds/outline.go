package bounds

import (
	"image"
	"math"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// Outline is a convex polygon around all that a job shows, in the pixels of its cell.
// It spares Resolve the cell's empty corners, which take 2% of the time of a Knight of 80 px,
// 6% at 200 px, and 11% of a Fox's. The zero value stands for the whole cell.
type Outline struct {
	Known bool
	// Within it, x + slopes[i]*y is from Least[i] to Most[i].
	Least, Most [len(slopes)]float32
}

// slopes come in opposite pairs. With the cell's own sides, they make a regular polygon of sixteen.
var slopes = [...]float32{math.Sqrt2 - 1, 1 - math.Sqrt2, 1, -1, math.Sqrt2 + 1, -1 - math.Sqrt2}

// Outline returns that of the given pixels of a projection.
func (s *Shape) Outline(p *geom.Projection, pixels image.Rectangle) (o Outline) {
	// Where the near plane cuts, a triangle may show beyond the bounds of what is left.
	if depth, thickness := s.cube.over(&p.Depth); p.Perspective && depth-thickness < p.Near {
		return o
	}
	x, y, slanted := p.Centered(&p.X, float32(pixels.Min.X)), p.Centered(&p.Y, float32(pixels.Min.Y)), *p
	for i := 0; i < len(slopes); i += 2 {
		slanted.X, slanted.Y = x.Add(y.Mul(slopes[i])), x.Add(y.Mul(slopes[i+1]))
		r := s.Bounds(&slanted)
		if !r.Valid() {
			return Outline{}
		}
		o.Least[i], o.Most[i], o.Least[i+1], o.Most[i+1] = r.Lo[0], r.Hi[0], r.Lo[1], r.Hi[1]
	}
	o.Known = true
	return o
}

// Span returns which pixels of a cell of some width the outline reaches, from one
// y to another. It reaches none unless left < right.
func (o *Outline) Span(top, bottom, width int) (left, right int) {
	lo, hi, y0, y1 := float32(0), float32(width), float32(top), float32(bottom)
	for i, slope := range &slopes {
		if x := o.Least[i] - slope*y1; x > lo {
			lo = x
		}
		if x := o.Most[i] - slope*y0; x < hi {
			hi = x
		}
		y0, y1 = y1, y0 // the next slope has the other sign
	}
	if lo >= hi {
		return 0, 0
	}
	return int(lo), min(int(hi)+1, width)
}
