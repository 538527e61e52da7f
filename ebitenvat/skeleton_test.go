package ebitenvat_test

import (
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/ebitenvat/internal/oracle"
	"github.com/ebitenvat/vat/graph"
)

// contorted returns a character in a fade, with layers of both kinds, an aim and a morph weight.
func contorted(t *testing.T, m *ebitenvat.Model, random *rand.Rand) *actor {
	skeleton, all := m.Graph().Skeleton(), dataOf(m).Clips
	pick := func(names []string) string { return names[random.IntN(len(names))] }
	clip := func() string { return all[random.IntN(len(all))].Name }
	def := &graph.Definition{}
	for i, name := range []string{"a", "b", "c", "d"} {
		def.Layers = append(def.Layers, graph.LayerDefinition{Name: name, Joints: []string{pick(skeleton.Joints()), pick(skeleton.Joints())}, Additive: i == 2})
	}
	a := still(m)
	a.Animator, a.Yaw = ebitenvat.NewAnimator(m, &ebitenvat.AnimatorOptions{Graph: must(m.NewGraph(def))(t)}), 6*random.Float64()
	for _, name := range []string{"", "a", "b", "c", "d"} {
		a.Animator.Layer(name).Play(clip(), &graph.PlayOptions{Offset: random.Float64()})
		a.Animator.Layer(name).Play(clip(), &graph.PlayOptions{Offset: random.Float64(), Fade: 0.3, Restart: true})
	}
	a.Animator.Layer("d").SetWeight(0.6)
	a.Advance(0.1 + 0.1*random.Float64())
	a.Aim(pick(skeleton.Joints()), mgl32.Vec3{9, 5, 9}, 0.7, nil)
	if morphs := skeleton.Morphs(); len(morphs) > 0 {
		a.SetMorph(pick(morphs), 0.8)
	}
	if a.Err() != nil {
		t.Fatal(a.Err())
	}
	return a
}

func TestLayersAimsAndMorphsAreDrawnAsTheMeshHasThem(t *testing.T) {
	for file, names := range map[string][]string{
		"gltf/KayKit_Knight.glb":   {"2H_Melee_Attack_Spinning", "Running_A", "Blocking", "Death_A"},
		"gltf/RobotExpressive.glb": {"Dance", "Punch"},   // rigid parts and morph targets
		"gltf/MorphStressTest.glb": {"TheWave", "Pulse"}, // morph targets that clips move
		"game/Frog.fbx":            {"0", "3"},           // more than four influences
	} {
		t.Run(filepath.Base(file), func(t *testing.T) {
			m, random := bakeModel(t, sharedSource(t, file), &bake.Options{Clips: clips(names...), NoLODs: true, Rate: 10}), rand.New(rand.NewPCG(1, 2))
			for range 3 {
				a := contorted(t, m, random)
				s := framing(a, 96)
				if drawn, bounds := oracle.Extent(s.check(t, a)), a.Bounds(s.camera, s.Bounds, &a.DrawOptions); !drawn.In(bounds) {
					t.Errorf("the bounds are %v around pixels in %v", bounds, drawn)
				}
			}
		})
	}
}

func TestASharedCharacterShowsItsBaseAndItsLayer(t *testing.T) {
	m, s := jointedKnight(t), flatStage(110, 110, 0.3, 26, 50, 95)
	both := still(m)
	both.Animator, both.Yaw = ebitenvat.NewAnimator(m, &ebitenvat.AnimatorOptions{Graph: must(m.NewGraph(upperBody))(t)}), 1.2
	both.Play("Running_A", nil)
	both.Animator.Layer("Upper").Play("1H_Melee_Attack_Chop", nil)
	both.Advance(0.4)
	r := renderer(t, ebitenvat.RendererOptions{Quality: ebitenvat.QualityShared, Directions: 256})
	got := s.settle(t, r, both)
	own := meanError(got, s.expect(both))
	for _, clip := range []string{"Running_A", "1H_Melee_Attack_Chop"} {
		if alone := meanError(got, s.expect(posed(m, clip, 0.4, 1.2))); alone < 1.5*own || r.Stats().Shared != 1 {
			t.Errorf("it differs by %.1f from its pose, and by %.1f from %s alone: %+v", own, alone, clip, r.Stats())
		}
	}
}
