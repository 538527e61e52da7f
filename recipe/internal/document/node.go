// Package document reads TOML into a tree that knows where each value is
// written, and changes values without touching the text around them.
package document

import (
	"maps"
	"slices"

	"github.com/ebitenvat/vat/internal/lists"
)

// Kind says what a node holds.
type Kind int

// The kinds.
const (
	Scalar Kind = iota
	Array
	Table
)

// Node is a TOML value.
type Node struct {
	Kind Kind
	// Value is a Scalar's string, int64, float64 or bool, or its date or time.
	Value any
	// Children holds an Array's items, or a Table's values in the order written.
	Children []*Node
	// Key is the node's name in its table.
	Key string
	// Line counts from 1. It is 0 in a node that was not parsed.
	Line int

	// Short asks for a node with one child to be written as that child, and
	// Block for a table, or an array of them, to be written under headers.
	Short, Block bool
	// Ordered marks a table whose keys are the user's own names, in an order that matters.
	Ordered bool

	index map[string]*Node
	style style
	// statement is the header, the key with its value, or the array item.
	statement, value span
	// mentions are where the key is written: once, or in each header or dotted key that leads through it.
	mentions []span
	// bracketed marks a statement within an inline table or array.
	bracketed bool
}

// style says how a node is written.
type style int

const (
	inline   style = iota // as one value
	headed                // under [a], or under [[a]] for each item
	dotted                // as the a of a.b = 1
	implicit              // as the a of [a.b]
)

type span struct{ start, end int }

// Get returns a table's value, or nil. n may be nil.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	return n.index[key]
}

// Child returns child i, or nil. n may be nil.
func (n *Node) Child(i int) *Node {
	if n == nil || i < 0 || i >= len(n.Children) {
		return nil
	}
	return n.Children[i]
}

// Add gives a table a key that it does not have yet, and returns child.
func (n *Node) Add(key string, child *Node) *Node {
	if n.index == nil {
		n.index = make(map[string]*Node)
	}
	child.Key, n.index[key] = key, child
	n.Children = append(n.Children, child)
	return child
}

// Equal reports whether two trees, either of which may be nil, hold the same values.
func Equal(a, b *Node) bool {
	switch {
	case a == nil || b == nil || a.Kind != b.Kind:
		return a == b
	case a.Kind == Array:
		return slices.EqualFunc(a.Children, b.Children, Equal)
	case a.Kind == Table && (a.Ordered || b.Ordered) && !slices.Equal(a.keys(), b.keys()):
		return false
	case a.Kind == Table:
		return maps.EqualFunc(a.index, b.index, Equal)
	}
	return a.Value == b.Value
}

func (n *Node) keys() []string {
	return lists.Map(n.Children, func(child *Node) string { return child.Key })
}

// statements returns the nodes whose statements make up n, in file order.
func (n *Node) statements() []*Node {
	if n.style == inline {
		return []*Node{n}
	}
	var all []*Node
	if n.statement != (span{}) {
		all = append(all, n)
	}
	for _, child := range n.Children {
		all = append(all, child.statements()...)
	}
	slices.SortFunc(all, func(a, b *Node) int { return a.statement.start - b.statement.start })
	return all
}

// lastEntry returns the last statement that gives n a child without a header, or nil.
func (n *Node) lastEntry() (last *Node) {
	for _, child := range n.Children {
		if child.style == dotted {
			child = child.lastEntry()
		}
		if child.style == inline && (last == nil || child.statement.end > last.statement.end) {
			last = child
		}
	}
	return last
}
