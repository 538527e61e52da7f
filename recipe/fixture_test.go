package recipe

import (
	"bytes"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/preview"
	"github.com/ebitenvat/vat/internal/setting"
)

const squire = "../../testdata/squire.glb"

func firstRelease() []Model {
	both := Model{
		Dir: "testdata", EXR: "out/exr", Rate: 15, Mode: bake.ModeBone, Precision: bake.PrecisionFloat, Normals: bake.NormalsSeparate,
		Profile: bake.ProfileCustom, MaxSize: 1024, MaxPages: 3, AllClips: true, Trim: true, YawDegrees: new(90.0),
		MaxTextureSize: 16, Shading: asset.ShadingPhong,
		MaxBytes: 1e8, MaxNodes: 1000, MaxTriangles: 1e5, MaxDepth: 64, MaxSeconds: 60, MaxTexturePixels: 4e6,
	}
	hat, m := both, both
	hat.Path, hat.Output, hat.LODs, hat.Scale, hat.NoMaterials = "../../testdata/hat.glb", "out/hat.vat", []LOD{{}}, 2, true

	m.Path, m.Output, m.Animations, m.Height = squire, "out/squire.vat", []string{squire}, 2
	m.HideParts, m.DropParts, m.TeamMaterials = []string{"Shield"}, []string{"Cape"}, []string{"Team"}
	m.LODs = []LOD{{Ratio: 0.5}, {Path: squire}}
	m.Sockets = []Socket{{Node: "head"}, {Node: "hand.r", Name: "grip", Offset: [3]float64{0, 0.1, 0}, RotationDegrees: [3]float64{90, 0, 0}}}
	m.Actions = []Action{{Clip{Source: "attack", Name: "Windup"}, 2, 6}}
	m.Clips = []Clip{
		{Source: "idle"},
		{Source: "walk", Name: "Stroll", Loop: bake.LoopSeamless, Rate: 10, RootMotion: bake.RootMotionExtract, RootNode: "hips"},
		{Source: "death", Loop: bake.LoopNever, Events: []Event{{Name: "thud", Time: 0.75}}},
		{Source: "run", Name: "Charge", Overlay: &Overlay{"attack", "chest"}},
		{Source: "cheer", Skip: true},
	}
	m.Graph = &graph.Definition{
		Default: "Move",
		Parameters: []graph.Parameter{
			{Name: "speed", Type: graph.Float}, {Name: "lean", Type: graph.Float}, {Name: "pace", Type: graph.Float, Default: 1},
			{Name: "weapon", Type: graph.Int}, {Name: "alive", Type: graph.Bool, Default: 1}, {Name: "strike", Type: graph.Trigger},
		},
		States: []graph.StateDefinition{
			{Name: "Move", Blend: []string{"speed", "lean"}, Speed: new(1.5), SpeedParameter: "pace", Motions: []graph.Motion{
				{Clip: "idle", At: []float64{0, 0}},
				{At: []float64{1, 0}, Blend: []string{"speed"}, Motions: []graph.Motion{{Clip: "Stroll", At: []float64{1}}, {Clip: "Charge", At: []float64{4}}}},
				{At: []float64{0, 1}, Motions: []graph.Motion{{Clip: "idle"}, {Clip: "Windup", Weight: "lean"}}},
			}},
			{Name: "Death", Clip: "death", Loop: new(false)},
		},
		Transitions: []graph.Transition{
			{From: "*", To: "Death", When: []string{"!alive", "weapon == 2"}, Duration: 0.2, Reenter: true},
			{From: "Death", To: "Move", When: []string{"strike"}, ExitTime: 0.9, Offset: 0.25, Interruptible: true},
		},
	}
	return []Model{m, hat}
}

