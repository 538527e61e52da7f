package main

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/internal/dev/shared"
)

const untuned = `# The hero.
model = "squire.glb"
rate = 10 # enough
lods = ["none"]
hide_parts = ["Body", "Head", "Helmet", "Cape", "Shield", "Sword"]
sockets = ["head"]
clips = ["idle", "walk"]

[graph]
default = "Walk"

# It only walks.
[[graph.state]]
name = "Walk"
clip = "walk"
`

const tuned = `# The hero.
model = "squire.glb"
rate = 10 # enough
lods = ["none"]
hide_parts = ["Body", "Head", "Helmet", "Cape", "Shield", "Sword"]
sockets = [{ node = "head", offset = [0, 0.1, 0] }]
clips = ["idle", { clip = "walk", name = "stroll", events = [{ name = "step", time = 0.6, duration = 0.2 }], root_motion = "extract" }]
scale = 2
textures = [{ material = "Team", base_color = "paint.png" }]

[graph]
default = "Walk"

# It only walks.
[[graph.state]]
name = "Walk"
clip = "stroll"

[studio]
props = [{ socket = "head", model = "hat.glb", scaled = true }]
`

func testTuning(t *testing.T, c commands) {
	dir := folder(t, "../../testdata/squire.glb", "../../testdata/hat.glb")
	recipe := filepath.Join(dir, "hero.toml")
	check(t, os.WriteFile(recipe, []byte(untuned), 0o666))
	paint, err := os.Create(filepath.Join(dir, "paint.png"))
	check(t, err)
	check(t, png.Encode(paint, image.NewGray(image.Rect(0, 0, 4, 4))))
	check(t, paint.Close())
	d := newDesktop(t, c.studio, dir, recipe)
	d.click("play", "view/sockets", "clips/cheer")
	d.shows("preview/status", "Not exported")
	d.shows("position", "frame 0 of 10")

	d.click("clips/walk")
	d.enter("actions/1/name", "stroll")
	d.shows("clip", "stroll")
	d.click("timeline", "Add event")
	d.enter("events/0/name", "step")
	d.shows("events/0/time", "0.4")
	marker, timeline := d.middle("events/0"), d.shows("timeline", "0.500").Bounds
	d.drag(marker, marker.Add(image.Pt(timeline.Dx()/4, 0)))
	d.shows("events/0/time", "0.6")
	d.drag(d.middle("events/0/end"), image.Pt(timeline.Max.X, marker.Y))
	d.shows("events/0/duration", "0.2")
	d.click("clip/Root motion", "menu/extract")

	d.enter("settings/Scale", "2")
	d.click("tab/Materials", "settings/materials/Team/Base color", "menu/Open…", "files/paint.png", "tab/Sockets")
	d.enter("settings/sockets/0/Offset/y", "0.1")
	picture := d.shows("preview/status", "").Bounds
	d.until("an empty picture", func() bool { return d.warmPixels(picture) == 0 })
	d.click("settings/sockets/0/Prop", "menu/Open…", "files/hat.glb")
	d.until("the hat", func() bool { return d.warmPixels(picture) > 20 })
	// At twice the size, it covers four times the pixels.
	small := d.warmPixels(picture)
	d.click("settings/sockets/0/Prop scale")
	d.until("a larger hat", func() bool { return d.warmPixels(picture) > 3*small })

	d.click("Save")
	d.shows("title", "hero.toml")
	if got := read(t, recipe); got != tuned {
		t.Errorf("saved:\n%s\nwant:\n%s", got, tuned)
	}
}

func testJointMap(t *testing.T, c commands) {
	dir := folder(t, shared.Path(t, "models/fbx/Quaternius_Male_Casual.fbx"), "../../testdata/squire.glb")
	recipe := filepath.Join(dir, "man.toml")
	check(t, os.WriteFile(recipe, []byte("model = \"Quaternius_Male_Casual.fbx\"\nclips = [\"walk\"]\nlods = [\"none\"]\n"), 0o666))
	d := newDesktop(t, c.studio, dir, recipe)
	d.click("settings/Animations/add", "files/squire.glb", "tab/Joint map", "play")
	d.shows("joints/Foot.L", "foot.l")
	d.choose("joints/Foot.L", "(none)")
	d.shows("joints/Foot.L", "(none)")
	d.choose("joints/Foot.L", "(automatic)")
	d.shows("joints/Foot.L", "foot.l")
	d.choose("joints/Torso", "hips")
	d.shows("joints/Torso", "hips")
	d.click("Save")
	d.shows("title", "man.toml")
	if got := read(t, recipe); !strings.Contains(got, `joint_map = [{ joint = "Torso", from = "hips" }]`) {
		t.Errorf("saved:\n%s", got)
	}
}

func testCorrections(t *testing.T, c commands) {
	dir := folder(t, shared.Path(t, "cases/in_centimeters.gltf"), shared.Path(t, "cases/traveling_walk.gltf"))
	d := newDesktop(t, c.studio, dir, "traveling_walk.gltf", "in_centimeters.gltf")
	d.mentions("estimate/Size", "1.7 m tall")
	d.click("play", "tab/Corrections", "corrections/scale/model/override")
	d.mentions("estimate/Size", "170 m tall")
	d.mentions("corrections/scale/model", "No longer")
	d.click("corrections/scale/model/override")
	d.mentions("estimate/Size", "1.7 m tall")
	d.click("corrections/as is")
	d.mentions("estimate/Size", "170 m tall")

	d.click("models/traveling_walk.gltf")
	d.shows("corrections/root_motion/Walk/override", "auto (extract)")
	d.click("corrections/root_motion/Walk/override", "menu/keep", "Save")
	d.enter("path", "both")
	d.shows("title", "both.toml")
	got := read(t, filepath.Join(dir, "both.toml"))
	if !strings.Contains(got, `{ clip = "Walk", root_motion = "keep" }`) || !strings.Contains(got, "as_is = true") || strings.Contains(got, "scale") {
		t.Errorf("saved:\n%s", got)
	}
}
