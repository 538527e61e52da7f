package gpu

import (
	"fmt"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// suite is a game that runs all the tests in its first tick.
type suite struct {
	tests *testing.M
	code  int
}

func (s *suite) Update() error {
	// A browser may call Update again after Termination.
	if s.tests != nil {
		s.code, s.tests = s.tests.Run(), nil
	}
	return ebiten.Termination
}

func (*suite) Draw(*ebiten.Image) {}

func (*suite) Layout(int, int) (int, int) { return 16, 16 }

func TestMain(m *testing.M) {
	s := suite{tests: m}
	ebiten.SetWindowSize(16, 16)
	if err := ebiten.RunGame(&s); err != nil {
		fmt.Fprintf(os.Stderr, "the pixel tests need a display, which scripts/test provides: %v\n", err)
		os.Exit(1)
	}
	os.Exit(s.code)
}
