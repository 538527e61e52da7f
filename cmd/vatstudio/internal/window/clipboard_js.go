package window

import (
	"errors"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
)

// systemClipboard lets the whole module build for browsers, which the clipboard library does not.
type systemClipboard struct{ session *session.Session }

var errNoClipboard = errors.New("the studio has no clipboard in a browser")

func (c systemClipboard) Read() string {
	c.session.Report(errNoClipboard)
	return ""
}

func (c systemClipboard) Write(string) { c.session.Report(errNoClipboard) }
