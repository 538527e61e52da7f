package crowd

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"
)

// A game loads mods, and computes positions that go wrong. Neither may crash or hang it.
func TestExtremeModelsAndPlacementsArePlanned(t *testing.T) {
	usual := squire(t).Data
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	magnitude := rapid.SampledFrom([]float32{1, 1, 1, 1e-30, 1e-6, 1e6, 1e18})
	number := rapid.SampledFrom([]float32{0, 1, 1, 3, -1, 1e-30, 1e9, -1e30, nan, inf})
	rapid.Check(t, func(rt *rapid.T) {
		d := *usual
		d.Frames, d.Clips = slices.Clone(d.Frames), slices.Clone(d.Clips)
		scale, offset, time := magnitude.Draw(rt, "scale"), magnitude.Draw(rt, "offset"), float64(magnitude.Draw(rt, "time"))
		for i := range d.Frames {
			d.Frames[i].Scale, d.Frames[i].Center[0] = scale, offset
		}
		d.Clips[idle].Duration, d.Clips[idle].Rate = 2*time, 30/time

		options := defaults()
		options.Quality, options.Memory = Quality(rapid.IntRange(0, 2).Draw(rt, "quality")), 1<<20
		options.DepthTest, options.CastShadows = rapid.Bool().Draw(rt, "depth"), rapid.Bool().Draw(rt, "shadows")
		s := newScene(t, options, 3, 32, idle)
		s.models[0], s.now.Lighting.Sun = NewModel(&d), mgl32.Vec3{0.6, 0.8, 0}
		if rapid.Bool().Draw(rt, "perspective") {
			s.lookFrom(mgl32.Vec3{0, 2, 5}, mgl32.Vec3{})
		}
		for i := range s.members {
			m := &s.members[i]
			m.Position = mgl32.Vec3{number.Draw(rt, "x"), number.Draw(rt, "y"), number.Draw(rt, "z")}
			m.Yaw, m.Scale, m.seconds, m.paused = number.Draw(rt, "yaw"), number.Draw(rt, "size"), time, rapid.Bool().Draw(rt, "paused")
		}
		s.fill()
		list, _ := s.planner.Prewarm(&s.queue, &s.now, [][]int{nil}, 1e12)
		s.play(list)
		for range restFrames + 2 {
			s.fill()
			stats := s.plan()
			if atlas := s.list.Atlas; stats.Culled+stats.Exact+stats.Shared+stats.Substituted != 3 || 4*atlas.X*atlas.Y*s.list.Planes.Count() > 1<<20 {
				rt.Fatalf("%+v, with an atlas of %v", stats, atlas)
			}
			s.planner.Pick(10, 10)
		}
	})
}
