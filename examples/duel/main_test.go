package main

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// The test binary doubles as the game, since a process can run only one.
const asDuel = "EBITENVAT_TEST_AS_DUEL"

func TestMain(m *testing.M) {
	if os.Getenv(asDuel) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestAScreenshotShowsBothFightersAndTheirHitboxes(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "frame.png")
	cmd := exec.CommandContext(t.Context(), must(os.Executable()), "-hitboxes", "-ticks", "20", "-screenshot", path)
	cmd.Env = append(os.Environ(), asDuel+"=1")
	if out, err := cmd.CombinedOutput(); err != nil || len(out) > 0 {
		t.Fatalf("%v: %s", err, out)
	}
	img := must(png.Decode(bytes.NewReader(must(os.ReadFile(path)))))
	var blue, red, green int
	for y := groundY - pixelsPerMeter; y < groundY; y++ {
		for x := range width {
			switch c := color.RGBAModel.Convert(img.At(x, y)).(color.RGBA); {
			case c.B > 150 && c.B/3 > c.R && x < width/2:
				blue++
			case c.R > 150 && c.R/3 > c.G && x > width/2:
				red++
			case c.G > 200 && c.G/2 > c.R:
				green++
			}
		}
	}
	if blue < 1500 || red < 1500 || green < 300 {
		t.Errorf("%d pixels are blue, %d red and %d green", blue, red, green)
	}
}
