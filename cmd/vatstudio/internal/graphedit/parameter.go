package graphedit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/names"
	"github.com/ebitenvat/vat/recipe"
)

// ParameterNames returns the names of the parameters of some types, or of all.
func ParameterNames(g *graph.Definition, types ...graph.ParameterType) []string {
	chosen := lists.Filter(g.Parameters, func(p graph.Parameter) bool { return len(types) == 0 || slices.Contains(types, p.Type) })
	return lists.Map(chosen, func(p graph.Parameter) string { return p.Name })
}

// AddParameter adds a parameter under a name that no other has, and returns that.
func AddParameter(g *graph.Definition, name string, kind graph.ParameterType) string {
	name = names.Free(name, ParameterNames(g))
	g.Parameters = append(g.Parameters, graph.Parameter{Name: name, Type: kind})
	return name
}

// RenameParameter also renames it in conditions, blend trees, speeds and the weights of layers.
func RenameParameter(m *recipe.Model, i int, name string) error {
	g := m.Graph
	old := g.Parameters[i].Name
	if err := checkName("parameter", old, name, ParameterNames(g)); err != nil {
		return err
	}
	if c, err := graph.ParseCondition(name); err != nil || c.Parameter != name {
		return fmt.Errorf("cannot rename parameter %q: a condition could not name %q; leave out !, <, > and =", old, name)
	}
	// An empty field refers to nothing.
	if g.Parameters[i].Name = name; old == "" {
		return nil
	}
	for i := range g.Layers {
		replace(&g.Layers[i].Weight, old, name)
	}
	eachState(m, func(s *graph.StateDefinition) { replace(&s.SpeedParameter, old, name) })
	eachMotion(m, func(motion *graph.Motion) {
		replace(&motion.Weight, old, name)
		for i := range motion.Blend {
			replace(&motion.Blend[i], old, name)
		}
	})
	eachCondition(m, old, func(text *string) { *text = strings.Replace(*text, old, name, 1) })
	return nil
}

// SetParameterType also gives the parameter's conditions a form that suits the type.
func SetParameterType(m *recipe.Model, i int, kind graph.ParameterType) {
	p := &m.Graph.Parameters[i]
	if p.Type == kind {
		return
	}
	// These take every condition that the other does.
	widens := p.Type == graph.Int && kind == graph.Float || p.Type == graph.Trigger && kind == graph.Bool
	if p.Type, p.Expires, p.ZeroDefault = kind, 0, false; !widens {
		p.Default = 0
		eachCondition(m, p.Name, func(text *string) { *text = ConditionOn(*p).String() })
	}
}

// IsNumber reports whether conditions compare a parameter with a number.
func IsNumber(kind graph.ParameterType) bool { return kind == graph.Float || kind == graph.Int }

func eachCondition(m *recipe.Model, parameter string, visit func(text *string)) {
	for _, l := range Layers(m) {
		for _, t := range *l.Transitions {
			for i := range t.When {
				// One that is faulty in another way still names its parameter.
				if c, _ := graph.ParseCondition(t.When[i]); c.Parameter == parameter {
					visit(&t.When[i])
				}
			}
		}
	}
}

// Range returns the values of a float parameter between which a graph changes.
func Range(g *graph.Definition, p graph.Parameter) (low, high float64) {
	m, values := &recipe.Model{Graph: g.Clone()}, []float64{0, p.Default}
	reach := func(parameter string, value float64) {
		if parameter == p.Name {
			values = append(values, value)
		}
	}
	for _, l := range g.Layers {
		reach(l.Weight, 1)
	}
	eachState(m, func(s *graph.StateDefinition) { reach(s.SpeedParameter, 2) })
	eachMotion(m, func(tree *graph.Motion) {
		for _, child := range tree.Motions {
			reach(child.Weight, 1)
			for axis := range min(len(tree.Blend), len(child.At)) {
				reach(tree.Blend[axis], child.At[axis])
			}
		}
	})
	// A threshold has room on both sides.
	eachCondition(m, p.Name, func(text *string) {
		c, _ := graph.ParseCondition(*text)
		x, _ := strconv.ParseFloat(c.Value, 64)
		if values = append(values, 1.5*x); x == 0 && strings.HasPrefix(c.Operator, "<") {
			values = append(values, -1, 1)
		}
	})
	if low, high = slices.Min(values), slices.Max(values); low == high {
		high = 1
	}
	return low, high
}
