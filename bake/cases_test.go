package bake

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/dev/shared"
	"github.com/ebitenvat/vat/internal/lists"
)

// bakeCase bakes one of the shared cases with the clips of others, and reads it back from a .vat.
func bakeCase(t *testing.T, options *Options, name string, animations ...string) (*baked.Data, *Report) {
	t.Helper()
	m := must(t)(openShared(t, "../cases/"+name).WithAnimations(lists.Map(animations, func(name string) *Model { return openShared(t, "../cases/"+name) })...))
	a, report, err := m.Bake(t.Context(), options)
	var file bytes.Buffer
	if err == nil {
		_, err = a.WriteTo(&file)
	}
	if err == nil {
		a, err = asset.Decode(&file, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return baked.Of(a), report
}

// jointAt returns where a joint is as a game plays a clip.
func jointAt(t *testing.T, d *baked.Data, joint string, clip int, seconds float64) mgl64.Vec3 {
	t.Helper()
	b, err := body.New(baked.New[asset.Asset](d))
	if err != nil {
		t.Fatal(err)
	}
	i, err := b.Find(joint)
	if err != nil {
		t.Fatal(err)
	}
	b.SetPose(new(graph.ClipPose(clip, seconds)))
	return surface.Double(b.Model(i).Col(3).Vec3())
}

func wantAt(t *testing.T, what string, got, want mgl64.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 2e-3) {
		t.Errorf("%s is at %.4f, want %.4f", what, got, want)
	}
}

// wantCorrections checks a report's, each written as its key and its subject.
func wantCorrections(t *testing.T, r *Report, want ...string) {
	t.Helper()
	got := lists.Map(r.Corrections, func(c Correction) string { return strings.TrimSpace(string(c.Kind) + " " + c.Subject) })
	if !slices.Equal(got, want) {
		t.Errorf("got the corrections %q, want %q", r.Corrections, want)
	}
}

func loopsOf(r *Report) []bool { return lists.Map(r.Clips, func(c ClipReport) bool { return c.Loop }) }

func firstClip(d *baked.Data) string {
	return new(graph.NewPlayer(baked.New[asset.Asset](d).Graph())).Current()
}

func TestACharacterStartsIdleAndDiesOnce(t *testing.T) {
	d, r := bakeCase(t, nil, "death_first.gltf")
	if wantCorrections(t, r, "loop Death", "default_clip Idle"); firstClip(d) != "Idle" || r.DefaultClip != "Idle" || d.Clips[0].Loop {
		t.Errorf("it starts in %q, and has %+v", firstClip(d), r.Clips)
	}
	for _, o := range []Options{{AsIs: true}, {DefaultClip: "Death", AllClips: true, Clips: []Clip{{Source: "Death", Loop: LoopAsIs}}}} {
		d, r := bakeCase(t, &o, "death_first.gltf")
		if wantCorrections(t, r); firstClip(d) != "Death" || !d.Clips[0].Loop {
			t.Errorf("%+v: it starts in %q, and has %+v", o, firstClip(d), r.Clips)
		}
	}
}

func TestAPacksNamesAreRead(t *testing.T) {
	_, r := bakeCase(t, nil, "pack_names.gltf")
	if run, _ := r.ClipFor(RoleRun); !slices.Equal(loopsOf(r), []bool{true, true, true, false, false}) || run.Name != "Run" || run.Speed == 0 {
		t.Errorf("got %+v", r.Clips)
	}
	if a := openShared(t, "../cases/pack_names.gltf").Advice(); a.LeftHand != "Fist.L" || a.RightHand != "Fist.R" || a.Head != "Head" {
		t.Errorf("got %+v", a)
	}
}

func TestFramesFallOnTheKeys(t *testing.T) {
	for rate, o := range map[float64]Options{24: {}, 120: {AsIs: true}} {
		d, _ := bakeCase(t, &o, "keys_at_24.gltf")
		wantAt(t, "the hand", jointAt(t, d, "LeftHand", 0, 2.0/24), mgl64.Vec3{0.2, 1.45, 0.6})
		wantNear(t, "the rate", d.Clips[0].Rate, rate, 0)
	}
	_, r := bakeCase(t, &Options{Rate: 30, Clips: []Clip{{Source: "Punch", Loop: LoopNever}}}, "keys_at_24.gltf")
	wantCorrections(t, r)
	wantNear(t, "a given rate", r.Clips[0].Rate, 30, 0)
}

func TestAHumanoidFacesForward(t *testing.T) {
	d, r := bakeCase(t, nil, "faces_back.gltf")
	if wantCorrections(t, r, "yaw_degrees"); jointAt(t, d, "LeftHand", 0, 0).X() < 0.1 {
		t.Error("its left hand is not at +X")
	}
	for _, o := range []Options{{AsIs: true}, {KeepFacing: true}, {Yaw: 0.1}} {
		d, r := bakeCase(t, &o, "faces_back.gltf")
		if wantCorrections(t, r); jointAt(t, d, "LeftHand", 0, 0).X() > -0.1 {
			t.Errorf("%+v: it is turned", o)
		}
	}
}

func TestOnlyAHumanoidInTheWrongUnitIsScaled(t *testing.T) {
	_, r := bakeCase(t, nil, "in_centimeters.gltf")
	wantCorrections(t, r, "scale")
	wantNear(t, "the height", float64(r.Extent.Y()), 1.7, 1e-3)
	for height, o := range map[float64]Options{170: {AsIs: true}, 170.001: {Scale: 1}, 3: {Height: 3}} {
		_, r := bakeCase(t, &o, "in_centimeters.gltf")
		wantCorrections(t, r)
		wantNear(t, "the height", float64(r.Extent.Y()), height, 0.01)
	}
	for height, want := range map[float64]float64{0.017: 1.7, 0.4: 0.4, 8: 8, 17: 1.7, 90: 0.9, 600: 6, 1700: 1.7, 17000: 1.7} {
		s := *openShared(t, "../cases/death_first.gltf").scene
		s.Rest, s.Clips = *s.NewPose(), nil
		motion.Place(&s.Rest, mgl64.Scale3D(height/1.7, height/1.7, height/1.7))
		_, r := mustBake(t, tube{&s}.model(), nil)
		wantNear(t, fmt.Sprint("the height of one of ", height), float64(r.Extent.Y()), want, 1e-3)
	}
	_, r = bakeCase(t, nil, "centimetres.gltf")
	wantWarning(t, r, "--height")
	wantNear(t, "the scale of what is no humanoid", r.Scale, 1, 0)
}

func TestAClipStartsAtItsFirstKey(t *testing.T) {
	timed := Clip{Source: "Move", Events: []graph.Event{{Name: "a", Time: 8.5}}, FrameEvents: []FrameEvent{{Name: "b", Frame: 246, Frames: 3}}}
	action := Clip{Source: "Move", Name: "half", Frames: &Range{255, 270}}
	d, r := bakeCase(t, &Options{Clips: []Clip{timed, action, {Source: "Move", Name: "whole", KeepStart: true}}}, "late_start.gltf")
	wantCorrections(t, r, "keep_start Move")
	for i, want := range []float64{1, 0.5, 9} {
		wantNear(t, "the duration", d.Clips[i].Duration, want, 1e-6)
	}
	for i, want := range []graph.Event{{Time: 0.2, Duration: 0.1}, {Time: 0.5}} {
		wantNear(t, "an event's time", d.Clips[0].Events[i].Time, want.Time, 1e-6)
		wantNear(t, "an event's length", d.Clips[0].Events[i].Duration, want.Duration, 1e-6)
	}
	wantAt(t, "the action's start", pointsAt(d, 1, 0)[0], pointsAt(d, 2, 8.5)[0])
	wantAt(t, "the clip's middle", pointsAt(d, 0, 0.5)[0], pointsAt(d, 2, 8.5)[0])
	_, r = bakeCase(t, &Options{AsIs: true}, "late_start.gltf")
	wantNear(t, "the duration as it is", r.Clips[0].Duration, 9, 1e-6)
}

func TestAWalkThatTravelsStaysOnTheSpot(t *testing.T) {
	d, r := bakeCase(t, nil, "traveling_walk.gltf")
	walk := d.Clips[1]
	wantCorrections(t, r, "root_motion Walk")
	wantAt(t, "the hips", jointAt(t, d, "Hips", 1, walk.Duration), jointAt(t, d, "Hips", 1, 0))
	wantAt(t, "the root", surface.Double(walk.RootMotion[walk.Frames()-1]), mgl64.Vec3{0, 0, 1.5 * walk.Duration})
	if wantNear(t, "its speed", walk.Speed, 1.5, 1e-3); d.Clips[0].Speed != 0 || d.Clips[0].RootMotion != nil || walk.RootRotation != nil {
		t.Errorf("got %+v", d.Clips)
	}
	for _, o := range []Options{{AsIs: true}, {AllClips: true, Clips: []Clip{{Source: "Walk", RootMotion: RootMotionKeep}}}} {
		d, r := bakeCase(t, &o, "traveling_walk.gltf")
		if wantCorrections(t, r); d.Clips[1].RootMotion != nil {
			t.Errorf("%+v: its root motion is extracted", o)
		}
		wantNear(t, "its speed", d.Clips[1].Speed, 1.5, 1e-3)
	}
}

func TestTurningIsPartOfRootMotion(t *testing.T) {
	kept, _ := bakeCase(t, &Options{AsIs: true}, "turning_walk.gltf")
	for _, o := range []Options{{}, {Clips: []Clip{{Source: "Turn", RootMotion: RootMotionExtract}}}} {
		d, _ := bakeCase(t, &o, "turning_walk.gltf")
		c := d.Clips[0]
		wantNear(t, "the turn", float64(c.RootRotation[c.Frames()-1]), math.Pi/2, 1e-3)
		wantNear(t, "the speed around the curve", c.Speed, 1.5, 0.01)
		wantAt(t, "the hand at the end", jointAt(t, d, "LeftHand", 0, c.Duration), jointAt(t, d, "LeftHand", 0, 0))
		for frame, turn := range c.RootRotation {
			seconds := float64(frame) / c.Rate
			moved := mgl64.Rotate3DY(float64(turn)).Mul3x1(jointAt(t, d, "LeftHand", 0, seconds)).Add(surface.Double(c.RootMotion[frame]))
			wantAt(t, "the hand", moved, jointAt(t, kept, "LeftHand", 0, seconds))
		}
	}
}

func TestAClipNamesTheMorphTargetsThatItLeavesAlone(t *testing.T) {
	if d, _ := bakeCase(t, nil, "talking.gltf"); d.Clips[0].UnkeyedMorphs != nil || !slices.Equal(d.Clips[1].UnkeyedMorphs, []string{d.Skeleton.Morphs[0].Name}) {
		t.Errorf("got %+v", d.Clips)
	}
}

func TestRetargetedLimbsEndWhereTheyShould(t *testing.T) {
	d, _ := bakeCase(t, nil, "third_arm.gltf", "arms_down.gltf")
	wantAt(t, "the hand", jointAt(t, d, "hand.L", len(d.Clips)-1, 99), mgl64.Vec3{0.2, 0.85, 0})
	whole := [2]mgl64.Vec3{{0.163, 0.017, 0}, {0.337, 0.117, 0}}
	for name, foot := range map[string][2]mgl64.Vec3{"short_leg.gltf": {{0.063, -0.010, 0}, {0.237, 0.090, 0}}, "rolled_leg.gltf": whole, "numbered_leg.gltf": whole} {
		d, _ := bakeCase(t, nil, name, "bend.gltf")
		for _, want := range foot {
			wantPoint(t, pointsAt(d, len(d.Clips)-1, 1), want, 2e-3)
		}
	}
}

func TestOnlyWhatItsFileHidesIsHidden(t *testing.T) {
	for name, want := range map[string][]string{"hidden_bone.fbx": nil, "hidden_mesh.fbx": {"Collider"}} {
		d, _ := bakeCase(t, nil, name)
		hidden := slices.DeleteFunc(d.Parts, func(p baked.Part) bool { return !p.Hidden })
		if got := lists.Map(hidden, func(p baked.Part) string { return p.Name }); !slices.Equal(got, want) {
			t.Errorf("%s: %q are hidden, want %q", name, got, want)
		}
	}
}

func TestAFileOutsideTheModelsFolderNeedsARoot(t *testing.T) {
	d, r := bakeCase(t, nil, "pack/models/reaches_out.fbx")
	if wantWarning(t, r, "photo.tga", "--root"); len(d.Textures) > 0 || len(r.Files) != 1 {
		t.Errorf("it has %d textures, and read %q", len(d.Textures), r.Files)
	}
	m := must(t)(Open(r.Files[0], &OpenOptions{Root: shared.Path(t, "cases/pack")}))
	if d, r = mustBake(t, m, nil); len(d.Textures) != 1 || len(r.Files) != 2 || filepath.Base(r.Files[1]) != "photo.tga" {
		t.Errorf("with a root, it has %d textures, and read %q", len(d.Textures), r.Files)
	}
}

func TestTheReportListsEveryFileOnce(t *testing.T) {
	leg, sword := openShared(t, "../cases/short_leg.gltf"), openShared(t, "game/sword_1handed.gltf")
	m := must(t)(must(t)(leg.WithAnimations(openShared(t, "../cases/bend.gltf"))).WithParts(Part{Model: sword, Joint: leg.Info().Joints[0]}))
	image := solid(t, 1, color.NRGBA{A: 255})
	_, r := mustBake(t, m, &Options{
		LODs:      []LOD{{Model: openShared(t, "../cases/rolled_leg.gltf")}},
		Materials: MaterialOptions{Textures: []Textures{{BaseColor: image, Emission: image}}},
	})
	want := []string{"short_leg.gltf", "bend.gltf", "sword_1handed.gltf", "sword_1handed.bin", "knight_texture.png", "rolled_leg.gltf", "solid.png"}
	if got := lists.Map(r.Files, filepath.Base); !slices.Equal(got, want) || !slices.Equal(m.Info().Files, r.Files[:5]) || len(leg.Info().Files) != 1 {
		t.Errorf("got %q, and the model has %q", got, m.Info().Files)
	}
}

func TestMaterialsKeepTheirLook(t *testing.T) {
	d, _ := bakeCase(t, nil, "tga_texture.fbx")
	if got := firstTexel(d, 0); got[0] < 200 || max(got[1], got[2]) > 50 {
		t.Errorf("the texture is %v, want red", got)
	}
	d, _ = bakeCase(t, nil, "ghost.gltf")
	if m := d.Materials[0]; !m.Blended || math.Abs(float64(m.BaseColor[3])-0.45) > 0.05 {
		t.Errorf("got %+v", m)
	}
}

func TestDracoGivesTheFoxsPoses(t *testing.T) {
	d, _ := bakeCase(t, &Options{Rate: 30}, "Fox_draco.glb")
	shared.LoadReference(t, "Fox.glb").Check(t, subjectOf(d), 4e-3)
}

func TestSteppedKeysHoldInASavedFile(t *testing.T) {
	for _, mode := range []Mode{ModeVertex, ModeBone} {
		d, _ := bakeCase(t, &Options{Mode: mode}, "step.gltf")
		for seconds, want := range map[float64]float64{0.47: 0, 0.483: 0, 0.4999: 0, 0.5: 10, 0.51: 10} {
			wantNear(t, fmt.Sprint("its move at ", seconds), pointsAt(d, 0, seconds)[0].X()-pointsAt(d, 0, 0)[0].X(), want, 0.01)
		}
		wantNear(t, "the rate, which a step does not raise", d.Clips[0].Rate, 30, 0)
	}
}

func TestAnEmptyTakeIsKeptButDoesNotPlay(t *testing.T) {
	for _, o := range []Options{{}, {AsIs: true}} {
		if d, r := bakeCase(t, &o, "empty_take.fbx"); firstClip(d) != "mixamo.com" || r.Clips[0].Name != "Take 001" || !r.Clips[0].Still || !r.Clips[1].Unnamed {
			t.Errorf("it plays %q of %+v", firstClip(d), r.Clips)
		}
	}
}

func TestFaultyDownloadsHaveTheRightTriangles(t *testing.T) {
	for name, want := range map[string][]int{
		"lod_group.fbx": {2, 2, 2}, "maya_zero_end_7400_binary.fbx": {12}, "hidden_mesh.fbx": {4}, "nan_normal.gltf": {2},
	} {
		_, r := bakeCase(t, nil, name)
		if got := lists.Map(r.LODs, func(l LODReport) int { return l.Triangles }); !slices.Equal(got, want) {
			t.Errorf("%s: got LODs of %v triangles, want %v", name, got, want)
		}
	}
}
