package bake

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
)

func bakedNames(r *Report) []string {
	return lists.Map(r.Clips, func(c ClipReport) string { return c.Name })
}

func TestTheLastFrameIsAtTheExactEnd(t *testing.T) {
	m := smallTube().clip("whole", 1, bending).clip("ragged", 0.51, bending).clip("pose", 0, walking).model()
	d, r := mustBake(t, m, nil)
	if got := lists.Map(r.Clips, func(c ClipReport) int { return c.Frames }); !slices.Equal(got, []int{31, 17, 1}) {
		t.Errorf("got %+v", r.Clips)
	}
	wantStance(t, d, 0, 1, bending(1))
	wantStance(t, d, 1, 0.51, bending(0.51))
}

func TestAModelWithoutClipsIsAStill(t *testing.T) {
	d, r := mustBake(t, smallTube().model(), &Options{Sockets: []Socket{{Node: "hand"}}, Trim: true})
	if wantStance(t, d, 0, 0, stance{}); len(r.Clips) != 1 || r.Clips[0].Frames != 1 {
		t.Errorf("got %+v", r.Clips)
	}
}

func TestClipsAreChosenRenamedAndSkipped(t *testing.T) {
	m := smallTube().clip("a", 1, bending).clip("b", 1, bending).clip("c", 1, bending).model()
	clips := []Clip{{Source: "c", Name: "last", Rate: 10, Loop: LoopNever}, {Source: "a", Name: "start", Frames: &Range{0, 5}}, {Source: "1", Skip: true}}
	_, r := mustBake(t, m, &Options{Clips: clips})
	if !slices.Equal(bakedNames(r), []string{"last", "start"}) || r.Clips[0].Frames != 11 || r.Clips[0].Loop {
		t.Errorf("got %+v", r.Clips)
	}
	if _, r = mustBake(t, m, &Options{Clips: clips, AllClips: true}); !slices.Equal(bakedNames(r), []string{"a", "last", "start"}) {
		t.Errorf("with all clips, got %q", bakedNames(r))
	}
}

func TestActionsIncludeBothEnds(t *testing.T) {
	m := smallTube().clip("all", 3.01, bending).model()
	for r, end := range map[Range]float64{{30, 89}: 89.0 / 30, {60, 91}: 3.01, {91, 91}: 3.01, {7, 7}: 7.0 / 30} {
		d, report := mustBake(t, m, &Options{Clips: []Clip{{Source: "all", Frames: &r}}})
		if got := report.Clips[0].Frames; got != r.Last-r.First+1 {
			t.Errorf("%v has %d frames", r, got)
		}
		wantStance(t, d, 0, 0, bending(min(float64(r.First)/30, 3.01)))
		wantStance(t, d, 0, 99, bending(end))
	}
	for _, r := range []Range{{-1, 5}, {9, 8}, {0, 92}} {
		wantRefusal(t, m, Options{Clips: []Clip{{Source: "all", Frames: &r}}}, "frames 0-91")
	}
}

func TestTrimKeepsAPauseInside(t *testing.T) {
	// It waits until 1, bends until 2, pauses until 3, bends until 4 and waits until 6.
	padded := func(seconds float64) stance {
		return stance{bend: mgl64.Clamp(seconds-1, 0, 1) + mgl64.Clamp(seconds-3, 0, 1)}
	}
	m := smallTube().clip("padded", 6, padded).clip("frozen", 2, func(float64) stance { return stance{} }).model()
	events := []graph.Event{{Name: "late", Time: 5}, {Name: "hit", Time: 2.5}}
	d, r := mustBake(t, m, &Options{Trim: true, AllClips: true, Clips: []Clip{{Source: "padded", Events: events}}})
	if r.Clips[0].Duration != 3 || r.Clips[1].Frames != 1 {
		t.Errorf("got %+v", r.Clips)
	}
	if got := d.Clips[0].Events; !slices.Equal(got, []graph.Event{{Name: "hit", Time: 1.5}, {Name: "late", Time: 3}}) {
		t.Errorf("got events %v", got)
	}
	wantWarning(t, r, `"late"`)
	wantStance(t, d, 0, 2.5, padded(3.5))
}

