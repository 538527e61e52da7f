package document

import (
	"bytes"
	"slices"
	"strings"
)

// Path leads from the root to a node, by the index of a child at each step.
type Path []int

// Child returns the path of child i.
func (p Path) Child(i int) Path { return append(slices.Clip(p), i) }

// Editor changes a text one value at a time. It never removes a comment, other
// than one inside a value that is removed or replaced whole.
type Editor struct {
	text    []byte
	root    *Node
	newline string
	err     error
}

// NewEditor returns an editor of text.
func NewEditor(text []byte) *Editor {
	e := &Editor{text: text, root: &Node{}, newline: "\n"}
	if bytes.Contains(text, []byte("\r\n")) {
		e.newline = "\r\n"
	}
	e.reparse()
	return e
}

// Text returns the text, and the first error met on the way to it.
func (e *Editor) Text() ([]byte, error) { return e.text, e.err }

// Node returns the node now at a path, or nil.
func (e *Editor) Node(p Path) *Node {
	n := e.root
	for _, i := range p {
		n = n.Child(i)
	}
	return n
}

// Find returns the path of a table's value, or nil.
func (e *Editor) Find(table Path, key string) Path {
	n := e.Node(table)
	if n.Get(key) == nil {
		return nil
	}
	return table.Child(slices.Index(n.Children, n.Get(key)))
}

func (e *Editor) reparse() {
	if root, err := Parse(e.text); err == nil {
		e.root = root
	} else if e.err == nil {
		e.err = err
	}
}

func (e *Editor) splice(start, end int, text string) {
	e.text = slices.Concat(e.text[:start], []byte(strings.ReplaceAll(text, "\n", e.newline)), e.text[end:])
}

// names returns the keys along a path, and how many of the last belong to dotted tables.
func (e *Editor) names(p Path) (keys []string, dots int) {
	n := e.root
	for _, i := range p {
		child := n.Children[i]
		if n.Kind == Table {
			keys = append(keys, child.Key)
		}
		if dots++; child.style != dotted {
			dots = 0
		}
		n = child
	}
	return keys, dots
}

// Add gives a table a key that it does not have.
func (e *Editor) Add(table Path, key string, value *Node) {
	if e.err != nil {
		return
	}
	defer e.reparse()
	t := e.Node(table)
	keys, dots := e.names(table)
	local := formatKey(append(slices.Clip(keys[len(keys)-dots:]), key)...)
	last := t.lastEntry()
	switch {
	case t.style == inline || last != nil && last.bracketed:
		e.appendBracketed(t, last, local+" = "+formatInline(value))
	case value.wantsHeader() && t.style != dotted:
		e.appendBlock(t, formatBlock(formatKey(append(keys, key)...), value))
	case t.style == implicit:
		e.prependBlock(t, "["+formatKey(keys...)+"]\n"+formatEntry(local, value))
	case last != nil:
		e.appendLine(last, formatEntry(local, value))
	case t != e.root:
		e.appendLine(t, formatEntry(local, value))
	default:
		e.splice(0, 0, formatEntry(local, value)+"\n")
	}
}

// Insert puts an item into an array, before item i or at the end.
func (e *Editor) Insert(array Path, i int, item *Node) {
	if e.err != nil {
		return
	}
	defer e.reparse()
	a := e.Node(array)
	switch {
	case a.style == headed:
		keys, _ := e.names(array)
		block := formatBlock(formatKey(keys...), &Node{Kind: Array, Children: []*Node{item}})
		if i == 0 {
			e.prependBlock(a, strings.TrimLeft(block, "\n"))
		} else {
			e.appendBlock(a.Children[i-1], block)
		}
	case i == len(a.Children):
		e.appendBracketed(a, a.Child(i-1), formatInline(item))
	default:
		at, gap := a.Children[i].statement.start, " "
		if indent, first := e.indent(at); first {
			gap = "\n" + indent
		}
		e.splice(at, at, formatInline(item)+","+gap)
	}
}

// indent returns what comes before at on its line, and whether that is blank.
func (e *Editor) indent(at int) (string, bool) {
	before := string(e.text[lineStart(e.text, at):at])
	return before, strings.Trim(before, " \t") == ""
}

func (e *Editor) appendLine(after *Node, line string) {
	indent, _ := e.indent(after.statement.start)
	at := lineEnd(e.text, after.statement.end)
	e.splice(at, at, "\n"+indent+line)
}

func (e *Editor) appendBracketed(container, last *Node, entry string) {
	if last == nil {
		e.splice(container.value.start+1, container.value.start+1, entry)
		return
	}
	end := last.statement.end
	comma := skip(e.text, end, " \t\r\n")
	_, first := e.indent(last.statement.start)
	eol := lineEnd(e.text, end)
	switch {
	case !first || skip(e.text, end, " \t,") != eol || e.text[comma] == ',' && comma > eol:
		e.splice(end, end, ", "+entry)
	case e.text[comma] == ',':
		e.appendLine(last, entry+",")
	default:
		e.appendLine(last, entry)
		e.splice(end, end, ",")
	}
}

func (e *Editor) appendBlock(after *Node, block string) {
	at := len(bytes.TrimRight(e.text, "\r\n"))
	if after != e.root {
		all := after.statements()
		at = lineEnd(e.text, all[len(all)-1].statement.end)
	}
	e.splice(at, at, block)
}

// prependBlock goes above the comments that introduce a header.
func (e *Editor) prependBlock(before *Node, block string) {
	at := lineStart(e.text, before.statements()[0].statement.start)
	floor := 0
	for _, s := range e.root.statements() {
		if s.statement.end < at {
			floor = s.statement.end
		}
	}
	for at > 0 {
		above := lineStart(e.text, at-1)
		if above < floor || !bytes.HasPrefix(bytes.TrimLeft(e.text[above:at], " \t"), []byte("#")) {
			break
		}
		at = above
	}
	e.splice(at, at, block+"\n\n")
}

// rename changes a key wherever it is written.
func (e *Editor) rename(p Path, key string) {
	if e.err != nil {
		return
	}
	defer e.reparse()
	for _, at := range slices.Backward(e.Node(p).mentions) {
		e.splice(at.start, at.end, formatKey(key))
	}
}

// Delete removes a key or an item.
func (e *Editor) Delete(p Path) {
	if e.err != nil {
		return
	}
	defer e.reparse()
	for _, n := range slices.Backward(e.Node(p).statements()) {
		start, end := n.statement.start, n.statement.end
		if n.bracketed {
			before := bytes.TrimRight(e.text[:start], " \t")
			if comma := skip(e.text, end, " \t\r\n"); e.text[comma] == ',' {
				e.splice(comma, comma+1, "")
			} else if before[len(before)-1] == ',' {
				e.splice(len(before)-1, end, "")
				continue
			}
		}
		e.remove(start, len(e.text)-len(bytes.TrimLeft(e.text[end:], " \t")))
	}
}

// remove takes out some text, and the line if nothing else is on it.
func (e *Editor) remove(start, end int) {
	if _, first := e.indent(start); first && lineEnd(e.text, end) == end {
		start = lineStart(e.text, start)
		rest := bytes.TrimPrefix(bytes.TrimPrefix(e.text[end:], []byte("\r")), []byte("\n"))
		end = len(e.text) - len(rest)
		// Two blank lines should not meet.
		if bytes.HasSuffix(e.text[:start], []byte("\n"+e.newline)) && lineEnd(e.text, end) == end {
			start -= len(e.newline)
		}
	}
	e.splice(start, end, "")
}
