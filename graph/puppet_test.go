package graph_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// The joints and the morph targets of a puppet.
const (
	hips, spine, leftArm, rightArm = 0, 1, 2, 3
	leftWink, rightWink, jaw       = 0, 1, 2
)

// puppet is a symmetric rig with real keys. Its joints turn about +Y.
type puppet struct {
	rig   *pose.Rig
	clips []graph.Clip
}

// keys gives a joint's turn, as the tangent of half the angle, and a morph target's weight
// at the start and the end of a clip.
type keys struct{ turns, weights map[int][2]float64 }

func newPuppet(clips []graph.Clip, keyed map[int]keys) *puppet {
	s := &pose.Skeleton{Fine: true}
	for i, name := range []string{"hips", "spine", "arm.l", "arm.r"} {
		s.Joints = append(s.Joints, pose.Joint{Name: name, Parent: min(i-1, spine), Moves: pose.Rotation, Rest: pose.Transform{
			Translation: [3]float32{[]float32{0, 0, 0.25, -0.25}[i], 0.5}, Rotation: [4]float32{3: 1}, Scale: [3]float32{1, 1, 1},
		}})
	}
	for _, name := range []string{"wink.l", "wink.r", "jaw"} {
		s.Morphs = append(s.Morphs, pose.Morph{Name: name, Joint: spine, Moves: name != "wink.r"})
	}
	layout, timings := s.Layout(), make([]pose.Timing, len(clips))
	for i, c := range clips {
		timings[i] = pose.Timing{Duration: c.Duration, Rate: c.Rate}
		for morph, m := range s.Morphs {
			if _, ok := keyed[i].weights[morph]; !ok && m.Moves {
				timings[i].UnkeyedMorphs = append(timings[i].UnkeyedMorphs, m.Name)
			}
		}
		for k := range c.Frames() {
			at := func(ends [2]float64) float64 {
				return ends[0] + (ends[1]-ends[0])*float64(k)/float64(max(c.Frames()-1, 1))
			}
			frame := make([]byte, 4*layout.Texels)
			for joint := range s.Joints {
				tangent := at(keyed[i].turns[joint])
				length := math.Sqrt(1 + float64(tangent*tangent))
				layout.Put(frame, joint, &pose.Transform{Rotation: [4]float32{1: float32(tangent / length), 3: float32(1 / length)}})
			}
			for morph := range s.Morphs {
				layout.PutWeight(frame, morph, float32(at(keyed[i].weights[morph])))
			}
			s.Keys = append(s.Keys, frame...)
		}
	}
	return &puppet{pose.NewRig(s, pose.NewTimeline(timings)), clips}
}

func (u *puppet) player(t failer, def *graph.Definition) graph.Player {
	t.Helper()
	g, err := graph.New(def, u.clips, (*graph.Skeleton)(u.rig.Handle()))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return graph.NewPlayer(g)
}

func (u *puppet) blend(p *graph.Player) (locals [4]pose.Transform, weights [3]float32) {
	var b pose.Blend
	b.Set(u.rig, content(p))
	b.Locals(locals[:])
	b.Changes(weights[:])
	return locals, weights
}

// want checks each joint's turn in its parent, in degrees, and then the morph weights.
func (u *puppet) want(t *testing.T, p *graph.Player, degrees [4]float64, weights [3]float32) {
	t.Helper()
	locals, gotWeights := u.blend(p)
	var got [4]float64
	ok := mgl32.Vec3(gotWeights).Sub(weights).Len() < 1e-5 && p.Err() == nil
	for i, l := range locals {
		got[i] = math.Remainder(2*math.Atan2(float64(l.Rotation[1]), float64(l.Rotation[3]))*180/math.Pi, 360)
		ok = ok && math.Abs(got[i]-degrees[i]) < 0.01
	}
	if !ok {
		t.Errorf("got %.2f and %v, want %v and %v: %v", got, gotWeights, degrees, weights, p.Err())
	}
}

func turn(from, to float64) [2]float64 {
	return [2]float64{math.Tan(from * math.Pi / 360), math.Tan(to * math.Pi / 360)}
}

