package asset

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

// firstInfluences is how many of a point's bones are in its own record. The others follow all the points.
const firstInfluences = 4

var (
	pointRecord = record[baked.Point]{
		size: 24,
		put: func(b []byte, p *baked.Point) {
			le.PutUint16(b, p.Part)
			putShorts(b[2:], p.Rest[:])
			putShorts(b[8:], p.Bones[:firstInfluences])
			putShorts(b[16:], p.Weights[:firstInfluences])
		},
		get: func(b []byte, p *baked.Point) {
			p.Part = le.Uint16(b)
			getShorts(b[2:8], p.Rest[:])
			getShorts(b[8:16], p.Bones[:firstInfluences])
			getShorts(b[16:24], p.Weights[:firstInfluences])
		},
	}
	vertexRecord = record[baked.Vertex]{
		size: 34,
		put: func(b []byte, v *baked.Vertex) {
			le.PutUint32(b, v.Point)
			le.PutUint16(b[4:], v.Material)
			copy(b[6:], v.Color[:])
			putFloats(b[10:], v.UV[0][:])
			putFloats(b[18:], v.UV[1][:])
			copy(b[26:], v.Basis[:])
		},
		get: func(b []byte, v *baked.Vertex) {
			v.Basis = [8]byte(b[26:34])
			v.Point, v.Material, v.Color = le.Uint32(b), le.Uint16(b[4:]), [4]uint8(b[6:10])
			v.UV[0][0], v.UV[0][1] = getFloat(b[10:14]), getFloat(b[14:18])
			v.UV[1][0], v.UV[1][1] = getFloat(b[18:22]), getFloat(b[22:26])
		},
	}
	triangleRecord = record[[3]uint32]{
		size: 12,
		put: func(b []byte, t *[3]uint32) {
			for i, v := range t {
				le.PutUint32(b[4*i:], v)
			}
		},
		get: func(b []byte, t *[3]uint32) { t[2], t[1], t[0] = le.Uint32(b[8:12]), le.Uint32(b[4:]), le.Uint32(b) },
	}
	frameRecord = record[baked.Frame]{
		size: 16,
		put: func(b []byte, f *baked.Frame) {
			putFloats(b, []float32{f.Center[0], f.Center[1], f.Center[2], f.Scale})
		},
		get: func(b []byte, f *baked.Frame) {
			getFloats(b, f.Center[:])
			f.Scale = getFloat(b[12:])
		},
	}
	boxRecord = record[baked.Box]{
		size: 7,
		put: func(b []byte, box *baked.Box) {
			for i := range 3 {
				b[i], b[3+i] = byte(box.Min[i]), byte(box.Max[i])
			}
			b[6] = box.Radius
		},
		get: func(b []byte, box *baked.Box) {
			box.Radius = b[6]
			box.Max[2], box.Max[1], box.Max[0] = int8(b[5]), int8(b[4]), int8(b[3])
			box.Min[2], box.Min[1], box.Min[0] = int8(b[2]), int8(b[1]), int8(b[0])
		},
	}
	vectorRecord = record[mgl32.Vec3]{
		size: 12,
		put:  func(b []byte, v *mgl32.Vec3) { putFloats(b, v[:]) },
		get:  func(b []byte, v *mgl32.Vec3) { getFloats(b, v[:]) },
	}
	matrixRecord = record[mgl32.Mat4]{
		size: 64,
		put:  func(b []byte, m *mgl32.Mat4) { putFloats(b, m[:]) },
		get:  func(b []byte, m *mgl32.Mat4) { getFloats(b, m[:]) },
	}
	influenceRecord = record[baked.Point]{
		size: 16,
		put: func(b []byte, p *baked.Point) {
			putShorts(b, p.Bones[firstInfluences:])
			putShorts(b[8:], p.Weights[firstInfluences:])
		},
		get: func(b []byte, p *baked.Point) {
			getShorts(b, p.Bones[firstInfluences:])
			getShorts(b[8:], p.Weights[firstInfluences:])
		},
	}
	offsetRecord = record[pose.Offset]{
		size: 9,
		put: func(b []byte, o *pose.Offset) {
			putShorts(b, []uint16{o.Morph, uint16(o.By[0]), uint16(o.By[1]), uint16(o.By[2])})
			if b[8] = 0; o.Last {
				b[8] = 1
			}
		},
		get: func(b []byte, o *pose.Offset) {
			o.Morph, o.Last = le.Uint16(b), b[8] != 0
			o.By = [3]int16{int16(le.Uint16(b[2:])), int16(le.Uint16(b[4:])), int16(le.Uint16(b[6:]))}
		},
	}
	pointRunRecord = record[baked.Point]{
		size: 4,
		put:  func(b []byte, p *baked.Point) { le.PutUint32(b, p.Morphs) },
		get:  func(b []byte, p *baked.Point) { p.Morphs = le.Uint32(b) },
	}
	vertexRunRecord = record[baked.Vertex]{
		size: 4,
		put:  func(b []byte, v *baked.Vertex) { le.PutUint32(b, v.Morphs) },
		get:  func(b []byte, v *baked.Vertex) { v.Morphs = le.Uint32(b) },
	}
)
