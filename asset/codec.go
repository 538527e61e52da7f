package asset

import (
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

func enum[T ~uint8](c *codec, v *T) {
	if b := c.next(1); c.reading {
		*v = T(b[0])
	} else {
		b[0] = byte(*v)
	}
}

func (c *codec) bool(v *bool) {
	var b uint8
	if *v {
		b = 1
	}
	if enum(c, &b); c.reading {
		*v = b != 0
	}
}

func (c *codec) int(v *int) {
	if b := c.next(4); c.reading {
		*v = int(int32(le.Uint32(b)))
	} else {
		le.PutUint32(b, uint32(*v))
	}
}

func (c *codec) float32(v *float32) {
	if b := c.next(4); c.reading {
		*v = getFloat(b)
	} else {
		le.PutUint32(b, math.Float32bits(*v))
	}
}

func (c *codec) float32s(v []float32) {
	if b := c.next(4 * len(v)); c.reading {
		getFloats(b, v)
	} else {
		putFloats(b, v)
	}
}

func (c *codec) float64(v *float64) {
	if b := c.next(8); c.reading {
		*v = math.Float64frombits(le.Uint64(b))
	} else {
		le.PutUint64(b, math.Float64bits(*v))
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

// optional is a bool and then, if it is true, the value.
func optional[T any](c *codec, v **T, value func(*codec, *T)) {
	present := *v != nil
	if c.bool(&present); present {
		if c.reading {
			*v = new(T)
		}
		value(c, *v)
	}
}

// record is the layout of an item of fixed size, of which there may be millions.
type record[T any] struct {
	size     int
	put, get func([]byte, *T)
}

func (r *record[T]) list(c *codec, items *[]T) {
	if n := c.count(len(*items), r.size); c.reading && n > 0 {
		*items = make([]T, n)
	}
	r.each(c, *items)
}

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
