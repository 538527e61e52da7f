package window

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
)

// cell is the place of one control. A control that is given a pointer changes that value, and then calls save.
type cell struct {
	w    *Window
	id   string
	r    ui.Rect
	save func()
}

// cell returns one that is not part of a form.
func (w *Window) cell(id string, r ui.Rect) cell { return cell{w, id, r, func() {}} }

// cut cuts a smaller cell off a side, and leaves a gap.
func (c *cell) cut(side func(*ui.Rect, int) ui.Rect, name string, width int) cell {
	defer side(&c.r, 4)
	return cell{c.w, c.id + "/" + name, side(&c.r, width), c.save}
}

// share cuts the first of n equal cells off the left.
func (c *cell) share(name string, n int) cell { return c.cut(ui.Left, name, (c.r.Dx()-4*(n-1))/n) }

// icon cuts a small button off the right.
func (c *cell) icon(name string, b ui.Button) {
	b.ID, b.Flat = c.id+"/"+name, true
	c.w.Button(ui.Center(ui.Right(&c.r, 24), 22, 22), b)
}

// cross is an icon that deletes something.
func (c *cell) cross(what string, do func()) {
	c.icon("delete", ui.Button{Icon: ui.Cross, Tip: "Delete this " + what, Do: do})
}

// on has a function called after each change, before that is saved.
func (c cell) on(change func()) cell {
	save := c.save
	c.save = func() {
		change()
		save()
	}
	return c
}

func (c cell) tip(text string) cell {
	c.w.Tip(c.r, text)
	return c
}

func (c cell) show(text string, style ui.Style) { c.w.Readout(c.id, c.r, text, style) }

func (c cell) button(b ui.Button) {
	b.ID = c.id
	c.w.Button(c.r, b)
}

// store returns a function that changes a cell's value.
func store[T any](c cell, value *T) func(T) {
	return func(x T) {
		*value = x
		c.save()
	}
}

func (c cell) check(text string, on *bool) {
	if c.w.Check(c.id, c.r, text, *on) {
		store(c, on)(!*on)
	}
}

func (c cell) pick(value string, commands ...ui.Command) { c.w.Pick(c.id, c.r, value, commands...) }

// choose is a menu of values.
func choose[T any](c cell, value *T, options ...T) {
	c.pick(fmt.Sprint(*value), ui.Options(options, store(c, value))...)
}

// optional is a menu of names, after a word that stands for the empty one.
func (c cell) optional(none string, value *string, names []string) {
	c.pick(cmp.Or(*value, none), append(option(none, "", store(c, value)), ui.Options(names, store(c, value))...)...)
}

// option returns a menu of one line.
func option[T any](text string, value T, choose func(T)) []ui.Command {
	return []ui.Command{{Text: text, Do: func() { choose(value) }}}
}

// text is a field. It logs the error of a text that is refused.
func (c cell) text(value, hint string, commit func(string) error) {
	c.w.Field(c.r, ui.Field{ID: c.id, Text: value, Hint: hint, Commit: func(text string) { c.w.session.Report(commit(strings.TrimSpace(text))) }})
}

// field is text for a value that is read by parse.
func field[T any](c cell, text, hint string, value *T, parse func(string) (T, error)) {
	c.text(text, hint, func(text string) error {
		x, err := parse(text)
		if err == nil {
			store(c, value)(x)
		}
		return err
	})
}

func (c cell) path(hint string, path *string) {
	field(c, *path, hint, path, func(text string) (string, error) { return strings.ReplaceAll(session.Typed(text), `\`, "/"), nil })
}

// severalHelp ends the tip of a list.
const severalHelp = " Put commas between several."

func (c cell) list(items *[]string) {
	field(c, strings.Join(*items, ", "), "none", items, func(text string) ([]string, error) { return session.SplitList(text), nil })
}

// number shows 0 as hint, if there is one.
func number[T int | float64](c cell, hint string, value *T, low, high T) {
	text := ""
	if *value != 0 || hint == "" {
		text = formatNumber(float64(*value))
	}
	field(c, text, hint, value, func(text string) (T, error) { return session.ParseNumber(path.Base(c.id), text, low, high) })
}

// optionalNumber shows nil as hint, and so tells it from 0.
func (c cell) optionalNumber(hint string, value **float64, low, high float64) {
	text := ""
	if *value != nil {
		text = formatNumber(**value)
	}
	field(c, text, hint, value, func(text string) (*float64, error) {
		x, err := session.ParseNumber(path.Base(c.id), text, low, high)
		return map[bool]*float64{true: &x}[text != ""], err
	})
}

// vector is a field for each of X, Y and Z.
func (c cell) vector(value *[3]float64, limit float64) {
	for i, axis := range []string{"x", "y", "z"} {
		number(c.share(axis, 3-i), axis, &value[i], -limit, limit)
	}
}

// automatic names a setting that is left to the bake, with what the bake chose, if that is known.
func automatic(chosen string, known bool) string {
	if !known {
		return "auto"
	}
	return "auto (" + chosen + ")"
}

// brief is for a number that is only read.
func brief(x float64) string { return strconv.FormatFloat(x, 'g', 4, 64) }

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'g', 7, 64) }
