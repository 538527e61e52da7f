package asset

import (
	"os"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/baked/bakedtest"
	"github.com/ebitenvat/vat/internal/pose"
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

// version2 returns what testdata/v2-skeleton.vat holds: something in each section
// that version 2 added. That file must never be written again either.
func version2() *baked.Data {
	d := model()
	rest := pose.Transform{Rotation: [4]float32{3: 1}, Scale: [3]float32{1, 1, 1}}
	bind := [12]float32{0: 1, 4: 1, 8: 1}
	s := &pose.Skeleton{
		Joints: []pose.Joint{
			{Name: "root", Parent: -1, Rest: rest},
			{Name: "arm", Rest: rest, Moves: pose.AllChannels},
		},
		Bones:   []pose.Bone{{Bind: bind}, {Joint: 1, Bind: bind}},
		Sockets: []pose.Socket{{Name: "hand", Bone: pose.Bone{Joint: 1, Bind: bind}}},
		Morphs:  []pose.Morph{{Name: "bulge", Joint: 1, Moves: true}},
		Offsets: []pose.Offset{{Last: true, By: [3]int16{0, -256, 0}}}, OffsetUnit: 1.0 / 256,
		Strays: make([]float32, len(d.Frames)),
	}
	layout := s.Layout()
	for clip, c := range d.Clips {
		for k := range c.Frames() {
			frame, seconds := make([]byte, 4*layout.Texels), float32(min(float64(k)/c.Rate, c.Duration))
			key := rest
			switch clip {
			case bakedtest.Slide:
				key.Translation[0] = 8 * seconds
				layout.PutWeight(frame, 0, seconds)
			case bakedtest.Turn:
				q := mgl32.QuatRotate(seconds, mgl32.Vec3{0, 1, 0})
				key.Rotation = q.V.Vec4(q.W)
			default:
				key.Scale[0] = -2
			}
			layout.Put(frame, 1, &key)
			s.Keys = append(s.Keys, frame...)
		}
	}
	d.Skeleton, d.Texels, d.Points[3].Morphs = s, s.Keys, 1
	d.Points[2].Bones = [baked.Influences]uint16{4: 1}
	d.Points[2].Weights = [baked.Influences]uint16{13107, 13107, 13107, 13107, 13107}
	d.Stance = baked.Stance{Size: 2, Yaw: 0.5, Axes: mgl32.Ident3()}
	d.Materials[0].Blended, d.Materials[0].SpecularStrength, d.Materials[0].Maps[baked.TeamMap].Texture = true, 0.5, 0
	d.Skins = []baked.Skin{{Name: "red", Maps: []baked.SkinMap{{}}}}
	d.Clips[bakedtest.Slide].Steps, d.Clips[bakedtest.Mirror].Empty = []float32{0.9}, true
	d.Graph.Layers = []graph.LayerDefinition{{
		Name: "Arm", Joints: []string{"arm"}, Default: "None", Additive: true,
		States:      []graph.StateDefinition{{Name: "None"}, {Name: "Turn", Clip: "Turn"}},
		Transitions: []graph.Transition{{From: "None", To: "Turn", When: []string{"turn"}}},
	}}
	return d
}

func TestAFileOfVersion2Opens(t *testing.T) {
	a, err := Load(os.DirFS("testdata"), "v2-skeleton.vat", nil)
	if err != nil {
		t.Fatal(err)
	}
	var blended graph.Pose
	player := graph.NewPlayer(a.Graph())
	player.Layer("Arm").Play("Turn", nil)
	player.Advance(0.25)
	player.Pose(&blended)
	mesh, err := a.NewMesh(0)
	if err != nil || mesh.Deform(&blended) != nil {
		t.Fatal(err)
	}
	hand, err := a.Sockets().Model("hand", &blended)
	// The arm has slid by 2 and turned by 0.25, and the morph target has lowered vertex 3 by 0.25.
	arm := mgl32.Translate3D(2, 0, 0).Mul4(mgl32.HomogRotate3DY(0.25))
	follow := func(v mgl32.Vec3) mgl32.Vec3 { return mgl32.TransformCoordinate(v, arm) }
	for _, pair := range [][2]mgl32.Vec3{
		{mesh.Positions[3], follow(mgl32.Vec3{1, 0.75, 1})},
		{mesh.Positions[2], bakedtest.Rest[2].Mul(0.8).Add(follow(bakedtest.Rest[2]).Mul(0.2))},
		{hand.Col(0).Vec3(), arm.Col(0).Vec3()},
	} {
		if !(pair[0].Sub(pair[1]).Len() < 1e-3) || err != nil {
			t.Errorf("got %v, want %v: %v", pair[0], pair[1], err)
		}
	}
	got, want := *a.data(), version2()
	// The last bits of these depend on the processor.
	want.Sockets, want.Boxes, want.Vertices = got.Sockets, got.Boxes, got.Vertices
	if !reflect.DeepEqual(&got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

// version3 returns what testdata/v3-body.vat holds: a value in each field that
// version 3 added. That file must never be written again either.
func version3() *baked.Data {
	d := version2()
	slide := &d.Clips[bakedtest.Slide]
	slide.Default, slide.Speed, slide.Events = true, 1.5, []graph.Event{{Name: "strike", Time: 0.25, Duration: 0.5}}
	slide.RootMotion, slide.RootRotation = []mgl32.Vec3{{}, {0, 0, 1}, {0.5, 0, 2}}, []float32{0, 0.25, 0.5}
	d.Clips[bakedtest.Turn].UnkeyedMorphs = []string{"bulge"}
	d.Graph.Parameters[0].Expires = 0.2
	d.Graph.Parameters = append(d.Graph.Parameters, graph.Parameter{Name: "pace", Type: graph.Float, ZeroDefault: true})
	d.Graph.States[1].Tags = []string{"busy"}
	d.Graph.Layers[0].ReferenceClip = "Slide"
	d.Graph.Layers = append(d.Graph.Layers, graph.LayerDefinition{Name: "Aim", ModelSpace: true}, graph.LayerDefinition{Name: "Lean", Additive: true, ReferenceRest: true})
	d.Skeleton.Capsules = []pose.Capsule{{To: [3]float32{0, 1, 0}, Radius: 0.25}, {Joint: 1, From: [3]float32{1, 0, 0}, Radius: 0.5, SpringsOnly: true}}
	d.Skeleton.Springs = []pose.Spring{{Joint: 1, Tail: [3]float32{1, 0, 0}, Stiffness: 2, Damping: 3, Gravity: [3]float32{0, -4, 0}, Radius: 0.125, Colliders: []uint16{0}}}
	return d
}

func TestAFileOfVersion3Opens(t *testing.T) {
	a, err := Load(os.DirFS("testdata"), "v3-body.vat", nil)
	if err != nil {
		t.Fatal(err)
	}
	got, want := a.data(), version3()
	// The last bits of these depend on the processor.
	want.Sockets, want.Boxes, want.Vertices = got.Sockets, got.Boxes, got.Vertices
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestOlderFilesAreSavedWhole(t *testing.T) {
	for _, name := range []string{"v1-vertex.vat", "v1-bone.vat", "v2-skeleton.vat"} {
		old, err := Load(os.DirFS("testdata"), name, nil)
		if err != nil {
			t.Fatal(err)
		}
		saved, err := load(pack(t, encodeSections(old.data())), nil)
		if err != nil || !reflect.DeepEqual(saved.data(), old.data()) {
			t.Errorf("%s changes when it is saved: %v", name, err)
		}
	}
}
