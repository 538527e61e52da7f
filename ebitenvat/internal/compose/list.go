package compose

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
)

// List is what a frame draws on the screen. It is valid until the composer's next one.
type List struct {
	// Rounds has one for each of the planner's. Most frames take one round, which first
	// fills the atlas and then draws from it. A frame that overflows the atlas takes several.
	Rounds []Round
	Copies []Copy
	Cuts   []Cut
	Stages []Stage
	Steps  []Step

	Layers []Layer
	// Quads are drawn on the game's image or into the kept scenery, and Asides on the sheet.
	Quads, Asides []Quad
	Solids        []Solid
	Facets        []Facet
	Casters       []Caster
	Drops         []Drop
	Tiles         []Tile
	Patches       []Patch

	// Lights are the point lights in view, in the lights' space.
	Lights []frame.PointLight
	View   View
	Layout Layout
	// Sheet is the size of the image on which quads are drawn aside.
	Sheet image.Point
}

// Round says where a round's share of each list ends. It is carried out in this order.
type Round struct {
	Copies, Cuts, Stages, Steps int
}

// Span is a range of one of a list's slices.
type Span struct {
	From, To int
}

// Op says what a Step does.
type Op uint8

// The operations, in the order in which a layer has them.
const (
	CastShadows  Op = iota // adds Casters to the shadow map
	KeepDepth              // adds Quads of scenery to the depth buffer, within Patches
	KeepColor              // draws those into the kept scenery
	ShadeGround            // darkens what the game has drawn by the shadow map
	LightGround            // makes an image of the light on the ground, from Tiles
	LayScenery             // draws Tiles of the kept scenery
	DropShadows            // draws Drops
	AddDepth               // adds those of some Quads that hide others to the depth buffer, within Patches
	ExportDepth            // fills the game's depth images
	OutlineAside           // merges Asides on the sheet, where the greatest coverage counts
	DrawAside              // draws Asides on the sheet
	DrawInsides            // draws the wholly covered pixels of the Quads that hide others
	Draw                   // draws Quads
)

// Step is an operation on a range of the slice that its Op names.
type Step struct {
	Op    Op
	Layer int // into Layers
	Span
	// Fresh says that what it draws on is to be cleared first.
	Fresh   bool
	Patches Span // one, for a step that draws aside
}

// Patch is a rectangle of the screen, and where its corner lies in another image.
type Patch struct {
	image.Rectangle
	To image.Point
}

// Layer is what the steps of a layer have in common.
type Layer struct {
	Number int8
	// Tested says that it has a depth buffer, and Matte that its scenery keeps what lighting needs.
	Tested, Matte bool
	Depth         DepthRange
	// Shadowed says that it has a shadow map.
	Shadowed bool
	Shadows  ShadowMap
	Ground   Ground
}

// View is the camera, in the lights' space.
type View struct {
	Viewport image.Rectangle
	// A pixel (x, y) at a depth shows Origin + Axes*(x, y, depth). In perspective,
	// x and y are first multiplied by the depth.
	Origin      mgl32.Vec3
	Axes        mgl32.Mat3
	Perspective bool
	// Toward is the way back along its axis, and Right the way to the right.
	Toward, Right mgl32.Vec3
	Sun           mgl32.Vec3
	// Scroll is the pixel of the screen that lies at the corner of the depth buffer and the kept scenery.
	Scroll image.Point
}

// Copy puts a sprite's image into the atlas.
type Copy struct {
	Source int
	To     image.Rectangle
}

// Stage makes a cell for one character of one that may be shared: with its team's
// color, its point lights and its effect, and cut off below a height.
type Stage struct {
	From, To frame.Source
	// Lit places the cell in the lights' space.
	Lit                  Slab
	Lights               [LightsEach]uint8
	Floor                float32 // what is lower is hidden, if it is Clipped
	Clipped              bool
	Team                 color.RGBA
	Masked, Flip, Border bool

	Effect uint32 // as in frame.Extra
	Model  Slab   // places the cell in its model's space
	Values mgl32.Vec3
}

// Slab places a cell in space. X and Y span the whole cell, from At at its top left,
// on the plane of frame.MiddleLevel. Z is one level of depth, or zero for a shadow.
type Slab struct {
	At, X, Y, Z mgl32.Vec3
}

// Cut copies the texels of a prop's cell that are before its bearer's.
type Cut struct {
	From, To, Bearer frame.Source
	// Over takes the prop's unit square to the bearer's texels.
	Over frame.Affine
	// Levels are the bearer's at the prop's corners and middle level, and Step is what each of the prop's adds.
	Levels [4]float32
	Step   float32
	Team   color.RGBA
	Masked bool
}

