package ebitenvat

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/sockets"
)

// DrawOptions say where and how a character is drawn. The zero value puts it at
// the origin, facing +Z, in its own size and colors.
type DrawOptions struct {
	// Position is where the model's origin, usually between its feet, goes.
	// [Camera.Ground] makes one from a 2D game's pixels.
	Position mgl32.Vec3
	// Yaw turns the character from +Z toward +X: from the viewer toward the right.
	Yaw float64
	// Scale multiplies its size. 0 is 1.
	Scale float64
	// Transform, if not nil, applies before Scale, Yaw and Position, to tilt a
	// character or to place it by a matrix alone. One that stretches or shears
	// it makes it exact, whatever the budget.
	Transform *mgl32.Mat4

	// Characters are drawn whole, from the farthest Position to the nearest.
	// A higher Layer, from -128 to 127, comes later whatever its depth.
	// DepthBias sorts a character as if it were that many metres nearer.
	Layer     int
	DepthBias float64

	// These change only how a cell is drawn, so they cost no new cells.

	// TeamColor multiplies the materials that are marked as the team's. The zero value leaves them.
	TeamColor color.RGBA
	// Flash, from 0 to 1, then fades the character to white.
	Flash float64
	// ColorScale then scales its colors and alpha.
	ColorScale ebiten.ColorScale
	// Flip mirrors the picture left to right about Position, light and all.
	Flip bool
	// Outline is the color of a line around the character. The zero value draws none.
	Outline color.RGBA
	// Shadow is the radius in metres of a blob shadow at Position. 0 draws none.
	Shadow float64

	// LOD, if not 0 or if FixedLOD is set, is the level of detail to use, or the
	// model's coarsest if that is finer. Otherwise the renderer chooses.
	LOD      int
	FixedLOD bool

	// Attachments are drawn on the character's sockets. There can be 255.
	Attachments []Attachment

	// ID is the game's number for the character, which [Renderer.Pick] and
	// [Renderer.AppendInRect] return.
	ID int
}

// world returns the character's matrix. o may be nil.
func (o *DrawOptions) world() mgl32.Mat4 {
	if o == nil {
		return mgl32.Ident4()
	}
	m := sockets.Placement(o.Position, o.Yaw, o.Scale)
	if o.Transform != nil {
		m = m.Mul4(*o.Transform)
	}
	return m
}

// Attachment keeps a model or a sprite on a socket. It follows the pose that its
// bearer is drawn in, also where that is rounded, and takes its colors, flash,
// flip and outline. It is not drawn while the socket is absent.
type Attachment struct {
	Socket string
	// Animator is the model to attach, in its current pose. Any number of
	// characters may carry the same one.
	Animator *Animator
	// Image is the sprite to attach if there is no Animator. It points up, along
	// the socket's +Y axis, with the middle of its bottom edge on the socket.
	Image *ebiten.Image

	// Offset, if not nil, moves, turns and scales the attachment in the socket's
	// space, in metres whatever the units of the source file.
	Offset *mgl32.Mat4
	// Side says whether it is drawn over or under its bearer.
	Side Side

	// GeoM, PixelsPerMeter and Filter are for a sprite, as in [SpriteOptions].
	GeoM           ebiten.GeoM
	PixelsPerMeter float64
	Filter         ebiten.Filter
	// Upright keeps a sprite from turning with the socket.
	Upright bool
}

// Side says where an attachment is drawn. It is sorted whole, not pixel by pixel.
type Side int

// The sides.
const (
	// SideAuto is in front while the attachment is nearer than its bearer's middle.
	SideAuto Side = iota
	SideFront
	SideBehind
)

// SpriteOptions place one of the game's own images among the characters.
type SpriteOptions struct {
	// Position is where the middle of the image's bottom edge goes.
	Position mgl32.Vec3
	// GeoM transforms the image about that point.
	GeoM ebiten.GeoM
	// PixelsPerMeter is how many of the image's pixels make a metre, so that it
	// grows and shrinks with the characters. 0 means as many as a 2D camera has;
	// with a 3D camera, the sprite then keeps its size on screen.
	PixelsPerMeter float64
	ColorScale     ebiten.ColorScale
	// Filter is nearest or, for any other value, linear without mipmaps.
	Filter ebiten.Filter

	// Layer, DepthBias and Shadow are as in [DrawOptions].
	Layer     int
	DepthBias float64
	Shadow    float64
}

// FuncOptions place a drawing function among the characters, as [DrawOptions] do.
type FuncOptions struct {
	Position  mgl32.Vec3
	Layer     int
	DepthBias float64
}
