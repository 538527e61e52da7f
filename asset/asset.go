// Package asset holds baked models, and reads and writes them as .vat files.
//
// It needs no display: a game server loads an asset without its pages to run
// its graph and sockets, and a tool can decode its mesh on the CPU.
package asset

import (
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/sockets"
)

// Asset is a baked model: its pages, meshes, materials, clips, sockets and
// graph. It never changes, and is safe for concurrent use. The zero value is
// not usable; an Asset comes from [Load], [Decode], [Combine] or a bake.
type Asset struct{ handle } //nolint:unused // Package baked reaches the handle by its methods.

type handle = baked.Handle //nolint:unused // Asset embeds it.

func wrap(d *baked.Data) *Asset { return baked.New[Asset](d) }

func (a *Asset) data() *baked.Data { return baked.Of(a) }

// Graph returns the stored graph, bound to the asset's clips. If none is stored,
// it returns one without states, which starts in the default clip. Every call
// returns the same graph, which knows the model's skeleton.
func (a *Asset) Graph() *graph.Graph { return baked.GraphOf(a) }

// Sockets returns the baked sockets and the joints of the skeleton. Every call returns the same set.
func (a *Asset) Sockets() *sockets.Set { return (*sockets.Set)(baked.MountsOf(a)) }

// WithGraph returns an asset that shares a's data but has another graph, or
// none if def is nil. This is how one graph comes to use the clips of several
// packs: see [Combine]. The asset keeps def, which must not change afterwards.
func (a *Asset) WithGraph(def *graph.Definition) (*Asset, error) {
	d := *a.data()
	if _, err := graph.New(def, d.Clips, a.Graph().Skeleton()); err != nil {
		return nil, err
	}
	d.Graph = def
	return wrap(&d), nil
}
