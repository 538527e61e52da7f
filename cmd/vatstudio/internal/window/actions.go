package window

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/lists"
)

// rowName finds a row after the table has changed. Without a name, it is the model's first.
type rowName struct {
	model *session.Model
	name  string
}

// columns are the cells of one row of the table.
type columns struct {
	play, model, clip, name, start, end, loop, export, remove cell
}

func (w *Window) columnsOf(id string, r ui.Rect) (c columns) {
	row := w.cell(id, ui.Pad(r, 4, 2))
	c.play, c.remove, c.export = row.cut(ui.Left, "play", 22), row.cut(ui.Right, "delete", 22), row.cut(ui.Right, "export", 46)
	c.loop, c.end, c.start = row.cut(ui.Right, "loop", 104), row.cut(ui.Right, "end", 42), row.cut(ui.Right, "start", 42)
	if len(w.session.Sources()) > 1 {
		c.model = row.cut(ui.Left, "model", row.r.Dx()/4)
	}
	c.clip, c.name = row.share("clip", 2), row.share("name", 1)
	return c
}

// tables is the panel under the preview.
func (w *Window) tables(r ui.Rect) {
	bar, m := w.heading(&r, ""), w.session.Selected
	titles := []string{"Actions"}
	if m != nil && !m.Baked() {
		titles = append(titles, counted("Corrections", len(m.Estimate.Corrections)))
	}
	if m != nil && len(m.Retargets) > 0 {
		titles = slices.Insert(titles, 1, "Joint map")
	}
	switch w.tabs(&bar, &w.tableTab, titles...) {
	case "Corrections":
		w.correctionsTable(bar, r, m)
		return
	case "Joint map":
		w.jointMap(bar, r, m)
	default:
		w.actions(bar, r, m)
	}
	w.corrections = correctionsView{}
}

// actions is the table of what is baked.
func (w *Window) actions(bar, r ui.Rect, m *session.Model) {
	rows := w.inPlace(w.session.Rows())
	if len(rows) == 0 {
		w.note(r, "Each clip that is baked gets a row here, to rename, cut to a range of frames or leave out.")
		return
	}
	if len(m.Rows()) > 0 {
		w.actionsHeading(bar, m)
	}
	rows = lists.Filter(rows, func(row session.Row) bool { return w.found(row.SourceName(), row.Name) })
	top := ui.Top(&r, 24)
	ui.Right(&top, margin)
	c := w.columnsOf("", top)
	for i, column := range []cell{c.model, c.clip, c.name, c.start, c.end, c.loop, c.export} {
		w.Label(column.r.Add(image.Pt(4, 0)), []string{"Model", "Clip", "Name", "Start", "End", "Loop", "Export"}[i], faint)
	}
	if i := slices.IndexFunc(rows, func(r session.Row) bool {
		return r.Model == w.wantedRow.model && (w.wantedRow.name == "" || r.BakedName() == w.wantedRow.name)
	}); i >= 0 {
		if w.wantedRow.name == "" {
			w.ScrollTo("actions", i*ui.RowHeight)
		} else {
			w.Reveal("actions", i)
		}
		w.wantedRow = rowName{}
	}
	w.List("actions", r, len(rows), ui.RowHeight, func(i int, r ui.Rect) { w.action(fmt.Sprint("actions/", i), r, rows[i]) })
}

// inPlace keeps the rows in the order of the last tick, so that an edit moves none from under the cursor.
func (w *Window) inPlace(rows []session.Row) []session.Row {
	places, present, renamed := map[rowName]int{}, map[rowName]bool{}, -1
	for _, row := range rows {
		present[nameOf(row)] = true
	}
	for i, name := range w.rowOrder {
		if places[name] = i; !present[name] && len(rows) == len(w.rowOrder) {
			renamed = i
		}
	}
	// A row with a new name takes the place of the one that has gone. Any other follows the row before it.
	last := -1
	for _, name := range lists.Map(rows, nameOf) {
		if _, known := places[name]; !known {
			if places[name] = last; renamed >= 0 {
				places[name] = renamed
			}
		}
		last = places[name]
	}
	slices.SortStableFunc(rows, func(a, b session.Row) int { return places[nameOf(a)] - places[nameOf(b)] })
	w.rowOrder = lists.Map(rows, nameOf)
	return rows
}

func nameOf(row session.Row) rowName { return rowName{row.Model, row.BakedName()} }

func (w *Window) actionsHeading(bar ui.Rect, m *session.Model) {
	s := w.session
	w.barButtons(&bar,
		ui.Button{Text: "Add", Tip: "Add an action to " + m.Name(), Disabled: len(m.Info.Clips) == 0, Do: func() { w.play(m, s.AddRow(m, m.Info.Clips[0].Name)) }},
		ui.Button{Text: "Export all", Tip: "Switch on every action of " + m.Name(), Do: func() { s.ExportAll(m, true) }},
		ui.Button{Text: "Export none", Tip: "Switch off every action of " + m.Name(), Do: func() { s.ExportAll(m, false) }},
		ui.Button{Text: "Delete unexported", Tip: "Delete the actions whose export is off in " + m.Name(), Do: func() { s.DeleteUnexported(m) }})
	w.Label(ui.Pad(bar, ui.Gap, 0), fmt.Sprintf("%d of %d exported", len(lists.Filter(m.Rows(), session.Row.Exported)), len(m.Rows())), faintRight)
}

func (w *Window) action(id string, r ui.Rect, row session.Row) {
	s, m, c, e := w.session, row.Model, w.columnsOf(id, r), w.editRow(row)
	if w.Hovered(r) {
		// What is played from here is in view already, and must not be scrolled to.
		defer func() { w.wantedRow = rowName{} }()
	}
	if w.Row(id, r, w.playsClip(m, row.BakedName())) {
		w.play(m, row.BakedName())
	}
	c.play.button(ui.Button{Icon: ui.Play, Flat: true, Tip: "Preview this action", Do: func() {
		w.play(m, row.BakedName())
		w.viewer.SetPlaying(true)
	}})
	if animated := lists.Filter(s.Sources(), func(m *session.Model) bool { return len(m.SourceNames()) > 0 }); c.model.w != nil {
		c.model.pick(m.Stem(), ui.Options(animated, func(to *session.Model) { w.wantedRow = rowName{to, s.MoveRow(row, to)} })...)
	}
	c.clip.pick(row.SourceName(), ui.Options(m.SourceNames(), func(source string) { s.SetSource(row, source) })...)
	e.name(c.name)
	start, end := row.Start, row.End
	tip := fmt.Sprintf("%s has frames 0 to %d, at %g a second. Both ends of a range are included.", row.SourceName(), max(row.Last, 0), row.FrameRate())
	setRange := func() { s.SetRange(row, start, end) }
	number(c.start.tip(tip).on(setRange), "", &start, 0, 1<<24)
	field(c.end.tip(tip).on(setRange), strconv.Itoa(end), "", &end, func(text string) (int, error) {
		return session.ParseNumber("end", cmp.Or(text, strconv.Itoa(max(row.Last, 0))), 0, 1<<24)
	})
	e.loop(c.loop)
	e.export(c.export, "")
	c.remove.button(ui.Button{Icon: ui.Cross, Flat: true, Tip: "Delete this action", Do: func() { s.DeleteRow(row) }})
}
