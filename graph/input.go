package graph

import "github.com/ebitenvat/vat/internal/finite"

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

// named finds a parameter of kind k. If there is none, it records why and returns the zero slot.
func (p *Player) named(name string, k kind) slot {
	if p.graph != nil {
		if s := p.graph.parameters.find(name); s.kind == k {
			return s
		}
	}
	p.misuse(misuse(k), name)
	return slot{}
}

// handled is named for a handle.
func (p *Player) handled(h Handle, k kind) slot {
	switch g := p.graph; {
	case g == nil || h.fingerprint != g.parameters.fingerprint:
		p.misuse(badHandle, "")
	case h.slot.kind != k:
		p.misuse(misuse(k), g.parameterName(h.slot))
	default:
		return h.slot
	}
	return slot{}
}

func (p *Player) setFloat(s slot, value float64) {
	if s.kind != 0 && finite.All(value) {
		p.numbers[s.index%maxNumbers] = floatKey(value)
	} else if s.kind != 0 {
		p.misuse(badFloat, p.graph.parameterName(s))
	}
}

func (p *Player) setInt(s slot, value int) {
	if s.kind != 0 && !p.setValue(s, float64(value)) {
		p.misuse(badInt, p.graph.parameterName(s))
	}
}

func (p *Player) setFlag(s slot, value bool) {
	if p.flags &^= s.bit(); value {
		p.flags |= s.bit()
	}
	if s.kind == triggerKind {
		p.graph.parameters.wind(&p.inputs, s, maxExpiry)
	}
}

// SetFloat sets a float parameter. Like the other setters, it changes nothing
// and sets [Player.Err] if the name, the type or the value is wrong.
func (p *Player) SetFloat(name string, value float64) {
	if g := p.graph; g != nil { // a crowd does this on every tick, so it is worth saving two calls
		if s := g.parameters.find(name); s.kind == floatKind && finite.All(value) {
			p.numbers[s.index%maxNumbers] = floatKey(value)
			return
		}
	}
	p.setFloat(p.named(name, floatKind), value)
}

// SetInt sets an int parameter to a value that fits an int32.
func (p *Player) SetInt(name string, value int) { p.setInt(p.named(name, intKind), value) }

// SetBool sets a bool parameter.
func (p *Player) SetBool(name string, value bool) { p.setFlag(p.named(name, boolKind), value) }

// SetTrigger sets a trigger. It stays set until a transition uses it, or it expires.
func (p *Player) SetTrigger(name string) { p.setFlag(p.named(name, triggerKind), true) }

// ResetTrigger clears a trigger that no transition has used yet.
func (p *Player) ResetTrigger(name string) { p.setFlag(p.named(name, triggerKind), false) }

// SetFloatByHandle is [Player.SetFloat] without the look-up.
func (p *Player) SetFloatByHandle(h Handle, value float64) {
	p.setFloat(p.handled(h, floatKind), value)
}

// SetIntByHandle is [Player.SetInt] without the look-up.
func (p *Player) SetIntByHandle(h Handle, value int) { p.setInt(p.handled(h, intKind), value) }

// SetBoolByHandle is [Player.SetBool] without the look-up.
func (p *Player) SetBoolByHandle(h Handle, value bool) { p.setFlag(p.handled(h, boolKind), value) }

// SetTriggerByHandle is [Player.SetTrigger] without the look-up.
func (p *Player) SetTriggerByHandle(h Handle) { p.setFlag(p.handled(h, triggerKind), true) }

// Float returns a float parameter, which was rounded to a float32. Like the
// other getters, it returns zero and sets [Player.Err] if there is no such parameter.
func (p *Player) Float(name string) float64 { return p.value(p.named(name, floatKind)) }

// Int returns an int parameter.
func (p *Player) Int(name string) int { return int(p.value(p.named(name, intKind))) }

// Bool returns a bool parameter.
func (p *Player) Bool(name string) bool { return p.value(p.named(name, boolKind)) != 0 }

// Trigger reports whether a trigger is set and still unused.
func (p *Player) Trigger(name string) bool { return p.value(p.named(name, triggerKind)) != 0 }
