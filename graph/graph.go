package graph

import (
	"fmt"
	"hash/fnv"
	"slices"
)

// Limits of a graph. [New] refuses a definition beyond them.
const (
	MaxNumbers     = 32    // float and int parameters together
	MaxFlags       = 64    // bool and trigger parameters together
	MaxStates      = 4096  // in a definition
	MaxTransitions = 8192  // in a definition
	MaxClips       = 32768 // in a model
	MaxTreeClips   = 64    // in one state's blend tree, at all levels together
	MaxTreeDepth   = 8     // levels of a blend tree
)

// Graph is a checked [Definition], bound to a model's clips.
// It never changes, and is safe for concurrent use.
type Graph struct {
	// nodes holds the definition's states, then one for each clip, for Play.
	nodes      []node
	anyState   []transition
	parameters parameterTable

	clips      []Clip
	defined    int // how many nodes are states
	start      uint16
	nodeByName map[string]uint16
	// reports is whether any clip has events or root motion.
	reports     bool
	fingerprint uint32
	warnings    []Problem
}

// New checks def against clips, which a pose then refers to by index. A nil def
// gives a graph without states that starts in the first clip.
//
// The error is a [*CheckError] with every problem found. The graph keeps the
// clips' Events and RootMotion slices, which must not change afterwards.
func New(def *Definition, clips []Clip) (*Graph, error) {
	c := checker{graph: &Graph{clips: slices.Clone(clips), nodeByName: map[string]uint16{}}}
	if def == nil {
		def = &Definition{}
		c.stateless = true
	}
	if c.checkCounts(def) {
		c.compile(def)
	}
	if len(c.problems) > 0 {
		return nil, &CheckError{Problems: c.problems, Warnings: c.graph.warnings}
	}
	c.graph.fingerprint = c.graph.hashNames()
	return c.graph, nil
}

// hashNames identifies what the indices in a State mean.
func (g *Graph) hashNames() uint32 {
	var text []byte
	for _, p := range g.parameters.list {
		text = fmt.Appendf(text, "%q%s", p.Name, p.Type)
	}
	for i := range g.nodes {
		text = fmt.Appendf(text, "%q%t", g.nodes[i].name, i < g.defined)
	}
	h := fnv.New32a()
	_, _ = h.Write(text) // a hash never fails
	return h.Sum32() | 1 // 0 is the zero State
}

// Warnings returns what is suspect but allowed, such as an unreachable state.
func (g *Graph) Warnings() []Problem { return slices.Clone(g.warnings) }

// Parameters returns the parameters in the order written.
func (g *Graph) Parameters() []Parameter { return slices.Clone(g.parameters.list) }

// States returns the names of the states in the order written.
func (g *Graph) States() []string { return nodeNames(g.nodes[:g.defined]) }

// Clips returns the clips that the graph was made with.
func (g *Graph) Clips() []Clip { return slices.Clone(g.clips) }

func nodeNames(nodes []node) []string {
	list := make([]string, len(nodes))
	for i := range nodes {
		list[i] = nodes[i].name
	}
	return list
}
