package frame

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// Camera is how the world is seen.
type Camera struct {
	// Matrix takes the world to (x*w, y*w, z, w), with x and y in pixels.
	Matrix   mgl32.Mat4
	Viewport image.Rectangle
	// Clipped hides what is not between z = -w and z = w.
	Clipped bool
	// Sprite takes a sprite's pixels to the screen's, if it has PixelsPerMeter
	// of them to the meter. That is 0 for a camera with no pixels of its own.
	Sprite         geom.Affine
	PixelsPerMeter float32
}

// Lens is a Camera taken apart. Its depths are in meters.
type Lens struct {
	geom.Projection
	Far      float32
	Viewport geom.Rect
	Sides    [4]mgl32.Vec4 // in perspective, the distance inside each edge of the view

	Eye    mgl32.Vec3 // in perspective, where it is
	Toward mgl32.Vec3 // the way back along the camera's axis
	// FromScreen undoes the linear part of the projection.
	FromScreen mgl32.Mat3
	// Scale is in pixels per meter; in perspective, at a depth of one.
	Scale float32

	// The camera's own view. Without perspective, every character has it.
	Azimuth, Elevation float32
	Axes               geom.Affine // takes a cell's meters, right and down, to pixels
	Upright            bool        // Axes only scales
}

// NewLens reports false for a camera that shows nothing, as the zero one.
func NewLens(c *Camera) (l Lens, ok bool) {
	x, y, z, w := c.Matrix.Rows()
	l.Viewport, l.Near, l.Far = geom.RectOf(c.Viewport), -math.MaxFloat32, math.MaxFloat32
	if length := w.Vec3().Len(); length > 0 {
		l.Perspective = true
		l.X, l.Y, l.Depth = x.Mul(1/length), y.Mul(1/length), w.Mul(1/length)
		// z is a*depth + b.
		a := z.Vec3().Dot(l.Depth.Vec3()) / length
		b := z[3]/length - a*l.Depth[3]
		l.Near = max(-b/(a+1), 1e-6)
		if a > 1+1e-6 {
			l.Far = -b / (a - 1)
		}
		l.Toward = l.Depth.Vec3().Mul(-1)
		v := &l.Viewport
		l.Sides = [4]mgl32.Vec4{l.Centered(&l.X, v.Lo[0]), l.Centered(&l.Y, v.Lo[1]), l.Centered(&l.X, v.Hi[0]).Mul(-1), l.Centered(&l.Y, v.Hi[1]).Mul(-1)}
		for i, side := range l.Sides {
			l.Sides[i] = side.Mul(1 / side.Vec3().Len())
		}
	} else {
		length = z.Vec3().Len()
		l.X, l.Y, l.Depth = x.Mul(1/w[3]), y.Mul(1/w[3]), z.Mul(1/length)
		if c.Clipped {
			l.Near, l.Far = -w[3]/length, w[3]/length
		}
		l.Toward = l.X.Vec3().Cross(l.Y.Vec3()).Normalize()
		if l.Toward.Dot(l.Depth.Vec3()) > 0 {
			l.Toward = l.Toward.Mul(-1)
		}
	}

	l.FromScreen = geom.Inverse(mgl32.Mat3FromRows(l.X.Vec3(), l.Y.Vec3(), l.Depth.Vec3()))
	l.Eye = l.Unproject(mgl32.Vec2{}, 0)
	l.Azimuth, l.Elevation = geom.Angles(l.Toward)
	if math.Hypot(float64(l.Toward[0]), float64(l.Toward[2])) < 1e-4 {
		// Straight down, the azimuth is whichever keeps cells upright.
		right := l.X.Vec3().Sub(l.Toward.Mul(l.Toward.Dot(l.X.Vec3())))
		l.Azimuth = geom.Atan2(-right[2], right[0])
	}
	right, down, _ := Basis(l.Azimuth, l.Elevation)
	l.Axes = l.Span(right, down, mgl32.Vec2{}, 1)
	l.Scale = geom.Sqrt(geom.Abs(l.Axes.X[0]*l.Axes.Y[1] - l.Axes.X[1]*l.Axes.Y[0]))
	l.Upright = !l.Perspective && l.Axes.X[0] > 0 &&
		geom.Abs(l.Axes.X[1])+geom.Abs(l.Axes.Y[0])+geom.Abs(l.Axes.X[0]-l.Axes.Y[1]) < 4e-3*l.Scale
	return l, l.Scale > 0 && l.Scale <= math.MaxFloat32 && !c.Viewport.Empty()
}

