package compose

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// List is what a frame draws, step by step. It is valid until the composer's next one.
type List struct {
	Steps  []Step
	Layers []Layer

	Copies  []Copy
	Stages  []Stage
	Quads   []Quad
	Solids  []Solid
	Facets  []Facet
	Casters []Caster
	Drops   []Drop
	Tiles   []Tile
	Patches []Patch
	// Lights are the point lights in view.
	Lights []frame.PointLight
	Layout Layout
}

// Op says what a Step does.
type Op uint8

// The operations.
const (
	Render      Op = iota // renders the round From of the frame's draw list
	CopySprites           // makes Copies
	StageCells            // makes Stages
	CastShadows           // adds Casters to the shadow map
	AddDepth              // adds the Quads that hide others to the depth buffer, within Patches
	KeepScenery           // draws Quads into the kept scenery, within Patches
	ExportDepth           // fills the game's depth images
	ShadeGround           // darkens what the game has drawn by the shadow map
	LightGround           // lights what the game has drawn, from Tiles
	LayScenery            // draws Tiles of the kept scenery
	DropShadows           // draws Drops
	DrawAside             // draws Quads on the sheet, within one patch
	DrawInsides           // draws the wholly covered pixels of the Quads that show Edges
	Draw                  // draws the Quads that are not Aside
)

// Step is an operation on a span of the slice that its Op names.
type Step struct {
	Op    Op
	Layer int // into Layers
	Span
	Patches Span
	// Fresh says that what it draws on is to be cleared first, and Keeps that its quads are kept scenery.
	Fresh, Keeps bool
}

// Span is a range of a slice.
type Span struct{ From, To int }

// Patch is a rectangle of the screen, and where its corner lies in another image.
type Patch struct {
	image.Rectangle
	To image.Point
}

// Layer is what the steps of a layer have in common.
type Layer struct {
	Number int8
	// Slot says which of the sets of kept images it uses.
	Slot int
	// Tested says that it has a depth buffer, and Matte that its scenery keeps what lighting needs.
	Tested, Matte bool
	// A depth d has the level Levels[0] + Levels[1]/(d + Levels[2]). A surface that is
	// up to Slack levels behind the nearest still shows, so those that coincide keep their order.
	Levels  mgl32.Vec3
	Slack   float32
	Shadows ShadowMap
	// Ground is its entry in the queue, or nil. That ground is the plane GroundPlane.
	Ground      *frame.GroundLight
	GroundPlane mgl32.Vec4
}

// Quad is a rectangle of a source, drawn on the image of the unit square.
type Quad struct {
	geom.Affine
	Source frame.Source
	Style  frame.Style
	Index  int32 // the caller's number for a sprite or a callback
	// Facet, if not 0, is 1 + an index into List.Facets. That is drawn in place of the parallelogram.
	Facet int32
	// Solid is 1 + an index into List.Solids, or 0 if the quad needs no depth.
	Solid  int32
	Kind   Kind
	Shows  Shows
	Filter frame.Filter
	// Masked and Spreads are as in a frame.Part. Lit marks a sprite that takes the scene's lights.
	Masked, Spreads, Lit, Aside bool
	// Summed says that the sum of its lights stands for them.
	Summed bool
}

// Area returns how many pixels it covers.
func (q *Quad) Area() float32 { return geom.Abs(q.X[0]*q.Y[1] - q.X[1]*q.Y[0]) }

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

// Shows says which of a quad's pixels are drawn, and how.
type Shows uint8

// The choices.
const (
	All    Shows = iota
	Edges        // those that are partly covered
	Sealed       // all, with heavier edges, so that floors meet without a seam
	Hidden       // those that something hides, for a silhouette
	Merged       // all, where the greatest coverage counts, for an outline
	Under        // all, under what is there
)

// Solid is where a quad lies in depth, and what of the scene falls on it.
type Solid struct {
	// Depths and Step are as in a frame.Part. Bias brings it nearer for the depth test alone.
	Depths     [4]float32
	Step, Bias float32
	// Lights are 1 + an index into List.Lights, strongest first, or 0.
	Lights [LightsEach]uint8
	Sum    Sum   // of those
	Takes  uint8 // the shadows FromScenery and FromCharacters
	// Tested says that the depth buffer may have something before it, and Hides that it goes into that buffer.
	Tested, Hides, Flipped bool

	large bool // on the screen
}

func (s *Solid) unlit() { s.Lights, s.Sum = [LightsEach]uint8{}, Sum{} }

// Copy puts a sprite's image into the atlas.
type Copy struct {
	Source int
	To     image.Rectangle
}

// Tile is a rectangle of the screen, with the point lights that may reach what it shows.
type Tile struct {
	Patch
	Lights [2 * LightsEach]uint8
}

func (l *List) reset() {
	*l = List{
		l.Steps[:0], l.Layers[:0], l.Copies[:0], l.Stages[:0], l.Quads[:0], l.Solids[:0], l.Facets[:0],
		l.Casters[:0], l.Drops[:0], l.Tiles[:0], l.Patches[:0], l.Lights[:0], l.Layout,
	}
}