// talker strafes and talks in clip 0, points with a wink in clip 1, and shuts its jaw in clip 2.
func talker() *puppet {
	clips := numberedClips(3)
	clips[1].Loop, clips[1].Events = false, []graph.Event{{Name: "point", Time: 0.5}}
	return newPuppet(clips, map[int]keys{
		0: {map[int][2]float64{hips: turn(60, 60), spine: turn(-10, -10)}, map[int][2]float64{jaw: {0.8, 0.8}}},
		1: {map[int][2]float64{hips: turn(5, 5), spine: turn(20, 20), leftArm: turn(10, 40)}, map[int][2]float64{leftWink: {0.25, 1}}},
		2: {map[int][2]float64{leftArm: turn(25, 25)}, map[int][2]float64{jaw: {0, 0}, leftWink: {0.5, 0.5}}},
	})
}

func TestLayersBlendJointsAndMorphTargets(t *testing.T) {
	u, upper := talker(), []string{"spine"}
	for name, c := range map[string]struct {
		layer   graph.LayerDefinition
		mirror  bool
		degrees [4]float64
		weights [3]float32
	}{
		"override":             {graph.LayerDefinition{Joints: upper}, false, [4]float64{60, 20, 40, 0}, [3]float32{1, 0, 0.8}},
		"every joint":          {graph.LayerDefinition{}, false, [4]float64{5, 20, 40, 0}, [3]float32{1, 0, 0.8}},
		"away from the face":   {graph.LayerDefinition{Joints: []string{"arm.l"}}, false, [4]float64{60, -10, 40, 0}, [3]float32{0, 0, 0.8}},
		"mirrored":             {graph.LayerDefinition{Joints: upper}, true, [4]float64{60, -20, 0, -40}, [3]float32{0, 1, 0.8}},
		"model space":          {graph.LayerDefinition{Joints: upper, ModelSpace: true}, false, [4]float64{60, 25 - 60, 40, 0}, [3]float32{1, 0, 0.8}},
		"mirrored model space": {graph.LayerDefinition{Joints: upper, ModelSpace: true}, true, [4]float64{60, -25 - 60, 0, -40}, [3]float32{0, 1, 0.8}},
		"additive":             {graph.LayerDefinition{Additive: true}, false, [4]float64{60, -10, 30, 0}, [3]float32{0.75, 0, 0.8}},
		"from the rest pose":   {graph.LayerDefinition{Additive: true, ReferenceRest: true}, false, [4]float64{65, 10, 40, 0}, [3]float32{1, 0, 0.8}},
		"from another clip":    {graph.LayerDefinition{Additive: true, ReferenceClip: "2"}, false, [4]float64{65, 10, 15, 0}, [3]float32{0.5, 0, 0.8}},
		"mirrored additive":    {graph.LayerDefinition{Additive: true, ReferenceClip: "2"}, true, [4]float64{55, -30, 0, -15}, [3]float32{0, 0.5, 0.8}},
	} {
		t.Run(name, func(t *testing.T) {
			c.layer.Name = "Top"
			p := u.player(t, &graph.Definition{Layers: []graph.LayerDefinition{c.layer}})
			p.Layer("Top").Play("1", &graph.PlayOptions{Mirror: c.mirror})
			p.Advance(1.5)
			u.want(t, &p, c.degrees, c.weights)
		})
	}
}

func TestALayerTakesAMorphTargetOverAsAClipWithATrackFadesIn(t *testing.T) {
	u := talker()
	p := u.player(t, &graph.Definition{Layers: []graph.LayerDefinition{{Name: "Top", Joints: []string{"spine"}}}})
	p.Layer("Top").Play("1", &graph.PlayOptions{Offset: 1})
	p.Layer("Top").Play("2", &graph.PlayOptions{Fade: 1})
	p.Advance(0.5)
	u.want(t, &p, [4]float64{60, 10, 32.5, 0}, [3]float32{0.75, 0, 0.4})
}

