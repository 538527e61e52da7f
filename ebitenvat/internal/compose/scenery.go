package compose

import (
	"hash/maphash"
	"image"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// The depth buffer's levels grow toward the viewer. 0 stands for nothing.
const (
	FarthestLevel = 1
	NearestLevel  = 65532
)

// slot is what a set of kept images holds.
type slot struct {
	tiles           []keptTile // in the ring's order
	depths, heights interval
}

type keptTile struct {
	hash  uint64 // of the scenery that it shows, or 0 for none
	added bool   // the depth buffer has more than that
}

// grid is the tiles of the screen, for the layer in hand.
type grid struct {
	tiles  []tile
	size   image.Point // in tiles
	corner image.Point // of the first
}

type tile struct {
	hash uint64
	// covered is around its scenery, which lies within depths.
	covered image.Rectangle
	depths  interval
	marked  bool
	kept    *keptTile
	Patch
}

// unknown is the hash of a tile that must be redrawn.
const unknown = 1

var seed = maphash.MakeSeed()

func (c *Composer) beginGrid() {
	g, l, s := &c.grid, &c.list.Layout, &c.slots[c.layer.Slot]
	tileSize, off := image.Rect(0, 0, l.Side, l.Side), c.f.Camera.Viewport.Min.Sub(l.Scroll)
	g.size, g.corner = l.Ring.Div(l.Side), c.f.Camera.Viewport.Min.Sub(off.Mod(tileSize))
	if g.tiles = g.tiles[:0]; s.tiles == nil {
		s.tiles = slices.Repeat([]keptTile{{hash: unknown}}, g.size.X*g.size.Y)
	}
	for y := range g.size.Y {
		for x := range g.size.X {
			at := g.corner.Add(image.Pt(x, y).Mul(l.Side))
			to := at.Sub(l.Scroll).Mod(image.Rectangle{Max: l.Ring})
			g.tiles = append(g.tiles, tile{depths: none, kept: &s.tiles[(to.Y*g.size.X+to.X)/l.Side], Patch: Patch{tileSize.Add(at), to}})
		}
	}
}

// pixels returns those that a quad may draw on.
func (q *Quad) pixels() image.Rectangle {
	if q.Spreads {
		return q.Bounds().Pixels().Inset(-FilterReach)
	}
	return q.Bounds().Pixels()
}

func (c *Composer) tilesUnder(pixels image.Rectangle) iter.Seq[*tile] {
	return func(yield func(*tile) bool) {
		g, side := &c.grid, c.list.Layout.Side
		r := pixels.Sub(g.corner).Intersect(image.Rectangle{Max: c.list.Layout.Ring})
		for y := r.Min.Y / side; y*side < r.Max.Y; y++ {
			for x := r.Min.X / side; x*side < r.Max.X; x++ {
				if !yield(&g.tiles[y*g.size.X+x]) {
					return
				}
			}
		}
	}
}

// patches covers the marked tiles with few rectangles, none of which crosses the ring's end or a band's.
func (c *Composer) patches() Span {
	g, list, first := &c.grid, &c.list, len(c.list.Patches)
	seam := g.size.X - g.tiles[0].To.X/list.Layout.Side
	for _, columns := range [...]Span{{0, seam}, {seam, g.size.X}} {
		open := false
		for y := range g.size.Y {
			var row Patch
			for _, t := range g.tiles[y*g.size.X:][columns.From:columns.To] {
				if t.marked && row.Empty() {
					row = t.Patch
				} else if t.marked {
					row.Max = t.Max
				}
			}
			if open = open && !row.Empty() && row.To.Y%BandHeight != 0; open {
				// Another patch costs as much as a few tiles do.
				last := &list.Patches[len(list.Patches)-1]
				if all := last.Union(row.Rectangle); (all.Dx()-last.Dx())*last.Dy()+(all.Dx()-row.Dx())*row.Dy() <= 4*row.Dy()*row.Dy() {
					last.To.X, last.Rectangle = last.To.X+all.Min.X-last.Min.X, all
					continue
				}
			}
			if open = !row.Empty(); open {
				list.Patches = append(list.Patches, row)
			}
		}
	}
	return Span{first, len(list.Patches)}
}

func depthsOf(part *frame.Part, offset float32, into *interval) {
	for _, depth := range part.Depths {
		into.include(depth-offset, part.Step*frame.DepthLevels/2)
	}
}

// chooseLevels spreads the depth buffer's levels over all that hides others in a layer.
func (c *Composer) chooseLevels() {
	// Without perspective, depths count from the world's origin, so that a moving eye changes no level.
	f, l, all, origin := c.f, &c.f.Lens, none, c.f.Lens.Depth[3]
	if l.Perspective {
		origin = 0
	}
	for choice, item := range c.each(floorStratum, standingStratum) {
		if !choice.Scenery && !c.depthTest {
			continue
		}
		const mostBias = 10 // more ends at the last level
		offset := origin + min(max(item.DepthBias(), -mostBias), mostBias)
		for k := range f.PartsOf(choice) {
			depthsOf(&f.PartsOf(choice)[k], offset, &all)
		}
		// A sprite is taken to be as large as the screen.
		if reach := l.Viewport.Hi.Sub(l.Viewport.Lo).Len() / choice.Scale; item.Kind == frame.Sprite && l.Sees(&item.Position, &choice.Spot, reach) {
			all.include(choice.Depth-offset, reach)
		}
	}
	for _, images := range [...][]frame.DepthImage{f.Queue.DepthInputs, f.Queue.DepthOutputs} {
		for _, d := range images {
			if d.Layer == c.layer.Number {
				all.include((d.Near+d.Far)/2-origin, geom.Abs(d.Far-d.Near)/2)
			}
		}
	}
	if !(all.lo <= all.hi) {
		all = interval{}
	}
	// Even a flat wall gets some levels, and no more than a float32 can tell apart.
	all.include(all.hi, max(64/l.PixelsPerMeter(all.hi), geom.Abs(all.hi+origin)/16))
	held := &c.slots[c.layer.Slot].depths
	held.follow(all)
	// The levels are even in 1/(depth + offset). A large offset makes them even in depth.
	lo, hi, offset := held.lo+origin, held.hi+origin, 16*(held.hi-held.lo)
	if c.layer.Slack = 1.5; l.Perspective {
		lo = max(lo, l.Near)
		hi = max(hi, 2*lo)
		offset = min(4*(hi-lo), max(32*lo, hi/256))
	} else {
		c.layer.Slack += 0.1 / l.Scale * NearestLevel / (hi - lo) // a cell's own depths are rounded too
	}
	scale := (NearestLevel - 2) * offset * (offset + hi - lo) / (hi - lo)
	c.layer.Levels = mgl32.Vec3{2 - scale/(offset+hi-lo), scale, offset - lo}
}

// keepScenery brings the depth buffer and the kept scenery up to date. It redraws
// only the tiles whose scenery is another than in the last frame.
func (c *Composer) keepScenery() {
	f, fresh := c.f, true
	c.beginGrid()
	c.chooseLevels()
	c.layer.Matte = f.List.Planes >= frame.WithBase || len(f.Queue.Lights) > 0 || f.CastShadows
	for stratum := floorStratum; stratum <= sceneryStratum; stratum++ {
		for choice, item := range c.each(stratum, stratum) {
			for k := range f.PartsOf(choice) {
				part := &f.PartsOf(choice)[k]
				if c.waits(part) {
					c.redraw(fresh, true)
					c.render(part)
					fresh = false
				}
				c.keep(part, item, stratum == floorStratum)
			}
		}
	}
	imports := hasLayer(f.Queue.DepthInputs, c.layer.Number)
	if imports {
		c.hiders = f.Lens.Viewport
	}
	c.redraw(fresh, imports || !fresh)
	c.exportDepth()
}

func (c *Composer) keep(part *frame.Part, item *frame.Item, floor bool) {
	p := piece{solid: Solid{Bias: item.DepthBias(), Hides: true, Tested: true}}
	if p.show(part, item); floor {
		p.Shows = Sealed
	}
	// All that decides what it leaves in a tile, and nothing that scrolling changes.
	key := struct {
		Quad
		stamp         uint32
		position, eye mgl32.Vec4
		levels        interval
		matte         bool
	}{Quad: p.Quad, stamp: part.Stamp, position: item.Position.Vec4(item.Bias), levels: c.slots[c.layer.Slot].depths, matte: c.layer.Matte}
	if c.f.Lens.Perspective {
		key.eye = c.f.Lens.Depth
	}
	pixels := p.pixels()
	for t := range c.tilesUnder(pixels) {
		key.At = p.At.Sub(geom.RectOf(t.Rectangle).Lo)
		t.hash, t.covered = t.hash+maphash.Comparable(seed, key), t.covered.Union(pixels.Intersect(t.Rectangle))
		depthsOf(part, 0, &t.depths)
	}
	c.add(&p)
}

// redraw adds the steps for the scenery's quads that wait. With all, no tile is kept or can be.
func (c *Composer) redraw(fresh, all bool) {
	quads, g := since(&c.drawn, c.list.Quads), &c.grid
	for _, op := range [...]Op{AddDepth, KeepScenery} {
		for i := range g.tiles {
			t := &g.tiles[i]
			if t.marked = all || t.hash != t.kept.hash; op == AddDepth {
				t.marked = t.marked || t.kept.added
			} else if *t.kept = (keptTile{hash: t.hash}); all {
				t.kept.hash = unknown
			}
		}
		if patches := c.patches(); patches.From < patches.To && (op == AddDepth || c.scenery) {
			c.step(Step{Op: op, Span: quads, Patches: patches, Fresh: fresh, Keeps: true})
		}
	}
}

func (c *Composer) exportDepth() {
	if hasLayer(c.f.Queue.DepthOutputs, c.layer.Number) {
		c.step(Step{Op: ExportDepth})
	}
}

func (c *Composer) layScenery() {
	first := len(c.list.Tiles)
	for i := range c.grid.tiles {
		if t := &c.grid.tiles[i]; t.covered.Overlaps(c.f.Camera.Viewport) {
			c.addTile(Patch{t.covered, t.To.Add(t.covered.Min.Sub(t.Min))}, t.depths, first)
		}
	}
	c.stepIfAny(LayScenery, Span{first, len(c.list.Tiles)})
}

// addDepth adds those of some quads that hide others to the depth buffer, and finds those that it may hide.
//
// An edge must be drawn after what lies behind it, or it loses its antialiasing, and where two things cut
// each other no order is right. So addDepth reports true if the insides are few enough to be drawn first.
func (c *Composer) addDepth(span Span) (early bool) {
	quads, area := c.list.Quads[span.From:span.To], float32(0)
	for i := range c.grid.tiles {
		c.grid.tiles[i].marked = false
	}
	for i := range quads {
		if q := &quads[i]; q.Solid != 0 {
			s := &c.list.Solids[q.Solid-1]
			if s.Tested = q.Shows == Hidden || q.Bounds().Overlaps(c.hiders); !s.Hides {
				continue
			}
			for t := range c.tilesUnder(q.pixels()) {
				t.marked, t.kept.added = true, true
			}
			if q.Shows == Edges {
				area += q.Area()
			}
		}
	}
	if patches := c.patches(); patches.From < patches.To {
		c.step(Step{Op: AddDepth, Span: span, Patches: patches})
		c.exportDepth()
	}
	if screen := c.f.Camera.Viewport.Size(); area <= float32(screen.X*screen.Y) {
		return area > 0
	}
	for i := range quads {
		if quads[i].Shows == Edges {
			quads[i].Shows = All
		}
	}
	return false
}
