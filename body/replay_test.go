package body_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/sockets"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// duelist is a frozen bake of the duel's fighter, loaded as a server would.
func duelist() *asset.Asset {
	return must(asset.Load(os.DirFS("testdata"), "duelist.vat", &asset.LoadOptions{SkipPages: true}))
}

// playing returns a player of a graph, or of the asset's own if def is nil, with a clip on its base.
func playing(a *asset.Asset, def *graph.Definition, clip string, o *graph.PlayOptions) *graph.Player {
	g := a.Graph()
	if def != nil {
		g = must(graph.New(def, a.Info().Clips, g.Skeleton()))
	}
	p := graph.NewPlayer(g)
	p.Play(clip, o)
	return &p
}

// fight plays random ticks that use all of the package. It takes only integers from
// its generator, and divides them, which no compiler fuses.
type fight struct {
	asset  *asset.Asset
	set    *sockets.Set
	shape  *body.Shape
	clips  []graph.Clip
	player graph.Player
	body   *body.Body
	random rand.PCG
	x, yaw int
	blade  body.Blade
}

// outcome is what a tick shows to the game.
type outcome struct {
	hits       [3]body.Hit
	hand, cape mgl32.Mat4
}

func newFight() *fight {
	a := duelist()
	return &fight{asset: a, set: a.Sockets(), shape: must(body.NewShape(a)), clips: a.Info().Clips, body: must(body.New(a)), player: *playing(a, &graph.Definition{
		Layers: []graph.LayerDefinition{{Name: "Upper", Joints: []string{"chest"}, ModelSpace: true}, {Name: "Add", Additive: true, ReferenceRest: true}},
	}, "guard", nil)}
}

func (f *fight) below(n uint64) int { return int(f.random.Uint64() % n) }

func (f *fight) point() mgl32.Vec3 {
	return mgl32.Vec3{float32(f.below(1000)-500) / 997, float32(f.below(1500)) / 997, float32(f.below(1000)-500) / 997}
}

func (f *fight) tick() (o outcome) {
	switch n := f.below(100); {
	case n < 9:
		options := graph.PlayOptions{Fade: 0.2, Mirror: f.below(2) == 0}
		f.player.Layer([...]string{"", "Upper", "Add"}[n%3]).Play(f.clips[f.below(uint64(len(f.clips)))].Name, &options)
	case n < 15:
		f.player.Layer([...]string{"Upper", "Add"}[n%2]).Stop(0.1)
	case n < 18:
		f.player.Reach("foot.l", f.point(), float64(n-15)/2, nil)
		f.player.Aim("head", f.point(), float64(n-15)/3, nil)
	case n == 99:
		f.x, f.yaw = f.x+5000, f.yaw+2000
	}
	seconds := float64(f.below(50)) / 1201
	f.x, f.yaw = f.x+f.below(60)-20, f.yaw+f.below(200)-100
	world := sockets.Placement(mgl32.Vec3{float32(f.x) / 1009, 0, 0}, float64(f.yaw)/991, 1.1)
	near := func() mgl32.Vec3 { return f.point().Add(world.Col(3).Vec3()) }

	var pose graph.Pose
	f.player.Advance(seconds)
	f.player.Pose(&pose)
	f.body.SetPose(&pose)
	if f.below(10) == 0 {
		f.body.SetModel(1, sockets.Placement(f.point(), seconds, 1))
	}
	f.body.Advance(seconds, world)
	o.hand, _ = f.set.World("sword.tip", &pose, world)
	o.cape, _ = f.set.World("cape.tip", f.body.Pose(), world)
	blade := body.BladeOn(sockets.Placement(near(), seconds, 1), 0.3, 0.02)
	o.hits[0], _ = f.shape.Raycast(&pose, world, near(), f.point().Sub(f.point()))
	o.hits[1], _ = f.shape.Overlap(f.body.Pose(), world, near(), 0.1)
	o.hits[2], _ = f.shape.Sweep(f.body.Pose(), world, f.blade, blade)
	f.blade = blade
	return o
}

// record plays some ticks, and returns a hash of all that they showed.
func (f *fight) record(t *testing.T, ticks int) string {
	h, met := sha256.New(), 0
	for range ticks {
		o := f.tick()
		_, _ = fmt.Fprint(h, o) // a hash never fails
		for _, hit := range o.hits {
			met += min(len(hit.Joint), 1)
		}
	}
	if met < ticks/2 || f.player.Err() != nil || f.body.Err() != nil {
		t.Errorf("%d hits in %d ticks: %v, %v", met, ticks, f.player.Err(), f.body.Err())
	}
	return fmt.Sprintf("%x", sha256.Sum256(h.Sum(must(f.body.MarshalBinary()))))
}

// The tests whose names start with TestReplay also run on arm64 and wasm. The hash changes
// only with a change of behavior, which breaks games' saved replays.

func TestReplayGivesTheRecordedBits(t *testing.T) {
	const want = "5132be4b8784cd6043cf0b13149cf6bb9a68dd94308d796403b4f0268a2123f1"
	if got := newFight().record(t, 2000); got != want {
		t.Errorf("the hash is %s, want %s", got, want)
	}
}

func TestReplayGoesOnAlikeFromACopyAndFromASnapshot(t *testing.T) {
	f := newFight()
	for range 4 {
		f.record(t, 100)
		cloned, copied, restored := *f, *f, *f
		cloned.body, copied.body, restored.body = new(body.Body), must(body.New(duelist())), must(body.New(f.asset))
		cloned.body.CopyFrom(f.body)
		copied.body.CopyFrom(f.body)
		if err := restored.body.UnmarshalBinary(must(f.body.MarshalBinary())); err != nil {
			t.Fatal(err)
		}
		want := f.record(t, 50)
		for name, other := range map[string]*fight{"clone": &cloned, "copy": &copied, "snapshot": &restored} {
			if other.record(t, 50) != want || !other.body.Pose().Equal(f.body.Pose()) {
				t.Errorf("the %s goes on otherwise", name)
			}
		}
	}
}

func TestATickAllocatesNothing(t *testing.T) {
	f := newFight()
	f.record(t, 100)
	saved, snapshot, capsules, springs := new(body.Body), make([]byte, 0, 1<<14), make([]body.Capsule, 0, 99), make([]body.Capsule, 0, 99)
	if allocs := testing.AllocsPerRun(4, func() {
		for range 50 {
			f.tick()
			saved.CopyFrom(f.body)
			snapshot = must(f.body.AppendBinary(snapshot[:0]))
			capsules, springs = f.shape.AppendCapsules(capsules[:0], f.body.Pose(), mgl32.Ident4()), f.body.AppendSprings(springs[:0])
			if f.body.UnmarshalBinary(snapshot) != nil {
				t.Error("its own snapshot is refused")
			}
		}
	}); allocs != 0 || !bytes.Equal(snapshot, must(saved.MarshalBinary())) {
		t.Errorf("%v allocations in 50 ticks", allocs)
	}
}
