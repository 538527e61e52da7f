// Package pose is the content of a graph.Pose and a graph.Skeleton, for the
// packages that write, round and evaluate them. Convert a pointer to get at it:
//
//	(*pose.Pose)(p).Layers()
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
	MaxMorphs       = 16
)

// Pose is the underlying type of graph.Pose. Whatever lies beyond its counts is
// stale, so that writing a plain pose touches one cache line.
type Pose struct {
	count   counts
	entries [MaxEntries]Entry
	layers  [MaxLayers]Layer
	turns   [MaxTurns]Turn
	morphs  [MaxMorphs]Morph
}

type counts struct {
	entries               uint16
	layers, turns, morphs uint8
}

// Entry is a clip at a time, with its share of a blend.
type Entry struct {
	Clip            int32
	Seconds, Weight float32
}

// Layer is a blend of clips that acts on some joints.
//
// An override layer moves each of them from what is underneath toward its own
// blend, by Weight. An additive layer adds Weight times the blend of each clip's
// difference from its own first frame.
type Layer struct {
	Mask     *Mask   // nil is every joint, and the morph targets
	Weight   float32 // above 0, and at most 1
	Additive bool

	count   uint8
	entries [MaxLayerEntries]Entry
}

// Entries returns the layer's clips. Their weights are positive and sum to 1.
func (l *Layer) Entries() []Entry { return l.entries[:l.count] }

// Turn overrides a joint: its rotation q, relative to its parent, becomes Rotation*q.
type Turn struct {
	Joint    int32
	Rotation [4]float32 // a unit quaternion: x, y, z, w
}

// Morph replaces the weight that the clips give a morph target.
type Morph struct {
	Target int32 // an index of Skeleton.Morphs
	Weight float32
}

// Plain reports whether p has only base entries.
func (p *Pose) Plain() bool { return p.count.layers|p.count.turns|p.count.morphs == 0 }

// Entries returns the base's clips. Their weights are positive and sum to 1.
func (p *Pose) Entries() []Entry { return p.entries[:p.count.entries] }

// Layers returns the layers that show, from the bottom up.
func (p *Pose) Layers() []Layer { return p.layers[:p.count.layers] }

// Turns returns the turns. No joint has two.
func (p *Pose) Turns() []Turn { return p.turns[:p.count.turns] }

// Morphs returns the weights that the game has set. No target has two.
func (p *Pose) Morphs() []Morph { return p.morphs[:p.count.morphs] }

// Reset makes p empty.
func (p *Pose) Reset() { p.count = counts{} }

// SetClip replaces the base entries by one clip, and keeps the rest.
func (p *Pose) SetClip(clip int, seconds float32) {
	p.count.entries, p.entries[0] = 1, Entry{int32(clip), seconds, 1}
}

// Add appends a base entry, if it has a weight. There must be room.
func (p *Pose) Add(e Entry) {
	if e.Weight > 0 {
		p.entries[p.count.entries%MaxEntries] = e
		p.count.entries++
	}
}

// Overfull reports whether Add ran out of room.
func (p *Pose) Overfull() bool { return p.count.entries > MaxEntries }

// AddLayer appends a layer. There must be room for it and its entries.
func (p *Pose) AddLayer(mask *Mask, weight float32, additive bool, entries ...Entry) {
	l := &p.layers[p.count.layers]
	l.Mask, l.Weight, l.Additive, l.count = mask, weight, additive, uint8(len(entries))
	for i, e := range entries {
		l.entries[i] = e
	}
	p.count.layers++
}

// AddTurn turns a joint, after any turn that it has already. There must be room.
func (p *Pose) AddTurn(t Turn) {
	for i := range p.Turns() {
		if old := &p.turns[i]; old.Joint == t.Joint {
			old.Rotation = widen(t.Rotation).mul(widen(old.Rotation)).narrow()
			return
		}
	}
	p.turns[p.count.turns] = t
	p.count.turns++
}

// AddMorph appends the weight of a target that has none yet. There must be room.
func (p *Pose) AddMorph(m Morph) {
	p.morphs[p.count.morphs] = m
	p.count.morphs++
}

// Equal reports whether p and q have the same content.
func (p *Pose) Equal(q *Pose) bool {
	if p.count != q.count {
		return false
	}
	for i := range p.Layers() {
		a, b := &p.layers[i], &q.layers[i]
		if a.Mask.Hash() != b.Mask.Hash() || a.Weight != b.Weight || a.Additive != b.Additive || !slices.Equal(a.Entries(), b.Entries()) {
			return false
		}
	}
	return slices.Equal(p.Entries(), q.Entries()) && slices.Equal(p.Turns(), q.Turns()) && slices.Equal(p.Morphs(), q.Morphs())
}
