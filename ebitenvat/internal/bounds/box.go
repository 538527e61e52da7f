package bounds

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/internal/pose"
)

// box holds what is both within half its sides and within a radius of its center.
type box struct {
	center, half pose.Vector
	radius       float32
}

func boxAt(center, half mgl32.Vec3, radius float32) box {
	return box{pose.VectorOf(center), pose.VectorOf(half), radius}
}

func boxOf(points []hullPoint) box {
	lo, hi := points[0].at.Vec3(), points[0].at.Vec3()
	for _, p := range points {
		for axis, x := range p.at.Vec3() {
			lo[axis], hi[axis] = min(lo[axis], x), max(hi[axis], x)
		}
	}
	b := boxAt(lo.Add(hi).Mul(0.5), hi.Sub(lo).Mul(0.5), 0)
	for _, p := range points {
		b.radius = max(b.radius, norm(p.at.Minus(b.center)))
	}
	return b
}

// norm is Vector.Length that does not overflow, as squaring a float32 may.
func norm(v pose.Vector) float32 {
	return float32(mgl64.Vec3{float64(v.X), float64(v.Y), float64(v.Z)}.Len())
}

// over returns a row's measure of the box's center, and how far it strays from that in the box.
func (b *box) over(r *mgl32.Vec4) (middle, spread float32) {
	middle = r[0]*b.center.X + r[1]*b.center.Y + r[2]*b.center.Z + r[3]
	return middle, min(geom.Abs(r[0])*b.half.X+geom.Abs(r[1])*b.half.Y+geom.Abs(r[2])*b.half.Z, length(r)*b.radius)
}

func length(r *mgl32.Vec4) float32 { return geom.Sqrt(r[0]*r[0] + r[1]*r[1] + r[2]*r[2]) }

func (b *box) grown(by float32) box {
	return box{b.center, b.half.Add(pose.Vector{X: by, Y: by, Z: by}), b.radius + by}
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
	return boxBounds(p, new(boxAt(*center, mgl32.Vec3{radius, radius, radius}, radius)))
}
