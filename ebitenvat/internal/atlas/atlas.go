// Package atlas gives out the rectangles of one image, and takes them back.
//
// The image is cut into squares, which are filled shelf by shelf. A square is reused once
// its cells have been freed or have moved out, so the image never fragments. Squares are
// numbered in Z order, so the first 2ⁿ of them make an image, which grows only as needed.
package atlas

import (
	"cmp"
	"image"
	"math/bits"
	"slices"
)

// use says what a square holds.
type use uint8

const (
	free use = iota
	kept
	borrowed // until the round ends
	lent     // whole, until the frame ends
	uses
)

type square struct {
	use use
	// given is the area that it has given out, and live what of that has not been freed.
	given, live int
}

// Atlas is the layout of the image. It holds no pixels.
type Atlas struct {
	bytes   int64
	side    int // of a square
	limit   int // how many squares there may be
	squares []square
	count   [uses]int
	open    [uses]shelves
	// reserve is how many squares kept cells must leave, and wanted how many this frame has asked for.
	// peak is the most that a frame has lately.
	reserve, wanted, peak int
	frames                int
	sorted                []int // scratch

	// Full says that a cell has found no room since the caller last cleared it.
	Full bool
}

const (
	// leastPixelBits makes the smallest atlas 32 KiB.
	leastPixelBits = 13
	// leastSquareBits leaves any atlas four squares when it has four planes.
	leastSquareBits = 4
	// mostBorrowed is the pixels of a round: those of a 4K screen.
	mostBorrowed = 8 << 20
	// reserveFrames is how long the reserve keeps the squares that no frame wants: two seconds at least.
	reserveFrames = 120
	// mostMoved is the pixels that may move in one frame, which fit a work image of 1024x1024.
	// It is also what four budgets render.
	mostMoved = 1 << 19
)

func pixelBits(bytes int64) int { return max(bits.Len64(uint64(bytes/4))-1, leastPixelBits) }

// New returns an empty atlas whose planes together may take some bytes.
func New(bytes int64) *Atlas {
	a := &Atlas{bytes: bytes, side: min(1<<((pixelBits(bytes)-leastSquareBits)/2), maxCell+1)}
	if bytes >= 128<<20 {
		a.side *= 2 // cells of 128 px then leave a sixth of a square empty, and not a third
	}
	return a
}

// Largest returns the longest side of a cell.
func (a *Atlas) Largest() int { return min(a.side-1, maxCell) }

// Size returns that of an image that holds every square used so far.
func (a *Atlas) Size() image.Point {
	if len(a.squares) == 0 {
		return image.Point{}
	}
	return a.rect(len(a.squares) - 1).Max
}

// usual returns how many squares ordinary cells may have. They leave what one frame's urgent cells may need.
func (a *Atlas) usual() int {
	all := a.limit - a.reserve
	return all - min((all+4)/8, mostMoved/(a.side*a.side))
}

// Capacity returns the area of the squares that ordinary cells may have.
func (a *Atlas) Capacity() float32 { return float32(a.usual() * a.side * a.side) }

// Filled returns the share of those that are in use. Urgent cells can take it past 1.
func (a *Atlas) Filled() float32 { return float32(a.count[kept]) / float32(a.usual()) }

func (a *Atlas) rect(i int) image.Rectangle {
	var p image.Point
	for bit := 0; i>>(2*bit) != 0; bit++ {
		p.X |= i >> (2 * bit) & 1 << bit
		p.Y |= i >> (2*bit + 1) & 1 << bit
	}
	return image.Rectangle{p.Mul(a.side), p.Add(image.Pt(1, 1)).Mul(a.side)}
}

func (a *Atlas) squareAt(p image.Point) (i int) {
	p = p.Div(a.side)
	for bit := 0; (p.X|p.Y)>>bit != 0; bit++ {
		i |= p.X>>bit&1<<(2*bit) | p.Y>>bit&1<<(2*bit+1)
	}
	return i
}

// Begin starts a frame in which the image has some planes, and in which squares may be lent.
// It reports whether that has taken the room of some cells, which Holds then tells.
func (a *Atlas) Begin(planes, maxSide int, lends bool) (lost bool) {
	a.EndRound()
	a.releaseAll(lent)
	pixels := min(pixelBits(a.bytes)-bits.Len(uint(planes-1)), 2*(bits.Len(uint(maxSide))-1))
	a.limit = 1 << pixels / (a.side * a.side)
	if a.frames, a.peak = a.frames+1, max(a.peak, a.wanted); a.frames%reserveFrames == 0 {
		a.reserve, a.peak = a.peak, 0
	}
	least := 1
	if lends {
		least = 2
	}
	a.reserve, a.wanted = max(min(max(a.reserve, a.wanted), a.limit/4), least), 0
	a.Full = a.Full || a.Filled() > 1
	if len(a.squares) <= a.limit && a.count[kept] <= a.limit-least {
		return false
	}
	// The other half is for the cells that take their place.
	for i := a.limit / 2; i < len(a.squares); i++ {
		a.release(i)
	}
	a.squares = a.squares[:min(len(a.squares), a.limit)]
	return true
}

