package graph

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

// stateVersion is the first byte of a marshaled State, in which all is little-endian.
// Each version has the pieces of the one before it, and then its own: see wire.pieces.
const stateVersion = 3

// wire is a State as package binary takes it.
type wire struct {
	head     wireHead
	counts   wireCounts
	layers   [MaxLayers]wireTrack
	controls controls
	toggled  partBits
	extras   [1 + MaxLayers]wireExtra
}

type wireHead struct {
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

type wireCounts struct {
	LayersPrint, SkeletonPrint, PartsPrint uint32
	Layers, Aims, Morphs, PartBlocks       uint8
}

// partBlock is the elements of partBits that are written together. One block
// holds most models' parts, so hiding some does not change a state's length.
const partBlock = 16

type wireTrack struct {
	FadingCount                       uint8
	Interruptible                     bool
	Strength                          float32
	Played, FadeElapsed, FadeDuration float64
	Playbacks                         [maxFading + 1]wirePlayback
}

// wireExtra is the rest of a track.
type wireExtra struct {
	Clock  float64
	Left   uint16
	Traits [maxFading + 1]traits // without looping
}

// pieces returns what follows the counts, which must be within their limits.
func (w *wire) pieces() []any {
	c := &w.counts
	pieces := []any{w.layers[:c.Layers], w.controls.aims[:c.Aims], w.controls.morphs[:c.Morphs], w.toggled[:int(c.PartBlocks)*partBlock]}
	if w.head.Version >= 3 {
		pieces = append(pieces, w.extras[:1+c.Layers])
	}
	return pieces
}

func (t *track) wire() (w wireTrack, x wireExtra) {
	w = wireTrack{
		FadingCount: t.fadingCount, Interruptible: t.interruptible, Strength: t.strength,
		Played: t.played, FadeElapsed: t.fadeElapsed, FadeDuration: t.fadeDuration,
	}
	x.Clock, x.Left = t.clock, t.left
	for i := range w.Playbacks {
		b := t.playback(i)
		w.Playbacks[i], x.Traits[i] = wirePlayback{b.phase, b.weight, b.node, b.has(looping), b.fresh}, b.traits&^looping
	}
	return w, x
}

func (w *wireTrack) track(x *wireExtra) track {
	t := track{
		fadingCount: w.FadingCount, interruptible: w.Interruptible, strength: w.Strength,
		played: w.Played, fadeElapsed: w.FadeElapsed, fadeDuration: w.FadeDuration, clock: x.Clock, left: x.Left,
	}
	for i, b := range w.Playbacks {
		*t.playback(i) = playback{b.Phase, b.Weight, b.Node, x.Traits[i].with(looping, b.Loop), b.Fresh}
	}
	return t
}

func (s *State) wire() *wire {
	w := &wire{controls: s.controls, toggled: s.Parts.Toggled, counts: wireCounts{
		LayersPrint: s.layersPrint, SkeletonPrint: s.skeletonPrint, PartsPrint: s.Parts.Model,
		Layers: s.layerCount, Aims: s.controls.aimCount, Morphs: s.controls.morphCount,
	}}
	var base wireTrack
	base, w.extras[0] = s.tracks[0].wire()
	w.head = wireHead{
		Version: stateVersion, Fingerprint: s.fingerprint, FadingCount: base.FadingCount,
		Paused: s.inputs.paused, Interruptible: base.Interruptible, Speed: s.inputs.speed, Played: base.Played,
		FadeElapsed: base.FadeElapsed, FadeDuration: base.FadeDuration, Flags: s.inputs.flags, Numbers: s.inputs.numbers,
		Playbacks: base.Playbacks,
	}
	for i := range s.layerCount {
		w.layers[i], w.extras[1+i] = s.tracks[1+i].wire()
	}
	for i, bits := range w.toggled {
		if bits != 0 || i == 0 && s.Parts.Known {
			w.counts.PartBlocks = uint8(i/partBlock + 1)
		}
	}
	return w
}

func (w *wire) state() State {
	h, c := &w.head, &w.counts
	s := State{
		Parts:       Parts{Known: c.PartBlocks > 0, Model: c.PartsPrint, Toggled: w.toggled},
		fingerprint: h.Fingerprint, layersPrint: c.LayersPrint, skeletonPrint: c.SkeletonPrint,
		layerCount: c.Layers, inputs: inputs{h.Speed, h.Flags, h.Paused, h.Numbers}, controls: w.controls,
	}
	s.controls.aimCount, s.controls.morphCount = c.Aims, c.Morphs
	base := wireTrack{h.FadingCount, h.Interruptible, 0, h.Played, h.FadeElapsed, h.FadeDuration, h.Playbacks}
	s.tracks[0] = base.track(&w.extras[0])
	for i := range c.Layers {
		s.tracks[1+i] = w.layers[i].track(&w.extras[1+i])
	}
	return s
}

// MarshalBinary implements [encoding.BinaryMarshaler]. A player's states all have
// one length, to which each aim and morph weight adds.
func (s State) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// AppendBinary implements [encoding.BinaryAppender].
func (s State) AppendBinary(dst []byte) (_ []byte, err error) {
	w := s.wire()
	for _, piece := range append([]any{&w.head, &w.counts}, w.pieces()...) {
		if dst, err = binary.Append(dst, binary.LittleEndian, piece); err != nil {
			return nil, err
		}
	}
	return dst, nil
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler]. It reads the states of
// every release. On an error, s is unchanged.
func (s *State) UnmarshalBinary(data []byte) error {
	if len(data) > 0 && (data[0] == 0 || data[0] > stateVersion) {
		return fmt.Errorf("graph: the state has version %d, but this library reads versions up to %d", data[0], stateVersion)
	}
	var w wire
	var size int
	read := func(pieces ...any) {
		for _, piece := range pieces {
			// A piece that is cut short shows in the size.
			_, _ = binary.Decode(data[min(size, len(data)):], binary.LittleEndian, piece)
			size += binary.Size(piece)
		}
	}
	if read(&w.head); w.head.Version >= 2 {
		read(&w.counts)
	}
	c := &w.counts
	if c.Layers > MaxLayers || c.Aims > MaxAims || c.Morphs > MaxMorphs || int(c.PartBlocks)*partBlock > len(w.toggled) ||
		(c.SkeletonPrint == 0) != (c.Aims|c.Morphs == 0) || (c.LayersPrint == 0) != (c.Layers == 0) {
		return errDamagedState
	}
	if read(w.pieces()...); size != len(data) {
		return fmt.Errorf("graph: the state has %d bytes instead of %d", len(data), size)
	}
	decoded := w.state()
	if (c.PartsPrint == 0) != (w.toggled == partBits{}) || !(math.Abs(w.head.Speed) <= maxSpeed) ||
		slices.ContainsFunc(decoded.tracks[:1+c.Layers], func(t track) bool { return !t.valid() }) {
		return errDamagedState
	}
	*s = decoded
	return nil
}
