package main

import (
	"flag"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/examples/internal/screenshot"
	"github.com/ebitenvat/vat/internal/dev/shared"
	"github.com/ebitenvat/vat/recipe"
)

var picture = flag.String("screenshot", "", "save the crowd as this PNG or JPEG `file`")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// block returns the tutorial's first block of code in a language.
func block(language string) string {
	page := strings.ReplaceAll(string(must(os.ReadFile("../../docs/tutorial.md"))), "\r", "")
	_, rest, _ := strings.Cut(page, "```"+language+"\n")
	code, _, _ := strings.Cut(rest, "```")
	return code
}

func TestThePageShowsThisProgram(t *testing.T) {
	_, program, _ := strings.Cut(strings.ReplaceAll(string(must(os.ReadFile("main.go"))), "\r", ""), "\n")
	if block("go") != program {
		t.Error("docs/tutorial.md differs from main.go")
	}
}

// once is a game that calls a function and ends.
type once struct {
	*game
	do func() error
}

func (o once) Update() error {
	if err := o.do(); err != nil {
		return err
	}
	return ebiten.Termination
}

func TestThePagesRecipeGivesACrowd(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string][]byte{
		"knight.glb":  must(os.ReadFile(shared.Path(t, "models/gltf/KayKit_Knight.glb"))),
		"knight.toml": []byte(block("toml")),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	baked, _, err := must(must(recipe.Load(filepath.Join(dir, "knight.toml"))).Models[0].Open(nil)).Bake(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	g, frames := newGame(must(ebitenvat.NewModel(baked))), 3
	if *picture != "" {
		frames = 40 // for the cells to become fine
	}

	err = ebiten.RunGame(once{g, func() error {
		screen := ebiten.NewImage(width, height)
		g.knights[0].animator.SetBool("dead", true)
		for range frames {
			if err := g.Update(); err != nil {
				return err
			}
			g.Draw(screen)
		}
		// The first knight of the last lane is the nearest of all.
		nearest := len(g.knights) - 6*8
		chest := g.knights[nearest].options.Position
		chest[1] = 0.9
		x, y, _ := g.camera.Project(chest, screen.Bounds())
		at := image.Pt(int(x), int(y))
		if id, ok := g.renderer.Pick(at.X, at.Y); !ok || id != nearest || screen.At(at.X, at.Y) == screen.At(0, 0) {
			t.Errorf("at %v is knight %d, %v, in %v; want knight %d", at, id, ok, screen.At(at.X, at.Y), nearest)
		}
		if *picture == "" {
			return nil
		}
		return screenshot.Save(screen, *picture)
	}})
	if err != nil || len(g.knights) != 210 || !g.knights[0].animator.InState("Death") {
		t.Errorf("%d knights, the first in state %v: %v", len(g.knights), g.knights[0].animator.Current(), err)
	}
}
