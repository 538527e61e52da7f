package gpu

import "image"

// tile is the side of the largest tiles in which rasterizers shade.
const tile = 4

// shelves gives out the rectangles of an image from left to right, row after row.
type shelves struct {
	next image.Point
	size image.Point // of all that is given out
}

// place returns the corner of a new rectangle. It begins a row if it would end beyond the given width.
func (s *shelves) place(size image.Point, width int) image.Point {
	if s.next.X+size.X > width {
		s.next = image.Pt(0, ceilDiv(s.size.Y, tile)*tile)
	}
	corner := s.next
	s.next.X += size.X
	s.size = image.Pt(max(s.size.X, s.next.X), max(s.size.Y, corner.Y+size.Y))
	return corner
}
