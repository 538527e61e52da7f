package simplify

import (
	"math"
	"slices"
)

// queue is a heap of items whose costs can change. It has four children to a
// node, which share a cache line; container/heap would allocate on every push.
type queue struct {
	entries []entry
	place   []int32 // of each item in entries, or -1
}

type entry struct {
	cost float32
	item uint32
}

func (a entry) before(b entry) bool { return a.cost < b.cost || a.cost == b.cost && a.item < b.item }

func newQueue(items int) queue {
	return queue{entries: make([]entry, 0, items), place: slices.Repeat([]int32{-1}, items)}
}

func (q *queue) set(item uint32, cost float64) {
	at := int(q.place[item])
	if at < 0 {
		at, q.entries = len(q.entries), append(q.entries, entry{})
	}
	// Costs within about a quarter of each other tie, and go in the order of their
	// items. On a large mesh that turns scattered reads of memory into sweeps.
	const coarse = 1<<21 - 1
	q.settle(at, entry{math.Float32frombits(math.Float32bits(float32(cost)) &^ coarse), item})
}

func (q *queue) remove(item uint32) {
	at, last := int(q.place[item]), len(q.entries)-1
	if at < 0 {
		return
	}
	e := q.entries[last]
	q.entries, q.place[item] = q.entries[:last], -1
	if at < last {
		q.settle(at, e)
	}
}

// settle puts e in order, starting from a vacant place.
func (q *queue) settle(at int, e entry) {
	for parent := (at - 1) / 4; at > 0 && e.before(q.entries[parent]); at, parent = parent, (parent-1)/4 {
		q.put(at, q.entries[parent])
	}
	for 4*at+1 < len(q.entries) {
		least := 4*at + 1
		for c := least + 1; c < min(4*at+5, len(q.entries)); c++ {
			if q.entries[c].before(q.entries[least]) {
				least = c
			}
		}
		if !q.entries[least].before(e) {
			break
		}
		q.put(at, q.entries[least])
		at = least
	}
	q.put(at, e)
}

func (q *queue) put(at int, e entry) { q.entries[at], q.place[e.item] = e, int32(at) }
