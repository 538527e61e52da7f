package crowd

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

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
	pose := p.queue.wholePose(item)
	p.shape.pose(k.Model, &pose, item.Parts)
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
