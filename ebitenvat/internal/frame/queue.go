package frame

import (
	"image"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// Queue is what a game added for one frame.
type Queue struct {
	Models []*Model
	Items  []Item
	Extras []Extra
	Props  []Prop
	Cards  []Card
	Lights []PointLight
	// DepthInputs are the depths of the game's own scenery. DepthOutputs take those of a layer.
	DepthInputs, DepthOutputs []DepthImage
	Grounds                   []GroundLight

	entries []pose.Entry
	poses   []graph.Pose
	joints  []pose.Transform
}

// Kind says what an Item is.
type Kind uint8

// The kinds of items.
const (
	Character Kind = iota
	Sprite
	Callback
)

// Quality says whether a character gets its own pose.
type Quality uint8

// The qualities.
const (
	Auto Quality = iota
	Exact
	Shared
)

// AutoLOD lets the planner choose.
const AutoLOD = -1

// Item is one thing to draw. It holds no pointers, so that filling and keeping
// a large queue costs the garbage collector nothing.
type Item struct {
	Position   mgl32.Vec3
	Yaw, Scale float32
	Bias       float32 // meters toward the viewer
	Body

	// Identity tells a character from others between frames. Copies share one.
	Identity uint32
	Extra    uint32 // 1 + an index into Queue.Extras, or 0
	// Index is where a character's props begin, a sprite's card, or the
	// caller's number for a callback.
	Index uint32
	Props uint8

	Kind    Kind
	Quality Quality
	LOD     int8
	Layer   int8

	Flip, NoPick, NoShadow bool

	Style   Style
	Outline color.RGBA
	Shadow  float32 // the radius of a blob, in meters
	Ground  float32 // the height of the ground under it
	ID      int
}

// Body is a model in a pose.
type Body struct {
	Pose  PoseRef
	Parts uint32 // a set of its model's
	Model uint16 // into Queue.Models
	Skin  uint8
}

// PoseRef is a pose in a queue.
type PoseRef struct {
	first         uint32 // into Queue.entries
	count, unseen uint16 // the unseen clips follow the others
	whole         uint32 // 1 + an index into Queue.poses, or 0 if the entries are all of it
}

// Style is what is applied to a cell as it is drawn.
type Style struct {
	Color [4]float32
	Team  color.RGBA
	Flash float32
}

// Extra is what few characters have.
type Extra struct {
	// Transform comes before the item's scale and yaw.
	Transform   mgl32.Mat3
	Transformed bool
	// Clipped hides what is lower than ClipHeight.
	Clipped    bool
	ClipHeight float32
	Silhouette color.RGBA
	Effect     uint32 // 1 + the caller's number for it, or 0
	Values     mgl32.Vec3
}

// Side says how a prop is joined to its bearer.
type Side uint8

// The sides.
const (
	ByDepth Side = iota
	InFront
	Behind
)

// Prop is a model or a sprite on a socket.
type Prop struct {
	Socket *pose.Mount
	Offset mgl32.Mat4
	// On is 0 for a socket of the character, or else 1 + the place among its
	// props of the earlier one that has the socket.
	On   uint8
	Side Side
	Card uint32 // 1 + an index into Queue.Cards, or 0 for a model
	Body
}

// Card is one of the game's images.
type Card struct {
	Source int // the caller's number for it
	Size   image.Point
	// GeoM takes its pixels to those around its position.
	GeoM           geom.Affine
	PixelsPerMeter float32
	Filtered       bool
	Flat           bool // it lies on the ground
	Turns          bool // with its socket
	Lit            bool // it takes the scene's lights
}

// PointLight is a light in the world that fades to nothing at its range.
type PointLight struct {
	Position, Color mgl32.Vec3
	Range           float32
}

// DepthImage is one of the game's images that holds depths.
type DepthImage struct {
	Source    int // the caller's number for it
	Near, Far float32
	Layer     int8
}

// GroundLight is one of the game's images that takes the light on a layer's ground.
type GroundLight struct {
	Source int   // the caller's number for it, among the depth images
	Call   int32 // the callback that waits for it, or -1
	Height float32
	Layer  int8
}

// Keep copies a pose into the queue.
func (q *Queue) Keep(p *graph.Pose) PoseRef {
	content := pose.Of(p)
	entries := content.Entries()
	ref := PoseRef{first: uint32(len(q.entries)), count: uint16(len(entries)), unseen: uint16(len(content.Unseen()))}
	if ref.count+ref.unseen == 1 {
		// This is much quicker than copying a slice, or a struct that was just written.
		q.entries = append(q.entries, pose.Entry{})
		to, from := &q.entries[ref.first], &entries[0]
		to.Clip, to.Seconds, to.Weight, to.Ahead, to.State, to.Mirror = from.Clip, from.Seconds, from.Weight, from.Ahead, from.State, from.Mirror
	} else {
		q.entries = append(q.entries, content.WithUnseen()...)
	}
	if !content.Plain() {
		q.poses = append(q.poses, *p)
		ref.whole = uint32(len(q.poses))
		if joints := content.Joints(); joints != nil {
			pose.Of(&q.poses[ref.whole-1]).SetJoints(Keep(&q.joints, joints))
		}
	}
	return ref
}

// Reset empties the queue and keeps its memory.
func (q *Queue) Reset() {
	clear(q.Models)
	clear(q.Props)
	*q = Queue{
		q.Models[:0], q.Items[:0], q.Extras[:0], q.Props[:0], q.Cards[:0], q.Lights[:0],
		q.DepthInputs[:0], q.DepthOutputs[:0], q.Grounds[:0], q.entries[:0], q.poses[:0], q.joints[:0],
	}
}

// Reserve makes room for as much as another queue holds.
func (q *Queue) Reserve(like *Queue) {
	q.Items, q.Extras = slices.Grow(q.Items, len(like.Items)), slices.Grow(q.Extras, len(like.Extras))
	q.Props, q.Cards = slices.Grow(q.Props, len(like.Props)), slices.Grow(q.Cards, len(like.Cards))
	q.entries, q.poses = slices.Grow(q.entries, len(like.entries)), slices.Grow(q.poses, len(like.poses))
	q.joints = slices.Grow(q.joints, len(like.joints))
}

// Keep appends items to a store, and returns the copy.
func Keep[T any](store *[]T, items []T) []T {
	*store = append(*store, items...)
	return (*store)[len(*store)-len(items):]
}

// Plain reports whether the base's clips are all of a pose.
func (ref PoseRef) Plain() bool { return ref.whole == 0 }

// Base returns the clips that a pose blends under its layers.
func (q *Queue) Base(ref PoseRef) []pose.Entry { return q.entries[ref.first:][:ref.count] }

// Pose returns a pose that the caller must not change. A plain one is written to scratch.
func (q *Queue) Pose(ref PoseRef, scratch *graph.Pose) *graph.Pose {
	if ref.whole != 0 {
		return &q.poses[ref.whole-1]
	}
	content := pose.Of(scratch)
	content.Reset()
	copy(content.Resize(int(ref.count)), q.Base(ref))
	for _, e := range q.entries[ref.first+uint32(ref.count):][:ref.unseen] {
		*content.AddUnseen() = e
	}
	return scratch
}

// PropsOf returns what a character carries.
func (q *Queue) PropsOf(item *Item) []Prop {
	if item.Props == 0 {
		return nil
	}
	return q.Props[item.Index : item.Index+uint32(item.Props)]
}

var noExtra Extra

// Extra returns an item's, or a zero one. The caller must not change it.
func (q *Queue) Extra(item *Item) *Extra {
	if item.Extra == 0 {
		return &noExtra
	}
	return &q.Extras[item.Extra-1]
}

// Upright reports whether a yaw and a scale are all that turn and size a character.
func (q *Queue) Upright(item *Item) bool { return item.Scale > 0 && !q.Extra(item).Transformed }

// World returns the matrix from a character's model space to the world, if it had the given yaw.
func (q *Queue) World(item *Item, yaw float32) mgl32.Mat4 {
	m := pose.Placement(item.Position, float64(yaw), float64(item.Scale))
	if extra := q.Extra(item); extra.Transformed {
		m = m.Mul4(extra.Transform.Mat4())
	}
	return m
}

// Rigid reports whether a body plays only a clip in which nothing moves.
func (q *Queue) Rigid(b *Body) bool {
	return b.Pose.count == 1 && b.Pose.whole == 0 && q.Models[b.Model].Motions[q.entries[b.Pose.first].Clip].None
}

// DepthBias returns an item's bias in a depth test. One that is meant as
// endless must not spread the depth buffer's levels too thin for everything else.
func (item *Item) DepthBias() float32 {
	const most = 1000
	if item.Bias == 0 {
		return 0
	}
	return min(max(item.Bias, -most), most)
}
