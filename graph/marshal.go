package graph

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

// stateVersion is the first byte of a marshaled State. Each version has the fields
// of the one before it, and then its own.
const stateVersion = 3

// partBlock is the elements of Parts.Toggled that are written together. One block
// holds most models' parts, so hiding some does not change a state's length.
const partBlock = 16

// layout passes each field of a marshaled State to code, in order, to be written or
// read. All are little-endian. It returns false on reading a count beyond its limit.
func (s *State) layout(version, partBlocks *uint8, code func(fields ...any)) bool {
	times := func(t *track) { code(&t.played, &t.fadeElapsed, &t.fadeDuration) }
	playbacks := func(t *track) {
		for i := range maxFading + 1 {
			b := t.playback(i)
			code(&b.phase, &b.weight, &b.node, (*uint8)(&b.traits), &b.fresh)
		}
	}
	base, in, c := &s.tracks[0], &s.inputs, &s.controls
	code(version, &s.fingerprint, &base.fadingCount, &in.paused, &base.interruptible, &in.speed)
	times(base)
	code(&in.flags, in.numbers[:])
	if playbacks(base); *version < 2 {
		return true
	}

	code(&s.layersPrint, &s.skeletonPrint, &s.Parts.Model, &s.layerCount, &c.aimCount, &c.morphCount, partBlocks)
	partWords := int(*partBlocks) * partBlock
	if s.layerCount > MaxLayers || c.aimCount > MaxAims || c.morphCount > MaxMorphs || partWords > len(s.Parts.Toggled) {
		return false
	}
	for i := range s.layerCount {
		t := &s.tracks[1+i]
		code(&t.fadingCount, &t.interruptible, &t.strength)
		times(t)
		playbacks(t)
	}
	code(c.aims[:c.aimCount], c.morphs[:c.morphCount], s.Parts.Toggled[:partWords])

	for i := 0; *version >= 3 && i <= int(s.layerCount); i++ {
		code(&s.tracks[i].clock, &s.tracks[i].left)
	}
	return true
}

// MarshalBinary implements [encoding.BinaryMarshaler]. A player's states all have
// one length, to which each aim and morph weight adds.
func (s State) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// AppendBinary implements [encoding.BinaryAppender].
func (s State) AppendBinary(dst []byte) ([]byte, error) {
	var version, partBlocks uint8 = stateVersion, 0
	for i, bits := range s.Parts.Toggled {
		if bits != 0 || i == 0 && s.Parts.Known {
			partBlocks = uint8(i/partBlock + 1)
		}
	}
	s.layout(&version, &partBlocks, func(fields ...any) {
		for _, field := range fields {
			dst, _ = binary.Append(dst, binary.LittleEndian, field) // every field has a fixed size
		}
	})
	return dst, nil
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler]. It reads the states of
// every release. On an error, s is unchanged.
func (s *State) UnmarshalBinary(data []byte) error {
	if len(data) > 0 && (data[0] == 0 || data[0] > stateVersion) {
		return fmt.Errorf("graph: the state has version %d, but this library reads versions up to %d", data[0], stateVersion)
	}
	var read State
	var version, partBlocks uint8
	var size int
	counted := read.layout(&version, &partBlocks, func(fields ...any) {
		for _, field := range fields {
			_, _ = binary.Decode(data[min(size, len(data)):], binary.LittleEndian, field) // a short read shows in the size
			size += binary.Size(field)
		}
	})
	if counted && size != len(data) {
		return fmt.Errorf("graph: the state has %d bytes instead of %d", len(data), size)
	}
	if read.Parts.Known = partBlocks > 0; !counted || !read.valid() {
		return errDamagedState
	}
	*s = read
	return nil
}

// valid checks all that can be checked without the graph.
func (s *State) valid() bool {
	return (s.skeletonPrint == 0) == (s.controls.aimCount|s.controls.morphCount == 0) && (s.layersPrint == 0) == (s.layerCount == 0) &&
		(s.Parts.Model == 0) == (s.Parts.Toggled == Parts{}.Toggled) && math.Abs(s.inputs.speed) <= maxSpeed &&
		!slices.ContainsFunc(s.tracks[:1+s.layerCount], func(t track) bool { return !t.valid() })
}
