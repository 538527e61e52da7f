package plan

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// level is how coarsely a series is rounded: its cells lie at every 2^turn-th of
// the finest directions and every 2^time-th of the finest times. So each cell of
// a level is also one of all finer levels, and refining wastes none.
type level struct {
	turn, time uint8
}

// timeLevels is enough to leave any clip of ordinary length a few cells.
const timeLevels = 14

// wrap returns a difference on a circle, the short way round.
func wrap(x, period float32) float32 { return x - period*geom.Round(x/period) }

// clock rounds the times of a clip to steps, which count frames of the finest rate.
type clock struct {
	rate, interval, duration float32
	longest                  float32 // the seconds between the coarsest steps
	last                     int32   // the step of its end, which every level has
	closed                   bool    // that is the same picture as step 0
}

func newClock(rate, duration float32, closed bool) clock {
	const mostSteps = 60_000 // a float32 tells these apart to a hundredth of a step
	rate = min(rate, mostSteps/duration)
	last := int32(math.Ceil(float64(duration*rate) - 1e-3))
	return clock{rate: rate, interval: 1 / rate, duration: duration, last: last, closed: closed && last > 0}
}

// count returns how many steps a level has.
func (c *clock) count(shift uint8) int32 { return (c.last-1)>>shift + 2 - int32(bit(c.closed)) }

// nth returns the nth step of a level.
func (c *clock) nth(n int32, shift uint8) int32 { return min(n<<shift, c.last) }

// step returns the step of a level that is nearest to a time or, if way is not 0, the nearest that way.
func (c *clock) step(seconds float32, shift uint8, way int8) int32 {
	at := seconds * c.rate
	if !(at > 0) {
		return 0
	}
	step := c.last
	if at < float32(step) {
		step = int32(at) >> shift << shift
	}
	next, to := step+1<<shift, float32(step+1<<shift)
	if next >= c.last {
		next, to = c.last, c.duration*c.rate
	}
	const noise = 0.01
	if behind, ahead := at-float32(step), to-at; ahead < noise || way == 0 && ahead <= behind || way > 0 && behind > noise {
		step = next
	}
	if step == c.last && c.closed {
		return 0
	}
	return step
}

func (c *clock) seconds(step int32) float32 {
	if step >= c.last {
		return c.duration
	}
	return float32(step) * c.interval
}

// from returns how many seconds one time is ahead of another, the short way round a loop.
func (c *clock) from(a, b float32) float32 {
	switch {
	case c.last == 0:
		return 0
	case c.closed && 2*geom.Abs(a-b) > c.duration:
		return wrap(a-b, c.duration)
	}
	return a - b
}

// levelOf returns the coarsest level that has a step.
func (c *clock) levelOf(step int32) uint8 {
	if step == c.last {
		return timeLevels - 1
	}
	return uint8(min(bits.TrailingZeros32(uint32(step)), timeLevels-1))
}

// hysteresis is how many steps a value may be from its rounding before that changes.
// What it has over a half keeps a wavering value from flickering.
const hysteresis = 0.6

// compass rounds yaws to directions. It is how many of the finest there are.
type compass int

// measure returns a yaw in the finest directions, from 0 up to their number.
func (c compass) measure(yaw float32) float32 {
	turns := yaw * (1 / (2 * math.Pi))
	if x := (turns - geom.Round(turns-0.5)) * float32(c); x >= 0 && x < float32(c) {
		return x
	}
	return 0
}

func (c compass) nearest(x float32, shift uint8) uint8 {
	stride := 1 << shift
	if turn := int(x+0.5*float32(stride)) &^ (stride - 1); turn < int(c) {
		return uint8(turn)
	}
	return 0
}

// from returns how many directions one lies beyond another, the short way round.
func (c compass) from(a, b float32) float32 {
	switch d := a - b; {
	case d > float32(c)/2:
		return d - float32(c)
	case d < -float32(c)/2:
		return d + float32(c)
	default:
		return d
	}
}

func (c compass) radians(directions float32) float32 { return directions * (2 * math.Pi / float32(c)) }

// coarsest returns the greatest shift that leaves at least some evenly spaced directions.
func (c compass) coarsest(least int) (shift uint8) {
	for n := int(c); n%2 == 0 && n/2 >= least; n /= 2 {
		shift++
	}
	return shift
}

// angle wraps as angles do: a whole turn is 65536.
type angle int16

const (
	perRadian = 32768 / math.Pi
	degree    = 65536 / 360
)

func angleOf(radians float32) angle { return angle(int32(geom.Round(radians * perRadian))) }

func (a angle) radians() float32 { return float32(a) / perRadian }

func (a angle) from(b angle) int { return max(int(a-b), -int(a-b)) }

// rounded returns a multiple of a step: the one in use, until that is clearly wrong.
func (a angle) rounded(step int, was angle) angle {
	if int(was)%step == 0 && float32(a.from(was)) < hysteresis*float32(step) {
		return was
	}
	return angle(int(geom.Round(float32(a)/float32(step))) * step)
}

// Sizes are rounded to powers of sizeRatio. One exceeds its rounding by sizeReach at
// most, which keeps magnifying rarer than shrinking, or by maxMagnify while it wavers.
// A ratio of 1.25 makes so many more series that a mixed crowd has a third more error.
const sizeRatio, sizeReach = 1.5, 1.2

// roundSize keeps the rounding that was in use, if that is not 0, until it is clearly wrong.
func roundSize(size, was float32) float32 {
	const slack = maxMagnify / sizeReach
	if size <= was*maxMagnify && size >= was*(sizeReach/sizeRatio/slack) {
		return was
	}
	power := math.Ceil(math.Log(float64(size)/sizeReach)/math.Log(sizeRatio) - 1e-4)
	if !(power > -100) {
		power = -100
	}
	return float32(math.Pow(sizeRatio, min(power, 100)))
}

// tilt is what is left of a rotation without its yaw: a rotation vector in the ground's
// plane, halved so that it never wraps. It may also mirror.
type tilt struct {
	x, z     angle
	mirrored bool
}

// split takes a rotation apart into a tilt, and a yaw that comes after it.
func split(m mgl32.Mat3) (t tilt, yaw float32) {
	if t.mirrored = m.Det() < 0; t.mirrored {
		m.SetCol(0, m.Col(0).Mul(-1))
	}
	q := mgl32.Mat4ToQuat(m.Mat4())
	yaw = 2 * geom.Atan2(q.V[1], q.W)
	rest := mgl32.QuatRotate(-yaw, mgl32.Vec3{0, 1, 0}).Mul(q)
	if sin := rest.V.Len(); sin > 0 {
		k := geom.Atan2(sin, rest.W) / sin
		t.x, t.z = angleOf(rest.V[0]*k), angleOf(rest.V[2]*k)
	}
	return t, yaw
}

// from returns about how many radians lie between two tilts.
func (t tilt) from(other tilt) float32 {
	return 2*float32(t.x.from(other.x)+t.z.from(other.z))/perRadian + float32(bit(t.mirrored != other.mirrored))
}

// then returns the rotation of a tilt and then a yaw.
func (t tilt) then(yaw float32) mgl32.Mat3 {
	m := mgl32.Rotate3DY(yaw)
	if axis := (mgl32.Vec3{t.x.radians(), 0, t.z.radians()}); axis != (mgl32.Vec3{}) {
		m = m.Mul3(mgl32.HomogRotate3D(2*axis.Len(), axis.Normalize()).Mat3())
	}
	if t.mirrored {
		m.SetCol(0, m.Col(0).Mul(-1))
	}
	return m
}
