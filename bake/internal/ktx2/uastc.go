package ktx2

import (
	"bytes"
	"image"
	"io"
	"math/bits"

	"github.com/klauspost/compress/zstd"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

const blockBytes = 16

func decodeUASTC(f *file) *image.NRGBA {
	blocks := blocksOf(f.size())
	size := uint64(blocks.X) * uint64(blocks.Y) * blockBytes
	var source io.Reader = bytes.NewReader(f.level)
	switch {
	case f.Scheme == schemeNone && f.LevelLength != size, f.Scheme == schemeZstandard && f.LevelUnpackedLength != size:
		abort.Errorf("its data does not fit its size")
	case f.Scheme == schemeZstandard:
		const usualWindow = 8 << 20 // which RFC 8878 asks every decoder to allow
		unpacker, err := zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(max(2*size, usualWindow)))
		abort.If(err)
		defer unpacker.Close()
		source = unpacker
	}
	img, row := image.NewNRGBA(image.Rectangle{Max: f.size()}), make([]byte, blocks.X*blockBytes)
	for y := range blocks.Y {
		_, err := io.ReadFull(source, row)
		abort.If(err)
		for x := range blocks.X {
			var b block
			b.decode(row[x*blockBytes:][:blockBytes])
			eachTexel(img, image.Pt(x, y), func(texel int, pixel []byte) { copy(pixel, b[texel][:]) })
		}
	}
	return img
}

// modeOf finds a mode by a block's first 7 bits.
var modeOf = func() (table [128]*mode) {
	for i := range modes {
		for first := modes[i].code; first < 128; first += 1 << modes[i].codeBits {
			table[first] = &modes[i]
		}
	}
	return table
}()

func (b *block) decode(data []byte) {
	m, r := modeOf[data[0]&127], bitReader{data: data}
	if m == nil {
		abort.If(errCode)
	}
	if r.read(m.codeBits + m.hintBits); m == &modes[solidMode] {
		color := [4]byte{byte(r.read(8)), byte(r.read(8)), byte(r.read(8)), byte(r.read(8))}
		for texel := range b {
			b[texel] = color
		}
		return
	}
	pattern := oneSubset
	if m.patterns != nil {
		index := int(r.read(uint(bits.Len(uint(len(m.patterns))))))
		if index >= len(m.patterns) {
			abort.If(errCode)
		}
		pattern = m.patterns[index]
	}
	apart := 3 // the channel with weights of its own
	if m.dualPlane && m.channels > 2 {
		apart = int(r.read(2))
	}
	endpoints := m.readEndpoints(&r)
	var seen [3]bool
	for texel := range b {
		// The first weight of each subset lacks its highest bit, which is 0.
		subset, n := pattern[texel]-'0', m.weightBits
		if !seen[subset] {
			seen[subset], n = true, n-1
		}
		w := weights[m.weightBits][r.read(n)]
		shares := [4]uint{w, w, w, w}
		if m.dualPlane {
			shares[apart] = weights[m.weightBits][r.read(n)]
		}
		for channel, ends := range endpoints[subset] {
			b[texel][channel] = byte(((ends[0]*(64-shares[channel])+ends[1]*shares[channel])*257 + 32) >> 14)
		}
	}
}

// readEndpoints returns both ends of each channel of each subset, from 0 to 255.
func (m *mode) readEndpoints(r *bitReader) (endpoints [3][4][2]uint) {
	var digits [3 * 3 * 2]uint
	count := 2 * m.channels * m.subsets
	// The further digits come first, packed five trits or three quints to a number.
	for i := 0; i < count && m.radix > 0; {
		n, values := 0, uint(1)
		for ; i+n < count && values*m.radix <= 256; n++ {
			values *= m.radix
		}
		for packed := r.read(uint(bits.Len(values - 1))); n > 0; i, n = i+1, n-1 {
			digits[i], packed = packed%m.radix, packed/m.radix
		}
	}
	for i, digit := range digits[:count] {
		endpoints[i/2/m.channels][i/2%m.channels][i%2] = m.unquantize(digit, r.read(m.endpointBits))
	}
	for subset, e := range endpoints[:m.subsets] {
		switch m.channels {
		case 2:
			endpoints[subset] = [4][2]uint{e[0], e[0], e[0], e[1]}
		case 3:
			endpoints[subset][3] = [2]uint{255, 255}
		}
	}
	return endpoints
}

// unquantize is ASTC's "Endpoint Unquantization", for the five ranges with a further digit that UASTC uses.
func (m *mode) unquantize(digit, low uint) uint {
	if m.radix == 0 {
		v := low << (8 - m.endpointBits)
		return v | v>>m.endpointBits
	}
	var v uint
	switch x := low >> 1; m.endpointBits {
	case 2:
		v = digit*93 + x*0b100010110
	case 3:
		v = digit*26 + (x<<7 | x<<1 | x>>1)
	case 4:
		v = digit*22 + (x<<6 | x)
	case 5:
		v = digit*6 + (x<<5 | x>>3)
	default:
		v = digit*5 + (x<<4 | x>>4)
	}
	if low&1 == 1 { // the upper half mirrors the lower
		return 255 - v>>2
	}
	return v >> 2
}
