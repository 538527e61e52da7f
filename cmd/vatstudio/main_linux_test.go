package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/asset"
)

func TestTheCommands(t *testing.T) {
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", bin, ".", "../vatbake").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	studio, vatbake := filepath.Join(bin, "vatstudio"), filepath.Join(bin, "vatbake")

	t.Run("help needs no display", func(t *testing.T) {
		cmd := exec.Command(studio, "-h")
		cmd.Env = []string{}
		if out, err := cmd.Output(); err != nil || !strings.Contains(string(out), "vatstudio [flags]") {
			t.Errorf("got %v and %q", err, out)
		}
	})

	for name, test := range map[string]func(*testing.T, commands){
		"vatbake repeats what was clicked together":        testBaking,
		"a downloaded character gets a graph with a layer": testAnimator,
		"clips and sockets are tuned in the preview":       testTuning,
		"the body is edited on the model":                  testBody,
		"corrections are overridden":                       testCorrections,
		"no edit is lost":                                  testLosses,
		"a joint map is corrected":                         testJointMap,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, commands{studio, vatbake})
		})
	}
}

// commands holds the paths of the programs.
type commands struct{ studio, vatbake string }

func testBaking(t *testing.T, c commands) {
	dir := folder(t, "../../testdata/squire.glb")
	check(t, os.WriteFile(filepath.Join(dir, "bad.glb"), []byte("no model"), 0o666))
	d := newDesktop(t, c.studio, dir)
	openModel(d)
	editRecipe(d)
	usePreview(d)
	bakeAndSave(d)
	checkBake(t, dir, c.vatbake)
	runGraph(d, filepath.Join(dir, "hero.toml"))
	d.xdotool("key", "ctrl+q")
	d.awaitExit()
}

func openModel(d *desktop) {
	d.shows("bake/reason", "Cannot bake: no model is open")
	d.click("Open…", "files/bad.glb")
	d.mentions("log/line", "error: ")
	// Pausing first spares a software rasterizer the animation.
	d.xdotool("key", "space")
	d.click("Open…")
	d.enter("path", "squire.glb")
	d.mentions("estimate/Frames", "in 6 clips")
}

func editRecipe(d *desktop) {
	d.enter("settings/Rate", "10")
	d.click("Export none")
	d.mentions("bake/reason", "exports no clip yet")
	d.click("actions/0/export", "actions/1/export", "actions/2/export", "Delete unexported", "actions/2/delete")
	d.enter("actions/1/name", "step")
	d.enter("actions/1/start", "2")
	d.enter("actions/1/end", "5")
	d.enter("settings/LODs", "0.5")
	d.click("settings/Precision", "menu/float", "tab/Sockets", "settings/Add", "menu/head", "tab/Settings", "settings/Profile", "menu/current-gpu")
	d.enter("settings/File", "out/hero.vat")
	// The 2 s of idle are 21 frames.
	d.shows("estimate/Frames", "25 in 2 clips")
}

func usePreview(d *desktop) {
	picture := d.shows("preview/status", "").Bounds
	d.until("the squire", func() bool { return d.warmPixels(picture) > 3000 })
	d.click("tab/Parts", "view/sockets")
	for _, part := range []string{"Body", "Head", "Helmet", "Cape", "Shield", "Sword"} {
		d.click("parts/" + part + "/visible")
	}
	d.until("the squire to go", func() bool { return d.warmPixels(picture) == 0 })
	d.click("timeline")
	d.shows("position", "frame 10 of 20")
	d.xdotool("key", "Right")
	d.shows("position", "frame 11 of 20")
	d.click("tab/Pages")
	d.mentions("pages/page", "1 of 1")
	d.click("tab/Preview")
}

func bakeAndSave(d *desktop) {
	d.click("bake")
	d.mentions("log/line", "baked out/hero.vat")
	d.click("New")
	d.mentions("question", "not saved")
	d.click("dialog/no")
	d.xdotool("key", "ctrl+s")
	d.shows("path", "squire.toml")
	d.enter("path", "hero")
	d.shows("title", "hero.toml")
}

func checkBake(t *testing.T, dir, vatbake string) {
	t.Helper()
	a, err := asset.Load(os.DirFS(dir), "out/hero.vat", nil)
	check(t, err)
	info := a.Info()
	got := fmt.Sprint(info.Precision, " ", len(info.LODs), " ", info.Sockets)
	for _, c := range info.Clips {
		got += fmt.Sprint(" ", c.Name, ":", c.Frames())
	}
	if want := "float 2 [head] idle:21 step:4"; got != want {
		t.Errorf("baked %q, want %q", got, want)
	}
	checkRepeated(t, vatbake, filepath.Join(dir, "hero.toml"), filepath.Join(dir, "out", "hero.vat"))
}

// checkRepeated has vatbake make the studio's output again.
func checkRepeated(t *testing.T, vatbake, recipe, output string) {
	t.Helper()
	studios := read(t, output)
	check(t, os.Remove(output))
	cmd := exec.Command(vatbake, "bake", recipe)
	cmd.Env = []string{}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if read(t, output) != studios {
		t.Errorf("vatbake made other bytes from:\n%s", read(t, recipe))
	}
}

// runGraph adds a graph as a text editor would.
func runGraph(d *desktop, recipe string) {
	check(d.t, os.WriteFile(recipe, []byte(read(d.t, recipe)+`
[graph]
default = "Idle"
parameters = { moving = "bool" }
state = [{ name = "Idle", clip = "idle" }, { name = "Step", clip = "step" }]
transition = [{ from = "Idle", to = "Step", when = ["moving"] }]
`), 0o666))
	d.click("workspace/Animator")
	d.shows("node/Idle/live", "1.00")
	d.click("graph/moving")
	d.shows("node/Step/live", "1.00")
}
