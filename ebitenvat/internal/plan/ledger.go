package plan

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// ledger holds an actor for each place in a queue. Most games add their characters
// in the same order on every frame, so a search is needed only when that shifts.
type ledger struct {
	// last has those of the last frame that nobody has claimed yet.
	now, last []*actor
	spare     []*actor
	index     map[key]int // into last
}

func (l *ledger) begin(places int) {
	for _, a := range l.last {
		if a != nil {
			l.spare = append(l.spare, a)
		}
	}
	l.now, l.last = slices.Grow(l.last[:0], places)[:places], l.now
	clear(l.now)
}

func tagOf(item *frame.Item) key { return key(item.Identity).With(uint64(item.ID)) }

// claim gives a place the actor that another had in the last frame, if that is of the item and stood
// within half its size. It returns the place's actor, or nil.
func (l *ledger) claim(place, from int, item *frame.Item, size float32) *actor {
	if l.now[place] == nil && from < len(l.last) {
		if a := l.last[from]; a != nil && a.tag == tagOf(item) && 4*a.position.Sub(item.Position).LenSqr() <= size*size {
			l.now[place], l.last[from] = a, nil
		}
	}
	return l.now[place]
}

// gridKey tells copies of one animator apart, by the half meter in which they stand.
func gridKey(tag key, p *mgl32.Vec3) key {
	return tag.WithFloats(geom.Round(2*p[0]), geom.Round(2*p[1]), geom.Round(2*p[2]))
}

// list lets search find the actors that are still unclaimed.
func (l *ledger) list() {
	clear(l.index)
	for i, a := range l.last {
		if a != nil {
			l.index[a.tag], l.index[gridKey(a.tag, &a.position)] = i, i
		}
	}
}

// search returns the actor of an item that has changed its place in the queue, or else a new one.
func (l *ledger) search(place int, item *frame.Item, size float32) *actor {
	tag := tagOf(item)
	for _, k := range [...]key{gridKey(tag, &item.Position), tag} {
		if a := l.claim(place, l.index[k], item, size); a != nil {
			return a
		}
	}
	// It has gone far in one frame, or else another has taken over its ID.
	if a := l.claim(place, l.index[tag], item, geom.Far); a != nil {
		a.body.frame = 0
		return a
	}
	if len(l.spare) == 0 {
		// Neighbors in the queue are then neighbors in memory.
		block := make([]actor, max(len(l.now)/8, 1))
		for i := range block {
			l.spare = append(l.spare, &block[len(block)-1-i])
		}
	}
	a := l.spare[len(l.spare)-1]
	*a = actor{tag: tag, others: a.others[:0]}
	l.spare, l.now[place] = l.spare[:len(l.spare)-1], a
	return a
}
