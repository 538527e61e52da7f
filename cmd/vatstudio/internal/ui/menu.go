package ui

import (
	"image"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// menu is an open list of options. Typing narrows it.
type menu struct {
	anchor  Rect
	options []string
	choose  func(int)
	filter  []rune
	cursor  int // among the options that are shown
	width   int
}

// Choice shows a value. A click opens a menu of options, and a later tick calls
// choose with the index of the one that the user picks.
func (u *UI) Choice(id string, r Rect, value string, options func() []string, choose func(int)) {
	u.Describe(id, r, value)
	t := u.Touch(id, r)
	if t.Clicked {
		u.openMenu(r, value, options(), choose)
	}
	u.Round(r, 4, t.tint(Raised))
	u.Icon(Right(&r, 20), chevron, Faint)
	Left(&r, Gap)
	u.Label(r, value, Style{})
}

// Command is a line of a menu.
type Command struct {
	Text string
	Do   func()
}

// Menu opens a menu under a rectangle, which may be empty.
func (u *UI) Menu(anchor Rect, commands ...Command) {
	u.openMenu(anchor, "", textsOf(commands), func(i int) { commands[i].Do() })
}

// Pick is a Choice of commands.
func (u *UI) Pick(id string, r Rect, value string, commands ...Command) {
	u.Choice(id, r, value, func() []string { return textsOf(commands) }, func(i int) { commands[i].Do() })
}

func textsOf(commands []Command) (texts []string) {
	for _, c := range commands {
		texts = append(texts, c.Text)
	}
	return texts
}

func (u *UI) openMenu(anchor Rect, value string, options []string, choose func(int)) {
	if len(options) == 0 {
		return
	}
	m := &menu{anchor: anchor, options: options, choose: choose, width: anchor.Dx(), cursor: max(0, slices.Index(options, value))}
	for _, option := range options {
		m.width = max(m.width, min(u.Width(option, Style{})+5*Gap, 420))
	}
	u.menu, u.scrolls["menu"] = m, &scroll{reveal: m.cursor + 1}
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
		if u.Row("menu/"+option, row, i == m.cursor) {
			m.cursor, picked = i, true
		}
		u.Label(Pad(row, Gap+2, 0), option, Style{})
	})
	if picked {
		u.menu = nil
		m.choose(shown[m.cursor])
	}
}

// narrow returns the options that hold what has been typed.
func (m *menu) narrow(in *Input) (shown []int) {
	if len(in.Chars) > 0 {
		m.filter, m.cursor = append(m.filter, in.Chars...), 0
	}
	if len(m.filter) > 0 && in.Take(ebiten.KeyBackspace) {
		m.filter = m.filter[:len(m.filter)-1]
	}
	for i, option := range m.options {
		if strings.Contains(strings.ToLower(option), strings.ToLower(string(m.filter))) {
			shown = append(shown, i)
		}
	}
	return shown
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