// Basis returns the ways right, down and away, for a view from some angles.
func Basis(azimuth, elevation float32) (right, down, away mgl32.Vec3) {
	sinA, cosA := geom.Sincos(azimuth)
	sinE, cosE := geom.Sincos(elevation)
	return mgl32.Vec3{cosA, 0, -sinA}, mgl32.Vec3{sinA * sinE, -cosE, cosA * sinE}, mgl32.Vec3{-sinA * cosE, -sinE, -cosA * cosE}
}

// Span returns where two short vectors go on the screen, at a pixel and a depth.
func (l *Lens) Span(a, b mgl32.Vec3, at mgl32.Vec2, depth float32) geom.Affine {
	x, y := l.X.Vec3(), l.Y.Vec3()
	if l.Perspective {
		x = x.Sub(l.Depth.Vec3().Mul(at[0])).Mul(1 / depth)
		y = y.Sub(l.Depth.Vec3().Mul(at[1])).Mul(1 / depth)
	}
	return geom.Affine{At: at, X: mgl32.Vec2{x.Dot(a), y.Dot(a)}, Y: mgl32.Vec2{x.Dot(b), y.Dot(b)}}
}

// Spot is where something is on the screen.
type Spot struct {
	At    mgl32.Vec2
	Depth float32
	Scale float32 // pixels per meter
}

// Locate returns the spot of a point. Nearer than the near plane, it is
// placed as if it were on it.
func (l *Lens) Locate(p *mgl32.Vec3) (s Spot) {
	s.locate(l, p)
	return s
}

func (s *Spot) locate(l *Lens, p *mgl32.Vec3) {
	x, y, depth, k := geom.Apply(&l.X, p), geom.Apply(&l.Y, p), geom.Apply(&l.Depth, p), float32(1)
	if l.Perspective {
		k = 1 / max(depth, l.Near)
	}
	s.At[0], s.At[1], s.Depth, s.Scale = k*x, k*y, depth, k*l.Scale
}

// Unproject returns the point that is seen at a pixel and a depth.
func (l *Lens) Unproject(at mgl32.Vec2, depth float32) mgl32.Vec3 {
	if l.Perspective {
		at = at.Mul(depth)
	}
	return l.FromScreen.Mul3x1(mgl32.Vec3{at[0] - l.X[3], at[1] - l.Y[3], depth - l.Depth[3]})
}

// Sees reports whether a sphere at a spot may be in view. It is false for NaN.
func (l *Lens) Sees(p *mgl32.Vec3, s *Spot, radius float32) bool {
	if !(s.Depth+radius > l.Near && s.Depth-radius < l.Far) {
		return false
	}
	if l.Perspective {
		// It is outside if it is wholly beyond one of the four side planes.
		for i := range l.Sides {
			if geom.Apply(&l.Sides[i], p) < -radius {
				return false
			}
		}
		return true
	}
	dx := radius * (geom.Abs(l.Axes.X[0]) + geom.Abs(l.Axes.Y[0]))
	dy := radius * (geom.Abs(l.Axes.X[1]) + geom.Abs(l.Axes.Y[1]))
	v := &l.Viewport
	return s.At[0]+dx > v.Lo[0] && s.At[0]-dx < v.Hi[0] && s.At[1]+dy > v.Lo[1] && s.At[1]-dy < v.Hi[1]
}

// PixelsPerMeter returns the scale of the world at a depth.
func (l *Lens) PixelsPerMeter(depth float32) float32 {
	if l.Perspective {
		return l.Scale / max(depth, l.Near)
	}
	return l.Scale
}
