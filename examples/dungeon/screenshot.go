package main

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/examples/dungeon/game"
	"github.com/ebitenvat/vat/examples/internal/screenshot"
)

// photoBudget is fixed, so that a screenshot is the same on a slow device as on a fast one.
const photoBudget = 6

// photographer draws a number of frames, a tick apart, and saves the last.
type photographer struct {
	*game.Game
	canvas *ebiten.Image
	frames int // that are left
	path   string
}

func photograph(monsters, ticks, frames int, path string) error {
	g, err := game.New(monsters, photoBudget)
	if err != nil {
		return err
	}
	for range ticks - frames {
		g.Step()
	}
	return ebiten.RunGame(&photographer{g, ebiten.NewImage(game.Width, game.Height), frames, path})
}

func (p *photographer) Update() error {
	if p.frames == 0 {
		return ebiten.Termination
	}
	p.Step()
	p.Game.Draw(p.canvas)
	if p.frames--; p.frames > 0 || p.Err() != nil {
		return p.Err()
	}
	return screenshot.Save(p.canvas, p.path)
}

func (p *photographer) Draw(screen *ebiten.Image) { screen.DrawImage(p.canvas, nil) }
