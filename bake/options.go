package bake

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/graph"
)

// DefaultRate is the frames a second at which ranges count when no rate is given.
const DefaultRate = 30

// Options say how to bake a model. The zero value bakes every clip at half precision for the
// mobile profile, and corrects what the bake is sure of, as [Report.Corrections] then lists.
// A value that is given always wins over a correction.
type Options struct {
	// AsIs corrects no size, facing, start, looping or travel, and looks for no unlinked
	// texture. A clip without a given rate then has a multiple of [DefaultRate].
	AsIs bool

	// Rate is frames a second. If it is 0, each clip takes the rate of its own keys, or else
	// [DefaultRate], and a higher one if it moves too fast for that.
	Rate      float64
	Mode      Mode
	Precision Precision
	Normals   Normals

	Profile Profile
	// MaxSize, the longest side of a page, and MaxPages override the profile
	// unless they are 0. MaxSize is rounded down to a power of two.
	MaxSize, MaxPages int

	// Clips are the clips to bake, in order. If there are none, every clip of the
	// model is baked, and a model without clips becomes a still.
	Clips []Clip
	// AllClips also bakes each clip of the model that Clips does not mention.
	// The model's order is kept, with actions and overlays last; these do not
	// count as a mention of their source.
	AllClips bool
	// Trim removes repeated frames from both ends of every clip.
	Trim bool
	// DefaultClip names the baked clip that plays first when there is no graph. If it is empty, that
	// is the first of Clips. When every clip is baked it is an idle, or else a clip that loops.
	DefaultClip string

	Sockets []Socket
	// Capsules adjust the hit capsules that are fitted to the limbs, or add to them.
	Capsules []Capsule
	// Springs are chains of joints that swing, such as a cape or a tail.
	Springs []Spring

	// Graph is checked against the baked clips and stored in the asset. It may be nil.
	Graph *graph.Definition

	// LODs are the levels after the model's own, in any order. If there are none,
	// a dense model gets a chain of them, unless NoLODs is set.
	LODs   []LOD
	NoLODs bool

	// HideParts are baked, but not shown until a game asks. DropParts are left out.
	HideParts, DropParts []string
	// ShowParts are shown although their file hides them.
	ShowParts []string

	// Scale multiplies the model's size. Height instead scales it to stand that
	// many meters tall at rest. If both are 0, the model keeps its size, unless it
	// is a humanoid that is plainly in the wrong unit. A Scale of 1 keeps that too.
	Scale, Height float64
	// Yaw turns the model about +Y, in radians. If it is 0, a humanoid is
	// turned to face +Z, unless KeepFacing is set.
	Yaw        float64
	KeepFacing bool

	Materials MaterialOptions

	// Progress, if not nil, is told the current stage and how much of the whole
	// bake is done, rising from 0 to 1. Calls may come from any goroutine, but
	// never two at once.
	Progress func(stage string, done float64)
}

// Clip chooses one of the model's clips and says how to bake it.
type Clip struct {
	// Source is the name of a clip in the model, or else its index. "Walk" also finds "Armature|Walk".
	Source string
	// Name is the baked clip's name. Empty keeps the source's.
	Name string
	// Frames, if not nil, makes the clip an action: a range of the source's frames.
	Frames *Range
	// Skip switches the clip's export off.
	Skip bool

	Loop Loop
	// Rate overrides Options.Rate unless it is 0.
	Rate float64
	// KeepStart starts the clip at the file's time 0, even if its first key is later.
	KeepStart bool
	// Events are timed from the file's time 0, or from the start of the range, before trimming.
	Events []graph.Event
	// FrameEvents are more events, timed in frames from the same start.
	FrameEvents []FrameEvent

	RootMotion RootMotion
	// RootNode is the node whose travel over the ground is the root motion. If
	// it is empty, the highest node down to the hips that travels is taken.
	RootNode string

	// Overlay, if not nil, replaces the motion of some joints with another clip's.
	Overlay *Overlay
}

// Range is a run of frames, both ends included. Frames count from the file's
// time 0, at the rate that the clip or the options give, or else at [DefaultRate].
type Range struct {
	First, Last int
}

// FrameEvent is an event whose frames count at the same rate as a [Range]'s.
type FrameEvent struct {
	Name  string
	Frame int
	// Frames, unless it is 0, makes the event a window that lasts so many frames.
	Frames int
}

// Overlay plays a joint and all below it from another clip. The clip underneath
// repeats as often as it takes for the overlay to finish, which then holds.
type Overlay struct {
	Source string // as Clip.Source
	Joint  string
}

// Socket is a place on the model whose transform is baked.
type Socket struct {
	// Node is any joint or other node.
	Node string
	// Name is the socket's name. Empty keeps the node's.
	Name string
	// Offset moves the socket along the node's own axes, in meters of the baked model.
	Offset mgl32.Vec3
	// Rotation then turns it about its X, Y and Z axes, in that order, in radians.
	Rotation mgl32.Vec3
	// Aligned gives the socket the model's axes at rest in place of the node's, as a
	// hat or a saddle needs: +Y is up and +Z forward. Offset and Rotation then use those.
	Aligned bool
}

// LOD is a level of detail. Set one of its fields.
type LOD struct {
	// Ratio, between 0 and 1, simplifies the model to that share of its triangles.
	Ratio float64
	// Model is an artist's own level. It needs no clips, and is bound to the
	// skeleton by joint name.
	Model *Model
}

// MaterialOptions say what becomes of the model's materials.
type MaterialOptions struct {
	// Off bakes one plain white material and no textures.
	Off bool
	// MaxTextureSize caps the longer side of every texture. 0 means as large as
	// the profile has room for.
	MaxTextureSize int
	// Shading overrides the lighting model of every material.
	Shading asset.Shading
	// Team names the materials that take a character's team color.
	Team []string
	// Textures give materials maps, in place of any that the model links.
	Textures []Textures
	// Skins are other base color maps, which a game chooses among for each character.
	Skins []SkinTexture
}
