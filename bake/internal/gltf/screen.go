package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ebitenvat/vat/bake/internal/abort"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// What a decoded value may take, however short its text.
const objectBytes, elementBytes = 400, 16

// The library takes an unknown value of these for the default.
var enumerations = map[string][]string{
	"componentType": {"5120", "5121", "5122", "5123", "5125", "5126"},
	"mode":          {"0", "1", "2", "3", "4", "5", "6"},
	"interpolation": {`"LINEAR"`, `"STEP"`, `"CUBICSPLINE"`},
}

// The library pads or cuts these to length.
var vectorLengths = map[string]int{"translation": 3, "rotation": 4, "scale": 3, "matrix": 16}

// level is an open object or array.
type level struct {
	key    []byte // under which it stands
	array  bool
	free   bool // within extras or extensions, where anything goes
	values int
}

// screener looks over JSON in one pass, before it is decoded, for what would be
// costly to decode or would be decoded wrongly. It leaves syntax to the decoder.
type screener struct {
	text   []byte
	limits scene.Limits
	open   []level
	key    []byte

	bytes      int64 // that decoding would take
	containers int   // objects and arrays

	foreignPaths bool // some channel animates what only an extension can

	// text[:copied], with its whole numbers and escaped words respelled
	respelled []byte
	copied    int
}

// screen returns the text with what glTF allows and the library misreads written
// plainly: integers such as 1.0 or 1e3, and words such as "\u004cINEAR".
func (s *screener) screen() []byte {
	s.open = []level{{}}
	at := 0
	err := abort.Try(func() {
		for at < len(s.text) {
			at = s.token(at)
		}
	})
	switch {
	case err != nil:
		abort.Errorf("%s: %w", place(s.text, at), err)
	case len(s.open) > 1:
		abort.Errorf("%w at %s, inside its JSON; copy or download it again", errCutOff, place(s.text, len(s.text)))
	case s.copied == 0:
		return s.text
	}
	return append(s.respelled, s.text[s.copied:]...)
}

func (s *screener) token(at int) (end int) {
	end = at + 1
	switch c := s.text[at]; c {
	case ' ', '\t', '\r', '\n', ',', ':':
	case '{', '[':
		s.push(c == '[')
	case '}', ']':
		s.pop()
	case '"':
		end = endOfString(s.text, at)
		quoted := s.quoted(at, end)
		if rest := bytes.TrimLeft(s.text[end:], " \t\r\n"); len(rest) > 0 && rest[0] == ':' {
			s.key = quoted[1:max(len(quoted)-1, 1)]
		} else {
			s.scalar(quoted, end)
		}
	default:
		end = len(s.text)
		if n := bytes.IndexAny(s.text[at:], " \t\r\n,:{}[]\""); n >= 0 {
			end = at + n
		}
		s.scalar(s.number(at, end), end)
	}
	return end
}

func endOfString(text []byte, at int) int {
	for at++; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return len(text)
}

// number returns the word at text[at:end], respelled if it is a whole number.
func (s *screener) number(at, end int) []byte {
	word := s.text[at:end]
	last := word[len(word)-1]
	if word[0] > '9' || !bytes.ContainsAny(word, "eE") && (last != '0' || !bytes.ContainsRune(word, '.')) {
		return word
	}
	v, err := strconv.ParseFloat(string(word), 64)
	if err != nil || v != math.Trunc(v) || math.Abs(v) > 1<<53 {
		return word
	}
	return s.respell(at, end, strconv.AppendInt(nil, int64(v), 10))
}

// quoted returns the string at text[at:end], respelled if it has escapes that it does not need.
func (s *screener) quoted(at, end int) []byte {
	var word string
	if !bytes.Contains(s.text[at:end], []byte(`\u`)) || json.Unmarshal(s.text[at:end], &word) != nil {
		return s.text[at:end]
	}
	plain, _ := json.Marshal(word) // a string always can be
	return s.respell(at, end, plain)
}

func (s *screener) respell(at, end int, word []byte) []byte {
	s.respelled, s.copied = append(append(s.respelled, s.text[s.copied:at]...), word...), end
	return word
}

// count notes a value in the innermost level, which it returns.
func (s *screener) count(bytes int64) *level {
	in := &s.open[len(s.open)-1]
	in.values++
	if in.array {
		s.key = nil
	}
	if len(s.open) == 3 && in.array && string(in.key) == "nodes" && in.values > s.limits.Nodes {
		abort.Errorf("there are more nodes than the limit of %d; export only the character, or raise Limits.Nodes", s.limits.Nodes)
	}
	s.bytes += bytes
	abort.If(s.limits.CheckBytes("the decoded JSON", s.bytes))
	return in
}

func (s *screener) push(array bool) {
	if len(s.open) > s.limits.Depth {
		abort.Errorf("the JSON is nested deeper than the limit of %d; export the model again, or raise Limits.Depth", s.limits.Depth)
	}
	size := int64(objectBytes)
	if array {
		size = elementBytes
	}
	in := s.count(size)
	// Only a node is complete as {}. Other objects take far more text than this.
	const leastText = 12
	if s.containers++; s.containers-len(s.text)/leastText > max(s.limits.Nodes, freeZeros) {
		damaged("the JSON has too many empty values to be a model")
	}
	free := in.free || string(s.key) == "extras" || string(s.key) == "extensions"
	s.open = append(s.open, level{key: s.key, array: array, free: free})
	s.key = nil
}

func (s *screener) pop() {
	s.key = nil
	if len(s.open) == 1 {
		return
	}
	in := s.open[len(s.open)-1]
	s.open = s.open[:len(s.open)-1]
	if want := vectorLengths[string(in.key)]; want != 0 && in.array && !in.free && in.values != want {
		damaged("a %s has %d numbers in place of %d", in.key, in.values, want)
	}
}

func (s *screener) scalar(word []byte, end int) {
	in := s.count(elementBytes)
	if end == len(s.text) { // a word that is cut off says nothing
		return
	}
	switch string(word) {
	case "NaN", "Infinity", "-Infinity":
		damaged("%s is not a finite number", word)
	case "null":
		if in.array && !in.free && string(in.key) != "min" && string(in.key) != "max" {
			damaged("%.40q holds null, which is how JSON writes NaN or a missing value", in.key)
		}
	}
	if in.free {
		return
	}
	if valid := enumerations[string(s.key)]; valid != nil && !slices.Contains(valid, string(word)) {
		damaged("%s cannot be %.40s", s.key, word)
	}
	if string(s.key) == "path" && string(in.key) == "target" {
		_, core := corePaths[strings.Trim(string(word), `"`)]
		s.foreignPaths = s.foreignPaths || !core
	}
}

// place returns the line of a byte, counted from 1.
func place(text []byte, at int) string {
	return fmt.Sprintf("line %d", 1+bytes.Count(text[:min(max(at, 0), len(text))], []byte("\n")))
}
