package ui

import "image"

type scroll struct {
	offset  float64
	content int // the height at the last tick
	reveal  int // 1 + the row to bring into view
}

const barWidth = 10

func (u *UI) scroll(id string) *scroll {
	if u.scrolls[id] == nil {
		u.scrolls[id] = &scroll{}
	}
	return u.scrolls[id]
}

// Scroll lays out a column of any height, which layOut cuts from the top of.
func (u *UI) Scroll(id string, r Rect, layOut func(column *Rect)) {
	s := u.scroll(id)
	column := u.scrollBar(id, r, s)
	top := column.Min.Y
	column.Max.Y = top + 1<<24
	u.Clipped(r, func() { layOut(&column) })
	s.content = column.Min.Y - top
}

// List lays out those of its rows that are in view.
func (u *UI) List(id string, r Rect, rows, height int, layOut func(i int, row Rect)) {
	s := u.scroll(id)
	s.content = rows * height
	if s.reveal > 0 {
		s.offset = min(max(s.offset, float64(s.reveal*height-r.Dy())), float64((s.reveal-1)*height))
		s.reveal = 0
	}
	column := u.scrollBar(id, r, s)
	u.Clipped(r, func() {
		for i := (r.Min.Y - column.Min.Y) / height; i < rows && column.Min.Y+i*height < r.Max.Y; i++ {
			layOut(i, image.Rect(column.Min.X, 0, column.Max.X, height).Add(image.Pt(0, column.Min.Y+i*height)))
		}
	})
}

// Reveal scrolls a list until a row is in view.
func (u *UI) Reveal(id string, row int) { u.scroll(id).reveal = row + 1 }

// ScrollTo scrolls a list by a distance from its top.
func (u *UI) ScrollTo(id string, offset int) { u.scroll(id).offset = float64(offset) }

// scrollBar returns where the content starts, and how wide it is. The bar lies
// in a margin that is always there, so that columns stay in line.
func (u *UI) scrollBar(id string, r Rect, s *scroll) Rect {
	u.Describe(id, r, "")
	s.offset -= u.Wheel(r) * 3 * RowHeight
	track, hidden := Right(&r, barWidth), float64(max(0, s.content-r.Dy()))
	if hidden == 0 {
		s.offset = 0
		return r
	}
	length := min(max(24, r.Dy()*r.Dy()/s.content), r.Dy())
	travel := float64(max(1, r.Dy()-length))
	thumb := func() Rect {
		s.offset = min(max(s.offset, 0), hidden)
		t := track
		Top(&t, int(s.offset/hidden*travel))
		return Top(&t, length)
	}
	t := u.Touch(id+"/bar", track)
	switch {
	case t.Held && !u.in.Pressed:
		s.offset += float64(u.in.Cursor.Y-u.last.Y) * hidden / travel
	case t.Held && !u.in.Cursor.In(thumb()):
		s.offset = float64(u.in.Cursor.Y-track.Min.Y-length/2) * hidden / travel
	}
	u.Round(Pad(thumb(), 2, 2), 3, t.tint(Edge))
	return r.Sub(image.Pt(0, int(s.offset)))
}
