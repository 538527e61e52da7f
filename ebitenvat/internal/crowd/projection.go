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
		d := &p.depth
		return mgl32.Vec4{row[0] - origin*d[0], row[1] - origin*d[1], row[2] - origin*d[2], row[3] - origin*d[3]}
	}
	return mgl32.Vec4{row[0], row[1], row[2], row[3] - origin}
}

// bounds returns a box on screen around what lies of b beyond the near plane.
func (p *projection) bounds(b *box) rect {
	x, dx := b.over(&p.x)
	y, dy := b.over(&p.y)
	if !p.perspective {
		return rect{mgl32.Vec2{x - dx, y - dy}, mgl32.Vec2{x + dx, y + dy}}
	}
	depth, thickness := b.over(&p.depth)
	if depth+thickness < p.near {
		return nowhere
	}
	// Measured from the center's own pixel, x and y hardly depend on the depth.
	var r rect
	nearest, farthest := 1/max(depth-thickness, p.near), 1/(depth+thickness)
	for i, row := range [2]*mgl32.Vec4{&p.x, &p.y} {
		origin := [2]float32{x, y}[i] / max(depth, p.near)
		centered := p.centered(row, origin)
		middle, d := b.over(&centered)
		r.lo[i] = origin + min((middle-d)*nearest, (middle-d)*farthest)
		r.hi[i] = origin + max((middle+d)*nearest, (middle+d)*farthest)
	}
	return r
}
