package baked

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Basis is a surface's orientation at a vertex. The bitangent is
// Normal x Tangent, or its opposite if Mirrored.
//
// Frames blend by a weighted sum of normals and of tangents. In bone mode, the
// blended matrix transforms the tangent and its inverse transpose the normal,
// and a negative determinant toggles Mirrored.
type Basis struct {
	Normal, Tangent mgl32.Vec3 // perpendicular, of unit length
	Mirrored        bool
}

// Texels returns the size of one basis.
func (n Normals) Texels() int { return int(n) }

// Put writes b as little-endian words, which kage/basis.kage reads.
//
// Packed, it is the quaternion that turns +X to the tangent and +Z to the
// normal. Its largest component is made positive and left out. From the lowest
// bit: the three that follow it cyclically in x, y, z, w (10, 10 and 9 bits,
// spanning ±√½), Mirrored, and the index of the largest (2 bits).
//
// Separate, it is two words of two 15-bit octahedral coordinates: the normal,
// then the tangent with Mirrored in bit 30.
func (n Normals) Put(dst []byte, b Basis) {
	var mirrored uint32
	if b.Mirrored {
		mirrored = 1
	}
	switch n {
	case PackedNormals:
		largest, q := b.quaternion()
		word := quantize(q[(largest+1)%4], 10) | quantize(q[(largest+2)%4], 10)<<10 | quantize(q[(largest+3)%4], 9)<<20
		binary.LittleEndian.PutUint32(dst, word|mirrored<<29|uint32(largest)<<30)
	case SeparateNormals:
		binary.LittleEndian.PutUint32(dst, foldOctahedron(b.Normal))
		binary.LittleEndian.PutUint32(dst[4:], foldOctahedron(b.Tangent)|mirrored<<30)
	}
}

// quaternion returns the index of the largest component of the rotation onto b,
// and all four times √2, with that one positive. Each row of the table is the
// quaternion times four times one of its components.
func (b *Basis) quaternion() (largest int, q [4]float32) {
	t, n := &b.Tangent, &b.Normal
	bx, by, bz := n[1]*t[2]-n[2]*t[1], n[2]*t[0]-n[0]*t[2], n[0]*t[1]-n[1]*t[0]
	xy, xz, yz, xw, yw, zw := t[1]+bx, t[2]+n[0], bz+n[1], bz-n[1], n[0]-t[2], t[1]-bx
	rows := [4][4]float32{
		{1 + t[0] - by - n[2], xy, xz, xw},
		{xy, 1 - t[0] + by - n[2], yz, yw},
		{xz, yz, 1 - t[0] - by + n[2], zw},
		{xw, yw, zw, 1 + t[0] + by + n[2]},
	}
	for i := 1; i < 4; i++ {
		if rows[i][i] > rows[largest][largest] {
			largest = i
		}
	}
	row := &rows[largest]
	scale := 1 / float32(math.Sqrt(float64(2*row[largest])))
	return largest, [4]float32{row[0] * scale, row[1] * scale, row[2] * scale, row[3] * scale}
}

// Get reads what Put wrote.
func (n Normals) Get(src []byte) Basis {
	switch n {
	case PackedNormals:
		word := binary.LittleEndian.Uint32(src)
		rest := mgl32.Vec3{dequantize(word, 10), dequantize(word>>10, 10), dequantize(word>>20, 9)}.Mul(1 / math.Sqrt2)
		largest := int(word >> 30)
		var q mgl32.Vec4
		q[largest] = float32(math.Sqrt(max(0, float64(1-rest.LenSqr()))))
		for i, x := range rest {
			q[(largest+1+i)%4] = x
		}
		r := mgl32.Quat{W: q[3], V: q.Vec3()}
		return Basis{r.Rotate(mgl32.Vec3{0, 0, 1}), r.Rotate(mgl32.Vec3{1, 0, 0}), word>>29&1 == 1}
	case SeparateNormals:
		tangent := binary.LittleEndian.Uint32(src[4:])
		return Basis{unfoldOctahedron(binary.LittleEndian.Uint32(src)), unfoldOctahedron(tangent), tangent>>30&1 == 1}
	}
	return Basis{}
}

// quantize maps ±1 to an even number of steps, so that 0 is exact.
func quantize(x float32, bits int) uint32 {
	return uint32((mgl32.Clamp(x, -1, 1)+1)*float32(int(1)<<(bits-1)-1) + 0.5)
}

func dequantize(word uint32, bits int) float32 {
	return float32(word&(1<<bits-1))/float32(int(1)<<(bits-1)-1) - 1
}

func foldOctahedron(v mgl32.Vec3) uint32 {
	v = v.Mul(1 / max(mgl32.Abs(v[0])+mgl32.Abs(v[1])+mgl32.Abs(v[2]), 1e-20))
	if v[2] < 0 {
		v[0], v[1] = (1-mgl32.Abs(v[1]))*sign(v[0]), (1-mgl32.Abs(v[0]))*sign(v[1])
	}
	return quantize(v[0], 15) | quantize(v[1], 15)<<15
}

func unfoldOctahedron(word uint32) mgl32.Vec3 {
	x, y := dequantize(word, 15), dequantize(word>>15, 15)
	z := 1 - mgl32.Abs(x) - mgl32.Abs(y)
	fold := max(-z, 0)
	return mgl32.Vec3{x - fold*sign(x), y - fold*sign(y), z}.Normalize()
}

func sign(x float32) float32 {
	if x < 0 {
		return -1
	}
	return 1
}
