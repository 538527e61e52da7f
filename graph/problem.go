package graph

import (
	"strings"

	"github.com/ebitenvat/vat/internal/lists"
)

// Problem is an error or a warning about one place in a [Definition].
type Problem struct {
	Path Path
	// Message names the place by the definition's own names, and the cause.
	Message string
}

// String returns the message.
func (p Problem) String() string { return p.Message }

// Path locates a value in a [Definition], so that a tool can point at its source.
type Path struct {
	// Layer is 0 outside the layers, and otherwise counts them from 1. The other
	// fields then apply within that layer.
	Layer int
	// Section is "parameters", "state" or "transition"; "clips" for a fault in
	// the clips; or empty for the definition itself.
	Section string
	// Index counts from 0 within the section.
	Index int
	// Motions holds an index for each level of a state's blend tree.
	Motions []int
	// Key is a field's JSON name, or empty for the whole element.
	Key string
	// Item is the index within the keys "when", "blend" and "joints".
	Item int
}

// CheckError holds everything that is wrong with a [Definition].
type CheckError struct {
	Problems []Problem // at least one
	Warnings []Problem
}

// Error returns the problems, one to a line.
func (e *CheckError) Error() string {
	return strings.Join(lists.Map(e.Problems, func(p Problem) string { return "graph: " + p.Message }), "\n")
}
