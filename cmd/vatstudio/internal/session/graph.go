package session

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/preview"
	"github.com/ebitenvat/vat/recipe"
)

// Graph is a model's graph with what is wrong with it. It never changes: an edit makes another.
type Graph struct {
	// Definition is empty if the model has no graph. It is the same pointer for as long as it is not edited.
	*graph.Definition
	// Settings are the model's, with that definition.
	Settings recipe.Model
	// Machines are the graph's own states and then its layers, for reading.
	Machines           []graphedit.Layer
	Problems, Warnings []graph.Problem
	// Clips are those that the model will be baked with.
	Clips []graph.Clip
	// Rows are the clips that a state could play, exported or not, in the order of their sources.
	Rows []Row
	// Joints are those of the skeleton, or until there is one, those that a skin lists.
	Joints Tree

	checked checked
}

// checked is all that a Graph depends on, besides the settings.
type checked struct {
	info    *bake.Info
	preview *asset.Asset
	busy    bool
}

var noGraph graph.Definition

// Graph checks the model's graph at once, without waiting for an estimate.
func (m *Model) Graph() *Graph {
	now := checked{m.Info, m.Preview, m.Busy()}
	if m.graph != nil && m.graph.checked == now {
		return m.graph
	}
	g := &Graph{Settings: m.Settings, Clips: m.clips(), checked: now}
	var skeleton *graph.Skeleton
	if m.Preview != nil {
		skeleton = m.Preview.Graph().Skeleton()
	}
	if m.Info != nil {
		joints := skeleton.Joints()
		if len(joints) == 0 {
			joints = m.Info.Joints
		}
		g.Joints = NewTree(m.Info.Nodes, m.Info.Parents, joints)
	}
	if g.Rows = m.Rows(); len(g.Rows) > 0 {
		g.Rows = m.withAllSources(g.Rows, unlistedRow)
	} else {
		g.Rows = lists.Map(g.ClipNames(), m.plain)
	}
	switch {
	case m.Baked() && m.Preview != nil:
		g.Settings.Graph = m.Preview.Graph().Definition()
	case g.Settings.Graph != nil && len(g.Clips) > 0:
		g.check(g.Settings.Graph, skeleton)
	}
	g.Settings.Graph = cmp.Or(g.Settings.Graph, &noGraph)
	g.Definition, g.Machines, m.graph = g.Settings.Graph, graphedit.Layers(&g.Settings), g
	return g
}

// ClipNames returns the names of Clips.
func (g *Graph) ClipNames() []string {
	return lists.Map(g.Clips, func(c graph.Clip) string { return c.Name })
}

// HasStates reports whether there is anything to run.
func (g *Graph) HasStates() bool { return len(g.States)+len(g.Layers) > 0 }

// clips describes the baked clips well enough to check a graph.
func (m *Model) clips() []graph.Clip {
	if m.Preview != nil && (m.Baked() || m.Info != nil && len(m.Info.Clips) == 0) {
		return m.Preview.Graph().Clips()
	}
	return lists.Map(lists.Filter(m.Rows(), Row.Exported), func(row Row) graph.Clip {
		return graph.Clip{Name: row.BakedName(), Duration: row.Duration(), Rate: row.FrameRate()}
	})
}

func (g *Graph) check(def *graph.Definition, skeleton *graph.Skeleton) {
	compiled, err := graph.New(def, g.Clips, skeleton)
	fault, failed := errors.AsType[*graph.CheckError](err)
	if !failed {
		g.Warnings = compiled.Warnings()
		return
	}
	// A skeleton comes only with a preview. Until then, the estimate judges a layer's joints.
	unknown := g.checked.busy || g.checked.preview == nil
	for i := range fault.Problems {
		fault.Problems[i].Message = nameControls(fault.Problems[i].Message)
	}
	g.Warnings, g.Problems = fault.Warnings, slices.DeleteFunc(fault.Problems, func(p graph.Problem) bool {
		return unknown && p.Path.Layer > 0 && p.Path.Section == "" && (p.Path.Key == "" || p.Path.Key == "joints")
	})
}

// EditGraph changes a layer of the graph that the user saw, which it makes or drops as need be. If
// the graph has changed since, or if the change fails, nothing of it is kept and the log says why.
func (s *Session) EditGraph(m *Model, seen *Graph, layer int, change func(graphedit.Layer) error) {
	s.Edit(m, func(r *recipe.Model) {
		err := errors.New("the graph changed while it was being edited; make the edit again")
		if m.Graph().Definition == seen.Definition {
			graphedit.Edit(r, func() { err = change(graphedit.Layers(r)[layer]) })
		}
		if s.Report(err); err != nil {
			*r = m.Settings
		}
	})
}

// frames returns as much of some settings as decides what a preview looks like.
// The viewer brings its own graph, so editing one bakes nothing.
func frames(settings recipe.Model) *recipe.Model {
	settings.Graph, settings.Studio = standIn(settings.Graph), preview.Settings{}
	return &settings
}

// standIn returns a graph that has no faults, and that leads to the same frames as def.
func standIn(def *graph.Definition) *graph.Definition {
	if def == nil || len(def.Layers) == 0 && !slices.ContainsFunc(def.States, func(s graph.StateDefinition) bool { return s.Mirror }) {
		return nil
	}
	// Any layer asks for a skeleton, as a mirrored state does.
	return &graph.Definition{Layers: []graph.LayerDefinition{{Name: "layer"}}}
}

// isGraphError reports whether a job failed for its graph, with or without lines.
func isGraphError(err error) bool {
	_, plain := errors.AsType[*graph.CheckError](err)
	_, located := errors.AsType[*recipe.Error](err)
	return plain || located
}
