// Package meshopt decodes the buffer views of glTF's EXT_meshopt_compression and
// KHR_meshopt_compression, following the bitstream in their specifications.
package meshopt

import (
	"errors"
	"fmt"
	"math"
)

// Format describes a compressed view, with the names that the extensions use.
type Format struct {
	Mode   string // ATTRIBUTES, TRIANGLES or INDICES
	Filter string // NONE or "", OCTAHEDRAL, QUATERNION, EXPONENTIAL or COLOR
	Count  int    // of elements
	Stride int    // the bytes of one
}

var (
	errShort = errors.New("the compressed data ends too soon")
	errLong  = errors.New("the compressed data has bytes left over")
)

// Decode returns the Count times Stride bytes that src encodes. It refuses a
// count that src is too short for before it allocates.
func Decode(src []byte, f Format) ([]byte, error) {
	if f.Count < 0 || f.Stride <= 0 || f.Count > math.MaxInt/f.Stride {
		return nil, fmt.Errorf("%d elements of %d bytes are out of range", f.Count, f.Stride)
	}
	if len(src) == 0 {
		return nil, errShort
	}
	filter, err := f.filter()
	if err != nil {
		return nil, err
	}
	switch {
	case f.Mode == "ATTRIBUTES" && f.Stride%4 == 0 && f.Stride <= 256:
		dst, err := decodeAttributes(src, f.Count, f.Stride)
		if filter != nil {
			for i := 0; i < len(dst); i += f.Stride {
				filter(dst[i : i+f.Stride])
			}
		}
		return dst, err
	case filter != nil || f.Stride != 2 && f.Stride != 4:
	case f.Mode == "TRIANGLES" && f.Count%3 == 0:
		return decodeTriangles(src, f.Count/3, f.Stride)
	case f.Mode == "INDICES":
		return decodeIndices(src, f.Count, f.Stride)
	}
	return nil, fmt.Errorf("mode %q with filter %q cannot hold %d elements of %d bytes", f.Mode, f.Filter, f.Count, f.Stride)
}

// stream is a reader that gives zeros past its end, and remembers having done so.
type stream struct {
	data  []byte
	short bool
}

var zeros [maxBlockElements]byte

// take returns n bytes, which is at most maxBlockElements.
func (s *stream) take(n int) []byte {
	if n > len(s.data) {
		s.short = true
		return zeros[:n]
	}
	b := s.data[:n]
	s.data = s.data[n:]
	return b
}

func (s *stream) varint() (v uint32) {
	for shift := 0; shift < 35; shift += 7 {
		b := s.take(1)[0]
		v |= uint32(b&0x7f) << shift
		if b < 0x80 {
			break
		}
	}
	return v
}

// finish returns dst if the stream was read exactly to its end.
func (s *stream) finish(dst []byte) ([]byte, error) {
	switch {
	case s.short:
		return nil, errShort
	case len(s.data) > 0:
		return nil, errLong
	}
	return dst, nil
}

func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }

func headerError(b byte) error {
	return fmt.Errorf("the compressed data has the unknown header %#02x", b)
}
