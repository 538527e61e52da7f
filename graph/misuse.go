package graph

import (
	"errors"
	"fmt"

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
	tooManyEvents
)

func (p *Player) misuse(cause misuse, name string) {
	if p.graph != nil {
		p.errCause, p.errName = cause, name
	}
}

func (p *Player) refuseHandle(h Handle, want kind) {
	if h.graph == nil || h.graph != p.graph {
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
		return fmt.Errorf("graph: no state or clip %q%s", name, names.Hint(name, nodeNames(p.graph.nodes)))
	case badStep:
		return errors.New("graph: a step is negative, NaN or infinite; to play backwards, set a negative speed")
	case badSpeed:
		return fmt.Errorf("graph: a speed is NaN or beyond ±%v", maxSpeed)
	case badProgress:
		return errors.New("graph: progress is NaN")
	case badPlayOptions:
		return fmt.Errorf("graph: play %q: Fade must be from 0 to %v seconds, and Offset from 0 to 1", name, maxSeconds)
	case tooManyEvents:
		return fmt.Errorf("graph: one step crossed more than %d events, and the rest were dropped; take shorter steps", MaxStepEvents)
	}
	return p.graph.parameterError(name, kind(p.errCause))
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
