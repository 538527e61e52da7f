package plan

import (
	"cmp"
	"slices"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// request asks for a picture, or for a run of cells.
type request struct {
	kind    kind
	urgency urgency
	// who is a choice, a user or a series, as its kind says.
	who int32
	// worth is the error that it removes, times for how many and for how many frames, over its work.
	worth float32
	// It is granted while the work of its group is under limit. That of an exact picture must fit whole.
	work, limit float32
}

// kind says what a request is for.
type kind uint8

const (
	forStill kind = iota // a choice's sheet
	forLead              // a choice's picture in this frame, in place of sharing cells
	forFade              // the same, for one that shares them
	forFirst             // any cell, for a user that has none
	forOwn               // the cell that a user wants now
	forLevel             // the cells that take a series' users to its next level
	forAhead             // the cells that they will come to later
)

// urgency comes before worth.
type urgency uint8

const (
	idle   urgency = iota // nobody sees it yet
	usual                 // it lowers an error
	urgent                // without it someone is left out, or plainly wrong
)

// queue holds the requests of a frame, and what has been spent on them.
//
// There are three groups: stills, leading characters, and everything for those who share
// cells. Each is sure of a part of the budget, so that walls take nothing from a hero, and
// a hero does not freeze the crowd.
type queue struct {
	requests []request
	budget   float32
	// These are the work of each group, and what the third took in the last frame.
	stills, leads, shared, lastShared float32
	// cells says that some have been asked for, and lastCells the same of the last frame.
	cells, lastCells bool
	// waiting says that the budget has refused something, and crowded that the memory has refused a still.
	waiting, crowded bool
}

func (q *queue) begin(budget float32) {
	*q = queue{requests: q.requests[:0], budget: budget, lastShared: q.shared, lastCells: q.cells}
}

func (q *queue) ask(r request) {
	q.requests, q.cells = append(q.requests, r), q.cells || r.kind > forFade
}

// forStills and forShared return how much those groups may spend.
func (q *queue) forStills() float32 { return max(q.budget-q.lastShared, q.budget/2) }

func (q *queue) forShared() float32 { return max(q.budget-q.stills-q.leads, q.budget/2) }

// visible returns the least error, in pixels, that is worth a picture of one's own. A slow device
// gets coarser motion: any job at all costs a software rasterizer a tenth of the horde's frame.
func (q *queue) visible() float32 { return max(0.75*paint.FrameWork/q.budget, 1) }

// overdraft is what a frame may take beyond its budget, so that nobody is left out.
// A game that asks for very little work still wants to see its characters.
func (q *queue) overdraft() float32 { return max(q.budget, paint.FrameWork) }

// grant spends the budget on the requests that are worth most, and empties the queue.
func (p *Planner) grant() {
	q, f := &p.queue, &p.frame
	slices.SortStableFunc(q.requests, func(a, b request) int {
		return cmp.Or(cmp.Compare(b.urgency, a.urgency), cmp.Compare(b.worth, a.worth))
	})
	// A series that has reached one level asks for the next, which lengthens the queue.
	for i := 0; i < len(q.requests); i++ { //nolint:intrange // The queue grows.
		r := q.requests[i]
		spent := [...]*float32{&q.stills, &q.leads, &q.shared}[min(r.kind, forFade)]
		if p.now.Quiet && r.kind != forLead && r.urgency != urgent {
			r.limit = 0
		}
		before := p.painter.Work
		affords := func() bool {
			ok := *spent+p.painter.Work-before+r.work < r.limit
			q.waiting = q.waiting || !ok
			return ok
		}
		switch r.kind {
		case forStill:
			p.paintStill(&f.Choices[r.who], affords)
		case forLead, forFade:
			if c := &f.Choices[r.who]; c.Use != frame.UseStill && c.Use != frame.UseExact && affords() {
				p.makeExact(c)
				*spent += r.work
			}
		case forFirst, forOwn:
			p.paintFor(&p.users[r.who], r.kind, affords)
		default:
			p.paintLevel(r.who, r.kind, affords)
		}
		*spent += p.painter.Work - before
	}
	q.requests = q.requests[:0]
}
