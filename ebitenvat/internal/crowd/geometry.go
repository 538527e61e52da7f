package crowd

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/pose"
)

// Affine takes (x, y) to At + x*X + y*Y.
type Affine struct {
	At, X, Y mgl32.Vec2
}

func (a *Affine) apply(x, y float32) mgl32.Vec2 {
	return mgl32.Vec2{a.At[0] + x*a.X[0] + y*a.Y[0], a.At[1] + x*a.X[1] + y*a.Y[1]}
}

// after returns the map that applies b and then a.
func (a *Affine) after(b Affine) Affine {
	linear := Affine{X: a.X, Y: a.Y}
	return Affine{a.apply(b.At[0], b.At[1]), linear.apply(b.X[0], b.X[1]), linear.apply(b.Y[0], b.Y[1])}
}

func (a *Affine) inverse() Affine {
	k := 1 / (a.X[0]*a.Y[1] - a.X[1]*a.Y[0])
	b := Affine{X: mgl32.Vec2{k * a.Y[1], -k * a.X[1]}, Y: mgl32.Vec2{-k * a.Y[0], k * a.X[0]}}
	b.At = b.apply(-a.At[0], -a.At[1])
	return b
}

// affineOf returns the map from the unit square to r.
func affineOf(r rect) Affine {
	return Affine{r.lo, mgl32.Vec2{r.hi[0] - r.lo[0], 0}, mgl32.Vec2{0, r.hi[1] - r.lo[1]}}
}

// mirror flips a about the vertical line at x.
func (a *Affine) mirror(x float32) {
	a.At[0], a.X[0], a.Y[0] = 2*x-a.At[0], -a.X[0], -a.Y[0]
}

// bounds returns the box around the image of the unit square.
func (a *Affine) bounds() rect {
	var r rect
	for i := range 2 {
		r.lo[i] = a.At[i] + min(a.X[i], 0) + min(a.Y[i], 0)
		r.hi[i] = a.At[i] + max(a.X[i], 0) + max(a.Y[i], 0)
	}
	return r
}

type rect struct {
	lo, hi mgl32.Vec2
}

// far is beyond any screen, and fits an int on every platform.
const far = 1 << 28

var nowhere = rect{mgl32.Vec2{far, far}, mgl32.Vec2{-far, -far}}

func rectOf(r image.Rectangle) rect {
	return rect{mgl32.Vec2{float32(r.Min.X), float32(r.Min.Y)}, mgl32.Vec2{float32(r.Max.X), float32(r.Max.Y)}}
}

func (r rect) union(s rect) rect {
	for i := range 2 {
		r.lo[i], r.hi[i] = min(r.lo[i], s.lo[i]), max(r.hi[i], s.hi[i])
	}
	return r
}

func (r *rect) overlaps(s *rect) bool {
	return r.lo[0] < s.hi[0] && s.lo[0] < r.hi[0] && r.lo[1] < s.hi[1] && s.lo[1] < r.hi[1]
}

// valid is false for an empty box, and for NaN.
func (r *rect) valid() bool { return r.lo[0] <= r.hi[0] && r.lo[1] <= r.hi[1] }

// pixels returns the pixels that have a sample in r, which may be none.
func (r rect) pixels() image.Rectangle {
	if !r.valid() {
		return image.Rectangle{}
	}
	const inset = 0.5 - SampleReach
	down := func(x float32) int { return int(math.Floor(float64(min(max(x, -far), far)))) }
	return image.Rect(down(r.lo[0]+inset), down(r.lo[1]+inset), -down(inset-r.hi[0]), -down(inset-r.hi[1]))
}

// SampleReach is how far an antialiased pixel's samples lie from its center, in x or y.
const SampleReach = 0.375

var identity = mgl32.Ident4()

// place returns the matrix that scales, turns about +Y and then moves.
func place(position mgl32.Vec3, yaw, scale float32) mgl32.Mat4 {
	return pose.Placement(position, float64(yaw), float64(scale))
}

func sincos(angle float32) (sin, cos float32) {
	s, c := math.Sincos(float64(angle))
	return float32(s), float32(c)
}

func atan2(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func round(x float32) float32 { return float32(math.Floor(float64(x + 0.5))) }

// apply returns a row of a matrix times a point.
func apply(row *mgl32.Vec4, p *mgl32.Vec3) float32 {
	return row[0]*p[0] + row[1]*p[1] + row[2]*p[2] + row[3]
}

// through returns a row that applies after m.
func through(row *mgl32.Vec4, m *mgl32.Mat4) (r mgl32.Vec4) {
	for i := range r {
		r[i] = row[0]*m[4*i] + row[1]*m[4*i+1] + row[2]*m[4*i+2] + row[3]*m[4*i+3]
	}
	return r
}
