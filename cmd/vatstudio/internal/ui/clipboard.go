package ui

import (
	"strings"
	"unicode"
)

// Clipboard is the system's. It reports its own failures, and then reads as empty.
type Clipboard interface {
	Read() string
	Write(text string)
}

// useClipboard follows the shortcuts that cut, copy and paste.
func (e *editor) useClipboard(in *Input, clipboard Clipboard) {
	selected := string(e.text[min(e.caret, e.anchor):max(e.caret, e.anchor)])
	switch {
	case in.Shortcut('v'):
		if text := oneLine(clipboard.Read()); len(text) > 0 {
			e.replace(text)
		}
	case selected == "":
	case in.Shortcut('c'):
		clipboard.Write(selected)
	case in.Shortcut('x'):
		clipboard.Write(selected)
		e.replace(nil)
	}
}

// maxPasted is the longest path that a system allows.
const maxPasted = 4096

// oneLine returns as much of some text as a field can hold, with a space for each break in it.
func oneLine(text string) []rune {
	runes := []rune(strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "))
	return runes[:min(len(runes), maxPasted)]
}
