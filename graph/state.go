package graph

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// State is a snapshot of a [Player]: parameters, states, times, fade and speed.
// It holds no pointers, and == compares it. The same inputs from the same State
// give the same bits on every architecture.
type State struct {
	speed float64
	flags uint64
	// played is the phase that current has covered, for exit times above 1.
	played        float64
	fingerprint   uint32
	fadingCount   uint8
	paused        bool
	interruptible bool
	current       layer
	numbers       numbers

	fadeElapsed, fadeDuration float64
	fading                    [maxFading]layer // heaviest first; unused ones are zero
}

// State returns a snapshot. It does not hold the last step's events or root motion.
func (p *Player) State() State { return p.state }

// SetState restores a snapshot. It refuses one from a graph with other
// parameters, states or clips.
func (p *Player) SetState(s State) error {
	g := p.graph
	if g == nil && s == (State{}) {
		return nil
	}
	if g == nil || s.fingerprint != g.fingerprint {
		return errors.New("graph: the state is not from a graph with these parameters, states and clips")
	}
	if !g.fits(&s) {
		return errDamagedState
	}
	p.state, p.last = s, lastStep{}
	return nil
}

var errDamagedState = errors.New("graph: the state is damaged: a value is out of range")

// fits checks what UnmarshalBinary cannot without the graph.
func (g *Graph) fits(s *State) bool {
	for i := range s.layers() {
		l := s.layer(i)
		if int(l.node) >= len(g.nodes) || g.nodeByName[g.nodes[l.node].name] != l.node {
			return false
		}
	}
	for _, name := range g.parameters.names {
		if slot := g.parameters.find(name); slot.kind == floatKind && !fitsFloat(s.numbers.float(slot.index)) {
			return false
		}
	}
	return true
}

// valid is written so that a NaN fails.
func (s *State) valid() bool {
	ok := s.fadingCount <= maxFading && math.Abs(s.speed) <= maxSpeed && s.played >= 0 && (s.played <= 1 || !s.current.fresh) &&
		s.current.phase >= 0 && s.current.phase <= 1 && s.current.weight == 0
	total, previous := float32(0), float32(1)
	for i, l := range s.fading {
		if i >= int(s.fadingCount) {
			ok = ok && l == layer{}
			continue
		}
		ok = ok && l.phase >= 0 && l.phase <= 1 && l.weight > 0 && l.weight <= previous
		total, previous = total+l.weight, l.weight
	}
	if s.fadingCount == 0 {
		return ok && s.fadeElapsed == 0 && s.fadeDuration == 0
	}
	return ok && math.Abs(float64(total)-1) < 1e-6 &&
		s.fadeDuration > tolerance/2 && s.fadeDuration <= maxSeconds && s.fadeElapsed >= 0 && s.stageLeft() > 0
}

// stateVersion is the first byte of a marshaled State.
const stateVersion = 1

// wireState is the marshaled layout, little-endian.
type wireState struct {
	Version                                  uint8
	Fingerprint                              uint32
	FadingCount                              uint8
	Paused, Interruptible                    bool
	Speed, Played, FadeElapsed, FadeDuration float64
	Flags                                    uint64
	Numbers                                  numbers
	Layers                                   [maxFading + 1]wireLayer
}

type wireLayer struct {
	Phase       float64
	Weight      float32
	Node        uint16
	Loop, Fresh bool
}

// MarshalBinary implements [encoding.BinaryMarshaler]. Every State has the same length.
func (s State) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// AppendBinary implements [encoding.BinaryAppender].
func (s State) AppendBinary(dst []byte) ([]byte, error) {
	w := wireState{
		Version: stateVersion, Fingerprint: s.fingerprint, FadingCount: s.fadingCount,
		Paused: s.paused, Interruptible: s.interruptible, Speed: s.speed, Played: s.played,
		FadeElapsed: s.fadeElapsed, FadeDuration: s.fadeDuration, Flags: s.flags, Numbers: s.numbers,
	}
	for i := range w.Layers {
		l := s.layer(i)
		w.Layers[i] = wireLayer{l.phase, l.weight, l.node, l.loop, l.fresh}
	}
	return binary.Append(dst, binary.LittleEndian, &w)
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler]. On an error, s is unchanged.
func (s *State) UnmarshalBinary(data []byte) error {
	var w wireState
	if len(data) > 0 && data[0] != stateVersion {
		return fmt.Errorf("graph: the state has version %d, but this library reads version %d", data[0], stateVersion)
	}
	if n, err := binary.Decode(data, binary.LittleEndian, &w); err != nil || n != len(data) {
		return fmt.Errorf("graph: the state has %d bytes instead of %d", len(data), binary.Size(&w))
	}
	decoded := State{
		fingerprint: w.Fingerprint, fadingCount: w.FadingCount,
		paused: w.Paused, interruptible: w.Interruptible, speed: w.Speed, played: w.Played,
		fadeElapsed: w.FadeElapsed, fadeDuration: w.FadeDuration, flags: w.Flags, numbers: w.Numbers,
	}
	for i, l := range w.Layers {
		*decoded.layer(i) = layer{l.Phase, l.Weight, l.Node, l.Loop, l.Fresh}
	}
	if !decoded.valid() {
		return errDamagedState
	}
	*s = decoded
	return nil
}
