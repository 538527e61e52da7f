package baked

import (
	"sync"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// Handle is the content of an asset.Asset. It has no exported fields or methods,
// so the asset can embed it and stay opaque to users.
type Handle struct {
	data *Data

	once   sync.Once
	rig    *pose.Rig
	graph  *graph.Graph
	mounts *pose.Mounts
}

type holder interface{ held() *Handle }

func (h *Handle) held() *Handle { return h }

// New returns a new asset.Asset that holds d, which must be valid.
func New[A any, P interface {
	*A
	holder
}](d *Data) P {
	a := P(new(A))
	a.held().data = d
	return a
}

// Of returns the data of an asset.
func Of(a holder) *Data { return a.held().data }

// GraphOf returns an asset's graph, the same one each time.
func GraphOf(a holder) *graph.Graph { return a.held().prepared().graph }

// RigOf returns an asset's rig, the same one each time, or nil if it has no skeleton.
func RigOf(a holder) *pose.Rig { return a.held().prepared().rig }

// MountsOf returns an asset's sockets, the same ones each time.
func MountsOf(a holder) *pose.Mounts { return a.held().prepared().mounts }

func (h *Handle) prepared() *Handle {
	h.once.Do(func() {
		h.rig = h.data.Rig()
		h.mounts = pose.NewMounts(h.data.Timeline(), h.data.Sockets, h.rig)
		h.graph, _ = graph.New(h.data.Graph, h.data.Clips, (*graph.Skeleton)(h.rig.Handle())) // Validate has checked it
	})
	return h
}

// Rig returns a new rig of d's skeleton, or nil if there is none.
func (d *Data) Rig() *pose.Rig {
	if d.Skeleton == nil {
		return nil
	}
	return pose.NewRig(d.Skeleton, d.Timeline())
}

// GraphSkeleton returns a new view of d's skeleton for a graph, or nil if there is none.
func (d *Data) GraphSkeleton() *graph.Skeleton { return (*graph.Skeleton)(d.Rig().Handle()) }
