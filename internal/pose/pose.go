// Package pose holds a model's joints and their baked keys, says what a pose is
// made of, and blends the joints as a pose says: each relative to its parent, so
// that limbs keep their shape.
//
// A joint's transform relative to its parent is found in three steps: blend the
// base entries, apply each [Layer] in order, and apply the joint's [Turn].
package pose

import "slices"

// The capacities of a Pose.
const (
	MaxEntries      = 16 // of the base
	MaxLayers       = 4  // above the base
	MaxLayerEntries = 8
	MaxTurns        = 16
	MaxMorphWeights = 16
)

// spareEntries leaves room for some unseen clips after a full base.
const spareEntries = 8

// Pose is the content of a graph.Pose. Whatever lies beyond its counts is
// stale, so that writing a plain pose touches one cache line.
type Pose struct {
	count   counts
	entries [MaxEntries + spareEntries]Entry
	layers  [MaxLayers]Layer
	turns   [MaxTurns]Turn
	morphs  [MaxMorphWeights]MorphWeight
	joints  []Transform
}

type counts struct {
	entries, unseen, layers, turns, morphs uint8
	given                                  bool // the pose has joints
}

// Entry is a clip at a time, with its share of a blend.
type Entry struct {
	Clip            int32
	Seconds, Weight float32
	// Mirror exchanges left and right. It is equal within one state.
	Mirror bool

	// The rest keeps a joint from changing its way round during a fade. It goes the
	// way that is shorter at one moment of the fade, the pivot. Zero values mean now.

	// State differs between the states of a fade, and is equal within one.
	State uint8
	// Ahead is what to add to Seconds for the clip's time at the pivot. If the clip
	// loops, the sum is not wrapped.
	Ahead float32
}

// Layer is a blend of clips that acts on some joints.
//
// An override layer moves each of them from what is underneath toward its own
// blend, by Weight. An additive layer adds Weight times the blend of each clip's
// difference from its Reference.
type Layer struct {
	Mask      *Mask   // nil is every joint, and the morph targets
	Weight    float32 // above 0, and at most 1
	Reference Reference
	Additive  bool
	// ModelSpace makes an override layer turn its joints as its clips do in model
	// space, whatever the joints above the mask do.
	ModelSpace bool
	// FadesWithBase says that the layer is fading in or out, and that the base's
	// entries have the same pivot as its own.
	FadesWithBase bool

	count   uint8
	entries [MaxLayerEntries]Entry
}

// Reference is the pose from which an additive layer measures.
type Reference int32

// The references that name no clip.
const (
	OwnStart Reference = 0 // the first frame of each of the layer's clips
	RestPose Reference = -1
)

// ClipStart returns the reference that is a clip's first frame.
func ClipStart(clip int) Reference { return Reference(clip + 1) }

// Clip returns the clip that ClipStart was given, or a negative number.
func (r Reference) Clip() int { return int(r) - 1 }

// Entries returns the layer's clips. Their weights are positive and sum to 1.
func (l *Layer) Entries() []Entry { return l.entries[:l.count] }

// Turn overrides a joint: its rotation q, relative to its parent, becomes Rotation*q,
// and Move is added to its translation.
type Turn struct {
	Joint    int32
	Rotation [4]float32 // a unit quaternion: x, y, z, w
	Move     [3]float32
}

// MorphWeight replaces the weight that the clips give a morph target.
type MorphWeight struct {
	Target int32 // an index of Rig.MorphNames
	Weight float32
}

// Plain reports whether p has only base entries, and none of them is mirrored.
func (p *Pose) Plain() bool {
	for i := range p.Entries() {
		if p.entries[i].Mirror {
			return false
		}
	}
	return p.count.layers|p.count.turns|p.count.morphs == 0 && !p.count.given
}

// Joints returns what SetJoints gave, or nil.
func (p *Pose) Joints() []Transform {
	if !p.count.given {
		return nil
	}
	return p.joints
}

// SetJoints gives every joint's transform relative to its parent, in place of what
// the clips, layers and turns say of them. It keeps the slice, and nil undoes it.
func (p *Pose) SetJoints(joints []Transform) { p.joints, p.count.given = joints, joints != nil }

// Entries returns the base's clips. Their weights are positive and sum to 1.
func (p *Pose) Entries() []Entry { return p.entries[:p.count.entries] }

