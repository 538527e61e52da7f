package window

import (
	"cmp"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/lists"
)

// dialog lays out a box with a main button and Cancel. It returns the room above them, and that to their left.
func (w *Window) dialog(all ui.Rect, width, height int, verb string) (body, spare ui.Rect, yes, no bool) {
	w.Fill(all, color.RGBA{A: 0x90})
	r := ui.Center(all, width, height)
	w.Frame(r, ui.Panel, ui.Edge)
	r = r.Inset(16)
	buttons := ui.Bottom(&r, 28)
	ui.Bottom(&r, 12)
	w.Button(ui.Right(&buttons, w.ButtonWidth(verb)+16), ui.Button{ID: "dialog/yes", Text: verb, Primary: true, Do: func() { yes = true }})
	ui.Right(&buttons, ui.Gap)
	w.Button(ui.Right(&buttons, 80), ui.Button{ID: "dialog/no", Text: "Cancel", Do: func() { no = true }})
	return r, buttons, yes, no || !w.MenuOpen() && w.Input().Take(ebiten.KeyEscape)
}

func (w *Window) question(all ui.Rect) {
	const width = 520
	q := w.session.Question
	r, spare, yes, no := w.dialog(all, width, 80+ui.LineHeight*min(len(w.Wrap(q.Text, width-32)), 20), q.Confirm.Text)
	w.Describe("question", r, q.Text)
	w.Paragraph(&r, q.Text, plain)
	switch {
	case yes || q.Safe && w.Input().Take(ebiten.KeyEnter):
		w.session.Answer(q.Confirm)
	case no:
		w.session.Answer(session.Choice{})
	case q.Other.Text != "":
		w.Button(ui.Left(&spare, w.ButtonWidth(q.Other.Text)), ui.Button{ID: "dialog/other", Text: q.Other.Text, Do: func() { w.session.Answer(q.Other) }})
	}
}

// browser is a dialog that chooses a path.
type browser struct {
	title, verb, hint string
	extensions        []string
	// oneClick chooses a file as soon as it is clicked.
	oneClick bool
	choose   func(path string)

	dir, typed string
	entries    []session.Entry
}

var (
	modelExtensions = []string{".glb", ".gltf", ".vrm", ".fbx"}
	propExtensions  = append([]string{".vat"}, modelExtensions...)
)

func (w *Window) open() {
	w.askForFile("Open a model, a recipe or a .vat", append([]string{".toml"}, propExtensions...), func(path string) { w.session.Open(path) })
}

// askForFile asks for a file to read.
func (w *Window) askForFile(title string, extensions []string, choose func(path string)) {
	w.enter(&browser{
		title: title, verb: "Open", hint: "Type a path, or click a file", extensions: extensions, oneClick: true,
		choose: func(path string) {
			w.openedDir = filepath.Dir(path)
			choose(path)
		},
	}, cmp.Or(w.openedDir, w.session.Dir))
}

func (w *Window) chooseRecipePath(save func(path string)) {
	w.enter(&browser{
		title: "Save the recipe", verb: "Save", hint: "Type a name", extensions: []string{".toml"},
		typed: w.session.SuggestedName(), choose: save,
	}, w.session.Dir)
}

// enter shows a folder in a dialog, which it opens if need be.
func (w *Window) enter(b *browser, dir string) {
	var err error
	b.entries, err = session.List(dir, b.extensions)
	b.dir, w.browser = dir, b
	w.session.Report(err)
	w.Reveal("files", 0)
	w.Focus("path")
}

func (w *Window) browse(all ui.Rect) {
	b := w.browser
	r, spare, yes, no := w.dialog(all, 600, 460, b.verb)
	recent := lists.Filter(w.session.Recent, func(path string) bool { return slices.Contains(b.extensions, strings.ToLower(filepath.Ext(path))) })
	if b.oneClick && len(recent) > 0 {
		w.Pick("dialog/recent", ui.Left(&spare, 120), "Recent files", ui.Options(recent, func(path string) { w.choosePath(b, path) })...)
	}
	w.Label(ui.Top(&r, 20), b.title, ui.Style{Bold: true})
	w.Label(ui.Top(&r, 28), b.dir, faint)
	yes = w.Field(ui.Bottom(&r, 28), ui.Field{ID: "path", Text: b.typed, Hint: b.hint, Commit: func(text string) { b.typed = text }}) || yes
	ui.Bottom(&r, ui.Gap)
	w.Round(r, 4, ui.Sunken)
	entries := b.entries
	w.List("files", ui.Pad(r, 0, 4), len(entries), ui.RowHeight, func(i int, row ui.Rect) {
		e := entries[i]
		switch clicked := w.Row("files/"+e.Name, row, false); {
		case clicked && e.Folder:
			w.enter(b, filepath.Join(b.dir, e.Name))
		case clicked:
			b.typed, yes = e.Name, b.oneClick
			if !yes {
				w.Focus("path")
			}
		}
		if icon := ui.Left(&row, 32); e.Folder {
			w.Icon(icon, ui.Folder, ui.Faint)
		}
		w.Label(row, e.Name, plain)
	})
	if no {
		w.browser = nil
	} else if yes {
		w.choosePath(b, b.typed)
	}
}

// choosePath enters a folder, or closes the dialog on a file.
func (w *Window) choosePath(b *browser, typed string) {
	if path, folder := session.Locate(b.dir, typed); folder {
		b.typed = ""
		w.enter(b, path)
	} else {
		b.choose(path)
		w.browser = nil
	}
}
