package fbx

import (
	"math"
	"slices"
)

// keyFlags are the bits of KeyAttrFlags.
type keyFlags uint32

const (
	constantKey keyFlags = 0x2
	linearKey   keyFlags = 0x4
	cubicKey    keyFlags = 0x8

	constantNext keyFlags = 0x100 // on a constant key; on a cubic one it means automatic
	tcbTangent   keyFlags = 0x200
	userTangent  keyFlags = 0x400

	// These refine an automatic tangent.
	flatAtPlateau   keyFlags = 0x1000
	timeIndependent keyFlags = 0x2000
	noOvershoot     keyFlags = 0x4000

	weightedOut    keyFlags = 0x1000000
	weightedNextIn keyFlags = 0x2000000
)

// keyStyle describes a key and the span after it.
type keyStyle struct {
	flags keyFlags
	// data is the slope out of this key and into the next, per second. An
	// automatic key has biases there, and a TCB key its three parameters.
	data                    [3]float64
	outWeight, nextInWeight float32
}

func (k *keyStyle) interpolation() interpolation {
	switch {
	case k.flags&constantKey != 0 && k.flags&constantNext != 0:
		return holdNext
	case k.flags&constantKey != 0:
		return holdThis
	case k.flags&cubicKey != 0:
		return cubic
	}
	return linear
}

// neighborhood is what a key's tangents depend on. At an end of the curve the
// missing side is zero.
type neighborhood struct {
	before, after side
}

// side is a span next to a key.
type side struct {
	seconds, slope float64 // of its chord
	weight         float64 // of the key's handle in it
}

// shape works out the spans of a curve from each key's style, unless all are straight.
func (c *curve) shape(styles []*keyStyle, ticksPerSecond float64) {
	if !slices.ContainsFunc(styles[:len(styles)-1], func(k *keyStyle) bool { return k.interpolation() != linear }) {
		return
	}
	c.spans = make([]span, len(styles)-1)
	var n neighborhood
	var storedIn float64 // what the key before says of this one's way in
	for i, k := range styles {
		n.after = side{}
		if i < len(c.spans) && c.times[i+1] > c.times[i] {
			seconds := (c.times[i+1] - c.times[i]) / ticksPerSecond
			n.after = side{seconds, (c.values[i+1] - c.values[i]) / seconds, float64(k.outWeight)}
		}
		in, out := k.slopes(n, storedIn)
		if i > 0 && c.spans[i-1].interpolation == cubic {
			c.spans[i-1].in = handle{styles[i-1].nextInWeight, float32(in * n.before.seconds)}
		}
		if i < len(c.spans) {
			c.spans[i] = span{interpolation: k.interpolation(), out: handle{k.outWeight, float32(out * n.after.seconds)}}
		}
		n.before = side{n.after.seconds, n.after.slope, float64(k.nextInWeight)}
		if storedIn = k.data[1]; k.interpolation() != cubic || k.flags&tcbTangent != 0 {
			storedIn = 0
		}
	}
}

// slopes returns the slopes into and out of a key.
func (k *keyStyle) slopes(n neighborhood, storedIn float64) (in, out float64) {
	switch {
	case k.interpolation() != cubic:
		return storedIn, 0
	case k.flags&tcbTangent != 0:
		return n.kochanekBartels(k.data[0], k.data[1], k.data[2])
	case k.flags&userTangent != 0:
		return storedIn, k.data[0]
	}
	return n.automatic(k.flags, -storedIn), n.automatic(k.flags, k.data[0])
}

func (n neighborhood) atEnd() bool { return n.before.seconds == 0 || n.after.seconds == 0 }

func (n neighborhood) kochanekBartels(tension, continuity, bias float64) (in, out float64) {
	scale := (1 - tension) / 2
	if n.atEnd() {
		scale *= 2
	}
	before, after := scale*(1+bias)*n.before.slope, scale*(1-bias)*n.after.slope
	return (1-continuity)*before + (1+continuity)*after, (1+continuity)*before + (1-continuity)*after
}

// automatic returns a smooth slope. A bias of 100 leans it fully toward the
// next key, and -100 toward the previous one.
func (n neighborhood) automatic(flags keyFlags, bias float64) float64 {
	a, b := n.before, n.after
	switch {
	case n.atEnd() && flags&noOvershoot != 0:
		return 0
	case n.atEnd():
		return a.slope + b.slope
	case flags&flatAtPlateau != 0 && (a.slope == 0 || b.slope == 0):
		return 0
	}
	slope := (a.slope*a.seconds + b.slope*b.seconds) / (a.seconds + b.seconds)
	if flags&timeIndependent == 0 {
		slope = (a.slope + b.slope) / 2
		toward := b.slope
		if bias < 0 {
			toward = a.slope
		}
		slope += (toward - slope) * math.Abs(bias) / 100
	}
	if flags&noOvershoot != 0 {
		// Neither handle may pass the value of the key that it points to.
		if a.slope*slope <= 0 || b.slope*slope <= 0 {
			return 0
		}
		slope = math.Copysign(min(math.Abs(slope), math.Abs(a.slope)/a.weight, math.Abs(b.slope)/b.weight), slope)
	}
	return slope
}
