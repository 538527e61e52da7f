package crowd

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// decisions are what the stages have made of a frame's subjects.
type decisions struct {
	f        *frame
	subjects []subject
	order    *order
	cache    *cache
	census   *census
	stills   *stillKeeper
	lamps    *lamps
	blobs    bool
}

// drawnAs returns the world matrix of a character as its picture shows it, and
// the moment that it shows, if that is rounded.
func (d *decisions) drawnAs(s *subject, at *moment) (mgl32.Mat4, *moment) {
	f, item := d.f, d.f.item(s)
	world := f.queue.world(item)
	if s.outcome != shared && s.outcome != substituted {
		return world, nil
	}
	c := &d.cache.cells[s.picture]
	series, azimuth := d.census.series[c.series], f.lens.azimuth
	if f.lens.perspective {
		azimuth, _ = angles(f.lens.eye.Sub(f.pivot(item)))
	}
	scale, _ := stretchOf(world.Mat3())
	*at = series.moment(f, c.at)
	return place(item.Position, azimuth, scale).Mul4(series.compass.matrix(c.at.turn, series.key.tilt).Mat4()), at
}

// composer writes the quads of a frame, and renders what lasts only for a round.
type composer struct {
	decisions
	list    *DrawList
	painter *painter

	segment Segment
	layer   layer
	// faded are the subjects that wait, under the depth test, for a
	// callback or the layer's end, since a later round may have what lies behind them.
	faded []int32
	// bandArea is how much of the band the frame has used, over all its rounds.
	bandArea int
	relit    int // pixels

	// parts are the quads of the character in hand, and drawing is what becomes of them next.
	parts       []part
	drawing     drawing
	grouped     bool // they are drawn aside, to be faded as one
	silhouettes silhouettes
	carrier     figure // for its sprites
	sprites     map[int]Source
	fetched     int32 // keeps fetchAhead from being optimized away
}

// layer is what the composer knows of the layer in hand.
type layer struct {
	// Where it begins in the order, and in the draw list.
	first, quads, segments int

	casts  bool // it has cast shadows
	shaded bool // those and its blobs have been added
	called bool // a callback has had its turn
}

type part struct {
	Quad
	solid Solid
}

func (c *composer) compose() {
	c.bandArea, c.relit = 0, 0
	f, entries := c.f, c.order.entries
	c.list.HalfShadows = len(entries) > denseShadows && !f.options.PixelArt
	for n := range entries {
		if n%ahead == 0 {
			c.fetchAhead(n)
		}
		i := c.order.item(n)
		s := &c.subjects[i]
		if n == 0 || s.layer != c.segment.Layer {
			c.beginLayer(n)
		}
		if !c.layer.shaded && !f.options.DepthTest && s.stratum() == standingStratum {
			c.shade()
		}
		switch {
		case s.outcome == deferred:
		case s.shadow:
			c.layer.casts = true
			c.castShadow(s, i)
		case f.options.DepthTest && f.waits(s):
			c.faded = append(c.faded, int32(i))
		case s.plain && (s.outcome == shared || s.outcome == substituted) && f.crisp(s, &c.cache.cells[s.picture]):
			c.plainCell(s, i)
		default:
			c.draw(i)
		}
	}
	if len(entries) > 0 {
		c.endLayer()
	}
	c.endRound()
}

func (c *composer) draw(i int) {
	if s := &c.subjects[i]; s.outcome == foreign {
		c.foreign(s)
	} else {
		c.character(s, i)
	}
}

// waits reports whether a subject is drawn after the opaque ones: it is faded, or
// it floats as water does, and no place in the order is right for all of it.
func (f *frame) waits(s *subject) bool {
	if s.outcome != foreign {
		return s.style.Color[3] < opaque && !s.lies
	}
	item := f.item(s)
	return item.Kind == Sprite && !s.lies && (s.style.Color[3] < opaque || f.isFlatSprite(item))
}

func (c *composer) drawFaded() {
	for _, i := range c.faded {
		c.draw(int(i))
	}
	c.faded = c.faded[:0]
}

