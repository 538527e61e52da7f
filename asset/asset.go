// Package asset holds baked models, and reads and writes them as .vat files.
//
// It needs no display: a game server loads an asset without its pages to run
// its graph and sockets, and a tool can decode its mesh on the CPU.
package asset

import "github.com/ebitenvat/vat/internal/baked"

// Asset is a baked model: its pages, meshes, materials, clips, sockets and
// graph. It never changes, and is safe for concurrent use. The zero value is
// not usable; an Asset comes from [Load], [Decode], [Combine] or a bake.
type Asset baked.Handle

func wrap(d *baked.Data) *Asset { return (*Asset)(baked.NewHandle(d)) }

func (a *Asset) data() *baked.Data { return (*baked.Handle)(a).Data() }
