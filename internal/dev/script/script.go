// Package script lets a program that draws read as straight-line code, while
// Ebitengine still begins and ends every frame.
package script

import (
	"cmp"
	"errors"
	"iter"

	"github.com/hajimehoshi/ebiten/v2"
)

// Run opens the window, and calls play inside a game's Update. Its nextFrame returns
// inside the next one. show, unless it is nil, draws the window in between.
func Run(play func(nextFrame func()) error, show func(screen *ebiten.Image)) error {
	g := &game{play: play, show: show, err: errors.New("the window was closed before the end")}
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return cmp.Or(ebiten.RunGame(g), g.err)
}

type game struct {
	play   func(nextFrame func()) error
	show   func(screen *ebiten.Image)
	resume func() (struct{}, bool)
	err    error
}

func (g *game) Update() error {
	if g.resume == nil {
		// A coroutine must be made on the goroutine that resumes it. It is never
		// stopped, since it could not draw its way to the end without a window.
		g.resume, _ = iter.Pull(func(yield func(struct{}) bool) {
			g.err = g.play(func() { yield(struct{}{}) })
		})
	}
	if _, more := g.resume(); !more {
		return ebiten.Termination
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	if g.show != nil {
		g.show(screen)
	}
}

func (*game) Layout(width, height int) (int, int) { return width, height }
