package ui

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// Align says where text goes in a box that is wider.
type Align int

// The alignments.
const (
	Start Align = iota
	Middle
	End
)

// Style says how text looks. The zero value is plain.
type Style struct {
	Color color.RGBA
	Bold  bool
	Align Align
	Size  int // 0 is FontSize
}

// run is a line of text, with as much of its style as decides the shapes of the letters.
type run struct {
	text string
	bold bool
	size int
}

const (
	// FontSize is the size of plain text.
	FontSize = 13
	// maxRemembered bounds the measurements that are kept.
	maxRemembered = 1 << 14
	// maxRunes is more than fits on a line of any window.
	maxRunes = 1024
)

func (p *painter) face(r run) *text.GoTextFace {
	face := &text.GoTextFace{Source: p.regular, Size: float64(cmp.Or(r.size, FontSize)) * p.scale}
	if r.bold {
		face.Source = p.bold
	}
	return face
}

// Width returns the width of a line of text.
func (u *UI) Width(s string, style Style) int {
	key := run{s, style.Bold, style.Size}
	width, ok := u.widths[key]
	if !ok {
		if len(u.widths) > maxRemembered {
			clear(u.widths)
		}
		width = int(math.Ceil(text.AdvanceAt(s, len(s), u.face(key)) / u.scale))
		u.widths[key] = width
	}
	return width
}

// fitting returns how many runes fit in a width.
func (u *UI) fitting(runes []rune, width int, style Style) int {
	return sort.Search(min(len(runes), maxRunes), func(n int) bool { return u.Width(string(runes[:n+1]), style) > width })
}

// fit returns s on one line, cut short with an ellipsis if it is too wide.
func (u *UI) fit(s string, width int, style Style) string {
	runes := []rune(s)
	for i, r := range runes {
		if !unicode.IsGraphic(r) {
			runes[i] = ' '
		}
	}
	if runes = runes[:min(len(runes), maxRunes)]; u.Width(string(runes), style) <= width {
		return string(runes)
	}
	end := "…"
	// Names, unlike sentences, often differ only at their ends.
	if !slices.Contains(runes, ' ') {
		end += string(runes[len(runes)-u.fitting(runes, width*2/5, style):])
	}
	return string(runes[:u.fitting(runes, width-u.Width(end, style), style)]) + end
}

// Label shows a line of text. If it does not fit, a tip has all of it.
func (u *UI) Label(r Rect, s string, style Style) {
	if s == "" || !r.Overlaps(u.clip) {
		return
	}
	line := u.fit(s, r.Dx(), style)
	if line != s {
		u.Tip(r, s)
	}
	r.Min.X += max(0, r.Dx()-u.Width(line, style)) * int(style.Align) / 2
	u.add(r, shape{run: run{line, style.Bold, style.Size}, color: cmp.Or(style.Color, Ink)})
}

// Readout is a Name that is listed among the Controls.
func (u *UI) Readout(id string, r Rect, s string, style Style) {
	u.Describe(id, r, s)
	u.Name(r, s, style)
}

// Name is Label for text that should be read whole. If it is too wide it gets smaller, and then takes two lines.
func (u *UI) Name(r Rect, s string, style Style) {
	const smaller, smallest = 11, 10
	if u.InView(r) && u.Width(s, style) > r.Dx() {
		if style.Size = smaller; u.Width(s, style) > r.Dx() {
			style.Size, r = smallest, Center(r, r.Dx(), 2*smallest+2)
			runes := []rune(s)
			first := runes[:u.fitting(runes, r.Dx(), style)]
			// It breaks after a separator if the rest then fits.
			if n := strings.LastIndexAny(string(first), "|_:/ ") + 1; u.Width(s[n:], style) <= r.Dx() && n > 0 {
				first = []rune(s[:n])
			}
			u.Tip(r, s)
			u.Label(Top(&r, r.Dy()/2), string(first), style)
			s = string(runes[len(first):])
		}
	}
	u.Label(r, s, style)
}

// Wrap breaks text into lines of a width, between words where it can.
func (u *UI) Wrap(s string, width int) (lines []string) {
	for paragraph := range strings.Lines(s) {
		runes := []rune(strings.TrimSpace(paragraph))
		for runes = runes[:min(len(runes), 4*maxRunes)]; len(runes) > 0; {
			line := string(runes)
			if len(runes) > maxRunes || u.Width(line, Style{}) > width {
				n := max(1, u.fitting(runes, width, Style{}))
				line = string(runes[:n])
				if space := strings.LastIndexByte(string(runes[:min(n+1, len(runes))]), ' '); space > 0 {
					line = line[:space]
				}
			}
			lines = append(lines, line)
			runes = []rune(strings.TrimSpace(string(runes)[len(line):]))
		}
	}
	return lines
}

// Paragraph shows wrapped text at the top of r, and cuts off what it takes. The
// last line that there is room for stands for the rest.
func (u *UI) Paragraph(r *Rect, s string, style Style) {
	lines := u.Wrap(s, r.Dx())
	for i, line := range lines {
		if i < len(lines)-1 && r.Dy() < 2*LineHeight {
			u.Label(Top(r, LineHeight), strings.Join(lines[i:], " "), style)
			return
		}
		u.Label(Top(r, LineHeight), line, style)
	}
}