func TestMirroringExchangesLeftAndRight(t *testing.T) {
	u := talker()
	p := u.player(t, &graph.Definition{Default: "Right", States: []graph.StateDefinition{{Name: "Right", Clip: "1", Mirror: true}}})
	p.Advance(1)
	if events := p.AppendEvents(nil); len(events) != 1 || !events[0].Mirror {
		t.Errorf("the events are %v", events)
	}
	u.want(t, &p, [4]float64{-5, -20, 0, -40}, [3]float32{0, 1, 0})

	p.Play("Right", &graph.PlayOptions{Mirror: true, Offset: 1, Fade: 1})
	p.Advance(0.5)
	restored := graph.NewPlayer(p.Graph())
	if lost, err := restored.Restore(save(t, &p)); lost != nil || err != nil {
		t.Fatal(lost, err)
	}
	for _, p := range []graph.Player{p, roundTrip(t, &p), restored} {
		u.want(t, &p, [4]float64{0, 0, 20, -20}, [3]float32{0.5, 0.5, 0})
		p.Advance(0.5)
		u.want(t, &p, [4]float64{5, 20, 40, 0}, [3]float32{1, 0, 0})
	}
}

func TestWhatCannotBeMirroredSaysWhy(t *testing.T) {
	for skeleton, want := range map[*graph.Skeleton]string{nil: "--mode bone", newFigure(1).Skeleton: "Hand.L and Hand.R"} {
		_, err := graph.New(only(graph.StateDefinition{Clip: "walk", Mirror: true}), testClips(), skeleton)
		wantError(t, err, `state "Only"`, want)
		p := (&figure{Skeleton: skeleton}).player(t, nil)
		p.Play("walk", &graph.PlayOptions{Mirror: true})
		wantError(t, p.Err(), `"walk"`, want)
		wantState(t, &p, "idle")
	}
}

func TestALayersKeysMustAgree(t *testing.T) {
	for want, layer := range map[string]graph.LayerDefinition{
		"cannot be in model space":               {Additive: true, ModelSpace: true},
		"only an additive layer has a reference": {ReferenceRest: true},
		"has both":                               {Additive: true, ReferenceRest: true, ReferenceClip: "walk"},
		`no clip "wlak"`:                         {Additive: true, ReferenceClip: "wlak"},
	} {
		layer.Name = "Top"
		_, err := graph.New(&graph.Definition{Layers: []graph.LayerDefinition{layer}}, testClips(), new(graph.Skeleton))
		wantError(t, err, `layer "Top"`, want)
	}
}

// fighter uses all that version 3 of a state holds: an own clock, turning, mirroring,
// windows, a trigger that expires, and layers in model space and with a reference.
func fighter(t failer) (*puppet, graph.Player) {
	clips, keyed := measuredClips(), map[int]keys{}
	for i := range clips {
		x := float64(i+1) / 8
		keyed[i] = keys{map[int][2]float64{hips: {x, -x}, spine: {0.5, x}, leftArm + i%2: {-x, 2}}, map[int][2]float64{i % 3: {x, 1}}}
		for k := range clips[i].RootMotion {
			clips[i].RootRotation = append(clips[i].RootRotation, float32(i*k)/37)
		}
	}
	clips[idle].Events, clips[attack].Events[1].Duration = []graph.Event{{Name: "breath", Time: 1}}, 0.3
	def := replayDefinition()
	def.Parameters[6].Expires, def.States[1].Mirror, def.States[1].Tags, def.States[3].Mirror = 0.1, true, []string{"busy"}, true
	def.Layers = archer().Layers
	def.Layers = append(def.Layers, graph.LayerDefinition{
		Name: "Lean", Weight: "x", Additive: true, ReferenceClip: "stand", Default: "Move", States: def.States[:1],
	})
	def.Layers[0].ModelSpace = true
	u := newPuppet(clips, keyed)
	return u, u.player(t, def)
}

// describe is all that a game learns of a step.
func (u *puppet) describe(p *graph.Player) string {
	locals, weights := u.blend(p)
	return fmt.Sprint(locals, weights, p.RootMotion(), p.RootRotation(), p.AppendEvents(nil), p.AppendStateChanges(nil), p.InEvent("hit"), p.HasTag("busy"))
}
