package pose_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/dev/shared"
	"github.com/ebitenvat/vat/internal/pose"
)

// steps divide each case so finely that no joint of a clip turns by more than a few degrees in one.
const (
	steps = 300
	tick  = 0.001
)

// largestTurn returns the most that a joint turns in one step, in degrees.
func largestTurn(rig *pose.Rig, p *graph.Player, step func(i int)) (most float64) {
	var now graph.Pose
	var blend pose.Blend
	last := make([]mgl32.Vec4, rig.Posed())
	for i := range steps + 10 {
		step(i)
		p.Pose(&now)
		blend.Set(rig, pose.Of(&now))
		for joint := range last {
			q := mgl32.Vec4(blend.Local(joint).Rotation)
			if i > 0 {
				most = max(most, 2*math.Acos(min(math.Abs(float64(q.Dot(last[joint]))), 1))*180/math.Pi)
			}
			last[joint] = q
		}
	}
	return most
}

// The Knight's spins pass half a turn from every other clip.
func TestNoJointJumpsNearHalfATurn(t *testing.T) {
	clips := []string{"2H_Melee_Attack_Spinning", "2H_Melee_Attack_Spin", "Running_A", "Death_A"}
	a := knight(t, clips...)
	rig, random := baked.Of(a).Rig(), rand.New(rand.NewPCG(1, 2))
	for range 25 {
		order := random.Perm(len(clips))
		x, y, z := clips[order[0]], clips[order[1]], clips[order[2]]
		g, err := graph.New(&graph.Definition{
			Default: "Line", Parameters: []graph.Parameter{{Name: "mix", Type: graph.Float}}, Layers: []graph.LayerDefinition{{Name: "All"}},
			States: []graph.StateDefinition{
				{Name: "Line", Blend: []string{"mix"}, Motions: []graph.Motion{{Clip: x, At: []float64{0}}, {Clip: y, At: []float64{0.5}}, {Clip: z, At: []float64{1}}}},
				{Name: "Direct", Motions: []graph.Motion{{Clip: x}, {Clip: y, Weight: "mix"}, {Clip: z, Weight: "mix"}}},
			},
		}, a.Info().Clips, a.Graph().Skeleton())
		if err != nil {
			t.Fatal(err)
		}
		var p graph.Player
		first, second := 0.5*random.Float64(), 0.5*random.Float64()
		play := func(layer, name string, fade float64) {
			// Of these clips only the first ends where it begins.
			p.Layer(layer).Play(name, &graph.PlayOptions{Fade: fade, Offset: second, Loop: new(name == clips[0])})
		}
		passTime := func(int) { p.Advance(tick) }
		sweep := func(i int) { p.SetFloat("mix", float64(i)/steps) }
		for name, c := range map[string]struct {
			begin func()
			step  func(i int)
		}{
			"fade":             {func() { play("", y, steps*tick) }, passTime},
			"layer fading in":  {func() { play("All", y, steps*tick) }, passTime},
			"layer fading out": {func() { play("All", y, 0); p.Layer("All").Stop(steps * tick) }, passTime},
			"layer's weight":   {func() { play("All", y, 0) }, func(i int) { p.Layer("All").SetWeight(float64(i) / steps) }},
			"1D tree":          {func() { play("", "Line", 0) }, sweep},
			"direct tree":      {func() { play("", "Direct", 0) }, sweep},
			"interrupted fade": {func() { play("", y, 200*tick) }, func(i int) {
				if passTime(i); i == 100 {
					play("", z, 200*tick)
				}
			}},
		} {
			p = graph.NewPlayer(g)
			p.Play(x, &graph.PlayOptions{Offset: first, Loop: new(x == clips[0])})
			c.begin()
			if turn := largestTurn(rig, &p, c.step); !(turn < 15) || p.Err() != nil {
				t.Errorf("%s of %s, %s and %s: a joint jumps by %.0f degrees: %v", name, x, y, z, turn, p.Err())
			}
		}
	}
}

// BenchmarkLocals is what a character costs the game's thread beyond one clip, before it is bounded and drawn.
func BenchmarkLocals(b *testing.B) {
	a := knight(b, "Running_A", "Walking_A", "1H_Melee_Attack_Chop")
	g, err := graph.New(&graph.Definition{Layers: []graph.LayerDefinition{{Name: "Upper", Joints: []string{"spine"}}}}, a.Info().Clips, a.Graph().Skeleton())
	if err != nil {
		b.Fatal(err)
	}
	rig, p := baked.RigOf(a), graph.NewPlayer(g)
	locals, placed := make([]pose.Transform, rig.Posed()), make([]pose.Placed, rig.Posed())
	for _, c := range []struct {
		name, layer, clip string
		fade              float64
	}{{"clip", "", "Running_A", 0}, {"fade", "", "Walking_A", 1}, {"layer", "Upper", "1H_Melee_Attack_Chop", 0}} {
		var now graph.Pose
		p.Layer(c.layer).Play(c.clip, &graph.PlayOptions{Fade: c.fade})
		p.Advance(0.21)
		p.Pose(&now)
		b.Run(c.name, func(b *testing.B) {
			var blend pose.Blend
			for b.Loop() {
				blend.Set(rig, pose.Of(&now))
				blend.Locals(locals)
			}
		})
	}
	b.Run("place", func(b *testing.B) {
		for b.Loop() {
			rig.Place(placed, locals)
		}
	})
}

func knight(t testing.TB, names ...string) *asset.Asset {
	source, err := bake.Open(shared.Path(t, "models/gltf/KayKit_Knight.glb"), nil)
	if err != nil {
		t.Fatal(err)
	}
	options := &bake.Options{NoLODs: true, Materials: bake.MaterialOptions{Off: true}}
	for _, name := range names {
		options.Clips = append(options.Clips, bake.Clip{Source: name})
	}
	a, _, err := source.Bake(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return a
}
