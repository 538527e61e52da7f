package main

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/qmuntal/gltf"

	"github.com/ebitenvat/vat/internal/dev/shared"
)

func TestBakeEstimateAndInspectAgree(t *testing.T) {
	workspace(t)
	args := []string{"bake", "squire.glb", "--lod", "0.5", "--mode=vertex", "--max-size", "256", "--max-pages", "99"}
	estimate := summarize(t, append(args, "--dry-run")...)
	if _, err := os.Stat("squire.vat"); err == nil {
		t.Error("a dry run wrote a file")
	}
	baked, first := summarize(t, args...), read(t, "squire.vat")
	if got := summarize(t, "inspect", "squire.vat"); !reflect.DeepEqual(got, baked) || !reflect.DeepEqual(got, estimate) {
		t.Errorf("inspected %+v\nbaked %+v\nestimated %+v", got, baked, estimate)
	}
	if baked.Mode != "vertex" || len(baked.Pages) < 2 || baked.Pages[0].Width != 256 || len(baked.LODs) != 2 || baked.Clips[0] != (clipSummary{"idle", 61, 2, true}) {
		t.Errorf("got %+v", baked)
	}
	if succeed(t, args...); read(t, "squire.vat") != first {
		t.Error("a second bake gave other bytes")
	}
}

func TestJSONHasNoNull(t *testing.T) {
	workspace(t)
	for _, args := range [][]string{{"bake", "hat.glb"}, {"bake", "hat.glb", "--dry-run"}, {"inspect", "hat.glb"}, {"inspect", "hat.vat"}, {"pose", "hat.vat"}} {
		if out := succeed(t, append(args, "--json")...); strings.Contains(out, "null") {
			t.Errorf("%q prints %s", args, out)
		}
	}
}

func TestAwkwardNamesSurvive(t *testing.T) {
	workspace(t)
	const name = "a,b:1-2=\"c\"\n# é\\"
	doc := must(gltf.Open("squire.glb"))
	doc.Animations[1].Name, doc.Animations[2].Name = name, "0"
	for _, node := range doc.Nodes {
		if node.Name == "Sword" {
			node.Name = name
		}
	}
	if err := gltf.SaveBinary(doc, "my héros.GLB"); err != nil {
		t.Fatal(err)
	}
	s := summarize(t, "bake", "my héros.GLB", "--clip", name, "--clip", "0", "--action", "x:y="+name+":3-12", "--socket", name)
	if want := []clipSummary{{name, 25, 0.8, true}, {"0", 19, 0.6, true}, {"x:y", 10, 0.3, true}}; !slices.EqualFunc(s.Clips, want, func(a, b clipSummary) bool {
		return a.Name == b.Name && a.Frames == b.Frames
	}) || !slices.Equal(s.Sockets, []string{name}) {
		t.Errorf("got %+v", s)
	}
	pose := func(clip string) string { return succeed(t, "pose", "my héros.vat", "--clip", clip, "--time", "0.1") }
	if pose("0") != pose("1") || pose("0") == pose(name) {
		t.Error(`"0" was taken for an index, though a clip has that name`)
	}
	statement := regexp.MustCompile(`^((v|vt|vn)( [-+.e\d]+)+|f( \d+/\d+/\d+){3}|o [^\s#\\]+)\n$`)
	for line := range strings.Lines(pose(name)) {
		if !statement.MatchString(line) {
			t.Fatalf("the OBJ has the line %q", line)
		}
	}
	if out := succeed(t, "inspect", "my héros.vat"); strings.Contains(out, name) {
		t.Errorf("the name broke a line of\n%s", out)
	}
}

func TestPoseClampsTimeAndPrintsTheLOD(t *testing.T) {
	workspace(t)
	s := summarize(t, "bake", "squire.glb", "--clip", "death", "--lod", "0.3", "--normals", "none")
	at := func(seconds string) string { return succeed(t, "pose", "squire.vat", "--time", seconds, "--json") }
	if at("-5") != at("0") || at("1e99") != at("1.5") || at("1.5") == at("0") {
		t.Error("time is not clamped")
	}
	obj := succeed(t, "pose", "squire.vat", "--lod", "1")
	if faces := strings.Count(obj, "\nf "); faces != s.LODs[1].Triangles || strings.Contains(obj, "\nvn ") {
		t.Errorf("%d faces, want %d with no normals", faces, s.LODs[1].Triangles)
	}
	if n := len(decode[posed](t, at("0")).Positions); n != s.Vertices {
		t.Errorf("%d positions, want %d", n, s.Vertices)
	}
}

