package main

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/examples/dungeon/game"
)

// The test binary doubles as the game, since a process can run only one.
const asDungeon = "EBITENVAT_TEST_AS_DUNGEON"

func TestMain(m *testing.M) {
	if os.Getenv(asDungeon) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func dungeon(t *testing.T, args ...string) (string, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), must(os.Executable()), args...)
	cmd.Env = append(os.Environ(), asDungeon+"=1")
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// count returns how many pixels of a rectangle have a color of some kind.
func count(img image.Image, r image.Rectangle, is func(r, g, b int) bool) (n int) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if c := color.RGBAModel.Convert(img.At(x, y)).(color.RGBA); is(int(c.R), int(c.G), int(c.B)) {
				n++
			}
		}
	}
	return n
}

func TestAScreenshotShowsTheHeroGoblinsAndFires(t *testing.T) {
	path := filepath.Join(t.TempDir(), "frame.png")
	if out, err := dungeon(t, "-screenshot", path, "-ticks", "60", "-frames", "2"); err != nil || out != "" {
		t.Fatalf("%v: %s", err, out)
	}
	img := must(png.Decode(strings.NewReader(string(must(os.ReadFile(path))))))
	middle := image.Rect(game.Width/2-60, game.Height/2-60, game.Width/2+60, game.Height/2+60)
	for what, n := range map[string]int{
		"the hero's blue": count(img, middle, func(r, g, b int) bool { return b > 150 && b > 3*r && b > g }),
		"goblins' green":  count(img, img.Bounds(), func(r, g, b int) bool { return g > r && g > 2*b }),
		"flames' yellow":  count(img, img.Bounds(), func(r, g, b int) bool { return r == 255 && g > 200 && b < 130 }),
	} {
		if n < 150 {
			t.Errorf("only %d pixels are in %s", n, what)
		}
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for args, want := range map[string]string{
		"-n -1": "-n is -1", "-n 1000000": "from 0 to", "-frames 0": "-frames is 0", "-ticks 5 -frames 6": "which is 5", "now": `"now"`,
	} {
		if out, err := dungeon(t, strings.Fields(args)...); err == nil || !strings.Contains(out, want) {
			t.Errorf("%s: want %q, got %v: %s", args, want, err, out)
		}
	}
}
