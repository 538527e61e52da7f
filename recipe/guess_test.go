package recipe

import (
	"slices"
	"testing"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
)

func guessed(names ...string) []Clip {
	var infos []bake.ClipInfo
	for _, name := range names {
		infos = append(infos, bake.ClipInfo{Name: name})
	}
	return guessClips(infos, make([]bake.ClipAdvice, len(names)))
}

func TestOnlyClipsThatEndDoNotLoop(t *testing.T) {
	for name, once := range map[string]bool{
		"Death_A": true, "Rig|Man_Punch": true, "SwordSlash": true, "attack01": true, "Dying Backwards": true,
		"Jump_Idle": false, "Attack_Loop": false, "White": false, "Soldier_Walk": false, "Deadlift": false,
	} {
		if got := guessed(name)[0].Loop == bake.LoopNever; got != once {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestGuessedNamesNeverCollide(t *testing.T) {
	var names []string
	for _, c := range guessed("A|Run", "B|Run", "A|Idle", "Idle", "A|") {
		names = append(names, c.bakedName())
	}
	if want := []string{"Run", "B|Run", "A|Idle", "Idle", "A|"}; !slices.Equal(names, want) {
		t.Errorf("got %q", names)
	}
}

func TestTheGuessedGraphTakesThePlainestClips(t *testing.T) {
	clips := guessed("Jump_Idle", "2H_Melee_Idle", "Idle", "Walk_Back", "Walking_A", "Run_Attack", "Death_A_Pose", "Death_A")
	g := guessGraph(clips)
	if m := g.States[0].Motions; len(m) != 2 || m[0].Clip != "Idle" || m[1].Clip != "Walking_A" || g.States[len(g.States)-1].Clip != "Death_A" {
		t.Errorf("got %+v", g.States)
	}
	var baked []graph.Clip
	for _, c := range clips {
		baked = append(baked, graph.Clip{Name: c.bakedName(), Duration: 1, Rate: 30, Loop: c.Loop != bake.LoopNever})
	}
	if checked, err := graph.New(g, baked, new(graph.Skeleton)); err != nil || len(checked.Warnings()) > 0 {
		t.Errorf("the graph is faulty: %v", err)
	}
	if g := guessGraph(guessed("Idle", "Wave")); g != nil {
		t.Errorf("with nothing to switch to, got %+v", g)
	}
}

func TestTheGuessedGraphPrefersAnAttackAndAWholeJump(t *testing.T) {
	g := guessGraph(guessed("Idle", "Spellcast_Shoot", "Block_Attack", "1H_Melee_Attack_Chop", "Jump_Land", "Jump_Start", "Jump_Full_Long"))
	if g.States[1].Clip != "1H_Melee_Attack_Chop" || g.States[2].Clip != "Jump_Full_Long" {
		t.Errorf("got %+v", g.States)
	}
}

func TestAnUnnamedClipIsNamedAfterItsFile(t *testing.T) {
	for file, want := range map[string]string{"art/hero@walk.fbx": "walk", "art/dance/scene.gltf": "dance", "scene.gltf": "scene", "../scene.gltf": "scene"} {
		if got := guessClips([]bake.ClipInfo{{Name: "Take 001"}}, []bake.ClipAdvice{{File: file, Unnamed: true}})[0].Name; got != want {
			t.Errorf("%s: got %q", file, got)
		}
	}
}

func TestAModelsHeightAndScaleCancelTheInheritedOther(t *testing.T) {
	r := parse(t, "scale = 2\n[[models]]\nmodel = 'a.glb'\nheight = 1.8\n[[models]]\nmodel = 'b.glb'\n")
	if a, b := r.Models[0], r.Models[1]; a.Scale != 0 || a.Height != 1.8 || b.Scale != 2 {
		t.Errorf("got %+v", r.Models)
	}
	r.Models[0].Height = 0
	text, err := r.Format("r.toml")
	if m := parse(t, string(text)).Models[0]; err != nil || m.Scale != 0 || m.Height != 0 {
		t.Errorf("%v\n%s", err, text)
	}
	if m := parse(t, "height = 2\n[[models]]\nmodel = 'a.glb'\nscale = 3\n").Models[0]; m.Scale != 3 || m.Height != 0 {
		t.Errorf("got %+v", m)
	}
}
