package ui

import (
	"cmp"
	"image"
	"image/color"
	"strconv"
)

// Button is a widget to click. Its ID is its Text unless it has another.
type Button struct {
	ID, Text, Tip string
	Icon          *Icon
	// Primary stands out, and Flat shows its box only under the cursor.
	Primary, Flat, Disabled bool
	// A click calls Do, or opens Menu.
	Do   func()
	Menu []Command
}

// Button lays out b.
func (u *UI) Button(r Rect, b Button) {
	id := cmp.Or(b.ID, b.Text)
	u.describe(Control{ID: id, Text: b.Text, Bounds: r, Disabled: b.Disabled})
	t, fill, ink := u.Touch(id, r), Raised, Ink
	switch {
	case b.Disabled:
		t, fill, ink = Touch{}, Heading, Disabled
	case b.Primary:
		fill = Accent
	case b.Flat && !t.Hovered:
		ink = Faint
	}
	if !b.Flat || t.Hovered {
		u.Round(r, 4, t.tint(fill))
	}
	if b.Icon != nil {
		u.Icon(r, b.Icon, ink)
	} else {
		u.Label(Pad(r, 4, 0), b.Text, Style{Color: ink, Bold: b.Primary, Align: Middle})
	}
	if u.Tip(r, b.Tip); t.Clicked && b.Do != nil {
		b.Do()
	} else if t.Clicked {
		u.Menu(r, b.Menu...)
	}
}

// ButtonWidth returns the width of a button that has room for its text.
func (u *UI) ButtonWidth(text string) int { return u.Width(text, Style{}) + 3*Gap }

func (t Touch) tint(c color.RGBA) color.RGBA {
	if t.Hovered && !t.Held {
		return Lighter(c)
	}
	return c
}

// Check shows a check box with a label, and reports whether it was clicked.
func (u *UI) Check(id string, r Rect, label string, checked bool) bool {
	t := u.Widget(id, r, strconv.FormatBool(checked))
	box := Center(r, 16, 16)
	if label != "" {
		box = Center(Left(&r, 16), 16, 16)
		Left(&r, Gap)
		u.Label(r, label, Style{})
	}
	if checked {
		u.Round(box, 3, t.tint(Accent))
		u.Icon(box, check, Ink)
	} else {
		u.Frame(box, t.tint(Sunken), Edge)
	}
	return t.Clicked
}

// Row is the background of a line in a list. It reports whether it was clicked,
// and not a widget that is laid out over it.
func (u *UI) Row(id string, r Rect, chosen bool) bool {
	t := u.Widget(id, r, strconv.FormatBool(chosen))
	if Left(&r, 4); chosen {
		u.Round(r, 4, Chosen)
	} else if t.Hovered {
		u.Round(r, 4, Heading)
	}
	return t.Clicked
}

// Tab cuts a tab off the left of a bar, and reports whether it was clicked.
func (u *UI) Tab(id string, bar *Rect, text string, chosen bool) bool {
	r := Left(bar, u.Width(text, Style{Bold: true})+2*Gap)
	t, ink := u.Widget(id, r, text), Faint
	if chosen || t.Hovered {
		ink = Ink
	}
	u.Label(r, text, Style{Color: ink, Bold: true, Align: Middle})
	if chosen {
		u.Fill(Bottom(&r, 2), Bright)
	}
	return t.Clicked
}

// knob is the width of a slider's handle.
const knob = 12

// Track returns the line along which a slider's handle moves.
func Track(slider Rect) Rect { return Center(slider, slider.Dx()-knob, 4) }

// Slider shows a value from 0 to 1. While it is held, it returns the value
// under the cursor and true.
func (u *UI) Slider(id string, r Rect, value float64) (float64, bool) {
	t := u.Widget(id, r, strconv.FormatFloat(value, 'f', 3, 64))
	track := Track(r)
	moved := u.pressed == id && !u.locked
	if moved {
		value = float64(u.in.Cursor.X-track.Min.X) / float64(max(track.Dx(), 1))
	}
	value = min(max(value, 0), 1)
	u.Bar(track, value, Accent)
	at := image.Pt(track.Min.X+int(value*float64(track.Dx())), track.Min.Y+2)
	u.Icon(Around(at, knob, knob), Disc, t.tint(Ink))
	return value, moved
}

// Bar shows a share from 0 to 1.
func (u *UI) Bar(r Rect, share float64, c color.RGBA) {
	u.Round(r, 2, Raised)
	u.Round(Left(&r, int(share*float64(r.Dx()))), 2, c)
}
