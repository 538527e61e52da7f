package geom

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Affine takes (x, y) to At + x*X + y*Y.
type Affine struct {
	At, X, Y mgl32.Vec2
}

// AffineOf returns the map from the unit square to r.
func AffineOf(r Rect) Affine {
	return Affine{r.Lo, mgl32.Vec2{r.Hi[0] - r.Lo[0], 0}, mgl32.Vec2{0, r.Hi[1] - r.Lo[1]}}
}

// Apply returns where a point goes.
func (a *Affine) Apply(x, y float32) mgl32.Vec2 {
	return mgl32.Vec2{a.At[0] + x*a.X[0] + y*a.Y[0], a.At[1] + x*a.X[1] + y*a.Y[1]}
}

// After returns the map that applies b and then a.
func (a *Affine) After(b Affine) Affine {
	linear := Affine{X: a.X, Y: a.Y}
	return Affine{a.Apply(b.At[0], b.At[1]), linear.Apply(b.X[0], b.X[1]), linear.Apply(b.Y[0], b.Y[1])}
}

// Inverse returns the map that undoes a.
func (a *Affine) Inverse() Affine {
	k := 1 / (a.X[0]*a.Y[1] - a.X[1]*a.Y[0])
	b := Affine{X: mgl32.Vec2{k * a.Y[1], -k * a.X[1]}, Y: mgl32.Vec2{-k * a.Y[0], k * a.X[0]}}
	b.At = b.Apply(-a.At[0], -a.At[1])
	return b
}

// Mirror flips a about the vertical line at x.
func (a *Affine) Mirror(x float32) {
	a.At[0], a.X[0], a.Y[0] = 2*x-a.At[0], -a.X[0], -a.Y[0]
}

// Bounds returns the rectangle around the image of the unit square.
func (a *Affine) Bounds() (r Rect) {
	for i := range 2 {
		r.Lo[i] = a.At[i] + min(a.X[i], 0) + min(a.Y[i], 0)
		r.Hi[i] = a.At[i] + max(a.X[i], 0) + max(a.Y[i], 0)
	}
	return r
}

// Rect is a rectangle whose corners need not be on pixels.
type Rect struct {
	Lo, Hi mgl32.Vec2
}

// Nowhere is the empty rectangle, which adds nothing to a union.
var Nowhere = Rect{mgl32.Vec2{Far, Far}, mgl32.Vec2{-Far, -Far}}

// RectOf converts a rectangle of pixels.
func RectOf(r image.Rectangle) Rect {
	return Rect{mgl32.Vec2{float32(r.Min.X), float32(r.Min.Y)}, mgl32.Vec2{float32(r.Max.X), float32(r.Max.Y)}}
}

// Around returns the rectangle around some points.
func Around(points ...mgl32.Vec2) Rect {
	r := Nowhere
	for _, p := range points {
		r = r.Union(Rect{p, p})
	}
	return r
}

// Union returns the rectangle around both.
func (r Rect) Union(s Rect) Rect {
	for i := range 2 {
		r.Lo[i], r.Hi[i] = min(r.Lo[i], s.Lo[i]), max(r.Hi[i], s.Hi[i])
	}
	return r
}

// Mirrored returns r flipped about the vertical line at x.
func (r Rect) Mirrored(x float32) Rect {
	r.Lo[0], r.Hi[0] = 2*x-r.Hi[0], 2*x-r.Lo[0]
	return r
}

// Overlaps reports whether the insides of the two meet.
func (r Rect) Overlaps(s Rect) bool {
	return r.Lo[0] < s.Hi[0] && s.Lo[0] < r.Hi[0] && r.Lo[1] < s.Hi[1] && s.Lo[1] < r.Hi[1]
}

// Valid is false for an empty rectangle, and for NaN.
func (r Rect) Valid() bool { return r.Lo[0] <= r.Hi[0] && r.Lo[1] <= r.Hi[1] }

// SampleReach is how far an antialiased pixel's samples lie from its center, in x or y.
const SampleReach = 0.375

// Pixels returns the pixels that have a sample in r, which may be none.
func (r Rect) Pixels() image.Rectangle {
	if !r.Valid() {
		return image.Rectangle{}
	}
	const inset = 0.5 - SampleReach
	down := func(x float32) int { return int(math.Floor(float64(min(max(x, -Far), Far)))) }
	return image.Rect(down(r.Lo[0]+inset), down(r.Lo[1]+inset), -down(inset-r.Hi[0]), -down(inset-r.Hi[1]))
}

// Polygon is a convex piece of the unit square, which up to six lines have cut.
type Polygon struct {
	corners [4 + 6]mgl32.Vec2
	count   int
}

// The unit square, and the half of it that is nearer to the origin.
var (
	UnitSquare   = Polygon{[10]mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, 4}
	UnitTriangle = Polygon{[10]mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}}, 3}
)

// Corners returns those that are left.
func (g *Polygon) Corners() []mgl32.Vec2 { return g.corners[:g.count] }

// Clip keeps the points whose (x, y, 1) is on a line's positive side, as Sutherland and Hodgman do.
func (g *Polygon) Clip(line mgl32.Vec3) {
	old := *g
	g.count = 0
	for i, a := range old.Corners() {
		b := old.corners[(i+1)%old.count]
		da, db := line.Dot(a.Vec3(1)), line.Dot(b.Vec3(1))
		if da >= 0 && g.count < len(g.corners) {
			g.corners[g.count], g.count = a, g.count+1
		}
		if (da > 0 && db < 0 || da < 0 && db > 0) && g.count < len(g.corners) {
			g.corners[g.count], g.count = a.Add(b.Sub(a).Mul(da/(da-db))), g.count+1
		}
	}
}
