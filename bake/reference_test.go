package bake

import (
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/shared"
)

func openShared(tb testing.TB, name string) *Model {
	tb.Helper()
	m, err := Open(shared.Path(tb, "models/"+name), nil)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func mustBake(tb testing.TB, m *Model, options *Options) (*baked.Data, *Report) {
	tb.Helper()
	a, report, err := m.Bake(tb.Context(), options)
	if err != nil {
		tb.Fatal(err)
	}
	return (*baked.Handle)(a).Data(), report
}

// pointsAt decodes a pose as a game would.
func pointsAt(d *baked.Data, clip int, seconds float64) []mgl64.Vec3 {
	pose := graph.ClipPose(clip, seconds)
	return mapped(baked.NewDecoder(d).AppendPositions(nil, &pose), surface.Double)
}

func socketAt(d *baked.Data, socket, clip int, seconds float64) (m mgl64.Mat4) {
	frame, fraction := d.Clips[clip].Locate(seconds)
	for i, x := range d.Sockets[socket].Clips[clip][frame+int(fraction+0.5)] {
		m[i] = float64(x)
	}
	return m
}

func subjectOf(d *baked.Data) shared.Subject {
	return shared.Subject{
		Triangles: len(d.LODs[0].Triangles),
		Clips:     mapped(d.Clips, func(c graph.Clip) shared.Clip { return shared.Clip{Name: c.Name, Duration: c.Duration} }),
		Pose: func(clip int, seconds float64) shared.Pose {
			pose := shared.Pose{Positions: pointsAt(d, clip, seconds)}
			for i, track := range d.Sockets {
				if i == 0 {
					pose.Nodes = map[string]mgl64.Mat4{}
				}
				pose.Nodes[track.Name] = socketAt(d, i, clip, seconds)
			}
			return pose
		},
	}
}

func TestEveryModelMatchesItsReferenceByDefault(t *testing.T) {
	for _, path := range shared.Models(t, "*") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			m, err := Open(path, nil)
			if err != nil {
				t.Fatal(err)
			}
			reference := shared.LoadReference(t, path)
			d, report := mustBake(t, m, &Options{Sockets: mapped(reference.NodeNames(), func(node string) Socket { return Socket{Node: node} })})
			worst := reference.Check(t, subjectOf(d), 4e-3)
			t.Logf("off by %.2g; %s mode, %d points, %d bones, %d groups, %d frames, %d KiB, LODs %v, warnings %q",
				worst, report.Mode, len(d.Points), d.Bones, len(d.Groups), len(d.Frames), report.GPUBytes>>10, report.LODs, report.Warnings)
		})
	}
}
