package draco

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

// reader holds the data that is still to be read.
type reader struct {
	data   []byte
	limits Limits
}

// damaged aborts the decoding.
func damaged(format string, args ...any) {
	abort.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// triangles reads their number, and checks it.
func (r *reader) triangles() int {
	n := r.count()
	r.limits.Triangles(n)
	if n > math.MaxInt32/3 {
		damaged("%d triangles", n)
	}
	return n
}

func (r *reader) bytes(n int) []byte {
	if n > len(r.data) {
		damaged("it ends early")
	}
	b := r.data[:n]
	r.data = r.data[n:]
	return b
}

// fixed reads a little-endian number of some bytes.
func (r *reader) fixed(size int) uint64 { return littleEndian(r.bytes(size)) }

func littleEndian(b []byte) (n uint64) {
	for i, x := range b {
		n |= uint64(x) << (8 * i)
	}
	return n
}

func (r *reader) byte() byte       { return byte(r.fixed(1)) }
func (r *reader) int32() int32     { return int32(r.fixed(4)) }
func (r *reader) float32() float32 { return math.Float32frombits(uint32(r.fixed(4))) }

// count reads a number of variable length, which fits an int32.
func (r *reader) count() int {
	n, size := binary.Uvarint(r.data)
	if size == 0 {
		damaged("it ends early")
	}
	if size < 0 || n > math.MaxInt32 {
		damaged("a count is out of range")
	}
	r.data = r.data[size:]
	return int(n)
}

// bitReader takes the lowest bit of a byte first. Past the end, it gives zeros.
type bitReader struct {
	data []byte
	at   int64
}

// read takes up to 32 bits.
func (b *bitReader) read(bits int) uint32 {
	rest := b.data[min(b.at/8, int64(len(b.data))):]
	n := littleEndian(rest[:min(len(rest), 5)]) >> (b.at % 8)
	b.at += int64(bits)
	return uint32(n & (1<<bits - 1))
}

// skip passes over what b, which began where r is, has read, up to a whole byte.
func (r *reader) skip(b *bitReader) { r.bytes(int(min((b.at+7)/8, math.MaxInt32))) }
