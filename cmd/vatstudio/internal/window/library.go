package window

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/lists"
)

// listWidth returns the width of the left panel, which grows for the names of the selected model's clips.
func (w *Window) listWidth(window int) int {
	width := min(max(window*19/100, 210), 320)
	for _, name := range cmp.Or(w.session.Selected, &session.Model{}).SourceNames() {
		width = max(width, w.Width(name, plain)+50)
	}
	return min(width, max(window*22/100, 210))
}

// searchField narrows the list under it, and the tables of actions and corrections.
func (w *Window) searchField(r ui.Rect) {
	w.Field(ui.Pad(r, margin, 4), ui.Field{ID: "search", Text: w.search, Hint: "Search", Commit: func(text string) { w.search = text }})
	w.searching = strings.Fields(strings.ToLower(w.Draft("search", w.search)))
}

// found reports whether some names hold every word that is searched for.
func (w *Window) found(names ...string) bool {
	text := strings.ToLower(strings.Join(names, " "))
	return !slices.ContainsFunc(w.searching, func(word string) bool { return !strings.Contains(text, word) })
}

// clipRow lays out a line of a list of clips, which plays a row and ends in a plus.
func (w *Window) clipRow(r ui.Rect, row session.Row, clip bake.ClipInfo, plus ui.Button) {
	id, style := "clips/"+clip.Name, plain
	if w.Row(id, r, w.playsClip(row.Model, row.BakedName())) {
		w.play(row.Model, row.BakedName())
	}
	if row.Skip {
		style = faint
		w.Tip(r, "This clip is not exported. It will be once a state plays it.")
	}
	if !row.Model.Baked() {
		w.plus(id, &r, plus)
	}
	// The name comes before the length.
	if ui.Left(&r, margin); w.Width(clip.Name, style) < r.Dx()-48 && clip.Duration > 0 {
		w.Label(ui.Right(&r, 44), fmt.Sprintf("%.2f s", clip.Duration), faintRight)
	}
	w.Name(r, clip.Name, style)
}

// clips lists the clips that states can play. A click plays one, and a drag carries it to the canvas.
func (e editor) clips(r ui.Rect) {
	e.searchField(e.heading(&r, "Clips"))
	rows := lists.Filter(e.graph.Rows, func(row session.Row) bool { return e.found(row.BakedName()) })
	e.List("clips", ui.Pad(r, 0, 4), len(rows), ui.RowHeight, func(i int, r ui.Rect) {
		row := rows[i]
		if t := e.Touch("clips/"+row.BakedName(), r); t.Held && !t.Pressed && !e.Hovered(r) && !e.model.Baked() {
			e.at.carried = &row
		}
		add := ui.Button{Tip: "Add a state that plays this clip", Do: func() { e.addClip(e.session.Export(row), e.diagram.FreePlace()) }}
		e.clipRow(r, row, bake.ClipInfo{Name: row.BakedName(), Duration: row.Duration()}, add)
	})
}

// dropped returns the clip that was let go over r in this tick, if any.
func (e editor) dropped(r ui.Rect) (clip string, ok bool) {
	row := e.at.carried
	if row == nil || !e.Input().Released || !e.Hovered(r) {
		return "", false
	}
	e.at.carried = nil
	return e.session.Export(*row), true
}

// carry shows the clip that is being dragged.
func (e editor) carry() {
	if in := e.Input(); !in.Down {
		e.at.carried = nil
	} else if row := e.at.carried; row != nil {
		e.badge(in.Cursor.Add(image.Pt(10, 6)), row.BakedName(), ui.Ink)
	}
}
