package bake

import (
	"path/filepath"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/dev/shared"
)

// opened keeps the shared models, which never change, for all tests.
var opened sync.Map

func openShared(tb testing.TB, name string) *Model {
	tb.Helper()
	path := shared.Path(tb, "models/"+name)
	open, _ := opened.LoadOrStore(path, sync.OnceValues(func() (*Model, error) { return Open(path, nil) }))
	m, err := open.(func() (*Model, error))()
	if err != nil {
		tb.Fatal(err)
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
			reference.Check(t, subjectOf(d), 4e-3)
			if filepath.Base(path) == "KayKit_Knight.glb" && (report.GPUBytes >= 16<<20 || len(report.LODs) < 3) {
				t.Errorf("it takes %d bytes on the GPU, with LODs %v", report.GPUBytes, report.LODs)
			}
		})
	}
}

func TestFloatMatchesTheFoxInBothModes(t *testing.T) {
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		d, _ := mustBake(t, openShared(t, "gltf/Fox.glb"), &Options{Mode: mode, Precision: PrecisionFloat})
		shared.LoadReference(t, "Fox.glb").Check(t, subjectOf(d), 1e-4)
	}
}

func TestSkeletonSkinsTheFoxsOwnVertices(t *testing.T) {
	m, reference := openShared(t, "gltf/Fox.glb"), shared.LoadReference(t, "Fox.glb")
	s, err := m.Skeleton(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(s.Bones) != reference.Joints {
		t.Errorf("%d bones, want %d", len(s.Bones), reference.Joints)
	}
	mesh := m.scene.Parts[0].Mesh
	reference.Check(t, shared.Subject{
		Triangles: len(mesh.Triangles),
		Clips:     mapped(s.Clips, func(c SkeletonClip) shared.Clip { return shared.Clip{Name: c.Name, Duration: c.Duration} }),
		Pose: func(clip int, seconds float64) shared.Pose {
			row := s.Matrices[(s.Clips[clip].FirstRow+int(30*seconds+0.5))*len(s.Bones):]
			points := make([]mgl64.Vec3, len(mesh.Positions))
			for v, p := range mesh.Positions {
				for _, in := range mesh.InfluencesOf(uint32(v)) {
					points[v] = points[v].Add(surface.Double(row[in.Joint].Mul4x1(p.Vec4(1)).Vec3().Mul(in.Weight)))
				}
			}
			return shared.Pose{Positions: points}
		},
	}, 1e-5)
}

func TestClipsOfAnotherFileMatchItsReference(t *testing.T) {
	m, err := openShared(t, "fbx/maya_game_sausage_7500_ascii_combined.fbx").WithAnimations(openShared(t, "fbx/maya_game_sausage_6100_ascii_combined.fbx"))
	if err != nil {
		t.Fatal(err)
	}
	d, _ := mustBake(t, m, &Options{Clips: mapped(m.Info().Clips[3:], func(c ClipInfo) Clip { return Clip{Source: c.Name} })})
	reference, subject := shared.LoadReference(t, "maya_game_sausage_6100_ascii_combined.fbx"), subjectOf(d)
	for i := range subject.Clips {
		subject.Clips[i].Name = reference.Clips[i].Name
	}
	reference.Check(t, subject, 4e-3)
}
