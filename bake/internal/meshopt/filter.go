package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

// filter returns what turns a decoded element into its final form, or nil.
func (f Format) filter() (func(element []byte), error) {
	four := f.Stride == 4 || f.Stride == 8
	switch {
	case f.Filter == "" || f.Filter == "NONE":
		return nil, nil
	case f.Filter == "OCTAHEDRAL" && four:
		return octahedral, nil
	case f.Filter == "QUATERNION" && f.Stride == 8:
		return quaternion, nil
	case f.Filter == "EXPONENTIAL":
		return exponential, nil
	case f.Filter == "COLOR" && four:
		return color, nil
	}
	return nil, fmt.Errorf("there is no filter %q for elements of %d bytes", f.Filter, f.Stride)
}

// quad is an element of four components, each of one byte or two.
type quad []byte

func (q quad) unsignedMax() int { return 1<<(2*len(q)) - 1 }

func (q quad) signed(i int) int {
	if len(q) == 4 {
		return int(int8(q[i]))
	}
	return int(int16(binary.LittleEndian.Uint16(q[2*i:])))
}

func (q quad) unsigned(i int) int { return q.signed(i) & q.unsignedMax() }

func (q quad) set(i int, value float64) {
	if math.IsNaN(value) { // Go leaves its conversion to the machine
		value = 0
	}
	v := int(math.Round(min(max(value, -0xffff), 0xffff)))
	if len(q) == 4 {
		q[i] = byte(v)
	} else {
		binary.LittleEndian.PutUint16(q[2*i:], uint16(v))
	}
}

func octahedral(element []byte) {
	q := quad(element)
	one := float64(q.signed(2))
	x, y := float64(q.signed(0))/one, float64(q.signed(1))/one
	z := 1 - math.Abs(x) - math.Abs(y)
	if z < 0 {
		x, y = x-math.Copysign(z, x), y-math.Copysign(z, y)
	}
	scale := float64(q.unsignedMax()/2) / math.Sqrt(x*x+y*y+z*z)
	q.set(0, x*scale)
	q.set(1, y*scale)
	q.set(2, z*scale)
}

func quaternion(element []byte) {
	q := quad(element)
	largest, scale := q.signed(3)&3, 1/(math.Sqrt2*float64(q.signed(3)|3))
	x, y, z := float64(q.signed(0))*scale, float64(q.signed(1))*scale, float64(q.signed(2))*scale
	for i, v := range [4]float64{math.Sqrt(max(0, 1-x*x-y*y-z*z)), x, y, z} {
		q.set((largest+i)%4, v*math.MaxInt16)
	}
}

func exponential(element []byte) {
	for i := 0; i < len(element); i += 4 {
		v := int32(binary.LittleEndian.Uint32(element[i:]))
		binary.LittleEndian.PutUint32(element[i:], math.Float32bits(float32(math.Ldexp(float64(v<<8>>8), int(v>>24)))))
	}
}

// color converts from YCoCg. The highest set bit of alpha marks the precision.
func color(element []byte) {
	q := quad(element)
	y, co, cg := q.unsigned(0), q.signed(1), q.signed(2)
	one := 1<<bits.Len(uint(q.unsigned(3))) - 1
	alpha := q.unsigned(3) & (one >> 1)
	for i, v := range [4]int{y + co - cg, y + cg, y - co - cg, alpha<<1 | alpha&1} {
		q.set(i, float64(v)*float64(q.unsignedMax())/float64(one))
	}
}
