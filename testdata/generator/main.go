// Generator writes the models in testdata. Run it from the module's root:
//
//	go run ./testdata/generator
package main

import (
	"flag"
	"fmt"
	"log"
	"path/filepath"

	"github.com/qmuntal/gltf"
)

func main() {
	log.SetFlags(0)
	dir := flag.String("o", "testdata", "the folder to write to")
	flag.Parse()
	if err := writeAll(*dir); err != nil {
		log.Fatal(err)
	}
}

func writeAll(dir string) error {
	for name, m := range map[string]model{
		"squire.glb":  squire(),
		"axe.glb":     axe(),
		"hat.glb":     hat(),
		"samples.glb": samples(),
	} {
		doc, err := m.document()
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := gltf.SaveBinary(doc, filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}
