//go:build ignore

// Join writes shaders.go. Kage has no includes, and Ebitengine's precompiler
// finds only whole files and constants, so the pieces are joined as constants.
package main

import (
	"log"
	"os"

	"github.com/ebitenvat/vat/kage/internal/join"
)

func main() {
	source, err := join.Source(os.DirFS(".."))
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("shaders.go", source, 0o644); err != nil {
		log.Fatal(err)
	}
}
