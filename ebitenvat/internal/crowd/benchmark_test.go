package crowd

import (
	"image"
	"testing"
)

// blank is a canvas that does nothing.
type blank struct{}

func (blank) Render(*Job)               {}
func (blank) Copy(int, image.Rectangle) {}
func (blank) Draw(*Quad)                {}
func (blank) DrawSprite(int, *Quad)     {}
func (blank) Shadow(*Affine, float32)   {}
func (blank) Call(int)                  {}
func (blank) Flush(image.Point)         {}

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
				s.planner.Draw(blank{}, &s.queue, &s.camera)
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