func TestRootMotionIsKeptStrippedOrExtracted(t *testing.T) {
	m := smallTube().clip("walk", 1, walking).clip("bend", 1, bending).model()
	d, r := mustBake(t, m, &Options{Scale: 1, Sockets: []Socket{{Node: "hips"}}, Clips: []Clip{
		{Source: "walk", Name: "keep", RootMotion: RootMotionKeep},
		{Source: "walk", Name: "strip", RootMotion: RootMotionStrip},
		{Source: "walk", Name: "extract", RootMotion: RootMotionExtract},
		{Source: "walk", Name: "half", RootMotion: RootMotionExtract, Frames: &Range{15, 30}},
		{Source: "bend", RootMotion: RootMotionExtract},
	}})
	bobbing := stance{at: mgl64.Vec3{0, 0.1, 0}}
	wantStance(t, d, 0, 0.5, walking(0.5))
	wantStance(t, d, 1, 0.5, bobbing)
	wantStance(t, d, 2, 0.5, bobbing)
	wantStance(t, d, 3, 0, bobbing)
	wantStance(t, d, 4, 1, bending(1))
	wantWarning(t, r, `"bend"`, "no root motion")
	wantNear(t, "the socket's travel", socketAt(d, 0, 2, 1)[14], 0, 1e-6)
	for clip, want := range []float64{0, 0, 3, 1.5, 0} {
		var stride mgl64.Vec3
		if track := d.Clips[clip].RootMotion; track != nil {
			stride = surface.Double(track[len(track)-1])
		}
		wantNear(t, d.Clips[clip].Name+"'s error of stride", stride.Sub(mgl64.Vec3{0, 0, want}).Len(), 0, 1e-6)
	}
}

func TestSwayingHipsAreNotRootMotion(t *testing.T) {
	sway := func(seconds float64) stance { return stance{at: mgl64.Vec3{0.03 * math.Sin(math.Pi*seconds), 0, 0}} }
	m := smallTube().clip("sway", 1, sway).model()
	d, _ := mustBake(t, m, &Options{Clips: []Clip{
		{Source: "sway", RootMotion: RootMotionStrip},
		{Source: "sway", Name: "named", RootMotion: RootMotionStrip, RootNode: "hips"},
	}})
	wantStance(t, d, 0, 0.5, sway(0.5))
	wantStance(t, d, 1, 0.5, stance{})
}

func TestASeamlessLoopEndsWhereItBegan(t *testing.T) {
	sway := func(seconds float64) stance { return stance{bend: 0.5 * math.Sin(2*math.Pi*seconds)} }
	m := smallTube().clip("short", 29.0/30, sway).clip("whole", 1, sway).clip("walk", 1, walking).model()
	d, r := mustBake(t, m, &Options{Clips: lists.Map(m.Info().Clips, func(c ClipInfo) Clip { return Clip{Source: c.Name, Loop: LoopSeamless, RootMotion: RootMotionKeep} })})
	wantStance(t, d, 0, 1, sway(0))
	wantStance(t, d, 0, 0.6, sway(0.6))
	wantStance(t, d, 1, 0.9, sway(0.9))
	wantStance(t, d, 2, 1, walking(1))
	wantWarning(t, r, `"short"`, "eased")
	wantWarning(t, r, `"walk"`, "root motion")
	// The rim moves at most 0.105 a frame in the source.
	for frame := range 29 {
		next := pointsAt(d, 0, float64(frame+1)/30)
		for i, p := range pointsAt(d, 0, float64(frame)/30) {
			wantNear(t, "a frame's step", next[i].Sub(p).Len(), 0, 0.13)
		}
	}
}