func loadFixture(t testing.TB) *Recipe {
	t.Helper()
	r, err := Load("testdata/v1.toml")
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// bare returns models without their place in a file.
func bare(models []Model) []Model {
	models = slices.Clone(models)
	for i := range models {
		models[i].file, models[i].table = nil, nil
	}
	return models
}

func TestRecipeOfTheFirstReleaseMeansTheSame(t *testing.T) {
	if got, want := bare(loadFixture(t).Models), firstRelease(); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestRecipeOfTheSecondReleaseMeansTheSame(t *testing.T) {
	r, err := Load("testdata/v2.toml")
	if err != nil {
		t.Fatal(err)
	}
	want := Model{
		Dir: "testdata", Path: squire, Output: "out/squire.vat", YawDegrees: new(0.0), ShowParts: []string{"Shield"},
		JointMap: []JointPair{{"head", "head"}}, Sockets: []Socket{{Node: "head", Aligned: true}},
		Parts:    []Part{{File: "../../testdata/hat.glb", Joint: "head", Name: "Hat", Offset: [3]float64{1: 0.2}, RotationDegrees: [3]float64{1: 90}, Scale: 0.5}},
		Textures: []Textures{{Material: "Team", BaseColor: "team.png", TeamMask: "mask.png"}},
		Skins:    []SkinTexture{{"Frost", "frost.png", "Team"}},
		Graph: &graph.Definition{
			Default: "Idle", Parameters: []graph.Parameter{{Name: "wave", Type: graph.Float, Default: 0.5}},
			States: []graph.StateDefinition{{Name: "Idle", Clip: "idle"}},
			Layers: []graph.LayerDefinition{{
				Name: "Arm", Joints: []string{"chest"}, Weight: "wave", Additive: true, Default: "Cheer",
				States: []graph.StateDefinition{{Name: "Cheer", Clip: "cheer"}},
			}},
		},
	}
	want.Studio.Nodes = []preview.Node{{Layer: "Arm", State: "Cheer", At: [2]int{10, 20}}}
	want.Studio.Props = []preview.Prop{{Socket: "head", Path: "hat.vat"}}
	if got := bare(r.Models); !reflect.DeepEqual(got, []Model{want}) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestRecipeOfTheThirdReleaseMeansTheSame(t *testing.T) {
	r, err := Load("testdata/v3.toml")
	if err != nil {
		t.Fatal(err)
	}
	job, err := r.Models[0].Open(nil)
	if err != nil {
		t.Fatal(err)
	}
	want := bake.Options{
		AsIs: true, Height: 0.9, DefaultClip: "walk", AllClips: true,
		Clips: []bake.Clip{
			{Source: "walk", Loop: bake.LoopAsIs, KeepStart: true, RootMotion: bake.RootMotionKeep},
			{Source: "attack", Events: []graph.Event{{Name: "strike", Time: 0.2, Duration: 0.1}}, FrameEvents: []bake.FrameEvent{{Name: "cancel", Frame: 9, Frames: 3}}},
		},
		Capsules: []bake.Capsule{{Joint: "head", From: &mgl32.Vec3{}, To: &mgl32.Vec3{1: 0.1}, Radius: 0.15}, {Joint: "hand.l", Off: true}},
		Springs:  []bake.Spring{{Joint: "hand.r", Stiffness: new(2.0), Damping: new(0.0), Gravity: 9.8, Radius: 0.02, Collide: []string{}}},
		Graph: &graph.Definition{
			Default:    "Walk",
			Parameters: []graph.Parameter{{Name: "pace", Type: graph.Float, ZeroDefault: true}, {Name: "strike", Type: graph.Trigger, Expires: 0.2}},
			States:     []graph.StateDefinition{{Name: "Walk", Clip: "walk", SpeedParameter: "pace", Mirror: true, Tags: []string{"moving"}}},
			Layers: []graph.LayerDefinition{
				{Name: "Aim", Joints: []string{"chest"}, ModelSpace: true},
				{Name: "Lean", Additive: true, ReferenceClip: "idle"},
				{Name: "Breathe", Additive: true, ReferenceRest: true},
			},
		},
	}
	if !reflect.DeepEqual(job.Options, want) {
		t.Errorf("got  %+v\nwant %+v", job.Options, want)
	}

	hat, err := r.Models[1].Open(nil)
	if err != nil {
		t.Fatal(err)
	}
	info := job.Model.Info()
	if got, want := hat.Options.Scale, 0.9/float64(info.Max[1]-info.Min[1]); math.Abs(got/want-1) > 0.01 || hat.Options.Rate != 20 {
		t.Errorf("the hat is scaled by %g, but the squire by %g", got, want)
	}
}

func TestEveryKeyReachesTheBake(t *testing.T) {
	r := loadFixture(t)
	var limits bake.Limits
	job, err := r.Models[0].Open(&OpenOptions{Import: func(path string, options *bake.OpenOptions) (*bake.Model, error) {
		limits = options.Limits
		return bake.Open(path, options)
	}})
	if err != nil {
		t.Fatal(err)
	}
	if want := (bake.Limits{Bytes: 1e8, Nodes: 1000, Triangles: 1e5, Depth: 64, Seconds: 60, TexturePixels: 4e6}); limits != want {
		t.Errorf("got limits %+v", limits)
	}
	want := bake.Options{
		Rate: 15, Mode: bake.ModeBone, Precision: bake.PrecisionFloat, Normals: bake.NormalsSeparate,
		Profile: bake.ProfileCustom, MaxSize: 1024, MaxPages: 3, AllClips: true, Trim: true, Height: 2, Yaw: math.Pi / 2, KeepFacing: true,
		HideParts: []string{"Shield"}, DropParts: []string{"Cape"}, Graph: firstRelease()[0].Graph,
		Materials: bake.MaterialOptions{MaxTextureSize: 16, Shading: asset.ShadingPhong, Team: []string{"Team"}},
		LODs:      []bake.LOD{{Ratio: 0.5}, {Model: job.Options.LODs[1].Model}},
		Sockets:   []bake.Socket{{Node: "head"}, {Node: "hand.r", Name: "grip", Offset: mgl32.Vec3{0, 0.1, 0}, Rotation: mgl32.Vec3{math.Pi / 2}}},
		Clips: []bake.Clip{
			{Source: "idle"},
			{Source: "walk", Name: "Stroll", Loop: bake.LoopSeamless, Rate: 10, RootMotion: bake.RootMotionExtract, RootNode: "hips"},
			{Source: "death", Loop: bake.LoopNever, Events: []graph.Event{{Name: "thud", Time: 0.75}}},
			{Source: "run", Name: "Charge", Overlay: &bake.Overlay{Source: "attack", Joint: "chest"}},
			{Source: "cheer", Skip: true},
			{Source: "attack", Name: "Windup", Frames: &bake.Range{First: 2, Last: 6}},
		},
	}
	if !reflect.DeepEqual(job.Options, want) {
		t.Errorf("got  %+v\nwant %+v", job.Options, want)
	}
	if _, report, err := job.Bake(t.Context()); err != nil || len(report.Clips) != 13 || len(report.LODs) != 3 {
		t.Errorf("got %+v: %v", report, err)
	}

	hat, err := r.Models[1].Open(nil)
	if err != nil {
		t.Fatal(err)
	}
	if o := hat.Options; !o.NoLODs || !o.Materials.Off || o.Scale != 2 {
		t.Errorf("got %+v", o)
	}
}

func TestEveryKeyIsInTheReference(t *testing.T) {
	reference, err := os.ReadFile("../docs/recipe.md")
	if err != nil {
		t.Fatal(err)
	}
	seen := make(map[reflect.Type]bool)
	var visit func(reflect.Type)
	visit = func(of reflect.Type) {
		for of.Kind() == reflect.Slice || of.Kind() == reflect.Pointer {
			of = of.Elem()
		}
		if of.Kind() != reflect.Struct || seen[of] {
			return
		}
		if seen[of] = true; of == reflect.TypeFor[graph.Parameter]() {
			of = reflect.TypeFor[parameter]()
		}
		for _, f := range setting.Fields(of) {
			if f.Key != "" && !bytes.Contains(reference, []byte("`"+f.Key+"`")) {
				t.Errorf("%s of %v is not documented", f.Key, of)
			}
			visit(of.FieldByIndex(f.Index).Type)
		}
	}
	visit(reflect.TypeFor[Model]())
}
