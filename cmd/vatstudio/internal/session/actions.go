package session

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/merge"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/names"
	"github.com/ebitenvat/vat/recipe"
)

// Row is a line of the table of actions: a whole clip or a range of its frames.
// Once its model has changed, it may be out of date and edit nothing.
type Row struct {
	Model *Model
	recipe.Action
	// Last is the source's last frame, or -1 if the model has no such clip.
	Last int

	kind   rowKind
	index  int // in the recipe's list of its kind
	source int // among the model's clips
}

type rowKind int

const (
	impliedRow rowKind = iota // baked without being listed
	clipRow
	actionRow
	unlistedRow // neither listed nor baked
)

// BakedName returns the name of the clip that the row bakes.
func (r Row) BakedName() string { return cmp.Or(r.Name, r.SourceName()) }

// String returns BakedName, for menus.
func (r Row) String() string { return r.BakedName() }

// SourceName returns the name of the row's source, which a recipe may give by index.
func (r Row) SourceName() string {
	if r.source < 0 {
		return r.Source
	}
	return r.Model.Info.Clips[r.source].Name
}

// FrameRate returns the frames a second in which the row's range and events are counted. The bake may sample it at another rate.
func (r Row) FrameRate() float64 { return cmp.Or(r.Rate, r.Model.Settings.Rate, bake.DefaultRate) }

// Report returns what the estimate says of the row. It has no name if there is none.
func (r Row) Report() bake.ClipReport {
	baked := func(c bake.ClipReport) bool { return !r.Skip && c.Name == r.BakedName() }
	return *cmp.Or(lists.Find(r.Model.Estimate.Clips, baked), &bake.ClipReport{})
}

// Duration returns the row's length in seconds, before it is trimmed.
func (r Row) Duration() float64 {
	if r.source < 0 {
		return 0
	}
	rate := r.FrameRate()
	return max(0, min(float64(r.End)/rate, r.Model.Info.Clips[r.source].Duration)-float64(r.Start)/rate)
}

// Exported reports whether the row is baked.
func (r Row) Exported() bool { return !r.Skip }

// Listed reports whether the row is in the table.
func (r Row) Listed() bool { return r.kind != unlistedRow }

// Row returns the row that has a name, or else that of Source. It reports false if the recipe cannot bake such a clip.
func (m *Model) Row(name string) (Row, bool) {
	if row := m.first(func(r Row) bool { return r.BakedName() == name }); row != nil {
		return *row, true
	}
	row := m.Source(name)
	return row, row.source >= 0
}

// Source returns a row that plays a clip of the model. For a clip that is not in the table, it makes one up.
func (m *Model) Source(clip string) Row {
	if m.Baked() || m.Info == nil {
		return m.plain(clip)
	}
	unlisted := m.row(unlistedRow, 0, recipe.Action{Clip: recipe.Clip{Source: clip, Skip: true}})
	return *cmp.Or(m.first(func(r Row) bool { return r.SourceName() == clip }), &unlisted)
}

// first returns the first of some rows that is exported, or else the first of them, or nil.
func (m *Model) first(chosen func(Row) bool) *Row {
	rows := lists.Filter(m.Rows(), chosen)
	return cmp.Or(lists.Find(rows, Row.Exported), lists.Find(rows, chosen))
}

// plain returns a row that only names a clip, for one that no setting leads to.
func (m *Model) plain(clip string) Row {
	return Row{Model: m, Action: recipe.Action{Clip: recipe.Clip{Source: clip}}, source: -1}
}

// Rows returns the table of actions. Each model's rows are in the order of their
// sources, so that one stays in place when it is cut to a range.
func (s *Session) Rows() []Row { return slices.Concat(lists.Map(s.Models, (*Model).Rows)...) }

// Rows returns the model's part of the table of actions.
func (m *Model) Rows() []Row { return bySource(m.rowsInBakeOrder()) }

func bySource(rows []Row) []Row {
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.source, b.source) })
	return rows
}

// ExportsNothing reports whether the model has clips, and the export of each is off.
func (m *Model) ExportsNothing() bool {
	rows := m.rowsInBakeOrder()
	return len(rows) > 0 && !slices.ContainsFunc(rows, Row.Exported)
}

// SourceNames returns the names of the clips in the model's files.
func (m *Model) SourceNames() []string {
	return lists.Map(cmp.Or(m.Info, &bake.Info{}).Clips, func(c bake.ClipInfo) string { return c.Name })
}

