package atlas

import "image"

const (
	// Grain aligns cells with the tiles in which rasterizers shade.
	Grain = 4
	// maxCell lets a byte hold a pixel coordinate in a cell.
	maxCell = 255
)

// padded returns the room that a cell takes, with a texel between it and its neighbors.
func padded(size image.Point) image.Point {
	return size.Add(image.Pt(Grain, Grain)).Div(Grain).Mul(Grain)
}

// Area returns the pixels that a cell takes.
func Area(size image.Point) int { return padded(size).X * padded(size).Y }

// shelves is the room that is left in some squares. Each shelf holds cells of about one height.
type shelves struct {
	byHeight [(maxCell+1)/Grain + 1]image.Rectangle
	rest     image.Rectangle // of the newest square
}

// take finds room on a shelf of at most some height, or else on a new one.
func (s *shelves) take(size image.Point, tallest int) (at image.Point, ok bool) {
	for i := size.Y / Grain; i <= min(tallest/Grain, len(s.byHeight)-1); i++ {
		if shelf := &s.byHeight[i]; shelf.Dx() >= size.X {
			at, shelf.Min.X = shelf.Min, shelf.Min.X+size.X
			return at, true
		}
	}
	if s.rest.Dy() < size.Y {
		return at, false
	}
	s.byHeight[size.Y/Grain] = s.rest
	s.rest.Min.Y += size.Y
	return s.take(size, size.Y)
}

// begin goes on in a new square. What is left of the last one becomes a shelf.
func (s *shelves) begin(square image.Rectangle) {
	if shelf := &s.byHeight[min(s.rest.Dy()/Grain, len(s.byHeight)-1)]; shelf.Dx() < s.rest.Dx() {
		*shelf = s.rest
	}
	s.rest = square
}

// close forgets the room that is left in a square.
func (s *shelves) close(square image.Rectangle) {
	for i, shelf := range &s.byHeight {
		if shelf.Min.In(square) {
			s.byHeight[i] = image.Rectangle{}
		}
	}
	if s.rest.Min.In(square) {
		s.rest = image.Rectangle{}
	}
}
