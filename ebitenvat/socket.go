package ebitenvat

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
	"github.com/ebitenvat/vat/sockets"
)

// Socket returns the transform of a socket or of any joint, in model space, for the
// animator's pose. Its axes are a meter long, whatever the units of the source file.
//
// It reports false if a clip in that pose was baked without the socket, or if
// there is no such socket, which also sets [Animator.Err].
func (a *Animator) Socket(name string) (mgl32.Mat4, bool) { return a.socket(name, nil) }

func (a *Animator) socket(name string, b *body.Body) (mgl32.Mat4, bool) {
	var p graph.Pose
	if !a.shownPose(&p, b) {
		return mgl32.Ident4(), false
	}
	return a.model.socket(name, &a.err).Model(pose.Of(&p))
}

// socket returns the named socket, or sets *err and returns nil, which is always absent.
func (m *Model) socket(name string, err *error) *pose.Mount {
	mount := m.mounts.Find(name)
	if mount == nil {
		*err = m.refusal(*err, m.mounts.Unknown(name))
	}
	return mount
}

// WorldSocket is [Animator.Socket] in the world, for the character as options place
// and pose it. It follows their Flip and their Body.
func (a *Animator) WorldSocket(name string, options *DrawOptions) (mgl32.Mat4, bool) {
	m, ok := a.socket(name, options.body())
	world := options.World()
	return pose.Product(&world, &m), ok
}

// World returns the matrix from the character's model space to the world. With Flip,
// it mirrors the character across the world's X axis, as a 2D camera shows it. o may be nil.
func (o *DrawOptions) World() mgl32.Mat4 {
	if o != nil && o.Flip {
		return sockets.Flipped(o.world())
	}
	return o.world()
}

// ToModel takes a point of the world into the model space of the character that
// o places, as a target for its Aim or Reach. It undoes [DrawOptions.World].
func (o *DrawOptions) ToModel(point mgl32.Vec3) mgl32.Vec3 {
	world := o.World()
	m := pose.Affine(&world)
	return m.PullPoint(pose.VectorOf(point)).Vec3()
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
	socket, ok := a.socket(name, options.body())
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

// Bounds returns a rectangle around the pixels of the character that options place,
// and of the models attached to it, such as a rider. It leaves out attached sprites.
// screen is the bounds of the image that the camera draws on; the result is not cropped to it.
func (a *Animator) Bounds(camera Camera, screen image.Rectangle, options *DrawOptions) image.Rectangle {
	b := bounder{camera: camera, screen: screen, character: a}
	world := options.world()
	if origin := world.Col(3).Vec3(); options != nil {
		if b.attachments = options.Attachments; options.Flip {
			b.flipAbout = &origin
		}
	}
	return b.around(a, options.body(), world, 0)
}

type bounder struct {
	camera      Camera
	screen      image.Rectangle
	flipAbout   *mgl32.Vec3
	character   *Animator
	attachments []Attachment
}

// around returns the bounds of a bearer, and of all that it carries among the attachments from first on.
func (b *bounder) around(bearer *Animator, joints *body.Body, world mgl32.Mat4, first int) image.Rectangle {
	var p graph.Pose
	if !bearer.shownPose(&p, joints) {
		return image.Rectangle{}
	}
	all := bearer.model.bounds(&p, bearer.parts, world, b.flipAbout, b.camera, b.screen)
	named := true // On means the nearest earlier use of an animator
	for i := first; i < len(b.attachments); i++ {
		at := &b.attachments[i]
		if at.Animator != nil && (at.On == bearer && named || at.On == nil && first == 0) {
			if socket, ok := bearer.model.socket(at.Socket, &b.character.err).Model(pose.Of(&p)); ok {
				if at.Offset != nil {
					socket = socket.Mul4(*at.Offset)
				}
				all = all.Union(b.around(at.Animator, at.Body, world.Mul4(socket), i+1))
			}
		}
		named = named && at.Animator != bearer
	}
	return all
}
