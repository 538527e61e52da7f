package atlas

import "math/bits"

const (
	// reserveFrames is how long the reserve keeps a slab that no frame wants.
	reserveFrames = 256
	// lookFrames spaces the looks for worthless slabs, each of which reads every cell.
	lookFrames = 8
	// sparse is the most of a slab that may be worth keeping for a starved atlas to evict
	// it. Each eviction then gains more room than it costs, so evictions come to an end.
	sparse = 0.45
)

// Begin starts a frame in which the image has some planes, and in which slabs may be lent.
// Cells are evicted only here, so one that is found in a frame lasts through it.
//
// It frees worthless slabs before the image grows, and sparse ones once a cell has found
// no room. It reports false if that was so, but every slab is worth keeping.
func (a *Atlas[T]) Begin(planes, maxSide int, lends bool, owner Owner) (roomy bool) {
	a.EndRound()
	a.releaseAll(oneFrame)
	pixels := min(pixelBits(a.bytes)-bits.Len(uint(planes-1)), 2*(bits.Len(uint(maxSide))-1))
	a.limit = 1 << pixels / (a.side * a.side)
	if a.frames++; a.frames%reserveFrames == 0 {
		a.reserve--
	}
	least := 1
	if lends {
		least = 2
	}
	a.reserve, a.borrowed = max(min(max(a.reserve, a.borrowed), a.limit/4), least), 0

	starved, before := a.Starved, a.kept()
	a.owed, a.Full = 0, [uses]bool{}
	grows := a.added && a.frames%lookFrames == 0 && 8*(before+a.reserve) > 7*len(a.slabs)
	if !starved && !grows && len(a.slabs) <= a.limit && before <= a.limit-a.reserve {
		return true
	}
	a.Starved, a.added = false, false
	a.appraise(owner)
	for slab := range a.slabs {
		if slab >= a.limit || a.worth[slab] == 0 {
			a.release(slab)
		}
	}
	most := a.limit - a.reserve
	if len(a.slabs) > a.limit {
		a.slabs, most = a.slabs[:a.limit], most/2 // cells with more planes are on their way
	}
	for a.kept() > most {
		a.evict(2)
	}
	// A sixteenth of the atlas lasts for several frames of new cells.
	for more := starved; more && before-a.kept() <= a.limit/16; {
		more = a.evict(sparse)
	}
	for i, key := range a.Keys {
		if slab := int(a.places[i].slab); key != 0 && slab >= 0 && (slab >= len(a.slabs) || a.slabs[slab] == free) {
			owner.Lose(int32(i))
			a.Remove(int32(i))
		}
	}
	return !starved || a.kept() < before
}

// appraise finds the share of the cells in each slab that is worth keeping.
func (a *Atlas[T]) appraise(owner Owner) {
	a.worth = append(a.worth[:0], make([]float32, len(a.slabs))...)
	for i, key := range a.Keys {
		if p := a.places[i]; key != 0 && p.slab >= 0 {
			a.worth[p.slab] += p.area * owner.Worth(int32(i)) / a.given[p.slab]
		}
	}
}

// evict frees the slab that is worth least, if that is at most the given share.
func (a *Atlas[T]) evict(most float32) bool {
	least := -1
	for slab, u := range a.slabs {
		if u != free && a.worth[slab] <= most {
			least, most = slab, a.worth[slab]
		}
	}
	if least < 0 {
		return false
	}
	if a.slabs[least] == Shared {
		a.owed++
	}
	a.release(least)
	return true
}
