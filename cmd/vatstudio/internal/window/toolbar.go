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
	button := func(b ui.Button) bool {
		defer ui.Left(&r, 6)
		return w.Button(ui.Left(&r, w.ButtonWidth(b.Text)-4), b)
	}
	if button(ui.Button{Text: "New", Tip: "Close everything (Ctrl+N)"}) {
		s.Clear()
	}
	if button(ui.Button{Text: "Open…", Tip: "Add a model, or open a recipe or a .vat (Ctrl+O)"}) {
		w.open()
	}
	if button(ui.Button{Text: "Save", Tip: "Save the recipe (Ctrl+S)", Disabled: !s.CanSave()}) {
		s.Save()
	}
	if button(ui.Button{Text: "Save as…", Tip: "Save the recipe under another name (Ctrl+Shift+S)", Disabled: !s.CanSave()}) {
		w.saveAs()
	}
	if button(ui.Button{Text: "Undo", Tip: "Take back the last edit (Ctrl+Z)", Disabled: !s.CanUndo()}) {
		s.Undo()
	}
	if button(ui.Button{Text: "Redo", Tip: "Make the edit again (Ctrl+Shift+Z or Ctrl+Y)", Disabled: !s.CanRedo()}) {
		s.Redo()
	}
	w.Describe("title", title, w.recipeTitle())
	name := ui.Right(&title, w.Width(s.Title(), ui.Style{Bold: true})+ui.Gap)
	w.Label(name, s.Title(), ui.Style{Bold: true, Align: ui.End})
	w.Tip(name, s.Path())
	if s.Modified() {
		w.Label(title, "not saved", ui.Style{Color: ui.Amber, Align: ui.End})
	}
}

// workspaces is the switch between the two.
func (w *Window) workspaces(r ui.Rect) {
	w.Round(r, 6, ui.Sunken)
	r = r.Inset(2)
	for i, title := range []string{modelWorkspace: "Model", animatorWorkspace: "Animator"} {
		chosen := i == w.workspace
		if w.Button(share(&r, 2-i), ui.Button{ID: "workspace/" + title, Text: title, Primary: chosen, Flat: !chosen}) && !chosen {
			if w.workspace = i; i == animatorWorkspace {
				w.runGraph()
			}
		}
	}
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
		save, undo = w.saveAs, s.Redo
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
	case w.workspace == modelWorkspace && takeDelete(in):
		if row, ok := w.playingRow(); ok && w.event >= 0 && w.event < len(row.Events) {
			w.eventsOf(row).remove(w.event)
		}
	}
}

// takeDelete also takes Backspace, which is a Mac's Delete.
func takeDelete(in *ui.Input) bool { return in.Take(ebiten.KeyDelete) || in.Take(ebiten.KeyBackspace) }
