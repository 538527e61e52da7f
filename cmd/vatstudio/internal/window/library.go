package window

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
)

// listWidth returns the width of the left panel, which grows for the names of the selected model's clips.
func (w *Window) listWidth(window int) int {
	width := min(max(window*19/100, 200), 320)
	if m := w.session.Selected(); m != nil && m.Info != nil {
		for _, c := range m.Info.Clips {
			width = max(width, w.Width(c.Name, plain)+50)
		}
	}
	return min(width, max(window*22/100, 200))
}

// searchField narrows the list of clips, and the table of actions.
func (w *Window) searchField(r ui.Rect) {
	field := ui.Field{ID: "clips/search", Text: w.search, Hint: "Search", Commit: func(text string) { w.search = text }}
	w.Field(ui.Pad(r, margin, 4), field)
	w.searching = strings.Fields(strings.ToLower(w.Draft(field)))
}

// found reports whether some names hold every word that is searched for.
func (w *Window) found(names ...string) bool {
	text := strings.ToLower(strings.Join(names, " "))
	return !slices.ContainsFunc(w.searching, func(word string) bool { return !strings.Contains(text, word) })
}

// clipRow lays out a line of a list of clips, and reports whether its plus was clicked.
func (w *Window) clipRow(r ui.Rect, m *session.Model, row session.Row, name string, seconds float64, plusTip string) (plus bool) {
	id, style := "clips/"+name, plain
	if w.Row(id, r, w.playsClip(m, row.BakedName())) {
		w.play(m, row.BakedName())
	}
	if row.Skip {
		style = faint
		w.Tip(r, "This clip is not exported. It will be once a state plays it.")
	}
	plus = !m.Baked() && w.iconButton(id+"/add", &r, ui.Plus, plusTip)
	// The name comes before the length.
	if ui.Left(&r, margin); w.Width(name, style) < r.Dx()-48 && seconds > 0 {
		w.Label(ui.Right(&r, 44), fmt.Sprintf("%.2f s", seconds), faintRight)
	}
	w.Name(r, name, style)
	return plus
}

// clips lists the clips that states can play. A click plays one, and a drag carries it to the canvas.
func (e editor) clips(r ui.Rect) {
	bar := e.heading(&r, "Clips")
	e.searchField(bar)
	rows := slices.DeleteFunc(slices.Clone(e.graph.Rows), func(row session.Row) bool { return !e.found(row.BakedName()) })
	e.List("clips", ui.Pad(r, 0, 4), len(rows), ui.RowHeight, func(i int, r ui.Rect) {
		row := rows[i]
		if t := e.Touch("clips/"+row.BakedName(), r); t.Held && !t.Pressed && !e.Hovered(r) && !e.model.Baked() {
			e.at.carried = &row
		}
		if e.clipRow(r, e.model, row, row.BakedName(), row.Duration(), "Add a state that plays this clip") {
			clip := e.export(row)
			e.addState(graph.StateDefinition{Name: clip, Clip: clip}, e.diagram.FreePlace())
		}
	})
}

// dropped returns the clip that was let go over r in this tick, if any.
func (e editor) dropped(r ui.Rect) (clip string, ok bool) {
	row := e.at.carried
	if row == nil || !e.Input().Released || !e.Hovered(r) {
		return "", false
	}
	e.at.carried = nil
	return e.export(*row), true
}

// takeDrop makes a state of a clip that is let go over the canvas.
func (e editor) takeDrop(canvas ui.Rect) {
	if clip, ok := e.dropped(canvas); ok {
		e.addState(graph.StateDefinition{Name: clip, Clip: clip}, diagram.Snap(e.camera.Under(e.Input().Cursor)))
	}
}

// carry shows the clip that is being dragged.
func (e editor) carry() {
	if in := e.Input(); !in.Down {
		e.at.carried = nil
	} else if row := e.at.carried; row != nil {
		e.badge(in.Cursor.Add(image.Pt(10, 6)), row.BakedName(), ui.Ink)
	}
}
