package gltf

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/internal/finite"
)

// accessor reads elements in place. Opening one has checked all of its bounds.
type accessor struct {
	index      int
	component  gltf.ComponentType
	normalized bool
	count      int
	width      int // components in an element
	size       int // bytes in a component

	data   []byte // nil for zeros
	stride int

	sparse       []uint32 // the elements replaced, ascending
	replacements []byte

	decoded []float32 // kept by floats, since any number of channels may share an accessor
	ascends bool      // keyTimes has checked it
}

// The library's own methods for these build a map on each call.
var (
	componentSizes = [...]int{
		gltf.ComponentFloat: 4, gltf.ComponentByte: 1, gltf.ComponentUbyte: 1,
		gltf.ComponentShort: 2, gltf.ComponentUshort: 2, gltf.ComponentUint: 4,
	}
	// Of the matrices only MAT4 has a use in a model, and its columns need no padding.
	typeWidths = [...]int{gltf.AccessorScalar: 1, gltf.AccessorVec2: 2, gltf.AccessorVec3: 3, gltf.AccessorVec4: 4, gltf.AccessorMat4: 16}
)

// freeZeros is how many elements an accessor without data may have in even the
// smallest file. Beyond that it may have one for each byte of the file.
const freeZeros = 1 << 16

// accessor opens an accessor, which must be of one of the given types.
func (im *importer) accessor(index int, kinds ...gltf.AccessorType) *accessor {
	source := element("accessor", im.doc.Accessors, index)
	if !slices.Contains(kinds, source.Type) {
		damaged("accessor %d is %v, where %v is needed", index, source.Type, kinds[0])
	}
	if a := im.accessors[index]; a != nil {
		return a
	}
	defer abort.Wrap("accessor %d", index)
	a := &accessor{
		index: index, component: source.ComponentType, normalized: source.Normalized,
		count: source.Count, width: typeWidths[source.Type], size: componentSizes[source.ComponentType],
	}
	if source.BufferView != nil {
		a.data, a.stride = im.elements(*source.BufferView, source.ByteOffset, a.count, a.width*a.size, true)
	}
	if source.Sparse != nil {
		im.readSparse(a, source.Sparse)
	}
	if source.BufferView == nil && (a.count < 0 || int64(a.count) > max(freeZeros, im.held)) {
		damaged("its count of %d is more than the file can hold", a.count)
	}
	im.accessors[index] = a
	return a
}

// elements returns the bytes of a view that hold count elements, and their stride.
func (im *importer) elements(view, offset, count, size int, strided bool) ([]byte, int) {
	data := im.view(view)
	stride := im.doc.BufferViews[view].ByteStride
	if stride == 0 || !strided {
		stride = size
	}
	if stride < size {
		damaged("buffer view %d has a stride of %d for elements of %d bytes", view, stride, size)
	}
	room := len(data) - offset
	if offset < 0 || room < 0 || count < 0 || count > 0 && (room < size || count-1 > (room-size)/stride) {
		damaged("its count of %d at offset %d is more than the %d bytes of buffer view %d can hold", count, offset, len(data), view)
	}
	return data[offset:], stride
}

func (im *importer) readSparse(a *accessor, s *gltf.Sparse) {
	indices := accessor{component: s.Indices.ComponentType, size: componentSizes[s.Indices.ComponentType]}
	if !indices.unsigned() {
		damaged("its sparse indices are not unsigned integers")
	}
	indices.data, indices.stride = im.elements(s.Indices.BufferView, s.Indices.ByteOffset, s.Count, indices.size, false)
	a.replacements, _ = im.elements(s.Values.BufferView, s.Values.ByteOffset, s.Count, a.width*a.size, false)
	a.sparse = make([]uint32, s.Count)
	for i := range a.sparse {
		v := indices.integer(uint32(i))
		if int64(v) >= int64(a.count) || i > 0 && v <= a.sparse[i-1] {
			damaged("sparse index %d is out of range or out of order", v)
		}
		a.sparse[i] = v
	}
}

func (a *accessor) unsigned() bool {
	return a.component == gltf.ComponentUbyte || a.component == gltf.ComponentUshort || a.component == gltf.ComponentUint
}

var zeroElement [64]byte

func (a *accessor) bytes(i uint32) []byte {
	if len(a.sparse) > 0 {
		if k, ok := slices.BinarySearch(a.sparse, i); ok {
			return a.replacements[k*a.width*a.size:]
		}
	}
	if a.data == nil {
		return zeroElement[:]
	}
	return a.data[int(i)*a.stride:]
}

// integer returns an element of an accessor of unsigned scalars.
func (a *accessor) integer(i uint32) uint32 {
	switch b := a.bytes(i); a.size {
	case 1:
		return uint32(b[0])
	case 2:
		return uint32(binary.LittleEndian.Uint16(b))
	default:
		return binary.LittleEndian.Uint32(b)
	}
}

// read fills the start of dst with an element, which must be finite.
func (a *accessor) read(i uint32, dst []float32) {
	if bad := a.decode(i, dst); bad >= 0 {
		damaged("accessor %d: element %d is %v, not a finite number", a.index, i, dst[bad])
	}
}

func (a *accessor) readWide(i int, dst []float64) {
	var narrow [16]float32
	a.read(uint32(i), narrow[:])
	widen(dst, narrow[:])
}

// decode is read, but stops at a component that is not finite and returns its index. Otherwise it returns -1.
func (a *accessor) decode(i uint32, dst []float32) int {
	b := a.bytes(i)
	for c := range a.width {
		var v, one float32
		switch a.component {
		case gltf.ComponentFloat:
			if dst[c] = math.Float32frombits(binary.LittleEndian.Uint32(b[4*c:])); !finite.All(dst[c]) {
				return c
			}
			continue
		case gltf.ComponentByte:
			v, one = float32(int8(b[c])), math.MaxInt8
		case gltf.ComponentUbyte:
			v, one = float32(b[c]), math.MaxUint8
		case gltf.ComponentShort:
			v, one = float32(int16(binary.LittleEndian.Uint16(b[2*c:]))), math.MaxInt16
		case gltf.ComponentUshort:
			v, one = float32(binary.LittleEndian.Uint16(b[2*c:])), math.MaxUint16
		case gltf.ComponentUint:
			v, one = float32(binary.LittleEndian.Uint32(b[4*c:])), math.MaxUint32
		}
		if a.normalized {
			v = max(v/one, -1)
		}
		dst[c] = v
	}
	return -1
}

// allNaN reports whether no component of an element is a number.
func (a *accessor) allNaN(i uint32) bool {
	for c := range a.width {
		if a.component != gltf.ComponentFloat || !math.IsNaN(float64(math.Float32frombits(binary.LittleEndian.Uint32(a.bytes(i)[4*c:])))) {
			return false
		}
	}
	return true
}

// floats returns all the components of all the elements.
func (a *accessor) floats() []float32 {
	if a.decoded == nil {
		a.decoded = make([]float32, a.count*a.width)
		for i := range a.count {
			a.read(uint32(i), a.decoded[i*a.width:])
		}
	}
	return a.decoded
}

func (a *accessor) keyTimes() []float32 {
	times := a.floats()
	if a.ascends = a.ascends || len(times) > 0 && slices.IsSorted(times); !a.ascends {
		damaged("accessor %d has no key times, or has them out of order", a.index)
	}
	return times
}
