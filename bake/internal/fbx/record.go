package fbx

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/ebitenvat/vat/internal/finite"
)

// record is a node of the tree that both encodings hold: a name, values and
// children. Values are decoded on demand, so unused arrays cost nothing.
// A nil record has no values and no children.
type record struct {
	file     *file
	name     []byte
	encoded  []byte // its values
	count    int    // of its values; an array in a binary file is one
	offset   int
	children []*record
	inflated bool // its compressed array has been read
}

type valueKind uint8

const (
	noValue valueKind = iota
	integerValue
	floatValue
	letterValue // a flag or a key's mode, in integer
	textValue
	arrayValue // binary only; bytes has it from its type code on
)

type value struct {
	kind    valueKind
	integer int64
	float   float64 // of any kind of number
	bytes   []byte
}

func integer(n int64) value { return value{kind: integerValue, integer: n, float: float64(n)} }
func float(x float64) value { return value{kind: floatValue, float: x} }

// letter also serves booleans, which binary files store in the same way.
func letter(c byte) value {
	if c <= 1 {
		return integer(int64(c))
	}
	v := value{kind: letterValue, integer: int64(c)}
	if c == 'T' || c == 'Y' {
		v.float = 1
	}
	return v
}

func (v value) isNumber() bool { return v.kind == integerValue || v.kind == floatValue }

func (r *record) is(name string) bool { return r != nil && string(r.name) == name }

// all yields the children of the given name, or every child for "".
func (r *record) all(name string) iter.Seq[*record] {
	return func(yield func(*record) bool) {
		if r == nil {
			return
		}
		for _, c := range r.children {
			r.file.spend(1, 1)
			if (name == "" || c.is(name)) && !yield(c) {
				return
			}
		}
	}
}

// child returns the first child of the given name.
func (r *record) child(name string) *record {
	for c := range r.all(name) {
		return c
	}
	return nil
}

func (r *record) values() iter.Seq2[int, value] {
	return func(yield func(int, value) bool) {
		if r == nil {
			return
		}
		rest := r.encoded
		for i := range r.count {
			v, size := r.file.decode(rest)
			r.file.spend(size, 1)
			if !yield(i, v) {
				return
			}
			rest = rest[size:]
		}
	}
}

// decode returns the first of some values that the parser has accepted, and its size.
func (f *file) decode(encoded []byte) (value, int) {
	if f.order != nil {
		return binaryValue(encoded, f.order)
	}
	return asciiValue(encoded)
}

func (r *record) value(index int) value {
	for i, v := range r.values() {
		if i == index {
			return v
		}
	}
	return value{}
}

// number returns a value as a finite number, or else the fallback.
func (r *record) number(index int, fallback float64) float64 {
	v := r.value(index)
	if !v.isNumber() && v.kind != letterValue {
		return fallback
	}
	if !finite.All(v.float) {
		r.damaged("%v is not a usable number", v.float)
	}
	return v.float
}

// longestText is well above any name or path, and keeps them cheap to compare.
const longestText = 1024

var asciiEscapes = strings.NewReplacer("&quot;", `"`, "&cr;", "\r", "&lf;", "\n")

// text returns a value as UTF-8, or "" if it is not text.
func (r *record) text(index int) string {
	v := r.value(index)
	if v.kind != textValue {
		return ""
	}
	s := string(v.bytes[:min(len(v.bytes), longestText)])
	if utf8.Valid(v.bytes) {
		s = strings.ToValidUTF8(s, "") // in case the cut split a character
	} else {
		// Old exporters wrote the system's code page.
		s, _ = charmap.Windows1252.NewDecoder().String(s)
	}
	if r.file.order == nil {
		s = asciiEscapes.Replace(s)
	}
	return s
}

func (r *record) damaged(format string, args ...any) {
	r.file.damagedAt(r.offset, "%.40q: %s", r.name, fmt.Sprintf(format, args...))
}
