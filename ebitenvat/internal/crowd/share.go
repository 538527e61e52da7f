package crowd

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// want is a missing cell.
type want struct {
	key    key
	kind   *kind
	demand float32 // the characters that wait for it, for each unit of work
	cell   int32
}

type waiter struct {
	item, want int32
}

type wants struct {
	list       []want
	index      map[key]int32
	order      []int32
	waiters    []waiter
	work, area float32
}

func (w *wants) reset() {
	if len(w.list) > 0 {
		clear(w.index)
		clear(w.list)
	}
	w.list, w.order, w.waiters, w.work, w.area = w.list[:0], w.order[:0], w.waiters[:0], 0, 0
}

func (w *wants) add(k *kind, key *key) int32 {
	scale := key.size.scale()
	work := k.work(k.chooseLOD(key.lod, scale, AutoLOD), scale)
	i, ok := w.index[*key]
	if !ok {
		i = int32(len(w.list))
		w.index[*key] = i
		w.list, w.order = append(w.list, want{key: *key, kind: k}), append(w.order, i)
		w.work, w.area = w.work+work, w.area+k.footprint*scale*scale
	}
	// Larger characters are missed more, which about pays for their work.
	w.list[i].demand += scale * k.extent / work
	return i
}

// share finds a cell for each undecided character.
func (p *Planner) share(characters []int32) {
	w := &p.wants
	for p.lookUp(characters); p.overwhelmed(w.work, w.area) && p.coarsen(); {
		p.lookUp(characters)
	}

	slices.SortFunc(w.order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(w.list[b].demand, w.list[a].demand), cmp.Compare(a, b))
	})
	for n, i := range w.order {
		// One cell a frame is always within the budget, so that all are filled in the end.
		if p.budget <= 0 && n > 0 || p.cache.starved[cached] {
			break
		}
		w.list[i].cell = p.fill(w.list[i].kind, &w.list[i].key)
	}

	for _, waiter := range w.waiters {
		pl, want := &p.placings[waiter.item], &w.list[waiter.want]
		if want.cell != 0 {
			p.assign(pl, want.cell, shared)
			continue
		}
		want.kind.waited = true
		if cell := p.substitute(&p.queue.Items[waiter.item], pl, want); cell != 0 {
			p.assign(pl, cell, substituted)
		} else {
			pl.outcome = exact // costly, but nobody vanishes
		}
	}
}

// lookUp assigns the cells that exist, and lists the others in p.wants.
func (p *Planner) lookUp(characters []int32) {
	p.wants.reset()
	var key key
	for _, i := range characters {
		item, pl := &p.queue.Items[i], &p.placings[i]
		if pl.outcome == exact {
			continue
		}
		cell := p.lastCell(pl)
		was := &p.cache.cells[cell].key
		p.keyOf(&key, item, pl, was)
		if key != *was {
			cell = p.cache.index[key]
			p.using[item.Model].latest = key.aspect
		}
		if cell != 0 {
			p.assign(pl, cell, shared)
		} else {
			p.wants.waiters = append(p.wants.waiters, waiter{i, p.wants.add(p.using[item.Model], &key)})
		}
	}
}

// lastCell returns the cell in which a character was last drawn, or 0.
func (p *Planner) lastCell(pl *placing) int32 {
	if m := &p.history.entries[pl.memory]; p.cache.cells[m.cell].serial == m.serial {
		return m.cell
	}
	return 0
}

func (p *Planner) assign(pl *placing, cell int32, how outcome) {
	c, m := &p.cache.cells[cell], &p.history.entries[pl.memory]
	pl.cell, pl.outcome, c.used = cell, how, p.frame
	m.cell, m.serial, m.lod = cell, c.serial, AutoLOD
	if c.key.fallback {
		m.cell = 0
	}
}

// substitute returns the best cell there is for a character that has to wait, or 0.
func (p *Planner) substitute(item *Item, pl *placing, w *want) int32 {
	index, k := p.cache.index, w.kind
	inAspect := func(a aspect) int32 {
		key := w.key
		if key.aspect = a; a == w.key.aspect {
			return 0
		}
		return index[key]
	}
	last := p.lastCell(pl)
	was := &p.cache.cells[last].key
	if was.model != w.key.model {
		last = 0
	}
	if last != 0 {
		if cell := inAspect(was.aspect); cell != 0 {
			return cell
		}
	}
	if a := k.settled; a.epoch == w.key.epoch && a.elevation.from(w.key.elevation) < 65536/24 {
		if cell := inAspect(a); cell != 0 {
			return cell
		}
	}
	if last != 0 {
		return last
	}
	for times := 2; times <= 4; times *= 2 {
		if cell := index[p.coarser(w.key, times)]; cell != 0 {
			return cell
		}
	}
	key := p.fallback(k, &w.key, p.queue.pose(item))
	if cell := index[key]; cell != 0 || p.cache.starved[pinned] {
		return cell
	}
	return p.fill(k, &key)
}

// fill renders a key's cell, and returns 0 if there is no room for it.
func (p *Planner) fill(k *kind, key *key) int32 {
	pose := [1]sample{{key.clip, p.secondsOf(key), 1}}
	p.shape.pose(k.Model, pose[:], key.parts)
	scale := key.size.scale()
	v := p.cellView(key, scale)
	bounds, limit := p.shape.bounds(&v.projection), p.cache.atlas.largest()
	if size := bounds.pixels().Size(); max(size.X, size.Y) > limit {
		scale *= float32(limit-2) / float32(max(size.X, size.Y))
		v = p.cellView(key, scale)
		bounds = p.shape.bounds(&v.projection)
	}
	pixels := bounds.pixels()
	pixels = pixels.Intersect(image.Rectangle{pixels.Min, pixels.Min.Add(image.Pt(limit, limit))})

	lod := k.chooseLOD(key.lod, scale, AutoLOD)
	made := cell{key: *key, corner: rectOf(pixels).lo, scale: scale, work: k.work(lod, scale), masked: k.Masked}
	if !pixels.Empty() {
		use := cached
		if key.fallback {
			use = pinned
		}
		place, ok := p.cache.atlas.allocate(use, pixels.Size())
		if !ok {
			p.cache.starved[use] = true
			return 0
		}
		made.source = sourceOf(place)
		p.job.Model, p.job.LOD, p.job.Cell, p.job.Shared = k.slot, lod, place, true
		p.job.aim(k.Model, &p.shape, &v, bounds, pixels, lod > 0 && key.lod == AutoLOD)
		p.canvas.Render(&p.job)
		p.stats.CellsRendered++
	}
	p.budget -= made.work
	return p.cache.insert(made)
}

func (p *Planner) secondsOf(key *key) float32 { return float32(key.step) / p.options.FrameRate }

// cellView looks at the model's origin from +Z, raised by the key's elevation.
func (p *Planner) cellView(key *key, scale float32) view {
	sin, cos := sincos(key.elevation.radians())
	turn := key.turn.matrix(p.options.Directions)
	row := func(v mgl32.Vec3) mgl32.Vec4 { return turn.Transpose().Mul3x1(v).Vec4(0) }
	light := mgl32.Rotate3DY(key.light.radians())
	return view{
		projection: projection{
			x: row(mgl32.Vec3{scale, 0, 0}), y: row(mgl32.Vec3{0, -cos * scale, sin * scale}),
			depth: row(mgl32.Vec3{0, -sin, -cos}), near: -far,
		},
		orient: light.Mul3(turn),
		eye:    mgl32.Mat3FromCols(mgl32.Vec3{}, mgl32.Vec3{}, light.Mul3x1(mgl32.Vec3{0, sin, cos})),
	}
}
