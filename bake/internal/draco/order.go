package draco

import "slices"

// order is the sequence in which the values of some attributes are stored: one for each vertex of a table.
type order struct {
	*table
	corners []corner // where each value's vertex was reached
	values  []int32  // of each vertex
	done    []bool   // of each triangle
}

func newOrder(t *table) *order {
	return &order{table: t, values: slices.Repeat([]int32{-1}, len(t.first)), done: make([]bool, len(t.vertices)/3)}
}

// value returns the number of the value at a corner, or -1 before it is reached.
func (o *order) value(c corner) int { return int(o.values[o.vertices[c]]) }

// reach reports whether the corner's vertex is new.
func (o *order) reach(c corner) bool {
	if o.value(c) >= 0 {
		return false
	}
	o.values[o.vertices[c]], o.corners = int32(len(o.corners)), append(o.corners, c)
	return true
}

// open reports whether there is a triangle at c that is still to do.
func (o *order) open(c corner) bool { return c != none && !o.done[c/3] }

func pop(stack *[]corner) corner {
	c := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return c
}

// depthFirst spirals over the surface, as Edgebreaker does.
func (o *order) depthFirst() {
	var stack []corner
	for start := corner(0); int(start) < len(o.vertices); start += 3 {
		if !o.open(start) {
			continue
		}
		o.reach(start.next())
		o.reach(start.previous())
		for stack = append(stack, start); len(stack) > 0; {
			c := pop(&stack)
			if !o.open(c) {
				continue
			}
			o.done[c/3] = true
			// Around a new vertex inside the surface, the spiral will come to the left triangle by itself.
			if inside := o.reach(c) && !o.onBorder(o.vertices[c]); !inside {
				stack = append(stack, o.opposite(c.previous()))
			}
			stack = append(stack, o.opposite(c.next()))
		}
	}
}

// byDegree puts off a new vertex until several triangles can predict it.
func (o *order) byDegree() {
	const known, predicted, unseen = 0, 1, 2 // the ranks of a triangle's tip, most urgent first
	var stacks [3][]corner
	seen := make([]bool, len(o.first))
	push := func(c corner) {
		if !o.open(c) {
			return
		}
		rank := known
		if v := o.vertices[c]; o.value(c) < 0 {
			if rank = unseen; seen[v] {
				rank = predicted
			}
			seen[v] = true
		}
		stacks[rank] = append(stacks[rank], c)
	}
	for start := corner(0); int(start) < len(o.vertices); start += 3 {
		o.reach(start.next())
		o.reach(start.previous())
		stacks[known] = append(stacks[known], start)
		for rank := known; rank <= unseen; {
			if len(stacks[rank]) == 0 {
				rank++
			} else if c := pop(&stacks[rank]); o.open(c) {
				o.done[c/3], rank = true, known
				o.reach(c)
				push(o.opposite(c.previous()))
				push(o.opposite(c.next()))
			}
		}
	}
}
