package main

import (
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

func TestTheManualsLayerAndAimsWorkOnAServer(t *testing.T) {
	blocks := strings.Split(read(t, "../../docs/graph.md"), "```toml\n")
	text := `clips = ["Idle", "Walking_A", "Running_A", "1H_Melee_Attack_Chop", "Death_A"]` + "\n"
	for _, block := range blocks[1:] {
		if block, _, _ = strings.Cut(block, "```"); strings.Contains(block, "[graph]") || strings.Contains(block, "[[graph.layer]]") {
			text += block
		}
	}
	knight := read(t, shared.Path(t, "models/gltf/KayKit_Knight.glb"))
	t.Chdir(t.TempDir())
	write(t, "knight.glb", knight)
	write(t, "knight.toml", text)
	succeed(t, "bake", "knight.toml")
	if got := succeed(t, "inspect", "knight.vat"); !strings.Contains(got, "Upper") || !strings.Contains(got, "spine") {
		t.Errorf("the layer or the joints are not in\n%s", got)
	}

	a, err := asset.Load(os.DirFS("."), "knight.vat", &asset.LoadOptions{SkipPages: true})
	if err != nil {
		t.Fatal(err)
	}
	p, target := graph.NewPlayer(a.Graph()), mgl32.Vec3{-0.3, 1, 0.3}
	p.SetTrigger("attack")
	p.Advance(0.3)
	p.Reach("handslot.r", target, 1, &graph.ReachOptions{Middle: "lowerarm.r"})
	var pose graph.Pose
	p.Pose(&pose)
	hand, err := a.Sockets().Model("handslot.r", &pose)
	if !p.Layer("Upper").InState("Chop") || p.Err() != nil || err != nil || hand.Col(3).Vec3().Sub(target).Len() > 2e-3 {
		t.Errorf("the layer is in %q and the hand at %v: %v, %v", p.Layer("Upper").Current(), hand.Col(3), p.Err(), err)
	}
}

func TestARecipeMayHaveOnlyLayers(t *testing.T) {
	workspace(t)
	const text = "model = \"squire.glb\"\nclips = [\"idle\"]\n%mode\n[[graph.layer]]\nname = \"Upper\"\njoints = [\"%joint\"]\n"
	write(t, "r.toml", strings.NewReplacer("%mode", "", "%joint", "chest").Replace(text))
	succeed(t, "bake", "r.toml")
	if got := succeed(t, "inspect", "squire.vat", "--mermaid"); !strings.Contains(got, "Layer Upper") {
		t.Errorf("got\n%s", got)
	}
	write(t, "r.toml", strings.NewReplacer("%mode", "", "%joint", "chets").Replace(text))
	refuse(t, `r.toml:6: graph: layer "Upper": no joint "chets" (did you mean "chest"?)`, "bake", "r.toml")
	write(t, "r.toml", strings.NewReplacer("%mode", `mode = "vertex"`, "%joint", "chest").Replace(text))
	refuse(t, `--mode bone`, "bake", "r.toml")
}
