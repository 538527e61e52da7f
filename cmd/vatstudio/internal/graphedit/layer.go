// Package graphedit changes the graph of a recipe's model in place, and keeps
// what refers to a name in step with it.
package graphedit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/names"
	"github.com/ebitenvat/vat/recipe"
)

// Layer is one set of states: the graph's own, or a layer's. Its fields point into the model.
type Layer struct {
	// Name is empty for the graph's own states.
	Name        string
	Default     *string
	States      *[]graph.StateDefinition
	Transitions *[]graph.Transition
	Model       *recipe.Model
}

// Layers returns the graph's own states and then its layers, as [graph.Path] counts
// them. The model must have a graph, which may be empty.
func Layers(m *recipe.Model) []Layer {
	g := m.Graph
	layers := []Layer{{"", &g.Default, &g.States, &g.Transitions, m}}
	for i := range g.Layers {
		l := &g.Layers[i]
		layers = append(layers, Layer{l.Name, &l.Default, &l.States, &l.Transitions, m})
	}
	return layers
}

// Edit makes a change to a model that may have no graph before it, or none after.
func Edit(m *recipe.Model, change func()) {
	if m.Graph == nil {
		m.Graph = &graph.Definition{}
	}
	change()
	if g := m.Graph; len(g.Parameters)+len(g.States)+len(g.Transitions)+len(g.Layers) == 0 {
		m.Graph, m.Studio.Nodes = nil, nil
	}
}

// AddLayer adds a layer that starts in an empty state, and so changes nothing yet.
func AddLayer(m *recipe.Model) {
	const empty = "None"
	m.Graph.Layers = append(m.Graph.Layers, graph.LayerDefinition{
		Name: names.Free("Layer", layerNames(m)), Default: empty, States: []graph.StateDefinition{{Name: empty}},
	})
}

// RenameLayer renames a layer, which counts from 1.
func RenameLayer(m *recipe.Model, layer int, name string) error {
	l := &m.Graph.Layers[layer-1]
	if err := checkName("layer", l.Name, name, layerNames(m)); err != nil {
		return err
	}
	for i := range m.Studio.Nodes {
		if l.Name != "" {
			replace(&m.Studio.Nodes[i].Layer, l.Name, name)
		}
	}
	l.Name = name
	return nil
}

// DeleteLayer deletes a layer, which counts from 1.
func DeleteLayer(m *recipe.Model, layer int) {
	Layers(m)[layer].ForgetPositions()
	m.Graph.Layers = slices.Delete(m.Graph.Layers, layer-1, layer)
}

func layerNames(m *recipe.Model) []string {
	return lists.Map(m.Graph.Layers, func(l graph.LayerDefinition) string { return l.Name })
}

// checkName refuses a name whose references could not be told from another's.
func checkName(kind, old, name string, taken []string) error {
	switch {
	case name == "":
		return errors.New("a " + kind + " needs a name")
	case name != old && slices.Contains(taken, name):
		return fmt.Errorf("cannot rename %s %q: there is already one named %q", kind, old, name)
	}
	return nil
}

func replace(name *string, old, with string) {
	if *name == old {
		*name = with
	}
}
