package crowd

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/sockets"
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
		s := newScene(t, options, 3, 32, idle)
		s.model = NewModel(&d)
		if rapid.Bool().Draw(rt, "perspective") {
			view := mgl32.LookAtV(mgl32.Vec3{0, 2, 5}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
			s.camera = Camera{Matrix: sockets.View3D(view, mgl32.Perspective(1, 1, 0.1, 100), screen).Matrix, Viewport: screen, Clipped: true}
		}
		s.queue.Models = []*Model{s.model}
		for _, m := range s.members {
			pose := graph.ClipPose(idle, time)
			item := s.queue.Add(&pose)
			item.Position = mgl32.Vec3{number.Draw(rt, "x"), number.Draw(rt, "y"), number.Draw(rt, "z")}
			item.Yaw, item.Scale, item.LOD, item.Identity = number.Draw(rt, "yaw"), number.Draw(rt, "size"), AutoLOD, m.Identity
		}
		s.planner.Prewarm(s.recorder, &s.queue, &s.camera, [][]int{nil})
		for range 3 {
			stats := s.plan()
			if stats.Culled+stats.Exact+stats.Shared+stats.Substituted != 3 || 4*s.atlas.X*s.atlas.Y > 1<<20 {
				rt.Fatalf("%+v, with an atlas of %v", stats, s.atlas)
			}
			s.planner.Pick(10, 10)
		}
	})
}
