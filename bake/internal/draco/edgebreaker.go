package draco

import "slices"

// move is one of Edgebreaker's five symbols, each of which adds a triangle.
type move uint32

const (
	moveC move = iota // closes the fan of a vertex
	moveS             // joins two pieces
	moveL             // adds a vertex on the left
	moveR             // adds a vertex on the right
	moveE             // starts a piece
)

// edgebreaker rebuilds a surface by undoing, from last to first, the moves that took it apart.
type edgebreaker struct {
	*reader
	table
	active []corner // facing the edge that each unfinished piece grows from

	// The moves come from bits, or else from one list for each valence of the next vertex.
	bits      *bitReader
	byValence [mostValence - leastValence + 1][]uint32
	valences  []int32

	merged  []int32 // for each vertex, the one that it has become, or itself
	retired []int32 // the vertices that were merged into others, in that order

	splits  []split
	waiting map[int]corner // the edge that a later S move will join, by that move's number
}

const leastValence, mostValence = 2, 7

// split is a handle or a hole: a triangle that touches an S triangle elsewhere.
// It counts moves as the encoder made them.
type split struct {
	source, target int
	right          bool
}

func (r *reader) edgebreaker() *connectivity {
	const standard, valence = 0, 2
	e := &edgebreaker{reader: r, waiting: map[int]corner{}}
	kind, _, triangles, seamed, moves, _ := r.byte(), r.count(), r.triangles(), int(r.byte()), r.count(), r.count()
	if kind != standard && kind != valence || moves > triangles || triangles > moves+moves/3 {
		damaged("Edgebreaker of kind %d, with %d moves for %d triangles", kind, moves, triangles)
	}
	r.limits.Spend(triangles, (2+seamed)*tableBytes)
	if e.readSplits(); kind == standard {
		e.bits = &bitReader{data: r.bytes(r.count())}
	}
	lids, seams := r.flags(), make([]*flags, seamed)
	for i := range seams {
		seams[i] = r.flags()
	}
	for i := 0; i < len(e.byValence) && kind == valence; i++ {
		count := r.count()
		if count > moves {
			damaged("it has too many moves")
		}
		e.byValence[i] = r.symbols(count, 1)
	}
	if e.build(moves, lids); len(e.vertices) != 3*triangles || !e.sound() {
		damaged("its triangles make no surface")
	}
	c := &connectivity{surface: &e.table}
	for _, flags := range seams {
		c.seamed = append(c.seamed, e.cut(flags))
	}
	if seamed == 0 {
		e.compact()
	}
	c.numberPoints()
	return c
}

func (e *edgebreaker) readSplits() {
	source := 0
	for range e.count() {
		source += e.count()
		e.splits = append(e.splits, split{source: source, target: source - e.count()})
	}
	bits := bitReader{data: e.data}
	for i := range e.splits {
		e.splits[i].right = bits.read(1) == 1
	}
	e.skip(&bits)
}

func (e *edgebreaker) build(moves int, lids *flags) {
	for i := range moves {
		m := e.nextMove()
		if e.apply(m, i); m >= moveL {
			e.noteSplits(moves-1-i, moves)
		}
	}
	// A closed piece still lacks the triangle that the encoder began with.
	for len(e.active) > 0 {
		if a := e.pop(); lids.next() {
			b := e.first[e.vertex(a.next())].next()
			c := e.first[e.vertex(b.next())].next()
			e.add([3]int32{e.vertex(b.next()), e.vertex(c.next()), e.vertex(a.next())}, [3]corner{a, b, c})
		}
	}
	for c := range e.vertices {
		e.vertices[c] = e.vertex(corner(c))
	}
}

func (e *edgebreaker) nextMove() move {
	switch {
	case e.bits != nil && e.bits.read(1) == 0:
		return moveC
	case e.bits != nil:
		return moveS + move(e.bits.read(2))
	case len(e.vertices) == 0:
		return moveE
	}
	valence := e.valences[e.vertex(corner(len(e.vertices)-2))]
	list := &e.byValence[min(max(valence, leastValence), mostValence)-leastValence]
	if len(*list) == 0 {
		damaged("it has too few moves")
	}
	m := (*list)[len(*list)-1]
	*list = (*list)[:len(*list)-1]
	return move(m)
}

// newEdges is how many edges each move adds at each corner of its triangle.
var newEdges = [...][3]int32{moveC: {0, 1, 1}, moveS: {0, 1, 1}, moveL: {1, 2, 1}, moveR: {1, 1, 2}, moveE: {2, 2, 2}}

