// Package assets holds the examples' baked models. They are made from the files
// in testdata by the recipes here.
package assets

import "embed"

//go:generate go run github.com/ebitenvat/vat/cmd/vatbake bake assets.toml
//go:generate go run github.com/ebitenvat/vat/cmd/vatbake bake monsters.toml
//go:generate go run github.com/ebitenvat/vat/cmd/vatbake bake props.toml
//go:generate go run github.com/ebitenvat/vat/cmd/vatbake bake duel.toml

// FS holds the squire, the duelist, four monsters, what they carry, the pieces of a dungeon,
// and samples.vat, which shows each kind of material.
//
//go:embed *.vat
var FS embed.FS
