package main

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// game runs the world in time with the clock, under the player's control.
type game struct {
	world *world
	view  *view
	last  time.Time // of the last Update
	owed  float64   // seconds that the world is behind the clock
}

func play(w *world) error {
	v, err := newView(w, 0)
	if err != nil {
		return err
	}
	// At a fixed rate, the engine would make a slow frame slower still by catching up.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(&game{world: w, view: v})
}

func (g *game) Update() error {
	now := time.Now()
	g.owed += min(now.Sub(g.last).Seconds(), 0.1) // below ten frames a second, the game slows down
	g.last = now
	orders := readOrders(g.view.camera())
	for range int(math.Round(g.owed / tick)) {
		g.world.step(orders)
		g.owed -= tick
	}
	return g.view.err()
}

func (g *game) Draw(screen *ebiten.Image) { g.view.draw(screen) }

func (g *game) Layout(int, int) (int, int) { return width, height }
