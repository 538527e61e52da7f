package main

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

func testAnimator(t *testing.T, c commands) {
	dir := folder(t, shared.Path(t, "models/gltf/KayKit_Knight.glb"))
	d := newDesktop(t, c.studio, dir)
	d.click("Open…")
	d.enter("path", "KayKit_Knight.glb")
	// Pausing spares a software rasterizer the animation, and having no LODs spares each bake.
	d.xdotool("key", "space")
	d.click("Export none")
	d.enter("settings/LODs", "none")
	d.click("workspace/Animator")
	d.shows("preview/status", "Not exported")
	if log := read(t, d.log); strings.Contains(log, "error") {
		t.Errorf("exporting nothing logged:\n%s", log)
	}
	blendTheBase(d)
	dieFromAnyState(d)
	chopOnALayer(d)
	breakAndMend(d)

	d.click("bake")
	d.mentions("log/line", "baked KayKit_Knight.vat: 5 clips")
	d.click("Save")
	d.enter("path", "knight")
	d.shows("title", "knight.toml")
	a, err := asset.Load(os.DirFS(dir), "KayKit_Knight.vat", nil)
	check(t, err)
	got, err := json.Marshal(a.Graph().Definition())
	check(t, err)
	if want := strings.Join(strings.Fields(knightsGraph), ""); strings.ReplaceAll(string(got), " ", "") != want {
		t.Errorf("baked\n%s\nwant\n%s", got, want)
	}
	checkRepeated(t, c.vatbake, filepath.Join(dir, "knight.toml"), filepath.Join(dir, "KayKit_Knight.vat"))
}

const knightsGraph = `{
	"default": "Move",
	"parameters": [{"name": "speed", "type": "float"}, {"name": "dead", "type": "bool"}, {"name": "attack", "type": "trigger", "expires": 0.25}],
	"state": [
		{"name": "Move", "blend": ["speed"], "motions": [{"clip": "Idle", "at": [0]}, {"clip": "Walking_A", "at": [0.5]}, {"clip": "Running_A", "at": [2]}]},
		{"name": "Death_A", "clip": "Death_A", "loop": false}
	],
	"transition": [{"from": "*", "to": "Death_A", "when": ["dead"], "duration": 0.5}],
	"layer": [{
		"name": "Upper", "joints": ["spine"], "default": "None",
		"state": [{"name": "None"}, {"name": "Chop", "clip": "1H_Melee_Attack_Chop", "mirror": true, "tags": ["busy", "melee"]}],
		"transition": [{"from": "None", "to": "Chop", "when": ["attack"], "duration": 0.2}, {"from": "Chop", "to": "None", "exit_time": 0.9, "duration": 0.2}]
	}]
}`

func (d *desktop) connect(from, to string) {
	d.t.Helper()
	d.drag(d.middle("node/"+from+"/port"), d.middle("node/"+to))
}

func (d *desktop) addParameter(kind, name string) {
	d.t.Helper()
	d.click("parameters/add", "menu/"+kind)
	d.find("parameter/Name", "have the keyboard", func(c ui.Control) bool { return c.Focused })
	d.enter("parameter/Name", name)
}

func blendTheBase(d *desktop) {
	d.choose("Add state…", "Idle")
	d.shows("node/Idle/live", "1.00")
	d.enter("state/Name", "Move")
	d.shows("node/Move/live", "1.00")
	d.click("state/Plays", "menu/1D blend tree")
	d.choose("state/Add", "Walking_A")
	d.choose("state/Add", "Running_A")
	d.click("parameters/blend")
	d.enter("parameter/Name", "speed")
	d.shows("node/Move", "blend by speed")

	d.command("node/Move", "Open blend tree")
	walk := d.middle("canvas/blend/1")
	d.drag(walk, walk.Add(d.middle("canvas/blend/0")).Div(2))
	d.shows("state/motions/1/x", "0.5")
	// The whole drag is one step.
	d.click("Undo")
	d.shows("state/motions/1/x", "1")
	d.click("Redo", "canvas/back", "state/Place by natural speed")
	d.find("state/motions/2/x", "be a run's speed", func(c ui.Control) bool {
		speed, _ := strconv.ParseFloat(c.Text, 64)
		return speed > 2 && speed < 6
	})
	d.click("Undo")
}

func dieFromAnyState(d *desktop) {
	d.addParameter("bool", "dead")
	d.choose("Add state…", "Death_A")
	d.click("state/Loop", "menu/hold the end")
	d.mentions("node/Death_A/warning", "unreachable")
	from, step := d.middle("node/Death_A"), image.Pt(-100, 140)
	d.drag(from, from.Add(step))
	if moved := d.middle("node/Death_A").Sub(from); !moved.In(ui.Around(step, 12, 12)) {
		d.t.Errorf("the node moved by %v, want %v", moved, step)
	}
	d.connect("Entry", "Death_A")
	d.click("node/Entry")
	d.shows("selection/Default", "Death_A")
	d.command("node/Move", "Set as default")

	d.command("node/Any State", "Make transition")
	d.click("node/Death_A", "transition/Add", "menu/dead")
	d.enter("transition/Fade", "0.5")
	d.shows("preview/status", "")
	d.click("Restart")
	d.shows("node/Move/live", "1.00")
	// While paused, a fade stays at its start.
	d.click("graph/dead")
	d.shows("arrow/Any State/Death_A/live", "")
	d.click("play")
	d.shows("node/Death_A/live", "1.00")
	d.click("play", "Restart")
}

func chopOnALayer(d *desktop) {
	d.addParameter("trigger", "attack")
	d.enter("parameter/Expires", "0.25")
	d.click("layers/add")
	d.enter("layer/Name", "Upper")
	d.click("joint/spine")
	d.shows("joint/hand.r", "true")
	d.shows("joint/foot.r", "false")
	d.enter("search", "chop 1h")
	d.lacks("clips/Idle")
	d.drag(d.middle("clips/1H_Melee_Attack_Chop"), d.middle("node/None").Add(image.Pt(260, 0)))
	d.copy("Chop\r\n")
	d.click("state/Name")
	d.shortcut("v", "state/Name", "Chop")
	d.enter("state/Tags", "busy, melee")
	d.click("state/Mirror", "Fit")
	d.connect("None", "Chop")
	d.click("transition/Add", "menu/attack")
	d.connect("Chop", "None")
	d.shows("preview/status", "")
	d.click("graph/attack")
	d.shows("arrow/None/Chop/live", "")
}

func breakAndMend(d *desktop) {
	d.command("node/Chop", "Delete")
	d.lacks("arrow/None/Chop")
	d.shortcut("z", "arrow/None/Chop", "attack")
	d.click("parameters/speed", "inspector/actions", "menu/Delete", "canvas/problems")
	d.mentions("node/Move/problem", `no parameter "speed"`)
	d.mentions("bake/reason", `no parameter "speed"`)
	d.click("Undo")
	d.lacks("node/Move/problem")
}
