// Package crowd decides how each character of a frame is drawn: whether it is
// seen, at which LOD, in its own pose or from a shared cell, and in what order.
// It needs no display. What it decides goes to a Canvas.
package crowd

import (
	"image"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/sockets"
)

// Kind says what an Item is.
type Kind uint8

// The kinds of items.
const (
	Character Kind = iota
	Sprite
	Callback
)

// AutoLOD lets the size on screen choose.
const AutoLOD = -1

// Item is one thing to draw. It holds no pointers, so that filling and keeping
// a large queue costs the garbage collector nothing.
type Item struct {
	Position   mgl32.Vec3
	Yaw, Scale float32
	Bias       float32 // metres toward the viewer, for sorting

	// Identity tells a character from others between frames. Copies may share one.
	Identity uint32
	Parts    uint32 // a set of its model's
	Extra    uint32 // 1 + an index into Queue.Extras, or 0
	first    uint32 // into Queue.samples
	blend    uint32 // 1 + an index into Queue.blends, or 0 for a single clip
	count    uint8

	Kind  Kind
	LOD   int8
	Layer int8
	Model uint16 // into Queue.Models
	// Attached counts the items after this one that hang on its sockets.
	Attached uint8
	Flip     bool

	Style   Style
	Outline color.RGBA
	Shadow  float32 // radius in metres
	ID      int
}

// upright reports whether a yaw and a scale are all that turn and size a character.
func (item *Item) upright() bool { return item.Extra == 0 && item.Scale > 0 }

// Style is what is applied to a cell as it is drawn.
type Style struct {
	Color [4]float32
	Team  color.RGBA
	Flash float32
}

// Side says where an attachment is drawn.
type Side uint8

// The sides.
const (
	BySocket Side = iota
	InFront
	Behind
)

// Extra is what few items have.
type Extra struct {
	// Transform comes before the item's own scale, yaw and position, and then
	// moves nothing. For an attachment it comes before the socket.
	Transform mgl32.Mat4

	// For an attachment: its socket, and where the parent's own pose puts that.
	Socket *sockets.Socket
	Posed  mgl32.Mat4
	Side   Side
	Turns  bool // a sprite, with its socket

	// For a sprite or a callback: the caller's number for it.
	Source int
	// For a sprite. GeoM takes its pixels to those around its position.
	Size           image.Point
	GeoM           Affine
	PixelsPerMeter float32
	Filtered       bool
}

type sample struct {
	clip            int32
	seconds, weight float32
}

// Queue is what a game added for one frame.
type Queue struct {
	Models []*Model
	Items  []Item
	Extras []Extra

	samples []sample
	blends  []graph.Pose
}

// Add appends an item for the caller to fill in. pose may be nil.
func (q *Queue) Add(pose *graph.Pose) *Item {
	q.Items = append(q.Items, Item{first: uint32(len(q.samples))})
	item := &q.Items[len(q.Items)-1]
	if pose != nil {
		item.count = uint8(pose.Len())
		q.samples = appendSamples(q.samples, pose)
		if pose.Len() > 1 {
			q.blends = append(q.blends, *pose)
			item.blend = uint32(len(q.blends))
		}
	}
	return item
}

func appendSamples(dst []sample, pose *graph.Pose) []sample {
	for i := range pose.Len() {
		clip, seconds, weight := pose.At(i)
		dst = append(dst, sample{int32(clip), seconds, weight})
	}
	return dst
}

// Extend gives an item an Extra for the caller to fill in.
func (q *Queue) Extend(item *Item) *Extra {
	q.Extras = append(q.Extras, Extra{Transform: mgl32.Ident4()})
	item.Extra = uint32(len(q.Extras))
	return &q.Extras[item.Extra-1]
}

// Reset empties the queue and keeps its memory.
func (q *Queue) Reset() {
	clear(q.Models)
	clear(q.Extras)
	q.blends = q.blends[:0]
	q.Models, q.Items, q.Extras, q.samples = q.Models[:0], q.Items[:0], q.Extras[:0], q.samples[:0]
}

// Reserve makes room for as much as another queue holds.
func (q *Queue) Reserve(like *Queue) {
	q.Items, q.Extras = slices.Grow(q.Items, len(like.Items)), slices.Grow(q.Extras, len(like.Extras))
	q.samples = slices.Grow(q.samples, len(like.samples))
	q.blends = slices.Grow(q.blends, len(like.blends))
}

func (q *Queue) pose(item *Item) []sample {
	return q.samples[item.first : item.first+uint32(item.count)]
}

func (q *Queue) wholePose(item *Item) graph.Pose {
	if item.blend != 0 {
		return q.blends[item.blend-1]
	}
	s := q.samples[item.first]
	return graph.ClipPose(int(s.clip), float64(s.seconds))
}

// World returns the matrix from an item's model space to the world.
func (q *Queue) World(item *Item) mgl32.Mat4 {
	m := Place(item.Position, item.Yaw, item.Scale)
	if item.Extra != 0 {
		m = m.Mul4(q.Extras[item.Extra-1].Transform)
	}
	return m
}
