package graph

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/ebitenvat/vat/internal/parts"
)

// The first byte of a marshaled State is its version. All is little-endian.
const (
	plainVersion    = 1 // a wireState
	extendedVersion = 2 // then a wireExtension, and the lists that it counts
)

type wireState struct {
	Version                                  uint8
	Fingerprint                              uint32
	FadingCount                              uint8
	Paused, Interruptible                    bool
	Speed, Played, FadeElapsed, FadeDuration float64
	Flags                                    uint64
	Numbers                                  numbers
	Playbacks                                [maxFading + 1]wirePlayback
}

type wirePlayback struct {
	Phase       float64
	Weight      float32
	Node        uint16
	Loop, Fresh bool
}

type wireExtension struct {
	LayersPrint, SkeletonPrint, PartsPrint uint32
	Layers, Aims, Morphs, PartBlocks       uint8
}

// partBlock is the elements of parts.Bits that are written together. One block
// holds most models' parts, so hiding some does not change a state's length.
const partBlock = 16

type wireTrack struct {
	FadingCount                       uint8
	Interruptible                     bool
	Strength                          float32
	Played, FadeElapsed, FadeDuration float64
	Playbacks                         [maxFading + 1]wirePlayback
}

func (t *track) wire() wireTrack {
	w := wireTrack{
		FadingCount: t.fadingCount, Interruptible: t.interruptible, Strength: t.strength,
		Played: t.played, FadeElapsed: t.fadeElapsed, FadeDuration: t.fadeDuration,
	}
	for i := range w.Playbacks {
		b := t.playback(i)
		w.Playbacks[i] = wirePlayback{b.phase, b.weight, b.node, b.loop, b.fresh}
	}
	return w
}

func (w *wireTrack) track() track {
	t := track{
		fadingCount: w.FadingCount, interruptible: w.Interruptible, strength: w.Strength,
		played: w.Played, fadeElapsed: w.FadeElapsed, fadeDuration: w.FadeDuration,
	}
	for i, b := range w.Playbacks {
		*t.playback(i) = playback{b.Phase, b.Weight, b.Node, b.Loop, b.Fresh}
	}
	return t
}

// MarshalBinary implements [encoding.BinaryMarshaler]. A player's states all have
// one length, to which each aim and morph weight adds.
func (s State) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// AppendBinary implements [encoding.BinaryAppender].
func (s State) AppendBinary(dst []byte) ([]byte, error) {
	base := s.tracks[0].wire()
	w := wireState{
		Version: plainVersion, Fingerprint: s.fingerprint, FadingCount: base.FadingCount,
		Paused: s.inputs.paused, Interruptible: base.Interruptible, Speed: s.inputs.speed, Played: base.Played,
		FadeElapsed: base.FadeElapsed, FadeDuration: base.FadeDuration, Flags: s.inputs.flags, Numbers: s.inputs.numbers,
		Playbacks: base.Playbacks,
	}
	if _, _, hasParts := parts.Recorded(&s.shownParts); !hasParts && s.layerCount == 0 && s.skeletonPrint == 0 {
		return binary.Append(dst, binary.LittleEndian, &w)
	}
	w.Version = extendedVersion
	x := s.extension()
	dst, err := binary.Append(dst, binary.LittleEndian, &w)
	for _, piece := range append([]any{&x.wireExtension}, x.lists()...) {
		if err == nil {
			dst, err = binary.Append(dst, binary.LittleEndian, piece)
		}
	}
	return dst, err
}

// extension is what version 2 adds.
type extension struct {
	wireExtension
	layers   [MaxLayers]wireTrack
	controls controls
	toggled  parts.Bits
}

func (s *State) extension() *extension {
	partsPrint, toggled, hasParts := parts.Recorded(&s.shownParts)
	x := &extension{controls: s.controls, toggled: *toggled, wireExtension: wireExtension{
		LayersPrint: s.layersPrint, SkeletonPrint: s.skeletonPrint, PartsPrint: partsPrint,
		Layers: s.layerCount, Aims: s.controls.aimCount, Morphs: s.controls.morphCount,
	}}
	for i := range s.layerCount {
		x.layers[i] = s.tracks[1+i].wire()
	}
	for i, bits := range toggled {
		if bits != 0 || i == 0 && hasParts {
			x.PartBlocks = uint8(i/partBlock + 1)
		}
	}
	return x
}

// lists returns the slices that follow the wireExtension, as package binary takes them.
func (x *extension) lists() []any {
	return []any{x.layers[:x.Layers], x.controls.aims[:x.Aims], x.controls.morphs[:x.Morphs], x.toggled[:int(x.PartBlocks)*partBlock]}
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler]. On an error, s is unchanged.
func (s *State) UnmarshalBinary(data []byte) error {
	if len(data) > 0 && data[0] != plainVersion && data[0] != extendedVersion {
		return fmt.Errorf("graph: the state has version %d, but this library reads versions up to %d", data[0], extendedVersion)
	}
	var w wireState
	size, err := binary.Decode(data, binary.LittleEndian, &w)
	if err != nil || w.Version == plainVersion && size != len(data) {
		return lengthError(len(data), binary.Size(&w))
	}
	decoded := State{fingerprint: w.Fingerprint, inputs: inputs{w.Speed, w.Flags, w.Paused, w.Numbers}}
	base := wireTrack{w.FadingCount, w.Interruptible, 0, w.Played, w.FadeElapsed, w.FadeDuration, w.Playbacks}
	decoded.tracks[0] = base.track()
	if w.Version == extendedVersion {
		if err := decoded.readExtension(data, size); err != nil {
			return err
		}
	}
	for i := range 1 + decoded.layerCount {
		if !decoded.tracks[i].valid() || !(math.Abs(w.Speed) <= maxSpeed) {
			return errDamagedState
		}
	}
	*s = decoded
	return nil
}

func lengthError(got, want int) error {
	return fmt.Errorf("graph: the state has %d bytes instead of %d", got, want)
}

func (s *State) readExtension(data []byte, at int) error {
	var x extension
	n, err := binary.Decode(data[at:], binary.LittleEndian, &x.wireExtension)
	if err != nil {
		return lengthError(len(data), at+binary.Size(&x.wireExtension))
	}
	if x.Layers > MaxLayers || x.Aims > MaxAims || x.Morphs > MaxMorphs || int(x.PartBlocks)*partBlock > len(x.toggled) ||
		(x.SkeletonPrint == 0) != (x.Aims|x.Morphs == 0) || (x.LayersPrint == 0) != (x.Layers == 0) {
		return errDamagedState
	}
	at += n
	for _, list := range x.lists() {
		// A list that is cut short shows in the length.
		_, _ = binary.Decode(data[min(at, len(data)):], binary.LittleEndian, list)
		at += binary.Size(list)
	}
	if at != len(data) {
		return lengthError(len(data), at)
	}
	if (x.PartsPrint == 0) != (x.toggled == parts.Bits{}) {
		return errDamagedState
	}
	s.layersPrint, s.skeletonPrint, s.layerCount, s.controls = x.LayersPrint, x.SkeletonPrint, x.Layers, x.controls
	s.controls.aimCount, s.controls.morphCount = x.Aims, x.Morphs
	for i := range x.Layers {
		s.tracks[1+i] = x.layers[i].track()
	}
	if x.PartBlocks > 0 {
		parts.Record(&s.shownParts, x.PartsPrint, &x.toggled)
	}
	return nil
}
