// Horde is a battle of two armies, ten thousand strong.
//
//	go run ./examples/horde
//	go run ./examples/horde -n 2000 -model knight.glb
//
// The game itself is package battle. This command adds flags and the importer.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/ebitenvat"
	_ "github.com/ebitenvat/vat/ebitenvat/precompiled" // so that Windows need not compile the shaders
	"github.com/ebitenvat/vat/examples/horde/battle"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("horde: ")
	if err := run(os.Args[1:]); err != nil && !errors.Is(err, flag.ErrHelp) {
		log.Fatal(err)
	}
}

const minZoom, maxBudget = 0.01, 1000

type settings struct {
	battle.Options
	model, screenshot string
	frames            int
}

func parse(args []string) (*settings, error) {
	var s settings
	flags := flag.NewFlagSet("horde", flag.ContinueOnError)
	flags.IntVar(&s.Count, "n", battle.DefaultCount, "the `number` of characters")
	flags.StringVar(&s.model, "model", "", "a glTF, FBX or .vat `file` to use for both armies")
	exact := flags.Bool("exact", false, "draw every character in its own pose, whatever that costs")
	flags.Float64Var(&s.Zoom, "zoom", 1, "how many `times` the first view is magnified")
	flags.Float64Var(&s.Budget, "budget", 0, "a fixed `amount` of work for each frame; 0 suits the device")
	seed := flags.Int64("seed", 1, "the `number` that decides the battle")
	flags.IntVar(&s.frames, "frames", 0, "draw this `many` frames, a tick apart, then print statistics as JSON and exit")
	flags.StringVar(&s.screenshot, "screenshot", "", "save the last frame as a PNG or JPEG `file`; -frames then defaults to 60")
	flags.SetOutput(io.Discard)

	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		flags.SetOutput(os.Stdout)
		flags.Usage()
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("%w; -help lists the flags", err)
	case flags.NArg() > 0:
		return nil, fmt.Errorf("unexpected argument %q; name a model with -model", flags.Arg(0))
	case s.Count < 0 || s.Count > battle.MaxCount:
		return nil, fmt.Errorf("-n is %d, but must be from 0 to %d", s.Count, battle.MaxCount)
	case !(s.Zoom >= minZoom && s.Zoom <= battle.MaxZoom):
		return nil, fmt.Errorf("-zoom is %g, but must be from %g to %d", s.Zoom, minZoom, battle.MaxZoom)
	case !(s.Budget >= 0 && s.Budget <= maxBudget):
		return nil, fmt.Errorf("-budget is %g, but must be from 0 to %d", s.Budget, maxBudget)
	case s.frames < 0:
		return nil, fmt.Errorf("-frames is %d, but must not be negative", s.frames)
	}
	if *exact {
		s.Quality = ebitenvat.QualityExact
	}
	if s.screenshot != "" && s.frames == 0 {
		s.frames = 60
	}
	s.Seed, s.Repeatable = uint64(*seed), s.frames > 0
	return &s, nil
}

func run(args []string) error {
	s, err := parse(args)
	if err != nil {
		return err
	}
	if s.model != "" {
		if s.Model, err = loadModel(s.model); err != nil {
			return err
		}
	}
	game, err := battle.New(s.Options)
	if err != nil {
		return err
	}
	ebiten.SetWindowTitle("ebitenvat: the horde")
	ebiten.SetWindowSize(1280, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if s.frames > 0 {
		return record(game, s.frames, s.screenshot)
	}
	return ebiten.RunGame(game)
}
