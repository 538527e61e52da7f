package ui

import (
	"image"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// Input is what the user did in one tick, or in one step of it.
type Input struct {
	Now    time.Time
	Cursor image.Point
	// Down, Pressed and Released are about any mouse button; Secondary says
	// that it is not the left. Pressed and Released are never both true.
	Down, Pressed, Released, Secondary bool
	// Double marks the second press of a double click.
	Double bool
	Wheel  float64

	Chars []rune
	// Keys were pressed, or repeat.
	Keys  []ebiten.Key
	Shift bool
	// Shortcuts holds the letters that were pressed with Ctrl or Command.
	Shortcuts string
}

// Take reports whether a key was pressed, and hides it from other widgets.
func (in *Input) Take(key ebiten.Key) bool {
	i := slices.Index(in.Keys, key)
	if i >= 0 {
		in.Keys = slices.Delete(in.Keys, i, i+1)
	}
	return i >= 0
}

// Shortcut reports whether a lower-case letter was pressed with Ctrl or Command.
func (in *Input) Shortcut(letter rune) bool { return strings.ContainsRune(in.Shortcuts, letter) }

// near reports whether two places count as one click's.
func near(a, b image.Point) bool { return a.In(Around(b, 8, 8)) }

// repeats reports whether a press makes a double click of the one before.
func (in *Input) repeats(before *Input) bool {
	const longest = 500 * time.Millisecond // as on most desktops
	return before.Pressed && !before.Double && !before.Secondary && !in.Secondary && near(in.Cursor, before.Cursor) && in.Now.Sub(before.Now) < longest
}

// Devices reads the mouse and keyboard.
type Devices struct {
	down, secondary bool
	held            ebiten.Key
	repeat          time.Time // when held next repeats
	lastPress       Input
}

// Read returns the current tick's input, for a window with scale device pixels
// to one of its own. A slow tick may hold a whole click or more, so it comes in
// steps, each to be laid out. The keys come first if the user is typing.
func (d *Devices) Read(scale float64, typing bool) []Input {
	x, y := ebiten.CursorPositionF()
	in := Input{Now: time.Now(), Cursor: image.Pt(int(x/scale), int(y/scale)), Chars: ebiten.AppendInputChars(nil)}
	_, in.Wheel = ebiten.Wheel()
	d.readKeys(&in)
	var b buttons
	for _, button := range []ebiten.MouseButton{ebiten.MouseButtonLeft, ebiten.MouseButtonRight, ebiten.MouseButtonMiddle} {
		if ebiten.IsMouseButtonPressed(button) && !b.down {
			b.down, b.secondary = true, button != ebiten.MouseButtonLeft
			b.pressed, b.released = inpututil.IsMouseButtonJustPressed(button), inpututil.IsMouseButtonJustReleased(button)
		}
	}
	return d.steps(in, b, typing)
}

// buttons is what the engine knows of the mouse. A button counts as down for the whole tick in which it was pressed.
type buttons struct {
	down, pressed, released, secondary bool
}

func (d *Devices) steps(in Input, b buttons, keysFirst bool) (steps []Input) {
	change := func(down bool) {
		if d.down = down; down {
			d.secondary = b.secondary
		}
		step := Input{Now: in.Now, Cursor: in.Cursor, Shift: in.Shift, Down: down, Pressed: down, Released: !down, Secondary: d.secondary}
		if down {
			step.Double = step.repeats(&d.lastPress)
			d.lastPress = step
		}
		steps = append(steps, step)
	}
	rest := func() {
		in.Down, in.Secondary = d.down, d.secondary
		steps = append(steps, in)
	}
	if keysFirst {
		rest()
	}
	wasDown := d.down
	if d.down && (!b.down || b.pressed) {
		change(false)
	}
	if b.down && !d.down {
		change(true)
	}
	if b.pressed && b.released && !wasDown {
		change(false)
	}
	if !keysFirst {
		rest()
	}
	return steps
}

func (d *Devices) readKeys(in *Input) {
	const delay, interval = 450 * time.Millisecond, 35 * time.Millisecond
	in.Shift = ebiten.IsKeyPressed(ebiten.KeyShift)
	command := ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		in.Keys = append(in.Keys, key)
		d.held, d.repeat = key, in.Now.Add(delay)
		// The name follows the keyboard's layout. A letter that was also typed came before or after Ctrl.
		name := []rune(strings.ToLower(ebiten.KeyName(key)))
		if len(name) != 1 || name[0] > unicode.MaxASCII {
			name = []rune(strings.ToLower(key.String()))
		}
		if command && len(name) == 1 && !strings.ContainsRune(strings.ToLower(string(in.Chars)), name[0]) {
			in.Shortcuts += string(name)
		}
	}
	repeats := []ebiten.Key{ebiten.KeyBackspace, ebiten.KeyDelete, ebiten.KeyLeft, ebiten.KeyRight, ebiten.KeyUp, ebiten.KeyDown}
	if slices.Contains(repeats, d.held) && ebiten.IsKeyPressed(d.held) && in.Now.After(d.repeat) {
		in.Keys, d.repeat = append(in.Keys, d.held), in.Now.Add(interval)
	}
}
