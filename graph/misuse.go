package graph

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ebitenvat/vat/internal/names"
)

// misuse is the cause of a refused call. Only Err puts it into words, so a
// mistake made on every tick costs no allocation.
type misuse uint8

// The values up to triggerKind mean that a parameter of that kind was wanted.
const (
	badFloat = misuse(triggerKind) + 1 + iota
	badInt
	badHandle
	badName
	badStep
	badSpeed
	badProgress
	badPlayOptions
	badEvent
	badTag
	cannotMirror
	tooManyEvents
	badLayer
	baseAsLayer
	badWeight
	lacksSkeleton
	badJoint
	badMorph
	badChain
	badLimb
	badAim
	tooManyAims
	tooManyMorphs
)

func (p *Player) misuse(cause misuse, name string) {
	if p.graph != nil {
		p.errCause, p.errName = cause, name
	}
}

func (p *Player) refuseHandle(h Handle, want kind) {
	if p.graph == nil || h.fingerprint != p.graph.parameters.fingerprint {
		p.misuse(badHandle, "")
		return
	}
	p.misuse(misuse(want), p.graph.parameterName(h.slot))
}

// Err returns the reason for the latest call that was refused, or nil. It stays
// until [Player.ClearErr], so one check can cover many calls.
func (p *Player) Err() error {
	name := p.errName
	switch p.errCause {
	case 0:
		return nil
	case badFloat:
		return fmt.Errorf("graph: parameter %q: the value is NaN, infinite or too large for a float32", name)
	case badInt:
		return fmt.Errorf("graph: parameter %q: the value does not fit an int32", name)
	case badHandle:
		return errors.New("graph: the handle is not from this player's graph")
	case badName:
		return p.graph.nameError(p.errLayer, name)
	case badStep:
		return errors.New("graph: a step is negative, NaN or infinite; to play backwards, set a negative speed")
	case badSpeed:
		return fmt.Errorf("graph: a speed is NaN or beyond ±%v", maxSpeed)
	case badProgress:
		return errors.New("graph: progress is NaN")
	case badPlayOptions:
		return fmt.Errorf("graph: play %q: Fade must be from 0 to %v seconds, and Offset from 0 to 1", name, maxSeconds)
	case badEvent:
		return missing("event", name, p.graph.eventNames(), "no clip has any; add them to the clips in the recipe, and rebake")
	case badTag:
		return missing("tag", name, slices.Sorted(maps.Keys(p.graph.tags)), "no state has any")
	case cannotMirror:
		return fmt.Errorf("graph: play %q: %s", name, p.graph.whyNoMirror())
	case tooManyEvents:
		return fmt.Errorf("graph: one step crossed more than %d events, and the rest were dropped; take shorter steps", maxStepEvents)
	}
	if p.errCause > tooManyEvents {
		return p.skeletonError(name)
	}
	return p.graph.parameterError(name, kind(p.errCause))
}

// skeletonError words the misuses of layers, aims and morph weights.
func (p *Player) skeletonError(name string) error {
	switch p.errCause {
	case badLayer:
		return missing("layer", name, p.graph.Layers(), "the graph has none; add it to the definition's layers")
	case baseAsLayer:
		return fmt.Errorf("graph: %s is for layers; the base always shows", name)
	case badWeight:
		return fmt.Errorf("graph: %q: the weight is NaN or out of range", name)
	case lacksSkeleton:
		return fmt.Errorf("graph: %q: %s", name, noSkeleton)
	case badJoint:
		return missing("joint", name, p.graph.skeleton.Joints(), "the model has none")
	case badMorph:
		return missing("morph target", name, p.graph.skeleton.Morphs(), "the model has none")
	case badChain:
		return fmt.Errorf("graph: aim %q: From must be that joint or one above it", name)
	case badLimb:
		return fmt.Errorf("graph: reach %q: it needs a middle joint above it, and a top joint above that", name)
	case badAim:
		return fmt.Errorf("graph: joint %q: a point or a direction is not finite, a limit is negative, or the rotation is zero", name)
	case tooManyAims:
		return fmt.Errorf("graph: joint %q: a player holds %d aims, reaches and rotations, which turn %d joints in all; "+
			"end one with a weight of 0, or pose the joints of a body.Body",
			name, MaxAims, MaxAimedJoints)
	}
	return fmt.Errorf("graph: morph target %q: a player holds %d weights; end one with ClearMorph", name, MaxMorphs)
}

func missing(kind, name string, valid []string, ifNone string) error {
	if len(valid) == 0 {
		return fmt.Errorf("graph: no %s %q; %s", kind, name, ifNone)
	}
	return fmt.Errorf("graph: no %s %q%s", kind, name, names.Hint(name, valid))
}

func (g *Graph) eventNames() (list []string) {
	for i := range g.clips {
		for _, e := range g.clips[i].Events {
			list = append(list, e.Name)
		}
	}
	return list
}

func (g *Graph) nameError(layer uint8, name string) error {
	m := &g.machines[layer]
	hint := names.Hint(name, append(nodeNames(m.states), nodeNames(g.nodes[len(g.machines[0].states):][:len(g.clips)])...))
	if layer > 0 {
		return fmt.Errorf("graph: layer %q: no state or clip %q%s", m.name, name, hint)
	}
	return fmt.Errorf("graph: no state or clip %q%s", name, hint)
}

// ClearErr makes [Player.Err] nil again.
func (p *Player) ClearErr() { p.errCause, p.errName = 0, "" }

func (g *Graph) parameterError(name string, want kind) error {
	t := &g.parameters
	switch s := t.find(name); {
	case s.kind != 0:
		return fmt.Errorf("graph: parameter %q has type %s, not %s", name, kindTypes[s.kind], kindTypes[want])
	case len(t.names) == 0:
		return fmt.Errorf("graph: no parameter %q; the graph has none", name)
	}
	return fmt.Errorf("graph: no parameter %q%s", name, names.Hint(name, t.names))
}

func (g *Graph) parameterName(s slot) string {
	for _, name := range g.parameters.names {
		if g.parameters.find(name) == s {
			return name
		}
	}
	return ""
}
