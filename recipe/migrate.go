package recipe

import (
	"bytes"
	"regexp"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	// tokens finds strings, each with its key if that takes a path. It also
	// matches what may hide a quotation mark.
	tokens    = regexp.MustCompile(`#.*|'''(?s:.*?)''''?'?|"""(?s:\\.|[^\\])*?""""?"?|'[^'\n]*'|(\b(model|output|exr)[ \t]*=[ \t]*)?"([^"\\\n]|\\.)+"|""`)
	pathToken = regexp.MustCompile(`(?i)^[a-z]|^"[^"].*\.(glb|gltf|fbx|vat|vrm)"$`)
	escapes   = regexp.MustCompile(`\\([\\"]|u[[:xdigit:]]{4}|U[[:xdigit:]]{8})?`)
)

// migrate returns a stored recipe as TOML in UTF-8. Released versions also took two
// things that are not TOML: UTF-16 without a byte-order mark, and a lone backslash
// between folders, where TOML would see a tab in "art\tree.glb".
func migrate(data []byte) ([]byte, error) {
	if zero := bytes.IndexByte(data, 0); zero == 0 {
		data = slices.Concat([]byte{0xfe, 0xff}, data)
	} else if zero == 1 {
		data = slices.Concat([]byte{0xff, 0xfe}, data)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	return tokens.ReplaceAllFunc(text, separateFolders), err
}

func separateFolders(token []byte) []byte {
	if bytes.Count(token, []byte(`\`)) == 2*bytes.Count(token, []byte(`\\`)) || !pathToken.Match(token) {
		return token
	}
	return escapes.ReplaceAllFunc(token, func(escape []byte) []byte {
		if len(escape) == 1 {
			return []byte("/")
		}
		return escape
	})
}