// withAllSources adds a row of some kind for each of the model's clips that has none.
func (m *Model) withAllSources(rows []Row, kind rowKind) []Row {
	for i, c := range m.Info.Clips {
		if !slices.ContainsFunc(rows, func(r Row) bool { return r.source == i }) {
			rows = append(rows, m.row(kind, 0, recipe.Action{Clip: recipe.Clip{Source: c.Name, Skip: kind == unlistedRow}}))
		}
	}
	return bySource(rows)
}

func (m *Model) rowsInBakeOrder() (rows []Row) {
	if m.Baked() || m.Info == nil {
		return nil
	}
	var derived []Row
	for i, c := range m.Settings.Clips {
		if row := m.row(clipRow, i, recipe.Action{Clip: c}); c.Overlay != nil && m.Settings.AllClips {
			derived = append(derived, row)
		} else {
			rows = append(rows, row)
		}
	}
	if merge.BakesAll(&m.Settings) {
		rows = m.withAllSources(rows, impliedRow)
	}
	for i, a := range m.Settings.Actions {
		derived = append(derived, m.row(actionRow, i, a))
	}
	return append(rows, derived...)
}

func (m *Model) row(kind rowKind, index int, a recipe.Action) Row {
	row := Row{Model: m, Action: a, Last: -1, kind: kind, index: index}
	row.source = slices.IndexFunc(m.Info.Clips, func(c bake.ClipInfo) bool { return c.Name == a.Source })
	if i, err := strconv.Atoi(a.Source); row.source < 0 && err == nil && i >= 0 && i < len(m.Info.Clips) {
		row.source = i
	}
	if row.source >= 0 {
		row.Last = m.Info.Clips[row.source].Frames(cmp.Or(a.Rate, m.Settings.Rate)) - 1
	}
	if kind != actionRow {
		row.End = max(row.Last, 0)
	}
	return row
}

func (r Row) is(other Row) bool {
	return r.kind == other.kind && r.index == other.index && r.source == other.source
}

// current reports whether a row is still in the table. A menu may have been open over a reload.
func (s *Session) current(row Row) bool {
	ok := slices.ContainsFunc(row.Model.Rows(), func(r Row) bool { return r.is(row) && reflect.DeepEqual(r.Action, row.Action) })
	if !ok {
		s.logf(Warning, "action %q changed while it was being edited; make the edit again", row.BakedName())
	}
	return ok
}

// EditRow changes what a row says besides its source and range. To rename it, use RenameRow.
func (s *Session) EditRow(row Row, change func(*recipe.Clip)) {
	if s.current(row) {
		s.Edit(row.Model, func(r *recipe.Model) { editRow(r, row, change) })
	}
}

// RenameRow renames a row, also in the graph, and reports whether it could. An empty name stands for its source's.
func (s *Session) RenameRow(row Row, name string) bool {
	old, name := row.BakedName(), cmp.Or(name, row.SourceName())
	exported := func(name string) bool {
		return slices.ContainsFunc(row.Model.Rows(), func(r Row) bool { return !r.is(row) && !r.Skip && r.BakedName() == name })
	}
	if name == old || !s.current(row) {
		return false
	}
	if exported(name) {
		s.logf(Error, "cannot rename clip %q: there is already one named %q", old, name)
		return false
	}
	s.Edit(row.Model, func(r *recipe.Model) {
		editRow(r, row, func(c *recipe.Clip) {
			if c.Name = name; name == row.SourceName() {
				c.Name = ""
			}
		})
		if !exported(old) {
			graphedit.RenameClip(r, old, name)
		}
	})
	return true
}

// Export makes sure that a row is baked, and returns its name.
func (s *Session) Export(row Row) (name string) {
	switch {
	case row.Model.Baked():
	case !row.Listed():
		return s.AddRow(row.Model, row.Source)
	case row.Skip:
		s.EditRow(row, func(c *recipe.Clip) { c.Skip = false })
	}
	return row.BakedName()
}

func editRow(r *recipe.Model, row Row, change func(*recipe.Clip)) {
	switch row.kind {
	case impliedRow:
		// The other clips stay unlisted, so one that the model gains is baked too.
		r.AllClips = true
		r.Clips = append(r.Clips, row.Clip)
		change(&r.Clips[len(r.Clips)-1])
	case clipRow:
		change(&r.Clips[row.index])
	case actionRow:
		change(&r.Actions[row.index].Clip)
	}
}

// listWithout names each clip that is baked, apart from those that drop chooses.
func (m *Model) listWithout(r *recipe.Model, drop func(Row) bool) {
	r.Clips, r.Actions, r.AllClips = nil, nil, false
	for _, row := range m.rowsInBakeOrder() {
		switch {
		case drop(row):
		case row.kind == actionRow:
			r.Actions = append(r.Actions, row.Action)
		default:
			r.Clips = append(r.Clips, row.Clip)
		}
	}
}

