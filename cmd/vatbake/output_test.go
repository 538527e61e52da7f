package main

import (
	"os"
	"strings"
	"testing"
)

func TestOnlyAVATIsReplaced(t *testing.T) {
	workspace(t)
	for _, name := range []string{"notes.txt", "notes", "out/hat.json"} {
		write(t, name, "precious")
	}
	refuse(t, "notes.txt would overwrite a file that is not a .vat", "bake", "hat.glb", "-o", "notes.txt")
	refuse(t, "not a .vat", "bake", "hat.glb", "-o", "notes")
	refuse(t, "not an earlier export", "bake", "hat.glb", "--exr", "out")
	if os.Symlink("notes.txt", "link.vat") == nil {
		refuse(t, "not a .vat", "bake", "hat.glb", "-o", "link.vat")
	}
	for _, name := range []string{"notes.txt", "notes", "out/hat.json"} {
		if read(t, name) != "precious" {
			t.Errorf("%s was changed", name)
		}
	}

	write(t, "damaged.vat", "version https://git-lfs")
	for _, name := range []string{"damaged.vat", "hat.bin", "hat.bin"} {
		if succeed(t, "bake", "hat.glb", "-o", name, "--exr", "export"); !strings.HasPrefix(read(t, name), "\x89VAT") {
			t.Errorf("%s is not baked", name)
		}
	}
}

func TestAModelAloneDoesNotReplaceWhatARecipeMade(t *testing.T) {
	workspace(t)
	write(t, "art/hat.glb", read(t, "hat.glb"))
	write(t, "hat.toml", "model = 'hat.glb'\nscale = 2")
	write(t, "art/all.toml", "[[models]]\nmodel = 'hat.glb'\noutput = '../assets/cap.vat'")
	succeed(t, "bake", "hat.glb") // nothing is there to lose
	succeed(t, "bake", "hat.toml")
	succeed(t, "bake", "art/all.toml")
	made := read(t, "hat.vat")

	refuse(t, "vatbake bake hat.toml", "bake", "hat.glb")
	refuse(t, "hat.toml", "bake", "art/hat.glb", "-o", "./hat.vat")
	refuse(t, "all.toml", "bake", "art/hat.glb", "-o", "assets/cap.vat")
	write(t, "hat.toml", "model = 'hat.glb'\nscale = two")
	refuse(t, "hat.toml", "bake", "hat.glb")
	succeed(t, "bake", "hat.glb", "--dry-run")
	for range 2 {
		succeed(t, "bake", "hat.glb", "-o", "other.vat")
	}
	if read(t, "hat.vat") != made {
		t.Error("hat.vat was changed")
	}
}
