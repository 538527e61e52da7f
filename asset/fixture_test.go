package asset

import (
	"os"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/baked/bakedtest"
)

// version1 returns what the files testdata/v1-*.vat hold. They were written by
// the first release, and must never be written again.
func version1() map[string]*baked.Data {
	files := map[string]*baked.Data{
		"v1-vertex.vat": bakedtest.Model(baked.VertexMode, baked.Half, baked.PackedNormals),
		"v1-bone.vat":   bakedtest.Model(baked.BoneMode, baked.Float, baked.SeparateNormals),
	}
	d := files["v1-vertex.vat"]
	d.Clips[0].RootMotion = []mgl32.Vec3{{}, {0, 0, 1}, {0, 0.5, 2}}
	d.Vertices[1].Color, d.Vertices[1].UV[1] = [4]uint8{1, 2, 3, 4}, mgl32.Vec2{5, 6}
	d.Boxes[0].Radius = 200
	m := &d.Materials[0]
	m.Shading, m.BaseColor, m.Emission, m.Team = baked.Phong, mgl32.Vec4{0.1, 0.2, 0.3, 0.4}, mgl32.Vec3{1, 2, 3}, true
	m.Metallic, m.Roughness, m.NormalScale, m.OcclusionStrength, m.AlphaCutoff = 0.5, 0.6, 0.7, 0.8, 0.9
	m.Maps[baked.OcclusionMap] = baked.Map{UVSet: 1, Transform: [6]float32{1, 2, 3, 4, 5, 6}, WrapU: baked.Clamp, WrapV: baked.Mirror, Nearest: true}
	d.Graph.Parameters = append(d.Graph.Parameters, graph.Parameter{Name: "x", Type: graph.Float, Default: 0.5})
	d.Graph.States[1] = graph.StateDefinition{
		Name: "Turn", Blend: []string{"x"}, Speed: new(2.0), SpeedParameter: "x", Loop: new(false),
		Motions: []graph.Motion{
			{Clip: "Turn", At: []float64{0}},
			{At: []float64{1}, Motions: []graph.Motion{{Clip: "Slide"}, {Clip: "Mirror", Weight: "x"}}},
		},
	}
	d.Graph.Transitions = append(d.Graph.Transitions,
		graph.Transition{From: "Turn", To: "Slide", ExitTime: 0.9, Duration: 0.1, Offset: 0.5, Interruptible: true})
	return files
}

func TestFilesOfVersion1Open(t *testing.T) {
	for name, want := range version1() {
		a, err := Load(os.DirFS("testdata"), name, nil)
		if err != nil {
			t.Fatal(err)
		}
		pose := graph.ClipPose(bakedtest.Turn, 1)
		mesh, err := a.NewMesh(0)
		if err != nil || mesh.Deform(&pose) != nil {
			t.Fatal(err)
		}
		hand, err := a.Sockets().Model("hand", &pose)
		// Vertex 3 is at (1, 1, 1) with the normal (0.6, 0, 0.8), turned by a radian.
		for _, pair := range [][2]mgl32.Vec3{
			{mesh.Positions[3], {1.3818, 1, -0.3012}}, {mesh.Normals[3], {0.9974, 0, -0.0726}}, {hand.Col(0).Vec3(), {0.5403, 0, -0.8415}},
		} {
			if !(pair[0].Sub(pair[1]).Len() < 5e-3) || err != nil {
				t.Errorf("%s: got %v, want %v: %v", name, pair[0], pair[1], err)
			}
		}
		got := *a.data()
		if got.Boxes[0].Radius != want.Boxes[0].Radius {
			t.Errorf("%s: the first box is %v", name, got.Boxes[0])
		}
		// The last bits of these depend on the processor.
		got.Texels, got.Sockets, got.Boxes = want.Texels, want.Sockets, want.Boxes
		for i := range got.Vertices {
			want.Vertices[i].Basis = got.Vertices[i].Basis
		}
		if !reflect.DeepEqual(&got, want) || a.Info().Max[0] < 9 || a.Info().Max[0] > 9.2 {
			t.Errorf("%s: got %+v\nwant %+v", name, got, want)
		}
	}
}
