package crowd

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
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
	Sprite         Affine
	PixelsPerMeter float32
}

// lens is a Camera taken apart. Its depths are in meters.
type lens struct {
	projection
	far      float32
	viewport rect
	sides    [4]mgl32.Vec4 // in perspective, the distance inside each edge of the view

	eye    mgl32.Vec3 // in perspective, where it is
	toward mgl32.Vec3 // the way back along the camera's axis
	// fromScreen undoes the linear part of the projection.
	fromScreen mgl32.Mat3
	// scale is in pixels per meter; in perspective, at a depth of one.
	scale float32

	// The camera's own view. Without perspective, every character has it.
	azimuth, elevation float32
	axes               Affine // takes a cell's meters, right and down, to pixels
	upright            bool   // axes only scales
}

// newLens reports false for a camera that shows nothing, as the zero one.
func newLens(c *Camera) (l lens, ok bool) {
	x, y, z, w := c.Matrix.Rows()
	l.viewport, l.near, l.far = rectOf(c.Viewport), -math.MaxFloat32, math.MaxFloat32
	if length := w.Vec3().Len(); length > 0 {
		l.perspective = true
		l.x, l.y, l.depth = x.Mul(1/length), y.Mul(1/length), w.Mul(1/length)
		// z is a*depth + b.
		a := z.Vec3().Dot(l.depth.Vec3()) / length
		b := z[3]/length - a*l.depth[3]
		l.near = max(-b/(a+1), 1e-6)
		if a > 1+1e-6 {
			l.far = -b / (a - 1)
		}
		l.toward = l.depth.Vec3().Mul(-1)
		v := &l.viewport
		l.sides = [4]mgl32.Vec4{l.centered(&l.x, v.lo[0]), l.centered(&l.y, v.lo[1]), l.centered(&l.x, v.hi[0]).Mul(-1), l.centered(&l.y, v.hi[1]).Mul(-1)}
		for i, side := range l.sides {
			l.sides[i] = side.Mul(1 / side.Vec3().Len())
		}
	} else {
		length = z.Vec3().Len()
		l.x, l.y, l.depth = x.Mul(1/w[3]), y.Mul(1/w[3]), z.Mul(1/length)
		if c.Clipped {
			l.near, l.far = -w[3]/length, w[3]/length
		}
		l.toward = l.x.Vec3().Cross(l.y.Vec3()).Normalize()
		if l.toward.Dot(l.depth.Vec3()) > 0 {
			l.toward = l.toward.Mul(-1)
		}
	}

	l.fromScreen = inverse(mgl32.Mat3FromRows(l.x.Vec3(), l.y.Vec3(), l.depth.Vec3()))
	l.eye = l.unproject(mgl32.Vec2{}, 0)
	l.azimuth, l.elevation = angles(l.toward)
	if math.Hypot(float64(l.toward[0]), float64(l.toward[2])) < 1e-4 {
		// Straight down, the azimuth is whichever keeps cells upright.
		right := l.x.Vec3().Sub(l.toward.Mul(l.toward.Dot(l.x.Vec3())))
		l.azimuth = atan2(-right[2], right[0])
	}
	l.axes = l.cellAxes(l.azimuth, l.elevation, mgl32.Vec2{}, 1)
	l.scale = sqrt(abs(l.axes.X[0]*l.axes.Y[1] - l.axes.X[1]*l.axes.Y[0]))
	l.upright = !l.perspective && l.axes.X[0] > 0 &&
		abs(l.axes.X[1])+abs(l.axes.Y[0])+abs(l.axes.X[0]-l.axes.Y[1]) < 4e-3*l.scale
	return l, l.scale > 0 && l.scale <= math.MaxFloat32 && !c.Viewport.Empty()
}

// inverse is Mat3.Inv without its notion of a determinant too small to matter.
func inverse(m mgl32.Mat3) mgl32.Mat3 {
	a, b, c := m.Cols()
	return mgl32.Mat3FromRows(b.Cross(c), c.Cross(a), a.Cross(b)).Mul(1 / a.Dot(b.Cross(c)))
}

// angles returns the azimuth of a direction, from +Z toward +X, and its elevation.
func angles(v mgl32.Vec3) (azimuth, elevation float32) {
	return atan2(v[0], v[2]), atan2(v[1], sqrt(v[0]*v[0]+v[2]*v[2]))
}

// cellAxes returns how a cell seen from the given angles lies on the screen, at
// a pixel and a depth.
func (l *lens) cellAxes(azimuth, elevation float32, at mgl32.Vec2, depth float32) Affine {
	sinA, cosA := sincos(azimuth)
	sinE, cosE := sincos(elevation)
	return l.span(mgl32.Vec3{cosA, 0, -sinA}, mgl32.Vec3{sinA * sinE, -cosE, cosA * sinE}, at, depth)
}

// span returns where two short vectors go on the screen, at a pixel and a depth.
func (l *lens) span(a, b mgl32.Vec3, at mgl32.Vec2, depth float32) Affine {
	x, y := l.x.Vec3(), l.y.Vec3()
	if l.perspective {
		x = x.Sub(l.depth.Vec3().Mul(at[0])).Mul(1 / depth)
		y = y.Sub(l.depth.Vec3().Mul(at[1])).Mul(1 / depth)
	}
	return Affine{at, mgl32.Vec2{x.Dot(a), y.Dot(a)}, mgl32.Vec2{x.Dot(b), y.Dot(b)}}
}

// spot is where something is on the screen.
type spot struct {
	at    mgl32.Vec2
	depth float32
	scale float32 // pixels per meter of the model
}

// locate returns the spot of a point. Nearer than the near plane, it is
// placed as if it were on it.
func (l *lens) locate(p *mgl32.Vec3) (s spot) {
	s.locate(l, p)
	return s
}

func (s *spot) locate(l *lens, p *mgl32.Vec3) {
	x, y, depth, k := apply(&l.x, p), apply(&l.y, p), apply(&l.depth, p), float32(1)
	if l.perspective {
		k = 1 / max(depth, l.near)
	}
	s.at[0], s.at[1], s.depth, s.scale = k*x, k*y, depth, k*l.scale
}

// unproject returns the point that is seen at a pixel and a depth.
func (l *lens) unproject(at mgl32.Vec2, depth float32) mgl32.Vec3 {
	if l.perspective {
		at = at.Mul(depth)
	}
	return l.fromScreen.Mul3x1(mgl32.Vec3{at[0] - l.x[3], at[1] - l.y[3], depth - l.depth[3]})
}

// sees reports whether a sphere at a spot may be in view. It is false for NaN.
func (l *lens) sees(p *mgl32.Vec3, s *spot, radius float32) bool {
	if !(s.depth+radius > l.near && s.depth-radius < l.far) {
		return false
	}
	if l.perspective {
		// It is outside if it is wholly beyond one of the four side planes.
		for i := range l.sides {
			if apply(&l.sides[i], p) < -radius {
				return false
			}
		}
		return true
	}
	dx := radius * (abs(l.axes.X[0]) + abs(l.axes.Y[0]))
	dy := radius * (abs(l.axes.X[1]) + abs(l.axes.Y[1]))
	v := &l.viewport
	return s.at[0]+dx > v.lo[0] && s.at[0]-dx < v.hi[0] && s.at[1]+dy > v.lo[1] && s.at[1]-dy < v.hi[1]
}
