package main

import (
	"bytes"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestCommittedModelsAreCurrent(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("fused multiply-adds may change the last bits")
	}
	dir := t.TempDir()
	if err := writeAll(dir); err != nil {
		t.Fatal(err)
	}
	models, _ := fs.Glob(os.DirFS(dir), "*.glb")
	more, _ := fs.Glob(os.DirFS(dir), "*/*")
	if len(models) == 0 || len(more) == 0 {
		t.Fatalf("it wrote only %v and %v", models, more)
	}
	for _, name := range append(models, more...) {
		made, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		committed, err := os.ReadFile(filepath.Join("..", name))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(made, committed) {
			t.Errorf("%s is stale: go run ./testdata/generator", name)
		}
	}
}

func TestLoopsHaveNoSeam(t *testing.T) {
	for _, m := range motions() {
		if m.name == "death" {
			continue
		}
		first, last := m.pose(0).solve(), m.pose(1-1e-9).solve()
		for j := range jointCount {
			if gap := first[j].apply(vec{1, 1, 1}).Sub(last[j].apply(vec{1, 1, 1})).Len(); gap > 1e-4 {
				t.Errorf("%s: %s jumps by %g", m.name, skeleton[j].name, gap)
			}
		}
	}
}

func TestPlantedFeetMoveWithTheGround(t *testing.T) {
	for _, c := range []struct {
		gait gait
		pose func(float64) pose
	}{{walkGait, walk}, {runGait, run}} {
		const steps = 20
		step := c.gait.planted / steps
		want := vec{0, 0, -c.gait.speed * step * float64(c.gait.frames) / frameRate}
		for i := range steps - 1 {
			contact := vec{0, -0.1, -0.086} // the heel, and later the toe
			if i >= steps/2 {
				contact[2] = 0.175
			}
			from := c.pose(float64(i) * step).solve()[footL].apply(contact)
			to := c.pose(float64(i+1) * step).solve()[footL].apply(contact)
			if slip := to.Sub(from).Sub(want).Len(); slip > 0.003 || math.Abs(from[1]) > 0.005 {
				t.Errorf("at %g m/s, step %d: the foot slips %.4f m at a height of %.4f m", c.gait.speed, i, slip, from[1])
			}
		}
	}
}
