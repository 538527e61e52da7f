package graph

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/ebitenvat/vat/internal/lists"
)

// Limits of a graph. [New] refuses a definition beyond them.
const (
	MaxStates      = 4096 // in a definition, with its layers
	MaxTransitions = 8192 // in a definition, with its layers
	MaxLayers      = 4    // above the base

	maxNumbers   = 32    // floats, ints and triggers that expire, together
	maxFlags     = 64    // bools and triggers together
	maxClips     = 32768 // in a model
	maxTreeClips = 64    // in one state's blend tree, at all levels together
	maxTreeDepth = 8     // levels of a blend tree
)

// Graph is a checked [Definition], bound to a model's clips.
// It never changes, and is safe for concurrent use.
type Graph struct {
	// nodes holds the base's states, one for each clip, the layers' states, and
	// last the empty node.
	nodes      []node
	machines   [1 + MaxLayers]machine // the base, then the layers
	layerCount uint8
	parameters parameterTable
	skeleton   *Skeleton

	clips      []Clip
	clipByName map[string]int
	events     map[string][]int32 // the clips, ascending, that have an event of each name
	tags       map[string]bool
	// reports is whether any clip has events or root motion.
	reports bool
	// fingerprint and layersPrint identify what the indices in a State mean.
	fingerprint, layersPrint uint32

	definition *Definition
	warnings   []Problem
}

// New checks def against a model's clips, which a pose then refers to by index, and
// against its skeleton. That is nil if the model has none, and layers and mirrored
// states are then errors. A nil def gives a graph without states, which starts in
// the [Clip.Default] clip.
//
// The error is a [*CheckError] with every problem found. The graph keeps the
// clips' slices, which must not change afterwards.
func New(def *Definition, clips []Clip, skeleton *Skeleton) (*Graph, error) {
	g := &Graph{clips: slices.Clone(clips), skeleton: skeleton, events: map[string][]int32{}, tags: map[string]bool{}}
	c, written := checker{graph: g}, def
	if def == nil {
		def = &Definition{}
	}
	c.stateless = written == nil || len(def.Layers) > 0
	if c.checkCounts(def) {
		c.compile(def)
	}
	if len(c.problems) > 0 {
		return nil, &CheckError{Problems: c.problems, Warnings: g.warnings}
	}
	g.definition = written.Clone()
	g.hashNames()
	return g, nil
}

// hashNames must not change, or saved states would no longer be accepted.
func (g *Graph) hashNames() {
	var base, layers []byte
	for _, p := range g.parameters.list {
		base = fmt.Appendf(base, "%q%s", p.Name, p.Type)
	}
	g.parameters.fingerprint = fingerprint(base)
	states := len(g.machines[0].states)
	for i := range states + len(g.clips) {
		base = fmt.Appendf(base, "%q%t", g.nodes[i].name, i < states)
	}
	g.fingerprint = fingerprint(base)
	for _, m := range g.layers() {
		layers = fmt.Appendf(layers, "%q%q", m.name, nodeNames(m.states))
		g.layersPrint = fingerprint(layers)
	}
}

func fingerprint(text []byte) uint32 {
	h := fnv.New32a()
	_, _ = h.Write(text) // a hash never fails
	return h.Sum32() | 1 // 0 stands for none
}

func (g *Graph) layers() []machine { return g.machines[1 : 1+g.layerCount] }

func (g *Graph) clipNode(clip int) uint16 { return uint16(len(g.machines[0].states) + clip) }

func (g *Graph) emptyNode() uint16 { return uint16(len(g.nodes) - 1) }

// SameClips reports whether two graphs were made for clips of the same names,
// lengths and order, so that the poses of one suit the other's model.
func (g *Graph) SameClips(other *Graph) bool {
	return g == other || g != nil && other != nil && slices.EqualFunc(g.clips, other.clips, func(a, b Clip) bool {
		return a.Name == b.Name && float32(a.Duration) == float32(b.Duration)
	})
}

// Definition returns a copy of what the graph was made from, which may be nil.
func (g *Graph) Definition() *Definition { return g.definition.Clone() }

// Layers returns the names of the layers, from the bottom up.
func (g *Graph) Layers() []string {
	return lists.Map(g.layers(), func(m machine) string { return m.name })
}

// Warnings returns what is suspect but allowed, such as an unreachable state.
func (g *Graph) Warnings() []Problem { return slices.Clone(g.warnings) }

// Parameters returns the parameters in the order written.
func (g *Graph) Parameters() []Parameter { return slices.Clone(g.parameters.list) }

// States returns the names of the base's states in the order written.
func (g *Graph) States() []string { return nodeNames(g.machines[0].states) }

// Clips returns the clips that the graph was made with.
func (g *Graph) Clips() []Clip { return slices.Clone(g.clips) }

func nodeNames(nodes []node) []string {
	list := make([]string, len(nodes))
	for i := range nodes {
		list[i] = nodes[i].name
	}
	return list
}
