package ui

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// desk lays out one window again and again, without a display.
type desk struct {
	*UI
	layOut func()
	cursor image.Point
	scale  float64
	copied string
}

func (d *desk) Read() string      { return d.copied }
func (d *desk) Write(text string) { d.copied = text }

func newDesk(t *testing.T) *desk {
	t.Helper()
	d := &desk{scale: 1}
	var err error
	if d.UI, err = New(d); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d *desk) tick(in Input) {
	in.Cursor = d.cursor
	d.Begin(in, image.Pt(400, 300), d.scale)
	d.layOut()
	d.End()
}

func (d *desk) click(x, y int) {
	d.cursor = image.Pt(x, y)
	d.tick(Input{Down: true, Pressed: true})
	d.tick(Input{Released: true})
}

func (d *desk) keys(keys ...ebiten.Key) { d.tick(Input{Keys: keys}) }
func (d *desk) text(s string)           { d.tick(Input{Chars: []rune(s)}) }

func line(i int) Rect { return image.Rect(0, 20*i, 200, 20*i+20) }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestAClickGoesToOneWidget(t *testing.T) {
	d, clicked, locked := newDesk(t), "", false
	d.layOut = func() {
		d.Locked(locked, func() {
			if d.Row("row", line(0), false) {
				clicked += "row "
			}
			d.Button(image.Rect(0, 0, 50, 20), Button{Text: "on", Do: func() { clicked += "on " }})
			d.Button(image.Rect(50, 0, 100, 20), Button{Text: "off", Disabled: true, Do: func() { clicked += "off " }})
		})
	}
	d.click(10, 10)
	d.click(60, 10)
	d.click(150, 10)
	// A press that is let go elsewhere is no click.
	d.cursor = image.Pt(10, 10)
	d.tick(Input{Down: true, Pressed: true})
	d.cursor = image.Pt(150, 10)
	d.tick(Input{Released: true})
	locked = true
	d.click(10, 10)
	equal(t, "clicked", clicked, "on row ")
}

func TestNoClickIsLostInASlowTick(t *testing.T) {
	var devices Devices
	quick, press, hold := buttons{down: true, pressed: true, released: true}, buttons{down: true, pressed: true}, buttons{down: true}
	got := ""
	for _, b := range []buttons{quick, quick, press, hold, quick, {}} {
		for _, in := range devices.steps(Input{}, b, false) {
			got += map[[2]bool]string{{true, false}: "v", {false, true}: "^"}[[2]bool{in.Pressed, in.Released}]
		}
		got += "|"
	}
	equal(t, "presses and releases", got, "v^|v^|v||^v|^|")
}

// fields lays out a field for each value.
func (d *desk) fields(values []string) {
	for i := range values {
		d.Field(line(i), Field{ID: fmt.Sprint(i), Text: values[i], Commit: func(s string) { values[i] = s }})
	}
}

func TestAFieldEditsAsUsual(t *testing.T) {
	d, values := newDesk(t), []string{"one", "two", "three"}
	d.layOut = func() { d.fields(values) }
	d.click(100, 10)
	d.text("héllo")
	d.keys(ebiten.KeyLeft, ebiten.KeyBackspace, ebiten.KeyHome, ebiten.KeyDelete)
	equal(t, "before it is left", values[0], "one")
	d.keys(ebiten.KeyTab)
	d.keys(ebiten.KeyEnd)
	d.tick(Input{Keys: []ebiten.Key{ebiten.KeyLeft, ebiten.KeyLeft}, Shift: true})
	d.tick(Input{Chars: []rune("en"), Keys: []ebiten.Key{ebiten.KeyEnter}})
	d.click(100, 50)
	d.text("never")
	d.keys(ebiten.KeyEscape)
	equal(t, "values", fmt.Sprint(values), "[élo ten three]")
	equal(t, "typing", d.Typing(), false)
}

func TestAFieldCutsCopiesAndPastesOneLine(t *testing.T) {
	d, values := newDesk(t), []string{"one", "two", "three", "four"}
	d.layOut = func() { d.fields(values) }
	press := func(shortcut string) { d.tick(Input{Shortcuts: shortcut}) }
	d.click(100, 10)
	press("x")
	d.keys(ebiten.KeyTab)
	d.keys(ebiten.KeyEnd)
	press("c") // with nothing selected
	press("v")
	d.keys(ebiten.KeyTab)
	press("c")
	equal(t, "copied", d.copied, "three")
	d.copied = ""
	press("v")
	d.keys(ebiten.KeyTab)
	d.copied = "Walk\r\nfast\x00\r\n"
	press("v")
	d.keys(ebiten.KeyEnter)
	equal(t, "values", strings.Join(values, "|"), "|twoone|three|Walk fast")
}

