package main

import (
	"bytes"
	"encoding/json"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/atomicfile"
)

// windowState is what --controls writes. The counts let a script wait until
// its last click or key has been seen.
type windowState struct {
	Clicks, Keys int
	Controls     []ui.Control
}

type controlsFile struct {
	path    string
	state   windowState
	written []byte
}

func (f *controlsFile) update(u *ui.UI) error {
	f.state.Controls = u.Controls()
	data, err := json.Marshal(f.state)
	if err == nil && !bytes.Equal(data, f.written) {
		f.written, err = data, atomicfile.WriteBytes(f.path, data)
	}
	// These are counted a tick late, when the controls show what came of them.
	in := u.Input()
	if f.state.Keys += in.Strokes; in.Released {
		f.state.Clicks++
	}
	return err
}