const ahead = 128

// fetchAhead brings the next subjects and their cells into the processor's cache. Sorted order
// is random in memory, and a loop this short waits for many misses at once.
func (c *composer) fetchAhead(n int) {
	var sum int32
	for _, e := range c.order.entries[n:min(n+ahead, len(c.order.entries))] {
		s := &c.subjects[uint32(e)]
		if sum += int32(s.at[0]); s.outcome == shared {
			sum += int32(c.cache.cells[s.picture].scale)
		}
	}
	c.fetched = sum
}

// plainCell is character for most of a crowd, in a fraction of the time.
func (c *composer) plainCell(s *subject, i int) {
	cell := &c.cache.cells[s.picture]
	if cell.source.Width == 0 {
		return
	}
	c.relight(cell)
	x, y, source, masked := round(s.at[0])+cell.corner[0], round(s.at[1])+cell.corner[1], &cell.source, cell.masked
	if c.lamps.reach(i) && cell.planes == WithSurface {
		source, masked = new(c.stagePlain(s, i, &cell.picture, x, y)), false
	}
	c.list.Quads = append(c.list.Quads, Quad{})
	q := &c.list.Quads[len(c.list.Quads)-1]
	q.At[0], q.At[1], q.X[0], q.Y[1] = x, y, float32(source.Width), float32(source.Height)
	q.Source = *source
	q.Style = s.style
	q.Masked = masked
	if c.f.options.DepthTest {
		unit := s.scale / c.f.lens.scale
		depth := s.depth - c.f.item(s).depthBias() + cell.depths.middle*unit
		c.list.Solids = append(c.list.Solids, Solid{})
		solid := &c.list.Solids[len(c.list.Solids)-1]
		solid.Depths[0], solid.Depths[1], solid.Depths[2], solid.Depths[3] = depth, depth, depth, depth
		solid.Step, solid.Shift = cell.depths.step*unit, cell.source.from(*source)
		solid.Role, solid.Hides = c.roleOf(s)
	}
}

// beginLayer begins the layer of the nth subject.
func (c *composer) beginLayer(n int) {
	if n > 0 {
		c.endLayer()
	}
	c.segment = Segment{Layer: c.subjects[c.order.item(n)].layer, Opens: true}
	c.layer = layer{first: n, quads: len(c.list.Quads), segments: len(c.list.Segments)}
}

func (c *composer) endLayer() {
	// Under the depth test, shadows wait until all that they may fall on is there.
	if !c.layer.shaded {
		c.shade()
	}
	c.drawFaded()
	c.drawSilhouettes()
	c.endSegment()
	if c.f.options.DepthTest {
		depth := depthRangeOf(c.f, c.segment.Layer, c.list.Quads[c.layer.quads:], c.list.Solids[c.layer.quads:])
		for i := c.layer.segments; i < len(c.list.Segments); i++ {
			c.list.Segments[i].Depth = depth
		}
	}
}

func (c *composer) endSegment() {
	c.segment.Quads, c.segment.Shadows = len(c.list.Quads), len(c.list.Shadows)
	c.list.Segments = append(c.list.Segments, c.segment)
	c.segment.Opens = false
}

func (c *composer) endRound() {
	c.list.endRound()
	c.bandArea += c.cache.atlas.endRound()
	clear(c.sprites)
}

// borrow returns room in the atlas until the round ends. If there is none, it
// draws what there is of the character in hand, and begins another round.
func (c *composer) borrow(size image.Point, s *subject) image.Rectangle {
	r, ok := c.cache.atlas.allocate(forOneRound, size)
	if !ok {
		c.drawEarly(s)
		c.endSegment()
		c.endRound()
		if c.grouped {
			c.openGroup()
		}
		r, _ = c.cache.atlas.allocate(forOneRound, size)
	}
	return r
}

func (c *composer) add(q *Quad, solid *Solid) {
	c.list.Quads = append(c.list.Quads, *q)
	if c.f.options.DepthTest {
		c.list.Solids = append(c.list.Solids, *solid)
	}
}