func TestADoubleClickIsQuickAndInOnePlace(t *testing.T) {
	var devices Devices
	got := ""
	for _, c := range []struct{ ms, x int }{{0, 0}, {200, 1}, {300, 1}, {400, 50}, {1000, 50}, {1100, 50}} {
		in := Input{Now: time.UnixMilli(int64(c.ms)), Cursor: image.Pt(c.x, 0)}
		got += map[bool]string{false: "1", true: "2"}[devices.steps(in, buttons{down: true, pressed: true, released: true}, false)[0].Double]
	}
	equal(t, "clicks", got, "121112")
}

func TestWhatIsTypedIsNeverLost(t *testing.T) {
	d, values, shown, seen := newDesk(t), []string{"old"}, 1, ""
	d.layOut = func() {
		d.Button(line(5), Button{Text: "Save", Do: func() { seen = values[0] }})
		d.fields(values[:shown])
	}
	d.click(100, 10)
	d.text("new")
	d.click(100, 110)
	equal(t, "what a button sees", seen, "new")

	d.click(100, 10)
	d.text("newer")
	shown = 0
	d.tick(Input{})
	equal(t, "after the field went out of view", values[0], "newer")
}

func TestAnEditStaysWithTheValueThatWasClicked(t *testing.T) {
	d, values, first := newDesk(t), []string{"one", "two"}, 0
	d.layOut = func() { d.fields(values[first:]) }
	d.click(100, 10)
	first = 1
	d.tick(Input{Chars: []rune("new"), Keys: []ebiten.Key{ebiten.KeyEnter}})
	equal(t, "values", fmt.Sprint(values), "[new two]")
}

func TestAMenuNarrowsAndCoversWhatIsUnderIt(t *testing.T) {
	d, options, chosen, under := newDesk(t), []string{"hips", "hand.l", "Hand.r"}, -1, false
	d.layOut = func() {
		d.Pick("node", line(0), "", Options(options, func(name string) { chosen = slices.Index(options, name) })...)
		d.Button(line(2), Button{Text: "under", Do: func() { under = true }})
	}
	d.click(100, 10)
	d.text("hand")
	d.keys(ebiten.KeyDown)
	d.keys(ebiten.KeyEnter)
	equal(t, "chosen by keys", chosen, 2)
	d.click(100, 10)
	d.click(100, 45)
	equal(t, "chosen by a click", chosen, 0)
	equal(t, "the button was clicked", under, false)
}

func TestAListLaysOutOnlyWhatIsInView(t *testing.T) {
	d := newDesk(t)
	var rows []int
	d.layOut = func() {
		rows = nil
		d.List("list", image.Rect(0, 0, 200, 60), 1000, 20, func(i int, _ Rect) { rows = append(rows, i) })
	}
	d.tick(Input{Wheel: 5})
	equal(t, "at the top", fmt.Sprint(rows), "[0 1 2]")
	d.Reveal("list", 500)
	d.tick(Input{})
	equal(t, "revealed", fmt.Sprint(rows), "[498 499 500]")
	d.tick(Input{Wheel: -1e6})
	equal(t, "at the bottom", fmt.Sprint(rows), "[997 998 999]")
	d.click(195, 1)
	equal(t, "after a click at the top of the bar", fmt.Sprint(rows), "[0 1 2]")
}

func TestTextStaysWithinItsWidthAtAnyScale(t *testing.T) {
	const text = "knight.glb: needs 11 pages, but a_name_that_is_far_too_long_for_one_line allows 8"
	for _, scale := range []float64{1, 1.25, 2} {
		d := newDesk(t)
		d.scale, d.layOut = scale, func() { d.Describe("box", line(1), "") }
		d.tick(Input{})
		equal(t, "device width", d.Controls()[0].Bounds.Dx(), int(200*scale))
		lines := d.Wrap(text, 120)
		equal(t, "wrapped text", strings.ReplaceAll(strings.Join(lines, ""), " ", ""), strings.ReplaceAll(text, " ", ""))
		for _, line := range append(lines, d.fit(text, 120, Style{})) {
			if width := d.Width(line, Style{}); width > 120 {
				t.Errorf("at scale %g, %q is %d wide", scale, line, width)
			}
		}
	}
}

func TestOnlyWhatChangedIsPaintedAgain(t *testing.T) {
	d, checked := newDesk(t), false
	d.layOut = func() {
		d.Fill(image.Rect(0, 0, 400, 300), Panel)
		d.Check("check", line(3), "Check", checked)
		d.Label(line(9), "Label", Style{})
	}
	d.tick(Input{})
	before := slices.Clone(d.shapes)
	d.tick(Input{})
	equal(t, "idle", changedArea(before, d.shapes), Rect{})
	checked = true
	d.tick(Input{})
	equal(t, "the box", changedArea(before, d.shapes), image.Rect(0, 62, 16, 78))
	equal(t, "a label that went", line(9).In(changedArea(before, before[:len(before)-1])), true)
}
