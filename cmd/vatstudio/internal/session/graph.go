package session

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/preview"
	"github.com/ebitenvat/vat/recipe"
)

// Graph is a model's graph with what is wrong with it. It never changes: an edit makes another.
type Graph struct {
	// Definition is empty if the model has no graph. It is the same pointer for as long as it is not edited.
	*graph.Definition
	// Machines are the graph's own states and then its layers, for reading.
	Machines           []graphedit.Layer
	Problems, Warnings []graph.Problem
	// Clips are those that the model will be baked with.
	Clips []graph.Clip
	// Rows are the clips that a state could play, exported or not, in the order of their sources.
	Rows []Row
	// Joints are those that a layer can choose among.
	Joints []string

	checked checked
}

// checked is all that a Graph depends on, besides the settings.
type checked struct {
	info     *bake.Info
	estimate *bake.Report
	preview  *asset.Asset
	busy     bool
}

var noGraph graph.Definition

// Graph checks the model's graph at once, without waiting for an estimate.
func (m *Model) Graph() *Graph {
	now := checked{m.Info, m.Estimate, m.Preview, m.Busy()}
	if m.graph != nil && m.graph.checked == now {
		return m.graph
	}
	settings := m.Settings
	g := &Graph{Clips: m.clips(), checked: now}
	var skeleton *graph.Skeleton
	if m.Preview != nil {
		skeleton = m.Preview.Graph().Skeleton()
	}
	if g.Joints = skeleton.Joints(); skeleton == nil && m.Info != nil {
		g.Joints = m.Info.Joints
	}
	g.Rows = m.playable(g.Clips)
	switch {
	case m.Baked() && m.Preview != nil:
		settings.Graph = m.Preview.Graph().Definition()
	case settings.Graph != nil && len(g.Clips) > 0:
		g.check(settings.Graph, skeleton)
	}
	settings.Graph = cmp.Or(settings.Graph, &noGraph)
	g.Definition, g.Machines, m.graph = settings.Graph, graphedit.Layers(&settings), g
	return g
}

// HasStates reports whether there is anything to run.
func (g *Graph) HasStates() bool { return len(g.States)+len(g.Layers) > 0 }

func (m *Model) playable(baked []graph.Clip) (rows []Row) {
	listed := m.Rows()
	if len(listed) == 0 {
		for _, c := range baked {
			rows = append(rows, m.Plain(c.Name))
		}
		return rows
	}
	for i, c := range m.Info.Clips {
		if !slices.ContainsFunc(listed, func(r Row) bool { return r.source == i }) {
			listed = append(listed, m.unlisted(c.Name))
		}
	}
	slices.SortStableFunc(listed, func(a, b Row) int { return cmp.Compare(a.source, b.source) })
	return listed
}

// clips describes the baked clips well enough to check a graph.
func (m *Model) clips() (clips []graph.Clip) {
	if m.Preview != nil && (m.Baked() || m.Info != nil && len(m.Info.Clips) == 0) {
		return m.Preview.Graph().Clips()
	}
	for _, row := range m.Rows() {
		if !row.Skip {
			clips = append(clips, graph.Clip{Name: row.BakedName(), Duration: row.Duration(), Rate: row.FrameRate()})
		}
	}
	return clips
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

// EditGraph is Edit for a change that needs a graph, which it makes or drops as need be.
// If the change fails, nothing of it is kept, and the log says why.
func (s *Session) EditGraph(m *Model, change func(*recipe.Model) error) {
	if m.Baked() {
		s.logf(Warning, "%s is already baked; to change its graph, open its model or its recipe", m.Name())
		return
	}
	s.Edit(m, func(r *recipe.Model) {
		var err error
		if graphedit.Edit(r, func() { err = change(r) }); err != nil {
			s.Report(err)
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
	if def == nil || len(def.Layers) == 0 {
		return nil
	}
	// Any layer asks for a skeleton.
	return &graph.Definition{Layers: []graph.LayerDefinition{{Name: "layer"}}}
}

// isGraphError reports whether a job failed for its graph, with or without lines.
func isGraphError(err error) bool {
	_, plain := errors.AsType[*graph.CheckError](err)
	_, located := errors.AsType[*recipe.Error](err)
	return plain || located
}
