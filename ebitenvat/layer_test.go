package ebitenvat_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/graph"
)

var upperBody = &graph.Definition{Layers: []graph.LayerDefinition{{Name: "Upper", Joints: []string{"spine"}}}}

// jointedKnight has no graph, and a socket on each joint that the tests measure.
var jointedKnight = once(func(t testing.TB) *ebitenvat.Model {
	options := &bake.Options{Clips: clips("T-Pose", "Running_A", "1H_Melee_Attack_Chop"), NoLODs: true}
	for _, node := range []string{"hips", "head", "hand.r", "foot.l"} {
		options.Sockets = append(options.Sockets, bake.Socket{Node: node})
	}
	return bakeModel(t, sharedSource(t, "gltf/KayKit_Knight.glb"), options)
})

func socketOf(t *testing.T, a *ebitenvat.Animator, name string) mgl32.Mat4 {
	t.Helper()
	m, ok := a.Socket(name)
	if !ok || a.Err() != nil {
		t.Fatalf("no socket %q: %v", name, a.Err())
	}
	return m
}

func wantNear(t *testing.T, what string, got, want mgl32.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 2e-3) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestALayerMovesOnlyItsJoints(t *testing.T) {
	m := jointedKnight(t)
	running, chopping := &posed(m, "Running_A", 0.4, 0).Animator, &posed(m, "1H_Melee_Attack_Chop", 0.4, 0).Animator
	// A graph that knows no skeleton takes the model's.
	for _, g := range []*graph.Graph{must(m.NewGraph(upperBody))(t), must(graph.New(upperBody, m.Info().Clips, new(graph.Skeleton)))(t)} {
		both := ebitenvat.NewAnimator(m, &ebitenvat.AnimatorOptions{Graph: g})
		both.Play("Running_A", nil)
		both.Layer("Upper").Play("1H_Melee_Attack_Chop", nil)
		both.Advance(0.4)
		fromHips := func(a *ebitenvat.Animator) mgl32.Vec3 {
			return socketOf(t, a, "hips").Inv().Mul4x1(socketOf(t, a, "hand.r").Col(3)).Vec3()
		}
		wantNear(t, "the foot", socketOf(t, &both, "foot.l").Col(3).Vec3(), socketOf(t, running, "foot.l").Col(3).Vec3())
		wantNear(t, "the hand, from the hips,", fromHips(&both), fromHips(chopping))
	}
}

func TestSocketsFollowAimsAtPointsOfTheWorld(t *testing.T) {
	m := jointedKnight(t)
	rest, a := &posed(m, "T-Pose", 0, 0).Animator, &posed(m, "Running_A", 0.3, 0).Animator
	options := &ebitenvat.DrawOptions{Position: mgl32.Vec3{5, 0, 2}, Yaw: math.Pi / 2, Scale: 2}
	foe, grip := mgl32.Vec3{9, 4, 4}, mgl32.Vec3{5.7, 2, 2.3}
	a.Aim("head", options.ToModel(foe), 1, &graph.AimOptions{From: "spine"})
	a.Reach("hand.r", options.ToModel(grip), 1, &graph.ReachOptions{Middle: "lowerarm.r"})
	hand, _ := a.WorldSocket("hand.r", options)
	head, _ := a.WorldSocket("head", options)
	wantNear(t, "the hand", hand.Col(3).Vec3(), grip)
	gaze := head.Mat3().Mul3(socketOf(t, rest, "head").Mat3().Inv()).Col(2)
	wantNear(t, "the gaze", gaze.Normalize(), foe.Sub(head.Col(3).Vec3()).Normalize())
	if allocs := testing.AllocsPerRun(10, func() { a.Socket("hand.r") }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestAVertexModeModelSaysHowToRebake(t *testing.T) {
	m := bakeModel(t, ownSource(t, "squire"), &bake.Options{Clips: clips("idle"), Mode: bake.ModeVertex, NoLODs: true})
	_, err := m.NewGraph(upperBody)
	wantError(t, err, `layer "Upper"`, "--mode bone")
	a := ebitenvat.NewAnimator(m, &ebitenvat.AnimatorOptions{Graph: must(graph.New(upperBody, m.Info().Clips, new(graph.Skeleton)))(t)})
	wantError(t, a.Err(), `layer "Upper"`, "--mode bone")
	a.ClearErr()
	a.Aim("head", mgl32.Vec3{}, 1, nil)
	wantError(t, a.Err(), `"head"`, "--mode bone")
}

func TestASocketLeavesOutTheFilesUnitScale(t *testing.T) {
	m := bakeModel(t, ownSource(t, "squire"), &bake.Options{Clips: clips("run"), Scale: 0.01, Sockets: []bake.Socket{{Node: "head"}}, NoLODs: true})
	a := &posed(m, "run", 0.1, 0).Animator
	socket := socketOf(t, a, "head")
	world, _ := a.WorldSocket("head", &ebitenvat.DrawOptions{Scale: 3})
	wantNear(t, "the axis", socket.Col(0).Vec3(), socket.Col(0).Vec3().Normalize())
	wantNear(t, "the axis in the world", world.Col(0).Vec3(), socket.Col(0).Vec3().Mul(3))
	if height := socket.Col(3).Y(); height < 0.005 || height > 0.02 {
		t.Errorf("the head of a squire scaled by 0.01 is %v m up", height)
	}
}
