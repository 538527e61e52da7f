package draco

import (
	"math"
	"math/bits"
)

// octahedron is a sphere of normals unfolded onto a square. Its value is half the
// square's side. The diamond in the middle holds the normals with a positive x.
type octahedron int32

func newOctahedron(bits int) octahedron { return 1<<(bits-1) - 1 }

func (r *reader) octahedron() octahedron {
	precision, _ := bits.Len32(uint32(r.int32())), r.int32()
	if precision < 2 || precision > mostPrecision {
		damaged("normals of %d bits", precision)
	}
	return newOctahedron(precision)
}

func abs[T int32 | int64](x T) T { return max(x, -x) }

func (o octahedron) appendNormal(normals []float32, s, t int32) []float32 {
	y, z := float64(s)/float64(o)-1, float64(t)/float64(o)-1
	x := 1 - math.Abs(y) - math.Abs(z)
	if x < 0 {
		y, z = y+math.Copysign(1, y)*x, z+math.Copysign(1, z)*x
	}
	length := math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
	return append(normals, float32(x/length), float32(y/length), float32(z/length))
}

// correct adds a guess to a correction. That was taken with the guess brought
// into the diamond, and turned into its lower left quarter.
func (o octahedron) correct(value, guess []int32) {
	half := int32(o)
	s, t := guess[0]-half, guess[1]-half
	outside := abs(s)+abs(t) > half
	if outside {
		s, t = o.mirror(s, t)
	}
	turns := 0
	for ; turns < 4 && (s >= 0 || t > 0); turns++ { // the center turns full circle
		s, t = t, -s
	}
	s, t = o.wrap(s+value[0]), o.wrap(t+value[1])
	for range turns {
		s, t = -t, s
	}
	if outside {
		s, t = o.mirror(s, t)
	}
	value[0], value[1] = s+half, t+half
}

func (o octahedron) wrap(x int32) int32 {
	switch half := int32(o); {
	case x > half:
		return x - (2*half + 1)
	case x < -half:
		return x + (2*half + 1)
	}
	return x
}

// mirror reflects a place, measured from the center, in the nearest side of the diamond.
func (o octahedron) mirror(s, t int32) (int32, int32) {
	switch half := int32(o); {
	case s >= 0 && t >= 0:
		return half - t, half - s
	case s <= 0 && t <= 0:
		return -half - t, -half - s
	case s > 0:
		return t + half, s - half
	default:
		return t - half, s + half
	}
}

// locate returns the place of a direction, or of its opposite.
func (o octahedron) locate(n vector, flip bool) (s, t int32) {
	const longest = 1 << 29
	if sum := abs(n[0]) + abs(n[1]) + abs(n[2]); sum > longest {
		n = vector{n[0] / (sum / longest), n[1] / (sum / longest), n[2] / (sum / longest)}
	}
	half := int32(o)
	x, y, z := half, int32(0), int32(0)
	if sum := abs(n[0]) + abs(n[1]) + abs(n[2]); sum != 0 {
		x, y = int32(n[0]*int64(half)/sum), int32(n[1]*int64(half)/sum)
		if z = half - abs(x) - abs(y); n[2] < 0 {
			z = -z
		}
	}
	if flip {
		x, y, z = -x, -y, -z
	}
	if x >= 0 {
		return o.canonical(y+half, z+half)
	}
	if s = abs(z); y >= 0 {
		s = 2*half - s
	}
	if t = abs(y); z >= 0 {
		t = 2*half - t
	}
	return o.canonical(s, t)
}

// canonical chooses among the places on the square's rim that are one normal.
func (o octahedron) canonical(s, t int32) (int32, int32) {
	switch half, side := int32(o), 2*int32(o); {
	case (s == 0 || s == side) && (t == 0 || t == side):
		return side, side
	case s == 0 && t > half, s == side && t < half:
		return s, side - t
	case t == side && s < half, t == 0 && s > half:
		return side - s, t
	}
	return s, t
}

// normalPredictor adds up the normals of the triangles around a vertex, by their areas.
func (r *reader) normalPredictor(s *sequence, position *attribute, o octahedron) predictor {
	flips := r.flags()
	return func(value int, guess []int32) bool {
		var sum vector
		for c := range s.around(s.corners[value]) {
			a, b := position.place(c.next()).sub(position.place(c)), position.place(c.previous()).sub(position.place(c))
			sum = vector{sum[0] + a[1]*b[2] - a[2]*b[1], sum[1] + a[2]*b[0] - a[0]*b[2], sum[2] + a[0]*b[1] - a[1]*b[0]}
		}
		guess[0], guess[1] = o.locate(sum, flips.next())
		return true
	}
}
