package plan

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/ebitenvat/internal/frame"
	"github.com/ebitenvat/vat/internal/baked"
)

// A game loads mods, and computes positions that go wrong. Neither may crash or hang it.
func TestExtremeModelsAndPlacementsArePlanned(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	magnitude := func() float32 { return pick[float32](random, 1, 1, 1, 1e-30, 1e-6, 1e6, 1e18) }
	number := func() float32 {
		return pick(random, 0, 1, 1, 3, -1, 1e-30, 1e9, -1e30, float32(math.NaN()), float32(math.Inf(1)))
	}
	for range 200 {
		d := *baked.Of(squireAsset(t))
		d.Frames, d.Clips = slices.Clone(d.Frames), slices.Clone(d.Clips)
		scale, offset, time := magnitude(), magnitude(), float64(magnitude())
		for i := range d.Frames {
			d.Frames[i].Scale, d.Frames[i].Center[0] = scale, offset
		}
		d.Clips[idleClip].Duration, d.Clips[idleClip].Rate = d.Clips[idleClip].Duration*time, d.Clips[idleClip].Rate/time

		options := withMemory(1 << 20)
		options.Quality, options.DepthTest, options.CastShadows = frame.Quality(random.IntN(3)), random.IntN(2) == 0, random.IntN(2) == 0
		s := newScene(t, options, 3, 32, idleClip)
		if s.models[squire], s.now.Lighting.Sun = frame.NewModel(&d), (mgl32.Vec3{0.6, 0.8, 0}); random.IntN(2) == 0 {
			s.orbit(0)
		}
		s.each(func(_ int, m *member) {
			m.Position, m.Yaw, m.Scale, m.seconds, m.speed = mgl32.Vec3{number(), number(), number()}, number(), number(), time, float64(random.IntN(2))
			m.offsets = []mgl32.Mat4{mgl32.Translate3D(number(), 0, 0).Mul4(mgl32.Scale3D(number(), 1, 1))}[:random.IntN(2)]
		})
		s.fill()
		s.planner.Prewarm(&s.queue, &s.now, [][]int{nil, nil})
		for range restFrames + 3 {
			s.tick()
			s.fill()
			s.plan()
			if stats, list := s.planner.Stats(), &s.f.List; stats.Culled+stats.Exact+stats.Shared+stats.Substituted != 3 || 4*list.Atlas.X*list.Atlas.Y*list.Planes.Count() > 1<<20 {
				t.Fatalf("%+v, with an atlas of %v", stats, list.Atlas)
			}
		}
	}
}

func TestPlanningLeavesTheQueueAsItIs(t *testing.T) {
	s := newScene(t, defaults(), 500, 48, allClips...)
	s.addWalls(20, 300)
	s.members[0].Scale, s.members[1].Flip, s.members[2].offsets = 5, true, []mgl32.Mat4{mgl32.Ident4()}
	for range 10 {
		s.tick()
		s.fill()
		before := s.queue
		s.queue = frame.Queue{}
		s.fill()
		if s.plan(); !reflect.DeepEqual(before, s.queue) {
			t.Fatal("the queue has changed")
		}
	}
}

func TestASettledFrameAllocatesNothing(t *testing.T) {
	s := newScene(t, defaults(), 300, 24, walk, run)
	s.addWalls(10, 60)
	s.members[0].Scale = 6
	for i := 1; i < 100; i++ {
		s.members[i].offsets = []mgl32.Mat4{mgl32.Translate3D(0, float32(i%50/49*i)/100, 0)}
	}
	s.steps(300)
	if n := testing.AllocsPerRun(64, func() { s.tick(); s.fill(); s.plan() }); n != 0 {
		t.Errorf("a frame allocates %v objects", n)
	}
}

// BenchmarkPlan is for profiling the planner alone. examples/benchmark has the
// whole frame and its baselines.
func BenchmarkPlan(b *testing.B) {
	for _, c := range []struct {
		name    string
		quality frame.Quality
		count   int
	}{{"exact", frame.Exact, 1000}, {"10k", frame.Auto, 10_000}, {"100k", frame.Auto, 100_000}} {
		b.Run(c.name, func(b *testing.B) {
			options := defaults()
			options.Quality = c.quality
			s := newScene(b, options, c.count, 32, walk)
			for range 20 {
				s.tick()
				s.fill()
				s.plan()
			}
			b.ReportAllocs()
			for b.Loop() {
				s.tick()
				s.fill()
				s.plan()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*c.count), "ns/character")
		})
	}
}
