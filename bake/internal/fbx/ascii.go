package fbx

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

func isASCII(data []byte) bool {
	if bytes.HasPrefix(data, []byte("; FBX")) {
		return true
	}
	s := scanner{data: data[:min(len(data), 1<<16)]}
	t := s.next()
	return t.kind == nameToken && string(t.text) == "FBXHeaderExtension"
}

type tokenKind uint8

const (
	endToken  tokenKind = iota
	nameToken           // a word and a colon
	wordToken           // a number, a letter, or an array's *count
	quotedToken
	openToken
	closeToken
	badToken
)

type token struct {
	kind   tokenKind
	text   []byte
	offset int
}

// scanner splits ASCII FBX into tokens. Commas and line breaks mean nothing:
// a record's values run on until the next name or brace.
type scanner struct {
	data []byte
	at   int
}

var endsWord = func() (ends [256]bool) {
	for c := range ends {
		ends[c] = c <= ' ' || strings.ContainsRune(`,;:{}"`, rune(c))
	}
	return ends
}()

func (s *scanner) skipSpace() {
	for ; s.at < len(s.data); s.at++ {
		switch s.data[s.at] {
		case ' ', '\t', '\r', '\n', ',':
		case ';':
			for s.at+1 < len(s.data) && s.data[s.at+1] != '\n' && s.data[s.at+1] != '\r' {
				s.at++
			}
		default:
			return
		}
	}
}

func (s *scanner) next() token {
	s.skipSpace()
	start, rest := s.at, s.data[s.at:]
	take := func(kind tokenKind, text []byte, size int) token {
		s.at += size
		return token{kind, text, start}
	}
	n := 0
	for n < len(rest) && !endsWord[rest[n]] {
		n++
	}
	switch {
	case len(rest) == 0:
		return take(endToken, nil, 0)
	case n > 0 && n < len(rest) && rest[n] == ':':
		return take(nameToken, rest[:n], n+1)
	case n > 0:
		return take(wordToken, rest[:n], n)
	case rest[0] == '{':
		return take(openToken, rest[:1], 1)
	case rest[0] == '}':
		return take(closeToken, rest[:1], 1)
	case rest[0] == '"':
		if text, _, closed := bytes.Cut(rest[1:], rest[:1]); closed {
			return take(quotedToken, text, len(text)+2)
		}
	}
	return take(badToken, rest[:1], 1)
}

func (f *file) parseASCII() {
	s := &scanner{data: bytes.TrimRight(f.data, "\x00")}
	f.asciiChildren(f.root, s, 1)
	version := f.root.child("FBXHeaderExtension").child("FBXVersion")
	f.version = int(min(max(version.number(0, 0), 0), math.MaxInt32))
	if version != nil {
		f.checkVersion()
	}
}

// asciiChildren reads records up to the brace, or the file's end, that closes parent.
func (f *file) asciiChildren(parent *record, s *scanner, depth int) {
	t := s.next()
	for t.kind == nameToken {
		f.checkDepth(depth, t.offset)
		f.spend(1, recordCost)
		r := &record{file: f, name: t.text, offset: t.offset}
		parent.children = append(parent.children, r)
		start := s.at
		for t = s.next(); t.kind == wordToken || t.kind == quotedToken; t = s.next() {
			r.count++
		}
		r.encoded = s.data[start:t.offset]
		if t.kind == openToken {
			f.asciiChildren(r, s, depth+1)
			r.adoptArray()
			t = s.next()
		}
	}
	switch {
	case t.kind == closeToken && depth > 1, t.kind == endToken && depth == 1:
	case t.kind == endToken, t.kind == badToken && t.text[0] == '"', t.kind == wordToken && s.at == len(s.data):
		f.cutOff()
	default:
		f.damagedAt(t.offset, "unexpected %.20q", t.text)
	}
}

// adoptArray turns `Name: *3 { a: 1,2,3 }` into `Name: 1,2,3`, as version 6 writes it.
func (r *record) adoptArray() {
	s := scanner{data: r.encoded}
	t := s.next()
	if t.kind != wordToken || t.text[0] != '*' {
		return
	}
	r.encoded, r.count = nil, 0
	if a := r.child("a"); a != nil {
		r.encoded, r.count = a.encoded, a.count
	}
	if n, err := strconv.Atoi(string(t.text[1:])); err != nil || n != r.count {
		r.damaged("it claims %.20q values but holds %d", t.text[1:], r.count)
	}
}

// asciiValue decodes the first value in b, and returns how much of b that took.
func asciiValue(b []byte) (value, int) {
	s := scanner{data: b}
	t := s.next()
	if t.kind != wordToken {
		return value{kind: textValue, bytes: t.text}, s.at
	}
	return wordValue(t.text), s.at
}

func wordValue(word []byte) value {
	if len(word) == 1 && word[0] > '9' {
		return letter(word[0])
	}
	if !slices.ContainsFunc(word, func(c byte) bool { return (c < '0' || c > '9') && c != '-' }) {
		if n, err := strconv.ParseInt(string(word), 10, 64); err == nil {
			return integer(n)
		}
		// Some exporters print identifiers unsigned.
		if n, err := strconv.ParseUint(string(word), 10, 64); err == nil {
			return value{kind: integerValue, integer: int64(n), float: float64(n)}
		}
	}
	if x, err := strconv.ParseFloat(string(word), 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return float(x)
	}
	// C libraries spell NaN as 1.#QNAN, -1.#IND or -nan(ind).
	if bytes.Contains(word, []byte(".#")) || bytes.HasPrefix(bytes.ToLower(bytes.TrimLeft(word, "+-")), []byte("nan")) {
		return float(math.NaN())
	}
	return value{kind: textValue, bytes: word}
}
