// Package game is the dungeon: its world, and the view that draws it.
package game

import (
	"errors"
	"math"
	"time"

	"github.com/ebitenvat/vat/ebitenvat"
)

// Game runs the world in time with the clock, under the player's control.
type Game struct {
	*view
	last time.Time // of the last Update
	owed float64   // seconds that the world is behind the clock
}

// New takes the number of monsters, and the renderer's budget or 0 to suit the device.
func New(monsters int, budget float64) (*Game, error) {
	w, err := newWorld(monsters)
	if err != nil {
		return nil, err
	}
	v, err := newView(w, budget)
	return &Game{view: v}, err
}

// Update implements ebiten.Game.
func (g *Game) Update() error {
	now := time.Now()
	g.owed += min(now.Sub(g.last).Seconds(), 0.1) // below ten frames a second, the game slows down
	g.last = now
	orders := readOrders(g.camera())
	for range int(math.Round(g.owed / tick)) {
		g.world.step(orders)
		g.owed -= tick
	}
	return g.Err()
}

// Step lets the hero fight by himself for one tick.
func (g *Game) Step() { g.world.step(g.world.autopilot()) }

// Layout implements ebiten.Game.
func (g *Game) Layout(int, int) (int, int) { return Width, Height }

// Renderer returns the game's renderer.
func (g *Game) Renderer() *ebitenvat.Renderer { return g.renderer }

// Err returns the reason that something was not drawn or played, or nil.
func (g *Game) Err() error { return errors.Join(g.renderer.Err(), g.world.hero.animator.Err()) }
