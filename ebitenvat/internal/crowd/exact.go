package crowd

import (
	"cmp"
	"slices"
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

// chooseExact gives the largest characters their own pose. sample says that they
// are only some of a crowd, so that their number means nothing.
func (p *Planner) chooseExact(sample bool) {
	switch {
	case p.options.Quality == Shared:
	case p.options.Quality == Exact, !sample && p.affordsAll():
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
