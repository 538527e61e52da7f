package fbx

import (
	"math"
	"slices"

	"github.com/ebitenvat/vat/internal/finite"
)

// keyCost is the memory of a key's style and span.
const keyCost = 32

// readCurve reads an AnimationCurve of version 7, or returns nil if it has no keys.
func readCurve(r *record, ticksPerSecond float64) *curve {
	c := &curve{times: r.child("KeyTime").floats(), values: r.child("KeyValueFloat").floats()}
	if len(c.times) != len(c.values) {
		r.damaged("it has %d times but %d values", len(c.times), len(c.values))
	}
	if len(c.times) == 0 {
		return nil
	}
	r.file.spend(len(c.times), keyCost)
	return c.finish(r, readStyles(r, len(c.times)), ticksPerSecond)
}

// readStyles expands the runs of keys that share a style.
func readStyles(r *record, keys int) []*keyStyle {
	flags, runs := r.child("KeyAttrFlags").floats(), r.child("KeyAttrRefCount").ints()
	data := r.child("KeyAttrDataFloat").rawFloats()
	if len(runs) != len(flags) || len(data) < 4*len(flags) {
		r.damaged("its key attributes differ in number")
	}
	r.file.spend(len(runs), keyCost)
	distinct := make([]keyStyle, len(runs))
	styles := make([]*keyStyle, 0, keys)
	for i, run := range runs {
		distinct[i] = r.file.decodeStyle(keyFlags(int64(flags[i])), data[4*i:])
		for range min(int(run), keys-len(styles)) {
			styles = append(styles, &distinct[i])
		}
	}
	if len(runs) == 0 {
		return slices.Repeat([]*keyStyle{{flags: linearKey}}, keys)
	}
	if len(styles) < keys {
		r.damaged("it has %d keys but attributes for %d", keys, len(styles))
	}
	return styles
}

func (f *file) decodeStyle(flags keyFlags, data []float64) keyStyle {
	k := keyStyle{flags: flags, outWeight: plainWeight, nextInWeight: plainWeight}
	var bits [3]uint32
	for i := range bits {
		bits[i] = math.Float32bits(float32(data[i]))
		// ASCII files print these floats' bits as integers, from version 7200 or so.
		if x := data[i]; f.order == nil && x == math.Trunc(x) && (f.version >= 7200 || math.Abs(x) > 1<<20) {
			bits[i] = uint32(int64(x))
		}
		k.data[i] = float64(math.Float32frombits(bits[i]))
	}
	// The third float is really two 16-bit weights.
	const fullWeight = 9999
	if flags&weightedOut != 0 {
		k.outWeight = clampWeight(float64(bits[2]&0xffff) / fullWeight)
	}
	if flags&weightedNextIn != 0 {
		k.nextInWeight = clampWeight(float64(bits[2]>>16) / fullWeight)
	}
	return k
}

func clampWeight(w float64) float32 { return float32(min(max(w, 0), 1)) }

// readLegacyCurve reads a Channel of version 6, or returns nil if it has no keys.
//
// Each key is a time, a value, a capital for its interpolation, and then small
// letters with their numbers. Exporters differ in how many, so a key is taken
// to end two numbers before the next capital.
func readLegacyCurve(r *record, ticksPerSecond float64) *curve {
	list := r.child("Key")
	if list == nil || list.count == 0 {
		return nil
	}
	r.file.spend(list.count, keyCost)
	c := &curve{}
	var styles []*keyStyle
	var pending []value // from the last capital on
	for i, v := range list.values() {
		if !finite.All(v.float) || !v.isNumber() && v.kind != letterValue {
			list.damaged("value %d is not a usable number", i)
		}
		if v.kind == letterValue && v.integer < 'a' {
			n := len(pending) - 2
			if n < 0 || !pending[n].isNumber() || !pending[n+1].isNumber() {
				list.damaged("key %d has no time or no value", len(c.times))
			}
			if len(c.times) > 0 {
				styles = append(styles, legacyStyle(pending[:n]))
			}
			c.times, c.values = append(c.times, pending[n].float), append(c.values, pending[n+1].float)
			pending = pending[:0]
		}
		pending = append(pending, v)
	}
	if claimed := r.child("KeyCount").number(0, float64(len(c.times))); claimed != float64(len(c.times)) || claimed == 0 {
		list.damaged("it claims %.0f keys but holds %d", claimed, len(c.times))
	}
	return c.finish(r, append(styles, legacyStyle(pending)), ticksPerSecond)
}

// legacyStyle reads a key from its capital on, such as U,s,0.5,0.5,a,0.3,0.3.
func legacyStyle(key []value) *keyStyle {
	k := &keyStyle{flags: linearKey, outWeight: plainWeight, nextInWeight: plainWeight}
	rest := key[1:]
	group := func() (mode int64, numbers [3]float64) {
		if len(rest) > 0 {
			mode, rest = rest[0].integer, rest[1:]
		}
		for i := 0; i < len(numbers) && len(rest) > 0 && rest[0].isNumber(); i++ {
			numbers[i], rest = rest[0].float, rest[1:]
		}
		return mode, numbers
	}
	switch mode, numbers := group(); {
	case key[0].integer == 'C' && mode == 'n':
		k.flags = constantKey | constantNext
	case key[0].integer == 'C':
		k.flags = constantKey
	case key[0].integer != 'U':
	case mode == 's' || mode == 'b':
		k.flags, k.data = cubicKey|userTangent, numbers
	case mode == 't':
		k.flags, k.data = cubicKey|tcbTangent, numbers
	default:
		k.flags = cubicKey | timeIndependent | noOvershoot
	}
	switch mode, weights := group(); mode {
	case 'a':
		k.outWeight, k.nextInWeight = clampWeight(weights[0]), clampWeight(weights[1])
	case 'r':
		k.outWeight = clampWeight(weights[0])
	case 'l':
		k.nextInWeight = clampWeight(weights[0])
	}
	return k
}

// finish checks and shapes a curve whose keys have been read from r.
func (c *curve) finish(r *record, styles []*keyStyle, ticksPerSecond float64) *curve {
	for i, time := range c.times {
		c.times[i] = math.Round(time)
	}
	if !slices.IsSorted(c.times) {
		r.damaged("its keys are out of order")
	}
	c.shape(styles, ticksPerSecond)
	for i, s := range c.spans {
		if !finite.All(s.out.rise, s.in.rise) {
			r.damaged("the tangent after key %d is not a usable number", i)
		}
	}
	c.before, c.after = readExtrapolation(r.child("Pre-Extrapolation")), readExtrapolation(r.child("Post-Extrapolation"))
	return c
}

func readExtrapolation(r *record) extrapolation {
	e := extrapolation{mode: byte(r.child("Type").value(0).integer), repeats: math.Floor(r.child("Repetition").number(0, -1))}
	if e.repeats < 0 {
		e.repeats = math.Inf(1)
	}
	return e
}

// isConstant reports whether the curve has one value at all times.
func (c *curve) isConstant() bool {
	return !slices.ContainsFunc(c.values, func(v float64) bool { return v != c.values[0] }) &&
		!slices.ContainsFunc(c.spans, func(s span) bool { return s.out.rise != 0 || s.in.rise != 0 })
}
