package crowd

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// key says what a cell shows. It has no padding, so that it hashes and compares as bytes.
type key struct {
	model uint32
	parts uint32
	clip  int32
	step  int32 // of the finest rate
	turn  turn
	aspect
}

// aspect is the part of a key that does not come from the pose. A cell of the
// right pose in another aspect is the best stand-in for a missing one.
type aspect struct {
	epoch     uint32 // of the lights and the materials
	size      size
	elevation angle
	light     angle // the azimuth of the view in the lights' space
	lod       int8  // or AutoLOD
	fallback  bool
}

// size is a scale in pixels per metre, as the high bits of its float32. That
// is close to a logarithm, with 256 steps to the octave.
type size uint16

const octave = 256

func sizeOf(scale float32) size { return size((math.Float32bits(scale) + 1<<14) >> 15) }

func (s size) scale() float32 { return math.Float32frombits(uint32(s) << 15) }

// angle wraps as angles do: a whole turn is 65536.
type angle int16

const perRadian = 32768 / math.Pi

func angleOf(radians float32) angle { return angle(int32(round(radians * perRadian))) }

func (a angle) radians() float32 { return float32(a) / perRadian }

func (a angle) from(b angle) int { return max(int(a-b), -int(a-b)) }

// turn is how a model is turned relative to the view. For an upright model it
// counts directions. For any other it has the tilted bit, and holds a quaternion.
type turn uint32

const (
	tilted     turn = 1 << 31
	mirrored   turn = 1 << 30
	tiltBits        = 9
	tiltMask        = 1<<tiltBits - 1
	tiltMiddle      = 1 << (tiltBits - 1)
)

// tiltOf rounds a rotation, which may also mirror, about as finely as every
// stride-th of the directions does a yaw. It keeps the three smallest components.
func tiltOf(m mgl32.Mat3, directions, stride int) turn {
	t := tilted
	if m.Det() < 0 {
		t |= mirrored
		m.SetCol(0, m.Col(0).Mul(-1))
	}
	r := mgl32.Mat4ToQuat(m.Mat4())
	q := r.V.Vec4(r.W)
	largest := 0
	for i := range q {
		if abs(q[i]) > abs(q[largest]) {
			largest = i
		}
	}
	steps := float32(directions) / math.Pi / float32(stride)
	if q[largest] < 0 {
		steps = -steps
	}
	for i := range 3 {
		n := int(round(q[(largest+1+i)%4]*steps))*stride + tiltMiddle
		t |= turn(n&tiltMask) << (tiltBits * i)
	}
	return t | turn(largest)<<(3*tiltBits)
}

func (t turn) matrix(directions int) mgl32.Mat3 {
	if t&tilted == 0 {
		return mgl32.Rotate3DY(2 * math.Pi * float32(t) / float32(directions))
	}
	var q mgl32.Vec4
	largest := int(t >> (3 * tiltBits) & 3)
	for i := range 3 {
		q[(largest+1+i)%4] = float32(int(t>>(tiltBits*i)&tiltMask)-tiltMiddle) * math.Pi / float32(directions)
	}
	q[largest] = sqrt(max(1-q.LenSqr(), 0))
	m := mgl32.Quat{W: q[3], V: q.Vec3()}.Normalize().Mat4().Mat3()
	if t&mirrored != 0 {
		m.SetCol(0, m.Col(0).Mul(-1))
	}
	return m
}
