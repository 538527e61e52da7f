package simplify

import "math"

// vec is a struct, unlike mathgl's arrays, so that it stays in registers.
// BenchmarkChain takes 4.7 times as long with mgl64.Vec3.
type vec struct{ x, y, z float64 }

func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) scale(s float64) vec { return vec{a.x * s, a.y * s, a.z * s} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) square() float64     { return a.dot(a) }

func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

func (a vec) unit() vec {
	if square := a.square(); square > 0 {
		return a.scale(1 / math.Sqrt(square))
	}
	return vec{}
}

// normal is twice as long as the triangle's area.
func normal(a, b, c vec) vec { return b.sub(a).cross(c.sub(a)) }

// toSegment returns the squared distance from the origin to a segment.
func toSegment(a, b vec) float64 {
	ab := b.sub(a)
	along, square := -a.dot(ab), ab.square()
	switch {
	case along <= 0:
		return a.square()
	case along >= square:
		return b.square()
	}
	return a.add(ab.scale(along / square)).square()
}

// toTriangle returns the squared distance from p to a triangle.
func toTriangle(p, a, b, c vec) float64 {
	a, b, c = a.sub(p), b.sub(p), c.sub(p)
	n := normal(a, b, c)
	if n.dot(a.cross(b)) > 0 && n.dot(b.cross(c)) > 0 && n.dot(c.cross(a)) > 0 {
		height := n.dot(a)
		return height * height / n.square()
	}
	return min(toSegment(a, b), toSegment(b, c), toSegment(c, a))
}

// quadric is a weighted sum of squared distances to planes. Each is kept relative
// to its own point, so single precision serves wherever the mesh lies.
type quadric struct {
	xx, yy, zz, xy, xz, yz float32
	x, y, z, constant      float32
}

// addPlane adds a plane through the point, with the unit normal n.
func (q *quadric) addPlane(n vec, weight float64) {
	w := n.scale(weight)
	q.xx += float32(w.x * n.x)
	q.yy += float32(w.y * n.y)
	q.zz += float32(w.z * n.z)
	q.xy += float32(w.x * n.y)
	q.xz += float32(w.x * n.z)
	q.yz += float32(w.y * n.z)
}

// slope is half the gradient at d.
func (q *quadric) slope(d vec) vec {
	return vec{
		float64(q.xx)*d.x + float64(q.xy)*d.y + float64(q.xz)*d.z + float64(q.x),
		float64(q.xy)*d.x + float64(q.yy)*d.y + float64(q.yz)*d.z + float64(q.y),
		float64(q.xz)*d.x + float64(q.yz)*d.y + float64(q.zz)*d.z + float64(q.z),
	}
}

// at evaluates q at an offset from its point.
func (q *quadric) at(d vec) float64 {
	return q.slope(d).add(vec{float64(q.x), float64(q.y), float64(q.z)}).dot(d) + float64(q.constant)
}

// absorb adds other, from whose point that of q lies at d.
func (q *quadric) absorb(other *quadric, d vec) {
	slope := other.slope(d)
	q.xx += other.xx
	q.yy += other.yy
	q.zz += other.zz
	q.xy += other.xy
	q.xz += other.xz
	q.yz += other.yz
	q.x += float32(slope.x)
	q.y += float32(slope.y)
	q.z += float32(slope.z)
	q.constant += float32(max(other.at(d), 0))
}
