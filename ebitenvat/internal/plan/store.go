package plan

import (
	"cmp"
	"image"
	"slices"
	"sort"

	"github.com/ebitenvat/vat/ebitenvat/internal/atlas"
	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/ebitenvat/internal/paint"
)

// store holds the pictures that are kept between frames, and their room in the atlas.
type store struct {
	*atlas.Atlas
	rows []*row // those that have cells
	// spare is what rows are cut from, so that few frames allocate.
	spare  []cell
	movers []*cell // scratch
}

// group is a series or a sheet. Its cells go once nobody has used it for its lifetime, in frames.
type group struct {
	used, lifetime uint32
	cells          int
}

// row is the cells of one direction of a series, or the tiles of a sheet.
type row struct {
	cells []cell // by step
	// done is the finest level of time that it has all cells of, or timeLevels.
	done, turn uint8
	// The last frames in which a user wanted all its cells, was drawn from one, and faced just this way.
	wanted, held, faced uint32
	// If it is in the queue, it is at request, and each pixel of error that it removes is worth gain.
	request int32
	gain    float32
	group   *group
	series  *series // nil for a sheet
}

// cell is a picture that is kept.
type cell struct {
	step int32  // its time, or which tile it is
	used uint32 // the last frame that drew it
	paint.Picture
	lit float64 // the lights' travel when it was last lit
}

// find returns the cell of a step, or nil.
func (r *row) find(step int32) *cell {
	// In a row that has just one level's cells, that needs no search.
	if i := uint32(step) >> r.done; i < uint32(len(r.cells)) && r.cells[i].step == step {
		return &r.cells[i]
	}
	if i, ok := r.search(step); ok {
		return &r.cells[i]
	}
	return nil
}

func (r *row) search(step int32) (i int, ok bool) {
	i = sort.Search(len(r.cells), func(i int) bool { return r.cells[i].step >= step })
	return i, i < len(r.cells) && r.cells[i].step == step
}

// missing returns how many cells the row of a series lacks at a level of time.
func (r *row) missing(time uint8) int32 {
	n := r.series.clock.count(time)
	for i := range r.cells {
		n -= int32(bit(r.series.clock.levelOf(r.cells[i].step) >= time))
	}
	return n
}

func (r *row) recount() {
	for r.series != nil && r.done > 0 && r.missing(r.done-1) == 0 {
		r.done--
	}
}

// keep renders a cell into a row, and reports whether there was room for it.
func (p *Planner) keep(r *row, step int32, o *paint.Order, urgent bool) bool {
	s := &p.store
	if !o.Pixels.Empty() {
		var ok bool
		if o.To, ok = s.Keep(o.Pixels.Size(), urgent); !ok {
			p.queue.cramped = p.queue.cramped || urgent
			return false
		}
		p.stats.CellsRendered++
	}
	if len(r.cells) == 0 {
		s.rows = append(s.rows, r)
	}
	if n := max(2*len(r.cells), 1); len(r.cells) == cap(r.cells) {
		if len(s.spare) < n {
			s.spare = make([]cell, max(n, 1024))
		}
		r.cells, s.spare = append(s.spare[:0:n], r.cells...), s.spare[n:]
	}
	i, _ := r.search(step)
	r.cells = slices.Insert(r.cells, i, cell{step, p.frame.Number, p.painter.Paint(o), p.light.travel})
	r.group.cells++
	r.recount()
	return true
}

// drop removes the cells that a function chooses.
func (s *store) drop(chosen func(*row, *cell) bool) {
	s.rows = slices.DeleteFunc(s.rows, func(r *row) bool {
		left := r.cells[:0]
		for i := range r.cells {
			if c := &r.cells[i]; chosen(r, c) {
				s.Free(c.Source.Rect())
			} else {
				left = append(left, *c)
			}
		}
		if gone := len(r.cells) - len(left); gone > 0 {
			r.cells, r.done, r.group.cells = left, timeLevels, r.group.cells-gone
			r.recount()
		}
		return len(left) == 0
	})
}

// compact moves the cells out of those parts of the atlas that are partly unused, and reports whether there were any.
func (s *store) compact(list *frame.DrawList) bool {
	if !s.Vacate() {
		return false
	}
	for _, r := range s.rows {
		for i := range r.cells {
			if c := &r.cells[i]; !s.Holds(c.Source.Rect()) {
				s.movers = append(s.movers, c)
			}
		}
	}
	// The tallest first, they pack more closely than they did as they came.
	slices.SortStableFunc(s.movers, func(a, b *cell) int { return cmp.Compare(b.Source.Height, a.Source.Height) })
	for _, c := range s.movers {
		from := c.Source.Rect()
		if to, ok := s.Keep(from.Size(), true); ok {
			c.Source, list.Moves = frame.SourceOf(image.Rectangle{to, to.Add(from.Size())}), append(list.Moves, frame.Move{Cell: from, To: to})
		} else {
			c.Source, c.used = frame.Source{}, 0
		}
	}
	clear(s.movers)
	s.movers = s.movers[:0]
	s.drop(func(_ *row, c *cell) bool { return c.used == 0 })
	return true
}
