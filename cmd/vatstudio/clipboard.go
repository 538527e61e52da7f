//go:build !js

package main

import (
	"fmt"

	"github.com/atotto/clipboard"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
)

// systemClipboard logs its failures.
type systemClipboard struct{ session *session.Session }

func (c systemClipboard) Read() string {
	text, err := clipboard.ReadAll()
	if err != nil {
		c.session.Report(fmt.Errorf("cannot paste any text: %w", err))
	}
	return text
}

func (c systemClipboard) Write(text string) {
	if err := clipboard.WriteAll(text); err != nil {
		c.session.Report(fmt.Errorf("cannot copy: %w", err))
	}
}