func TestAnOverlayMovesOnlyItsSubtree(t *testing.T) {
	swing := func(seconds float64) stance { return stance{at: mgl64.Vec3{7, 7, 7}, bend: seconds} }
	m := smallTube().clip("walk", 1, walking).clip("swing", 1.5, swing).model()
	d, r := mustBake(t, m, &Options{Clips: []Clip{{Source: "walk", RootMotion: RootMotionKeep, Overlay: &Overlay{Source: "swing", Joint: "elbow"}}}})
	wantNear(t, "the duration", r.Clips[0].Duration, 2, 0)
	wantStance(t, d, 0, 0.5, stance{at: mgl64.Vec3{0, 0.1, 1.5}, bend: 0.5})
	wantStance(t, d, 0, 1.5, stance{at: mgl64.Vec3{0, 0.1, 4.5}, bend: 1.5})
	wantStance(t, d, 0, 2, stance{at: mgl64.Vec3{0, 0, 6}, bend: 1.5})
}

// mixamoFile holds one clip and no mesh. Its nodes have a namespace and carry a unit, and it has no hand.
func mixamoFile(name string, at func(float64) stance) *Model {
	worlds := func(s stance) []mgl64.Mat4 {
		return lists.Map(s.worlds()[:2], func(m mgl64.Mat4) mgl64.Mat4 { return m.Mul4(mgl64.Scale3D(0.01, 0.01, 0.01)) })
	}
	return tube{&scene.Scene{
		Nodes: []scene.Node{{Name: "mixamorig:Hips", Parent: -1}, {Name: "mixamorig:Elbow"}},
		Rest:  scene.Pose{World: worlds(stance{})},
		Clips: []scene.Clip{{Name: "mixamo.com", Duration: 1, Motion: motion.Func(func(seconds float64, p *scene.Pose) { copy(p.World, worlds(at(seconds))) })}},
	}}.named(name)
}

func TestClipsComeFromOtherFilesByJointName(t *testing.T) {
	alone := smallTube().model()
	m, err := alone.WithAnimations(mixamoFile("clips/Bow.fbx", bending), mixamoFile("Walk.fbx", walking))
	if err != nil {
		t.Fatal(err)
	}
	d, r := mustBake(t, m, &Options{AsIs: true, Sockets: []Socket{{Node: "hand"}}})
	if !slices.Equal(bakedNames(r), []string{"Bow", "Walk"}) || len(alone.Info().Clips) != 0 {
		t.Errorf("got %q, and the first model has %v", bakedNames(r), alone.Info().Clips)
	}
	wantStance(t, d, 0, 1, bending(1))
	wantStance(t, d, 1, 0.5, walking(0.5))
	wantNear(t, "the hand's error", socketAt(d, 0, 0, 1).Col(3).Vec3().Sub(bending(1).tip()).Len(), 0, 1e-6)
	wantRefusal(t, mixamoFile("Walk.fbx", walking), Options{}, "no mesh", "--animations")
}

func TestClipsOfAnotherSkeletonAreRefused(t *testing.T) {
	other := mixamoFile("horse.fbx", bending)
	other.scene.Nodes = []scene.Node{{Name: "hip", Parent: -1}, {Name: "neck"}}
	_, err := smallTube().model().WithAnimations(other)
	if err == nil || !hasAll(err.Error(), []string{"horse.fbx", `"hips" (did you mean "hip"?)`}) {
		t.Errorf("got %v", err)
	}
	if _, err := smallTube().model().WithAnimations(smallTube().model()); err == nil || !strings.Contains(err.Error(), "no clips") {
		t.Errorf("got %v", err)
	}
}