// Keep returns room for a cell, which touches no other, even at a corner.
func (a *Atlas) Keep(size image.Point, urgent bool) (at image.Point, ok bool) {
	most := a.usual()
	if urgent {
		most = a.limit - a.reserve
	}
	if urgent || a.count[kept] <= most {
		at, ok = a.allocate(kept, padded(size), a.count[kept] < most)
	}
	if a.Full = a.Full || !ok; ok {
		s := &a.squares[a.squareAt(at)]
		s.given, s.live = s.given+Area(size), s.live+Area(size)
	}
	return at, ok
}

// Holds reports whether a cell still has its room. It must be asked before any more is given out.
func (a *Atlas) Holds(cell image.Rectangle) bool {
	i := a.squareAt(cell.Min)
	return cell.Empty() || i < len(a.squares) && a.squares[i].use == kept
}

// Free takes back the room of a cell.
func (a *Atlas) Free(cell image.Rectangle) {
	if i := a.squareAt(cell.Min); !cell.Empty() && a.Holds(cell) {
		if a.squares[i].live -= Area(cell.Size()); a.squares[i].live == 0 {
			a.release(i)
		}
	}
}

// Vacate takes back the emptiest of the squares that are partly unused, and reports
// whether there were any. The caller must then move the cells that it no longer Holds.
func (a *Atlas) Vacate() bool {
	const worthwhile = 8 // with one cell in so many freed, copying the rest costs less than rendering that one
	a.sorted = a.sorted[:0]
	for i, s := range a.squares {
		if s.use == kept && worthwhile*(s.given-s.live) >= s.given {
			a.sorted = append(a.sorted, i)
		}
	}
	slices.SortStableFunc(a.sorted, func(i, j int) int { return cmp.Compare(a.squares[i].live, a.squares[j].live) })
	moved := 0
	for _, i := range a.sorted {
		if moved += a.squares[i].live; moved <= mostMoved {
			a.release(i)
		}
	}
	return moved > 0
}

// Borrow returns room until EndRound. It never fails right after that.
func (a *Atlas) Borrow(size image.Point) (at image.Point, ok bool) {
	return a.allocate(borrowed, padded(size), a.count[borrowed]*a.side*a.side < mostBorrowed)
}

// EndRound takes back all that was borrowed.
func (a *Atlas) EndRound() {
	a.wanted += a.count[borrowed]
	a.releaseAll(borrowed)
}

// Lend appends whole squares of about some area, which stay the caller's until the next Begin.
// There is at least one, if Begin was told of it.
func (a *Atlas) Lend(squares []image.Rectangle, area int) []image.Rectangle {
	for n := 0; n == 0 || n*a.side*a.side < min(area, mostBorrowed/2); n++ {
		if a.wanted++; 2*(n+1) <= a.limit-a.count[kept] {
			squares = append(squares, a.take(lent))
		}
	}
	return squares
}

func (a *Atlas) allocate(u use, size image.Point, mayGrow bool) (at image.Point, ok bool) {
	open := &a.open[u]
	// A shelf that is a little too tall wastes less than one that stays half empty.
	if at, ok = open.take(size, size.Y+size.Y/2); ok {
		return at, true
	}
	if mayGrow && a.count[kept]+a.count[borrowed]+a.count[lent] < a.limit {
		open.begin(a.take(u))
	}
	return open.take(size, a.side)
}

// take returns the first free square, which keeps the image as small as it can be.
func (a *Atlas) take(u use) image.Rectangle {
	i := slices.Index(a.squares, square{})
	if i < 0 {
		i = len(a.squares)
		a.squares = append(a.squares, make([]square, max(i, 1))...)
	}
	a.squares[i].use = u
	a.count[u]++
	return a.rect(i)
}

func (a *Atlas) release(i int) {
	if u := a.squares[i].use; u != free {
		a.squares[i] = square{}
		a.count[u]--
		a.open[u].close(a.rect(i))
	}
}

func (a *Atlas) releaseAll(u use) {
	for i := 0; a.count[u] > 0; i++ {
		if a.squares[i].use == u {
			a.release(i)
		}
	}
}
