package ebitenvat_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// lockstep is the game that the tests run in. They have a goroutine of their
// own, which runs only while Update waits for it.
type lockstep struct {
	resume chan struct{} // Update lets the tests go on
	pause  chan struct{} // the tests want the frame to end; closed after the last one
	drawn  bool          // whether a frame has ended since the tests paused
	over   bool
}

var game = lockstep{resume: make(chan struct{}), pause: make(chan struct{}), drawn: true}

func (g *lockstep) Update() error {
	// A browser may call Update again after Termination.
	if g.drawn && !g.over {
		g.drawn = false
		g.resume <- struct{}{}
		_, paused := <-g.pause
		g.over = !paused
	}
	if g.over {
		return ebiten.Termination
	}
	return nil
}

func (g *lockstep) Draw(*ebiten.Image) { g.drawn = true }

func (*lockstep) Layout(int, int) (int, int) { return 16, 16 }

// nextFrame ends the frame, so that the engine flushes its commands and
// recycles its buffers, and returns inside the next tick's Update.
func nextFrame() {
	tps := ebiten.TPS()
	ebiten.SetTPS(ebiten.SyncWithFPS) // so that the next tick is not waited for
	game.pause <- struct{}{}
	<-game.resume
	ebiten.SetTPS(tps)
}

func TestMain(m *testing.M) {
	code := 1
	go func() {
		<-game.resume
		code = m.Run()
		close(game.pause)
	}()
	ebiten.SetVsyncEnabled(false)
	ebiten.SetWindowSize(16, 16)
	if err := ebiten.RunGame(&game); err != nil {
		fmt.Fprintf(os.Stderr, "the pixel tests need a display, which scripts/test provides: %v\n", err)
		os.Exit(1)
	}
	os.Exit(code)
}

func TestNextFrameReturnsInTheNextTick(t *testing.T) {
	tick, tps := ebiten.Tick(), ebiten.TPS()
	nextFrame()
	nextFrame()
	if got := ebiten.Tick() - tick; got != 2 || ebiten.TPS() != tps {
		t.Errorf("two frames took %d ticks and left %d ticks a second, want 2 and %d", got, ebiten.TPS(), tps)
	}
}
