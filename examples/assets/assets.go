// Package assets holds the examples' baked models. They are made from the files
// in testdata by assets.toml.
package assets

import "embed"

//go:generate go run github.com/ebitenvat/vat/cmd/vatbake bake assets.toml

// FS holds squire.vat, its props axe.vat and hat.vat, and samples.vat, which
// shows each kind of material.
//
//go:embed *.vat
var FS embed.FS
