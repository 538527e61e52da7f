package main

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebitenvat/vat/examples/internal/screenshot"
)

// photoBudget is fixed, so that a screenshot is the same on a slow device as on a fast one.
const photoBudget = 6

// photographer draws a number of frames, a tick apart, and saves the last.
type photographer struct {
	world  *world
	view   *view
	canvas *ebiten.Image
	frames int // that are left
	path   string
}

func photograph(w *world, ticks, frames int, path string) error {
	v, err := newView(w, photoBudget)
	if err != nil {
		return err
	}
	for range ticks - frames {
		w.step(w.autopilot())
	}
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(&photographer{w, v, ebiten.NewImage(width, height), frames, path})
}

func (p *photographer) Update() error {
	if p.frames == 0 {
		return ebiten.Termination
	}
	p.world.step(p.world.autopilot())
	p.view.draw(p.canvas)
	if p.frames--; p.frames > 0 || p.view.err() != nil {
		return p.view.err()
	}
	return screenshot.Save(p.canvas, p.path)
}

func (p *photographer) Draw(screen *ebiten.Image) { screen.DrawImage(p.canvas, nil) }

func (p *photographer) Layout(int, int) (int, int) { return width, height }
