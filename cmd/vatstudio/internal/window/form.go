package window

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/merge"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

// form lays out labeled controls, a row at a time. A control's ID is the form's, a slash and its label.
type form struct {
	*Window
	id     string
	column *ui.Rect
	// save is called whenever a control has changed the value that it points to.
	save func()
}

// form lays out a form that scrolls.
func (w *Window) form(id string, r ui.Rect, layOut func(form)) {
	w.Scroll(id, r, func(column *ui.Rect) {
		ui.Left(column, margin)
		ui.Top(column, 4)
		layOut(form{w, id, column, func() {}})
		ui.Top(column, ui.Gap)
	})
}

// editing returns a copy of a model's settings for controls to point into, and a form that saves their changes.
// A menu or a field may outlive the copy, so only what differs from the original is saved.
func (f form) editing(m *session.Model, settings recipe.Model) (form, *recipe.Model) {
	edited := setting.Clone(settings)
	f.save = func() { f.session.Merge(m, settings, edited, merge.Mine) }
	return f, &edited
}

// within returns the form of a part of this one.
func (f form) within(names ...any) form {
	for _, name := range names {
		f.id += fmt.Sprint("/", name)
	}
	return f
}

// line cuts off a row without a label.
func (f form) line() cell {
	return cell{f.Window, f.id, ui.Pad(ui.Top(f.column, ui.RowHeight), 0, 2), f.save}
}

// row lays out a label, and returns the place of its control.
func (f form) row(label, tip string) cell {
	c := f.within(label).line().tip(tip)
	f.Label(ui.Left(&c.r, min(96, c.r.Dx()*2/5)), label, faint)
	return c
}

// title starts a section, and returns the room to its right.
func (f form) title(text string) cell {
	ui.Top(f.column, 4)
	c := f.line()
	f.Name(ui.Left(&c.r, c.r.Dx()-24), text, ui.Style{Color: ui.Bright, Bold: true})
	return c
}

// buttons lays out a row of buttons of one width.
func (f form) buttons(buttons ...ui.Button) {
	ui.Top(f.column, 4)
	c := f.line()
	for i, b := range buttons {
		c.share(b.Text, len(buttons)-i).button(b)
	}
}

// hint shows a sentence that explains the form.
func (f form) hint(text string) {
	ui.Top(f.column, 4)
	f.Paragraph(f.column, text, faint)
}

// messages cuts a box of problems or warnings off a side of r, if there are any.
func (w *Window) messages(id string, r *ui.Rect, side func(*ui.Rect, int) ui.Rect, ink color.RGBA, texts ...string) {
	const mostLines = 6
	if text := strings.Join(texts, "\n"); text != "" {
		box := side(r, min(len(w.Wrap(text, r.Dx()-2*margin)), mostLines)*ui.LineHeight+ui.Gap)
		w.Describe(id+"/problem", box, text)
		w.Fill(box, ui.Mix(ui.Panel, ink, 0.12))
		box = ui.Pad(box, margin, ui.Gap/2)
		w.Paragraph(&box, text, ui.Style{Color: ink})
	}
}
