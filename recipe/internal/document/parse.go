package document

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// MaxDepth limits how deeply tables and arrays nest.
const MaxDepth = 128

// Error is a fault in the syntax of a document.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// builder turns go-toml's statements into a tree. go-toml's own decoder keeps
// no positions, and stops at the first value of a wrong type.
type builder struct {
	text     []byte
	newlines []int
}

// Parse returns the root table of a text. The error is an *Error.
func Parse(text []byte) (*Node, error) {
	b := builder{text: text}
	for i, c := range text {
		if c == '\n' {
			b.newlines = append(b.newlines, i)
		}
	}
	root := &Node{Kind: Table, Line: 1, style: headed}
	current, depth := root, 0
	var p unstable.Parser
	for p.Reset(text); p.NextExpression(); {
		var err error
		if e := p.Expression(); e.Kind == unstable.KeyValue {
			_, err = b.keyValue(current, e, depth)
		} else {
			current, depth, err = b.header(root, e)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := p.Error(); err != nil {
		at := len(text)
		if syntax, ok := errors.AsType[*unstable.ParserError](err); ok && syntax.Highlight != nil {
			at = cap(text) - cap(syntax.Highlight)
		}
		return nil, b.errorf(at, "%v", err)
	}
	return root, nil
}

func (b *builder) line(offset int) int {
	before, _ := slices.BinarySearch(b.newlines, offset)
	return before + 1
}

func (b *builder) errorf(offset int, format string, args ...any) error {
	return &Error{b.line(offset), fmt.Sprintf(format, args...)}
}

func (b *builder) checkDepth(offset, depth int) error {
	if depth > MaxDepth {
		return b.errorf(offset, "values nest more than %d deep", MaxDepth)
	}
	return nil
}

func (b *builder) clash(offset int, n *Node) error {
	return b.errorf(offset, "key %q is already defined on line %d", n.Key, n.Line)
}

// mention is one part of a statement's key.
type mention struct {
	key string
	span
}

// mentions returns the parts of a statement's key, and where all of it is written.
func mentions(e *unstable.Node) (parts []mention, at span) {
	for it := e.Key(); it.Next(); {
		key := it.Node()
		parts = append(parts, mention{string(key.Data), span{int(key.Raw.Offset), int(key.Raw.Offset + key.Raw.Length)}})
	}
	return parts, span{parts[0].start, parts[len(parts)-1].end}
}

// header returns the table that a header opens, and its depth.
func (b *builder) header(root *Node, e *unstable.Node) (*Node, int, error) {
	parts, at := mentions(e)
	if err := b.checkDepth(at.start, len(parts)); err != nil {
		return nil, 0, err
	}
	table, line := root, b.line(at.start)
	for _, part := range parts[:len(parts)-1] {
		next := table.Get(part.key)
		if next == nil {
			next = table.Add(part.key, &Node{Kind: Table, Line: line, style: implicit})
		} else if next.style == inline {
			return nil, 0, b.clash(at.start, next)
		}
		next.mentions = append(next.mentions, part.span)
		if table = next; next.Kind == Array {
			table = next.Children[len(next.Children)-1]
		}
	}

	at = span{bytes.LastIndexByte(b.text[:at.start], '['), at.end + bytes.IndexByte(b.text[at.end:], ']') + 1}
	last, isArray := parts[len(parts)-1], e.Kind == unstable.ArrayTable
	n := table.Get(last.key)
	switch {
	case n == nil && isArray:
		n = table.Add(last.key, &Node{Kind: Array, Line: line, style: headed})
	case n == nil:
		n = table.Add(last.key, &Node{Kind: Table})
	case isArray && (n.Kind != Array || n.style != headed), !isArray && n.style != implicit:
		return nil, 0, b.clash(at.start, n)
	}
	n.mentions = append(n.mentions, last.span)
	if isArray {
		item := &Node{Kind: Table}
		n.Children = append(n.Children, item)
		n, at = item, span{at.start - 1, at.end + 1}
	}
	n.Line, n.style, n.statement = line, headed, at
	return n, len(parts), nil
}

func (b *builder) keyValue(table *Node, e *unstable.Node, depth int) (*Node, error) {
	parts, at := mentions(e)
	n, err := b.value(e.Value(), skip(b.text, at.end, " \t="), depth+len(parts))
	if err != nil {
		return nil, err
	}
	n.statement.start = at.start
	for i, part := range parts {
		switch next := table.Get(part.key); {
		case next != nil && (next.style != dotted || i == len(parts)-1):
			return nil, b.clash(at.start, next)
		case i == len(parts)-1:
			table = table.Add(part.key, n)
		case next == nil:
			table = table.Add(part.key, &Node{Kind: Table, Line: n.Line, style: dotted})
		default:
			table = next
		}
		table.mentions = append(table.mentions, part.span)
	}
	return n, nil
}

// value builds the value that begins at start. The parser gives no extent for
// an array, so extents are found by stepping over what lies between values.
func (b *builder) value(v *unstable.Node, start, depth int) (*Node, error) {
	if err := b.checkDepth(start, depth); err != nil {
		return nil, err
	}
	n := &Node{Line: b.line(start)}
	end := start + len(v.Data)
	switch v.Kind {
	case unstable.String:
		n.Value, end = string(v.Data), start+int(v.Raw.Length)
	case unstable.Array, unstable.InlineTable:
		if n.Kind = Array; v.Kind == unstable.InlineTable {
			n.Kind = Table
		}
		const between = " \t\r\n,"
		end = skip(b.text, start+1, between)
		for it := v.Children(); it.Next(); {
			child, err := b.entry(n, it.Node(), end, depth)
			if err != nil {
				return nil, err
			}
			child.bracketed, end = true, skip(b.text, child.value.end, between)
		}
		end++
	default:
		var scalar map[string]any
		if err := toml.Unmarshal(append([]byte("v="), v.Data...), &scalar); err != nil {
			return nil, b.errorf(start, "%s", strings.TrimPrefix(err.Error(), "toml: "))
		}
		n.Value = scalar["v"]
	}
	n.value, n.statement = span{start, end}, span{start, end}
	return n, nil
}

func (b *builder) entry(parent *Node, v *unstable.Node, start, depth int) (*Node, error) {
	if parent.Kind == Table {
		return b.keyValue(parent, v, depth)
	}
	item, err := b.value(v, start, depth+1)
	parent.Children = append(parent.Children, item)
	return item, err
}

// skip steps over comments and the bytes in a set.
func skip(text []byte, at int, set string) int {
	for at < len(text) {
		switch {
		case text[at] == '#':
			at = lineEnd(text, at)
		case strings.IndexByte(set, text[at]) >= 0:
			at++
		default:
			return at
		}
	}
	return at
}

func lineStart(text []byte, at int) int { return bytes.LastIndexByte(text[:at], '\n') + 1 }

// lineEnd returns where the line break after at begins.
func lineEnd(text []byte, at int) int {
	if i := bytes.IndexAny(text[at:], "\r\n"); i >= 0 {
		return at + i
	}
	return len(text)
}
