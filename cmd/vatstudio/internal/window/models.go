package window

import (
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
)

// models is the left panel: the open files, and what the selected one holds.
func (w *Window) models(r ui.Rect) {
	s, models := w.session, w.session.Models()
	bar := w.heading(&r, "Models")
	if w.Button(ui.Right(&bar, 34).Inset(4), ui.Button{ID: "models/add", Icon: ui.Plus, Flat: true, Tip: "Add a model"}) {
		w.open()
	}
	if s.Opening() {
		w.Label(bar, "opening…", faint)
	}
	list := ui.Top(&r, ui.RowHeight*min(max(len(models), 3), 6)+ui.Gap)
	if len(models) == 0 {
		w.note(list, "No model is open.")
	}
	if i := slices.Index(models, s.Selected()); len(models) > w.listed {
		w.Reveal("models", i)
		w.wantedRow = rowName{model: s.Selected()}
	}
	w.listed = len(models)
	w.List("models", ui.Pad(list, 0, 4), len(models), ui.RowHeight, func(i int, row ui.Rect) { w.modelRow(models[i], row) })

	bar = w.heading(&r, "")
	m := s.Selected()
	clips, parts := "Clips", "Parts"
	if m != nil && m.Info != nil {
		clips, parts = fmt.Sprintf("Clips  %d", len(m.Info.Clips)), fmt.Sprintf("Parts  %d", len(m.Info.Parts))
	}
	if w.tabs("source", &bar, &w.sourceTab, clips, parts); w.sourceTab == 0 && m != nil {
		w.searchField(ui.Top(&r, 32))
	} else {
		w.searching = nil
	}
	switch {
	case m == nil || m.Info == nil:
	case w.sourceTab == 1:
		w.parts(ui.Pad(r, 0, 4), m)
	case len(m.Info.Clips) == 0:
		w.note(r, "This model has no clips, and bakes as a still.")
	default:
		w.clips(ui.Pad(r, 0, 4), m)
	}
}

func (w *Window) modelRow(m *session.Model, row ui.Rect) {
	id := "models/" + m.Name()
	if w.Row(id, row, m == w.session.Selected()) {
		w.session.Select(m)
		w.wantedRow = rowName{model: m}
	}
	if w.Button(ui.Right(&row, 24).Inset(2), ui.Button{ID: id + "/remove", Icon: ui.Cross, Flat: true, Tip: "Remove it from the list. The file stays."}) {
		w.session.Remove(m)
	}
	ui.Left(&row, margin)
	style := plain
	if m.Err != nil {
		style.Color = ui.Red
		w.Tip(row, m.Err.Error())
	}
	if m.Baked() {
		w.Label(ui.Right(&row, 44), "baked", faintRight)
	}
	w.Label(row, m.Name(), style)
}

func (w *Window) clips(r ui.Rect, m *session.Model) {
	clips := slices.DeleteFunc(slices.Clone(m.Info.Clips), func(c bake.ClipInfo) bool { return !w.found(c.Name) })
	w.List("clips", r, len(clips), ui.RowHeight, func(i int, r ui.Rect) {
		c := clips[i]
		row, ok := m.Source(c.Name)
		if !ok {
			row = m.Plain(c.Name)
		}
		if w.clipRow(r, m, row, c.Name, c.Duration, "Add an action from this clip") {
			w.play(m, w.session.AddRow(m, c.Name))
		}
	})
}

var partUses = []string{session.Shown: "shown", session.Hidden: "hidden", session.Dropped: "dropped"}

func (w *Window) parts(r ui.Rect, m *session.Model) {
	parts := m.Info.Parts
	w.List("parts", r, len(parts), ui.RowHeight, func(i int, row ui.Rect) {
		p := parts[i]
		ui.Left(&row, margin-4)
		box := ui.Left(&row, 26)
		if m == w.viewed && slices.ContainsFunc(w.viewer.Info.Parts, func(baked asset.PartInfo) bool { return baked.Name == p.Name }) {
			visible := w.viewer.Animator.PartVisible(p.Name)
			if w.Tip(box, "Shows or hides the part in the preview only."); w.Check("parts/"+p.Name+"/visible", box, "", visible) {
				w.viewer.SetPartVisible(p.Name, !visible)
			}
		}
		if !m.Baked() {
			use := ui.Pad(ui.Right(&row, 86), 2, 2)
			w.Tip(use, "A hidden part is baked, and shows when the game asks. A dropped part is left out.")
			w.Choice("parts/"+p.Name, use, partUses[m.UseOf(p.Name)], fixed(partUses), func(i int) {
				w.session.SetUse(m, p.Name, session.PartUse(i))
				w.viewer.ResetPart(p.Name)
			})
		}
		if w.Name(row, p.Name, plain); !m.Baked() {
			w.Tip(row, p.Name+": "+session.Count(p.Triangles, "triangle"))
		}
	})
}
