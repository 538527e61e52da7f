package crowd

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// picture is something rendered into the atlas, and how it was seen.
type picture struct {
	source Source
	corner mgl32.Vec2 // its top left, in its own pixels from the model's origin
	scale  float32    // pixels per meter of the model
	masked bool
	planes Planes
	depths depthScale
}

// depthScale says what the levels in a picture's depth plane mean, in the
// units of the view that rendered it.
type depthScale struct {
	middle, step float32
}

// cell is a picture that is kept between frames.
type cell struct {
	key  hash   // 0 if vacant
	used uint32 // the last frame that drew it
	picture
	lit    float64 // lighting.travel when it was last lit
	listed uint32  // the last frame that listed it for polishing
	rough  bool    // it was rendered at a coarser LOD than it deserves

	// For a cell of a series. For a still, version is that of the camera.
	series  int32 // or noSeries
	version uint32
	at      point
	// elevation and light are those of its aspect.
	elevation, light angle
}

const noSeries = -1

// cache holds the cells, and decides which to give up.
type cache struct {
	atlas  atlas
	cells  []cell // the first is always vacant, so that index 0 means none
	index  map[hash]int32
	vacant []int32

	// packing is the share of its slabs that cells are found to fill.
	packing float32
	// starved says that a cell has found no room since the last eviction.
	starved bool
	grown   bool  // a cell has been added since the last look for dead ones
	live    []int // scratch: the area worth keeping in each slab
}

func newCache(bytes int64) cache {
	return cache{atlas: newAtlas(bytes), cells: make([]cell, 1), index: map[hash]int32{}, packing: packing}
}

// packing is the share of a slab that cells of mixed sizes can be expected to
// fill. Large cells in small slabs may fill as little as worstPacking.
const packing, worstPacking = 0.75, 0.25

// capacity returns the area of the cells that the cache can hold.
func (c *cache) capacity() float32 { return c.packing * c.atlas.keptArea() }

// room returns where to render a key's cell. One of the same size is overwritten.
func (c *cache) room(key hash, u use, size image.Point) (image.Rectangle, bool) {
	if old := c.cells[c.index[key]].source.Rect(); old.Size() == size {
		return old, true
	}
	if size.X <= 0 || size.Y <= 0 {
		return image.Rectangle{}, true
	}
	r, ok := c.atlas.allocate(u, size)
	c.starved, c.grown = c.starved || !ok, true
	return r, ok
}

// put adds a cell, or replaces the one that has its key.
func (c *cache) put(made *cell) int32 {
	i := c.index[made.key]
	if i == 0 {
		if n := len(c.vacant); n > 0 {
			i, c.vacant = c.vacant[n-1], c.vacant[:n-1]
		} else {
			i, c.cells = int32(len(c.cells)), append(c.cells, cell{})
		}
		c.index[made.key] = i
	}
	c.cells[i] = *made
	return i
}

func (c *cache) slabOf(cell *cell) int {
	return c.atlas.slabAt(image.Pt(int(cell.source.X), int(cell.source.Y)))
}

// keeper is whoever depends on the cache's cells.
type keeper interface {
	// dead reports whether a cell is unlikely ever to be drawn again.
	dead(c *cell) bool
	// lose is told of a cell that is about to go.
	lose(c *cell)
}

// sweep forgets the cells whose slabs have been released, and dead ones that have none.
func (c *cache) sweep(k keeper) {
	for i := range c.cells {
		cell := &c.cells[i]
		if cell.key == 0 {
			continue
		}
		slab, empty := c.slabOf(cell), cell.source.Width == 0
		if empty && k.dead(cell) || !empty && (slab >= len(c.atlas.slabs) || c.atlas.slabs[slab] == free) {
			k.lose(cell)
			delete(c.index, cell.key)
			cell.key, cell.source = 0, Source{}
			c.vacant = append(c.vacant, int32(i))
		}
	}
}

const (
	// recentFrames is how long a cell counts as in use: a loop of most clips.
	recentFrames = 90
	// spareShare of the slabs is kept free, so that a frame's new cells find room.
	spareShare = 48
	// deadInterval spaces the looks for dead cells, each of which reads them all.
	deadInterval = 8
	// sparseShare is how little of a slab may be live for it to be given up
	// rather than the atlas grown.
	sparseShare = 16
)

// makeRoom runs before any cell is chosen for a frame. It frees slabs of dead
// cells before the atlas grows, and the idlest slabs once it cannot.
func (c *cache) makeRoom(frame uint32, k keeper) {
	a := &c.atlas
	wanted := max(len(a.slabs)/spareShare, 1)
	full := len(a.slabs) == a.limit
	if !c.starved && (!c.grown || !full && frame%deadInterval != 0 || a.spare() >= 2*wanted) {
		return
	}
	since := uint32(0)
	if full {
		since = max(frame, recentFrames) - recentFrames
	}
	c.live = append(c.live[:0], make([]int, len(a.slabs))...)
	for i := range c.cells {
		if cell := &c.cells[i]; cell.source.Width > 0 && !k.dead(cell) {
			area := int(cell.source.Width) * int(cell.source.Height)
			if cell.used < since {
				area /= sparseShare
			}
			c.live[c.slabOf(cell)] += area
		}
	}
	most := a.side * a.side / sparseShare
	if !full {
		wanted, most = len(a.slabs), 0
	} else if c.starved {
		most = a.side * a.side
		c.measurePacking()
	}
	for n := a.spare(); n < 2*wanted && c.evictIdlest(most); n++ {
		most = min(most, a.side*a.side/2)
	}
	c.starved, c.grown = false, false
	c.sweep(k)
}

// evictIdlest frees the slab with the least live area, if that is at most the given one.
func (c *cache) evictIdlest(most int) bool {
	idlest := -1
	for slab, u := range c.atlas.slabs {
		if u != free && c.live[slab] <= most {
			idlest, most = slab, c.live[slab]-1
		}
	}
	if idlest >= 0 {
		c.atlas.release(idlest)
	}
	return idlest >= 0
}

// measurePacking runs when the atlas is full, so that no more is allotted than fits.
func (c *cache) measurePacking() {
	area := 0
	for i := range c.cells {
		if size := c.cells[i].source.Rect().Size(); size.X > 0 {
			area += padded(size).X * padded(size).Y
		}
	}
	// The margin is for the slabs that are kept free, and for what forecasts miss.
	const margin = 0.8
	filled := float32(area) / c.atlas.keptArea()
	c.packing += (min(max(margin*filled, worstPacking), packing) - c.packing) / 4
}
