// Serve builds the device check for the browser and serves it. With -lan, a
// phone on the same network can open it:
//
//	go run ./ebitenvat/devicecheck/serve -lan
package main

import (
	_ "embed"

	"github.com/ebitenvat/vat/internal/dev/site"
)

//go:embed index.html
var page string

func main() { site.Main("github.com/ebitenvat/vat/ebitenvat/devicecheck", page) }
