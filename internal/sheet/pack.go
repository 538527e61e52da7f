package sheet

import (
	"fmt"
	"image"
	"math"
	"slices"
	"sort"
)

// page is one image of a sheet. It holds whole tags, since a tag in Aseprite's JSON cannot span two images.
type page struct {
	tags           []tag
	size           image.Point
	color, normals *image.NRGBA
}

const (
	// gap keeps a linear filter from reading the next cell.
	gap = 1
	// MaxPageSize is the largest image of any device.
	MaxPageSize = 16384
)

// fit lays the sheet out at the size that a flag gives, which is pixels per meter once multiplied by unit.
func (s *Sheet) fit(flag string, size, unit float64) error {
	o := &s.options
	if s.layOut(size*unit, o.PageSize) {
		return nil
	}
	const largestTried = 1 << 20
	remedy := ""
	if fits := sort.Search(int(min(size, largestTried)), func(n int) bool { return !s.layOut(float64(n+1)*unit, o.PageSize) }); fits > 0 {
		remedy = fmt.Sprintf("%s %d would fit; ", flag, fits)
	}
	for side := 2 * o.PageSize; side <= MaxPageSize; side *= 2 {
		if s.layOut(size*unit, side) {
			remedy += fmt.Sprintf("--max-size %d would allow it; ", side)
			break
		}
	}
	room := fmt.Sprintf("%d pages of %dx%[2]d, with each clip's frames for one direction on one page", s.mostPages(o.PageSize), o.PageSize)
	if o.Preview {
		room = "a preview"
	}
	return fmt.Errorf("at %s %g, the %d frames do not fit %s; %sor lower --directions or --rate, or choose fewer clips with --clip",
		flag, size, len(s.frames)*o.Directions, room, remedy)
}

// mostPages keeps the pages within 2 GiB of memory, which is eight of the largest profile's.
func (s *Sheet) mostPages(side int) int { return min(s.options.MaxPages, (1<<29)/(side*side)) }

// layOut gives every cell its bounds and its place, and reports whether they fit.
func (s *Sheet) layOut(pixelsPerMeter float64, side int) bool {
	s.pixelsPerMeter, s.pages = pixelsPerMeter, nil
	for _, c := range cellsOf(s.tags) {
		const farthest = 1 << 24
		e, pixel := c.extent, func(meters float64) int { return int(math.Floor(meters * pixelsPerMeter)) }
		switch {
		case e == nowhere:
			c.bounds = image.Rect(0, 0, 1, 1)
		case max(-e.left, e.right, -e.bottom, e.top)*pixelsPerMeter < farthest:
			c.bounds = image.Rect(pixel(e.left), pixel(-e.top), pixel(e.right)+1, pixel(-e.bottom)+1)
		default:
			return false
		}
	}
	for rest := s.tags; len(rest) > 0; {
		n := sort.Search(len(rest), func(n int) bool { return shelve(cellsOf(rest[:n+1]), side) == image.Point{} })
		if n == 0 || len(s.pages) == s.mostPages(side) {
			return false
		}
		s.pages, rest = append(s.pages, newPage(rest[:n], side)), rest[n:]
	}
	return !s.options.Preview || s.previewFits()
}

// newPage puts tags that fit a side into the smallest square of a power of two, as Ebitengine rounds images up to one.
func newPage(tags []tag, side int) *page {
	p, cells := &page{tags: tags}, cellsOf(tags)
	for square := 16; p.size == (image.Point{}); square *= 2 {
		p.size = shelve(cells, min(square, side))
	}
	for _, c := range cells {
		c.page = p
	}
	return p
}

func cellsOf(tags []tag) (cells []*cell) {
	for _, t := range tags {
		cells = append(cells, t.cells...)
	}
	return cells
}

// shelve puts cells in rows, the tallest first. It returns the size that they take, or zero if they do not fit a square.
func shelve(cells []*cell, side int) (size image.Point) {
	room := int64(side) * int64(side)
	for _, c := range cells {
		if room -= int64(c.bounds.Dx()) * int64(c.bounds.Dy()); room < 0 {
			return image.Point{}
		}
	}
	slices.SortStableFunc(cells, func(a, b *cell) int { return b.bounds.Dy() - a.bounds.Dy() })
	var at image.Point
	for _, c := range cells {
		if at.X+c.bounds.Dx() > side {
			at = image.Pt(0, size.Y+gap)
		}
		c.at, at.X = at, at.X+c.bounds.Dx()+gap
		if size = image.Pt(max(size.X, at.X-gap), max(size.Y, at.Y+c.bounds.Dy())); max(size.X, size.Y) > side {
			return image.Point{}
		}
	}
	return size
}

// canvas returns the bounds that hold every cell, and the model's origin.
func (s *Sheet) canvas() image.Rectangle {
	all := image.Rect(0, 0, 1, 1)
	for _, c := range cellsOf(s.tags) {
		all = all.Union(c.bounds)
	}
	return all
}
