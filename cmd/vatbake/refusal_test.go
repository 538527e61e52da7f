package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/internal/dev/shared"
)

func TestBadCommandsAreRefusedWithARemedy(t *testing.T) {
	workspace(t)
	succeed(t, "bake", "squire.glb", "--clip", "walk")
	write(t, "r.toml", "model = 'hat.glb'")
	write(t, "skin.png", "a texture")
	before := read(t, "squire.vat") + read(t, "squire.glb")
	for line, want := range map[string]string{
		"bak":                                    "bake",
		"bake":                                   "name a file",
		"bake absent.glb":                        "absent.glb",
		"bake squire.glb --clip walk run":        "repeat a flag",
		"bake squire.glb --clips walk":           `"--clip"?`,
		"bake squire.glb -rate 60":               `"--rate"?`,
		"bake squire.glb --clip wlak":            `"walk"?`,
		"bake squire.glb --socket hand_r":        `"hand.r"?`,
		"bake squire.glb --rate 0":               "above 0",
		"bake squire.glb --rate NaN":             "above 0",
		"bake squire.glb --max-pages 1.5":        "whole number",
		"bake squire.glb --mode bones":           "auto, vertex, bone",
		"bake squire.glb --lod 1":                "between 0 and 1",
		"bake squire.glb --lod none --lod 0.5":   "none",
		"bake squire.glb --action walk:1-2":      "NAME=CLIP:START-END",
		"bake squire.glb --action a=walk:5-99":   "24",
		"bake squire.glb --action a=walk:-1-4":   "24",
		"bake squire.glb --max-size 16":          "pages",
		"bake squire.glb --max-triangles 10":     "raise --max-triangles",
		"bake squire.glb -o ./squire.glb":        "overwrite",
		"bake squire.glb -o skin.png":            "overwrite",
		"bake r.toml -o r.toml":                  "overwrite",
		"bake squire.glb -o .":                   "folder",
		"bake squire.glb -o hat.glb/x.vat":       "cannot write",
		"bake squire.glb --exr hat.glb":          "cannot write",
		"bake squire.vat":                        "already baked",
		"init squire.vat":                        "not a model",
		"inspect squire.vat --mermaid":           "no graph",
		"inspect squire.vat --max-bytes 100":     "--max-bytes",
		"pose squire.glb":                        "bake it first",
		"pose squire.vat --clip wlak":            `"walk"?`,
		"pose squire.vat --clip 1":               "0 to 0",
		"pose squire.vat --clip walk --lod 9":    "no LOD 9",
		"pose squire.vat --clip walk --time nan": "not a number",
	} {
		refuse(t, want, strings.Fields(line)...)
	}
	if read(t, "squire.vat")+read(t, "squire.glb") != before {
		t.Error("a refusal changed a file")
	}
}

func TestBadFilesOfEveryFormatAreRefused(t *testing.T) {
	fbx := read(t, shared.Path(t, "models/fbx/maya_game_sausage_7500_binary_combined.fbx"))
	ascii := read(t, shared.Path(t, "models/fbx/maya_game_sausage_7500_ascii_combined.fbx"))
	needsBin := read(t, shared.Path(t, "models/gltf/RiggedFigure.gltf"))
	workspace(t)
	succeed(t, "bake", "hat.glb")
	old := read(t, "hat.vat")
	check := func(name, content, want string) {
		t.Helper()
		write(t, name, content)
		refuse(t, name, "inspect", name)
		refuse(t, want, "bake", name, "-o", "hat.vat", "--json")
	}
	for name, good := range map[string]string{
		"x.glb": read(t, "squire.glb"), "x.gltf": needsBin, "x.fbx": fbx, "ascii.FBX": ascii,
		"x.toml": "model = \"squire.glb\"", "x.vat": old,
	} {
		check(name, "", "empty")
		check(name, good[:len(good)/2], name)
		check(name, "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "LFS")
		check(name, "<!DOCTYPE html>\n<html><body>Not found</body></html>", "web page")
	}
	check("x.gltf", needsBin, "RiggedFigure0.bin")
	check("x.gltf", `{"asset":{"version":"2.0"},"extras":`+strings.Repeat("[", 1e6), "x.gltf")
	check("x.toml", "a = "+strings.Repeat("[", 1e6), "x.toml:1: ")
	check("x.vat", old[:len(old)-1]+string(old[len(old)-1]^1), "x.vat: ")
	if left, _ := filepath.Glob(".*"); len(left) > 0 || read(t, "hat.vat") != old {
		t.Errorf("left %q, or changed the old output", left)
	}
}

func TestTypeComesFromContent(t *testing.T) {
	workspace(t)
	succeed(t, "bake", "hat.glb")
	write(t, "model.toml", read(t, "hat.glb"))
	write(t, "recipe.txt", "# A hat.\nmodel = 'hat.glb'")
	write(t, "baked.glb", read(t, "hat.vat"))
	want := summarize(t, "inspect", "baked.glb")
	for _, name := range []string{"model.toml", "recipe.txt"} {
		if got := summarize(t, "bake", name, "-o", "x.vat"); got.Triangles != want.Triangles || want.GPUBytes == 0 {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
