package graphedit

import (
	"slices"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
)

// A new transition waits until its source is nearly over, and fades briefly.
const (
	firstExitTime = 0.9
	firstDuration = 0.2
)

// Connect adds a transition, after all others.
func (l Layer) Connect(from, to string) {
	t := graph.Transition{From: from, To: to, Duration: firstDuration}
	SetHasExitTime(&t, from != graph.AnyState)
	*l.Transitions = append(*l.Transitions, t)
}

// SetHasExitTime makes a transition wait for its source, or not.
func SetHasExitTime(t *graph.Transition, has bool) {
	if t.ExitTime = 0; has {
		t.ExitTime = firstExitTime
	}
}

// Exits returns the indices of the transitions from a state, in the order that they are tried.
func (l Layer) Exits(from string) []int {
	return lists.Indices(len(*l.Transitions), func(i int) bool { return (*l.Transitions)[i].From == from })
}

// Promote has a transition tried before the one that now precedes it.
func (l Layer) Promote(i int) {
	list := *l.Transitions
	exits := l.Exits(list[i].From)
	if n := slices.Index(exits, i); n > 0 {
		list[i], list[exits[n-1]] = list[exits[n-1]], list[i]
	}
}

// AddCondition adds a condition on a parameter. The first takes the place of the
// exit time that Connect gave, since it should usually act at once.
func AddCondition(t *graph.Transition, p graph.Parameter) {
	if len(t.When) == 0 && t.ExitTime == firstExitTime {
		t.ExitTime = 0
	}
	t.When = append(t.When, ConditionOn(p).String())
}

// ConditionOn returns the usual condition on a parameter of its type.
func ConditionOn(p graph.Parameter) graph.Condition {
	switch p.Type {
	case graph.Float:
		return graph.Condition{Parameter: p.Name, Operator: ">", Value: "0"}
	case graph.Int:
		return graph.Condition{Parameter: p.Name, Operator: "==", Value: "1"}
	}
	return graph.Condition{Parameter: p.Name}
}
