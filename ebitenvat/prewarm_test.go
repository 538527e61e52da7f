package ebitenvat_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat/internal/gpu"
	dungeon "github.com/ebitenvat/vat/examples/dungeon/game"
	"github.com/ebitenvat/vat/examples/horde/battle"
)

// pipeline is what Metal and Direct3D 12 compile at its first use.
type pipeline struct {
	shader string
	blend  ebiten.Blend
}

// pipelinesOf returns those that some drawing uses.
func pipelinesOf(draw func()) map[pipeline]bool {
	used := map[pipeline]bool{}
	gpu.Observe = func(_ *ebiten.Image, shader string, blend ebiten.Blend) { used[pipeline{shader, blend}] = true }
	defer func() { gpu.Observe = nil }()
	draw()
	return used
}

func TestThePrewarmedDungeonMeetsNoNewPipelineAndSwitchesSeldom(t *testing.T) {
	g, screen := must(dungeon.New(300, 1))(t), ebiten.NewImage(dungeon.Width, dungeon.Height)
	defer screen.Deallocate()
	defer g.Renderer().Deallocate()
	warmed := pipelinesOf(func() { g.Prewarm(screen) })
	used := pipelinesOf(func() {
		// Half a second apart, so that blows land, monsters dissolve and the camera moves.
		for frame := range 12 {
			for range 30 {
				g.Step()
			}
			g.Draw(screen)
			if n := g.Renderer().Stats().TargetSwitches; n > 60 || n == 0 {
				t.Errorf("frame %d switches its target %d times", frame, n)
			}
			nextFrame()
		}
	})
	for p := range used {
		if !warmed[p] {
			t.Errorf("%+v is new", p)
		}
	}
	if err := g.Err(); err != nil || len(used) < 20 {
		t.Errorf("the game used %d pipelines, and its error is %v", len(used), err)
	}
}

func TestTheHordeSwitchesSeldom(t *testing.T) {
	defer ebiten.SetTPS(ebiten.TPS())
	g := must(battle.New(battle.Options{Count: battle.DefaultCount, Budget: 1, Repeatable: true}))(t)
	width, height := g.LayoutF(1280, 720)
	screen := ebiten.NewImage(int(width), int(height))
	defer screen.Deallocate()
	for frame := range 8 {
		if err := g.Update(); err != nil {
			t.Fatal(err)
		}
		g.Draw(screen)
		if s := g.Stats(); s.TargetSwitches > 40 || s.CellsRendered == 0 {
			t.Errorf("frame %d renders %d cells, and switches its target %d times", frame, s.CellsRendered, s.TargetSwitches)
		}
		nextFrame()
	}
}
