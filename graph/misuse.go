package graph

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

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

// wordings holds the messages that need nothing but the name, which goes in place of %q.
var wordings = map[misuse]string{
	badFloat:       "parameter %q: the value is NaN, infinite or too large for a float32",
	badInt:         "parameter %q: the value does not fit an int32",
	badHandle:      "the handle is not from this player's graph",
	badStep:        "a step is negative, NaN or infinite; to play backwards, set a negative speed",
	badSpeed:       fmt.Sprint("a speed is NaN or beyond ±", maxSpeed),
	badProgress:    "progress is NaN",
	badPlayOptions: fmt.Sprintf("play %%q: Fade must be from 0 to %v seconds, and Offset from 0 to 1", maxSeconds),
	tooManyEvents:  fmt.Sprint("one step crossed more than ", maxStepEvents, " events, and the rest were dropped; take shorter steps"),
	baseAsLayer:    "Stop and SetWeight are for layers; the base always shows",
	badWeight:      "%q: the weight is NaN or out of range",
	lacksSkeleton:  "%q: " + noSkeleton,
	badChain:       "aim %q: From must be that joint or one above it",
	badLimb:        "reach %q: it needs a middle joint above it, and a top joint above that",
	badAim:         "joint %q: a point or a direction is not finite, a limit is negative, or the rotation is zero",
	tooManyMorphs:  fmt.Sprintf("morph target %%q: a player holds %d weights; end one with ClearMorph", MaxMorphs),
	tooManyAims: fmt.Sprintf("joint %%q: a player holds %d aims, reaches and rotations, which turn %d joints in all; "+
		"end one with a weight of 0; to set more joints, use a body.Body", MaxAims, MaxAimedJoints),
}

func (p *Player) misuse(cause misuse, name string) {
	if p.graph != nil {
		p.errCause, p.errName = cause, name
	}
}

// Err returns the reason for the latest call that was refused, or nil. It stays
// until [Player.ClearErr], so one check can cover many calls.
func (p *Player) Err() error {
	g, name := p.graph, p.errName
	switch p.errCause {
	case 0:
		return nil
	case misuse(floatKind), misuse(intKind), misuse(boolKind), misuse(triggerKind):
		return g.parameterError(name, kind(p.errCause))
	case badName:
		return g.nameError(p.errLayer, name)
	case badEvent:
		return missing("event", name, slices.Sorted(maps.Keys(g.events)), "no clip has any; add them to the clips in the recipe, and rebake")
	case badTag:
		return missing("tag", name, slices.Sorted(maps.Keys(g.tags)), "no state has any")
	case badLayer:
		return missing("layer", name, g.Layers(), "the graph has none; add it to the definition's layers")
	case badJoint:
		return missing("joint", name, g.skeleton.Joints(), "the model has none")
	case badMorph:
		return missing("morph target", name, g.skeleton.Morphs(), "the model has none")
	case cannotMirror:
		return fmt.Errorf("graph: play %q: %s", name, g.whyNoMirror())
	}
	return errors.New("graph: " + strings.Replace(wordings[p.errCause], "%q", strconv.Quote(name), 1))
}

// ClearErr makes [Player.Err] nil again.
func (p *Player) ClearErr() { p.errCause, p.errName = 0, "" }

func missing(kind, name string, valid []string, ifNone string) error {
	if len(valid) == 0 {
		return fmt.Errorf("graph: no %s %q; %s", kind, name, ifNone)
	}
	return fmt.Errorf("graph: no %s %q%s", kind, name, names.Hint(name, valid))
}

func (g *Graph) nameError(layer uint8, name string) error {
	m := &g.machines[layer]
	hint := names.Hint(name, append(nodeNames(m.states), nodeNames(g.nodes[len(g.machines[0].states):][:len(g.clips)])...))
	if layer > 0 {
		return fmt.Errorf("graph: layer %q: no state or clip %q%s", m.name, name, hint)
	}
	return fmt.Errorf("graph: no state or clip %q%s", name, hint)
}

func (g *Graph) parameterError(name string, want kind) error {
	if s := g.parameters.find(name); s.kind != 0 {
		return fmt.Errorf("graph: parameter %q has type %s, not %s", name, kindTypes[s.kind], kindTypes[want])
	}
	return missing("parameter", name, g.parameters.names, "the graph has none")
}

func (g *Graph) parameterName(s slot) string {
	t := &g.parameters
	return t.names[slices.IndexFunc(t.names, func(name string) bool { return t.find(name) == s })]
}
