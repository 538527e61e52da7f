package baked

import (
	"sync"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// Handle is the underlying type of asset.Asset, which lets this module's other
// packages reach the data while it stays opaque to users.
type Handle struct {
	data *Data

	once  sync.Once
	graph *graph.Graph
}

// NewHandle wraps d, which must be valid.
func NewHandle(d *Data) *Handle { return &Handle{data: d} }

// Data returns what h wraps.
func (h *Handle) Data() *Data { return h.data }

// Graph returns the model's graph, the same one each time.
func (h *Handle) Graph() *graph.Graph {
	h.once.Do(func() {
		h.graph, _ = graph.NewWithSkeleton(h.data.Graph, h.data.Clips, h.data.GraphSkeleton()) // Validate has checked it
	})
	return h.graph
}

// Rig returns a new rig of d's skeleton, or nil if there is none.
func (d *Data) Rig() *pose.Rig {
	if d.Skeleton == nil {
		return nil
	}
	return pose.NewRig(d.Skeleton, d.Timeline())
}

// GraphSkeleton returns a new view of d's skeleton for a graph, or nil if there is none.
func (d *Data) GraphSkeleton() *graph.Skeleton {
	if d.Skeleton == nil {
		return nil
	}
	return (*graph.Skeleton)(d.Rig().Hierarchy())
}
