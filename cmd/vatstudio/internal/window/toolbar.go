package window

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
)

func (w *Window) toolbar(r ui.Rect) {
	s := w.session
	r = ui.Pad(r, margin, 8)
	button := func(b ui.Button) bool {
		defer ui.Left(&r, 6)
		return w.Button(ui.Left(&r, w.ButtonWidth(b.Text)), b)
	}
	if button(ui.Button{Text: "New", Tip: "Close everything (Ctrl+N)"}) {
		s.Clear()
	}
	if button(ui.Button{Text: "Open…", Tip: "Add a model, or open a recipe or a .vat (Ctrl+O)"}) {
		w.open()
	}
	if button(ui.Button{Text: "Save", Tip: "Save the recipe (Ctrl+S)", Disabled: !s.CanSave()}) {
		w.save()
	}
	if button(ui.Button{Text: "Save as…", Tip: "Save the recipe under another name (Ctrl+Shift+S)", Disabled: !s.CanSave()}) {
		w.saveAs()
	}
	if button(ui.Button{Text: "Undo", Tip: "Take back the last edit (Ctrl+Z)", Disabled: !s.CanUndo()}) {
		s.Undo()
	}
	ui.Left(&r, ui.Gap)
	w.Describe("title", r, w.recipeTitle())
	title := ui.Left(&r, w.Width(s.Title(), ui.Style{Bold: true})+ui.Gap)
	w.Label(title, s.Title(), ui.Style{Bold: true})
	w.Tip(title, s.Path())
	if s.Modified() {
		w.Label(r, "not saved", ui.Style{Color: ui.Amber})
	}
}

func (w *Window) recipeTitle() string {
	if w.session.Modified() {
		return w.session.Title() + " *"
	}
	return w.session.Title()
}

func (w *Window) save() {
	if path := w.session.Path(); path != "" {
		w.session.Save(path)
	} else {
		w.saveAs()
	}
}

func (w *Window) shortcuts() {
	s, in := w.session, w.Input()
	save := w.save
	if in.Shift {
		save = w.saveAs
	}
	for letter, act := range map[rune]func(){'n': s.Clear, 'o': w.open, 's': save, 'z': s.Undo, 'b': s.Bake, 'q': s.Quit} {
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
	}
}
