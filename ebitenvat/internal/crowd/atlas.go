package crowd

import (
	"image"
	"math/bits"
)

// use says what a slab holds.
type use uint8

const (
	free      use = iota
	cached        // shared cells, until the slab is evicted
	pinned        // fallbacks
	transient     // exact cells and sprites, until they are drawn
	uses
)

// atlas gives out the rectangles of one image. It is cut into square slabs,
// which are filled shelf by shelf and freed whole, so it never fragments.
type atlas struct {
	side    int // of a slab
	columns int
	slabs   []use
	count   [uses]int
	open    [uses]shelves
	rows    int // of slabs, that have ever been used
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
)

// newAtlas returns an atlas of at most the given bytes, or of 32 KiB if that is more.
func newAtlas(bytes int64, maxSide int) atlas {
	maxBits := bits.Len(uint(maxSide)) - 1
	pixelBits := min(max(bits.Len64(uint64(bytes/4))-1, 13), 2*maxBits)
	sideBits := min((pixelBits-3)/2, bits.Len(maxSlab)-1)
	return atlas{
		side: 1 << sideBits, columns: 1 << (pixelBits/2 - sideBits),
		slabs: make([]use, 1<<(pixelBits-2*sideBits)),
	}
}

// size returns the size of an image that holds every slab used so far.
func (a *atlas) size() image.Point {
	if a.rows == 0 {
		return image.Point{}
	}
	return image.Pt(a.columns*a.side, a.side<<bits.Len(uint(a.rows-1)))
}

// largest returns the longest side of a cell.
func (a *atlas) largest() int { return a.side - 1 }

// limit returns how many slabs a use may hold. An eighth of them is always
// there for transient cells, and another for fallbacks.
func (a *atlas) limit(u use) int {
	switch u {
	case cached:
		return len(a.slabs) * 3 / 4
	case pinned:
		return len(a.slabs) / 8
	}
	return len(a.slabs)
}

// allocate returns a rectangle that no other touches, even at a corner.
func (a *atlas) allocate(u use, size image.Point) (image.Rectangle, bool) {
	width, height := (size.X+grain)/grain*grain, (size.Y+grain)/grain*grain
	open := &a.open[u]
	shelf := &open.byHeight[height/grain]
	if shelf.Dx() < width {
		if open.rest.Dy() < height && !a.begin(u) {
			return a.squeeze(open, size, width, height)
		}
		*shelf = open.rest
		open.rest.Min.Y += height
	}
	return take(shelf, size, width), true
}

// squeeze puts a cell on a shelf that is taller than it needs.
func (a *atlas) squeeze(open *shelves, size image.Point, width, height int) (image.Rectangle, bool) {
	for i := height / grain; i < len(open.byHeight); i++ {
		if shelf := &open.byHeight[i]; shelf.Dx() >= width {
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
	if a.count[u] >= a.limit(u) {
		return false
	}
	for i, has := range a.slabs {
		if has == free {
			a.slabs[i] = u
			a.count[u]++
			a.rows = max(a.rows, i/a.columns+1)
			corner := image.Pt(i%a.columns, i/a.columns).Mul(a.side)
			a.open[u].rest = image.Rectangle{corner, corner.Add(image.Pt(a.side, a.side))}
			return true
		}
	}
	return false
}

func (a *atlas) slabAt(p image.Point) int { return p.Y/a.side*a.columns + p.X/a.side }

func (a *atlas) release(slab int) {
	u := a.slabs[slab]
	a.slabs[slab] = free
	a.count[u]--
	open := &a.open[u]
	for i, shelf := range open.byHeight {
		if a.slabAt(shelf.Min) == slab {
			open.byHeight[i] = image.Rectangle{}
		}
	}
	if a.slabAt(open.rest.Min) == slab {
		open.rest = image.Rectangle{}
	}
}

func (a *atlas) releaseAll(u use) {
	for i := 0; a.count[u] > 0; i++ {
		if a.slabs[i] == u {
			a.slabs[i] = free
			a.count[u]--
		}
	}
	a.open[u] = shelves{}
}
