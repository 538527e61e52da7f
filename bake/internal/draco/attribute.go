package draco

import "math"

// maxAttributes is far more than a model has. Each may take a walk over all the triangles.
const maxAttributes = 255

// The codings of an attribute.
const (
	plainCoding = iota
	integerCoding
	quantizedCoding
	normalCoding
)

// dataType is one of Draco's types of number.
type dataType struct {
	size          int
	signed, float bool
}

var dataTypes = map[byte]dataType{
	1: {size: 1, signed: true}, 2: {size: 1}, 3: {size: 2, signed: true}, 4: {size: 2}, 5: {size: 4, signed: true}, 6: {size: 4},
	7: {size: 8, signed: true}, 8: {size: 8}, 9: {size: 4, float: true}, 10: {size: 8, float: true}, 11: {size: 1},
}

// value takes the type's bytes from the low end of bits.
func (t dataType) value(bits uint64) float32 {
	switch unused := 64 - 8*t.size; {
	case t.float && t.size == 4:
		return math.Float32frombits(uint32(bits))
	case t.float:
		return float32(math.Float64frombits(bits))
	case t.signed:
		return float32(int64(bits<<unused) >> unused)
	default:
		return float32(bits << unused >> unused)
	}
}

func (t dataType) full() float32 {
	switch {
	case t.float:
		return 1
	case t.signed:
		return t.value(1<<(8*t.size-1) - 1)
	}
	return t.value(math.MaxUint64)
}

// attribute is one being read. Its Values are in the order of its group until the end.
type attribute struct {
	Attribute
	id         uint32
	isPosition bool
	dataType   dataType
	coding     byte
	order      *order  // nil if the values are in the order of the points
	integers   []int32 // what the values are made from, unless they are plain
}

// group is attributes that are stored in one order.
type group struct {
	order      *order
	attributes []*attribute
}

func (r *reader) attributes(c *connectivity) map[uint32]Attribute {
	groups := make([]group, r.byte())
	for i := 0; i < len(groups) && c.surface != nil; i++ {
		groups[i].order = r.order(c)
	}
	var total int
	for i := range groups {
		count := r.count()
		if total += count; count > maxAttributes || total > maxAttributes {
			damaged("it has over %d attributes", maxAttributes)
		}
		groups[i].attributes = r.describe(count, groups[i].order)
	}
	result := map[uint32]Attribute{}
	var position *attribute
	for _, g := range groups {
		for _, a := range g.attributes {
			if r.values(a, c, position); a.isPosition && position == nil {
				position = a
			}
		}
		for _, a := range g.attributes {
			r.convert(a)
			result[a.id] = a.byPoint(c)
		}
	}
	return result
}

func (r *reader) order(c *connectivity) *order {
	const onVertices, depthFirst, byDegree = 0, 0, 1
	seams, kind, traversal, t := int(int8(r.byte())), r.byte(), r.byte(), c.surface
	if kind != onVertices && (seams < 0 || seams >= len(c.seamed)) || traversal > byDegree {
		damaged("attributes with seams %d and traversal %d", seams, traversal)
	}
	r.limits.Spend(len(t.vertices)/3, tableBytes/2)
	if kind != onVertices {
		t = c.seamed[seams]
	}
	o := newOrder(t)
	if traversal == depthFirst {
		o.depthFirst()
	} else {
		o.byDegree()
	}
	for at := range t.vertices {
		if o.value(corner(at)) < 0 {
			damaged("a vertex cannot be reached")
		}
	}
	return o
}

func (r *reader) describe(count int, o *order) []*attribute {
	const position = 0
	attributes := make([]*attribute, count)
	for i := range attributes {
		a := &attribute{order: o, isPosition: r.byte() == position, dataType: dataTypes[r.byte()]}
		a.Components, a.Normalized, a.id = int(r.byte()), r.byte() != 0, uint32(r.count())
		if attributes[i] = a; a.dataType.size == 0 || a.Components == 0 {
			damaged("attribute %d has no type", a.id)
		}
		a.Full = a.dataType.full()
	}
	for _, a := range attributes {
		a.coding = r.byte()
		if a.coding > normalCoding || a.coding == normalCoding && a.Components != 3 || a.coding != plainCoding && a.dataType.float == (a.coding == integerCoding) {
			damaged("attribute %d cannot have coding %d", a.id, a.coding)
		}
	}
	return attributes
}

// values reads an attribute's plain values, or else its integers.
func (r *reader) values(a *attribute, c *connectivity, position *attribute) {
	count := c.points
	if a.order != nil {
		count = len(a.order.corners)
	}
	r.limits.Spend(max(c.points, len(c.indices)/6), 3*4*a.Components) // as integers, as values, and by point
	if a.coding != plainCoding {
		a.integers = r.integers(a, count, position)
		return
	}
	for range count * a.Components {
		a.Values = append(a.Values, a.dataType.value(r.fixed(a.dataType.size)))
	}
}

// convert reads what it takes to make values of an attribute's integers, and does so.
func (r *reader) convert(a *attribute) {
	switch a.coding {
	case integerCoding:
		a.Values = make([]float32, len(a.integers))
		for i, n := range a.integers {
			a.Values[i] = a.dataType.value(uint64(n))
		}
	case quantizedCoding:
		least := make([]float32, a.Components)
		for k := range least {
			least[k] = r.float32()
		}
		step := r.float32() / float32(int32(1)<<r.precision(1)-1)
		a.Values = make([]float32, len(a.integers))
		for i, n := range a.integers {
			a.Values[i] = float32(float32(n)*step) + least[i%len(least)] // rounded twice on every machine
		}
	case normalCoding:
		o := newOctahedron(r.precision(2))
		a.Values = make([]float32, 0, len(a.integers)/2*3)
		for i := 0; i < len(a.integers); i += 2 {
			a.Values = o.appendNormal(a.Values, a.integers[i], a.integers[i+1])
		}
	}
}

// mostPrecision is the most bits that a value is quantized to.
const mostPrecision = 30

func (r *reader) precision(least int) int {
	bits := int(r.byte())
	if bits < least || bits > mostPrecision {
		damaged("values of %d bits", bits)
	}
	return bits
}

func (a *attribute) byPoint(c *connectivity) Attribute {
	result, n := a.Attribute, a.Components
	if a.order != nil {
		result.Values = make([]float32, c.points*n)
		for at, point := range c.indices {
			copy(result.Values[int(point)*n:][:n], a.Values[a.order.value(corner(at))*n:])
		}
	}
	return result
}
