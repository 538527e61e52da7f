// Package baked is the content of a .vat, and the byte layouts that the baker,
// the CPU decoder and the shaders share.
package baked

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// Limits of the layouts.
const (
	MaxVertices  = 1_000_000 // of one LOD
	MaxTriangles = 2_000_000 // of one LOD
	MaxBones     = 1 << 14
	MaxParts     = 1 << 12
	MaxMaterials = 1 << 12
	MaxLODs      = 8
)

// Mode says what a frame holds.
type Mode uint8

// The modes.
const (
	VertexMode Mode = iota // a vector for each point, then a basis for each vertex
	BoneMode               // the keys of a skeleton, or without one four vectors, the columns of a matrix, for each bone
)

// Precision says how a vector is stored.
type Precision uint8

// The precisions.
const (
	Half Precision = iota
	Float
)

// Normals says how a basis is stored.
type Normals uint8

// The ways to store normals. Each value is also the texels of one basis.
const (
	NoNormals Normals = iota
	PackedNormals
	SeparateNormals
)

// Data is a baked model. It is not changed once made.
//
// All LODs index one pool of points and vertices, so a simplified LOD adds
// nothing to a frame.
type Data struct {
	Mode      Mode
	Precision Precision
	Normals   Normals
	// PageSize is the longest side of a page, a power of two.
	PageSize int

	Parts    []Part
	Points   []Point
	Vertices []Vertex
	LODs     []LOD // finest first; at least one
	Bones    int   // 0 in vertex mode
	// Skeleton is nil in vertex mode, and in bone mode for a model with shear or of version 1.
	// Its Keys are the same bytes as Texels, and are loaded even without pages.
	Skeleton *pose.Skeleton
	Stance   Stance

	Materials []Material // at least one
	Textures  []Texture
	Skins     []Skin // beside the model's own

	Clips []graph.Clip // at least one; a still has a clip of no length
	// Frames holds the frames of all clips, one clip after another.
	Frames []Frame
	// Groups gives the part of each group: a set of points that stay near each other.
	// Every point of every LOD is in one group.
	Groups []uint16
	// Boxes holds, frame after frame, a box around each group's decoded points.
	Boxes []Box
	// Texels holds FrameTexels RGBA texels for each frame, with no gaps. The
	// pages are consecutive pieces of it. It is nil if loaded without pages.
	Texels []byte

	Sockets []pose.Track
	Graph   *graph.Definition // may be nil
}

// Stance says how large a model is at rest and how it is turned, whatever its
// clips, so that packs can be compared. It is zero if that is not known.
type Stance struct {
	Size float32    // in meters, by a measure that no pose changes
	Yaw  float32    // the correction that the bake was given
	Axes mgl32.Mat3 // the mean rotation of the points
}

// Part is a piece of the model that a game can hide.
type Part struct {
	Name   string
	Hidden bool // by default
}

// Point is a position that vertices of one part share in every frame.
type Point struct {
	Part uint16

	// The rest are for bone mode.

	Rest    [3]uint16 // what the bones transform; see RestPosition
	Bones   [Influences]uint16
	Weights [Influences]uint16 // heaviest first, summing to exactly FullWeight
	Morphs  uint32             // its run of the skeleton's offsets, or 0
}

// Influences is the most bones that move one point.
const Influences = 8

// FullWeight is a weight of 1.
const FullWeight = 65535

// RestPosition returns the position that the bones transform, within ±1.
func (p *Point) RestPosition() mgl32.Vec3 {
	const step = 2.0 / 65535
	return mgl32.Vec3{float32(p.Rest[0])*step - 1, float32(p.Rest[1])*step - 1, float32(p.Rest[2])*step - 1}
}

// Vertex is a corner of one or more triangles.
type Vertex struct {
	Point    uint32
	Material uint16
	Color    [4]uint8 // sRGB with straight alpha; all 255 if the source has none
	UV       [2]mgl32.Vec2
	// Basis is for bone mode: the encoded basis that the bones transform.
	Basis  [8]byte
	Morphs uint32 // its normal's run of the skeleton's offsets, or 0
}

// LOD is one level of detail.
type LOD struct {
	// Triangles index Data.Vertices. The corners of each share a part and a
	// material, and run counter-clockwise seen from the front in the baked poses.
	// Every aligned run of 8, 64, 512... triangles is a node of the tree that
	// the shaders descend, so it should stay compact in motion.
	Triangles [][3]uint32
	// Error is how far, in meters, the surface typically strays from LOD 0 where
	// it strays most, or more if its colors need that: the LOD looks like LOD 0
	// while this is under three quarters of a pixel. It does not decrease along Data.LODs.
	Error float32
}

// Frame places the vectors of one frame in model space. A point is at
// Center + Scale*v, where v is its vector in vertex mode, and its skinned rest
// position in bone mode. So v lies within ±1.
type Frame struct {
	Center mgl32.Vec3
	Scale  float32 // positive
}

// Box is an axis-aligned box in the space of a frame's vectors, in units of 1/BoxUnit.
type Box struct {
	Min, Max [3]int8
	// Radius, unless 0, is that of a sphere around the box's middle which holds the
	// same points. It cuts the corners off the box around a head.
	Radius uint8
}

// BoxUnit leaves a Box some room beyond ±1 for rounding errors.
const BoxUnit = 120