func (e *edgebreaker) apply(m move, number int) {
	tip, a := corner(len(e.vertices)), none
	if m != moveE {
		a = e.pop()
	}
	b := a
	if m == moveS {
		if edge, ok := e.waiting[number]; ok {
			a = edge
		} else {
			a = e.pop()
		}
	}
	switch m {
	case moveC:
		b = e.first[e.vertex(a.next())].next()
		e.add([3]int32{e.vertex(a.next()), e.vertex(b.next()), e.vertex(a.previous())}, [3]corner{none, a, b})
		e.first[e.vertex(tip+2)] = tip + 2
	case moveS:
		e.add([3]int32{e.vertex(a.previous()), e.vertex(a.next()), e.vertex(b.previous())}, [3]corner{none, b, a})
		e.first[e.vertex(tip+2)] = tip + 2
		e.merge(e.vertex(b.next()), e.vertex(tip))
	case moveL:
		e.add([3]int32{e.vertex(a.next()), e.newVertex(tip + 1), e.vertex(a.previous())}, [3]corner{none, a, none})
		e.first[e.vertex(tip+2)] = tip + 2
	case moveR:
		e.add([3]int32{e.vertex(a.previous()), e.vertex(a.next()), e.newVertex(tip + 2)}, [3]corner{none, none, a})
		e.first[e.vertex(tip)] = tip
	case moveE:
		e.add([3]int32{e.newVertex(tip), e.newVertex(tip + 1), e.newVertex(tip + 2)}, [3]corner{none, none, none})
	default:
		damaged("move %d", m)
	}
	for k, edges := range newEdges[m] {
		e.valences[e.vertex(tip+corner(k))] += edges
	}
	e.active = append(e.active, tip)
}

func (e *edgebreaker) pop() corner {
	if len(e.active) == 0 {
		damaged("a move has no edge to start from")
	}
	return pop(&e.active)
}

// add appends a triangle, and joins each corner's edge to the one that another corner faces.
func (e *edgebreaker) add(vertices [3]int32, across [3]corner) {
	e.vertices = append(e.vertices, vertices[:]...)
	for _, other := range across {
		if e.opposite(other) != none {
			damaged("an edge has three triangles")
		}
		if e.opposites = append(e.opposites, other); other != none {
			e.opposites[other] = corner(len(e.opposites) - 1)
		}
	}
}

func (e *edgebreaker) newVertex(at corner) int32 {
	vertex := int32(len(e.first))
	e.first, e.valences, e.merged = append(e.first, at), append(e.valences, 0), append(e.merged, vertex)
	return vertex
}

// vertex follows merges, and shortens their chain. To relabel a fan at each merge could take quadratic time.
func (e *edgebreaker) vertex(c corner) int32 {
	v := e.vertices[c]
	for e.merged[v] != v {
		e.merged[v] = e.merged[e.merged[v]]
		v = e.merged[v]
	}
	return v
}

func (e *edgebreaker) merge(from, into int32) {
	if from == into {
		damaged("a vertex is joined to itself")
	}
	e.valences[into] += e.valences[from]
	e.first[into], e.first[from], e.merged[from] = e.first[from], none, into
	e.retired = append(e.retired, from)
}

// noteSplits sets aside the edges of the newest triangle that S moves will join.
func (e *edgebreaker) noteSplits(source, moves int) {
	tip := e.active[len(e.active)-1]
	for n := len(e.splits); n > 0 && e.splits[n-1].source == source; n-- {
		s, edge := e.splits[n-1], tip.previous()
		if s.right {
			edge = tip.next()
		}
		e.waiting[moves-1-s.target], e.splits = edge, e.splits[:n-1]
	}
}

// compact moves the last vertices into the places of the retired ones.
func (e *edgebreaker) compact() {
	for _, vacant := range e.retired {
		last := len(e.first) - 1
		for ; e.first[last] == none; last-- {
			e.first = e.first[:last]
		}
		if last > int(vacant) {
			for c := range e.rightward(e.first[last]) {
				e.vertices[c] = vacant
			}
			e.first[vacant], e.first = e.first[last], e.first[:last]
		}
	}
}

// numberPoints makes a point of each stretch of a vertex's fan in which no attribute changes.
func (c *connectivity) numberPoints() {
	c.indices = make([]uint32, len(c.surface.vertices))
	for vertex, start := range c.surface.first {
		if start != none && !c.surface.onBorder(int32(vertex)) {
			start = c.afterSeam(start)
		}
		before := none
		for at := range c.surface.rightward(start) {
			if before == none || slices.ContainsFunc(c.seamed, func(t *table) bool { return t.vertices[at] != t.vertices[before] }) {
				c.points++
			}
			c.indices[at], before = uint32(c.points-1), at
		}
	}
}

// afterSeam returns a corner of a closed fan at which an attribute changes, or else start.
func (c *connectivity) afterSeam(start corner) corner {
	for _, t := range c.seamed {
		for at := range c.surface.rightward(start) {
			if t.vertices[at] != t.vertices[start] {
				return at
			}
		}
	}
	return start
}