func TestFlagsOverrideARecipe(t *testing.T) {
	workspace(t)
	write(t, "art/r.toml", `model = "..\squire.glb"
rate = 10
mode = "vertex"
height = 3
sockets = "head"
clips = ["idle", { clip = "death", name = "Die", loop = false }]
actions = [{ name = "Hit", clip = "attack", start = 0, end = 4 }]`)
	s := summarize(t, "bake", "art/r.toml")
	if s.clipNames() != "idle Die Hit" || s.Clips[0].Frames != 21 || !reflect.DeepEqual(s, summarize(t, "inspect", "art/squire.vat")) {
		t.Errorf("got %+v", s)
	}
	succeed(t, "bake", "--rate", "5", "art/r.toml", "-o", "new/o.vat", "--clip", "death", "--clip", "Hit", "--clip", "run",
		"--socket", "hips", "--scale", "2", "--lod", "squire.glb")
	s = summarize(t, "inspect", "new/o.vat")
	if s.clipNames() != "Die run Hit" || s.Clips[0].Frames != 7 || s.Clips[0].Loop || s.Mode != "vertex" ||
		!slices.Equal(s.Sockets, []string{"hips"}) || len(s.LODs) != 2 {
		t.Errorf("got %+v", s)
	}
}

func TestSeveralModelsAreWrittenOnlyIfAllBake(t *testing.T) {
	workspace(t)
	const both = "[[models]]\nmodel = 'hat.glb'\noutput = 'a.vat'\n[[models]]\nmodel = 'squire.glb'\n[[models.actions]]\nname = 'A'\nclip = 'run'\nstart = 1\nend = "
	write(t, "r.toml", both+"99")
	refuse(t, "18", "bake", "r.toml")
	if _, err := os.Stat("a.vat"); err == nil {
		t.Error("the first model was written")
	}
	write(t, "r.toml", both+"9")
	refuse(t, "2 models", "bake", "r.toml", "-o", "x.vat")
	all := decode[[]summary](t, succeed(t, "bake", "r.toml", "--json"))
	if want := []summary{summarize(t, "inspect", "a.vat"), summarize(t, "inspect", "squire.vat")}; !reflect.DeepEqual(all, want) || all[1].Clips[0].Frames != 9 {
		t.Errorf("got %+v, want %+v", all, want)
	}
}

func TestTheManualsRecipeWorksVerbatim(t *testing.T) {
	_, text, _ := strings.Cut(read(t, "../../docs/graph.md"), "```toml\n")
	text, _, _ = strings.Cut(text, "```")
	knight := read(t, shared.Path(t, "models/gltf/KayKit_Knight.glb"))
	t.Chdir(t.TempDir())
	write(t, "knight.glb", knight)
	write(t, "knight.toml", text)
	if s := summarize(t, "bake", "knight.toml"); len(s.Clips) != 76 || !slices.Equal(s.Sockets, []string{"handslot.r"}) {
		t.Errorf("got %+v", s)
	}
	diagram := succeed(t, "inspect", "knight.vat", "--mermaid")
	if strings.Count(diagram, "-->") < 3 || !strings.Contains(diagram, "Death") || diagram != succeed(t, "inspect", "knight.toml", "--mermaid") {
		t.Errorf("got\n%s", diagram)
	}
}

func TestInterruptLeavesTheOldOutputAndNothingElse(t *testing.T) {
	workspace(t)
	write(t, "out/old.vat", "old")
	check := func(code int) {
		t.Helper()
		if left, _ := filepath.Glob("out/*"); code == 0 || len(left) != 1 || read(t, "out/old.vat") != "old" {
			t.Errorf("exits with %d, leaving %q", code, left)
		}
	}
	args := []string{"bake", "squire.glb", "-o", "out/old.vat", "--exr", "out", "--rate", "1000", "--mode", "vertex", "--profile", "desktop-high"}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	check(run(ctx, args, new(bytes.Buffer), new(bytes.Buffer)))

	if runtime.GOOS == "windows" || runtime.GOOS == "js" {
		return
	}
	cmd := exec.Command(must(os.Executable()), args...)
	cmd.Env = append(os.Environ(), "RUN_AS_VATBAKE=1")
	if err := cmd.Start(); err != nil {
		t.Skip(err)
	}
	time.Sleep(100 * time.Millisecond)
	_ = cmd.Process.Signal(os.Interrupt)
	if cmd.Wait() == nil {
		t.Skip("the bake ended before the signal")
	}
	check(cmd.ProcessState.ExitCode())
}
