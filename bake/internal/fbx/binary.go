package fbx

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
)

// A binary file begins with this, a byte for the byte order, and the version.
const (
	binaryMagic      = "Kaydara FBX Binary  \x00\x1a"
	binaryHeaderSize = len(binaryMagic) + 5
	// An array has a type code, then its length, encoding and stored size.
	arrayHeaderSize = 13
)

// isBinary looks at less than the magic, so that a mangled file is still named an FBX.
func isBinary(data []byte) bool { return bytes.HasPrefix(data, []byte(binaryMagic[:11])) }

func (f *file) parseBinary() {
	if len(f.data) < binaryHeaderSize {
		f.cutOff()
	}
	if !bytes.HasPrefix(f.data, []byte(binaryMagic)) {
		f.damagedAt(0, "the header is wrong")
	}
	f.order = binary.LittleEndian
	if f.data[len(binaryMagic)] != 0 {
		f.order = binary.BigEndian
	}
	f.version = int(min(f.order.Uint32(f.data[len(binaryMagic)+1:]), math.MaxInt32))
	f.checkVersion()
	if !f.binaryChildren(f.root, binaryHeaderSize, len(f.data), 1) {
		f.cutOff()
	}
}

// binaryChildren reads the records from at to end, and reports whether it met
// the empty record that closes a list.
func (f *file) binaryChildren(parent *record, at, end, depth int) bool {
	width := 4
	if f.version >= 7500 {
		width = 8
	}
	field := func(i int) uint64 {
		if width == 4 {
			return uint64(f.order.Uint32(f.data[at+4*i:]))
		}
		return f.order.Uint64(f.data[at+8*i:])
	}
	// Maya sometimes writes 0 as a record's end. The records after it are read as its
	// siblings. If a list then closes too soon, they were its children.
	var endless []int
	for end-at > 3*width {
		f.checkDepth(depth, at)
		f.spend(1, recordCost)
		next, count, size := field(0), field(1), field(2)
		nameAt := at + 3*width + 1
		valuesAt := nameAt + int(f.data[nameAt-1])
		if next == 0 && valuesAt > nameAt && size <= uint64(end) {
			next, endless = uint64(valuesAt)+size, append(endless, len(parent.children))
		}
		switch last := len(endless) - 1; {
		case next == 0 && valuesAt == nameAt:
			// The file's own list is followed by a footer, but its records that have children have no values.
			for depth == 1 && last >= 0 && parent.children[endless[last]].count > 0 {
				last--
			}
			if last < 0 || nameAt == end {
				return true
			}
			owner := endless[last]
			parent.children[owner].children = slices.Clone(parent.children[owner+1:])
			parent.children, endless, at = parent.children[:owner+1], endless[:last], nameAt
			continue
		case next > uint64(end) && depth == 1:
			return false
		case next > uint64(end) || next < uint64(valuesAt) || size > next-uint64(valuesAt) || count > size:
			f.damagedAt(at, "a record claims more than it has room for")
		}
		childrenAt := valuesAt + int(size)
		r := &record{
			file: f, offset: at, name: f.data[nameAt:valuesAt],
			encoded: f.data[valuesAt:childrenAt], count: int(count),
		}
		r.checkBinaryValues()
		parent.children = append(parent.children, r)
		f.binaryChildren(r, childrenAt, int(next), depth+1)
		at = int(next)
	}
	return false
}

func (r *record) checkBinaryValues() {
	rest := r.encoded
	for i := range r.count {
		v, size := binaryValue(rest, r.file.order)
		if size == 0 {
			r.damaged("value %d is of no known type, or longer than its record", i)
		}
		if v.kind == arrayValue {
			r.checkArray(v.bytes)
		}
		rest = rest[size:]
	}
}

// numberSize returns the size of a scalar by its type code, or of an array's
// element by the same code in lower case.
func numberSize(code byte) int {
	switch code {
	case 'B', 'b', 'C', 'c', 'Z':
		return 1
	case 'Y':
		return 2
	case 'I', 'i', 'F', 'f':
		return 4
	case 'L', 'l', 'D', 'd':
		return 8
	}
	return 0
}

// binaryValue decodes the first value in b. Its size is 0 if there is no whole value.
func binaryValue(b []byte, order binary.ByteOrder) (v value, size int) {
	if len(b) == 0 {
		return value{}, 0
	}
	// Text and arrays have a header that ends with the size of what follows.
	sized := func(header int) int {
		if len(b) < header || uint64(order.Uint32(b[header-4:])) > uint64(len(b)-header) {
			return 0
		}
		return header + int(order.Uint32(b[header-4:]))
	}
	switch code, n := b[0], numberSize(b[0]); {
	case code == 'S' || code == 'R':
		if size = sized(5); size > 0 {
			return value{kind: textValue, bytes: b[5:size]}, size
		}
	case n > 0 && code >= 'a':
		size = sized(arrayHeaderSize)
		return value{kind: arrayValue, bytes: b[:size]}, size
	case n > 0 && n < len(b):
		return binaryNumber(code, b[1:], order), 1 + n
	}
	return value{}, 0
}

func binaryNumber(code byte, b []byte, order binary.ByteOrder) value {
	switch code {
	case 'D', 'd':
		return float(math.Float64frombits(order.Uint64(b)))
	case 'F', 'f':
		return float(float64(math.Float32frombits(order.Uint32(b))))
	case 'L', 'l':
		return integer(int64(order.Uint64(b)))
	case 'I', 'i':
		return integer(int64(int32(order.Uint32(b))))
	case 'Y':
		return integer(int64(int16(order.Uint16(b))))
	case 'C':
		return letter(b[0])
	}
	return integer(int64(b[0]))
}
