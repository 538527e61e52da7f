package meshopt

import (
	"encoding/binary"
	"errors"
)

func appendIndex(dst []byte, index uint32, stride int) []byte {
	if stride == 2 {
		return binary.LittleEndian.AppendUint16(dst, uint16(index))
	}
	return binary.LittleEndian.AppendUint32(dst, index)
}

func decodeIndices(src []byte, count, stride int) ([]byte, error) {
	const tail = 4
	if src[0] != 0xd1 {
		return nil, headerError(src[0])
	}
	if len(src)-1-tail < count {
		return nil, errShort
	}
	s, dst := stream{data: src[1 : len(src)-tail]}, make([]byte, 0, count*stride)
	var baselines [2]uint32
	for range count {
		v := s.varint()
		baselines[v&1] += unzigzag(v >> 1)
		dst = appendIndex(dst, baselines[v&1], stride)
	}
	return s.finish(dst)
}

// recent remembers the last 16 values pushed.
type recent[T uint32 | [2]uint32] struct {
	values   [16]T
	pushed   int
	overread bool
}

func (r *recent[T]) push(v T) {
	r.values[r.pushed&15] = v
	r.pushed++
}

func (r *recent[T]) at(age byte) T {
	r.overread = r.overread || int(age) >= r.pushed
	return r.values[(r.pushed-1-int(age))&15]
}

type triangleDecoder struct {
	stream
	table      []byte
	next, last uint32
	edges      recent[[2]uint32]
	vertices   recent[uint32]
}

func decodeTriangles(src []byte, triangles, stride int) ([]byte, error) {
	const tail = 16
	if src[0] != 0xe1 {
		return nil, headerError(src[0])
	}
	if len(src)-1-tail < triangles {
		return nil, errShort
	}
	d := triangleDecoder{stream: stream{data: src[1+triangles : len(src)-tail]}, table: src[len(src)-tail:]}
	dst := make([]byte, 0, 3*triangles*stride)
	for _, code := range src[1 : 1+triangles] {
		var t [3]uint32
		if code < 0xf0 {
			t = d.onEdge(code)
		} else {
			t = d.apart(code)
			d.edges.push([2]uint32{t[1], t[0]})
		}
		d.edges.push([2]uint32{t[2], t[1]})
		d.edges.push([2]uint32{t[0], t[2]})
		for _, index := range t {
			dst = appendIndex(dst, index, stride)
		}
	}
	if d.edges.overread || d.vertices.overread {
		return nil, errors.New("a compressed triangle refers to one before the first")
	}
	return d.finish(dst)
}

// onEdge decodes a triangle that shares an edge with a recent one.
func (d *triangleDecoder) onEdge(code byte) [3]uint32 {
	edge := d.edges.at(code >> 4)
	var c uint32
	switch low := code & 15; low {
	case 0, 15:
		c = d.corner(low)
	case 13:
		d.last--
		c = d.last
	case 14:
		d.last++
		c = d.last
	default:
		return [3]uint32{edge[0], edge[1], d.vertices.at(low)}
	}
	d.vertices.push(c)
	return [3]uint32{edge[0], edge[1], c}
}

// apart decodes a triangle that shares none.
func (d *triangleDecoder) apart(code byte) (t [3]uint32) {
	first, others := byte(0), d.table[code&15]
	if code >= 0xfe {
		if others = d.take(1)[0]; others == 0 {
			d.next = 0
		}
		first = 15 * (code & 1)
	}
	sources := [3]byte{first, others >> 4, others & 15}
	for i, source := range sources {
		t[i] = d.corner(source)
	}
	for i, source := range sources {
		if source == 0 || source == 15 {
			d.vertices.push(t[i])
		}
	}
	return t
}

// corner returns the next new vertex for 0, an explicit one for 15, and
// otherwise a recent one.
func (d *triangleDecoder) corner(source byte) uint32 {
	switch source {
	case 0:
		d.next++
		return d.next - 1
	case 15:
		d.last += unzigzag(d.varint())
		return d.last
	}
	return d.vertices.at(source - 1)
}
