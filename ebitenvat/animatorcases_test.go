package ebitenvat_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/dev/shared"
	"github.com/ebitenvat/vat/recipe"
)

// playedCase bakes a recipe of the shared cases, whose README gives the right results.
func playedCase(t *testing.T, name string) *ebitenvat.Animator {
	t.Helper()
	job := must(must(recipe.Load(shared.Path(t, "cases/"+name+".toml")))(t).Models[0].Open(nil))(t)
	baked, _, err := job.Bake(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return new(ebitenvat.NewAnimator(must(ebitenvat.NewModel(baked))(t), nil))
}

func TestALongIdleDoesNotSlowItsTree(t *testing.T) {
	a := playedCase(t, "long_idle")
	a.SetFloat("speed", 0.75)
	var moved mgl32.Vec3
	for range 600 {
		a.Advance(1.0 / 60)
		moved = moved.Add(a.RootMotion())
	}
	if math.Abs(float64(moved.Len())-7.5) > 0.01 {
		t.Errorf("10 s at 0.75 m a second moved it by %v", moved)
	}
}

func TestATurningWalkClosesItsCircleWithoutAJump(t *testing.T) {
	a := playedCase(t, "turning_walk")
	var options ebitenvat.DrawOptions
	var last mgl32.Mat4
	var farthest float32
	const ticksPerLoop = 50
	for i := range 4 * ticksPerLoop {
		a.Advance(a.Duration() / ticksPerLoop)
		options.Position = options.Position.Add(mgl32.Rotate3DY(float32(options.Yaw)).Mul3x1(a.RootMotion()))
		options.Yaw += a.RootRotation()
		hips, ok := a.WorldSocket("Hips", &options)
		if !ok || i > 0 && (hips.Col(2).Sub(last.Col(2)).Len() > 0.04 || hips.Col(3).Sub(last.Col(3)).Len() > 0.05) {
			t.Fatalf("on tick %d the hips jump from\n%vto\n%v", i, last, hips)
		}
		last, farthest = hips, max(farthest, options.Position.Len())
	}
	if options.Position.Len() > 0.01 || math.Abs(math.Abs(options.Yaw)-2*math.Pi) > 0.01 || farthest < 1 {
		t.Errorf("it ends at %v, facing %v, and was at most %v m away", options.Position, options.Yaw, farthest)
	}
}

func TestAnAttackSwingsOnceAndDoesNotStrikeAfterAHit(t *testing.T) {
	start := playedCase(t, "interrupted")
	for hit, want := range map[int][]string{-1: {"swing in Attack", "strike in Attack"}, 25: {"swing in Attack"}} {
		a := *start
		var got []string
		for i := range 180 {
			if i == hit {
				a.SetTrigger("hit")
			}
			a.Advance(1.0 / 60)
			for _, e := range a.AppendEvents(nil) {
				got = append(got, e.Name+" in "+e.State)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("with a hit on tick %d the events are %q, want %q", hit, got, want)
		}
	}
}

func TestALayerLetsTheFaceGoOnTalking(t *testing.T) {
	a := playedCase(t, "talking")
	a.Play("Talk", nil)
	a.Layer("Upper").Play("Point", nil)
	a.Advance(0.5)
	var pose graph.Pose
	a.Pose(&pose)
	mesh := must(a.Model().Asset().NewMesh(0))(t)
	if err := mesh.Deform(&pose); err != nil || a.Err() != nil {
		t.Fatal(err, a.Err())
	}
	var top float32
	for _, p := range mesh.Positions {
		top = max(top, p.Y())
	}
	if math.Abs(float64(top)-2.65) > 0.01 {
		t.Errorf("the top is at %v m, want 2.65", top)
	}
}
