//go:build !js

package main

import (
	"bytes"
	"encoding/json"
	"image"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/atomicfile"
)

// windowState is what --controls writes. Cursor, Down and Clicks let a script wait
// until the mouse has been seen.
type windowState struct {
	Cursor   image.Point // in device-independent pixels
	Down     bool        // a mouse button
	Clicks   int
	Controls []ui.Control
}

type controlsFile struct {
	path    string
	state   windowState
	written []byte
}

func (f *controlsFile) update(u *ui.UI) error {
	f.state.Cursor, f.state.Down, f.state.Controls = u.Input().Cursor, u.Input().Down, u.Controls()
	data, err := json.Marshal(f.state)
	if err == nil && !bytes.Equal(data, f.written) {
		f.written, err = data, atomicfile.WriteBytes(f.path, data)
	}
	// A click is counted a layout late, when the controls show what came of it.
	if u.Input().Released {
		f.state.Clicks++
	}
	return err
}
