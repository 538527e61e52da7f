package ui

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
)

// Field is a line of text to edit.
type Field struct {
	ID, Text string
	// Hint shows while the text is empty.
	Hint string
	// Commit gets the text, if it was changed, when the user leaves the field.
	Commit func(string)
}

// editor is the one field that has the keyboard.
type editor struct {
	id            string
	text          []rune
	caret, anchor int // the selection lies between them
	shift         int // how far the text is scrolled
	original      string
	commit        func(string)
	bounds        Rect
	seen          bool // in this tick

	order []string // the fields of this tick, for Tab
	step  int      // how far Tab moves along them
	next  string   // the field to focus when it is next laid out
}

// Focus gives a field the keyboard, with all of its text selected.
func (u *UI) Focus(id string) {
	u.Commit()
	u.editor.next = id
}

// Draft returns what has been typed into a field so far, or else its text.
func (u *UI) Draft(id, text string) string {
	if u.editor.id == id {
		return string(u.editor.text)
	}
	return text
}

// Commit finishes the editing of the field that has the keyboard, if any.
func (u *UI) Commit() {
	e := u.editor
	u.editor.id = ""
	if text := string(e.text); e.id != "" && text != e.original {
		e.commit(text)
	}
}

func (u *UI) beginEditing() {
	e := &u.editor
	// Whatever is clicked sees the field's new value.
	if u.in.Pressed && !u.in.Cursor.In(e.bounds) {
		u.Commit()
	}
	e.seen, e.order, e.step = false, e.order[:0], 0
}

func (u *UI) endEditing() {
	e := &u.editor
	if i := slices.Index(e.order, e.id); e.step != 0 && i >= 0 {
		u.Focus(e.order[(i+e.step+len(e.order))%len(e.order)])
	}
	if !e.seen {
		u.Commit()
	}
}

// Field lays out f, and reports whether Enter was pressed in it.
func (u *UI) Field(r Rect, f Field) (entered bool) {
	e := &u.editor
	t := u.Touch(f.ID, r)
	if t.Hovered {
		u.shape = ebiten.CursorShapeText
	}
	if !u.locked && r.Overlaps(u.clip) {
		e.order = append(e.order, f.ID)
	}
	inner := Pad(r, 6, 0)
	switch {
	case e.id != f.ID && !u.locked && (e.next == f.ID || t.Held && u.in.Pressed):
		u.Commit()
		e.id, e.next, e.original, e.text, e.shift = f.ID, "", f.Text, []rune(f.Text), 0
		e.anchor, e.caret = 0, len(e.text)
		u.pressed = "" // so that this click keeps all selected
	case e.id == f.ID && t.Held:
		if e.caret = u.fitting(e.text, u.in.Cursor.X-inner.Min.X+e.shift+3, Style{}); u.in.Pressed && !u.in.Shift {
			e.anchor = e.caret
		}
	}
	if e.id == f.ID && !u.locked {
		// Other text under the same ID is another value, which the user did not choose to edit.
		if e.seen, e.bounds = true, r; f.Text == e.original {
			e.commit = f.Commit
		}
		entered = u.edit()
	}
	if e.id == f.ID {
		u.describe(Control{ID: f.ID, Text: string(e.text), Bounds: r, Focused: true})
		u.Frame(r, Sunken, Bright)
		u.Clipped(Pad(r, 3, 0), func() { u.showEditor(inner) })
		if len(e.text) == 0 {
			u.Label(Pad(inner, 3, 0), f.Hint, Style{Color: Disabled})
		}
		return entered
	}
	u.Describe(f.ID, r, f.Text)
	u.Frame(r, Sunken, t.tint(Raised))
	if f.Text == "" {
		u.Label(inner, f.Hint, Style{Color: Faint})
	}
	u.Name(inner, f.Text, Style{})
	return entered
}

func (u *UI) edit() (entered bool) {
	e, in := &u.editor, &u.in
	if in.Shortcut('a') {
		e.anchor, e.caret = 0, len(e.text)
	}
	e.useClipboard(in, u.clipboard)
	e.move(in)
	if len(in.Chars) > 0 {
		e.replace(in.Chars)
		in.Chars = nil
	}
	switch {
	case in.Take(ebiten.KeyEnter) || in.Take(ebiten.KeyNumpadEnter):
		u.Commit()
		return true
	case in.Take(ebiten.KeyTab):
		if e.step = 1; in.Shift {
			e.step = -1
		}
	case slices.Contains(in.Keys, ebiten.KeyEscape):
		e.id = ""
	}
	return false
}

// move follows the keys that move the caret or delete.
func (e *editor) move(in *Input) {
	for _, key := range in.Keys {
		low, high := min(e.caret, e.anchor), max(e.caret, e.anchor)
		if low == high || in.Shift {
			low, high = max(e.caret-1, 0), min(e.caret+1, len(e.text))
		}
		to, ok := map[ebiten.Key]int{
			ebiten.KeyLeft: low, ebiten.KeyBackspace: low, ebiten.KeyHome: 0,
			ebiten.KeyRight: high, ebiten.KeyDelete: high, ebiten.KeyEnd: len(e.text),
		}[key]
		switch {
		case key == ebiten.KeyBackspace || key == ebiten.KeyDelete:
			if e.caret == e.anchor {
				e.caret = to
			}
			e.replace(nil)
		case ok && in.Shift:
			e.caret = to
		case ok:
			e.caret, e.anchor = to, to
		}
	}
}

func (e *editor) replace(with []rune) {
	low, high := min(e.caret, e.anchor), max(e.caret, e.anchor)
	e.text = slices.Replace(e.text, low, high, with...)
	e.caret, e.anchor = low+len(with), low+len(with)
}

func (u *UI) showEditor(r Rect) {
	e := &u.editor
	x := func(i int) int { return u.Width(string(e.text[:i]), Style{}) }
	e.shift = max(0, min(max(e.shift, x(e.caret)-r.Dx()), x(e.caret), x(len(e.text))-r.Dx()))
	r.Min.X -= e.shift
	span := func(from, to int) Rect {
		s := Center(r, r.Dx(), LineHeight-2)
		s.Min.X, s.Max.X = r.Min.X+from, r.Min.X+to
		return s
	}
	u.Fill(span(x(min(e.caret, e.anchor)), x(max(e.caret, e.anchor))), Chosen)
	if len(e.text) > 0 {
		line := r
		line.Max.X += 4
		u.add(line, shape{run: run{text: string(e.text)}, color: Ink})
	}
	u.Fill(span(x(e.caret), x(e.caret)+1), Ink)
}

// Clipboard is the system's. It reports its own failures, and then reads as empty.
type Clipboard interface {
	Read() string
	Write(text string)
}

// useClipboard follows the shortcuts that cut, copy and paste.
func (e *editor) useClipboard(in *Input, clipboard Clipboard) {
	selected := string(e.text[min(e.caret, e.anchor):max(e.caret, e.anchor)])
	switch {
	case in.Shortcut('v'):
		if text := oneLine(clipboard.Read()); len(text) > 0 {
			e.replace(text)
		}
	case selected == "":
	case in.Shortcut('c'):
		clipboard.Write(selected)
	case in.Shortcut('x'):
		clipboard.Write(selected)
		e.replace(nil)
	}
}

// maxPasted is the longest path that a system allows.
const maxPasted = 4096

// oneLine returns as much of some text as a field can hold, with a space for each break in it.
func oneLine(text string) []rune {
	runes := []rune(strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "))
	return runes[:min(len(runes), maxPasted)]
}
