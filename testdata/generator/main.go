// Generator writes the models in testdata. Run it from the module's root:
//
//	go run ./testdata/generator
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image/png"
	"log"
	"os"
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
	if err := os.MkdirAll(filepath.Join(dir, "dungeon"), 0o777); err != nil {
		return err
	}
	for name, colors := range skins {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, mottled(colors)); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, "dungeon", name), encoded.Bytes(), 0o666); err != nil {
			return err
		}
	}
	for name, m := range map[string]model{
		"squire.glb":  squire(),
		"duelist.glb": duelist(),
		"axe.glb":     axe(),
		"hat.glb":     hat(),
		"samples.glb": samples(),

		"dungeon/goblin.glb":  goblin(),
		"dungeon/bones.glb":   bones(),
		"dungeon/wraith.glb":  wraith(),
		"dungeon/bat.glb":     bat(),
		"dungeon/club.glb":    club(),
		"dungeon/spear.glb":   spear(),
		"dungeon/staff.glb":   staff(),
		"dungeon/buckler.glb": buckler(),
		"dungeon/horns.glb":   horns(),
		"dungeon/helmet.glb":  wingedHelmet(),
		"dungeon/wall.glb":    wall(),
		"dungeon/pillar.glb":  pillar(),
		"dungeon/stores.glb":  stores(),
		"dungeon/banner.glb":  banner(),
		"dungeon/torch.glb":   torch(),
		"dungeon/brazier.glb": brazier(),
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
