package ktx2

import (
	"errors"

	"github.com/ebitenvat/vat/bake/internal/abort"
)

// bitReader reads from the lowest bit of each byte up. It aborts at the end of its data.
type bitReader struct {
	data  []byte
	bits  uint64
	count uint
}

var errCode = errors.New("it has an invalid code")

// read returns up to 32 bits.
func (r *bitReader) read(n uint) uint {
	for ; r.count < n; r.count += 8 {
		if len(r.data) == 0 {
			abort.If(errCutOff)
		}
		r.bits, r.data = r.bits|uint64(r.data[0])<<r.count, r.data[1:]
	}
	v := r.bits & (1<<n - 1)
	r.bits, r.count = r.bits>>n, r.count-n
	return uint(v)
}

// readChunks returns a number that is stored in chunks of n bits, each with one more bit that says whether another follows.
func (r *bitReader) readChunks(n uint) (v int) {
	const mostBits = 28 // enough for the blocks of any texture
	for shift := uint(0); shift < mostBits; shift += n {
		if v |= int(r.read(n)) << shift; r.read(1) == 0 {
			return v
		}
	}
	abort.If(errCode)
	return 0
}

const longestCode = 16

// huffman is a canonical code, as in RFC 1951.
type huffman struct {
	counts  [longestCode + 1]int // of the codes of each length
	symbols []uint16             // in the order of their codes
}

func newHuffman(lengths []uint8) *huffman {
	h := new(huffman)
	for length := 1; length <= longestCode; length++ {
		for symbol, l := range lengths {
			if int(l) == length {
				h.counts[length]++
				h.symbols = append(h.symbols, uint16(symbol))
			}
		}
	}
	return h
}

func (r *bitReader) readSymbol(h *huffman) int {
	// rank is the place of the bits so far among the codes of their length.
	rank, shorter := 0, 0
	for _, count := range h.counts[1:] {
		if rank = 2*rank + int(r.read(1)); rank < count {
			return int(h.symbols[shorter+rank])
		}
		rank, shorter = rank-count, shorter+count
	}
	abort.If(errCode)
	return 0
}

// lengthOrder is the order in which a table gives the code for its own lengths.
var lengthOrder = [...]int{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16}

// lengthRuns describes the symbols above longestCode, each of which stands for a run of lengths.
var lengthRuns = [...]struct {
	bits, shortest uint
	repeats        bool // the length before; else the run is of zeros
}{{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}}

func (r *bitReader) readHuffman() *huffman {
	total := int(r.read(14))
	if total == 0 {
		return new(huffman)
	}
	var own [len(lengthOrder)]uint8
	given := int(r.read(5))
	if given > len(own) {
		abort.If(errCode)
	}
	for _, symbol := range lengthOrder[:given] {
		own[symbol] = uint8(r.read(3))
	}
	code, lengths := newHuffman(own[:]), make([]uint8, 0, total)
	for len(lengths) < total {
		symbol := r.readSymbol(code)
		if symbol <= longestCode {
			lengths = append(lengths, uint8(symbol))
			continue
		}
		run, length := lengthRuns[symbol-longestCode-1], uint8(0)
		if run.repeats && len(lengths) > 0 {
			length = lengths[len(lengths)-1]
		}
		for range r.read(run.bits) + run.shortest {
			lengths = append(lengths, length)
		}
	}
	if len(lengths) != total {
		abort.If(errCode)
	}
	return newHuffman(lengths)
}
