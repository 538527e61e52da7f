package pose

import (
	"math"
	"math/bits"
)

type hash uint64

// add mixes in a word by folding a wide product. The constants are arbitrary odd numbers.
func (h hash) add(word uint64) hash {
	hi, lo := bits.Mul64(uint64(h)^word^0x2d358dccaa6c78a5, 0x9e3779b97f4a7c15)
	return hash(hi ^ lo)
}

func (h hash) addFloats(a, b float32) hash {
	return h.add(uint64(math.Float32bits(a))<<32 | uint64(math.Float32bits(b)))
}

func (h hash) addEntries(entries []Entry) hash {
	for _, e := range entries {
		h = h.add(uint64(math.Float32bits(e.Ahead))<<32|uint64(e.State)<<24^bit(e.Mirror)<<23^uint64(uint32(e.Clip))).addFloats(e.Seconds, e.Weight)
	}
	return h
}

// addKind mixes in what stays the same while a layer plays.
func (h hash) addKind(l *Layer) hash {
	return h.add(l.Mask.Hash()).add(uint64(uint32(l.Reference))<<32 | bit(l.ModelSpace)<<16 | uint64(l.count)<<1 | bit(l.Additive))
}

func (h hash) addPlace(rotation *[4]float32, translation *[3]float32) hash {
	return h.addFloats(rotation[0], rotation[1]).addFloats(rotation[2], rotation[3]).
		addFloats(translation[0], translation[1]).addFloats(translation[2], 0)
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// Hash returns a hash of everything in p.
func (p *Pose) Hash() uint64 {
	c := p.count
	h := hash(c.entries) | hash(c.layers)<<16 | hash(c.turns)<<24 | hash(c.morphs)<<32
	h = h.add(0).addEntries(p.Entries()).addEntries(p.Unseen())
	for i := range p.Layers() {
		l := &p.layers[i]
		h = h.addKind(l).addFloats(l.Weight, 0).addEntries(l.Entries())
	}
	for _, t := range p.Turns() {
		h = h.add(uint64(t.Joint)).addPlace(&t.Rotation, &t.Move)
	}
	for _, t := range p.Joints() {
		h = h.addPlace(&t.Rotation, &t.Translation).addFloats(t.Scale[0], t.Scale[1]).addFloats(t.Scale[2], 0)
	}
	for _, m := range p.Morphs() {
		h = h.add(uint64(m.Target)).addFloats(m.Weight, 0)
	}
	return uint64(h)
}
