package pose

import (
	"math"

	"github.com/ebitenvat/vat/internal/hash"
)

func withEntries(k hash.Key, entries []Entry) hash.Key {
	for _, e := range entries {
		k = k.With(uint64(math.Float32bits(e.Ahead))<<32|uint64(e.State)<<24^bit(e.Mirror)<<23^uint64(uint32(e.Clip))).WithFloats(e.Seconds, e.Weight)
	}
	return k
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
	k := hash.Key(uint64(c.entries) | uint64(c.layers)<<16 | uint64(c.turns)<<24 | uint64(c.morphs)<<32).With(0)
	k = withEntries(k, p.WithUnseen())
	for i := range p.Layers() {
		l := &p.layers[i]
		k = k.With(l.Mask.Hash()).With(uint64(uint32(l.Reference))<<32 | bit(l.ModelSpace)<<16 | uint64(l.count)<<1 | bit(l.Additive))
		k = withEntries(k.WithFloats(l.Weight), l.Entries())
	}
	for _, t := range p.Turns() {
		k = k.With(uint64(t.Joint)).WithFloats(t.Rotation[:]...).WithFloats(t.Move[:]...)
	}
	for _, t := range p.Joints() {
		k = k.WithFloats(t.Rotation[:]...).WithFloats(t.Translation[:]...).WithFloats(t.Scale[:]...)
	}
	for _, m := range p.Morphs() {
		k = k.With(uint64(m.Target)).WithFloats(m.Weight)
	}
	return uint64(k)
}