// Unseen returns clips of the base's blend trees that have no weight at present.
// They count in choosing which way round a joint blends, so that the way does not
// change when one of them gains weight.
func (p *Pose) Unseen() []Entry { return p.entries[p.count.entries:][:p.count.unseen] }

// WithUnseen returns Entries and then Unseen.
func (p *Pose) WithUnseen() []Entry { return p.entries[:p.count.entries+p.count.unseen] }

// Layers returns the layers that show, from the bottom up.
func (p *Pose) Layers() []Layer { return p.layers[:p.count.layers] }

// Turns returns the turns. No joint has two.
func (p *Pose) Turns() []Turn { return p.turns[:p.count.turns] }

// Morphs returns the weights that the game has set. No target has two.
func (p *Pose) Morphs() []MorphWeight { return p.morphs[:p.count.morphs] }

// Reset makes p empty.
func (p *Pose) Reset() { p.count = counts{} }

// SetClip replaces the base entries by one clip, and keeps the rest.
func (p *Pose) SetClip(clip int, seconds float32) {
	p.SetEntry(Entry{Clip: int32(clip), Seconds: seconds})
}

// SetEntry is SetClip for the clip and the time of e, which may be mirrored.
func (p *Pose) SetEntry(e Entry) {
	p.count.entries, p.count.unseen, p.entries[0] = 1, 0, e.alone()
}

// alone returns e as all of a blend.
func (e Entry) alone() Entry {
	return Entry{Clip: e.Clip, Seconds: e.Seconds, Weight: 1, Mirror: e.Mirror}
}

// Add appends a base entry, if it has a weight. There must be room.
func (p *Pose) Add(e Entry) {
	if e.Weight > 0 {
		p.entries[p.count.entries%MaxEntries] = e
		p.count.entries++
	}
}

// Resize sets the number of base entries, and returns them for the caller to
// fill in. That is several times quicker than Add.
func (p *Pose) Resize(n int) []Entry {
	p.count.entries, p.count.unseen = uint8(n), 0
	return p.entries[:n]
}

// AddUnseen appends an unseen clip for the caller to fill in, or returns nil if
// there is no room. Add must not follow it.
func (p *Pose) AddUnseen() *Entry {
	i := int(p.count.entries + p.count.unseen)
	if i == len(p.entries) {
		return nil
	}
	p.count.unseen++
	return &p.entries[i]
}

// AddLayer appends a layer, and returns it for the caller to set its other
// fields. There must be room for it and its entries.
func (p *Pose) AddLayer(mask *Mask, weight float32, additive bool, entries ...Entry) *Layer {
	l := &p.layers[p.count.layers]
	l.Mask, l.Weight, l.Additive, l.FadesWithBase, l.count = mask, weight, additive, false, uint8(len(entries))
	l.ModelSpace, l.Reference = false, OwnStart
	copy(l.entries[:], entries)
	p.count.layers++
	return l
}

// AddTurn turns a joint, after any turn that it has already. There must be room.
func (p *Pose) AddTurn(t Turn) {
	for i := range p.Turns() {
		if old := &p.turns[i]; old.Joint == t.Joint {
			old.Rotation = QuaternionOf(&t.Rotation).After(QuaternionOf(&old.Rotation)).Array()
			old.Move = VectorOf(old.Move).Plus(VectorOf(t.Move), 1).Vec3()
			return
		}
	}
	p.turns[p.count.turns] = t
	p.count.turns++
}

// AddMorph appends the weight of a target that has none yet. There must be room.
func (p *Pose) AddMorph(m MorphWeight) {
	p.morphs[p.count.morphs] = m
	p.count.morphs++
}

// Equal reports whether p and q have the same content.
func (p *Pose) Equal(q *Pose) bool {
	if p.count != q.count || !slices.Equal(p.Unseen(), q.Unseen()) || !slices.Equal(p.Joints(), q.Joints()) {
		return false
	}
	for i := range p.Layers() {
		a, b := &p.layers[i], &q.layers[i]
		if a.Mask.Hash() != b.Mask.Hash() || a.Weight != b.Weight || a.Additive != b.Additive || a.FadesWithBase != b.FadesWithBase ||
			a.ModelSpace != b.ModelSpace || a.Reference != b.Reference || !slices.Equal(a.Entries(), b.Entries()) {
			return false
		}
	}
	return slices.Equal(p.Entries(), q.Entries()) && slices.Equal(p.Turns(), q.Turns()) && slices.Equal(p.Morphs(), q.Morphs())
}
