// Package ui is vatstudio's immediate-mode widgets.
//
// Each tick lays the whole window out between Begin and End, in
// device-independent pixels. That yields a list of shapes, and Draw paints only
// where the list has changed, so an idle window costs the GPU nothing.
package ui

import (
	"image"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// UI holds what widgets remember from tick to tick, by their IDs.
type UI struct {
	painter
	in Input

	clip         Rect
	locked       bool        // what is being laid out lies under a menu or a dialog
	pressed      string      // the widget that the mouse went down on
	last, origin image.Point // the cursor at the last tick, and at the last press
	rested       time.Time   // since when the cursor has not moved; zero if it has been used since
	tip          string
	shape        ebiten.CursorShapeType
	controls     []Control

	clipboard Clipboard
	editor    editor
	menu      *menu
	scrolls   map[string]*scroll
}

// Control describes a widget on the screen, for a program that drives the window.
type Control struct {
	ID, Text          string
	Bounds            Rect // in device pixels
	Disabled, Focused bool
}

// New returns a UI. It works before the game starts.
func New(clipboard Clipboard) (*UI, error) {
	p, err := newPainter()
	return &UI{painter: p, clipboard: clipboard, scrolls: map[string]*scroll{}}, err
}

// Begin starts a tick in a window of a size, with scale device pixels to one of its own.
func (u *UI) Begin(in Input, size image.Point, scale float64) {
	u.last, u.in = u.in.Cursor, in
	if in.Pressed {
		u.origin = in.Cursor
	}
	if in.Down || in.Wheel != 0 || len(in.Keys) > 0 {
		u.rested = time.Time{}
	} else if in.Cursor != u.last {
		u.rested = in.Now
	}
	u.begin(scale)
	u.clip, u.locked = Rect{Max: size}, u.menu != nil
	u.tip, u.shape, u.controls = "", ebiten.CursorShapeDefault, u.controls[:0]
	u.beginEditing()
}

// End finishes the tick, with what floats over the rest.
func (u *UI) End() {
	u.locked = false
	if u.menu != nil {
		u.layOutMenu()
	}
	u.endEditing()
	u.layOutTip()
	if !u.in.Down {
		u.pressed = ""
	}
}

// Input returns this tick's input.
func (u *UI) Input() *Input { return &u.in }

// CursorShape returns the shape that the widget under the cursor asks for.
func (u *UI) CursorShape() ebiten.CursorShapeType { return u.shape }

// Controls returns the widgets of the last tick that are in view.
func (u *UI) Controls() []Control { return u.controls }

// Typing reports whether a field or a menu takes the keys.
func (u *UI) Typing() bool { return u.editor.id != "" || u.menu != nil }

// Locked lays out widgets that ignore the input if locked is true.
func (u *UI) Locked(locked bool, layOut func()) {
	was := u.locked
	u.locked = was || locked
	layOut()
	u.locked = was
}

// Clipped lays out widgets that show only within r.
func (u *UI) Clipped(r Rect, layOut func()) {
	was := u.clip
	u.clip = was.Intersect(r)
	layOut()
	u.clip = was
}

// InView reports whether any of r can be seen.
func (u *UI) InView(r Rect) bool { return r.Overlaps(u.clip) }

// Hovered reports whether the cursor is over r.
func (u *UI) Hovered(r Rect) bool { return !u.locked && u.in.Cursor.In(r.Intersect(u.clip)) }

// Describe lists something among the Controls.
func (u *UI) Describe(id string, r Rect, text string) {
	u.describe(Control{ID: id, Text: text, Bounds: r})
}

func (u *UI) describe(c Control) {
	if c.Bounds = u.device(c.Bounds.Intersect(u.clip)); !c.Bounds.Empty() {
		c.Disabled = c.Disabled || u.locked
		u.controls = append(u.controls, c)
	}
}

// Touch is how the mouse stands to a widget.
type Touch struct {
	// Pressed is true in the tick in which Held begins.
	Hovered, Pressed, Held, Clicked bool
}

// Touch gives the mouse to the last widget that is laid out under it.
func (u *UI) Touch(id string, r Rect) Touch {
	over := u.Hovered(r)
	if over && u.in.Pressed {
		u.pressed = id
	}
	mine := u.pressed == id && !u.locked
	return Touch{over && (mine || u.pressed == ""), mine && u.in.Pressed, mine && u.in.Down, mine && over && u.in.Released}
}

// Widget is Touch for something that is also listed among the Controls, with a text.
func (u *UI) Widget(id string, r Rect, text string) Touch {
	u.Describe(id, r, text)
	return u.Touch(id, r)
}

// Wheel returns how many notches the wheel has turned this tick, if the cursor is over r.
func (u *UI) Wheel(r Rect) float64 {
	if u.Hovered(r) {
		return u.in.Wheel
	}
	return 0
}

// Strayed reports whether the cursor is too far from the last press for that to be a click.
func (u *UI) Strayed() bool { return !near(u.in.Cursor, u.origin) }

// Moved returns how far the cursor has gone since the last tick.
func (u *UI) Moved() image.Point { return u.in.Cursor.Sub(u.last) }

// Drag returns how far the cursor has moved this tick, if it went down in r.
func (u *UI) Drag(id string, r Rect) image.Point {
	if u.Widget(id, r, ""); u.pressed != id || u.in.Pressed {
		return image.Point{}
	}
	return u.Moved()
}

// Splitter lets a side of a panel be dragged, and keeps the panel's new height or width in size.
func (u *UI) Splitter(id string, panel Rect, side func(*Rect, int) Rect, size *int) {
	const reach = 3
	// Cutting a side moves one corner of the panel inward.
	rest := panel
	edge := side(&rest, 2*reach)
	inward := rest.Min.Sub(panel.Min).Add(rest.Max.Sub(panel.Max)).Div(2 * reach)
	edge = edge.Sub(inward.Mul(reach))
	now, shape := panel.Dy(), ebiten.CursorShapeNSResize
	if inward.X != 0 {
		now, shape = panel.Dx(), ebiten.CursorShapeEWResize
	}
	if drag := u.Drag(id, edge); drag != (image.Point{}) {
		*size = now - drag.X*inward.X - drag.Y*inward.Y
	}
	if u.pressed == id || u.pressed == "" && u.Hovered(edge) {
		u.shape = shape
	}
}

// Tip shows text while the cursor rests on r.
func (u *UI) Tip(r Rect, text string) {
	if u.Hovered(r) && text != "" {
		u.tip = text
	}
}

func (u *UI) layOutTip() {
	const delay, width = 600 * time.Millisecond, 380
	if u.tip == "" || u.rested.IsZero() || u.in.Now.Sub(u.rested) < delay {
		return
	}
	lines, widest := u.Wrap(u.tip, width), 0
	for _, line := range lines {
		widest = max(widest, u.Width(line, Style{}))
	}
	r := Rect{Max: image.Pt(widest+2*Gap, len(lines)*LineHeight+Gap)}
	r = r.Add(u.in.Cursor.Add(image.Pt(8, 20)))
	if r.Max.Y > u.clip.Max.Y {
		r = r.Sub(image.Pt(0, r.Dy()+28))
	}
	r = within(r, u.clip)
	u.Frame(r, Raised, Edge)
	r = Pad(r, Gap, Gap/2)
	u.Paragraph(&r, strings.Join(lines, "\n"), Style{})
}
