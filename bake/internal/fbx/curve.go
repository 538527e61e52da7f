package fbx

import (
	"math"
	"sort"
)

// curve is one component of a property over time, in ticks. It has at least one key.
type curve struct {
	times  []float64 // never descending
	values []float64
	// spans[i] joins key i to the next. Without any, all are straight.
	spans         []span
	before, after extrapolation
}

type interpolation uint8

const (
	linear interpolation = iota
	holdThis
	holdNext
	cubic
)

// span is the shape of a curve between two keys.
type span struct {
	interpolation interpolation
	out, in       handle // of the first key and of the second
}

// handle is a Bézier control point, measured inward from its key.
type handle struct {
	weight float32 // as a fraction of the span's duration
	rise   float32 // at the rate of the tangent, over the whole span
}

// plainWeight makes time advance evenly along a span.
const plainWeight = float32(1.0 / 3)

// extrapolation is what a curve does beyond its keys.
type extrapolation struct {
	mode    byte
	repeats float64
}

// The modes of extrapolation, by the letters that files use. Any other holds the end's value.
const (
	keepSlope      = 'K'
	repeat         = 'R'
	repeatMirrored = 'M'
	repeatRelative = 'A' // each cycle starts where the last one ended
)

func (c *curve) movesBeforeKeys() bool {
	mode := c.before.mode
	return mode == keepSlope || mode == repeat || mode == repeatMirrored || mode == repeatRelative
}

func (c *curve) at(time float64) float64 {
	last := len(c.times) - 1
	switch {
	case c.times[0] == c.times[last]:
		return c.values[last]
	case time < c.times[0]:
		return c.beyond(time, c.before, 0)
	case time > c.times[last]:
		return c.beyond(time, c.after, last)
	}
	return c.within(time)
}

func (c *curve) within(time float64) float64 {
	i := c.keyBefore(time)
	if time <= c.times[i] || i == len(c.times)-1 {
		return c.values[i]
	}
	from, to := c.values[i], c.values[i+1]
	x := (time - c.times[i]) / (c.times[i+1] - c.times[i])
	if c.spans == nil {
		return from + (to-from)*x
	}
	switch s := &c.spans[i]; s.interpolation {
	case holdThis:
		return from
	case holdNext:
		return to
	case cubic:
		out, in := float64(s.out.weight), float64(s.in.weight)
		if s.out.weight != plainWeight || s.in.weight != plainWeight {
			x = solveBezier(out, 1-in, x)
		}
		return bezier(from, from+out*float64(s.out.rise), to-in*float64(s.in.rise), to, x)
	default:
		return from + (to-from)*x
	}
}

// keyBefore returns the last key at or before time, or else the first.
func (c *curve) keyBefore(time float64) int {
	// Most curves have a key on every frame, which makes the first guess right.
	last := len(c.times) - 1
	guess := int((time - c.times[0]) / (c.times[last] - c.times[0]) * float64(last))
	if guess >= 0 && guess < last && c.times[guess] <= time && time < c.times[guess+1] {
		return guess
	}
	return max(sort.Search(len(c.times), func(i int) bool { return c.times[i] > time })-1, 0)
}

// beyond extrapolates past the given end key.
func (c *curve) beyond(time float64, e extrapolation, end int) float64 {
	last := len(c.times) - 1
	switch e.mode {
	case keepSlope:
		return c.values[end] + c.endSlope(end)*(time-c.times[end])
	case repeat, repeatMirrored, repeatRelative:
	default:
		return c.values[end]
	}
	period := c.times[last] - c.times[0]
	cycle := math.Floor((time - c.times[0]) / period)
	phase := time - c.times[0] - cycle*period
	if cycle > e.repeats {
		cycle, phase = e.repeats, period
	} else if cycle < -e.repeats {
		cycle, phase = -e.repeats, 0
	}
	if e.mode == repeatMirrored && math.Mod(cycle, 2) != 0 {
		phase = period - phase
	}
	v := c.within(c.times[0] + phase)
	if e.mode == repeatRelative {
		v += cycle * (c.values[last] - c.values[0])
	}
	return v
}

// endSlope returns the slope, per tick, at the first or the last key.
func (c *curve) endSlope(end int) float64 {
	i := max(end-1, 0)
	duration := c.times[i+1] - c.times[i]
	switch {
	case duration == 0:
		return 0
	case c.spans == nil || c.spans[i].interpolation == linear:
		return (c.values[i+1] - c.values[i]) / duration
	case end == 0:
		return float64(c.spans[i].out.rise) / duration
	}
	return float64(c.spans[i].in.rise) / duration
}

func bezier(a, b, c, d, t float64) float64 {
	s := 1 - t
	return s*s*(s*a+3*t*b) + t*t*(3*s*c+t*d)
}

// solveBezier returns where the curve through 0, b, c and 1 reaches x. With b
// and c between 0 and 1 it never falls, so Newton's steps can be bracketed.
func solveBezier(b, c, x float64) float64 {
	low, high, t := 0.0, 1.0, x
	for range 48 {
		miss := bezier(0, b, c, 1, t) - x
		if math.Abs(miss) < 1e-12 {
			break
		}
		if miss < 0 {
			low = t
		} else {
			high = t
		}
		s := 1 - t
		if t -= miss / (3 * (s*s*b + 2*s*t*(c-b) + t*t*(1-c))); !(t > low && t < high) {
			t = (low + high) / 2
		}
	}
	return t
}
