// Package atlas gives out the rectangles of one image, finds them again by their
// keys, and takes back those that are worth least.
//
// The image is cut into square slabs, which are filled shelf by shelf and freed
// whole, so it never fragments. Slabs are numbered in Z order, so that the first
// 2ⁿ of them always make an image, which grows only as it is needed.
package atlas

import (
	"image"
	"math/bits"
)

// Use says what a slab holds. Cells that go out of use together lie together.
type Use uint8

// The uses.
const (
	free Use = iota
	Shared
	Stills
	oneRound // exact cells
	oneFrame // lent whole
	uses
)

// Owner is whoever depends on the cells.
type Owner interface {
	// Worth says how much a cell would be missed, from 0 to 1.
	Worth(cell int32) float32
	// Lose is told of a cell that is about to go.
	Lose(cell int32)
}

// Atlas holds cells, each with a value of type T.
type Atlas[T any] struct {
	Table[T]
	places []place // of each cell

	bytes int64
	side  int       // of a slab
	limit int       // how many slabs there may be
	slabs []Use     // those that the image has
	given []float32 // the area that each has given out
	count [uses]int
	open  [uses]shelves
	// reserve is how many slabs kept cells must leave, and borrowed how many this frame has wanted of those.
	reserve, borrowed int
	frames            int

	// owed is how many slabs of shared cells were evicted in this frame although some were in use.
	// Stills leave that many free, or they would take the room for rendering those again.
	owed int

	// Starved says that a cell has found no room in this frame, and Full says so for each use.
	Starved bool
	Full    [uses]bool
	added   bool      // a cell has been, since the last look for worthless slabs
	worth   []float32 // scratch: of each slab
}

type place struct {
	slab int32 // or -1 for a cell without pixels
	area float32
}

const (
	// leastPixelBits makes the smallest atlas 32 KiB.
	leastPixelBits = 13
	// leastSlabBits leaves any atlas four slabs when it has four planes.
	leastSlabBits = 4
	// mostBorrowed is the pixels of a round: those of a 4K screen.
	mostBorrowed = 8 << 20
)

func pixelBits(bytes int64) int { return max(bits.Len64(uint64(bytes/4))-1, leastPixelBits) }

// New returns an empty atlas whose planes together may take some bytes.
func New[T any](bytes int64) *Atlas[T] {
	a := &Atlas[T]{bytes: bytes, side: min(1<<((pixelBits(bytes)-leastSlabBits)/2), maxCell+1), reserve: 1}
	if bytes >= 128<<20 {
		a.side *= 2 // cells of 128 px then leave a sixth of a slab empty, and not a third
	}
	return a
}

// Largest returns the longest side of a cell.
func (a *Atlas[T]) Largest() int { return min(a.side-1, maxCell) }

// Size returns that of an image that holds every slab used so far.
func (a *Atlas[T]) Size() image.Point {
	if len(a.slabs) == 0 {
		return image.Point{}
	}
	return a.rect(len(a.slabs) - 1).Max
}

// Capacity returns the area of all the slabs that kept cells may have.
func (a *Atlas[T]) Capacity() float32 { return float32((a.limit - a.reserve) * a.side * a.side) }

// Filled returns the share of those that they do have.
func (a *Atlas[T]) Filled() float32 { return float32(a.kept()) / float32(a.limit-a.reserve) }

func (a *Atlas[T]) kept() int { return a.count[Shared] + a.count[Stills] }

func (a *Atlas[T]) rect(slab int) image.Rectangle {
	var p image.Point
	for bit := 0; slab>>(2*bit) != 0; bit++ {
		p.X |= slab >> (2 * bit) & 1 << bit
		p.Y |= slab >> (2*bit + 1) & 1 << bit
	}
	return image.Rectangle{p.Mul(a.side), p.Add(image.Pt(1, 1)).Mul(a.side)}
}

func (a *Atlas[T]) slabAt(p image.Point) (slab int) {
	p = p.Div(a.side)
	for bit := 0; (p.X|p.Y)>>bit != 0; bit++ {
		slab |= p.X>>bit&1<<(2*bit) | p.Y>>bit&1<<(2*bit+1)
	}
	return slab
}

// Keep makes room for a new key's cell, which touches no other, even at a corner. It returns 0 if there is none.
func (a *Atlas[T]) Keep(key Key, u Use, size image.Point) (cell int32, at image.Point) {
	made := place{slab: -1}
	if size.X > 0 && size.Y > 0 {
		var ok bool
		most := a.limit - a.reserve
		if u == Stills {
			most -= a.owed
		}
		if at, ok = a.allocate(u, Padded(size), a.kept() < most); !ok {
			a.Starved, a.Full[u] = true, true
			return 0, at
		}
		made = place{int32(a.slabAt(at)), float32(Padded(size).X * Padded(size).Y)}
		a.given[made.slab] += made.area
	}
	cell = a.Add(key)
	for len(a.places) <= int(cell) {
		a.places = append(a.places, place{})
	}
	a.places[cell], a.added = made, true
	return cell, at
}

// Borrow returns room until EndRound. It never fails right after that.
func (a *Atlas[T]) Borrow(size image.Point) (at image.Point, ok bool) {
	return a.allocate(oneRound, Padded(size), a.count[oneRound]*a.side*a.side < mostBorrowed)
}

// Lend appends whole slabs of about some area, which stay the caller's until the next Begin.
// There is at least one, if Begin was told of it.
func (a *Atlas[T]) Lend(slabs []image.Rectangle, area int) []image.Rectangle {
	for n := 0; n == 0 || n*a.side*a.side < min(area, mostBorrowed/2); n++ {
		if a.borrowed++; 2*(n+1) <= a.limit-a.kept() {
			slabs = append(slabs, a.rect(a.take(oneFrame)))
		}
	}
	return slabs
}

func (a *Atlas[T]) allocate(u Use, size image.Point, mayGrow bool) (at image.Point, ok bool) {
	open := &a.open[u]
	// A shelf that is a little too tall wastes less than one that stays half empty.
	if at, ok = open.take(size, size.Y+size.Y/8); ok {
		return at, true
	}
	if at, ok = open.take(size, size.Y+size.Y/2); ok {
		return at, true
	}
	if mayGrow && a.kept()+a.count[oneRound]+a.count[oneFrame] < a.limit {
		open.begin(a.rect(a.take(u)))
	}
	return open.take(size, a.side)
}

// take returns the first free slab, which keeps the image as small as it can be.
func (a *Atlas[T]) take(u Use) (slab int) {
	for slab < len(a.slabs) && a.slabs[slab] != free {
		slab++
	}
	if slab == len(a.slabs) {
		a.slabs = append(a.slabs, make([]Use, max(slab, 1))...)
		a.given = append(a.given, make([]float32, max(slab, 1))...)
	}
	a.slabs[slab], a.given[slab] = u, 0
	a.count[u]++
	return slab
}

func (a *Atlas[T]) release(slab int) {
	if u := a.slabs[slab]; u != free {
		a.slabs[slab] = free
		a.count[u]--
		a.open[u].close(a.rect(slab))
	}
}

func (a *Atlas[T]) releaseAll(u Use) {
	for slab := 0; a.count[u] > 0; slab++ {
		if a.slabs[slab] == u {
			a.release(slab)
		}
	}
}

// EndRound takes back all that was borrowed.
func (a *Atlas[T]) EndRound() {
	a.borrowed += a.count[oneRound]
	a.releaseAll(oneRound)
}
