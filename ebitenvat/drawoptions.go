package ebitenvat

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/internal/pose"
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
	// it by more than half a pixel makes it exact, whatever the budget.
	Transform *mgl32.Mat4
	// Body, if not nil, gives every joint's place instead of the animator: see [Animator.UpdateBody].
	// It is drawn, hit and asked for sockets in that pose.
	Body *body.Body

	// Quality makes this character, with what it carries, exact or shared whatever
	// else is on screen. QualityAuto follows the renderer.
	Quality Quality

	// Characters are drawn from the farthest to the nearest, whatever their heights. A higher
	// Layer, from -128 to 127, comes later whatever its depth. DepthBias sorts and
	// tests a character as if it were that many meters nearer.
	Layer     int
	DepthBias float64

	// Skin chooses the character's base color maps. Characters share cells only
	// with those of the same skin.
	Skin Skin

	// These change only how a cell is drawn, so they cost no new cells.

	// TeamColor multiplies the materials that are marked as the team's. The zero value leaves them.
	TeamColor color.RGBA
	// Flash, from 0 to 1, then fades the character to white.
	Flash float64
	// ColorScale then scales its colors and alpha.
	ColorScale ebiten.ColorScale
	// Flip mirrors the picture left to right about Position, light and all.
	// In the world, for sockets and hits, that is a mirror across X.
	Flip bool
	// Outline is the color of a line around the character. The zero value draws none.
	Outline color.RGBA
	// Shadow is the radius in meters of a blob shadow under Position. 0 draws none.
	Shadow float64
	// GroundHeight is the height in the world of the ground that the game has drawn
	// under the character. Both kinds of shadow lie there, unless they fall on baked scenery.
	GroundHeight float64
	// NoCastShadow leaves the character out of [RendererOptions].CastShadows.
	NoCastShadow bool
	// Silhouette is the color in which the character shows through scenery that hides
	// it and, under [RendererOptions].DepthTest, through anything. The zero value shows nothing.
	Silhouette color.RGBA
	// Clip hides all of the character that is lower in the world than ClipHeight, as water would.
	Clip       bool
	ClipHeight float64
	// Effect, if not nil, colors the character's pixels. It gets EffectValues.
	Effect       *Effect
	EffectValues mgl32.Vec3

	// LOD, if not 0 or if FixedLOD is set, is the level of detail to use. One that
	// the model lacks means its coarsest. Otherwise the renderer chooses.
	LOD      int
	FixedLOD bool

	// Attachments are drawn on the character's sockets. There can be 255.
	Attachments []Attachment

	// ID is the game's number for the character, which [Renderer.Pick] and
	// [Renderer.AppendInRect] return.
	ID int
	// NoPick makes those two look through it, as through scenery.
	NoPick bool
}

// world returns the character's matrix. o may be nil.
func (o *DrawOptions) world() mgl32.Mat4 {
	if o == nil {
		return mgl32.Ident4()
	}
	m := sockets.Placement(o.Position, o.Yaw, o.Scale)
	if o.Transform != nil {
		m = pose.Product(&m, o.Transform)
	}
	return m
}
