// Package frame has the plain data of one frame, and culls it. It needs no display.
//
// A game fills a [Queue]. A [Culler] lists what of it is in view, as the [Frame]'s choices.
// Package plan gives each choice its parts, and writes the [DrawList] that renders their
// pictures. Package compose turns the parts into quads, and package gpu carries out both.
package frame

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// Options are a renderer's settings, with no defaults left to fill in.
type Options struct {
	Quality Quality
	// Directions and FrameRate are the finest rounding of shared cells.
	Directions int
	FrameRate  float32
	// Stylized says that the game chose that rounding, and wants to see it.
	// Otherwise cells are only as fine as their size and motion call for.
	Stylized bool
	Memory   int64 // of the atlas, in bytes
	// LODBySize lets characters that the game wants exact have coarser LODs.
	LODBySize    bool
	PixelArt     bool
	OutlineWidth float32
	DepthTest    bool
	CastShadows  bool
}

// Lighting is what planning needs to know of the directional lights.
type Lighting struct {
	// Travel is the sum of all changes so far, in linear color.
	Travel float64
	// Moving says that the game has announced frequent changes.
	Moving bool
	// Fixed keeps the lights' space still. Otherwise it turns about +Y with the camera.
	Fixed bool
	// Sun is the way to the first light in the lights' space, or zero.
	Sun mgl32.Vec3
}

// Frame is a queue as a camera sees it, and how each thing in view is drawn.
type Frame struct {
	Number uint32 // from 1
	Options
	Queue        *Queue
	Camera       Camera
	Lens         Lens
	MaxImageSize int
	// Largest is the longest side of a cell.
	Largest int

	// ToLights takes the world to the lights' space, whose +Z has the azimuth LightAzimuth.
	ToLights     mgl32.Mat3
	LightAzimuth float32
	// Sun is the way to the sun in the world, or zero if nothing casts a shadow.
	Sun mgl32.Vec3

	// Choices are in the queue's order. A shadow follows the character that casts it.
	Choices []Choice
	// Culled counts the characters that are out of view, and HasScenery says that some choice is Scenery.
	Culled     int
	HasScenery bool

	Parts []Part
	Slabs []Slab
	// Room is whole free squares of the atlas, which are compose's until the frame ends.
	Room []image.Rectangle
	List DrawList
}

// Use says what kind of picture a choice has.
type Use uint8

// The uses.
const (
	Undecided   Use = iota
	UseExact        // its own pose, rendered in this frame
	UseStill        // its own pose, kept from an earlier one
	UseShared       // the cell that it rounds to
	Substituted     // another cell of its own kind
	Deferred        // none, since its first picture has to wait
	Foreign         // none, since it is a sprite or a callback
)

// Choice is something in view, and how it is drawn: an item, or the shadow that one casts.
type Choice struct {
	// Spot is where its position is seen or, for the shadow of one out of view, where that falls on
	// its ground. For a model, Scale is in pixels per meter of that model.
	Spot
	Item int32
	// Its parts are Frame.Parts[First:][:Count], from back to front.
	First int32
	Count uint16
	Layer int8
	Use   Use

	Shadow bool
	// Rigid says that neither its model nor any that it carries can move by itself.
	// It is then Scenery, unless it is small and the game is moving it about.
	Rigid, Scenery bool
	// Unshareable says that no flat picture of another character can show it.
	Unshareable bool

	// Its picture shows it at Yaw. A shared one has Clip at Seconds in place of its base.
	Mirror       bool
	Clip         int32
	Yaw, Seconds float32
}

// Rounded reports whether a choice is drawn from a shared cell.
func (c *Choice) Rounded() bool { return c.Use == UseShared || c.Use == Substituted }

