package graph

import (
	"slices"

	"github.com/ebitenvat/vat/internal/pose"
)

// machine is the compiled states of the base or of a layer.
type machine struct {
	anyState []transition
	watch    watch  // of anyState
	states   []node // a piece of Graph.nodes, from first
	first    uint16
	start    uint16

	stateByName map[string]uint16

	// The rest are for a layer.

	name                 string
	mask                 *pose.Mask
	reference            pose.Reference
	additive, modelSpace bool
	weighted             bool // by the parameter in weightSlot
	weightSlot           uint8
}

func layerPlace(layer int, name string) place {
	return place{Path: Path{Layer: layer}}.element("", 0, "layer", name)
}

// compileLayer compiles a layer, counted from 1, whose states start at node first.
func (c *checker) compileLayer(layer, first int, def *LayerDefinition) {
	g := c.graph
	c.scope = layerPlace(layer, def.Name)
	if def.Name == "" {
		c.fail(c.scope.key("name"), "a layer needs a name")
	} else if slices.Contains(g.Layers(), def.Name) {
		c.fail(c.scope.key("name"), "duplicate name; another layer has it already")
	}
	g.layerCount++
	m := &g.machines[layer]
	m.name, m.additive, m.modelSpace = def.Name, def.Additive, def.ModelSpace
	if def.Weight != "" {
		m.weighted, m.weightSlot = true, c.floatSlot(c.scope.key("weight"), def.Weight)
	}
	if def.Additive && def.ModelSpace {
		c.fail(c.scope.key("model_space"), "an additive layer cannot be in model space; remove one of the two")
	}
	m.mask, m.reference = c.compileMask(def.Joints), c.compileReference(def)
	m.start, c.stateless = g.emptyNode(), true
	c.compileMachine(first, def)
}

func (c *checker) compileReference(def *LayerDefinition) pose.Reference {
	at := c.scope.key("reference_clip")
	if def.ReferenceClip == "" {
		at = c.scope.key("reference_rest")
	}
	switch {
	case def.ReferenceClip == "" && !def.ReferenceRest:
	case !def.Additive:
		c.fail(at, "only an additive layer has a reference; set additive, or remove %s", at.Key)
	case def.ReferenceClip == "":
		return pose.RestPose
	case def.ReferenceRest:
		c.fail(at, "has both reference_clip and reference_rest; remove one of them")
	default:
		return pose.ClipStart(c.findClip(at, def.ReferenceClip))
	}
	return pose.OwnStart
}

func (c *checker) compileMachine(first int, def *LayerDefinition) {
	m := &c.graph.machines[c.scope.Layer]
	m.first, m.states, m.stateByName = uint16(first), c.graph.nodes[first:][:len(def.States)], map[string]uint16{}
	c.machine = m
	for i := range def.States {
		c.compileState(i, &def.States[i])
	}
	c.stateNames = nodeNames(m.states)
	startless := c.stateless && len(def.States) == 0 && def.Default == ""
	hasStart := !startless && c.compileDefault(def.Default)
	for i := range def.Transitions {
		c.compileTransition(i, &def.Transitions[i])
	}
	if hasStart {
		c.warnOfUnreachable()
	}
}

func (c *checker) compileDefault(name string) (ok bool) {
	at := c.scope.key("default")
	if name == "" {
		c.fail(at, "no default state; set default to the name of the state to start in")
		return false
	}
	at.label += "default: "
	c.machine.start, ok = c.findState(at, name)
	return ok
}

func (c *checker) findState(at place, name string) (uint16, bool) {
	i, ok := c.machine.stateByName[name]
	if !ok {
		c.fail(at, "no state %.80q%s", name, c.hint(name, c.stateNames))
	}
	return i, ok
}

func (c *checker) warnOfUnreachable() {
	m := c.machine
	reached := make([]bool, len(m.states))
	var visit func(to uint16)
	visit = func(to uint16) {
		if i := to - m.first; !reached[i] {
			reached[i] = true
			for j := range m.states[i].exits {
				visit(m.states[i].exits[j].to)
			}
		}
	}
	visit(m.start)
	for i := range m.anyState {
		visit(m.anyState[i].to)
	}
	for i, name := range c.stateNames {
		if first, ok := m.stateByName[name]; !reached[i] && ok && int(first-m.first) == i {
			c.warn(c.scope.element("state", i, "state", name), "unreachable from the default state; only Play can enter it")
		}
	}
}
