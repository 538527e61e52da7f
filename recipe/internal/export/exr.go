package export

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/ebitenvat/vat/bake"
)

const (
	magic      = 20000630
	version    = 2
	floatPixel = 2
	pixelBytes = 16
)

var le = binary.LittleEndian

// channels are in the alphabetical order that the format requires.
const channels = "ABGR"

// size returns that of the image: a row for each frame, and in it a pixel for each column of each bone's matrix.
func size(s *bake.Skeleton) (width, height int) {
	return 4 * len(s.Bones), len(s.Matrices) / max(len(s.Bones), 1)
}

// WriteEXR writes the matrices as one part of scan lines, with RGBA channels of
// 32-bit floats. They are not compressed, which every reader supports.
func WriteEXR(w io.Writer, s *bake.Skeleton) error {
	width, height := size(s)
	if width < 1 || height < 1 || width > math.MaxInt32/pixelBytes-1 {
		return fmt.Errorf("an EXR image cannot be %dx%d", width, height)
	}
	// The writer remembers its first error for Flush.
	out := bufio.NewWriter(w)
	head := header(width, height)
	line := make([]byte, 8+pixelBytes*width)
	first := uint64(len(head)) + 8*uint64(height)
	for y := range uint64(height) {
		head = le.AppendUint64(head, first+y*uint64(len(line)))
	}
	_, _ = out.Write(head)

	le.PutUint32(line[4:], uint32(pixelBytes*width))
	for y := range height {
		le.PutUint32(line, uint32(y))
		for x := range width {
			for c, value := range s.Matrices[y*len(s.Bones)+x/4].Col(x % 4) {
				le.PutUint32(line[8+4*((3-c)*width+x):], math.Float32bits(value))
			}
		}
		_, _ = out.Write(line)
	}
	return out.Flush()
}

func header(width, height int) []byte {
	var list []byte
	for _, name := range []byte(channels) {
		// After the type come the pLinear flag with its padding, and the sampling in x and y.
		list = append(append(list, name, 0), words(floatPixel, 0, 1, 1)...)
	}
	window, one := words(0, 0, uint32(width-1), uint32(height-1)), words(math.Float32bits(1))

	b := words(magic, version)
	for _, a := range []struct {
		name, kind string
		value      []byte
	}{
		{"channels", "chlist", append(list, 0)},
		{"compression", "compression", []byte{0}},
		{"dataWindow", "box2i", window},
		{"displayWindow", "box2i", window},
		{"lineOrder", "lineOrder", []byte{0}},
		{"pixelAspectRatio", "float", one},
		{"screenWindowCenter", "v2f", words(0, 0)},
		{"screenWindowWidth", "float", one},
	} {
		b = append(b, a.name+"\x00"+a.kind+"\x00"...)
		b = append(le.AppendUint32(b, uint32(len(a.value))), a.value...)
	}
	return append(b, 0)
}

func words(values ...uint32) (b []byte) {
	for _, v := range values {
		b = le.AppendUint32(b, v)
	}
	return b
}
