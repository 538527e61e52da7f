package crowd

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
)

// level is how coarsely a series is rounded: its cells lie at every 2^turn-th of
// the finest directions and every 2^time-th of the finest times. So each cell of
// a level is also one of all finer levels, and refining wastes none.
type level struct {
	turn, time uint8
}

// timeLevels is enough to leave any clip of ordinary length two cells.
const timeLevels = 12

// point says which of a series' cells is meant.
type point struct {
	step int32
	turn uint8
	// time is the coarsest level that has the times of all its clips.
	time uint8
	// others stands for the steps of its layers and props.
	others uint32
}

// clock rounds times to steps, which count frames of the finest rate.
type clock struct {
	rate  float32
	shift uint8
}

// lastStep bounds the steps of a clip that is absurdly long.
const lastStep = 1 << 30

// end returns the step of a clip's end, which every level has.
func (c clock) end(duration float32) int32 { return int32(min(duration*c.rate, lastStep)) + 1 }

func (c clock) step(seconds, duration float32) int32 {
	stride := int32(1) << c.shift
	at, end := seconds*c.rate, duration*c.rate
	if !(at < lastStep) || seconds >= duration {
		return c.end(duration)
	}
	step := int32(at+0.5*float32(stride)) &^ (stride - 1)
	if float32(step) >= end || stride > 1 && end-at < at-float32(step) {
		return c.end(duration)
	}
	return step
}

func (c clock) seconds(step int32, duration float32) float32 {
	return min(float32(step)/c.rate, duration)
}

// levelOf returns the coarsest level that has a step.
func (c clock) levelOf(step int32, duration float32) uint8 {
	if step == c.end(duration) {
		return timeLevels - 1
	}
	return uint8(min(bits.TrailingZeros32(uint32(step)), timeLevels-1))
}

// keep is how many steps a value may be from its rounding before that changes.
// What it has over a half keeps a wavering value from flickering.
const keep = 0.6

// compass rounds yaws to directions. It is how many of the finest there are.
type compass int

// measure returns a yaw in the finest directions, from 0 up to their number.
func (c compass) measure(yaw float32) float32 {
	turns := yaw * (1 / (2 * math.Pi))
	if x := (turns - round(turns-0.5)) * float32(c); x >= 0 && x < float32(c) {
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

// keeps reports whether a direction that was in use still serves.
func (c compass) keeps(was uint8, x float32, shift uint8) bool {
	return int(was)&(1<<shift-1) == 0 && c.between(x, was) < keep*float32(int(1)<<shift)
}

// between returns how many directions lie between two, the short way.
func (c compass) between(x float32, turn uint8) float32 {
	d := abs(x - float32(turn))
	if d > float32(c)/2 {
		return float32(c) - d
	}
	return d
}

func (c compass) radians(directions float32) float32 { return directions * 2 * math.Pi / float32(c) }

// leastDirections still tell front from back and left from right, and leastSteps
// is about what the coarsest level leaves of a clip.
const leastDirections, leastSteps = 4, 4

// coarsest returns the greatest shift that leaves evenly spaced directions.
func (c compass) coarsest() (shift uint8) {
	for n := int(c); n%2 == 0 && n/2 >= leastDirections; n /= 2 {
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

func angleOf(radians float32) angle { return angle(int32(round(radians * perRadian))) }

func (a angle) radians() float32 { return float32(a) / perRadian }

func (a angle) from(b angle) int { return max(int(a-b), -int(a-b)) }

// rounded returns a multiple of a step: the one in use, until that is clearly wrong.
func (a angle) rounded(step int, was angle, had bool) angle {
	if had && float32(a.from(was)) < keep*float32(step) {
		return was
	}
	return angle(int(round(float32(a)/float32(step))) * step)
}

// rung is a size on a ladder whose steps are rungRatio apart.
type rung int16

const (
	rungRatio = 1.5
	// rungReach is the most that a size exceeds its rung by, which keeps
	// magnifying rarer than shrinking.
	rungReach = 1.2
	// rungSlack keeps a wavering size on its rung.
	rungSlack = maxMagnify / rungReach
)

func rungOf(size float32) rung {
	return rung(min(max(math.Ceil(math.Log(float64(size)/rungReach)/math.Log(rungRatio)-1e-4), -200), 200))
}

func (r rung) size() float32 { return float32(math.Pow(rungRatio, float64(r))) }

// onRung reports whether a size may stay on the rung of another.
func onRung(size, rungSize float32) bool {
	return size <= rungSize*(rungReach*rungSlack) && size >= rungSize*(rungReach/rungRatio/rungSlack)
}

// tilt is what is left of a rotation without its yaw, rounded. It may also mirror.
type tilt struct {
	x, z     int8 // of a quaternion, in steps
	mirrored bool
}

// tiltSteps rounds a tilt about as finely as the directions do a yaw, up to what fits.
func (c compass) tiltSteps() float32 { return min(max(float32(c), 8), 128) / math.Pi }

// split takes a rotation apart into a tilt, and a yaw that comes after it.
func (c compass) split(m mgl32.Mat3) (t tilt, yaw float32) {
	if t.mirrored = m.Det() < 0; t.mirrored {
		m.SetCol(0, m.Col(0).Mul(-1))
	}
	q := mgl32.Mat4ToQuat(m.Mat4())
	yaw = 2 * atan2(q.V[1], q.W)
	rest := mgl32.QuatRotate(-yaw, mgl32.Vec3{0, 1, 0}).Mul(q)
	// As a rotation vector, the steps are even all the way to upside down.
	k := c.tiltSteps()
	if sin := rest.V.Len(); sin > 0 {
		k *= atan2(sin, rest.W) / sin
	}
	t.x, t.z = int8(round(rest.V[0]*k)), int8(round(rest.V[2]*k))
	return t, yaw
}

// matrix returns the rotation of a direction and a tilt.
func (c compass) matrix(turn uint8, t tilt) mgl32.Mat3 {
	m := mgl32.Rotate3DY(c.radians(float32(turn)))
	if axis := (mgl32.Vec3{float32(t.x), 0, float32(t.z)}); axis != (mgl32.Vec3{}) {
		m = m.Mul3(mgl32.HomogRotate3D(2*axis.Len()/c.tiltSteps(), axis.Normalize()).Mat3())
	}
	if t.mirrored {
		m.SetCol(0, m.Col(0).Mul(-1))
	}
	return m
}
