package ebitenvat

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/sockets"
)

// Camera says how the world is seen. The zero value sees nothing.
type Camera struct {
	// GeoM transforms the picture, as it would a sprite: translate it to scroll,
	// and scale it to zoom. Characters are rendered at the resulting size.
	GeoM ebiten.GeoM

	// matrix takes the world to the game's pixels in 2D, and to clip space in 3D.
	matrix         mgl32.Mat4
	pixelsPerMeter float32    // 0 in 3D
	ground         mgl32.Vec3 // meters for each pixel right (x), and down (y and z)
}

// Camera2D returns an orthographic camera that looks down by pitch radians: 0 is
// a side view, about 0.6 is isometric, and π/2 is from straight above. The
// world's origin is at pixel (0, 0), +X is to the right, and +Z is toward the viewer.
func Camera2D(pitch, pixelsPerMeter float64) Camera {
	c := Camera{matrix: sockets.View2D(pitch, pixelsPerMeter).Matrix, pixelsPerMeter: float32(pixelsPerMeter)}
	c.ground[0] = float32(1 / pixelsPerMeter)
	if sin := math.Sin(pitch); math.Abs(sin) > sideView {
		c.ground[2] = float32(1 / (pixelsPerMeter * sin))
	} else {
		c.ground[1] = float32(-1 / (pixelsPerMeter * math.Cos(pitch)))
	}
	return c
}

// sideView is the pitch below which the ground is seen edge-on.
const sideView = 0.01

// Camera3D returns a camera that maps OpenGL's clip space onto the bounds of the
// image that it draws on. The matrices are as from [mgl32.LookAtV], and from
// [mgl32.Perspective] or [mgl32.Ortho].
func Camera3D(view, projection mgl32.Mat4) Camera {
	return Camera{matrix: projection.Mul4(view), ground: mgl32.Vec3{1, 0, 1}}
}

// Ground returns the position of a character whose feet are at (x, y) in the
// game's own pixels, which are those before GeoM. In a side view, y is height.
// For a 3D camera, which has no such pixels, it returns (x, 0, y).
func (c Camera) Ground(x, y float64) mgl32.Vec3 {
	return mgl32.Vec3{float32(x) * c.ground[0], float32(y) * c.ground[1], float32(y) * c.ground[2]}
}

// Heading returns the yaw of a character that moves by (dx, dy) in the pixels of
// Ground. In a side view it faces straight left or right.
func (c Camera) Heading(dx, dy float64) float64 {
	step := c.Ground(dx, dy)
	return math.Atan2(float64(step[0]), float64(step[2])+0) // adding 0 makes -0 equal 0
}

// View returns the camera as package sockets takes it. screen is the bounds of
// the image that the camera draws on; here and below, a 2D camera ignores it.
func (c Camera) View(screen image.Rectangle) sockets.View {
	m := c.matrix
	if c.pixelsPerMeter == 0 {
		m = sockets.View3D(m, mgl32.Ident4(), screen).Matrix
	}
	g := affineOf(&c.GeoM)
	return sockets.View{Matrix: mgl32.Mat4{g.X[0], g.X[1], 0, 0, g.Y[0], g.Y[1], 0, 0, 0, 0, 1, 0, g.At[0], g.At[1], 0, 1}.Mul4(m)}
}

// Project returns the pixel at which a position is seen, and false if it is behind the camera.
func (c Camera) Project(position mgl32.Vec3, screen image.Rectangle) (x, y float64, ok bool) {
	p := c.View(screen).Matrix.Mul4x1(position.Vec4(1))
	if !(p[3] > 0) {
		return 0, 0, false
	}
	return float64(p[0] / p[3]), float64(p[1] / p[3]), true
}

// Depth returns how many meters a position lies along the camera's axis, as
// [DepthOptions] count them. Greater is farther. In perspective the eye is at 0,
// and for a 2D camera the world's origin is.
func (c Camera) Depth(position mgl32.Vec3) float64 {
	row := c.matrix.Row(3)
	if row.Vec3().Len() == 0 {
		row = c.matrix.Row(2)
	}
	return float64(row.Dot(position.Vec4(1)) / row.Vec3().Len())
}

// GroundAt returns the position on the ground, at height 0, that is seen at a
// pixel of the screen such as the cursor's. It reports false above the horizon.
// In a 2D side view it returns the position at z = 0 instead, as Ground does.
func (c Camera) GroundAt(x, y float64, screen image.Rectangle) (mgl32.Vec3, bool) {
	if c.pixelsPerMeter != 0 {
		if !c.GeoM.IsInvertible() {
			return mgl32.Vec3{}, false
		}
		c.GeoM.Invert()
		return c.Ground(c.GeoM.Apply(x, y)), true
	}
	// The ground's (x, z, 1) goes to the pixel's (x*w, y*w, w).
	m := c.View(screen).Matrix
	column := func(i int) mgl64.Vec3 { return mgl64.Vec3{float64(m[4*i]), float64(m[4*i+1]), float64(m[4*i+3])} }
	alongX, alongZ, origin, pixel := column(0), column(2), column(3), mgl64.Vec3{x, y, 1}
	normal := alongX.Cross(alongZ)
	if k := normal.Dot(pixel); k*normal.Dot(origin) > 0 {
		return mgl32.Vec3{float32(alongZ.Cross(origin).Dot(pixel) / k), 0, float32(origin.Cross(alongX).Dot(pixel) / k)}, true
	}
	return mgl32.Vec3{}, false
}

func (c Camera) resolve(screen image.Rectangle) frame.Camera {
	return frame.Camera{
		Matrix: c.View(screen).Matrix, Viewport: screen, Clipped: c.pixelsPerMeter == 0,
		Sprite: affineOf(&c.GeoM), PixelsPerMeter: c.pixelsPerMeter,
	}
}

func affineOf(g *ebiten.GeoM) geom.Affine {
	column := func(i int) mgl32.Vec2 { return mgl32.Vec2{float32(g.Element(0, i)), float32(g.Element(1, i))} }
	return geom.Affine{X: column(0), Y: column(1), At: column(2)}
}
