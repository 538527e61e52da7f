package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/internal/dev/shared"
)

// The test binary doubles as the horde, since a process can run only one game.
const asHorde = "EBITENVAT_TEST_AS_HORDE"

func TestMain(m *testing.M) {
	if os.Getenv(asHorde) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func horde(t *testing.T, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var out, errs bytes.Buffer
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), asHorde+"=1"), &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// shoot runs the horde, checks that it accounts for everyone, and returns its last frame.
func shoot(t *testing.T, n, frames int, args ...string) (report, image.Image) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "frame.png")
	stdout, stderr, status := horde(t, append(args, "-n", strconv.Itoa(n), "-frames", strconv.Itoa(frames), "-screenshot", path)...)
	var r report
	if err := json.Unmarshal([]byte(stdout), &r); err != nil || status != 0 || strings.Count(stdout, "\n") != 1 {
		t.Fatalf("want one line of JSON, got status %d, %v:\n%s%s", status, err, stdout, stderr)
	}
	if r.Frames != frames || r.Characters != n || r.Culled+r.Exact+r.Shared+r.Substituted != n || n > 0 && r.Culled == n {
		t.Errorf("%d characters after %d frames: %s", n, frames, stdout)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return r, img
}

// differences counts the pixels that differ in the middle of two frames, away from the panels.
func differences(a, b image.Image) (n int) {
	size := a.Bounds().Size()
	for y := size.Y / 4; y < size.Y*3/4; y++ {
		for x := size.X / 4; x < size.X*3/4; x++ {
			if a.At(x, y) != b.At(x, y) {
				n++
			}
		}
	}
	return n
}

func TestTheCrowdMoves(t *testing.T) {
	for name, args := range map[string]func(*testing.T) []string{
		"armies": func(*testing.T) []string { return nil },
		"Fox":    func(t *testing.T) []string { return []string{"-model", shared.Path(t, "models/gltf/Fox.glb")} },
	} {
		t.Run(name, func(t *testing.T) {
			_, early := shoot(t, 200, 2, args(t)...)
			_, late := shoot(t, 200, 8, args(t)...)
			if n := differences(early, late); n < 2000 {
				t.Errorf("only %d pixels changed in six frames", n)
			}
		})
	}
}

func TestOneSoldierStandsOutFromAnEmptyField(t *testing.T) {
	_, empty := shoot(t, 0, 1, "-model", "../assets/squire.vat")
	r, one := shoot(t, 1, 1, "-exact", "-model", "../assets/squire.vat")
	// He is 32 pixels tall, and has a shadow.
	if n := differences(empty, one); n < 200 || n > 1500 || r.Exact != 1 {
		t.Errorf("he covers %d pixels, and %d are exact", n, r.Exact)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for args, want := range map[string]string{
		"-n -1":              "-n is -1",
		"-n 2000000000":      "from 0 to",
		"-n many":            `"many"`,
		"-frames -2":         "-frames is -2",
		"-zoom 0":            "-zoom is 0",
		"-budget NaN":        "-budget is NaN",
		"-speed 2":           "-speed",
		"knight.glb":         "-model",
		"-model missing.glb": "missing.glb",
		"-model missing.vat": "missing.vat",
		"-model main.go":     "main.go",
		"-n 0 -frames 1 -screenshot missing/a.png": "a.png",
	} {
		stdout, stderr, status := horde(t, strings.Fields(args)...)
		if status != 1 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: want status 1 and %q, got %d:\n%s%s", args, want, status, stdout, stderr)
		}
	}
}
