package session

import (
	"fmt"
	"path/filepath"
	"slices"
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
	Level Level
	Text  string

	topic topic
}

// topic is what an error or a warning is about. It leaves the log once it no longer holds.
type topic struct {
	model *Model
	kind  topicKind
}

type topicKind int

const (
	aboutAttempt topicKind = iota + 1 // something that the user tried, which holds until they go on
	aboutFile                         // the recipe on disk
	aboutDraft
	aboutBake // a model's estimate or preview
	aboutGraph
)

const maxLines = 1000

// Log returns the lines that still hold, oldest first, and a number that changes whenever they do.
func (s *Session) Log() (lines []Line, version int) { return s.log, s.logged }

// Report logs an error, if there is one.
func (s *Session) Report(err error) {
	if err != nil {
		s.logf(Error, "%v", err)
	}
}

func (s *Session) logf(level Level, format string, args ...any) {
	var t topic
	if level != Info {
		t.kind = aboutAttempt
	}
	s.say(t, level, fmt.Sprintf(format, args...))
}

// say logs a message, unless it already stands there about the same thing. It returns its lines.
func (s *Session) say(t topic, level Level, message string) (lines []Line) {
	prefix := [...]string{Warning: "warning: ", Error: "error: "}[level]
	for text := range strings.Lines(s.Reword(message)) {
		line := Line{level, prefix + printable(strings.TrimSpace(text)), t}
		if lines = append(lines, line); t.kind <= aboutAttempt || !slices.Contains(s.log, line) {
			s.log = append(s.log[max(0, len(s.log)+1-maxLines):], line)
			s.logged++
			fmt.Fprintln(s.echo, line.Text)
		}
	}
	return lines
}

// retract takes the lines about a topic out of the log, but for some that still hold.
func (s *Session) retract(t topic, keep ...Line) {
	before := len(s.log)
	s.log = slices.DeleteFunc(s.log, func(line Line) bool { return line.topic == t && !slices.Contains(keep, line) })
	s.logged += before - len(s.log)
}

// Reword names files as the recipe does, so that a message fits the window, and controls in place of flags.
func (s *Session) Reword(message string) string {
	message = nameControls(message)
	for _, m := range s.Models {
		for _, path := range m.files.names() {
			message = strings.ReplaceAll(message, path+":", filepath.Base(path)+":")
		}
	}
	if s.Dir == filepath.Dir(s.Dir) {
		return message
	}
	return strings.ReplaceAll(" "+message, " "+s.Dir+string(filepath.Separator), " ")[1:]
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
