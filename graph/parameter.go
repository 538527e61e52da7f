package graph

import (
	"math"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/internal/finite"
)

// numbers holds the float and int parameters. A float is stored as an integer
// that sorts as it does, so that every comparison is one range check.
type numbers [maxNumbers]int32

// ordered maps a float32's bits to their order, and back.
func ordered(bits int32) int32 { return bits ^ int32(uint32(bits>>31)>>1) }

func floatKey(v float64) int32 {
	key := ordered(int32(math.Float32bits(float32(v))))
	if key == -1 { // negative zero
		return 0
	}
	return key
}

func (n *numbers) float(slot uint8) float64 {
	return float64(math.Float32frombits(uint32(ordered(n[slot%maxNumbers]))))
}

func fitsInt(v float64) bool { return v >= math.MinInt32 && v <= math.MaxInt32 && v == math.Trunc(v) }

// kind is a ParameterType that compares quickly. Zero is no parameter.
type kind uint8

const (
	floatKind kind = iota + 1
	intKind
	boolKind
	triggerKind
)

var kindTypes = [...]ParameterType{floatKind: Float, intKind: Int, boolKind: Bool, triggerKind: Trigger}

// slot says where a parameter's value is: an index of numbers, or a bit of flags.
type slot struct {
	kind  kind
	index uint8
}

// bit is 0 for the zero slot.
func (s slot) bit() uint64 { return uint64(min(s.kind, 1)) << (s.index % maxFlags) }

// parameterTable finds parameters by name several times faster than a map.
type parameterTable struct {
	expiring    uint64 // the triggers that have timers
	fingerprint uint32 // of the names and types, which fix the slots
	timers      []timer

	buckets [256]struct {
		name string
		slot slot
	}
	list     []Parameter
	names    []string
	defaults inputs
}

func bucketOf(name string) uint8 {
	n := len(name)
	if n == 0 {
		return 0
	}
	return uint8(n)*29 + name[0]*11 + name[n-1]*5 + name[n/2]
}

func (t *parameterTable) find(name string) slot {
	for i := bucketOf(name); ; i++ {
		if b := &t.buckets[i]; b.name == name || b.slot.kind == 0 {
			return b.slot
		}
	}
}

func (t *parameterTable) add(p Parameter, s slot) {
	i := bucketOf(p.Name)
	for t.buckets[i].slot.kind != 0 {
		i++
	}
	t.buckets[i].name, t.buckets[i].slot = p.Name, s
	t.list, t.names = append(t.list, p), append(t.names, p.Name)
}

func (c *checker) compileParameters(list []Parameter) {
	t := &c.graph.parameters
	var numberCount, flagCount int
	for i, p := range list {
		at := place{}.element("parameters", i, "parameter", p.Name)
		k := c.checkParameter(at, p)
		count, limit, group := &numberCount, maxNumbers, "float and int"
		if k >= boolKind {
			count, limit, group = &flagCount, maxFlags, "bool and trigger"
		}
		switch {
		case k == 0:
		case *count == limit:
			c.fail(at, "a graph has at most %d %s parameters", limit, group)
		default:
			s := slot{k, uint8(*count)}
			*count++
			t.add(p, s)
			if !t.defaults.setValue(s, p.Default) {
				c.fail(at.key("default"), "default %v does not fit the type %s", p.Default, p.Type)
			}
		}
	}
	for i, p := range list {
		c.compileTimer(place{}.element("parameters", i, "parameter", p.Name).key("expires"), p, numberCount)
	}
}

// startSpeedsAtOne keeps a state from standing still until the game first sets its speed.
func (c *checker) startSpeedsAtOne() {
	t := &c.graph.parameters
	for i, p := range t.list {
		if s := t.find(p.Name); s.kind == floatKind && (c.scaling&^c.steering)>>s.index&1 != 0 && p.Default == 0 && !p.ZeroDefault {
			t.list[i].Default = 1
			t.defaults.setValue(s, 1)
		}
	}
}

// checkParameter returns 0 for a parameter that cannot be used.
func (c *checker) checkParameter(at place, p Parameter) kind {
	if c.graph.parameters.find(p.Name).kind != 0 {
		c.fail(at.key("name"), "duplicate name; another parameter has it already")
		return 0
	}
	if p.Name == "" || strings.TrimSpace(p.Name) != p.Name || strings.ContainsAny(p.Name, operatorCharacters) {
		c.fail(at.key("name"), "a name must not be empty, start or end with a space, or hold any of %s", operatorCharacters)
	}
	if k := slices.Index(kindTypes[:], p.Type); k > 0 {
		return kind(k)
	}
	c.fail(at.key("type"), "type %.80q is not float, int, bool or trigger", p.Type)
	return 0
}

// value returns a parameter of any type as a number.
func (in *inputs) value(s slot) float64 {
	switch s.kind {
	case floatKind:
		return in.numbers.float(s.index)
	case intKind:
		return float64(in.numbers[s.index])
	}
	return float64(in.flags & s.bit() >> s.index)
}

// setValue undoes value, and reports whether v fits the parameter's type.
func (in *inputs) setValue(s slot, v float64) bool {
	switch {
	case s.kind == floatKind && finite.All(v):
		in.numbers[s.index] = floatKey(v)
	case s.kind == intKind && fitsInt(v):
		in.numbers[s.index] = int32(v)
	case s.kind >= boolKind && (v == 0 || v == 1):
		in.flags = in.flags&^s.bit() | uint64(v)<<s.index
	default:
		return false
	}
	return true
}

func (c *checker) findParameter(at place, name string) slot {
	t := &c.graph.parameters
	s := t.find(name)
	switch {
	case s.kind == 0:
		c.fail(at, "no parameter %.80q%s", name, c.hint(name, t.names))
	case s.kind == floatKind && at.Key == "speed_parameter":
		c.scaling |= 1 << s.index
	case s.kind == floatKind:
		c.steering |= 1 << s.index
	}
	return s
}

func (c *checker) floatSlot(at place, name string) uint8 {
	s := c.findParameter(at, name)
	if s.kind > floatKind {
		c.fail(at, "parameter %.80q has type %s, but %s needs a float", name, kindTypes[s.kind], at.Key)
	}
	return s.index
}
