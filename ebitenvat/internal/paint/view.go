package paint

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// View is how a picture sees its figure.
type View struct {
	geom.Projection            // from model space to pixels
	Orient          mgl32.Mat3 // from model space to the lights' space
	Eye             mgl32.Mat3 // from pixels to the way to the eye there
}

// CellView looks at a turned model's origin from +Z, raised by an elevation.
// light is the azimuth of that view in the lights' space.
func CellView(turn mgl32.Mat3, scale, elevation, light float32) View {
	right, down, away := frame.Basis(0, elevation)
	back := turn.Transpose()
	row := func(v mgl32.Vec3) mgl32.Vec4 { return back.Mul3x1(v).Vec4(0) }
	return View{
		Projection: geom.Projection{X: row(right.Mul(scale)), Y: row(down.Mul(scale)), Depth: row(away), Near: -math.MaxFloat32},
		Orient:     mgl32.Rotate3DY(light).Mul3(turn), Eye: CellEye(elevation, light),
	}
}

// CellEye returns the Eye of a CellView.
func CellEye(elevation, light float32) mgl32.Mat3 {
	_, _, away := frame.Basis(light, elevation)
	return mgl32.Mat3{6: -away[0], -away[1], -away[2]}
}

// ScreenEye returns the Eye of a view whose pixels are the screen's.
func ScreenEye(f *frame.Frame) mgl32.Mat3 {
	if f.Lens.Perspective {
		return f.ToLights.Mul3(f.Lens.FromScreen.Mul(-1))
	}
	return f.ToLights.Mul3(mgl32.Mat3FromCols(mgl32.Vec3{}, mgl32.Vec3{}, f.Lens.Toward))
}

// OwnView is the camera's view of a character at some yaw. Its position is at the pixel origin,
// and it has a share of its true size. Without perspective, its depths count from its position.
func OwnView(f *frame.Frame, item *frame.Item, yaw float32, origin mgl32.Vec2, resolution float32) View {
	world := f.Queue.World(item, yaw)
	v := View{Projection: f.Lens.Through(&world), Orient: f.ToLights.Mul3(world.Mat3()), Eye: ScreenEye(f)}
	if !v.Perspective {
		v.X, v.Y = v.X.Vec3().Mul(resolution).Vec4(origin[0]), v.Y.Vec3().Mul(resolution).Vec4(origin[1])
		v.Near, v.Depth[3] = v.Near-v.Depth[3], 0
		return v
	}
	shift, back := origin.Sub(f.Lens.Locate(&item.Position).At.Mul(resolution)), 1/resolution
	v.X, v.Y = v.X.Mul(resolution), v.Y.Mul(resolution)
	v.Shift(shift)
	v.Eye = v.Eye.Mul3(mgl32.Mat3{back, 0, 0, 0, back, 0, -shift[0] * back, -shift[1] * back, 1})
	return v
}

// Sun is a view from the sun.
type Sun struct {
	Azimuth, Elevation float32
	Scale              float32 // pixels per meter of the world
}

// View returns the sun's view of a character at some yaw.
func (s Sun) View(q *frame.Queue, item *frame.Item, yaw float32) View {
	return CellView(q.World(item, yaw-s.Azimuth).Mat3(), s.Scale, s.Elevation, 0)
}
