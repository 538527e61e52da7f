package bounds

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// box holds what is both within half its sides and within a radius of its center.
// Its vectors are structs, which the compiler keeps in registers as it does not arrays.
type box struct {
	center, half vec
	radius       float32
}

type vec struct {
	x, y, z float32
}

func ball(center *mgl32.Vec3, radius float32) box {
	return box{vec{center[0], center[1], center[2]}, vec{radius, radius, radius}, radius}
}

func (v vec) array() mgl32.Vec3 { return mgl32.Vec3{v.x, v.y, v.z} }

// over returns a row's measure of the box's center, and how far it strays from that in the box.
func (b *box) over(r *mgl32.Vec4) (middle, spread float32) {
	middle = r[0]*b.center.x + r[1]*b.center.y + r[2]*b.center.z + r[3]
	return middle, min(geom.Abs(r[0])*b.half.x+geom.Abs(r[1])*b.half.y+geom.Abs(r[2])*b.half.z, length(r)*b.radius)
}

func length(r *mgl32.Vec4) float32 { return geom.Sqrt(r[0]*r[0] + r[1]*r[1] + r[2]*r[2]) }

func (b *box) grow(by float32) {
	b.half, b.radius = vec{b.half.x + by, b.half.y + by, b.half.z + by}, b.radius+by
}

// boxBounds returns a rectangle on screen around what lies of b beyond the near plane.
func boxBounds(p *geom.Projection, b *box) geom.Rect {
	x, dx := b.over(&p.X)
	y, dy := b.over(&p.Y)
	if !p.Perspective {
		return geom.Rect{Lo: mgl32.Vec2{x - dx, y - dy}, Hi: mgl32.Vec2{x + dx, y + dy}}
	}
	depth, thickness := b.over(&p.Depth)
	if depth+thickness < p.Near {
		return geom.Nowhere
	}
	// Measured from the center's own pixel, x and y hardly depend on the depth.
	var r geom.Rect
	nearest, farthest := 1/max(depth-thickness, p.Near), 1/(depth+thickness)
	for i, row := range [2]*mgl32.Vec4{&p.X, &p.Y} {
		origin := [2]float32{x, y}[i] / max(depth, p.Near)
		centered := p.Centered(row, origin)
		middle, d := b.over(&centered)
		r.Lo[i] = origin + min((middle-d)*nearest, (middle-d)*farthest)
		r.Hi[i] = origin + max((middle+d)*nearest, (middle+d)*farthest)
	}
	return r
}

// Sphere returns a rectangle on screen around a sphere.
func Sphere(p *geom.Projection, center *mgl32.Vec3, radius float32) geom.Rect {
	b := ball(center, radius)
	return boxBounds(p, &b)
}
