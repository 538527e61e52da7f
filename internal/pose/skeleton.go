package pose

// A model beyond these limits is baked without a skeleton.
const (
	// MaxJoints and MaxMorphs let all the frames of any pose fit an image of 2048x2048.
	MaxJoints = 2048
	MaxMorphs = 2048
	// MaxDepth bounds the shaders' work, since each bone walks up to its root.
	MaxDepth = 256
	// MaxFrames lets the number of a frame survive as a vertex attribute.
	MaxFrames = 1 << 19
)

// Skeleton is what a model in bone mode needs to blend by joints. It is not changed once made.
type Skeleton struct {
	Joints  []Joint
	Bones   []Bone // one for each of the model's
	Sockets []Socket

	Capsules []Capsule
	Springs  []Spring // in the order of their joints; no joint has two

	Morphs []Morph
	// Offsets holds runs, each of which says what the morph targets do to a point or a normal.
	Offsets []Offset
	// OffsetUnit is the length of 1 in a point's Offset, in the space of its rest position.
	OffsetUnit float32

	// Fine says that rotations have 32 bits a component rather than 16.
	Fine bool
	// Keys holds the frames, as Layout describes them. They are also the model's pages.
	Keys []byte
	// Strays says for each frame how far, halfway to the next, any point is from
	// the straight line between its two places, in meters.
	Strays []float32
}

// Joint is a node of a skeleton.
type Joint struct {
	Name   string
	Parent int // less than the joint's own index; -1 for a root, which is in model space
	// Rest is the joint's transform in the pose that the model was made in, which
	// says which way it faces.
	Rest Transform
	// Moves are the channels that the frames hold. The others stay at Rest.
	Moves Channels
}

// Transform places a joint in its parent: it scales, then rotates, then translates.
type Transform struct {
	Translation [3]float32
	Rotation    [4]float32 // a unit quaternion: x, y, z, w
	Scale       [3]float32
}

// Channels is a set of the parts of a transform.
type Channels uint8

// The channels.
const (
	Rotation Channels = 1 << iota
	Translation
	Scale

	AllChannels = Rotation | Translation | Scale
)

// Bone takes a rest position through Bind to the space of a joint.
type Bone struct {
	Joint int
	Bind  [12]float32 // four columns
}

// Socket is a place on a joint.
type Socket struct {
	Name string
	Bone
}

// Morph is a morph target of one part. Those that share a name are set together.
type Morph struct {
	Name string
	// Joint has the most say in the points that move. A masked layer drives the target if it has this joint.
	Joint int
	// Rest is the weight that the mesh is stored at.
	Rest float32
	// Moves says that the frames hold its weight.
	Moves bool
}

// Offset is what one morph target adds to a point or a normal, for a weight of 1.
type Offset struct {
	Morph uint16
	Last  bool // of its run
	By    [3]int16
}

// Vector returns By, in its own units.
func (o Offset) Vector() Vector { return Vector{float32(o.By[0]), float32(o.By[1]), float32(o.By[2])} }

// NormalUnit is the length of 1 in a normal's Offset, which may turn the normal right round.
const NormalUnit = 2.0 / 32767

// Run returns the offsets that begin at start-1, or none for 0.
func (s *Skeleton) Run(start uint32) []Offset {
	if start == 0 {
		return nil
	}
	end := start
	for !s.Offsets[end-1].Last {
		end++
	}
	return s.Offsets[start-1 : end]
}

// Posed returns how many joints, from the first, it takes to place every bone.
// The baker puts the joints that move no point after them.
func (s *Skeleton) Posed() (n int) {
	for i := range s.Bones {
		n = max(n, s.Bones[i].Joint+1)
	}
	return n
}
