// Duel is a small fighting game against the computer. It shows springs, hits on
// limbs, cancel windows, turning root motion, a ragdoll and rewinding.
//
//	go run ./examples/duel
//	go run ./examples/duel -screenshot duel.png
package main

import (
	"errors"
	"flag"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebitenvat/vat/ebitenvat"
	_ "github.com/ebitenvat/vat/ebitenvat/precompiled" // so that Windows need not compile the shaders
	"github.com/ebitenvat/vat/examples/assets"
	"github.com/ebitenvat/vat/examples/internal/screenshot"
)

type game struct {
	start, match match
	history      history
	view         *view
}

func (g *game) Update() error {
	pressed := inpututil.IsKeyJustPressed
	g.view.hitboxes = g.view.hitboxes != pressed(ebiten.KeyH)
	switch held := inpututil.KeyPressDuration(ebiten.KeyR); {
	case pressed(ebiten.KeyEnter):
		g.match.copyFrom(&g.start)
		g.history.count = 0
	case held%rewindTicks == 1:
		g.history.rewind(&g.match)
	case held == 0:
		in := input{attack: pressed(ebiten.KeySpace), leap: pressed(ebiten.KeyUp)}
		if ebiten.IsKeyPressed(ebiten.KeyLeft) {
			in.move--
		}
		if ebiten.IsKeyPressed(ebiten.KeyRight) {
			in.move++
		}
		g.history.save(&g.match)
		g.match.step([2]input{in, g.match.computer(1)})
	}
	return g.err()
}

func (g *game) err() error {
	return errors.Join(g.match.fighters[0].err(), g.match.fighters[1].err(), g.view.renderer.Err())
}

func (g *game) Draw(screen *ebiten.Image) { g.view.draw(screen, &g.match) }

func (g *game) Layout(int, int) (int, int) { return width, height }

func main() {
	log.SetFlags(0)
	log.SetPrefix("duel: ")
	hitboxes := flag.Bool("hitboxes", false, "start with the hitboxes shown")
	path := flag.String("screenshot", "", "let the computer play both sides, save a PNG or JPEG `file`, and exit")
	ticks := flag.Uint("ticks", 125, "how `many` ticks it plays before the screenshot")
	if flag.Parse(); flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; -help lists the flags", flag.Arg(0))
	}
	if err := run(*hitboxes, *path, *ticks); err != nil {
		log.Fatal(err)
	}
}

func run(hitboxes bool, path string, ticks uint) error {
	model, err := ebitenvat.Load(assets.FS, "duelist.vat")
	if err != nil {
		return err
	}
	g := new(game)
	if g.start, err = newMatch(model); err != nil {
		return err
	}
	var budget float64
	if path != "" {
		budget = 1000 // enough to render everything at once, on any device
	}
	if g.view, err = newView(budget); err != nil {
		return err
	}
	g.match.copyFrom(&g.start)
	g.view.hitboxes = hitboxes
	ebiten.SetWindowTitle("ebitenvat: the duel")
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if path == "" {
		return ebiten.RunGame(g)
	}
	for range ticks {
		g.match.step([2]input{g.match.computer(0), g.match.computer(1)})
	}
	return screenshot.Take(path, width, height, 1, func(canvas *ebiten.Image) error {
		g.Draw(canvas)
		return g.err()
	})
}
