package session

import (
	"cmp"
	"math"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/recipe"
)

// SetRate gives a model a rate, or none for 0. Ranges and events that are given in frames keep their times.
func (s *Session) SetRate(m *Model, rate float64) {
	s.Edit(m, func(r *recipe.Model) {
		r.Rate = rate
		for _, row := range m.Rows() {
			if row.kind != impliedRow {
				recount(r, row, row.Rate)
			}
		}
	})
}

// SetRowRate is SetRate for one row.
func (s *Session) SetRowRate(row Row, rate float64) {
	if rate != row.Rate && s.current(row) {
		s.Edit(row.Model, func(r *recipe.Model) { recount(r, row, rate) })
	}
}

// recount gives a row its own rate, and converts its frames from the rate at which they counted before.
func recount(r *recipe.Model, row Row, own float64) {
	rate := cmp.Or(own, r.Rate, bake.DefaultRate)
	convert := func(frame int) int { return int(math.Round(float64(frame) * rate / row.FrameRate())) }
	editRow(r, row, func(c *recipe.Clip) {
		c.Rate = own
		for i, e := range c.Events {
			if e.Frame != nil {
				c.Events[i].Frame, c.Events[i].Frames = new(convert(*e.Frame)), max(convert(e.Frames), min(e.Frames, 1))
			}
		}
	})
	if row.kind != actionRow {
		return
	}
	a := &r.Actions[row.index]
	if a.Start, a.End = convert(row.Start), convert(row.End); row.source >= 0 && row.End <= row.Last {
		last := row.Model.Info.Clips[row.source].Frames(rate) - 1
		if a.Start, a.End = min(a.Start, last), min(a.End, last); row.End == row.Last {
			a.End = last
		}
	}
}
