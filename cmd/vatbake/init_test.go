package main

import (
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/internal/dev/shared"
)

func TestInitGuessesSocketsAndAGraph(t *testing.T) {
	workspace(t)
	write(t, "sub/keep", "")
	plain := summarize(t, "bake", "squire.glb", "--dry-run")
	succeed(t, "init", "squire.glb", "-o", "sub/r.toml")
	s := summarize(t, "bake", "sub/r.toml")
	for i, want := range plain.Clips {
		if want.Loop = want.Name != "attack" && want.Name != "death"; s.Clips[i] != want {
			t.Errorf("got %v, want %v", s.Clips[i], want)
		}
	}
	stored := decode[struct{ States []string }](t, succeed(t, "inspect", "sub/squire.vat", "--json"))
	if !slices.Equal(s.Sockets, []string{"head", "hand.l", "hand.r"}) || !slices.Equal(stored.States, []string{"Move", "Attack", "Death"}) {
		t.Errorf("got %q and %q", s.Sockets, stored.States)
	}
	write(t, "squire.toml", "mine")
	if refuse(t, "already exists", "init", "squire.glb"); read(t, "squire.toml") != "mine" {
		t.Error("the recipe was overwritten")
	}
}

// The bake has the defaults, so a recipe from init must give what no recipe gives.
func TestInitLeavesCorrectionsToTheBake(t *testing.T) {
	cases := shared.Path(t, "cases")
	t.Chdir(t.TempDir())
	for name, key := range map[string]string{
		"late_start.gltf": "keep_start", "in_centimeters.gltf": "scale", "faces_back.gltf": "yaw_degrees",
		"death_first.gltf": "default_clip", "pack_names.gltf": "loop", "traveling_walk.gltf": "root_motion",
	} {
		model := filepath.Join(cases, name)
		plain := decode[report](t, succeed(t, "bake", model, "--json", "--dry-run"))
		if !slices.ContainsFunc(plain.Corrections, func(c correction) bool { return c.Key == key }) {
			t.Errorf("%s: no correction names %s: %+v", name, key, plain.Corrections)
		}
		write(t, "r.toml", succeed(t, "init", model, "-o", "-"))
		if got := decode[report](t, succeed(t, "bake", "r.toml", "--json", "--dry-run")); got.Extent != plain.Extent || !reflect.DeepEqual(got.Clips, plain.Clips) {
			t.Errorf("%s: got %+v, want %+v", name, got, plain)
		}
	}
	if text := succeed(t, "init", filepath.Join(cases, "pack_names.gltf"), "-o", "-"); !strings.Contains(text, `{ node = "Fist.L", name = "hand.l" }`) {
		t.Errorf("got %s", text)
	}
}

func TestASizeThatIsInDoubtIsLeftAlone(t *testing.T) {
	model := shared.Path(t, "cases/centimetres.gltf")
	t.Chdir(t.TempDir())
	write(t, "r.toml", succeed(t, "init", model, "-o", "-"))
	if code, summary, warnings := vatbake(t, "bake", "r.toml"); code != 0 || !strings.Contains(summary, "182 m tall") || !strings.Contains(warnings, "--height") {
		t.Errorf("exits with %d: %s%s", code, summary, warnings)
	}
	if summary := succeed(t, "bake", "r.toml", "--scale", "0.01"); !strings.Contains(summary, "1.82 m tall") {
		t.Errorf("got %s", summary)
	}
}

func TestInspectShowsAModelsNaturalSpeeds(t *testing.T) {
	r := decode[modelReport](t, succeed(t, "inspect", shared.Path(t, "cases/traveling_walk.gltf"), "--json"))
	if i := slices.IndexFunc(r.Clips, func(c sourceClip) bool { return c.Name == "Walk" }); i < 0 || math.Abs(r.Clips[i].Speed-1.5) > 0.01 {
		t.Errorf("got %+v", r.Clips)
	}
}

func TestFlagsAddPartsAndPairJoints(t *testing.T) {
	workspace(t)
	r := decode[report](t, succeed(t, "bake", "squire.glb", "--json", "--clip", "idle",
		"--part", "hat.glb=head", "--animations", "squire.glb", "--joint-map", "cape="))
	if len(r.Parts) != 7 || !slices.Contains(r.Retargets[0].Joints, jointReport{Joint: "cape", By: "map"}) {
		t.Errorf("got %q and %v", r.Parts, r.Retargets)
	}
	refuse(t, "JOINT=FROM", "bake", "squire.glb", "--joint-map", "cape")
	refuse(t, `"cape"`, "bake", "squire.glb", "--joint-map", "cpae=")
	refuse(t, "name a joint", "bake", "squire.glb", "--part", "hat.glb")
	refuse(t, "not a .vat", "bake", "squire.glb", "--part", "hat.glb=head", "-o", "hat.glb")
}

func TestInitExtractsTheTravelOfAnActionThatReturns(t *testing.T) {
	model := strings.Replace(read(t, shared.Path(t, "cases/traveling_walk.gltf")), `"Walk"`, `"Jump"`, 1)
	t.Chdir(t.TempDir())
	write(t, "m.gltf", model)
	succeed(t, "init", "m.gltf", "-o", "new/m.toml")
	if clips := decode[report](t, succeed(t, "bake", "new/m.toml", "--json")).Clips; clips[0].RootMotion || !clips[1].RootMotion || clips[1].Loop {
		t.Errorf("got %+v", clips)
	}
}
