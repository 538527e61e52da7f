package crowd

import (
	"image"
	"slices"
)

// painter turns figures into the jobs of a draw list, and counts their work.
type painter struct {
	list   *DrawList
	figure figure

	// left is what remains of the frame's budget, and overdraft how far below
	// zero it may go for characters that would otherwise be missing or wrong.
	left, overdraft float32
	batches         []batch
	cells           int     // kept ones that it has rendered
	work            float32 // of all jobs
}

// batch is what jobs must have in common to share the passes' draws.
type batch struct {
	model uint16
	lod   int
}

// freeBatches is how many batches the budget takes for granted. Each further one costs batchWork.
const freeBatches = 8

func (p *painter) begin(budget float32) {
	// A game that asks for very little work still wants to see its characters.
	p.left, p.overdraft = budget, max(budget, frameWork)
	p.batches, p.cells, p.work = p.batches[:0], 0, 0
}

func (p *painter) affords() bool { return p.left > 0 }

func (p *painter) affordsUrgent() bool { return p.left > -p.overdraft }

// detail says at which LODs a figure is rendered.
type detail struct {
	// lod is the character's own, and AutoLOD lets its size choose.
	lod int8
	// finest gives LOD 0 to whatever would be chosen by size.
	finest bool
	scale  float32 // pixels per meter of the character
	// chosen is the LOD that its size chose earlier, or AutoLOD.
	chosen int8
}

// of returns the LOD of a figure's nth piece, and whether its size chose a coarse one.
func (d detail) of(m *Model, n int, scale float32) (lod int, rough bool) {
	switch {
	case n == 0 && d.lod != AutoLOD:
		return min(int(d.lod), len(m.Data.LODs)-1), false
	case d.finest:
		return 0, false
	case n == 0 && d.chosen != AutoLOD:
		return int(d.chosen), d.chosen > 0
	}
	lod = m.lod(scale, AutoLOD)
	return lod, lod > 0
}

// estimate returns the work and the area of a character's picture.
func (d detail) estimate(q *Queue, item *Item) (work, area float32) {
	m := q.Models[item.Model]
	lod, _ := d.of(m, 0, d.scale)
	work, area = m.work(lod, d.scale), m.footprint*d.scale*d.scale
	for _, prop := range q.props(item) {
		if prop.Card == 0 {
			m := q.Models[prop.Model]
			lod, _ := d.of(m, 1, d.scale)
			work, area = work+m.work(lod, d.scale), area+m.footprint*d.scale*d.scale/2
		}
	}
	return work, max(area, grain*grain)
}

// brief says how some pixels of a measured figure are rendered.
type brief struct {
	detail
	pixels image.Rectangle // in the figure's view
	to     image.Point     // in the atlas
	planes Planes
	// border clears the texels around the cell, for one that may be filtered.
	border bool
	shadow bool
	// sunk is the height in the model below which nothing casts that shadow, or 0.
	sunk float32
}

// paint adds the jobs for a cell. bounds is the box around the figure.
func (p *painter) paint(b *brief, bounds rect) (made picture, rough bool, work float32) {
	g := &p.figure
	made = picture{corner: rectOf(b.pixels).lo, scale: b.scale, planes: b.planes, masked: !b.shadow && g.masked()}
	if b.pixels.Empty() {
		return made, false, 0
	}
	shift := b.to.Sub(b.pixels.Min)
	made.source = sourceOf(b.pixels.Add(shift))
	planes := b.planes
	if len(g.pieces) > 1 && !b.shadow && slices.ContainsFunc(g.pieces[1:], func(p piece) bool { return p.model != nil }) {
		planes = max(planes, WithDepth)
	}
	if planes >= WithDepth {
		made.depths = g.depthScale()
	}

	add := func(n int, r *Render, within rect, pixels image.Rectangle) {
		piece, scale := &g.pieces[n], b.scale
		if n > 0 {
			own, _ := stretchOf(piece.matrix.Mat3())
			scale *= own
		}
		lod, coarse := b.of(piece.model, n, scale)
		r.Planes, piece.view.depths = planes, made.depths
		j := &r.Job
		j.Model, j.LOD, j.Skin, j.Cell = int(piece.Model), lod, piece.Skin, pixels.Add(shift)
		j.Masked, j.Silhouette = made.masked, b.shadow
		// A shadow has no use for its depths. With heights in their place, the near plane is the ground.
		cut := b.sunk > 0 && !piece.view.perspective
		if cut {
			piece.view.depth, piece.view.near = piece.matrix.Row(1), b.sunk
		}
		j.aim(piece.model, &piece.shape, &piece.view, within, pixels, coarse)
		j.Mirrored = j.Mirrored != cut // heights grow toward the sun, and depths away from it
		p.list.poses.Keep(&j.Pose)
		rough, work = rough || coarse, work+piece.model.jobWork(lod, float32(pixels.Dx()*pixels.Dy()))+p.batchWork(batch{piece.Model, lod})
	}
	p.list.Jobs = append(p.list.Jobs, Render{Job: Job{Shared: b.border}})
	add(0, &p.list.Jobs[len(p.list.Jobs)-1], bounds, b.pixels)

	rank := 0
	for _, side := range [...]Side{ByDepth, Behind, InFront} {
		for k := 1; k < len(g.pieces); k++ {
			n := k
			if side == Behind {
				n = len(g.pieces) - k // each goes under all that came before
			}
			piece := &g.pieces[n]
			if pixels := piece.bounds.pixels().Intersect(b.pixels); piece.drawn() && piece.side == side && !pixels.Empty() {
				p.list.Merges = append(p.list.Merges, Merge{Rank: rank, Side: side})
				add(n, &p.list.Merges[len(p.list.Merges)-1].Render, piece.bounds, pixels)
				rank++
			}
		}
	}
	p.work += work
	return made, rough, work
}

func (p *painter) batchWork(b batch) float32 {
	if slices.Contains(p.batches, b) {
		return 0
	}
	if p.batches = append(p.batches, b); len(p.batches) <= freeBatches {
		return 0
	}
	return batchWork
}

// keep renders a cell that stays in the cache, and returns 0 if there is no room for it.
// made says what it is a cell of.
func (p *painter) keep(c *cache, made *cell, u use, b *brief, bounds rect) int32 {
	before := c.atlas.size()
	room, ok := c.room(made.key, u, b.pixels.Size())
	if !ok {
		return 0
	}
	if now := c.atlas.size(); now != before {
		p.left -= min(growthWork*float32(now.X*now.Y), frameWork/2)
	}
	var work float32
	b.to = room.Min
	made.picture, made.rough, work = p.paint(b, bounds)
	p.left -= work
	if work > 0 {
		p.cells++
	}
	return c.put(made)
}
