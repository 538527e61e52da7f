package draco

import "math"

// vector has room for products of quantized positions.
type vector [3]int64

func (a vector) sub(b vector) vector { return vector{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func (a vector) dot(b vector) int64  { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

// place returns a position attribute's integers at a corner.
func (a *attribute) place(c corner) vector {
	p := a.integers[3*a.order.value(c):]
	return vector{int64(p[0]), int64(p[1]), int64(p[2])}
}

// texCoordPredictor gives a triangle the shape in the texture that it has in space.
// That leaves two places for the third corner, one on each side of the known edge.
func (r *reader) texCoordPredictor(s *sequence, position *attribute) predictor {
	count, same := int(r.int32()), r.flags()
	if count < 0 || count > len(s.corners) {
		damaged("%d sides for %d texture coordinates", count, len(s.corners))
	}
	sides, side := make([]int64, count), int64(1) // used from the last
	for i := range sides {
		if !same.next() {
			side = -side
		}
		sides[i] = side
	}
	return func(value int, guess []int32) bool {
		c := s.corners[value]
		next, previous := s.value(c.next()), s.value(c.previous())
		if next >= value {
			return false
		}
		from, to := [2]int32(s.at(next)), [2]int32(s.at(previous))
		edge := position.place(c.previous()).sub(position.place(c.next()))
		square := edge.dot(edge)
		if copy(guess, from[:]); previous >= value || from == to || square == 0 {
			return true
		}
		if len(sides) == 0 {
			damaged("its texture coordinates have too few sides")
		}
		tip := position.place(c).sub(position.place(c.next()))
		along := tip.dot(edge)
		height := tip.sub(vector{edge[0] * along / square, edge[1] * along / square, edge[2] * along / square})
		across := sides[len(sides)-1] * squareRoot(uint64(height.dot(height)*square))
		sides = sides[:len(sides)-1]
		du, dv := int64(to[0])-int64(from[0]), int64(to[1])-int64(from[1])
		guess[0] = int32((int64(from[0])*square + du*along + dv*across) / square)
		guess[1] = int32((int64(from[1])*square + dv*along - du*across) / square)
		return true
	}
}

// squareRoot rounds down.
func squareRoot(n uint64) int64 {
	root := min(uint64(math.Sqrt(float64(n)))+1, math.MaxUint32)
	for root*root > n {
		root--
	}
	return int64(root)
}