// Quad is a rectangle of a source, drawn on the image of the unit square.
type Quad struct {
	frame.Affine
	Source frame.Source
	Style  frame.Style
	Kind   Kind
	Filter Filter
	// Masked says that the source has a team mask in its alpha.
	Masked bool
	// Spreads says that the source has a clear border, into which filtering spreads it.
	Spreads bool
	Index   int32 // the caller's number for a sprite or a callback
	// Facet, if not 0, is 1 + an index into List.Facets. That is drawn in place of the parallelogram.
	Facet int32
	// Solid is 1 + an index into List.Solids, or 0 if the quad needs no depth.
	Solid int32
}

// Kind says what a Quad draws.
type Kind uint8

// The kinds of quads.
const (
	CellQuad      Kind = iota
	SpriteQuad         // a sprite's copy in the atlas
	OwnSpriteQuad      // a sprite that is too large for the atlas
	BlobQuad           // a soft disc
	SheetQuad          // what has been drawn aside
	CallQuad           // nothing; a callback's turn has come
)

// Filter says how a quad's texels are sampled.
type Filter uint8

// The filters.
const (
	Nearest Filter = iota
	Linear
	Sharp // linear over part of a texel, which keeps edges
)

// Facet is a piece of a picture that lies flat, seen in perspective. Its corners are in the order of a quad's.
type Facet [4]FacetCorner

// FacetCorner is a corner of a Facet.
type FacetCorner struct {
	At mgl32.Vec2
	// Texel is its place in the source, from 0 to 1 each way.
	Texel mgl32.Vec2
	Depth float32
}

// Solid is where a quad lies in depth, and what of the scene falls on it.
type Solid struct {
	// Depths are in meters, at its corners and frame.MiddleLevel. Step is the
	// meters in one level of its cell's depths, or 0 if it has none.
	Depths [4]float32
	Step   float32
	// Bias brings it nearer for the depth test alone.
	Bias float32
	// Shift is how far from its source its other planes lie in the atlas, in multiples of ShiftGrain.
	Shift [2]int16
	// Lights are 1 + an index into List.Lights, strongest first, or 0.
	Lights [LightsEach]uint8
	// Ambient is what a sprite that has point lights is multiplied by without them.
	Ambient mgl32.Vec3
	Takes   uint8 // FromScenery and FromCharacters
	Shows   Shows
	// Tested says that something in the depth buffer may be before it, and
	// Hides that its wholly covered pixels go into that buffer.
	Tested, Hides bool
	Flipped, Flat bool
}

// ShiftGrain is the texels by which a staged cell is aligned with the one that it was made of.
const ShiftGrain = 4

// Whose shadows a quad takes.
const (
	FromScenery = 1 << iota
	FromCharacters
)

// Shows says which pixels of a tested quad are drawn.
type Shows uint8

// The choices.
const (
	Unhidden Shows = iota
	Sealed         // the same, with heavier edges, so that floors meet without a seam
	Hidden         // the others, for a silhouette
)

// Caster is a picture that the sun sees, as it lies in the shadow map.
type Caster struct {
	Facet    Facet
	Source   frame.Source
	Opacity  float32
	Channels uint8
	Smooth   bool
	// Heights are in the map's units, at the corners and frame.MiddleLevel, and Step is what each of the
	// picture's levels adds. They are kept from Low to High, and what is under Ground does not darken that.
	Heights                 [4]float32
	Step, Low, High, Ground float32
}

// The channels of the shadow map that a Caster writes.
const (
	OnGround = 1 << iota
	AsCharacter
	AsScenery
)

// Drop is a blob shadow that falls on whatever is under it.
type Drop struct {
	Pixels          image.Rectangle
	Middle          mgl32.Vec2 // x and z, in the lights' space
	Radius, Opacity float32
	// It falls on scenery between two heights and, if OnGround, elsewhere on the game's ground.
	Lowest, Highest, Ground float32
	OnGround                bool
}

// Tile is a rectangle of the screen, with the point lights that may reach what it shows.
type Tile struct {
	Patch
	Lights [2 * LightsEach]uint8
}

func (l *List) reset() {
	*l = List{
		Rounds: l.Rounds[:0], Copies: l.Copies[:0], Cuts: l.Cuts[:0], Stages: l.Stages[:0], Steps: l.Steps[:0],
		Layers: l.Layers[:0], Quads: l.Quads[:0], Asides: l.Asides[:0], Solids: l.Solids[:0], Facets: l.Facets[:0],
		Casters: l.Casters[:0], Drops: l.Drops[:0], Tiles: l.Tiles[:0], Patches: l.Patches[:0], Lights: l.Lights[:0],
		Layout: l.Layout,
	}
}