// SetRange cuts a row to a range of frames, which is kept within its source.
func (s *Session) SetRange(row Row, start, end int) {
	if row.Last >= 0 {
		start, end = min(start, row.Last), min(end, row.Last)
	}
	// The end that was not moved gives way.
	if start != row.Start {
		end = max(start, end)
	}
	start = min(start, end)
	if start == row.Start && end == row.End || !s.current(row) {
		return
	}
	s.replaceRow(row, recipe.Action{Clip: row.Clip, Start: start, End: end}, true)
}

// replaceRow puts an entry in a row's place. It goes among the actions if it is cut to a range, or if the row is there already.
func (s *Session) replaceRow(row Row, a recipe.Action, cut bool) {
	s.Edit(row.Model, func(r *recipe.Model) {
		if row.kind == actionRow {
			r.Actions[row.index] = a
		} else if row.Model.listWithout(r, row.is); !cut {
			r.Clips = append(r.Clips, a.Clip)
		} else {
			at := slices.IndexFunc(append(r.Actions, a), func(other recipe.Action) bool { return other.Source == a.Source })
			r.Actions = slices.Insert(r.Actions, at, a)
		}
	})
}

// whole returns an action that spans the clip of an entry.
func (m *Model) whole(c recipe.Clip) recipe.Action {
	return m.row(clipRow, 0, recipe.Action{Clip: c}).Action
}

// SetSource gives a row the whole of another clip. It keeps its name.
func (s *Session) SetSource(row Row, source string) {
	if c := row.Clip; source != row.SourceName() && s.current(row) {
		c.Name, c.Source = row.BakedName(), source
		s.replaceRow(row, row.Model.whole(c), false)
	}
}

// AddRow adds an action that spans a clip of the model, and returns its name.
func (s *Session) AddRow(m *Model, source string) string {
	return s.addRow(m, m.whole(recipe.Clip{Source: source}), false)
}

// addRow gives an entry a name that no other has, and returns that.
func (s *Session) addRow(m *Model, a recipe.Action, cut bool) string {
	name := names.Free(cmp.Or(a.Name, a.Source), lists.Map(m.Rows(), Row.BakedName))
	s.Edit(m, func(r *recipe.Model) {
		if name == a.Source && !cut && !merge.BakesAll(r) {
			r.Clips = append(r.Clips, a.Clip)
			return
		}
		a.Name, r.AllClips = name, merge.BakesAll(r)
		r.Actions = append(r.Actions, a)
	})
	return name
}

// MoveRow gives a row to another model, and returns its name there. Its source
// is that model's clip of the same name, or else its first.
func (s *Session) MoveRow(row Row, to *Model) string {
	if to == row.Model || len(to.SourceNames()) == 0 || !s.DeleteRow(row) {
		return row.BakedName()
	}
	defer func(undo []snapshot) { s.undo = undo }(slices.Clone(s.undo)) // one step takes it all back
	clip := recipe.Clip{Source: row.SourceName(), Name: row.Name, Skip: row.Skip, Loop: row.Loop}
	same := slices.Contains(to.SourceNames(), clip.Source)
	if !same {
		clip.Source = to.SourceNames()[0]
	}
	a, cut := to.whole(clip), same && row.kind == actionRow
	if cut {
		a.Start, a.End = min(row.Start, a.End), min(row.End, a.End)
	}
	return s.addRow(to, a, cut)
}

// DeleteRow reports false, and says why in the log, for a model's only row.
func (s *Session) DeleteRow(row Row) bool { return s.current(row) && s.deleteRows(row.Model, row.is) }

// DeleteUnexported deletes a model's rows whose export is off.
func (s *Session) DeleteUnexported(m *Model) { s.deleteRows(m, func(r Row) bool { return r.Skip }) }

func (s *Session) deleteRows(m *Model, drop func(Row) bool) bool {
	// An empty list would mean every clip.
	if !slices.ContainsFunc(m.Rows(), func(r Row) bool { return !drop(r) }) {
		s.logf(Error, "%s needs at least one action; to bake none, remove the model", m.Name())
		return false
	}
	s.Edit(m, func(r *recipe.Model) { m.listWithout(r, drop) })
	return true
}

// ExportAll switches the export of all of a model's rows on or off.
func (s *Session) ExportAll(m *Model, export bool) {
	s.Edit(m, func(r *recipe.Model) {
		for _, row := range m.Rows() {
			if row.Skip == export {
				editRow(r, row, func(c *recipe.Clip) { c.Skip = !export })
			}
		}
	})
}
