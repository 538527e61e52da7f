package crowd

import "testing"

// BenchmarkPlan is for profiling the planner alone. examples/benchmark has the
// whole frame and its baselines.
func BenchmarkPlan(b *testing.B) {
	for _, c := range []struct {
		name    string
		quality Quality
		count   int
	}{{"exact", Exact, 1000}, {"10k", Auto, 10_000}, {"100k", Auto, 100_000}} {
		b.Run(c.name, func(b *testing.B) {
			options := defaults()
			options.Quality = c.quality
			s := newScene(b, options, c.count, 32, walk)
			frame := func() {
				s.fill()
				s.planner.Plan(&s.queue, &s.now)
			}
			for range 60 {
				frame()
			}
			b.ReportAllocs()
			for b.Loop() {
				frame()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*c.count), "ns/character")
		})
	}
}
