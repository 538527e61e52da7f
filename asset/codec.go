package asset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// codec writes values to a section or reads them from one, so that a layout is
// described once for both. After an error it reads zeros.
type codec struct {
	version uint32 // of the file
	reading bool
	buf     []byte // what is written, or what is left to read
	err     error
}

func (c *codec) fail(err error) {
	if c.err == nil {
		c.err = err
	}
	c.buf = nil
}

// next returns the n bytes to fill in or to read.
func (c *codec) next(n int) []byte {
	if !c.reading {
		c.buf = slices.Grow(c.buf, n)[:len(c.buf)+n]
		return c.buf[len(c.buf)-n:]
	}
	if n > len(c.buf) {
		c.fail(errors.New("it ends too soon"))
		return make([]byte, n)
	}
	b := c.buf[:n]
	c.buf = c.buf[n:]
	return b
}

// fields codes each field in turn. A field is a pointer, or a slice of an array's elements.
// An int is 32 bits, a string or a slice begins with its count, and the rest is as in package binary.
func (c *codec) fields(fields ...any) {
	for _, field := range fields {
		switch v := field.(type) {
		case *int:
			c.int(v)
		case *string:
			c.string(v)
		case *[]string:
			list(c, v, (*codec).string)
		case *[]uint16:
			numbers(c, v)
		case *[]float32:
			numbers(c, v)
		case *[]float64:
			numbers(c, v)
		default:
			convert := binary.Encode
			if c.reading {
				convert = binary.Decode
			}
			_, _ = convert(c.next(binary.Size(v)), le, v) // next gives all the room that it needs
		}
	}
}

// since is fields for what a version of the format added.
func (c *codec) since(version uint32, fields ...any) {
	if c.version >= version {
		c.fields(fields...)
	}
}

func (c *codec) int(v *int) {
	if b := c.next(4); c.reading {
		*v = int(int32(le.Uint32(b)))
	} else {
		le.PutUint32(b, uint32(*v))
	}
}

func (c *codec) string(v *string) {
	if b := c.next(c.count(len(*v), 1)); c.reading {
		*v = string(b)
	} else {
		copy(b, *v)
	}
}

// count writes n, or reads the number of some items of at least size bytes each.
func (c *codec) count(n, size int) int {
	if c.int(&n); c.reading && (n < 0 || n > len(c.buf)/size) {
		c.fail(fmt.Errorf("it is too short for the %d items that it claims", uint32(n)))
		return 0
	}
	return n
}

// list is a count and then the items.
func list[T any](c *codec, items *[]T, item func(*codec, *T)) {
	n := c.count(len(*items), 4)
	if c.reading && n > 0 {
		// An item may be larger in memory than in the file, so the list grows only as items are read.
		*items = make([]T, 0, min(n, 128))
	}
	for i := 0; i < n && c.err == nil; i++ {
		if c.reading {
			var zero T
			*items = append(*items, zero)
		}
		item(c, &(*items)[i])
	}
}

// numbers is list for items that package binary converts all at once.
func numbers[T uint16 | float32 | float64](c *codec, items *[]T) {
	c.fields(counted(c, items, binary.Size(T(0))))
}

// counted codes the number of some items of one size, and on reading makes room for them.
func counted[T any](c *codec, items *[]T, size int) []T {
	if n := c.count(len(*items), size); c.reading && n > 0 {
		*items = make([]T, n)
	}
	return *items
}

// present codes whether there is a value, which the caller then codes. On reading, it makes room for that.
func present[T any](c *codec, v **T) bool {
	is := *v != nil
	if c.fields(&is); is && c.reading {
		*v = new(T)
	}
	return is
}

// record is the layout of an item of fixed size, of which there may be millions.
type record[T any] struct {
	size     int
	put, get func([]byte, *T)
}

func (r *record[T]) list(c *codec, items *[]T) { r.each(c, counted(c, items, r.size)) }

// each is a record for every item, without their count.
func (r *record[T]) each(c *codec, items []T) {
	b, convert := c.next(len(items)*r.size), r.put
	if c.reading {
		convert = r.get
	}
	for i := range items {
		convert(b[i*r.size:], &items[i])
	}
}

func getFloat(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) }

func getFloats(b []byte, v []float32) {
	for i := range v {
		v[i] = getFloat(b[4*i:])
	}
}

func putFloats(b []byte, v []float32) {
	for i, x := range v {
		le.PutUint32(b[4*i:], math.Float32bits(x))
	}
}

func getShorts(b []byte, v []uint16) {
	for i := range v {
		v[i] = le.Uint16(b[2*i:])
	}
}

func putShorts(b []byte, v []uint16) {
	for i, x := range v {
		le.PutUint16(b[2*i:], x)
	}
}
