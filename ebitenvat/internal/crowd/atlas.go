package crowd

import (
	"image"
	"math/bits"
)

// use says what a slab holds. Cells that go out of use together lie together.
type use uint8

const (
	free        use = iota
	forShared       // the cells of series
	forStills       // the pictures of what does not move
	forOneRound     // exact cells, staged cells and sprites
	uses
)

// atlas gives out the rectangles of one image. It is cut into square slabs,
// which are filled shelf by shelf and freed whole, so it never fragments.
//
// Slabs are numbered in Z order, so the first 2ⁿ of them always make an image.
type atlas struct {
	side  int   // of a slab
	limit int   // how many slabs there may be
	slabs []use // those that the image has
	// The first band slabs are kept for one round's cells. So an image of just
	// that size can hold a second version of each at the same place.
	band int
	open [uses]shelves
}

// shelves is where a use has room left.
type shelves struct {
	byHeight [maxSlab/grain + 1]image.Rectangle
	rest     image.Rectangle // of the newest slab
}

const (
	// maxSlab lets a byte hold a pixel coordinate in a cell.
	maxSlab = 256
	// grain aligns cells with the tiles in which rasterizers shade.
	grain = 4
	// leastPixelBits makes the smallest atlas 32 KiB.
	leastPixelBits = 13
	// leastSlabBits leaves even that one eight slabs.
	leastSlabBits = 3
	// maxBand is an image of 2048x2048, which every device allows.
	maxBand = 64
)

func pixelBits(bytes int64) int { return max(bits.Len64(uint64(bytes/4))-1, leastPixelBits) }

func newAtlas(bytes int64) atlas {
	return atlas{side: min(1<<((pixelBits(bytes)-leastSlabBits)/2), maxSlab), band: 1}
}

// setLimit lets the images of all planes together have the given bytes, and
// reports whether that has cost any slabs.
func (a *atlas) setLimit(bytes int64, planes Planes, maxSide int) (cut bool) {
	pixels := 1 << min(pixelBits(bytes)-int(planes), 2*(bits.Len(uint(maxSide))-1))
	a.limit = pixels / (a.side * a.side)
	a.band = min(a.band, a.bandLimit())
	if len(a.slabs) <= a.limit {
		return false
	}
	for slab := a.limit; slab < len(a.slabs); slab++ {
		a.release(slab)
	}
	a.slabs = a.slabs[:a.limit]
	return true
}

// bandLimit leaves three quarters of the atlas to cells that are kept.
func (a *atlas) bandLimit() int { return min(max(a.limit/4, 1), maxBand) }

// widenBand frees enough slabs for a round with the given area of cells, if it
// may, and reports whether any of them was in use.
func (a *atlas) widenBand(area float32) (evicted bool) {
	for a.band < a.bandLimit() && float32(a.band*a.side*a.side) < area {
		if a.band < len(a.slabs) && a.slabs[a.band] != free {
			a.release(a.band)
			evicted = true
		}
		a.band++
	}
	return evicted
}

// size returns that of an image that holds every slab used so far.
func (a *atlas) size() image.Point {
	if len(a.slabs) == 0 {
		return image.Point{}
	}
	return a.corner(len(a.slabs) - 1).Add(image.Pt(a.side, a.side))
}

// keptArea returns that of all the slabs that kept cells may have.
func (a *atlas) keptArea() float32 { return float32((a.limit - a.band) * a.side * a.side) }

// largest returns the longest side of a cell.
func (a *atlas) largest() int { return a.side - 1 }

// spare returns how many slabs could be kept without growing the image.
func (a *atlas) spare() (n int) {
	for _, u := range a.slabs[min(a.band, len(a.slabs)):] {
		if u == free {
			n++
		}
	}
	return n
}

func (a *atlas) corner(slab int) (p image.Point) {
	for bit := 0; slab>>(2*bit) != 0; bit++ {
		p.X |= slab >> (2 * bit) & 1 << bit
		p.Y |= slab >> (2*bit + 1) & 1 << bit
	}
	return p.Mul(a.side)
}

func (a *atlas) slabAt(p image.Point) (slab int) {
	p = p.Div(a.side)
	for bit := 0; (p.X|p.Y)>>bit != 0; bit++ {
		slab |= p.X>>bit&1<<(2*bit) | p.Y>>bit&1<<(2*bit+1)
	}
	return slab
}

// padded returns the room that a cell takes.
func padded(size image.Point) image.Point {
	return size.Add(image.Pt(grain, grain)).Div(grain).Mul(grain)
}

// allocate returns a rectangle that no other touches, even at a corner.
func (a *atlas) allocate(u use, size image.Point) (image.Rectangle, bool) {
	width, height := padded(size).X, padded(size).Y
	open := &a.open[u]
	shelf := &open.byHeight[height/grain]
	if shelf.Dx() < width {
		if open.rest.Dy() >= height {
			return open.begin(size, width, height), true
		}
		// A shelf that is a little too tall wastes less than the rest of a slab.
		if r, ok := open.squeeze(size, width, height, height+height/4); ok {
			return r, true
		}
		if !a.begin(u) {
			return open.squeeze(size, width, height, a.side)
		}
		return open.begin(size, width, height), true
	}
	return take(shelf, size, width), true
}

func (s *shelves) begin(size image.Point, width, height int) image.Rectangle {
	shelf := &s.byHeight[height/grain]
	*shelf = s.rest
	s.rest.Min.Y += height
	return take(shelf, size, width)
}

// squeeze puts a cell on a shelf that is taller than it needs.
func (s *shelves) squeeze(size image.Point, width, height, tallest int) (image.Rectangle, bool) {
	for i := height / grain; i <= min(tallest, maxSlab)/grain; i++ {
		if shelf := &s.byHeight[i]; shelf.Dx() >= width {
			return take(shelf, size, width), true
		}
	}
	return image.Rectangle{}, false
}

func take(shelf *image.Rectangle, size image.Point, width int) image.Rectangle {
	r := image.Rectangle{shelf.Min, shelf.Min.Add(size)}
	shelf.Min.X += width
	return r
}

// begin opens the first free slab, which keeps the image as small as it can be.
func (a *atlas) begin(u use) bool {
	first, end := a.band, a.limit
	if u == forOneRound {
		first, end = 0, a.band
	}
	for slab := first; slab < end; slab++ {
		for slab >= len(a.slabs) {
			a.slabs = append(a.slabs, make([]use, max(len(a.slabs), 1))...)
		}
		if a.slabs[slab] == free {
			corner := a.corner(slab)
			a.slabs[slab], a.open[u].rest = u, image.Rectangle{corner, corner.Add(image.Pt(a.side, a.side))}
			return true
		}
	}
	return false
}

func (a *atlas) release(slab int) {
	open, corner := &a.open[a.slabs[slab]], a.corner(slab)
	a.slabs[slab] = free
	whole := image.Rectangle{corner, corner.Add(image.Pt(a.side, a.side))}
	for i, shelf := range open.byHeight {
		if shelf.Min.In(whole) {
			open.byHeight[i] = image.Rectangle{}
		}
	}
	if open.rest.Min.In(whole) {
		open.rest = image.Rectangle{}
	}
}

// endRound frees the band, and returns the area of the slabs that were in use.
func (a *atlas) endRound() (area int) {
	for slab := range min(a.band, len(a.slabs)) {
		if a.slabs[slab] != free {
			a.slabs[slab], area = free, area+a.side*a.side
		}
	}
	a.open[forOneRound] = shelves{}
	return area
}
