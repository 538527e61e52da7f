package crowd

import (
	"cmp"
	"slices"
)

// share finds a cell for each undecided character.
func (p *Planner) share(characters []int32) {
	w := &p.wants
	for p.lookUp(characters); p.swamped(len(characters)) && p.coarsen(); {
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
			p.wants.waiters = append(p.wants.waiters, waiter{i, p.wants.add(p.using[item.Model], &key, pl.moving)})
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
