package session

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
)

// Level is how much a line of the log matters.
type Level int

// The levels.
const (
	Info Level = iota
	Warning
	Error
)

// Line is a line of the log.
type Line struct {
	// Number rises with each line, also once the oldest are forgotten.
	Number int
	Level  Level
	Text   string
}

const maxLines = 1000

// Log returns the latest lines, oldest first.
func (s *Session) Log() []Line { return s.log }

// Report logs an error, if there is one.
func (s *Session) Report(err error) {
	if err != nil {
		s.logf(Error, "%v", err)
	}
}

func (s *Session) logf(level Level, format string, args ...any) {
	prefix := [...]string{Warning: "warning: ", Error: "error: "}[level]
	for text := range strings.Lines(s.shorten(fmt.Sprintf(format, args...))) {
		line := Line{Number: 1, Level: level, Text: prefix + printable(strings.TrimSpace(text))}
		if n := len(s.log); n > 0 {
			line.Number += s.log[n-1].Number
		}
		s.log = append(s.log[max(0, len(s.log)+1-maxLines):], line)
		fmt.Fprintln(s.echo, line.Text)
	}
}

// shorten names files as the recipe does, so that a message fits the window.
func (s *Session) shorten(message string) string {
	for _, m := range s.models {
		for _, path := range m.files.names() {
			message = strings.ReplaceAll(message, path+":", filepath.Base(path)+":")
		}
	}
	if s.dir == filepath.Dir(s.dir) {
		return message
	}
	return strings.ReplaceAll(" "+message, " "+s.dir+string(filepath.Separator), " ")[1:]
}

// printable keeps text from a file from steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, text)
}

// Count returns a number with its noun, as in "1 clip" and "2 clips".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Bytes returns a size in KiB or MiB.
func Bytes(n int64) string {
	if n < 1<<20 {
		return fmt.Sprintf("%.0f KiB", float64(n)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
}
