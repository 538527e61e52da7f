package window

import (
	"slices"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/lists"
)

// models is the left panel: the open files, and what the selected one holds.
func (w *Window) models(r ui.Rect) {
	s, models := w.session, w.session.Models
	bar := w.heading(&r, "Models")
	w.plus("models", &bar, ui.Button{Tip: "Add a model", Do: w.open})
	if s.Opening() {
		w.Label(bar, "opening…", faint)
	}
	list := ui.Top(&r, ui.RowHeight*min(max(len(models), 3), 6)+ui.Gap)
	if len(models) == 0 {
		w.note(list, "No model is open.")
	}
	if i := slices.Index(models, s.Selected); len(models) > w.listed {
		w.Reveal("models", i)
		w.wantedRow = rowName{model: s.Selected}
	}
	w.listed = len(models)
	w.List("models", ui.Pad(list, 0, 4), len(models), ui.RowHeight, func(i int, row ui.Rect) { w.modelRow(models[i], row) })

	if m := s.Selected; m != nil && m == w.viewed && m.Info != nil {
		w.contents(r, m)
	}
}

// contents lists what a model holds.
func (w *Window) contents(r ui.Rect, m *session.Model) {
	bar := w.heading(&r, "")
	before := w.sourceTab
	if w.tabs(&bar, &w.sourceTab, counted("Clips", len(m.Info.Clips)), counted("Parts", len(m.Info.Parts)), "Joints") != before {
		w.search = ""
	}
	w.searchField(ui.Top(&r, 32))
	switch {
	case w.sourceTab == "Parts":
		w.parts(r, m)
	case w.sourceTab == "Joints":
		w.joints(r)
	case len(m.Info.Clips) == 0:
		w.note(r, "This model has no clips, and bakes as a still.")
	default:
		w.clips(r, m)
	}
}

func (w *Window) modelRow(m *session.Model, row ui.Rect) {
	id := "models/" + m.Name()
	if w.Row(id, row, m == w.session.Selected) {
		w.session.Selected = m
		w.wantedRow = rowName{model: m}
	}
	remove := ui.Button{ID: id + "/remove", Icon: ui.Cross, Flat: true, Tip: "Remove it from the list. The file stays.", Do: func() { w.session.Remove(m) }}
	w.Button(ui.Right(&row, 24).Inset(2), remove)
	ui.Left(&row, margin)
	style := plain
	if m.Err != nil {
		style.Color = ui.Red
		w.Tip(row, m.Err.Error())
	}
	if m.Baked() {
		w.Label(ui.Right(&row, 44), "baked", faintRight)
	}
	w.Name(row, m.Name(), style)
}

func (w *Window) clips(r ui.Rect, m *session.Model) {
	clips := lists.Filter(m.Info.Clips, func(c bake.ClipInfo) bool { return w.found(c.Name) })
	w.List("clips", r, len(clips), ui.RowHeight, func(i int, r ui.Rect) {
		c := clips[i]
		w.clipRow(r, m.Source(c.Name), c, ui.Button{Tip: "Add an action from this clip", Do: func() { w.play(m, w.session.AddRow(m, c.Name)) }})
	})
}

func (w *Window) parts(r ui.Rect, m *session.Model) {
	v, parts := w.viewer, lists.Filter(m.Info.Parts, func(p bake.PartInfo) bool { return w.found(p.Name) })
	w.List("parts", r, len(parts), ui.RowHeight, func(i int, row ui.Rect) {
		p := parts[i]
		c := w.cell("parts/"+p.Name, ui.Pad(row, 6, 2))
		box := c.cut(ui.Left, "visible", 22).tip("Shows or hides the part in the preview only.")
		if slices.ContainsFunc(v.Info.Parts, func(baked asset.PartInfo) bool { return baked.Name == p.Name }) {
			visible := v.Animator.PartVisible(p.Name)
			box.on(func() { v.SetPartVisible(p.Name, visible) }).check("", &visible)
		}
		if use := m.UseOf(p.Name); !m.Baked() {
			choose(c.cut(ui.Right, "use", 82).tip("A hidden part is baked, and shows when the game asks. A dropped part is left out.").on(func() {
				w.session.SetUse(m, p.Name, use)
				v.ResetPart(p.Name)
			}), &use, session.Shown, session.Hidden, session.Dropped)
			c.tip(p.Name + ": " + session.Count(p.Triangles, "triangle"))
		}
		w.Name(c.r, p.Name, plain)
	})
}
