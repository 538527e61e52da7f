package window

import (
	"cmp"
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
)

// form lays out labelled widgets, a row at a time. A widget's ID is the form's, a slash and its label.
type form struct {
	*Window
	id         string
	column     *ui.Rect
	labelWidth int
}

// form lays out a form that scrolls.
func (w *Window) form(id string, r ui.Rect, layOut func(form)) {
	w.Scroll(id, r, func(column *ui.Rect) {
		ui.Left(column, margin)
		layOut(form{w, id, column, min(96, column.Dx()*2/5)})
		ui.Top(column, ui.Gap)
	})
}

// line cuts off a row without a label.
func (f form) line() ui.Rect { return ui.Pad(ui.Top(f.column, ui.RowHeight), 0, 2) }

func (f form) title(text string) { f.section(f.column, text) }

// row lays out a label, and returns the ID and the place of its widget.
func (f form) row(label, tip string) (string, ui.Rect) {
	r := f.line()
	f.Tip(r, tip)
	f.Label(ui.Left(&r, f.labelWidth), label, faint)
	return f.id + "/" + label, r
}

func (f form) text(label, tip, value, hint string, commit func(string) error) {
	id, r := f.row(label, tip)
	f.textField(id, r, value, hint, commit)
}

// number shows 0 as hint, if there is one.
func (f form) number(label, tip, hint string, value, low, high float64, set func(float64)) {
	id, r := f.row(label, tip)
	f.numberField(id, r, hint, value, low, high, set)
}

func (f form) choice(label, tip, value string, options []string, choose func(int)) {
	id, r := f.row(label, tip)
	f.Choice(id, r, value, fixed(options), choose)
}

// optional offers some names, and before them a word that stands for none.
func (f form) optional(label, tip, none, value string, names []string, choose func(string)) {
	f.choice(label, tip, cmp.Or(value, none), append([]string{none}, names...), func(i int) { choose(append([]string{""}, names...)[i]) })
}

// check lays out a check box, and reports whether it was clicked.
func (f form) check(label, text, tip string, checked bool) bool {
	id, r := f.row(label, tip)
	return f.Check(id, r, text, checked)
}

// vector lays out a field for each of X, Y and Z.
func (f form) vector(label, tip string, value [3]float64, limit float64, set func(axis int, value float64)) {
	id, r := f.row(label, tip)
	for i, axis := range []string{"x", "y", "z"} {
		f.numberField(id+"/"+axis, share(&r, 3-i), axis, value[i], -limit, limit, func(x float64) { set(i, x) })
	}
}

// buttons lays out a row of buttons of one width.
func (f form) buttons(commands ...ui.Command) {
	ui.Top(f.column, 4)
	r := ui.Top(f.column, 24)
	for i, c := range commands {
		if f.Button(share(&r, len(commands)-i), ui.Button{ID: f.id + "/" + c.Text, Text: c.Text}) {
			c.Do()
		}
	}
}

// hint shows a sentence that explains the form.
func (f form) hint(text string) {
	ui.Top(f.column, 4)
	f.Paragraph(f.column, text, faint)
}

// messages shows problems or warnings, each in a box.
func (f form) messages(ink color.RGBA, texts ...string) {
	for _, text := range texts {
		ui.Top(f.column, 6)
		r := ui.Top(f.column, len(f.Wrap(text, f.column.Dx()-2*ui.Gap))*ui.LineHeight+ui.Gap)
		f.Describe(f.id+"/problem", r, text)
		f.Round(r, 4, ui.Mix(ui.Panel, ink, 0.12))
		r = ui.Pad(r, ui.Gap, ui.Gap/2)
		f.Paragraph(&r, text, ui.Style{Color: ink})
	}
}

// share cuts the first of n equal cells off a row.
func share(r *ui.Rect, n int) ui.Rect {
	const gap = 4
	defer ui.Left(r, gap)
	return ui.Left(r, (r.Dx()-(n-1)*gap)/n)
}

// textField logs the error of a text that is refused.
func (w *Window) textField(id string, r ui.Rect, value, hint string, commit func(string) error) {
	w.Field(r, ui.Field{ID: id, Text: value, Hint: hint, Commit: func(text string) { w.session.Report(commit(strings.TrimSpace(text))) }})
}

func (w *Window) numberField(id string, r ui.Rect, hint string, value, low, high float64, set func(float64)) {
	text := ""
	if value != 0 || hint == "" {
		text = formatNumber(value)
	}
	w.textField(id, r, text, hint, func(text string) error {
		x, err := session.ParseNumber(id[strings.LastIndexByte(id, '/')+1:], text, low, high)
		if err == nil {
			set(x)
		}
		return err
	})
}

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'g', 7, 64) }

// iconButton cuts a small button off the right of a row, and reports whether it was clicked.
func (w *Window) iconButton(id string, row *ui.Rect, icon ui.Icon, tip string) bool {
	return w.Button(ui.Center(ui.Right(row, 24), 22, 22), ui.Button{ID: id, Icon: icon, Flat: true, Tip: tip})
}

// barButton cuts a button off the right of a heading, and reports whether it was clicked and where it is.
func (w *Window) barButton(bar *ui.Rect, b ui.Button) (ui.Rect, bool) {
	ui.Right(bar, 4)
	r := ui.Pad(ui.Right(bar, w.ButtonWidth(b.Text)-ui.Gap), 0, 4)
	return r, w.Button(r, b)
}

// fixed returns the options of a menu that never changes.
func fixed(options []string) func() []string { return func() []string { return options } }

func texts[T fmt.Stringer](values []T) (texts []string) {
	for _, v := range values {
		texts = append(texts, v.String())
	}
	return texts
}
