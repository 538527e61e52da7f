package ui

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/internal/lists"
)

// menu is an open list of options. Typing narrows it.
type menu struct {
	anchor  Rect
	options []Command
	filter  []rune
	cursor  int // among the options that are shown
	width   int
	pointed string
}

// Command is a line of a menu.
type Command struct {
	Text string
	Do   func()
	// Depth indents it, as a branch of a tree.
	Depth int
}

// Menu opens a menu under a rectangle, which may be empty.
func (u *UI) Menu(anchor Rect, commands ...Command) { u.openMenu(anchor, "", commands) }

// Options returns a command for each value, under the text that it prints as.
func Options[T any](values []T, choose func(T)) []Command {
	return lists.Map(values, func(value T) Command { return Command{Text: fmt.Sprint(value), Do: func() { choose(value) }} })
}

// Pick shows a value. A click opens a menu, and a later tick runs the command that the user picks.
func (u *UI) Pick(id string, r Rect, value string, commands ...Command) {
	t := u.Widget(id, r, value)
	if t.Clicked {
		u.openMenu(r, value, commands)
	}
	u.Round(r, 4, t.tint(Raised))
	u.Icon(Right(&r, 20), Chevron, Faint)
	Left(&r, Gap)
	u.Name(r, value, Style{})
}

// MenuOpen reports whether a menu has the mouse and the keys.
func (u *UI) MenuOpen() bool { return u.menu != nil }

// CloseMenu closes the menu, if one is open.
func (u *UI) CloseMenu() { u.menu = nil }

// PointedOption returns the line of the open menu that the cursor is on, or "".
func (u *UI) PointedOption() string {
	if u.menu == nil {
		return ""
	}
	return u.menu.pointed
}

func (u *UI) openMenu(anchor Rect, value string, options []Command) {
	if len(options) == 0 {
		return
	}
	m := &menu{anchor: anchor, options: options, width: anchor.Dx()}
	m.cursor = max(0, slices.IndexFunc(options, func(c Command) bool { return c.Text == value }))
	for _, option := range options {
		m.width = max(m.width, min(u.Width(option.Text, Style{})+option.Depth*indent+5*Gap, 640))
	}
	u.menu, u.scrolls["menu"] = m, &scroll{reveal: m.cursor + 1}
}

// indent is the width of one level of a tree.
const indent = 9

// Indent cuts the lines that show a row's depth in a tree off its left.
func (u *UI) Indent(row *Rect, depth int) {
	for range min(depth, row.Dx()/2/indent) {
		level := Left(row, indent)
		u.Fill(Center(level, 1, level.Dy()), Raised)
	}
}

func (u *UI) layOutMenu() {
	const mostRows, border = 14, 4
	m := u.menu
	shown := m.narrow(&u.in)
	if m.steer(&u.in, len(shown)) {
		u.Reveal("menu", m.cursor)
	}
	rows := min(len(m.options), mostRows)
	searchable := len(m.options) > mostRows || len(m.filter) > 0
	if searchable {
		rows++
	}
	r := Rect{Max: image.Pt(m.width, rows*RowHeight+2*border)}.Add(image.Pt(m.anchor.Min.X, m.anchor.Max.Y+2))
	if r.Max.Y > u.clip.Max.Y {
		r = r.Sub(image.Pt(0, r.Dy()+m.anchor.Dy()+4))
	}
	r = within(r, u.clip)
	if u.in.Take(ebiten.KeyEscape) || u.in.Pressed && !u.in.Cursor.In(r) {
		u.menu = nil
		return
	}
	u.Frame(r, Sunken, Edge)
	r = Pad(r, 1, border)
	if searchable {
		hint := "Type to search"
		if len(m.filter) > 0 {
			hint = string(m.filter)
		}
		line := Pad(Top(&r, RowHeight), Gap+2, 0)
		u.Describe("menu/search", line, string(m.filter))
		u.Label(line, hint, Style{Color: Faint})
	}
	picked := u.in.Take(ebiten.KeyEnter) && len(shown) > 0
	u.List("menu", r, len(shown), RowHeight, func(i int, row Rect) {
		option := m.options[shown[i]]
		if u.Row("menu/"+option.Text, row, i == m.cursor) {
			m.cursor, picked = i, true
		}
		if u.Hovered(row) {
			m.pointed = option.Text
		}
		row = Pad(row, Gap+2, 0)
		u.Indent(&row, option.Depth)
		u.Name(row, option.Text, Style{})
	})
	if picked {
		u.menu = nil
		m.options[shown[m.cursor]].Do()
	}
}

// narrow returns the options that hold what has been typed.
func (m *menu) narrow(in *Input) []int {
	if len(in.Chars) > 0 {
		m.filter, m.cursor = append(m.filter, in.Chars...), 0
	}
	if len(m.filter) > 0 && in.Take(ebiten.KeyBackspace) {
		m.filter = m.filter[:len(m.filter)-1]
	}
	filter := strings.ToLower(string(m.filter))
	return lists.Indices(len(m.options), func(i int) bool { return strings.Contains(strings.ToLower(m.options[i].Text), filter) })
}

// steer follows the arrow keys, and reports whether they were used.
func (m *menu) steer(in *Input, shown int) bool {
	before := m.cursor
	if in.Take(ebiten.KeyDown) {
		m.cursor++
	}
	if in.Take(ebiten.KeyUp) {
		m.cursor--
	}
	m.cursor = max(0, min(m.cursor, shown-1))
	return m.cursor != before
}
