// Package scene is what an importer makes of a model file. Nothing after it
// knows the file's type.
//
// Space is meters, right-handed, +Y up. The origin of a UV set is the top left
// of its image. Indices into a Scene's slices are -1 for none.
package scene

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Scene is a model with its clips. It is not changed after import, so any
// number of goroutines may sample it.
type Scene struct {
	Nodes     []Node // parents come before their children
	Parts     []Part // empty in a file that holds only animation
	Skins     []Skin
	Materials []Material
	Images    []Image
	Clips     []Clip // in file order
	Rest      Pose   // the values stored in the file
	Warnings  []string
	// LODGroups are those that the file declares. SeparateLODs makes LODParts of them, finest first.
	LODGroups []LODGroup
	LODParts  []LODPart
	// Nearby are the image files around a model that may lack a texture, from its folder.
	Nearby []string
	// Unlinked gives some materials, or -1 for the default one, the image that is named after them or the model.
	Unlinked map[int]*Image
	// Files are those that were read, the model's own first.
	Files []string

	// Humanoid gives some nodes of a VRM file the standard's names for them, such as "leftUpperArm".
	Humanoid map[int]string
	// Backward is set for VRM before 1.0, whose avatars face -Z.
	Backward bool
	// Springs and Colliders are a VRM avatar's.
	Springs   []Spring
	Colliders []Collider
}

// Warn adds a warning, unless the scene has it already or has very many.
func (s *Scene) Warn(format string, args ...any) {
	const most = 100
	if len(s.Warnings) > most {
		return
	}
	text := fmt.Sprintf(format, args...)
	if len(s.Warnings) == most {
		text = "further warnings are left out"
	}
	if !slices.Contains(s.Warnings, text) {
		s.Warnings = append(s.Warnings, text)
	}
}

// Node is a joint, or any other transform.
type Node struct {
	Name   string // not empty, and unique in the scene
	Parent int
}

// Part is one instance of a mesh.
type Part struct {
	Name string // not empty, and unique among parts
	Node int
	Mesh *Mesh // instances share it
	// Skin is -1 for a rigid part, which Offset and then Node's world matrix place.
	Skin   int
	Offset mgl64.Mat4
	// FirstWeight is where the weights of Mesh.Targets begin in Pose.Weights.
	FirstWeight int
	// Materials maps the mesh's slots to Scene.Materials, with -1 for the default.
	Materials []int
	// Added is set for a part that is from another file than the rest of the scene.
	Added  bool
	Hidden bool // by the artist
}

// Mesh is an indexed list of triangles. An optional attribute is nil or has one
// value for each position.
type Mesh struct {
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3 // optional; a zero vector is to be generated
	Tangents  []mgl32.Vec4 // optional, as Normals; W is the handedness, as in glTF
	UVs       [2][]mgl32.Vec2
	Colors    []mgl32.Vec4 // optional; linear, straight alpha
	Triangles []Triangle

	// Vertex i has Influences[InfluenceStart[i]:InfluenceStart[i+1]]: at least
	// one, heaviest first, of distinct joints, summing to 1. Both are nil
	// without a skin.
	InfluenceStart []uint32
	Influences     []Influence
	// DualQuaternion is optional: how far each vertex goes from linear skinning
	// (0) to dual-quaternion skinning (1).
	DualQuaternion []float32

	Targets []Target
}

// Triangle is counter-clockwise seen from its front.
type Triangle struct {
	Vertices [3]uint32
	Slot     uint32 // into Part.Materials
}

// Influence ties a vertex to an entry of Skin.Joints.
type Influence struct {
	Joint  uint32
	Weight float32
}

// Target is a morph target: offsets that apply, weighted, before the skin.
type Target struct {
	Name      string
	Vertices  []uint32     // those that it moves, ascending
	Positions []mgl32.Vec3 // one for each of Vertices
	Normals   []mgl32.Vec3 // optional
	Tangents  []mgl32.Vec3 // optional
	// Expression marks a target that the importer mixed from others, for a VRM avatar's named expression.
	Expression bool
}

// Skin takes a vertex to the world through each joint's world matrix times its
// InverseBind. The part's own node plays no role.
type Skin struct {
	Joints      []int // into Scene.Nodes
	InverseBind []mgl64.Mat4
}

// Pose is the state of a scene at one instant.
type Pose struct {
	World   []mgl64.Mat4 // of each node
	Weights []float64    // of each part's morph targets
}

// NewPose returns a copy of the rest pose, for a Motion to sample into.
func (s *Scene) NewPose() *Pose {
	return &Pose{World: slices.Clone(s.Rest.World), Weights: slices.Clone(s.Rest.Weights)}
}

// Clip is one animation, which starts at time 0.
type Clip struct {
	Name     string // not empty, and unique among clips
	Duration float64
	Motion   Motion
	// FirstKey is the time of its first key, up to Duration. Nothing moves before it.
	FirstKey float64
	// KeyRate is the frames a second on which its keys lie, counted from FirstKey, or 0 if there is no such rate.
	KeyRate float64
	// Animates says for each of Pose.Weights whether the clip has a track for it. It may be shorter, or nil.
	Animates []bool
}

// HasTrack reports whether the clip has a track for one of Pose.Weights.
func (c *Clip) HasTrack(weight int) bool { return weight < len(c.Animates) && c.Animates[weight] }

// Motion evaluates a clip by the rules of the file that it came from.
type Motion interface {
	// Sample overwrites all of p, which has the size of Scene.Rest, with the
	// pose at a time from 0 to the clip's duration. It is safe for concurrent use.
	Sample(seconds float64, p *Pose)
}
