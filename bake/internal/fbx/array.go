package fbx

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"

	"github.com/klauspost/compress/zlib"

	"github.com/ebitenvat/vat/internal/finite"
)

// The encodings of a binary array.
const (
	plainArray = iota
	zlibArray
)

// maxZlibRatio is the most that deflate can compress anything by.
const maxZlibRatio = 1032

// checkArray refuses an array whose length its stored bytes cannot hold.
func (r *record) checkArray(array []byte) {
	order := r.file.order
	length, encoding := order.Uint32(array[1:]), order.Uint32(array[5:])
	size, stored := uint64(length)*uint64(numberSize(array[0])), uint64(len(array)-arrayHeaderSize)
	switch {
	case encoding > zlibArray:
		r.damaged("the array has unknown encoding %d", encoding)
	case encoding == plainArray && size != stored, size > stored*maxZlibRatio:
		r.damaged("it claims %d values, which its %d bytes cannot hold", length, stored)
	case encoding == zlibArray && r.count == 1:
		r.file.packed = append(r.file.packed, r)
	}
}

// checkUnread inflates the compressed arrays that nothing has used, since damage to one may have reached others.
func (f *file) checkUnread() {
	for _, r := range f.packed {
		if array := r.value(0).bytes; !r.inflated {
			f.spend(r.arrayLength(array), numberSize(array[0]))
			r.inflate(array, func([]byte) {})
		}
	}
}

func (r *record) arrayLength(array []byte) int {
	return int(min(r.file.order.Uint32(array[1:]), math.MaxInt32))
}

// floats returns a record's numbers, all of them finite.
func (r *record) floats() []float64 {
	list := r.rawFloats()
	for i, x := range list {
		if !finite.All(x) {
			r.damaged("value %d is %v, which is not a usable number", i, x)
		}
	}
	return list
}

// rawFloats is floats with NaN and infinity left in.
func (r *record) rawFloats() []float64 {
	return numbers(r, 8, func(x float64) (float64, bool) { return x, true })
}

func (r *record) ints() []int32 {
	return numbers(r, 4, func(x float64) (int32, bool) {
		return int32(x), x >= math.MinInt32 && x <= math.MaxInt32
	})
}

// numbers decodes an array, or the list of scalars that ASCII files and
// version 6 have in its place. size is that of a T.
func numbers[T any](r *record, size int, convert func(float64) (T, bool)) []T {
	if r == nil {
		return nil
	}
	first, length := r.value(0), r.count
	if first.kind == arrayValue {
		length = r.arrayLength(first.bytes)
	}
	r.file.spend(length, size)
	list := make([]T, 0, length)
	add := func(v value) {
		x, ok := convert(v.float)
		if !ok || !v.isNumber() {
			r.damaged("value %d is out of range, or not a number", len(list))
		}
		list = append(list, x)
	}
	if first.kind == arrayValue {
		r.unpack(first.bytes, add)
	} else {
		for _, v := range r.values() {
			add(v)
		}
	}
	return list
}

// unpack passes each element of a binary array to add.
func (r *record) unpack(array []byte, add func(value)) {
	f, code, size := r.file, array[0], numberSize(array[0])
	addAll := func(b []byte) {
		for ; len(b) > 0; b = b[size:] {
			add(binaryNumber(code, b, f.order))
		}
	}
	if f.order.Uint32(array[5:]) == plainArray {
		addAll(array[arrayHeaderSize:])
	} else {
		r.inflate(array, addAll)
	}
}

// inflate passes the bytes of a compressed array to use, in pieces of whole elements.
func (r *record) inflate(array []byte, use func([]byte)) {
	f, stored, length := r.file, array[arrayHeaderSize:], r.arrayLength(array)
	if r.inflated = true; len(stored) == 0 { // checkArray has seen that it claims nothing
		return
	}
	check := func(err error) {
		if err != nil {
			r.damaged("its compressed array of %d values cannot be read: %v", length, err)
		}
	}
	// A file has thousands of small arrays, and a decompressor is costly to make.
	var err error
	if old, ok := f.inflater.(zlib.Resetter); ok {
		err = old.Reset(bytes.NewReader(stored), nil)
	} else {
		f.window = make([]byte, 1<<15)
		f.inflater, err = zlib.NewReader(bytes.NewReader(stored))
	}
	check(err)
	for size := int64(length) * int64(numberSize(array[0])); size > 0; size -= int64(len(f.window)) {
		piece := f.window[:min(size, int64(len(f.window)))]
		if _, err = io.ReadFull(f.inflater, piece); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			err = errors.New("it inflates to less than that")
		}
		check(err)
		use(piece)
	}
	// Reading to the end also verifies the checksum.
	if _, err = io.ReadFull(f.inflater, f.window[:1]); !errors.Is(err, io.EOF) {
		check(cmp.Or(err, errors.New("it inflates to more than that")))
	}
}
