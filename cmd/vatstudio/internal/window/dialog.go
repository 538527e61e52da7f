package window

import (
	"cmp"
	"image/color"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
)

// dialog lays out a box with two buttons, and returns the room above them.
func (w *Window) dialog(all ui.Rect, width, height int, verb string) (body ui.Rect, yes, no bool) {
	w.Fill(all, color.RGBA{A: 0x90})
	r := ui.Center(all, width, height)
	w.Frame(r, ui.Panel, ui.Edge)
	r = r.Inset(16)
	buttons := ui.Bottom(&r, 28)
	ui.Bottom(&r, 12)
	yes = w.Button(ui.Right(&buttons, w.ButtonWidth(verb)+16), ui.Button{ID: "dialog/yes", Text: verb, Primary: true})
	ui.Right(&buttons, ui.Gap)
	no = w.Button(ui.Right(&buttons, 80), ui.Button{ID: "dialog/no", Text: "Cancel"})
	return r, yes, no || w.Input().Take(ebiten.KeyEscape)
}

func (w *Window) question(all ui.Rect) {
	q := w.session.Question()
	r, yes, no := w.dialog(all, 440, 80+ui.LineHeight*min(len(w.Wrap(q.Text, 408)), 12), q.Confirm)
	w.Describe("question", r, q.Text)
	w.Paragraph(&r, q.Text, plain)
	if yes || no {
		w.session.Answer(yes)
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
	modelExtensions = []string{".glb", ".gltf", ".fbx"}
	propExtensions  = append([]string{".vat"}, modelExtensions...)
)

func (w *Window) open() {
	w.pick("Open a model, a recipe or a .vat", append([]string{".toml"}, propExtensions...), func(path string) { w.session.Open(path) })
}

// pick asks for a file to read.
func (w *Window) pick(title string, extensions []string, choose func(path string)) {
	w.openBrowser(&browser{
		title: title, verb: "Open", hint: "Type a path, or click a file", extensions: extensions, oneClick: true,
		dir: cmp.Or(w.openedDir, w.session.Dir()),
		choose: func(path string) {
			w.openedDir = w.browser.dir
			choose(path)
		},
	})
}

func (w *Window) saveAs() {
	if !w.session.CanSave() {
		return
	}
	w.openBrowser(&browser{
		title: "Save the recipe", verb: "Save", hint: "Type a name", extensions: []string{".toml"},
		dir: w.session.Dir(), typed: w.session.SuggestedName(), choose: w.session.Save,
	})
}

func (w *Window) openBrowser(b *browser) {
	w.browser = b
	w.enter(b.dir)
}

func (w *Window) enter(dir string) {
	b := w.browser
	var err error
	b.entries, err = session.List(dir, b.extensions)
	b.dir = dir
	w.session.Report(err)
	w.Reveal("files", 0)
	w.Focus("path")
}

func (w *Window) browse(all ui.Rect) {
	b := w.browser
	r, yes, no := w.dialog(all, 600, 460, b.verb)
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
			w.enter(filepath.Join(b.dir, e.Name))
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
		w.chooseTyped()
	}
}

func (w *Window) chooseTyped() {
	b := w.browser
	path, folder := session.Locate(b.dir, b.typed)
	if folder {
		b.typed = ""
		w.enter(path)
		return
	}
	b.choose(path)
	w.browser = nil
}
