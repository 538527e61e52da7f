package window

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/recipe"
)

// rowName finds a row after the table has changed. Without a name, it is the model's first.
type rowName struct {
	model *session.Model
	name  string
}

// columns are the cells of one row of the table.
type columns struct {
	play, model, clip, name, start, end, loop, export, remove ui.Rect
}

func (w *Window) columnsOf(r ui.Rect) (c columns) {
	cell := func(side func(*ui.Rect, int) ui.Rect, width int) ui.Rect { return ui.Pad(side(&r, width), 2, 2) }
	ui.Left(&r, 2)
	number, loop := 52, 110
	if r.Dx() < 680 {
		number, loop = 44, 96
	}
	c.play, c.remove, c.export = cell(ui.Left, 26), cell(ui.Right, 26), cell(ui.Right, 52)
	c.loop, c.end, c.start = cell(ui.Right, loop), cell(ui.Right, number), cell(ui.Right, number)
	if len(w.session.Models()) > 1 {
		c.model = cell(ui.Left, r.Dx()/4)
	}
	c.clip = cell(ui.Left, r.Dx()/2)
	c.name = cell(ui.Left, r.Dx())
	return c
}

// actions is the table of what is baked.
func (w *Window) actions(r ui.Rect) {
	rows := w.inPlace(w.session.Rows())
	bar, m := w.heading(&r, ""), w.session.Selected()
	if m == nil || len(m.Retargets) == 0 {
		w.actionsTab = 0
		w.tabs("table", &bar, &w.actionsTab, "Actions")
	} else if w.tabs("table", &bar, &w.actionsTab, "Actions", "Joint map"); w.actionsTab == 1 {
		w.jointMap(bar, r, m)
		return
	}
	w.actionsHeading(bar, rows)
	if len(rows) == 0 {
		w.note(r, "Each clip that is baked gets a row here, to rename, cut to a range of frames or leave out.")
		return
	}
	rows = slices.DeleteFunc(rows, func(row session.Row) bool { return !w.found(row.SourceName(), row.Name) })
	titles := ui.Top(&r, 24)
	ui.Right(&titles, margin)
	c := w.columnsOf(titles)
	for i, cell := range []ui.Rect{c.model, c.clip, c.name, c.start, c.end, c.loop, c.export} {
		if ui.Left(&cell, 5); !cell.Empty() {
			w.Label(cell, []string{"Model", "Clip", "Name", "Start", "End", "Loop", "Export"}[i], faint)
		}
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
	for i := range rows {
		present[nameOf(&rows[i])] = true
	}
	for i, name := range w.rowOrder {
		if places[name] = i; !present[name] && len(rows) == len(w.rowOrder) {
			renamed = i
		}
	}
	// A row with a new name takes the place of the one that has gone. Any other follows the row before it.
	last := -1
	for i := range rows {
		name := nameOf(&rows[i])
		if _, known := places[name]; !known {
			if places[name] = last; renamed >= 0 {
				places[name] = renamed
			}
		}
		last = places[name]
	}
	slices.SortStableFunc(rows, func(a, b session.Row) int { return places[nameOf(&a)] - places[nameOf(&b)] })
	w.rowOrder = w.rowOrder[:0]
	for i := range rows {
		w.rowOrder = append(w.rowOrder, nameOf(&rows[i]))
	}
	return rows
}

func nameOf(row *session.Row) rowName { return rowName{row.Model, row.BakedName()} }

func (w *Window) actionsHeading(bar ui.Rect, rows []session.Row) {
	s, m := w.session, w.session.Selected()
	if m == nil || len(m.Rows()) == 0 {
		return
	}
	exported := 0
	for _, row := range rows {
		if !row.Skip {
			exported++
		}
	}
	button := func(text, tip string) bool {
		_, clicked := w.barButton(&bar, ui.Button{Text: text, Tip: tip + m.Name()})
		return clicked
	}
	if button("Delete unexported", "Delete the actions whose export is off in ") {
		s.DeleteUnexported(m)
	}
	if button("Export none", "Switch off every action of ") {
		s.ExportAll(m, false)
	}
	if button("Export all", "Switch on every action of ") {
		s.ExportAll(m, true)
	}
	if button("Add", "Add an action to ") && len(m.Info.Clips) > 0 {
		w.play(m, s.AddRow(m, m.Info.Clips[0].Name))
	}
	w.Label(bar, fmt.Sprintf("%d of %d exported", exported, len(rows)), faint)
}

var loops = []bake.Loop{bake.LoopAuto, bake.LoopAsIs, bake.LoopSeamless, bake.LoopNever}

func (w *Window) action(id string, r ui.Rect, row session.Row) {
	s, m, c := w.session, row.Model, w.columnsOf(r)
	if w.Hovered(r) {
		// What is played from here is in view already, and must not be scrolled to.
		defer func() { w.wantedRow = rowName{} }()
	}
	if w.Row(id, r, w.playsClip(m, row.BakedName())) {
		w.play(m, row.BakedName())
	}
	if w.Button(c.play, ui.Button{ID: id + "/play", Icon: ui.Play, Flat: true, Tip: "Preview this action"}) {
		w.play(m, row.BakedName())
		w.viewer.SetPlaying(true)
	}
	w.actionSource(id, &c, row)
	w.Field(c.name, ui.Field{ID: id + "/name", Text: row.BakedName(), Commit: func(text string) {
		name, follow := strings.TrimSpace(text), w.playsClip(m, row.BakedName())
		if s.RenameRow(row, name) && follow {
			w.play(m, cmp.Or(name, row.SourceName()))
		}
	}})
	frame := func(cell ui.Rect, name string, value, empty int, set func(int)) {
		w.Tip(cell, fmt.Sprintf("%s has frames 0 to %d. Both ends of a range are included.", row.SourceName(), max(row.Last, 0)))
		w.Field(cell, ui.Field{ID: id + "/" + name, Text: strconv.Itoa(value), Commit: func(text string) {
			n, err := session.ParseNumber(name, cmp.Or(strings.TrimSpace(text), strconv.Itoa(empty)), 0, 1<<24)
			if s.Report(err); err == nil {
				set(n)
			}
		}})
	}
	frame(c.start, "start", row.Start, 0, func(n int) { s.SetRange(row, n, row.End) })
	frame(c.end, "end", row.End, max(row.Last, 0), func(n int) { s.SetRange(row, row.Start, n) })
	w.Choice(id+"/loop", c.loop, row.Loop.String(), fixed(texts(loops)), func(i int) {
		s.EditRow(row, func(c *recipe.Clip) { c.Loop = loops[i] })
	})
	if w.Check(id+"/export", c.export, "", !row.Skip) {
		s.EditRow(row, func(c *recipe.Clip) { c.Skip = !c.Skip })
	}
	if w.Button(c.remove, ui.Button{ID: id + "/delete", Icon: ui.Cross, Flat: true, Tip: "Delete this action"}) {
		s.DeleteRow(row)
	}
}

// actionSource lays out the cells that say where an action comes from.
func (w *Window) actionSource(id string, c *columns, row session.Row) {
	s, m := w.session, row.Model
	var models []*session.Model
	w.Choice(id+"/model", c.model, m.Stem(), func() (names []string) {
		for _, m := range s.Models() {
			if !m.Baked() && m.Info != nil && len(m.Info.Clips) > 0 {
				models, names = append(models, m), append(names, m.Stem())
			}
		}
		return names
	}, func(i int) { w.wantedRow = rowName{models[i], s.MoveRow(row, models[i])} })

	clips := m.Info.Clips
	w.Choice(id+"/clip", c.clip, row.SourceName(), func() (names []string) {
		for _, c := range clips {
			names = append(names, c.Name)
		}
		return names
	}, func(i int) { s.SetSource(row, clips[i].Name) })
}
