package viewer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
)

// Range returns the values of a float parameter between which the graph changes.
func (v *Viewer) Range(p graph.Parameter) (low, high float64) {
	def := (*baked.Handle)(v.asset).Data().Graph
	values := []float64{0, p.Default}
	for _, state := range def.States {
		values = appendPositions(values, p.Name, graph.Motion{Blend: state.Blend, Motions: state.Motions})
		if state.SpeedParameter == p.Name {
			values = append(values, 2)
		}
	}
	for _, t := range def.Transitions {
		for _, condition := range t.When {
			rest, named := strings.CutPrefix(strings.TrimSpace(condition), p.Name)
			number := strings.TrimLeft(rest, " <>=!")
			// A threshold needs room on both sides.
			if x, err := strconv.ParseFloat(strings.TrimSpace(number), 64); named && number != rest && err == nil {
				values = append(values, 1.5*x)
				if x == 0 && strings.Contains(rest, "<") {
					values = append(values, -1, 1)
				}
			}
		}
	}
	if low, high = slices.Min(values), slices.Max(values); low == high {
		high = 1
	}
	return low, high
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
