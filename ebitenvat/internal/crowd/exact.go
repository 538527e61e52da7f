package crowd

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Heights on screen, in pixels.
const (
	// Below exactHeight a cell is hard to tell from the character's own pose.
	exactHeight = 80
	// From heroHeight a cell is easy to tell.
	heroHeight = 200
	// sticky favors a character that is exact already.
	sticky = 1.2
)

// A scene's cast of large characters is exact for several times the budget, which
// is about a screenful. The more there are beyond that, the more sharing gains,
// and so the less they get.
const cast, castBudgets = 48, 8

type candidate struct {
	item         int32
	height, work float32
}

// chooseExact gives the largest characters their own pose.
func (p *Planner) chooseExact() {
	switch {
	case p.options.Quality == Shared:
	case p.options.Quality == Exact, p.affordsAll():
		for _, i := range p.characters {
			p.placings[i].outcome = exact
		}
	default:
		for _, c := range p.largest() {
			p.placings[c.item].outcome = exact
		}
	}
}

func (p *Planner) exactWork(pl *placing) float32 {
	k := p.using[pl.model]
	screen := float32(p.camera.Viewport.Dx() * p.camera.Viewport.Dy())
	return k.work(k.lod(pl.scale, AutoLOD), min(pl.scale, sqrt(screen/k.footprint)))
}

func (p *Planner) wasExact(pl *placing) bool { return p.history.entries[pl.memory].lod != AutoLOD }

// affordsAll reports whether the crowd is so small that sharing would gain nothing.
func (p *Planner) affordsAll() bool {
	left := p.budget / 4
	for _, i := range p.characters {
		pl := &p.placings[i]
		work := p.exactWork(pl)
		if p.wasExact(pl) {
			work /= sticky * sticky
		}
		if left -= work; left < 0 {
			return false
		}
	}
	return !p.options.Stylized
}

func (p *Planner) largest() []candidate {
	c := p.candidates[:0]
	if !slices.ContainsFunc(p.using, func(k *kind) bool { return k.tallest*sticky >= exactHeight }) {
		return c
	}
	var total, count float32
	for _, i := range p.characters {
		pl := &p.placings[i]
		height, favor := pl.scale*p.using[pl.model].extent, float32(1)
		if p.wasExact(pl) {
			favor = sticky
		}
		if height*favor >= exactHeight {
			c = append(c, candidate{i, height * favor, p.exactWork(pl) / favor})
			total, count = total+c[len(c)-1].work, count+1/favor
		}
	}
	p.candidates = c
	if total <= castBudgets*p.budget*min(cast/count, 1) {
		p.budget -= min(total, p.budget/2)
		return c
	}

	slices.SortStableFunc(c, func(a, b candidate) int { return cmp.Compare(b.height, a.height) })
	n, left := 1, p.budget/2-c[0].work
	for ; n < len(c) && c[n].work <= left; n++ {
		left -= c[n].work
	}
	// Among equals, a chosen few would only stand out, and slow the cells of the rest.
	for rest := n; rest < len(c) && n > 0 && c[n-1].height < min(heroHeight, 1.1*sticky*c[rest].height) &&
		!(p.wasExact(&p.placings[c[n-1].item]) && c[n-1].height > 1.05*sticky*c[rest].height); n-- {
		left += c[n-1].work
	}
	p.budget = p.budget/2 + max(left, 0)
	return c[:n]
}

// project returns the projection of a character's own pose, before any flip.
// It moves with the placing, which may have been snapped.
func (p *Planner) project(item *Item, pl *placing, world *mgl32.Mat4) projection {
	v := p.lens.through(world)
	shift := pl.at.Sub(p.lens.locate(&item.Position).at)
	v.x, v.y = v.centered(&v.x, -shift[0]), v.centered(&v.y, -shift[1])
	return v
}

// exactPieces renders a character's own pose in tiles, and adds their quads to p.pieces.
func (p *Planner) exactPieces(i int, root *Item, pivot float32) {
	item, pl := &p.queue.Items[i], &p.placings[i]
	k := p.using[item.Model]
	world := p.queue.World(item)
	v := view{projection: p.project(item, pl, &world), eye: p.lights.eyeOfPixel}
	for c := range 3 {
		x, y, z := world[4*c], world[4*c+1], world[4*c+2]
		v.orient[3*c], v.orient[3*c+1], v.orient[3*c+2] = p.lights.cos*x-p.lights.sin*z, y, p.lights.sin*x+p.lights.cos*z
	}
	viewport, line := p.camera.Viewport, round(pivot)
	if root.Flip {
		// Tiles stay on whole pixels, and the picture in them makes up the difference.
		v.x = v.centered(&v.x, 2*(pivot-line))
		viewport.Min.X, viewport.Max.X = 2*int(line)-viewport.Max.X, 2*int(line)-viewport.Min.X
	}
	p.shape.pose(k.Model, p.queue.pose(item), item.Parts)
	bounds := p.shape.bounds(&v.projection)
	pixels := bounds.pixels().Intersect(viewport)

	memory := &p.history.entries[pl.memory]
	lod := 0
	if item.LOD != AutoLOD || p.options.AutoLOD {
		lod = k.chooseLOD(item.LOD, pl.scale, int(memory.lod))
	}
	memory.lod, memory.cell = int8(lod), 0

	side := p.cache.atlas.largest() / grain * grain
	for y := pixels.Min.Y; y < pixels.Max.Y; y += side {
		for x := pixels.Min.X; x < pixels.Max.X; x += side {
			tile := image.Rect(x, y, x+side, y+side).Intersect(pixels)
			p.job.Model, p.job.LOD, p.job.Cell, p.job.Shared = k.slot, lod, p.transient(tile.Size(), root), false
			p.job.aim(k.Model, &p.shape, &v, bounds, tile, lod > 0 && item.LOD == AutoLOD)
			p.canvas.Render(&p.job)

			r := rectOf(tile)
			quad := Quad{Source: sourceOf(p.job.Cell), Style: pl.style, Masked: k.Masked}
			quad.Affine = Affine{r.lo, mgl32.Vec2{r.hi[0] - r.lo[0], 0}, mgl32.Vec2{0, r.hi[1] - r.lo[1]}}
			if root.Flip {
				quad.mirror(line)
			}
			p.pieces = append(p.pieces, quad)
		}
	}
}

func (m *Model) chooseLOD(asked int8, scale float32, was int) int {
	if asked == AutoLOD {
		return m.lod(scale, was)
	}
	return min(int(asked), len(m.Data.LODs)-1)
}
