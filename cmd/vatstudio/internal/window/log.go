package window

import (
	"image/color"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
)

// logView is the log, wrapped to a width.
type logView struct {
	width, version int
	lines          []session.Line
}

var inks = [...]color.RGBA{session.Info: ui.Faint, session.Warning: ui.Amber, session.Error: ui.Red}

func (w *Window) log(r ui.Rect) {
	w.heading(&r, "Log")
	v := &w.logView
	lines, version := w.session.Log()
	if width := r.Dx() - 2*margin; width != v.width || version != v.version {
		*v = logView{width: width, version: version}
		for _, line := range lines {
			for _, text := range w.Wrap(line.Text, width) {
				v.lines = append(v.lines, session.Line{Level: line.Level, Text: text})
			}
		}
		w.Reveal("log", len(v.lines)-1)
	}
	w.List("log", ui.Pad(r, 0, 3), len(v.lines), ui.LineHeight, func(i int, row ui.Rect) {
		ui.Left(&row, margin)
		w.Readout("log/line", row, v.lines[i].Text, ui.Style{Color: inks[v.lines[i].Level]})
	})
}
