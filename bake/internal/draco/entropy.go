package draco

import "slices"

// coder is the state of an asymmetric numeral system (ANS), which reads its bytes from the last.
type coder struct {
	data        []byte
	state, base uint32
}

// coder reads a length and that many bytes. The last few are the first state.
func (r *reader) coder(base uint32) coder {
	data := r.bytes(r.count())
	if len(data) == 0 || int(data[len(data)-1]>>6) >= len(data) {
		damaged("an entropy coder has no state")
	}
	size := 1 + int(data[len(data)-1]>>6)
	state := uint32(littleEndian(data[len(data)-size:])) & (1<<(8*size-2) - 1)
	return coder{data: data[:len(data)-size], state: base + state, base: base}
}

func (c *coder) refill() {
	for c.state < c.base && len(c.data) > 0 {
		last := len(c.data) - 1
		c.state, c.data = c.state<<8|uint32(c.data[last]), c.data[:last]
	}
}

// flags is a stream of bits with one probability.
type flags struct {
	coder
	one uint32 // the chance of a 1, in 256ths
}

func (r *reader) flags() *flags {
	const base = 4096
	one := 256 - uint32(r.byte())
	return &flags{r.coder(base), one}
}

func (f *flags) next() bool {
	f.refill()
	ones, rest := f.state/256*f.one, f.state%256
	if rest < f.one {
		f.state = ones + rest
		return true
	}
	f.state -= ones + f.one
	return false
}

// alphabet is a stream of symbols, each with its own probability.
type alphabet struct {
	coder
	precision int // the probabilities add up to 1<<precision
	// Symbol i of those that occur takes the slots from starts[i] to starts[i+1]. They are
	// searched, since a few bytes can ask for a table of a million slots.
	symbols, starts []uint32
}

// alphabet takes the number of bits that would tell its symbols apart.
func (r *reader) alphabet(bits int) *alphabet {
	const gap = 3 // in place of a count of further bytes: symbols that do not occur
	a := &alphabet{precision: min(max(3*bits/2, 12), 20), starts: []uint32{0}}
	var total uint32
	for symbol, count := int64(0), int64(r.count()); symbol < count && total <= 1<<a.precision; symbol++ {
		first := r.byte()
		if first&3 == gap {
			symbol += int64(first >> 2)
		} else if slots := uint32(first>>2) | uint32(r.fixed(int(first&3)))<<6; slots > 0 {
			total += slots
			a.symbols, a.starts = append(a.symbols, uint32(symbol)), append(a.starts, total)
		}
	}
	if total != 1<<a.precision {
		damaged("its probabilities do not add up")
	}
	a.coder = r.coder(4 << a.precision)
	return a
}

func (a *alphabet) next() uint32 {
	a.refill()
	slot := a.state & (1<<a.precision - 1)
	i, _ := slices.BinarySearch(a.starts[1:len(a.symbols)], slot+1) // the first that ends after slot
	a.state = (a.state>>a.precision)*(a.starts[i+1]-a.starts[i]) + slot - a.starts[i]
	return a.symbols[i]
}

// symbols reads count groups of numbers.
func (r *reader) symbols(count, group int) []uint32 {
	const tagged, raw, tagBits, mostBits = 0, 1, 5, 18
	if r.limits.Spend(count, 4*group); count == 0 {
		return nil
	}
	scheme, bits := r.byte(), tagBits
	if scheme == raw {
		bits = int(r.byte())
	}
	if scheme > raw || bits < 1 || bits > mostBits {
		damaged("symbol scheme %d, of %d bits", scheme, bits)
	}
	a := r.alphabet(bits)
	values := make([]uint32, count*group)
	if scheme == tagged {
		return r.tagged(a, values, group)
	}
	for i := range values {
		values[i] = a.next()
	}
	return values
}

// tagged fills values with plain bits, given the length of each group's.
func (r *reader) tagged(lengths *alphabet, values []uint32, group int) []uint32 {
	bits := bitReader{data: r.data}
	for i := 0; i < len(values); i += group {
		length := lengths.next()
		if length > 32 {
			damaged("a number has %d bits", length)
		}
		for k := range group {
			values[i+k] = bits.read(int(length))
		}
	}
	r.skip(&bits)
	return values
}
