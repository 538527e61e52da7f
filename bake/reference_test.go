package bake

import (
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/dev/shared"
	"github.com/ebitenvat/vat/internal/lists"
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
		Clips:     lists.Map(d.Clips, func(c graph.Clip) shared.Clip { return shared.Clip{Name: c.Name, Duration: c.Duration} }),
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

func TestEveryModelMatchesItsReferenceAsItIs(t *testing.T) {
	eachSharedModel(t, func(t *testing.T, name string, m *Model) {
		reference := shared.LoadReference(t, name)
		clips := lists.Map(m.Info().Clips, func(c ClipInfo) Clip { return Clip{Source: c.Name} })
		for i, c := range reference.Clips {
			if len(c.Samples) == 0 {
				clips[i].Rate = 1 // only its name and its length are checked
			}
		}
		d, _ := mustBake(t, m, &Options{
			AsIs: true, Rate: 30, Clips: clips, NoLODs: true, Materials: MaterialOptions{Off: true},
			Sockets: lists.Map(reference.NodeNames(), func(node string) Socket { return Socket{Node: node} }),
		})
		reference.Check(t, subjectOf(d), 4e-3)
	})
}

func eachSharedModel(t *testing.T, test func(t *testing.T, name string, m *Model)) {
	t.Parallel()
	for _, path := range shared.Models(t, "*") {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, name, openShared(t, filepath.Base(filepath.Dir(path))+"/"+name))
		})
	}
}

func TestEveryModelIsRightWithNoOptions(t *testing.T) {
	eachSharedModel(t, func(t *testing.T, name string, m *Model) {
		d, r := mustBake(t, m, nil)
		_, idles := r.ClipFor(RoleIdle)
		for _, c := range r.Clips {
			word := strings.ToLower(c.Name)
			if c.Error-c.FrameError > 0.005*r.Size && c.Rate < 120 {
				t.Errorf("%s is off by %.2g of the size at %g frames a second", c.Name, c.Error/r.Size, c.Rate)
			}
			if c.Name == r.DefaultClip && idles && c.Role != RoleIdle || strings.Contains(word, "death") && c.Loop && !c.Still ||
				strings.HasSuffix(word, "walk") && !(c.Loop && c.Speed > 0) {
				t.Errorf("%q plays by default, and there is %+v", r.DefaultClip, c)
			}
		}
		if r.Scale != 1 || r.Yaw != 0 || strings.Contains(name, "sausage") && d.Skeleton == nil {
			t.Errorf("its scale is %g and its yaw %g, with the warnings %q", r.Scale, r.Yaw, r.Warnings)
		}
		if most := map[string]int64{"KayKit_Knight.glb": 16 << 20, "Frog.fbx": 2 << 20}[name]; most > 0 && (r.GPUBytes >= most || len(r.LODs) < 3 || r.Mode != ModeBone) {
			t.Errorf("it takes %d bytes on the GPU in %s mode, with LODs %v", r.GPUBytes, r.Mode, r.LODs)
		}
	})
}

func TestFloatMatchesTheFoxInBothModes(t *testing.T) {
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		d, _ := mustBake(t, openShared(t, "gltf/Fox.glb"), &Options{Mode: mode, Rate: 30, Precision: PrecisionFloat})
		shared.LoadReference(t, "Fox.glb").Check(t, subjectOf(d), 1e-4)
	}
}

func TestSkeletonSkinsTheFoxsOwnVertices(t *testing.T) {
	m, reference := openShared(t, "gltf/Fox.glb"), shared.LoadReference(t, "Fox.glb")
	s, err := m.Skeleton(t.Context(), &Options{Rate: 30})
	if err != nil {
		t.Fatal(err)
	}
	if len(s.Bones) != reference.Joints {
		t.Errorf("%d bones, want %d", len(s.Bones), reference.Joints)
	}
	mesh := m.scene.Parts[0].Mesh
	reference.Check(t, shared.Subject{
		Triangles: len(mesh.Triangles),
		Clips:     lists.Map(s.Clips, func(c SkeletonClip) shared.Clip { return shared.Clip{Name: c.Name, Duration: c.Duration} }),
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
	d, _ := mustBake(t, m, &Options{AsIs: true, Clips: lists.Map(m.Info().Clips[3:], func(c ClipInfo) Clip { return Clip{Source: c.Name} })})
	reference, subject := shared.LoadReference(t, "maya_game_sausage_6100_ascii_combined.fbx"), subjectOf(d)
	for i := range subject.Clips {
		subject.Clips[i].Name = reference.Clips[i].Name
	}
	reference.Check(t, subject, 4e-3)
}
