package graph

import (
	"math"

	"github.com/ebitenvat/vat/internal/finite"
)

// Handle stands for a parameter, and spares hot loops the look-up by name. It suits
// every [Graph] with the same parameters as its own. The zero value is no parameter.
type Handle struct {
	fingerprint uint32
	slot        slot
}

// Handle returns the handle of the named parameter.
func (g *Graph) Handle(name string) (Handle, error) {
	s := g.parameters.find(name)
	if s.kind == 0 {
		return Handle{}, g.parameterError(name, 0)
	}
	return Handle{g.parameters.fingerprint, s}, nil
}

// named finds a parameter of kind k, or records why not.
func (p *Player) named(name string, k kind) (slot, bool) {
	if p.graph == nil {
		return slot{}, false
	}
	s := p.graph.parameters.find(name)
	if s.kind != k {
		p.misuse(misuse(k), name)
	}
	return s, s.kind == k
}

func (p *Player) accepts(h Handle, k kind) bool {
	if p.graph != nil && h.fingerprint == p.graph.parameters.fingerprint && h.slot.kind == k {
		return true
	}
	p.refuseHandle(h, k)
	return false
}

// SetFloat sets a float parameter. Like the other setters, it changes nothing
// and sets [Player.Err] if the name, the type or the value is wrong.
func (p *Player) SetFloat(name string, value float64) {
	if g := p.graph; g != nil {
		if s := g.parameters.find(name); s.kind == floatKind && finite.All(value) {
			p.numbers[s.index%maxNumbers] = floatKey(value)
			return
		}
	}
	if _, ok := p.named(name, floatKind); ok {
		p.misuse(badFloat, name)
	}
}

// SetInt sets an int parameter to a value that fits an int32.
func (p *Player) SetInt(name string, value int) {
	if s, ok := p.named(name, intKind); ok {
		p.setInt(s, value)
	}
}

// SetBool sets a bool parameter.
func (p *Player) SetBool(name string, value bool) {
	if s, ok := p.named(name, boolKind); ok {
		p.setFlag(s, value)
	}
}

// SetTrigger sets a trigger. It stays set until a transition uses it, or it expires.
func (p *Player) SetTrigger(name string) {
	if s, ok := p.named(name, triggerKind); ok {
		p.setFlag(s, true)
	}
}

// ResetTrigger clears a trigger that no transition has used yet.
func (p *Player) ResetTrigger(name string) {
	if s, ok := p.named(name, triggerKind); ok {
		p.setFlag(s, false)
	}
}

// SetFloatByHandle is [Player.SetFloat] without the look-up.
func (p *Player) SetFloatByHandle(h Handle, value float64) {
	switch {
	case !p.accepts(h, floatKind):
	case finite.All(value):
		p.numbers[h.slot.index%maxNumbers] = floatKey(value)
	default:
		p.misuse(badFloat, p.graph.parameterName(h.slot))
	}
}

// SetIntByHandle is [Player.SetInt] without the look-up.
func (p *Player) SetIntByHandle(h Handle, value int) {
	if p.accepts(h, intKind) {
		p.setInt(h.slot, value)
	}
}

// SetBoolByHandle is [Player.SetBool] without the look-up.
func (p *Player) SetBoolByHandle(h Handle, value bool) {
	if p.accepts(h, boolKind) {
		p.setFlag(h.slot, value)
	}
}

// SetTriggerByHandle is [Player.SetTrigger] without the look-up.
func (p *Player) SetTriggerByHandle(h Handle) {
	if p.accepts(h, triggerKind) {
		p.setFlag(h.slot, true)
	}
}

func (p *Player) setInt(s slot, value int) {
	if value < math.MinInt32 || value > math.MaxInt32 {
		p.misuse(badInt, p.graph.parameterName(s))
		return
	}
	p.numbers[s.index] = int32(value)
}

func (p *Player) setFlag(s slot, value bool) {
	p.flags &^= s.bit()
	if value {
		p.flags |= s.bit()
	}
	p.graph.parameters.wind(&p.inputs, s, maxExpiry)
}

// Float returns a float parameter, which was rounded to a float32. Like the
// other getters, it returns zero and sets [Player.Err] if there is no such parameter.
func (p *Player) Float(name string) float64 {
	if s, ok := p.named(name, floatKind); ok {
		return p.numbers.float(s.index)
	}
	return 0
}

// Int returns an int parameter.
func (p *Player) Int(name string) int {
	if s, ok := p.named(name, intKind); ok {
		return int(p.numbers[s.index])
	}
	return 0
}

// Bool returns a bool parameter.
func (p *Player) Bool(name string) bool {
	s, ok := p.named(name, boolKind)
	return ok && p.flags&s.bit() != 0
}

// Trigger reports whether a trigger is set and still unused.
func (p *Player) Trigger(name string) bool {
	s, ok := p.named(name, triggerKind)
	return ok && p.flags&s.bit() != 0
}
