package crowd

import "github.com/go-gl/mathgl/mgl32"

// projection takes points to pixels. In perspective, x and y are then to be
// divided by the depth.
type projection struct {
	x, y, depth mgl32.Vec4
	near        float32
	perspective bool
}

func (p *projection) through(m *mgl32.Mat4) projection {
	return projection{through(&p.x, m), through(&p.y, m), through(&p.depth, m), p.near, p.perspective}
}

// centered returns the row for x or y, measured from a pixel coordinate.
func (p *projection) centered(row *mgl32.Vec4, origin float32) mgl32.Vec4 {
	if p.perspective {
		return row.Sub(p.depth.Mul(origin))
	}
	return mgl32.Vec4{row[0], row[1], row[2], row[3] - origin}
}

// bounds returns a box on screen around what lies of b beyond the near plane.
func (p *projection) bounds(b *box) rect {
	x, y := apply(&p.x, &b.center), apply(&p.y, &b.center)
	if !p.perspective {
		dx, dy := spread(&p.x, &b.half), spread(&p.y, &b.half)
		return rect{mgl32.Vec2{x - dx, y - dy}, mgl32.Vec2{x + dx, y + dy}}
	}
	depth, thickness := apply(&p.depth, &b.center), spread(&p.depth, &b.half)
	if depth+thickness < p.near {
		return nowhere
	}
	// Measured from the center's own pixel, x and y hardly depend on the depth.
	var r rect
	nearest, farthest := max(depth-thickness, p.near), depth+thickness
	for i, row := range [2]*mgl32.Vec4{&p.x, &p.y} {
		origin := [2]float32{x, y}[i] / max(depth, p.near)
		centered := p.centered(row, origin)
		middle, d := apply(&centered, &b.center), spread(&centered, &b.half)
		r.lo[i] = origin + min((middle-d)/nearest, (middle-d)/farthest)
		r.hi[i] = origin + max((middle+d)/nearest, (middle+d)/farthest)
	}
	return r
}
