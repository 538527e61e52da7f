package graph

import (
	"errors"
	"math"

	"github.com/ebitenvat/vat/internal/finite"
)

// State is a snapshot of a [Player]: parameters, speed, the states, times and
// fades of the base and the layers, aims and morph weights. One from an
// ebitenvat.Animator also holds its visible parts.
//
// It holds no pointers, and == compares it. The same inputs from the same State
// give the same bits on every architecture.
type State struct {
	// Parts is zero in the state of a plain Player, which ignores it.
	Parts Parts

	// The fingerprints say what the indices mean. That of the layers is 0 if there
	// are none, and that of the skeleton if controls is empty.
	fingerprint, layersPrint, skeletonPrint uint32

	layerCount uint8
	inputs     inputs
	tracks     [1 + MaxLayers]track // the base, then the layers
	controls   controls
}

// Parts says which parts an ebitenvat.Animator shows. To compare an animator's state
// with that of a server's player, set this to its zero value first.
type Parts struct {
	// Known is set by an Animator. A state without it leaves an animator's parts as they are.
	Known bool
	// Model identifies what the bits of Toggled mean. It is 0 if none is set.
	Model uint32
	// Toggled has a bit for each part that is not shown or hidden as its model's is.
	Toggled [256]uint16
}

// State returns a snapshot. It does not hold the last step's events or root motion.
func (p *Player) State() (s State) {
	g := p.graph
	if g == nil {
		return s
	}
	s.fingerprint, s.layersPrint, s.layerCount, s.inputs = g.fingerprint, g.layersPrint, g.layerCount, p.inputs
	for i := range 1 + g.layerCount {
		s.tracks[i] = *p.track(i)
	}
	if p.controlled {
		s.skeletonPrint, s.controls = p.rig().Fingerprint, p.controls
	}
	return s
}

// SetState restores a snapshot. It refuses one from a graph with other
// parameters, states, layers or clips, for which there is [Player.Restore].
// A snapshot without layers puts the player's layers at their start.
func (p *Player) SetState(s State) error {
	g, rig := p.graph, p.rig()
	switch {
	case g == nil && s == (State{}):
		return nil
	case g == nil || s.fingerprint != g.fingerprint:
		return errors.New("graph: the state is not from a graph with these parameters, states and clips; Save and Restore go by names")
	case s.layerCount > 0 && (s.layersPrint != g.layersPrint || s.layerCount != g.layerCount):
		return errors.New("graph: the state is not from a graph with these layers; Save and Restore go by names")
	case s.skeletonPrint != 0 && (rig == nil || s.skeletonPrint != rig.Fingerprint):
		return errors.New("graph: the state's aims or morph weights are for another skeleton; Save and Restore go by names")
	case !g.fits(&s) || s.skeletonPrint != 0 && !s.controls.fits(rig):
		return errDamagedState
	}
	p.inputs, p.controls, p.last = s.inputs, s.controls, lastStep{}
	p.noteControls()
	for i := range 1 + g.layerCount {
		if i <= s.layerCount {
			*p.track(i) = s.tracks[i]
		} else {
			p.runner(i).reset()
		}
	}
	return nil
}

var errDamagedState = errors.New("graph: the state is damaged: a value is out of range")

// fits checks what UnmarshalBinary cannot without the graph.
func (g *Graph) fits(s *State) bool {
	for layer := range 1 + s.layerCount {
		t := &s.tracks[layer]
		for i := range t.playing() {
			if b := t.playback(i); !g.canPlay(layer, b.node) || b.has(mirrored) && g.mirror() == nil {
				return false
			}
		}
		if t.left != 0 && !g.canPlay(layer, t.left-1) {
			return false
		}
	}
	for _, t := range g.parameters.timers {
		if !finite.All(s.inputs.numbers.float(t.slot)) {
			return false
		}
	}
	for _, name := range g.parameters.names {
		if slot := g.parameters.find(name); slot.kind == floatKind && !finite.All(s.inputs.numbers.float(slot.index)) {
			return false
		}
	}
	return true
}

func (g *Graph) canPlay(layer uint8, node uint16) bool {
	if node >= g.emptyNode() {
		return node == g.emptyNode() && layer > 0
	}
	m := &g.machines[layer]
	return int(node-g.clipNode(0)) < len(g.clips) || int(node-m.first) < len(m.states)
}

// maxClock is beyond what any steps add up to, and far from overflowing.
const maxClock = 1e100

// valid is written so that a NaN fails.
func (t *track) valid() bool {
	ok := t.fadingCount <= maxFading && t.played >= 0 && (t.played <= 1 || !t.current.fresh) &&
		t.current.phase >= 0 && t.current.phase <= 1 && t.current.weight == 0 && t.strength >= 0 && t.strength <= 1 &&
		t.current.traits < finishing && math.Abs(t.clock) < maxClock
	total, previous := float32(0), float32(1)
	for i, l := range t.fading {
		if i >= int(t.fadingCount) {
			ok = ok && l == playback{}
			continue
		}
		ok = ok && l.phase >= 0 && l.phase <= 1 && l.weight > 0 && l.weight <= previous && l.traits < 2*finishing
		total, previous = total+l.weight, l.weight
	}
	if t.fadingCount == 0 {
		return ok && t.fadeElapsed == 0 && t.fadeDuration == 0
	}
	return ok && math.Abs(float64(total)-1) < 1e-6 &&
		t.fadeDuration > tolerance/2 && t.fadeDuration <= maxSeconds && t.fadeElapsed >= 0 && t.stageLeft() > 0
}
