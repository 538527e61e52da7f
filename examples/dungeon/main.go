// Dungeon is a small action game: one hero against a thousand monsters, among
// walls and torches.
//
//	go run ./examples/dungeon
//	go run ./examples/dungeon -screenshot dungeon.png
package main

import (
	"flag"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	_ "github.com/ebitenvat/vat/ebitenvat/precompiled" // so that Windows need not compile the shaders
	"github.com/ebitenvat/vat/examples/dungeon/game"
	"github.com/ebitenvat/vat/examples/internal/screenshot"
)

const maxMonsters = 3000 // more would not fit between the walls

func main() {
	log.SetFlags(0)
	log.SetPrefix("dungeon: ")
	count := flag.Int("n", 1000, "the `number` of monsters")
	path := flag.String("screenshot", "", "let the hero fight by himself, save a PNG or JPEG `file`, and exit")
	ticks := flag.Int("ticks", 288, "how `many` ticks he fights before the screenshot")
	frames := flag.Int("frames", 12, "how `many` of the last ticks are drawn")
	flag.Parse()
	switch {
	case flag.NArg() > 0:
		log.Fatalf("unexpected argument %q; -help lists the flags", flag.Arg(0))
	case *count < 0 || *count > maxMonsters:
		log.Fatalf("-n is %d, but must be from 0 to %d", *count, maxMonsters)
	case *frames < 1 || *frames > *ticks:
		log.Fatalf("-frames is %d, but must be from 1 to -ticks, which is %d", *frames, *ticks)
	}

	ebiten.SetWindowTitle("ebitenvat: the dungeon")
	ebiten.SetWindowSize(game.Width, game.Height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	// At a fixed rate, the engine would make a slow frame slower still by catching up.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false) // the floor overwrites it
	var err error
	if *path != "" {
		err = photograph(*count, *ticks, *frames, *path)
	} else {
		err = play(*count)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func play(monsters int) error {
	g, err := game.New(monsters, 0)
	if err != nil {
		return err
	}
	return ebiten.RunGame(g)
}

func photograph(monsters, ticks, frames int, path string) error {
	const budget = 6 // fixed, so that a screenshot is the same on a slow device as on a fast one
	g, err := game.New(monsters, budget)
	if err != nil {
		return err
	}
	for range ticks - frames {
		g.Step()
	}
	return screenshot.Take(path, game.Width, game.Height, frames, func(canvas *ebiten.Image) error {
		g.Step()
		g.Draw(canvas)
		return g.Err()
	})
}
