package plan

import (
	"maps"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// census decides which props are rendered into their bearers' cells, and which sizes get cells of their own.
//
// Either multiplies the cells, so it is done only for what many have in common and do not change.
// Any other prop is loose: it has cells and a quad of its own. Any other size is scaled from a near one.
type census struct {
	tallies map[key]tally
	common  map[key]bool
	// changes counts the characters that have changed or come into view since they were last counted.
	changes int
	loose   bool // some prop has ever been loose
}

// tally counts those of a bare look that have something. That is common if more than one in share do.
type tally struct {
	look         key
	count, share int32
	plays        bool // it is a prop that moves by itself
}

const (
	// A prop is joined for one in propShare of a look, so that a look gets no more than that many
	// variants for each. It is also for manyBearers, whose quads would cost more than their cells.
	propShare, manyBearers = 12, 64
	// A size gets its own cells for one in sizeShare, since a scaled cell is nearly as good.
	sizeShare = 3
	// Everyone is counted again once one in recountShare has changed, which can hardly tip those shares.
	recountShare = 32
)

// propLook begins the look of a loose prop, as a character's LOD begins its own.
const propLook = 1 << 16

// bareLook stands for what a character is, whatever it does or carries.
func bareLook(q *frame.Queue, item *frame.Item) key {
	return withBody(key(uint8(item.LOD))<<8, q, &item.Body)
}

func withBody(k key, q *frame.Queue, b *frame.Body) key {
	return k.With(uint64(b.Skin)).WithPair(q.Models[b.Model].ID, b.Parts)
}

func withProp(k key, q *frame.Queue, prop *frame.Prop) key {
	k = withBody(k, q, &prop.Body).WithPair(uint32(prop.Socket.Index()), uint32(prop.On)<<8|uint32(prop.Side))
	return k.WithPair(uint32(q.Base(prop.Pose)[0].Clip), bit(q.Rigid(&prop.Body)))
}

var identity = mgl32.Ident4()

func offsetKey(prop *frame.Prop) key {
	if prop.Offset == identity {
		return 1
	}
	return key(0).WithFloats(prop.Offset[:]...)
}

// restyle reports whether anything that a character's look depends on may have changed.
func (a *actor) restyle(q *frame.Queue, item *frame.Item) (changed bool) {
	signature, props := bareLook(q, item)+key(math.Float32bits(item.Scale)), q.PropsOf(item)
	for n := range props {
		if signature++; props[n].Card == 0 {
			signature = withProp(signature, q, &props[n]) + offsetKey(&props[n])
		}
	}
	changed, a.signature = signature != a.signature || a.wavers, signature
	return changed
}

// dress brings each character's look up to date.
func (c *census) dress(f *frame.Frame, h *history) {
	if c.changes += len(h.restyled); c.changes*recountShare <= len(f.Choices) {
		for _, i := range h.restyled {
			c.dressOne(f.Queue, f.ItemOf(&f.Choices[i]), h.users[i].actor, h.tick)
		}
		return
	}
	// A prop is counted together with those that are joined before it, so each count decides on one more.
	for again, first, loose := true, true, c.loose; again; again, first = c.judge(first), false {
		c.loose = loose
		clear(c.tallies)
		for i, a := range h.ledger.now {
			if a != nil {
				c.dressOne(f.Queue, &f.Queue.Items[i], a, h.tick)
			}
		}
	}
	c.changes = 0
}

// dressOne counts a character, and gives it what was last found to be common.
func (c *census) dressOne(q *frame.Queue, item *frame.Item, a *actor, tick uint32) {
	bare, size, props := bareLook(q, item), a.size.see(key(math.Float32bits(item.Scale)), tick), q.PropsOf(item)
	count := func(k key, share int32, plays bool) bool {
		c.tallies[k] = tally{bare, c.tallies[k].count + 1, share, plays}
		return c.common[k]
	}
	count(bare, 0, false)
	a.look, a.joined, a.wavers, a.ownSize = bare, 0, size == 0, size != 0 && count(bare.With(uint64(size)), sizeShare, false)
	for n := range props {
		prop := &props[n]
		if prop.Card != 0 {
			continue
		}
		offset := a.prop(n, false).offset.see(offsetKey(prop), tick)
		a.wavers = a.wavers || offset == 0
		look := withProp(a.look, q, prop) + offset
		if offset != 0 && n < 31 && (prop.On == 0 || a.joined.Has(int(prop.On)-1)) && count(look, propShare, !q.Rigid(&prop.Body)) {
			a.look, a.joined = look, a.joined|paint.Joined(1)<<n
		} else {
			c.loose = true
		}
	}
}

// judge finds what is common, and reports whether that is anything new. It then stays so down to half the number.
// Only a frame's first judgment takes anything back: joining one prop lowers the counts of others, so they could go round for ever.
func (c *census) judge(first bool) (changed bool) {
	maps.DeleteFunc(c.common, func(k key, _ bool) bool { return first && c.tallies[k].count == 0 })
	for k, t := range c.tallies {
		if t.share == 0 || !first && c.common[k] {
			continue
		}
		all := c.tallies[t.look].count
		few := all / t.share
		if t.share == propShare {
			few = min(few, manyBearers)
		}
		// A prop that plays needs a cell for each of its times with each of its bearer's.
		if common := (t.count > few || c.common[k] && 2*t.count > few) && (!t.plays || all <= propShare); common != c.common[k] {
			c.common[k], changed = common, true
		}
	}
	return changed
}
