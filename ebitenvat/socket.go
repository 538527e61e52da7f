package ebitenvat

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
	"github.com/ebitenvat/vat/sockets"
)

// Socket returns the named socket's transform in model space for the current pose.
// It reports false if a clip in that pose was baked without the socket, or if
// there is no such socket, which also sets [Animator.Err].
func (a *Animator) Socket(name string) (mgl32.Mat4, bool) {
	var p graph.Pose
	if !a.pose(&p) {
		return mgl32.Ident4(), false
	}
	return a.model.socket(name, &a.err).Model(pose.Of(&p))
}

// socket returns the named socket, or sets *err and returns nil, which is always absent.
func (m *Model) socket(name string, err *error) *pose.Mount {
	mount := m.mounts.Find(name)
	if mount == nil {
		*err = m.unknown(*err, "socket", name)
	}
	return mount
}

// WorldSocket is [Animator.Socket] in world space, for the character placed by options.
func (a *Animator) WorldSocket(name string, options *DrawOptions) (mgl32.Mat4, bool) {
	m, ok := a.Socket(name)
	return options.world().Mul4(m), ok
}

// ToModel takes a point of the world into the model space of the character that
// o places, as a target for its Aim or Reach. It does not undo Flip. o may be nil.
func (o *DrawOptions) ToModel(point mgl32.Vec3) mgl32.Vec3 {
	// Taking the position off first keeps a far character's precision.
	world := o.world()
	return world.Mat3().Inv().Mul3x1(point.Sub(world.Col(3).Vec3()))
}

// Anchor is a socket as seen on the screen.
type Anchor struct {
	sockets.Anchor
}

// GeoM returns the transform that puts a sprite on the anchor, turned and scaled
// with it. The sprite points up, has pixelsPerMeter pixels to a meter of the
// model, and is held at its pixel (gripX, gripY).
func (a Anchor) GeoM(gripX, gripY, pixelsPerMeter float64) ebiten.GeoM {
	var g ebiten.GeoM
	g.Translate(-gripX, -gripY)
	if pixelsPerMeter > 0 {
		g.Scale(a.Scale/pixelsPerMeter, a.Scale/pixelsPerMeter)
	}
	g.Rotate(a.Angle)
	g.Translate(a.X, a.Y)
	return g
}

// Anchor returns where a socket of the current pose is seen, for the character
// placed by options. screen is the bounds of the image that the camera draws on.
// It reports false as [Animator.Socket] does, and for a socket behind the camera.
//
// A character in a shared cell is drawn in a pose near its own. What must
// touch it exactly is better drawn as an [Attachment].
func (a *Animator) Anchor(name string, camera Camera, screen image.Rectangle, options *DrawOptions) (Anchor, bool) {
	socket, ok := a.Socket(name)
	if !ok {
		return Anchor{}, false
	}
	view, world := camera.View(screen), options.world()
	anchor := view.Anchor(world, socket)
	if options != nil && options.Flip && anchor.Visible {
		if origin := view.Matrix.Mul4x1(world.Col(3)); origin[3] > 0 {
			anchor.X = 2*float64(origin[0]/origin[3]) - anchor.X
		}
		anchor.Angle, anchor.Flipped = -anchor.Angle, !anchor.Flipped
	}
	return Anchor{anchor}, anchor.Visible
}

// Bounds returns a rectangle around the pixels of the current pose, for the
// character placed by options and without its attachments. screen is the bounds
// of the image that the camera draws on; the result is not cropped to it.
func (a *Animator) Bounds(camera Camera, screen image.Rectangle, options *DrawOptions) image.Rectangle {
	var pose graph.Pose
	if !a.pose(&pose) {
		return image.Rectangle{}
	}
	c := camera.resolve(screen)
	return a.model.gpu.Bounds(&pose, a.parts, options.world(), options != nil && options.Flip, &c)
}
