package frame

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/bounds"
	"github.com/ebitenvat/vat/internal/pose"
)

// DrawList is what a frame renders into the atlas. It is valid until the planner's next frame.
//
// Most frames are one round, which first fills the atlas and then draws from it.
// A frame whose exact characters overflow the atlas takes several.
type DrawList struct {
	// Atlas is the size that the atlas's images must have. What they hold must survive a change.
	Atlas  image.Point
	Planes Planes
	// Moves come before all rounds. Each cell is read before any is written.
	Moves  []Move
	Rounds []Round

	Jobs     []Render
	Merges   []Merge
	Relights []Relight
}

// Move takes a cell, with all its planes, to another place in the atlas.
type Move struct {
	Cell image.Rectangle
	To   image.Point
}

// Round says where a round's share of each list ends. It is carried out in this order.
type Round struct {
	Jobs, Merges, Relights int
}

// Planes says how much of its surface a cell holds beside its lit picture.
type Planes uint8

// Each has all that those before it have.
const (
	ColorOnly   Planes = iota
	WithDepth          // and the normal
	WithBase           // the unlit color, for point lights and effects
	WithSurface        // all that lighting it again needs
)

// Count returns how many images that takes.
func (p Planes) Count() int { return int(p) + 1 }

// A cell holds depths in 16 bits. A picture spans DepthLevels of those, around MiddleLevel.
const (
	MiddleLevel = 32768
	DepthLevels = 64000
)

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

// Job is an order to render one pose of a model into a cell of the atlas.
type Job struct {
	Model   int // into Queue.Models
	LOD     int
	Cell    image.Rectangle
	Outline Outline
	Pose    JobPose
	Hidden  []uint16
	Skin    uint8 // 0 is the model's own
	// Masked asks for a team mask in the alpha even if the model has no team materials.
	Masked bool
	// Shared says that the cell may be drawn filtered, and so needs a clear border.
	Shared bool

	// Rows take the blend of the frames' scaled vectors to x, y and depth, all
	// within ±1. A point's pixel in the cell is Origin + Pixels*(x, y), with x
	// and y first divided by the depth in perspective.
	Rows        [3]mgl32.Vec4
	Origin      mgl32.Vec2
	Pixels      float32
	Near        float32
	Perspective bool
	Mirrored    bool
	// Coarse lets points be placed to 1/10 of a pixel, which halves their texels,
	// and takes closed surfaces never to show their insides.
	Coarse bool
	// Silhouette renders coverage and depth alone, for a cast shadow. The color
	// plane is then white, with an alpha that is never masked.
	Silhouette bool
	// The shape plane holds DepthScale*depth + DepthOffset, to within 1, and kept within 2 and 65533.
	DepthScale, DepthOffset float32

	// Orient takes model space to the lights' space. For a model without
	// normals, it takes x, y and depth there.
	Orient mgl32.Mat3
	// Eye takes a pixel of the cell, as (x, y, 1), to the way to the eye in the lights' space.
	Eye mgl32.Mat3
}

// Outline is a polygon around all that a job shows.
type Outline = bounds.Outline

// JobPose is what the passes need of a pose.
type JobPose struct {
	// Frames are those that a model without a skeleton blends.
	Frames []pose.Frame
	// Origin is the point of model space from which the job's projection measures.
	Origin mgl32.Vec3
	// A skeleton is at Moment, unless Joints has each posed joint relative to its parent.
	Moment pose.Moment
	Joints []pose.Transform
	// Changes says how far each morph target's weight is from the mesh's own. It is empty if none is.
	Changes []float32
}
