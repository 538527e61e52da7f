package viewer

import (
	"slices"
	"strconv"

	"github.com/ebitenvat/vat/graph"
)

// Range returns the values of a float parameter between which the graph changes.
func (v *Viewer) Range(p graph.Parameter) (low, high float64) {
	values := []float64{0, p.Default}
	base := graph.LayerDefinition{States: v.def.States, Transitions: v.def.Transitions}
	for _, layer := range append([]graph.LayerDefinition{base}, v.def.Layers...) {
		if layer.Weight == p.Name {
			values = append(values, 1)
		}
		for _, state := range layer.States {
			values = appendPositions(values, p.Name, graph.Motion{Blend: state.Blend, Motions: state.Motions})
			if state.SpeedParameter == p.Name {
				values = append(values, 2)
			}
		}
		for _, t := range layer.Transitions {
			values = appendThresholds(values, p.Name, t.When)
		}
	}
	if low, high = slices.Min(values), slices.Max(values); low == high {
		high = 1
	}
	return low, high
}

// appendThresholds leaves room on both sides of each.
func appendThresholds(values []float64, name string, conditions []string) []float64 {
	for _, text := range conditions {
		c, _ := graph.ParseCondition(text) // the graph was checked
		if x, err := strconv.ParseFloat(c.Value, 64); c.Parameter == name && err == nil {
			values = append(values, 1.5*x)
			if x == 0 && c.Operator[0] == '<' {
				values = append(values, -1, 1)
			}
		}
	}
	return values
}

func appendPositions(values []float64, name string, tree graph.Motion) []float64 {
	axis := slices.Index(tree.Blend, name)
	for _, m := range tree.Motions {
		if axis >= 0 && axis < len(m.At) {
			values = append(values, m.At[axis])
		}
		if m.Weight == name {
			values = append(values, 1)
		}
		values = appendPositions(values, name, m)
	}
	return values
}
