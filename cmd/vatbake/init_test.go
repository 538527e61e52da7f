package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/internal/dev/shared"
)

func TestInitGuessesLoopsSocketsAndAGraph(t *testing.T) {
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

func TestWhatABakeWarnsOfInitCorrects(t *testing.T) {
	files := map[string]string{}
	for name, source := range map[string]string{
		"late.gltf": "late_start.gltf", "large.gltf": "centimetres.gltf", "leg.gltf": "short_leg.gltf", "clips/leg@Kick.gltf": "bend.gltf",
	} {
		files[name] = read(t, shared.Path(t, "cases/"+source))
	}
	files["clips/leg@Kick.gltf"] = strings.Replace(files["clips/leg@Kick.gltf"], `"Move"`, `"Take 001"`, 1)
	files["old.vrm"] = strings.Replace(files["leg.gltf"], `{`, `{"extensionsUsed": ["VRM"], "extensions": {"VRM": {}},`, 1)
	t.Chdir(t.TempDir())
	for name, text := range files {
		write(t, name, text)
	}
	for _, c := range []struct {
		args            []string
		flag, says, key string
	}{
		{[]string{"late.gltf"}, "--trim", "first 8 s", "trim = true"},
		{[]string{"large.gltf"}, "--height", "182 m tall", "height = 1.82"},
		{[]string{"old.vrm"}, "--yaw-degrees 180", "backward", "yaw_degrees = 180"},
		{[]string{"leg.gltf", "--animations", "clips/leg@Kick.gltf"}, "--action", `"Take 001"`, `clips = [{ clip = "Take 001", name = "Kick", loop = false }]`},
	} {
		if code, _, warnings := vatbake(t, append([]string{"bake"}, c.args...)...); code != 0 || !strings.Contains(warnings, c.flag) || !strings.Contains(warnings, c.says) {
			t.Errorf("%q exits with %d: %s", c.args, code, warnings)
		}
		text := succeed(t, append([]string{"init", "-o", "-"}, c.args...)...)
		write(t, "r.toml", text)
		if code, _, warnings := vatbake(t, "bake", "r.toml"); code != 0 || strings.Contains(warnings, c.flag) || !strings.Contains(text, "\n"+c.key+"\n") {
			t.Errorf("%q exits with %d: %s\n%s", c.args, code, warnings, text)
		}
	}
	if summary := succeed(t, "bake", "large.gltf", "--scale", "0.01"); !strings.Contains(summary, "1.82 m tall") {
		t.Errorf("got %s", summary)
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