// Part is one quad of a choice: a cell, a tile of a large picture, a prop or a carried sprite.
type Part struct {
	// Affine takes the unit square to the screen, after any flip. A shadow has a Slab instead.
	geom.Affine
	Source Source
	// Depths are in meters, at its corners and MiddleLevel, without the item's bias.
	// Step is the meters in one level of its cell's depths, or 0 if that has none.
	Depths [4]float32
	Step   float32
	// Stamp is the Number of the frame in which its texels last changed.
	Stamp uint32
	// Card, if not 0, is 1 + an index into Queue.Cards. Affine then takes that sprite's
	// pixels to the screen, and all Depths are that of the plane in which it stands.
	Card uint32
	Slab int32 // into Frame.Slabs, for a shadow

	Round  uint16 // of the draw list, before which its texels are not there
	Planes Planes
	Filter Filter
	// Masked says that the source has a team mask in its alpha.
	Masked bool
	// Spreads says that the source has a clear border, into which filtering spreads it.
	// Apron says that it has a texel of the neighboring tiles there instead.
	Spreads, Apron bool
	// Loose marks a prop's own picture, which its bearer's must cut by depth. Both have
	// depths, and the bearer's is the last part before it that is neither Loose nor a sprite.
	Loose bool
}

// Filter says how a quad's texels are sampled.
type Filter uint8

// The filters.
const (
	Nearest Filter = iota
	Linear
	Sharp // linear over part of a texel, which keeps edges
)

// Slab places a cell in space. X and Y span its source, from At at the top left,
// on the plane of MiddleLevel. Z is one level of depth.
type Slab struct {
	At, X, Y, Z mgl32.Vec3
}

// Source is a rectangle of the atlas.
type Source struct {
	X, Y, Width, Height uint16
}

// SourceOf converts a rectangle.
func SourceOf(r image.Rectangle) Source {
	return Source{uint16(r.Min.X), uint16(r.Min.Y), uint16(r.Dx()), uint16(r.Dy())}
}

// Rect returns s as a rectangle.
func (s Source) Rect() image.Rectangle {
	return image.Rect(int(s.X), int(s.Y), int(s.X)+int(s.Width), int(s.Y)+int(s.Height))
}

// ItemOf returns the item of a choice.
func (f *Frame) ItemOf(c *Choice) *Item { return &f.Queue.Items[c.Item] }

// ModelOf returns the model of a character.
func (f *Frame) ModelOf(item *Item) *Model { return f.Queue.Models[item.Model] }

// PartsOf returns the parts of a choice.
func (f *Frame) PartsOf(c *Choice) []Part { return f.Parts[c.First:][:c.Count] }

// Density returns a sprite's pixels to the meter, or 0 if it keeps its size on screen.
func (f *Frame) Density(card *Card) float32 {
	if card.PixelsPerMeter > 0 {
		return card.PixelsPerMeter
	}
	return f.Camera.PixelsPerMeter
}

// LowestSun is the sine of the least elevation of shadows, which are then five heights long.
const LowestSun = 0.2

// Begin empties f for the next frame. It reports false if the camera shows nothing.
func (f *Frame) Begin(q *Queue, camera *Camera, lighting *Lighting) (ok bool) {
	f.Number++
	f.Queue, f.Camera, f.Culled, f.HasScenery = q, *camera, 0, false
	f.Choices, f.Parts, f.Slabs, f.Room = f.Choices[:0], f.Parts[:0], f.Slabs[:0], f.Room[:0]
	l := &f.List
	l.Moves, l.Rounds, l.Jobs, l.Merges, l.Relights = l.Moves[:0], l.Rounds[:0], l.Jobs[:0], l.Merges[:0], l.Relights[:0]

	f.Lens, ok = NewLens(camera)
	if f.LightAzimuth = 0; ok && !lighting.Fixed {
		f.LightAzimuth = f.Lens.Azimuth
	}
	f.ToLights, f.Sun = mgl32.Rotate3DY(-f.LightAzimuth), mgl32.Vec3{}
	if f.CastShadows && lighting.Sun[1] > 0 {
		sun := f.ToLights.Transpose().Mul3x1(lighting.Sun)
		if f.Sun = sun; sun[1] < LowestSun {
			k := geom.Sqrt((1 - LowestSun*LowestSun) / (sun[0]*sun[0] + sun[2]*sun[2]))
			f.Sun = mgl32.Vec3{k * sun[0], LowestSun, k * sun[2]}
		}
	}
	return ok
}
