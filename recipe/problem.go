package recipe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/recipe/internal/document"
)

const maxProblems = 100

// Error holds everything that was found wrong with a recipe.
type Error struct {
	Path     string // of the recipe
	Problems []Problem
}

// Problem is a fault at one place in a recipe.
type Problem struct {
	Line    int // from 1, or 0 if it concerns the whole file
	Message string
}

// Error returns the problems, one to a line, each as "path:line: message".
func (e *Error) Error() string {
	return strings.Join(lists.Map(e.Problems, func(p Problem) string { return p.at(e.Path) }), "\n")
}

func (p Problem) at(path string) string {
	if p.Line == 0 {
		return path + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d: %s", path, p.Line, p.Message)
}

func newError(path string, problems ...Problem) *Error {
	slices.SortStableFunc(problems, func(a, b Problem) int { return a.Line - b.Line })
	if len(problems) > maxProblems {
		problems = append(problems[:maxProblems], Problem{0, "there are more problems; fix these first"})
	}
	return &Error{path, problems}
}

// graphSource returns where m's graph is written, or nil if it has been changed since.
func (m *Model) graphSource() *document.Node {
	if m.file == nil {
		return nil
	}
	parsed, _ := m.file.model(m.table)
	if !document.Equal(encodeModel(&parsed).Get("graph"), encodeModel(m).Get("graph")) {
		return nil
	}
	if n := m.table.Get("graph"); n != nil {
		return n
	}
	return m.file.root.Get("graph")
}

// locate follows a problem's path from a graph's table for as far as the text goes.
func locate(n *document.Node, p graph.Problem) Problem {
	found := Problem{n.Line, "graph: " + p.Message}
	step := func(next *document.Node) {
		if n = next; n != nil {
			found.Line = n.Line
		}
	}
	if p.Path.Layer > 0 {
		step(n.Get("layer"))
		step(n.Child(p.Path.Layer - 1))
	}
	if p.Path.Section != "" {
		step(n.Get(p.Path.Section))
		step(n.Child(p.Path.Index))
	}
	for _, i := range p.Path.Motions {
		step(n.Get("motions"))
		step(n.Child(i))
	}
	step(n.Get(p.Path.Key))
	if p.Path.Key == "when" || p.Path.Key == "blend" || p.Path.Key == "joints" {
		step(n.Child(p.Path.Item))
	}
	return found
}
