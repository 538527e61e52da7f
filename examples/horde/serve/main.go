// Serve builds the horde for the browser and serves it to this computer or,
// with -lan, to its network. Arguments after -- go to the horde:
//
//	go run ./examples/horde/serve -- -n 2000
//
// With -o it writes the same files to a folder, for any web server.
package main

import (
	_ "embed"

	"github.com/ebitenvat/vat/internal/dev/site"
)

//go:embed index.html
var page string

func main() { site.Main("github.com/ebitenvat/vat/examples/horde", page) }
