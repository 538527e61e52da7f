package main

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/recipe"
)

const duelist = `model = "duelist.glb"
rate = 10
lods = ["none"]
clips = ["run"]
sockets = ["hand.r"]
`

func testBody(t *testing.T, c commands) {
	dir := folder(t, "../../testdata/duelist.glb")
	path := filepath.Join(dir, "duelist.toml")
	check(t, os.WriteFile(path, []byte(duelist), 0o666))
	d := newDesktop(t, c.studio, dir, path)
	d.click("play")
	d.move("socket/hand.r", image.Pt(-30, -20))
	d.click("tab/Body", "joint/head")
	d.shows("skeleton/head", "true")
	d.enter("settings/body/0/Radius", "0.3")
	d.move("capsule/0/1", image.Pt(10, -25))
	d.click("settings/body/Add a capsule")
	d.enter("settings/body/1/To/x", "0.2")
	d.enter("search", "cape")
	d.click("skeleton/cape", "settings/body/Spring")
	d.enter("settings/body/Stiffness", "0")
	d.click("settings/body/Stays out of", "menu/chest")
	d.find("spring/cape", "be drawn", func(ui.Control) bool { return true })
	d.click("Save")
	d.shows("title", "duelist.toml")

	r, err := recipe.Load(path)
	check(t, err)
	m := r.Models[0]
	got := fmt.Sprintln(len(m.Capsules), m.Capsules[0].Joint, m.Capsules[0].Radius, m.Capsules[1].To[0], m.Springs[0].Joint, *m.Springs[0].Stiffness, *m.Springs[0].Collide)
	if want := "2 head 0.3 0.2 cape 0 [chest]\n"; got != want {
		t.Errorf("got %q, want %q in:\n%s", got, want, read(t, path))
	}
}

// move drags a dot on the model, which must then stay under the cursor, also once the preview has been baked anew.
func (d *desktop) move(id string, by image.Point) {
	d.t.Helper()
	d.shows("preview/status", "")
	to := d.middle(id).Add(by)
	d.drag(d.middle(id), to)
	for _, when := range []string{"at once", "once it is baked"} {
		if at := d.middle(id); !at.In(ui.Around(to, 5, 5)) {
			d.t.Errorf("%s is at %v %s, want %v", id, at, when, to)
		}
		d.shows("preview/status", "")
	}
}
