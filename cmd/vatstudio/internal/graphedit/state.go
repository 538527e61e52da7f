package graphedit

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/names"
	"github.com/ebitenvat/vat/internal/preview"
)

// StateNames returns the names of the layer's states.
func (l Layer) StateNames() []string {
	return lists.Map(*l.States, func(s graph.StateDefinition) string { return s.Name })
}

// AddState adds a state at a place, under a name that no other has. The first is the default.
func (l Layer) AddState(state graph.StateDefinition, at image.Point) {
	state.Name = names.Free(cmp.Or(state.Name, "State"), append(l.StateNames(), graph.AnyState))
	*l.States = append(*l.States, state)
	*l.Default = cmp.Or(*l.Default, state.Name)
	l.Move(state.Name, at)
}

// Duplicate adds copies of some states at an offset, with the transitions between them.
// They share their blend trees with the originals until the model is cloned.
func (l Layer) Duplicate(states []int, offset image.Point) {
	positions, copies := l.Positions(), map[string]string{}
	for _, i := range states {
		state := (*l.States)[i]
		l.AddState(state, positions[state.Name].Add(offset))
		copies[state.Name] = (*l.States)[len(*l.States)-1].Name
	}
	for _, t := range *l.Transitions {
		if t.From, t.To = copies[t.From], copies[t.To]; t.From != "" && t.To != "" {
			*l.Transitions = append(*l.Transitions, t)
		}
	}
}

// RenameState also renames the state where the default and the transitions refer to it.
func (l Layer) RenameState(i int, name string) error {
	old := (*l.States)[i].Name
	if name == graph.AnyState {
		return fmt.Errorf("cannot rename state %q: %s stands for any state", old, name)
	}
	if err := checkName("state", old, name, l.StateNames()); err != nil {
		return err
	}
	// If another state has the old name too, the references stay with that one.
	if (*l.States)[i].Name = name; slices.Contains(l.StateNames(), old) || old == "" || old == graph.AnyState {
		return nil
	}
	replace(l.Default, old, name)
	for i := range *l.Transitions {
		t := &(*l.Transitions)[i]
		replace(&t.From, old, name)
		replace(&t.To, old, name)
	}
	l.forgetPosition(name)
	if n := l.node(old); n != nil {
		n.State = name
	}
	return nil
}

// DeleteState deletes a state with its transitions. Another becomes the default if it was.
func (l Layer) DeleteState(i int) {
	name := (*l.States)[i].Name
	if *l.States = slices.Delete(*l.States, i, i+1); !slices.Contains(l.StateNames(), name) {
		l.DeleteReferences(name)
	}
}

// DeleteReferences deletes what refers to a name that no state has.
func (l Layer) DeleteReferences(name string) {
	*l.Transitions = slices.DeleteFunc(*l.Transitions, func(t graph.Transition) bool { return t.From == name || t.To == name })
	l.forgetPosition(name)
	if *l.Default == name {
		*l.Default = cmp.Or(l.StateNames()...)
	}
}

// Positions returns where the layer's nodes were put, by the names of their states.
func (l Layer) Positions() map[string]image.Point {
	// Far beyond any canvas, and still exact as a float32.
	const farthest = 1 << 22
	positions := map[string]image.Point{}
	for _, n := range slices.Backward(l.Model.Studio.Nodes) {
		if n.Layer == l.Name {
			positions[n.State] = image.Pt(min(max(n.At[0], -farthest), farthest), min(max(n.At[1], -farthest), farthest))
		}
	}
	return positions
}

// Move puts a state's node at a place.
func (l Layer) Move(state string, at image.Point) {
	n := preview.Node{Layer: l.Name, State: state, At: [2]int{at.X, at.Y}}
	if old := l.node(state); old != nil {
		*old = n
	} else {
		l.Model.Studio.Nodes = append(l.Model.Studio.Nodes, n)
	}
}

// ForgetPositions leaves all of the layer's nodes to be placed automatically.
func (l Layer) ForgetPositions() {
	l.Model.Studio.Nodes = slices.DeleteFunc(l.Model.Studio.Nodes, func(n preview.Node) bool { return n.Layer == l.Name })
}

func (l Layer) forgetPosition(state string) {
	l.Model.Studio.Nodes = slices.DeleteFunc(l.Model.Studio.Nodes, func(n preview.Node) bool { return n.Layer == l.Name && n.State == state })
}

func (l Layer) node(state string) *preview.Node {
	return lists.Find(l.Model.Studio.Nodes, func(n preview.Node) bool { return n.Layer == l.Name && n.State == state })
}
