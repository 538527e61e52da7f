package crowd

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// DrawList is the plan of a frame. It is valid until the planner's next one.
//
// Most frames are one round, which first fills the atlas and then draws from it.
// A frame whose exact characters overflow the atlas takes several.
type DrawList struct {
	// Atlas is the size that the atlas's images must have. What they hold must
	// survive a change.
	Atlas  image.Point
	Planes Planes
	Rounds []Round

	Jobs     []Render
	Merges   []Merge
	Relights []Relight
	Copies   []Copy
	Stages   []Stage

	Segments []Segment
	Quads    []Quad
	// Solids has the depth of each of Quads, if DepthTest is set.
	DepthTest bool
	Solids    []Solid
	Shadows   []Quad
	// HalfShadows says that those are merged at half the resolution.
	HalfShadows bool
	Facets      []Facet

	// Lights are in the lights' space, as are the camera's vectors. Eye is a point
	// if its w is 1, and else the way to it, as Toward is.
	Lights        []PointLight
	Eye           mgl32.Vec4
	Right, Toward mgl32.Vec3

	poses PoseStore
}

// Planes says how much of its surface a cell holds beside its lit picture.
type Planes uint8

// Each has all that those before it have.
const (
	ColorOnly   Planes = iota
	WithDepth          // and the normal
	WithSurface        // all that lighting needs
)

// Count returns how many images that takes.
func (p Planes) Count() int { return 1 << p }

// Round says where a round's share of each list ends. It is carried out in this order.
type Round struct {
	Jobs, Merges, Relights, Copies, Stages, Segments int
}

// Render is a job, with the planes that it writes.
type Render struct {
	Job
	Planes Planes
}

// Merge is a job for a prop, which is then joined with what its cell holds.
type Merge struct {
	Render
	Rank int // those of one cell go in the order of their ranks, from 0
	Side Side
}

// Relight is a cell to light again from its surface.
type Relight struct {
	Cell   image.Rectangle
	Eye    mgl32.Mat3 // as in a Job
	Masked bool
}

// Copy puts a sprite's image into the atlas.
type Copy struct {
	Source int
	To     image.Rectangle
}

// LightsEach is how many point lights reach one character.
const LightsEach = 4

// Stage makes a cell for one character of one that may be shared: with its team's
// color, its point lights and its effect, and cut off below a height.
type Stage struct {
	From, To Source
	// Lit places the cell in the lights' space.
	Lit                  Slab
	Lights               [LightsEach]uint8 // 1 + an index into DrawList.Lights, or 0
	Floor                float32           // what is lower is hidden, if it is Clipped
	Clipped              bool
	Team                 color.RGBA
	Masked, Flip, Border bool

	Effect uint32 // as in Extra
	Model  Slab   // places the cell in its model's space
	Values mgl32.Vec3
}

// Slab takes a cell to space. X and Y span the whole cell, from At at its top
// left, on the plane of MiddleLevel. Z is one level of depth, or zero for a shadow.
type Slab struct {
	At, X, Y, Z mgl32.Vec3
}

// MiddleLevel is the middle of the 16 bits in which a cell holds depths.
const MiddleLevel = 32768

// Segment is what a round draws of one layer.
type Segment struct {
	Quads, Shadows int // where its share of those ends
	Layer          int8
	Opens          bool // it is the layer's first
	Depth          DepthRange
}

// Source is a rectangle of the atlas.
type Source struct {
	X, Y, Width, Height uint16
}

func sourceOf(r image.Rectangle) Source {
	return Source{uint16(r.Min.X), uint16(r.Min.Y), uint16(r.Dx()), uint16(r.Dy())}
}

func (s Source) from(other Source) [2]int16 {
	return [2]int16{int16(s.X - other.X), int16(s.Y - other.Y)}
}

// Rect returns s as a rectangle.
func (s Source) Rect() image.Rectangle {
	return image.Rect(int(s.X), int(s.Y), int(s.X)+int(s.Width), int(s.Y)+int(s.Height))
}

// Quad is a rectangle of the atlas, drawn on the image of the unit square.
type Quad struct {
	Affine
	Source Source
	Style  Style
	Kind   QuadKind
	Filter Filter
	// Masked says that the source has a team mask in its alpha.
	Masked bool
	// Spreads says that the source has a clear border, into which filtering spreads it.
	Spreads bool
	Index   int32 // the caller's number for a sprite or a callback
	// Facet, if not 0, is 1 + an index into DrawList.Facets. That is drawn in place of the parallelogram.
	Facet int32
}

// Facet is a piece of a picture that lies flat, seen in perspective. Its corners
// are in the order of a quad's.
type Facet [4]FacetCorner

// FacetCorner is a corner of a Facet.
type FacetCorner struct {
	At mgl32.Vec2 // on the screen
	// Texel is its place in the quad's source, from 0 to 1 each way.
	Texel mgl32.Vec2
	Depth float32
}

// QuadKind says what a Quad draws.
type QuadKind uint8

// The kinds of quads.
const (
	CellQuad    QuadKind = iota
	SpriteQuad           // from the sprite's own image, which is too large for the atlas
	BlobQuad             // a soft disc
	CallQuad             // nothing; a callback's turn has come
	ShadowsQuad          // all cast shadows of the layer
	// The quads between these two are drawn aside. CloseGroup then draws the
	// result, which lies within it, in its style.
	OpenGroup
	CloseGroup
)

// Filter says how a quad's texels are sampled.
type Filter uint8

// The filters.
const (
	Nearest Filter = iota
	Linear
	Sharp // linear over part of a texel, which keeps edges
)

// Solid is where a quad lies in depth.
type Solid struct {
	// Depths are in meters, at its corners and MiddleLevel.
	Depths [4]float32
	// Step is the meters in one level of its cell's depths, or 0 if it has none.
	Step float32
	// Shift is how far from its source those depths lie in the atlas.
	Shift [2]int16
	Role  Role
	// Hides says that its wholly covered texels go into the depth buffer.
	Hides bool
	// Cut says that it may cover less than the cell that has its depths.
	Cut bool
}

// Role says when a quad is drawn under the depth test.
//
// An edge must be drawn after what lies behind it, or it loses its antialiasing.
// Sorting by position gets that wrong for large things, such as a wall and whoever
// stands before it. So the insides of those are drawn early, and only their edges in turn.
type Role uint8

// The roles, in the order in which they begin to be drawn.
const (
	Scenery Role = iota // its inside is drawn first
	Floor               // is drawn whole, before the shadows
	Decal               // and so is a sprite on the ground
	Shade               // a shadow
	Actor               // its inside is drawn early if the layer is sparse
	InTurn              // is drawn whole, in its turn
	Hidden              // is drawn last, and only where something hides it
)

func (l *DrawList) reset() {
	l.Rounds, l.Segments, l.Lights = l.Rounds[:0], l.Segments[:0], l.Lights[:0]
	l.Jobs, l.Merges, l.Relights, l.Copies, l.Stages = l.Jobs[:0], l.Merges[:0], l.Relights[:0], l.Copies[:0], l.Stages[:0]
	l.Quads, l.Solids, l.Shadows, l.Facets = l.Quads[:0], l.Solids[:0], l.Shadows[:0], l.Facets[:0]
	l.poses.Reset()
}

func (l *DrawList) endRound() {
	l.Rounds = append(l.Rounds, Round{len(l.Jobs), len(l.Merges), len(l.Relights), len(l.Copies), len(l.Stages), len(l.Segments)})
}
