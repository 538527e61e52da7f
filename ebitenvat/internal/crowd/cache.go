package crowd

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// cell is a rendered key.
type cell struct {
	key    key
	used   uint32 // the last frame that drew it
	serial uint32 // tells it from others that have had its place; 0 if vacant
	source Source
	corner mgl32.Vec2 // its top left, in its own pixels from the model's origin
	scale  float32    // pixels per metre
	work   float32
	masked bool
}

// Source is a rectangle of the atlas.
type Source struct {
	X, Y, Width, Height uint16
}

func sourceOf(r image.Rectangle) Source {
	return Source{uint16(r.Min.X), uint16(r.Min.Y), uint16(r.Dx()), uint16(r.Dy())}
}

func (s Source) area() int { return (int(s.Width) + grain/2) * (int(s.Height) + grain/2) }

// cache holds the shared cells.
type cache struct {
	atlas  atlas
	cells  []cell // the first is always vacant, so that index 0 means none
	index  map[key]int32
	vacant []int32
	serial uint32

	// starved is set when a use has no room, until something is evicted.
	starved [uses]bool
	live    []int // scratch: the area in use in each slab
}

func newCache(a atlas) cache {
	return cache{atlas: a, cells: make([]cell, 1), index: map[key]int32{}, live: make([]int, len(a.slabs))}
}

func (c *cache) insert(made cell) int32 {
	i := int32(len(c.cells))
	if n := len(c.vacant); n > 0 {
		i, c.vacant = c.vacant[n-1], c.vacant[:n-1]
	} else {
		c.cells = append(c.cells, cell{})
	}
	c.serial++
	made.serial = c.serial
	c.cells[i], c.index[made.key] = made, i
	return i
}

func (c *cache) slabOf(cell *cell) int {
	return c.atlas.slabAt(image.Pt(int(cell.source.X), int(cell.source.Y)))
}

// sweep forgets the cells whose slabs have been released, and those that have none.
func (c *cache) sweep() {
	for i := range c.cells {
		cell := &c.cells[i]
		if cell.serial != 0 && (cell.source.Width == 0 || c.atlas.slabs[c.slabOf(cell)] == free) {
			delete(c.index, cell.key)
			cell.serial, cell.key = 0, key{}
			c.vacant = append(c.vacant, int32(i))
		}
	}
}

func (c *cache) clear(u use) {
	c.atlas.releaseAll(u)
	c.starved[u] = false
	c.sweep()
}

// load returns the work and the area of the cached cells drawn since a frame.
func (c *cache) load(since uint32) (work float32, area int) {
	clear(c.live)
	for i := range c.cells {
		if cell := &c.cells[i]; cell.serial != 0 && cell.used >= since && !cell.key.fallback {
			c.live[c.slabOf(cell)] += cell.source.area()
			work, area = work+cell.work, area+cell.source.area()
		}
	}
	return work, area
}

// evict frees up to n slabs, the least used first, of those in which cells
// drawn since a frame fill no more than a share. It reports whether there were any.
func (c *cache) evict(n int, since uint32, share float32) bool {
	c.load(since)
	for range n {
		idlest, area := -1, int(share*float32(c.atlas.side*c.atlas.side))+1
		for slab, u := range c.atlas.slabs {
			if u == cached && c.live[slab] < area {
				idlest, area = slab, c.live[slab]
			}
		}
		if idlest < 0 {
			break
		}
		c.atlas.release(idlest)
		c.starved[cached] = false
	}
	if !c.starved[cached] {
		c.sweep()
	}
	return !c.starved[cached]
}

// capacity returns the area of cells that the cache can be expected to hold.
func (c *cache) capacity() float32 {
	return 0.8 * float32(c.atlas.limit(cached)*c.atlas.side*c.atlas.side)
}
