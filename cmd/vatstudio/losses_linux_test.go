package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const twoClips = `model = "squire.glb"
rate = 10
lods = ["none"]
clips = [{ clip = "idle", name = "A" }, { clip = "walk", name = "B" }]
`

// testLosses edits a recipe in the window and in the file, kills the studio, and closes it.
func testLosses(t *testing.T, c commands) {
	dir := folder(t, "../../testdata/squire.glb")
	recipe := filepath.Join(dir, "hero.toml")
	write := func(replacements ...string) {
		check(t, os.WriteFile(recipe, []byte(strings.NewReplacer(replacements...).Replace(twoClips)), 0o666))
	}
	write()
	d := newDesktop(t, c.studio, dir, recipe)
	d.click("play")
	d.enter("actions/0/name", "mine")
	write(`"B"`, `"theirs"`)
	d.shows("actions/1/name", "theirs")
	d.click("Undo")
	d.shows("actions/0/name", "A")
	d.shows("actions/1/name", "theirs")
	d.click("Redo", "actions/0/clip", "menu/cheer")
	d.shows("actions/0/clip", "cheer")

	check(t, d.studio.Process.Kill())
	d.awaitExit()
	write(`"B"`, `"theirs"`, `"A"`, `"other"`)
	d.run(c.studio, dir)
	d.shows("recent/hero.toml", "false")
	d.shows("dialog/yes", "Restore")
	d.click("dialog/yes")
	d.mentions("question", "squire.glb › clips › A")
	d.click("dialog/yes")
	d.shows("actions/1/name", "mine")

	d.xdotool("keydown", "ctrl", "key", "q")
	d.shows("dialog/yes", "Save")
	d.xdotool("keyup", "ctrl", "key", "Return")
	d.awaitExit()
	if got := read(t, recipe); !strings.Contains(got, `clips = [{ clip = "walk", name = "theirs" }, { clip = "cheer", name = "mine" }]`) {
		t.Errorf("saved:\n%s", got)
	}
}
