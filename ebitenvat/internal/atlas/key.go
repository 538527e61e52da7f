package atlas

import (
	"math"
	"math/bits"
)

// Key stands for everything that went into it. At 64 bits, two of the million
// or so that a game has at once never meet.
type Key uint64

// With returns the key that also stands for a word.
func (k Key) With(word uint64) Key {
	// The constants are the digits of the golden ratio and of √2.
	hi, lo := bits.Mul64(uint64(k)^word^0x9e3779b97f4a7c15, 0x6a09e667f3bcc909)
	return Key(hi ^ lo)
}

// WithPair is With for two halves of a word.
func (k Key) WithPair(a, b uint32) Key { return k.With(uint64(a)<<32 | uint64(b)) }

// WithFloats is With for the bits of some numbers.
func (k Key) WithFloats(values ...float32) Key {
	for ; len(values) > 1; values = values[2:] {
		k = k.WithPair(math.Float32bits(values[0]), math.Float32bits(values[1]))
	}
	if len(values) == 1 {
		k = k.WithPair(math.Float32bits(values[0]), 0)
	}
	return k
}

// Index maps keys to numbers other than 0. Its zero value is empty. Unlike a Go map,
// it hashes nothing again, and allocates nothing while keys come and go at one size.
type Index struct {
	slots []slot // probed linearly, and at most half full
	count int
}

type slot struct {
	key   Key
	value int32
}

// Get returns the number of a key, or 0.
func (x *Index) Get(key Key) int32 {
	if x.count == 0 {
		return 0
	}
	return x.slots[x.find(key)].value
}

func (x *Index) find(key Key) int {
	mask := len(x.slots) - 1
	i := int(key>>8) & mask
	for x.slots[i].value != 0 && x.slots[i].key != key {
		i = (i + 1) & mask
	}
	return i
}

// Put sets the number of a key.
func (x *Index) Put(key Key, value int32) {
	if 2*x.count >= len(x.slots) {
		old := x.slots
		x.slots = make([]slot, max(2*len(old), 64))
		for _, s := range old {
			if s.value != 0 {
				x.slots[x.find(s.key)] = s
			}
		}
	}
	s := &x.slots[x.find(key)]
	if s.value == 0 {
		x.count++
	}
	*s = slot{key, value}
}

// Delete removes a key.
func (x *Index) Delete(key Key) {
	if x.Get(key) == 0 {
		return
	}
	i, mask := x.find(key), len(x.slots)-1
	x.slots[i], x.count = slot{}, x.count-1
	// The keys after it may have been put there only because its slot was taken.
	for i = (i + 1) & mask; x.slots[i].value != 0; i = (i + 1) & mask {
		s := x.slots[i]
		x.slots[i] = slot{}
		x.slots[x.find(s.key)] = s
	}
}

// Clear removes all keys, and keeps the memory.
func (x *Index) Clear() {
	if x.count > 0 {
		clear(x.slots)
		x.count = 0
	}
}

// Table numbers values from 1 by their keys, and reuses the numbers of those removed.
type Table[T any] struct {
	// Items and Keys are by number. A vacant one's key is 0, and its item stays as it was.
	Items  []T
	Keys   []Key
	index  Index
	vacant []int32
}

// Find returns the number of a key, or 0.
func (t *Table[T]) Find(key Key) int32 { return t.index.Get(key) }

// Has reports whether a number is still that of a key.
func (t *Table[T]) Has(i int32, key Key) bool { return i != 0 && t.Keys[i] == key }

// Add numbers a key that the table lacks. It may move the items.
func (t *Table[T]) Add(key Key) (i int32) {
	if n := len(t.vacant); n > 0 {
		i, t.vacant = t.vacant[n-1], t.vacant[:n-1]
	} else {
		var zero T
		for i = max(int32(len(t.Keys)), 1); len(t.Keys) <= int(i); {
			t.Items, t.Keys = append(t.Items, zero), append(t.Keys, 0)
		}
	}
	t.Keys[i] = key
	t.index.Put(key, i)
	return i
}

// Remove frees a number.
func (t *Table[T]) Remove(i int32) {
	t.index.Delete(t.Keys[i])
	t.Keys[i], t.vacant = 0, append(t.vacant, i)
}
