package recipe

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/ebitenvat/vat/internal/lfs"
	"github.com/ebitenvat/vat/recipe/internal/document"
)

// decodeText returns a file as UTF-8, and the encoding to save it in again.
func decodeText(data []byte) ([]byte, encoding.Encoding, error) {
	enc := encoding.Nop
	switch {
	case bytes.HasPrefix(data, []byte("\ufeff")):
		return data[len("\ufeff"):], unicode.UTF8BOM, nil
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), len(data) > 1 && data[0] != 0 && data[1] == 0:
		enc = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), len(data) > 1 && data[0] == 0 && data[1] != 0:
		enc = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	text, err := enc.NewDecoder().Bytes(data)
	return text, enc, err
}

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

var (
	// tokens finds strings, each with its key if that takes a path. It also
	// matches what may hide a quotation mark.
	tokens    = regexp.MustCompile(`#.*|'''(?s:.*?)''''?'?|"""(?s:\\.|[^\\])*?""""?"?|'[^'\n]*'|(\b(model|output|exr)[ \t]*=[ \t]*)?"([^"\\\n]|\\.)+"|""`)
	pathToken = regexp.MustCompile(`(?i)^[a-z]|^"[^"].*\.(glb|gltf|fbx|vat|vrm)"$`)
	escapes   = regexp.MustCompile(`\\([\\"]|u[[:xdigit:]]{4}|U[[:xdigit:]]{8})?`)
)

// parseText is document.Parse, but takes a lone backslash in a path for the
// separator that was meant, where TOML would see a tab in "art\tree.glb".
func parseText(text []byte) (*document.Node, error) {
	if !bytes.Contains(text, []byte(`\`)) {
		return document.Parse(text)
	}
	return document.Parse(tokens.ReplaceAllFunc(text, func(token []byte) []byte {
		if bytes.Count(token, []byte(`\`)) == 2*bytes.Count(token, []byte(`\\`)) || !pathToken.Match(token) {
			return token
		}
		return escapes.ReplaceAllFunc(token, func(escape []byte) []byte {
			if len(escape) == 1 {
				return []byte("/")
			}
			return escape
		})
	}))
}
