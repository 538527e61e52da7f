package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// looks decides which props are rendered into their bearers' cells, and which sizes get cells of their own.
//
// Either multiplies the cells, so it is done only for what many have in common, and keep. Any other
// prop is loose: it has cells and a quad of its own. Any other size is scaled from a near one.
type looks struct {
	// tallies are this census's counts, and last those of the one before.
	tallies, last []tally
	index, before atlas.Index
	bearers       []bearer
	// loose says that some prop has been.
	loose bool
	// restyled is the last tick at which some look changed. For a while after it, something may turn out to last.
	restyled, censuses uint32
}

// tally counts the characters that have something in common.
type tally struct {
	count int32
	since uint32 // the tick from which some have had it
	// steady says that nothing speaks against its lasting, although it is new.
	steady, common bool
}

// bearer is a character in a census.
type bearer struct {
	item   *frame.Item
	memory *memory
	// all is the tally of its bare look, and own that of what is being decided.
	all, own int32
}

const (
	// censusFrames spaces the censuses of a crowd in which nobody changes.
	censusFrames = 8
	// A prop is joined for one in propShare of a look, so that a look gets no more than that many
	// variants for each. It is also for manyBearers, whose quads would cost more than their cells.
	propShare, manyBearers = 12, 64
	// A size gets its own cells for one in sizeShare, since a scaled cell is nearly as good.
	sizeShare = 3
)

var identity = mgl32.Ident4()

// bareLook stands for what a character is, whatever it does or carries.
func bareLook(q *frame.Queue, item *frame.Item) atlas.Key {
	return withBody(atlas.Key(uint8(item.LOD))<<8, q, &item.Body)
}

func withBody(k atlas.Key, q *frame.Queue, b *frame.Body) atlas.Key {
	return k.With(uint64(b.Skin)).WithPair(q.Models[b.Model].ID, b.Parts)
}

func withProp(k atlas.Key, q *frame.Queue, prop *frame.Prop) atlas.Key {
	k = withBody(k, q, &prop.Body).WithPair(uint32(prop.Socket.Index()), uint32(prop.On)<<8|uint32(prop.Side))
	if prop.Offset != identity {
		k = k.WithFloats(prop.Offset[:]...)
	}
	return k.With(uint64(q.Base(prop.Pose)[0].Clip))
}

// restyle reports whether anything that a character's look depends on has changed.
func (m *memory) restyle(q *frame.Queue, item *frame.Item, tick uint32) bool {
	signature, props := bareLook(q, item)+atlas.Key(math.Float32bits(item.Scale)), q.PropsOf(item)
	for i := range props {
		if signature++; props[i].Card == 0 {
			signature = withProp(signature, q, &props[i])
		}
	}
	if signature == m.signature {
		return false
	}
	var offsets atlas.Key
	for i := range props {
		if props[i].Card == 0 {
			offsets = offsets.WithFloats(props[i].Offset[:]...)
		}
	}
	if m.signature, m.sways = signature, false; uint32(offsets) != m.offsets {
		m.offsets, m.sways, m.shifted = uint32(offsets), m.shifted != 0 && tick-m.shifted <= restFrames, tick
	}
	return true
}

// choose brings each character's look up to date, by counting who has what.
func (l *looks) choose(f *frame.Frame, h *history) {
	if !h.restyled && (h.tick-l.restyled > restFrames+censusFrames || f.Number%censusFrames != 0) {
		return
	}
	if l.censuses++; h.restyled {
		l.restyled = h.tick
	}
	q := f.Queue
	l.tallies, l.last, l.index, l.before, l.bearers = l.last[:0], l.tallies, l.before, l.index, l.bearers[:0]
	l.index.Clear()
	for i := range f.Choices {
		if c := &f.Choices[i]; c.Use != frame.Foreign {
			item, m := f.ItemOf(c), h.of(c)
			m.look, m.joined = bareLook(q, item).With(uint64(bit(c.Shadow))), 0
			l.bearers = append(l.bearers, bearer{item, m, l.count(m.look, m.fresh, h.tick), l.count(m.look.WithFloats(item.Scale), m.fresh, h.tick)})
		}
	}
	bearers := l.bearers[:0]
	for _, b := range l.bearers {
		b.memory.ownSize = l.tallies[b.own].judge(l.tallies[b.all].count/sizeShare, h.tick)
		if b.item.Props > 0 {
			bearers = append(bearers, b)
		}
	}
	for n := 0; len(bearers) > 0; n++ {
		bearers = l.join(q, bearers, n, h.tick)
	}
	clear(l.bearers)
}

// join decides on each bearer's nth prop, and returns those that have more.
func (l *looks) join(q *frame.Queue, bearers []bearer, n int, tick uint32) []bearer {
	for i := range bearers {
		b := &bearers[i]
		prop := &q.PropsOf(b.item)[n]
		if b.own = -1; prop.Card != 0 || n >= 31 || prop.On > 0 && !b.memory.joined.Has(int(prop.On)-1) {
			continue
		}
		// One that moves by itself needs a cell for each of its times with each of its bearer's.
		if q.Rigid(&prop.Body) || l.tallies[b.all].count <= propShare {
			b.own = l.count(withProp(b.memory.look, q, prop), !b.memory.sways || prop.Offset == identity, tick)
		}
	}
	more := bearers[:0]
	for _, b := range bearers {
		prop := &q.PropsOf(b.item)[n]
		if b.own >= 0 && l.tallies[b.own].judge(min(l.tallies[b.all].count/propShare, manyBearers), tick) {
			b.memory.look, b.memory.joined = withProp(b.memory.look, q, prop), b.memory.joined|paint.Joined(1)<<n
		} else if prop.Card == 0 {
			l.loose = true
		}
		if n+1 < int(b.item.Props) {
			more = append(more, b)
		}
	}
	return more
}

// count adds a character to a key's tally, and returns the index of that.
func (l *looks) count(key atlas.Key, steady bool, tick uint32) int32 {
	i := l.index.Get(key)
	if i == 0 {
		t := tally{since: tick}
		if old := l.before.Get(key); old != 0 {
			t.since, t.common = l.last[old-1].since, l.last[old-1].common
		}
		l.tallies = append(l.tallies, t)
		i = int32(len(l.tallies))
		l.index.Put(key, i)
	}
	t := &l.tallies[i-1]
	t.count, t.steady = t.count+1, t.steady || steady
	return i - 1
}

// judge reports whether more than some number have had a thing for a while. It then stays common down to half of that.
func (t *tally) judge(few int32, tick uint32) bool {
	t.common = t.common && 2*t.count > few || t.count > few && (t.steady || tick-t.since >= restFrames)
	return t.common
}
