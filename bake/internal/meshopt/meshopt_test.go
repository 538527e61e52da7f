package meshopt_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/bake/internal/meshopt"
)

type example struct {
	name   string
	format meshopt.Format
	src    []byte
	want   []byte
}

func le(values any) []byte {
	b, err := binary.Append(nil, binary.LittleEndian, values)
	if err != nil {
		panic(err)
	}
	return b
}

// version1 wraps a block of four-byte elements, which start from zero.
func version1(mode byte, block ...byte) []byte {
	return slices.Concat([]byte{0xa1}, block, make([]byte, 23), []byte{mode})
}

// filtered is one element, stored as the baseline with no change from it.
func filtered(filter string, element, want any) example {
	data := le(element)
	return example{
		filter, meshopt.Format{Mode: "ATTRIBUTES", Filter: filter, Count: 1, Stride: len(data)},
		slices.Concat([]byte{0xa0}, make([]byte, 32), data), le(want),
	}
}

// examples are streams worked out from the specification.
func examples() []example {
	attributes := func(count int) meshopt.Format { return meshopt.Format{Mode: "ATTRIBUTES", Count: count, Stride: 4} }
	return []example{
		{
			"two-bit and four-bit deltas, with escapes", attributes(3),
			slices.Concat([]byte{0xa0, 1, 0b10_01_11_00, 0, 0, 0, 20, 2, 0x4f, 0x30, 0, 0, 0, 0, 0, 0, 99, 0, 0}, make([]byte, 28), []byte{5, 100, 7, 8}),
			[]byte{6, 102, 7, 8, 5, 52, 7, 8, 15, 50, 7, 8},
		},
		{"one-bit deltas", attributes(2), version1(0, 0b10_10_01_00, 1, 0b10, 0, 6, 0, 0b01, 0, 1), []byte{0, 255, 0, 0, 3, 255, 0, 0}},
		{"two-byte deltas", attributes(2), version1(1, 0b10_11_11_11, 0x58, 1, 2, 0, 1, 0), le([]int16{300, -1, 299, -1})},
		{"rotated XOR", attributes(2), version1(0x42, 0b10_10_10_11, 0x12, 0x10), le([]uint32{0x20000001, 0x20000000})},
		{
			"indices on two baselines", meshopt.Format{Mode: "INDICES", Count: 4, Stride: 4},
			[]byte{0xd1, 5 << 2, 0x91, 0x03, 1 << 1, 1<<2 | 1, 0, 0, 0, 0}, le([]uint32{5, 100, 4, 101}),
		},
		{
			"triangles of every kind", meshopt.Format{Mode: "TRIANGLES", Count: 21, Stride: 2},
			slices.Concat([]byte{0xe1, 0xf0, 0x10, 0x03, 0x0f, 0x0e, 0xff, 0xfe}, []byte{20, 0x2f, 2, 5, 0}, make([]byte, 16)),
			le([]uint16{0, 1, 2, 2, 1, 3, 2, 3, 0, 2, 0, 10, 2, 10, 11, 12, 10, 9, 0, 1, 2}),
		},
		filtered("OCTAHEDRAL", []int8{127, 0, 127, -1}, []int8{127, 0, 0, -1}),
		filtered("OCTAHEDRAL", []int16{-511, 511, 511, 9}, []int16{0, 0, -32767, 9}),
		filtered("QUATERNION", []int16{0, -2047, 0, 2044 | 1}, []int16{0, 23170, 0, -23170}),
		filtered("EXPONENTIAL", []uint32{0xfe000005, 0x03ffffff}, []float32{1.25, -8}),
		filtered("COLOR", []byte{100, 20, 0xf6, 0xff}, []byte{130, 90, 90, 255}),
		filtered("COLOR", []uint16{3, 0, 0, 2}, []uint16{65535, 65535, 65535, 0}),
	}
}

func TestDecodesEveryModeAndFilter(t *testing.T) {
	for _, e := range examples() {
		if got, err := meshopt.Decode(e.src, e.format); err != nil || !bytes.Equal(got, e.want) {
			t.Errorf("%s: got %v, %v; want %v", e.name, got, err, e.want)
		}
	}
}

func TestRefusesAStreamOfTheWrongLength(t *testing.T) {
	for _, e := range examples() {
		for _, src := range [][]byte{nil, e.src[:1], slices.Concat(e.src, make([]byte, 64))} {
			if _, err := meshopt.Decode(src, e.format); err == nil {
				t.Errorf("%s: %d bytes in place of %d were accepted", e.name, len(src), len(e.src))
			}
		}
	}
}

func TestRefusesAHugeCountBeforeAllocating(t *testing.T) {
	for _, e := range examples() {
		e.format.Count = 3 << 25
		var err error
		if n := testing.AllocsPerRun(1, func() { _, err = meshopt.Decode(e.src, e.format) }); n > 0 || err == nil || !strings.Contains(err.Error(), "too soon") {
			t.Errorf("%s: %v allocations, error %v", e.name, n, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	modes, filters := []string{"ATTRIBUTES", "TRIANGLES", "INDICES"}, []string{"", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"}
	for _, e := range examples() {
		f.Add(e.src, uint8(slices.Index(modes, e.format.Mode)), uint8(slices.Index(filters, e.format.Filter)), e.format.Count, e.format.Stride)
	}
	f.Fuzz(func(t *testing.T, src []byte, mode, filter uint8, count, stride int) {
		format := meshopt.Format{Mode: modes[mode%3], Filter: filters[filter%5], Count: count, Stride: stride}
		if got, err := meshopt.Decode(src, format); err == nil && len(got) != count*stride {
			t.Errorf("%d bytes for %+v", len(got), format)
		}
	})
}
