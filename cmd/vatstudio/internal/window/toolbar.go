package window

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
)

func (w *Window) toolbar(r ui.Rect) {
	s := w.session
	w.workspaces(ui.Center(r, 200, 30))
	title := ui.Pad(ui.Right(&r, (r.Dx()-200)/2), margin, 0)
	r = ui.Pad(r, margin, 8)
	for _, b := range []ui.Button{
		{Text: "New", Tip: "Close everything (Ctrl+N)", Do: s.Clear},
		{Text: "Open…", Tip: "Add a model, or open a recipe or a .vat (Ctrl+O)", Do: w.open},
		{Text: "Save", Tip: "Save the recipe (Ctrl+S)", Disabled: !s.CanSave(), Do: s.Save},
		{Text: "Save as…", Tip: "Save the recipe under another name (Ctrl+Shift+S)", Disabled: !s.CanSave(), Do: s.SaveAs},
		{Text: "Undo", Tip: "Take back the last edit (Ctrl+Z)", Disabled: !s.CanUndo(), Do: s.Undo},
		{Text: "Redo", Tip: "Make the edit again (Ctrl+Shift+Z or Ctrl+Y)", Disabled: !s.CanRedo(), Do: s.Redo},
	} {
		w.Button(ui.Left(&r, w.ButtonWidth(b.Text)-4), b)
		ui.Left(&r, 6)
	}
	w.Describe("title", title, w.recipeTitle())
	name := ui.Right(&title, w.Width(s.Title(), ui.Style{Bold: true})+ui.Gap)
	w.Label(name, s.Title(), ui.Style{Bold: true, Align: ui.End})
	w.Tip(name, s.Path)
	if s.Modified() {
		w.Label(title, "not saved", ui.Style{Color: ui.Amber, Align: ui.End})
	}
}

// workspaces is the switch between the two.
func (w *Window) workspaces(r ui.Rect) {
	w.Round(r, 6, ui.Sunken)
	c := w.cell("workspace", r.Inset(2))
	c.share("Model", 2).button(ui.Button{Text: "Model", Primary: !w.animating, Flat: w.animating, Do: func() { w.animating = false }})
	c.share("Animator", 1).button(ui.Button{Text: "Animator", Primary: w.animating, Flat: !w.animating, Do: func() {
		w.animating = true
		w.runGraph()
	}})
}

func (w *Window) recipeTitle() string {
	if w.session.Modified() {
		return w.session.Title() + " *"
	}
	return w.session.Title()
}

func (w *Window) shortcuts() {
	s, in := w.session, w.Input()
	save, undo := s.Save, s.Undo
	if in.Shift {
		save, undo = s.SaveAs, s.Redo
	}
	for letter, act := range map[rune]func(){'n': s.Clear, 'o': w.open, 's': save, 'z': undo, 'y': s.Redo, 'b': s.Bake, 'q': s.Quit} {
		if in.Shortcut(letter) {
			w.Commit()
			act()
		}
	}
	switch v := w.viewer; {
	case w.Typing():
	case in.Take(ebiten.KeySpace):
		v.SetPlaying(!v.Playing())
	case in.Take(ebiten.KeyLeft):
		v.Step(-1)
	case in.Take(ebiten.KeyRight):
		v.Step(1)
	case !w.animating && takeDelete(in):
		if row, ok := w.playingRow(); ok && w.event >= 0 && w.event < len(row.Events) {
			w.eventsOf(row).remove(w.event)
		}
	}
}

// takeDelete also takes Backspace, which is a Mac's Delete.
func takeDelete(in *ui.Input) bool { return in.Take(ebiten.KeyDelete) || in.Take(ebiten.KeyBackspace) }
