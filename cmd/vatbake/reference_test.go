package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/internal/dev/shared"
)

type posed struct {
	Positions []mgl64.Vec3
	Sockets   map[string]mgl64.Mat4
}

func checkReference(t *testing.T, model string, tolerance float64, flags ...string) {
	reference, out := shared.LoadReference(t, model), filepath.Join(t.TempDir(), "out.vat")
	for _, node := range reference.NodeNames() {
		flags = append(flags, "--socket", node)
	}
	succeed(t, append([]string{"bake", model, "--as-is", "-o", out}, flags...)...)
	s := summarize(t, "inspect", out)
	reference.Check(t, shared.Subject{
		Triangles: s.Triangles,
		Clips:     convert(s.Clips, func(c clipSummary) shared.Clip { return shared.Clip{Name: c.Name, Duration: c.Duration} }),
		Pose: func(clip int, seconds float64) shared.Pose {
			p := decode[posed](t, succeed(t, "pose", out, "--clip", fmt.Sprint(clip), "--time", fmt.Sprint(seconds), "--json"))
			return shared.Pose{Positions: p.Positions, Nodes: p.Sockets}
		},
	}, tolerance)
}

func TestEveryModelMatchesItsReference(t *testing.T) {
	for _, model := range shared.Models(t, "*") {
		t.Run(filepath.Base(model), func(t *testing.T) {
			t.Parallel()
			checkReference(t, model, 4e-3)
		})
	}
}

func TestFloatFoxMatchesCloselyInBothModes(t *testing.T) {
	for _, mode := range []string{"vertex", "bone"} {
		checkReference(t, shared.Path(t, "models/gltf/Fox.glb"), 1e-4, "--precision", "float", "--mode", mode, "--max-size", "128", "--max-pages", "99")
	}
}
