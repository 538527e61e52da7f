package draco

import (
	"iter"
	"slices"
)

// corner is three times a triangle, plus 0, 1 or 2.
type corner int32

// none lies beyond a border. It is its own neighbor in every direction.
const none corner = -1

func (c corner) next() corner {
	switch {
	case c == none:
		return none
	case c%3 == 2:
		return c - 2
	}
	return c + 1
}

func (c corner) previous() corner {
	switch {
	case c == none:
		return none
	case c%3 == 0:
		return c + 2
	}
	return c - 1
}

// table is a corner table. A vertex is one fan of corners, which is open on a border.
type table struct {
	opposites []corner // of each corner, across the edge that it faces; always mutual
	vertices  []int32  // of each corner
	first     []corner // of each vertex: its leftmost corner if it has one; none if it is unused
}

// tableBytes is about what a table and an order through it take for a triangle.
const tableBytes = 40

func (t *table) opposite(c corner) corner {
	if c == none {
		return none
	}
	return t.opposites[c]
}

// swingLeft and swingRight return the next corner of the same vertex.
func (t *table) swingLeft(c corner) corner  { return t.opposite(c.next()).next() }
func (t *table) swingRight(c corner) corner { return t.opposite(c.previous()).previous() }

func (t *table) onBorder(vertex int32) bool { return t.swingLeft(t.first[vertex]) == none }

// rightward yields start and the corners to its right, until a border or start again.
func (t *table) rightward(start corner) iter.Seq[corner] {
	return func(yield func(corner) bool) {
		for c := start; c != none && yield(c); {
			if c = t.swingRight(c); c == start {
				return
			}
		}
	}
}

// around yields all the corners of a vertex: start, those to its left, and then any to its right.
func (t *table) around(start corner) iter.Seq[corner] {
	return func(yield func(corner) bool) {
		for c := start; c != none; {
			if !yield(c) {
				return
			}
			if c = t.swingLeft(c); c == start {
				return
			}
		}
		t.rightward(t.swingRight(start))(yield)
	}
}

// sound reports whether each vertex is one fan, and every corner is in one.
func (t *table) sound() bool {
	var corners int
	for vertex, first := range t.first {
		for c := range t.rightward(first) {
			if corners++; t.vertices[c] != int32(vertex) {
				return false
			}
		}
	}
	return corners == len(t.vertices)
}

// cut returns t with borders along the edges that seams marks.
func (t *table) cut(seams *flags) *table {
	cut := &table{opposites: slices.Clone(t.opposites), vertices: slices.Repeat([]int32{-1}, len(t.vertices))}
	for c, across := range t.opposites {
		if across != none && int(across/3) >= c/3 && seams.next() {
			cut.opposites[c], cut.opposites[across] = none, none
		}
	}
	for c := range corner(len(cut.vertices)) {
		if cut.vertices[c] >= 0 {
			continue
		}
		first := c
		for member := range cut.around(c) {
			if cut.vertices[member] = int32(len(cut.first)); cut.swingLeft(member) == none {
				first = member
			}
		}
		cut.first = append(cut.first, first)
	}
	return cut
}
