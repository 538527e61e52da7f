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

// Input is what the user did in one tick.
type Input struct {
	Now    time.Time
	Cursor image.Point
	// Down, Pressed and Released are about any mouse button; Secondary says
	// that it is not the left. Pressed and Released are never both true.
	Down, Pressed, Released, Secondary bool
	Wheel                              float64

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

// Devices reads the mouse and keyboard.
type Devices struct {
	down, secondary bool
	held            ebiten.Key
	repeat          time.Time // when held next repeats
}

// Read returns the current tick's input, for a window with scale device pixels to one of its own.
func (d *Devices) Read(scale float64) Input {
	x, y := ebiten.CursorPositionF()
	in := Input{Now: time.Now(), Cursor: image.Pt(int(x/scale), int(y/scale)), Chars: ebiten.AppendInputChars(nil)}
	_, in.Wheel = ebiten.Wheel()

	// A button counts as down for the whole tick in which it was pressed, so
	// even the quickest click has its press and its release in different ticks.
	left := ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	in.Down = left || ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle)
	if in.Pressed, in.Released = in.Down && !d.down, !in.Down && d.down; in.Pressed {
		d.secondary = !left
	}
	d.down, in.Secondary = in.Down, d.secondary
	d.readKeys(&in)
	return in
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
