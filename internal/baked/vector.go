package baked

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/x448/float16"
)

// Texels returns the size of one vector.
func (p Precision) Texels() int { return 2 + int(p) }

// Put writes v as three little-endian IEEE numbers. At half precision two zero
// bytes follow. kage/frame.kage reads it.
func (p Precision) Put(dst []byte, v mgl32.Vec3) {
	if p == Float {
		for i, x := range v {
			binary.LittleEndian.PutUint32(dst[4*i:], math.Float32bits(x))
		}
		return
	}
	half := func(i int) uint64 { return uint64(float16.Fromfloat32(v[i]).Bits()) << (16 * i) }
	binary.LittleEndian.PutUint64(dst, half(0)|half(1)|half(2))
}

// Get reads what Put wrote.
func (p Precision) Get(src []byte) (v mgl32.Vec3) {
	for i := range v {
		if p == Float {
			v[i] = math.Float32frombits(binary.LittleEndian.Uint32(src[4*i:]))
		} else {
			v[i] = float16.Frombits(binary.LittleEndian.Uint16(src[2*i:])).Float32()
		}
	}
	return v
}
