package plan

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/geom"
)

// ledger holds a memory for each place in a queue. Most games add their characters
// in the same order on every frame, so a search is needed only when that shifts.
type ledger struct {
	entries []memory
	// before is the last frame's entries, and index finds them. Both are made by a frame's first search.
	before   []memory
	index    atlas.Index
	searched uint32
}

// copyGrid, in meters, tells copies of one animator apart by where they stand.
const copyGrid = 0.5

func gridKey(tag atlas.Key, p *mgl32.Vec3) atlas.Key {
	return tag.WithFloats(geom.Round(p[0]/copyGrid), geom.Round(p[1]/copyGrid), geom.Round(p[2]/copyGrid))
}

// claim returns the memory at a place, after moving there that of whoever has a tag and
// stood near a position, as measured by its size. It may move the other entries.
func (l *ledger) claim(place int, tag atlas.Key, position *mgl32.Vec3, size float32, number uint32) *memory {
	if place >= len(l.entries) {
		l.entries = append(l.entries, make([]memory, place+1-len(l.entries))...)
	}
	m := &l.entries[place]
	if m.tag != tag || m.frame+1 != number || !near(&m.position, position, size) {
		i := l.search(tag, position, number)
		if i == 0 {
			*m = memory{tag: tag, frame: number, fresh: true}
			return m
		}
		if *m = l.before[i-1]; !near(&m.position, position, size) {
			m.key, m.way = 0, 0 // it may well be another, which has taken over its ID
		}
	}
	m.frame, m.fresh = number, false
	return m
}

// near is true of anything that has moved by less than half its size in a frame.
func near(a, b *mgl32.Vec3, size float32) bool {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return 4*(x*x+y*y+z*z) <= size*size
}

// several stands in the index for a tag that has been copied.
const several = -1

// search returns 1 + an index into l.before, or 0.
func (l *ledger) search(tag atlas.Key, position *mgl32.Vec3, number uint32) int32 {
	if l.searched != number {
		l.searched, l.before = number, l.before[:0]
		l.index.Clear()
		for i := range l.entries {
			if m := &l.entries[i]; m.frame+1 == number && m.frame != 0 {
				l.list(m)
			}
		}
	}
	if i := l.index.Get(tag); i != several {
		return i
	}
	return l.index.Get(gridKey(tag, position))
}

func (l *ledger) list(m *memory) {
	l.before = append(l.before, *m)
	other := l.index.Get(m.tag)
	if other == 0 {
		l.index.Put(m.tag, int32(len(l.before)))
		return
	}
	if other != several {
		l.index.Put(gridKey(m.tag, &l.before[other-1].position), other)
		l.index.Put(m.tag, several)
	}
	l.index.Put(gridKey(m.tag, &m.position), int32(len(l.before)))
}
