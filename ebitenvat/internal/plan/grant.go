package plan

import (
	"cmp"
	"slices"

	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// request asks for a user's picture, or for the cells of a row.
type request struct {
	kind    kind
	urgency urgency
	time    uint8 // the level to which the row is to be filled
	user    *user
	row     *row
	// worth is the error that it removes, times for how many and for how many frames, over its work.
	worth float32
	// It is granted while the work of its account is under limit. That of an exact picture must fit whole.
	work, limit float32
}

// kind says what a request is for.
type kind uint8

const (
	forStill kind = iota // a sheet
	forLead              // a picture for this frame, in place of sharing cells
	forFade              // the same, for one whose shared cell would hide a fade, or finds no room
	forFirst             // any cell, for one that has none
	forOwn               // the cell that it wants now
	forRow
)

// urgency comes before worth.
type urgency uint8

const (
	idle    urgency = iota // nobody sees it yet
	usual                  // it lowers an error
	urgent                 // without it someone stands still, or is plainly wrong
	missing                // without it someone is left out
)

// queue holds the requests of a frame, and what has been spent on them.
//
// There are three accounts: stills, leading characters, and everything for those who share
// cells. Each is sure of a part of the budget, so that walls take nothing from a hero, and
// a hero does not freeze the crowd.
type queue struct {
	requests []request
	budget   float32
	// These are the work of each account, and what the third took in the last frame.
	stills, leads, shared, lastShared float32
	// waiting says that the budget has refused something, and crowded that the memory has refused a still.
	waiting, crowded bool
	cramped          bool // the memory has refused an urgent cell
}

func (q *queue) begin(budget float32) {
	*q = queue{requests: q.requests[:0], budget: budget, lastShared: q.shared}
}

func (q *queue) ask(r request) { q.requests = append(q.requests, r) }

// forStills and forShared return how much those accounts may spend.
func (q *queue) forStills() float32 { return max(q.budget-q.lastShared, q.budget/2) }

func (q *queue) forShared() float32 { return max(q.budget-q.stills-q.leads, q.budget/2) }

// visible returns the least error, in pixels, that is worth a picture of one's own. A slow device
// gets coarser motion: any job at all costs a software rasterizer a tenth of the horde's frame.
func (q *queue) visible() float32 { return max(0.75*paint.FrameWork/q.budget, 1) }

// overdraft is what a frame may take beyond its budget, so that nobody is left out.
// A game that asks for very little work still wants to see its characters.
func (q *queue) overdraft() float32 { return max(q.budget, paint.FrameWork) }

// burstFrames is how many frames make a burst. Any cells at all cost a software rasterizer
// as much as ten more do, so bursts save the horde about a tenth of its time while it fills.
const burstFrames = 3

// allowance returns how many times its limit a request has in this frame.
func (p *Planner) allowance(r *request) float32 {
	switch {
	case r.kind == forLead || r.urgency >= urgent && r.kind != forRow:
		return 1
	case p.now.Quiet:
		return 0
	case p.now.Bursts && r.kind != forFade:
		return burstFrames * float32(bit(p.frame.Number%burstFrames == 0))
	}
	return 1
}

// grant spends the budget on the requests that are worth most, and empties the queue.
func (p *Planner) grant() {
	q := &p.queue
	slices.SortStableFunc(q.requests, func(a, b request) int {
		return cmp.Or(cmp.Compare(b.urgency, a.urgency), cmp.Compare(b.worth, a.worth))
	})
	for _, r := range q.requests {
		spent, before := [...]*float32{&q.stills, &q.leads, &q.shared}[min(r.kind, forFade)], p.painter.Work
		r.limit *= p.allowance(&r)
		affords := func() bool {
			ok := *spent+p.painter.Work-before+r.work < r.limit
			q.waiting = q.waiting || !ok
			return ok
		}
		switch r.kind {
		case forStill:
			p.paintStill(r.user, affords)
		case forLead, forFade:
			if !p.hasOwn(r.user) && affords() {
				p.makeExact(r.user)
				*spent += r.work
			}
		case forFirst, forOwn:
			p.paintFor(r.user, r.kind, r.urgency >= urgent, affords)
		case forRow:
			p.paintRow(r.row, r.time, r.urgency >= urgent, affords)
		}
		*spent += p.painter.Work - before
	}
	q.requests = q.requests[:0]
}
