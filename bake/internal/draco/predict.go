package draco

// The prediction schemes. The numbers between are ones that encoders no longer write.
const (
	noScheme            = -2
	differenceScheme    = 0
	parallelogramScheme = 1
	multipleScheme      = 4
	texCoordScheme      = 5
	normalScheme        = 6
)

// The ways in which a correction is applied to a prediction.
const wrapTransform, octahedronTransform = 1, 3

// sequence is an attribute's integers: corrections, which become values one after another.
type sequence struct {
	*order
	integers []int32
	width    int
}

func (s *sequence) at(value int) []int32 { return s.integers[value*s.width:][:s.width] }

// predictor guesses a value from those before it. If it reports false, the guess is the value just before.
type predictor func(value int, guess []int32) bool

// integers reads count values, and undoes their prediction.
func (r *reader) integers(a *attribute, count int, position *attribute) []int32 {
	s, want := &sequence{order: a.order, width: a.Components}, byte(wrapTransform)
	if a.coding == normalCoding {
		s.width, want = 2, octahedronTransform
	}
	scheme := int8(r.byte())
	if scheme != noScheme && r.byte() != want {
		damaged("attribute %d has the wrong transform", a.id)
	}
	s.integers = r.corrections(count, s.width, scheme == noScheme || want == wrapTransform)
	if scheme == noScheme {
		return s.integers
	}
	predict, correct := r.scheme(scheme, a, s, position)
	guess := make([]int32, s.width)
	for value := range count {
		if !predict(value, guess) && value > 0 {
			copy(guess, s.at(value-1))
		}
		correct(s.at(value), guess)
	}
	return s.integers
}

func (r *reader) corrections(count, width int, signed bool) []int32 {
	var symbols []uint32
	if compressed := r.byte() != 0; compressed {
		symbols = r.symbols(count, width)
	} else {
		size := int(r.byte())
		if size < 1 || size > 4 {
			damaged("integers of %d bytes", size)
		}
		for range count * width {
			symbols = append(symbols, uint32(r.fixed(size)))
		}
	}
	integers := make([]int32, len(symbols))
	for i, n := range symbols {
		if integers[i] = int32(n); signed {
			integers[i] = int32(n>>1) ^ -int32(n&1)
		}
	}
	return integers
}

// scheme reads what a prediction scheme and its transform need.
func (r *reader) scheme(scheme int8, a *attribute, s *sequence, position *attribute) (predict predictor, correct func(value, guess []int32)) {
	placed := s.order != nil && position != nil && position.integers != nil && position.Components == 3 && position.coding != normalCoding
	predict = func(int, []int32) bool { return false }
	switch isNormal := a.coding == normalCoding; {
	case isNormal && scheme == differenceScheme:
		return predict, r.octahedron().correct
	case isNormal && scheme == normalScheme && placed:
		o := r.octahedron()
		return r.normalPredictor(s, position, o), o.correct
	case scheme == differenceScheme:
	case !isNormal && scheme == parallelogramScheme && s.order != nil:
		predict = func(value int, guess []int32) bool { return s.parallelogram(value, s.corners[value], guess) }
	case !isNormal && scheme == multipleScheme && s.order != nil:
		predict = r.multiplePredictor(s)
	case !isNormal && scheme == texCoordScheme && placed && s.width == 2:
		predict = r.texCoordPredictor(s, position)
	default:
		damaged("attribute %d cannot have prediction scheme %d", a.id, scheme)
	}
	return predict, r.wrap()
}

// wrap returns the transform that keeps values within a range by wrapping around.
func (r *reader) wrap() func(value, guess []int32) {
	least, most := r.int32(), r.int32()
	return func(value, guess []int32) {
		for k := range value {
			switch value[k] += min(max(guess[k], least), most); {
			case value[k] > most:
				value[k] -= most - least + 1
			case value[k] < least:
				value[k] += most - least + 1
			}
		}
	}
}

// parallelogram mirrors the triangle across from c, if all of that is known.
func (s *sequence) parallelogram(value int, c corner, guess []int32) bool {
	across := s.opposite(c)
	if across == none {
		return false
	}
	far, left, right := s.value(across), s.value(across.next()), s.value(across.previous())
	if max(far, left, right) >= value {
		return false
	}
	for k := range guess {
		guess[k] = s.at(left)[k] + s.at(right)[k] - s.at(far)[k]
	}
	return true
}

// multiplePredictor averages the parallelograms around a vertex, leaving out those across a crease.
func (r *reader) multiplePredictor(s *sequence) predictor {
	const most = 4
	var creases [most]*flags // by the number of parallelograms
	for i := range creases {
		if r.count() > 0 {
			creases[i] = r.flags()
		}
	}
	found := sequence{integers: make([]int32, most*s.width), width: s.width}
	return func(value int, guess []int32) bool {
		count, used := 0, int32(0)
		for c := range s.around(s.corners[value]) {
			if s.parallelogram(value, c, found.at(count)) {
				if count++; count == most {
					break
				}
			}
		}
		if count > 0 && creases[count-1] == nil {
			damaged("it has too few creases")
		}
		clear(guess)
		for i := range count {
			if !creases[count-1].next() {
				used++
				for k, x := range found.at(i) {
					guess[k] += x
				}
			}
		}
		for k := range guess {
			guess[k] /= max(used, 1)
		}
		return used > 0
	}
}
