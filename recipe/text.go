package recipe

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/ebitenvat/vat/internal/lfs"
	"github.com/ebitenvat/vat/recipe/internal/document"
)

// checkText explains a file that is something other than TOML.
func checkText(text []byte) error {
	if err := lfs.Check(text, "a recipe"); err != nil {
		return err
	}
	start := bytes.TrimSpace(text)
	switch {
	case len(start) == 0:
		return errors.New("the file is empty; write a recipe with vatbake init MODEL")
	case start[0] == '<':
		return errors.New("this is a web page, not a recipe; download the raw file")
	case bytes.IndexByte(text, 0) >= 0:
		return errors.New("this is not text, so not a recipe; write one with vatbake init MODEL")
	}
	line := 0
	for l := range bytes.Lines(text) {
		if line++; !utf8.Valid(l) {
			return &document.Error{Line: line, Message: "this is not UTF-8; save the recipe in that encoding"}
		}
	}
	return nil
}

// typos are things that look right, but that TOML refuses.
var typos = []struct {
	pattern *regexp.Regexp
	remedy  string
}{
	{regexp.MustCompile(`^[^"'#]*[\x{a0}\x{200b}\x{3000}]`), "the line has a special space; retype it"},
	{regexp.MustCompile(`^[^#]*[“”‘’]`), `the line has curly quotes; use "straight" ones`},
	{regexp.MustCompile(`\\"\s*(#.*)?$`), "a backslash hides the closing quote; use /"},
	{regexp.MustCompile(`\r.`), "lines end in CR alone; save the recipe with LF or CRLF"},
	{regexp.MustCompile("^\\s*```"), "the line is a Markdown fence; remove it"},
	{regexp.MustCompile(`^\s*\w+\s*=\s*[\pL.][^"']*$`), "text goes in quotes, and true and false in lower case"},
}

// explainSyntax adds a remedy to an error, if its line shows one.
func explainSyntax(text []byte, err *document.Error) {
	line := bytes.Split(text, []byte("\n"))[err.Line-1]
	for _, typo := range typos {
		if typo.pattern.Match(line) && !strings.Contains(err.Message, "already defined") {
			err.Message += " (" + typo.remedy + ")"
			return
		}
	}
}