func TestAnExportersNameGivesWayToTheFilesUnlessItIsUsed(t *testing.T) {
	take := func(file, name string) *Model {
		m := mixamoFile(file, swaying)
		m.scene.Clips[0].Name = name
		return m
	}
	m := must(t)(smallTube().model().WithAnimations(take("Run.FBX", "Unreal Take"), take("Wave.FBX", "Unreal Take"), take("Sit.glb", "animation"), take("x.glb", "Bow")))
	_, r := mustBake(t, m, nil)
	if wantCorrections(t, r, "name Run", "name Wave", "name Sit"); !slices.Equal(bakedNames(r), []string{"Run", "Wave", "Sit", "Bow"}) {
		t.Errorf("got %q", bakedNames(r))
	}
	// Stored recipes know the first of each by its exporter's name.
	tree := []graph.Motion{{Clip: "Unreal Take", At: []float64{0}}, {Clip: "Bow", At: []float64{1}}}
	for want, o := range map[string]Options{
		"Unreal Take,Wave":       {Clips: []Clip{{Source: "Unreal Take"}, {Source: "Wave"}}},
		"Run,Wave,rest,Bow":      {AllClips: true, Clips: []Clip{{Source: "animation", Name: "rest"}}},
		"Bow":                    {Clips: []Clip{{Source: "Bow", Overlay: &Overlay{"animation", "elbow"}}}},
		"Run,Wave,animation,Bow": {Graph: &graph.Definition{Default: "A", States: []graph.StateDefinition{{Name: "A", Clip: "animation"}}}},
		"Unreal Take,Wave,Sit,Bow": {Graph: &graph.Definition{
			Default: "A", Parameters: []graph.Parameter{{Name: "x", Type: graph.Float}}, States: []graph.StateDefinition{{Name: "A", Blend: []string{"x"}, Motions: tree}},
		}},
	} {
		if _, r := mustBake(t, m, &o); strings.Join(bakedNames(r), ",") != want {
			t.Errorf("got %q, want %s", bakedNames(r), want)
		}
	}
}

func TestEventsMayBeWindowsAndCountInFrames(t *testing.T) {
	late := func(seconds float64) stance { return stance{bend: max(seconds-1, 0)} }
	m := smallTube().clip("swing", 2, late).model()
	d, _ := mustBake(t, m, &Options{Trim: true, Rate: 8, Clips: []Clip{{
		Source: "swing", Events: []graph.Event{{Name: "guard", Time: 0.5, Duration: 1}}, FrameEvents: []FrameEvent{{"end", 16, 0}, {"active", 10, 2}},
	}}})
	if want := []graph.Event{{Name: "guard", Duration: 0.5}, {Name: "active", Time: 0.25, Duration: 0.25}, {Name: "end", Time: 1}}; !slices.Equal(d.Clips[0].Events, want) {
		t.Errorf("got %v, want %v", d.Clips[0].Events, want)
	}
	wantRefusal(t, m, Options{Clips: []Clip{{Source: "swing", FrameEvents: []FrameEvent{{"late", 61, 0}}}}}, `"late"`, "frames 0-60")
	wantRefusal(t, m, Options{Clips: []Clip{{Source: "swing", FrameEvents: []FrameEvent{{"odd", 3, -1}}}}}, `"odd"`, "positive")
}

func TestAClipLeavesAloneTheTargetsThatOnlyShareItsTrack(t *testing.T) {
	face := smallTube().withMorph()
	mesh := face.Parts[0].Mesh
	mesh.Targets, face.Rest.Weights = append(mesh.Targets, mesh.Targets[0]), []float64{0, 0}
	mesh.Targets[1].Name = "lid"
	for name, weights := range map[string][]float64{"talk": {1, 0}, "blink": {0, 1}, "relax": {0, 0}} {
		face.Clips = append(face.Clips, scene.Clip{Name: name, Duration: 1, Animates: []bool{true, true}, Motion: motion.Func(func(_ float64, p *scene.Pose) {
			copy(p.World, face.Rest.World)
			copy(p.Weights, weights)
		})})
	}
	d, _ := mustBake(t, face.model(), nil)
	for _, c := range d.Clips {
		if want := map[string]string{"talk": "lid", "blink": "spike"}[c.Name]; strings.Join(c.UnkeyedMorphs, ",") != want {
			t.Errorf("%s leaves %q alone, want %q", c.Name, c.UnkeyedMorphs, want)
		}
	}
}
