package shared

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// Subject is a model as the code under test sees it.
type Subject struct {
	Triangles int
	Clips     []Clip // their names and durations
	// Pose returns the pose of a clip, given by its index.
	Pose func(clip int, seconds float64) Pose
	// NodeOrigins compares only where nodes are, and not their axes.
	NodeOrigins bool
}

// Pose is what a Subject computes for one instant, in world space.
type Pose struct {
	Positions []mgl64.Vec3          // of every vertex that a triangle uses
	Nodes     map[string]mgl64.Mat4 // nil leaves nodes unchecked
}

// Check fails the test where the subject is further from the reference than
// tolerance, a fraction of the diagonal of each sample's bounds. It returns the
// largest such fraction.
func (r *Reference) Check(tb testing.TB, subject Subject, tolerance float64) (worst float64) {
	tb.Helper()
	if subject.Triangles != r.Triangles {
		tb.Errorf("%s: %d triangles, want %d", r.Model, subject.Triangles, r.Triangles)
	}
	if len(subject.Clips) != len(r.Clips) {
		tb.Errorf("%s: %d clips, want %d", r.Model, len(subject.Clips), len(r.Clips))
		return math.Inf(1)
	}
	seen := map[string]bool{"": true} // the subject renames those without a name of their own
	for i, want := range r.Clips {
		got := subject.Clips[i]
		if !seen[want.Name] && got.Name != want.Name || !(math.Abs(got.Duration-want.Duration) <= 1e-4) {
			tb.Errorf("%s: clip %d is %q of %g s, want %q of %g s", r.Model, i, got.Name, got.Duration, want.Name, want.Duration)
		}
		seen[want.Name] = true
		for _, sample := range want.Samples {
			// The file rounds its times, which are whole frames.
			seconds := min(math.Round(sample.Time*30)/30, got.Duration)
			what, off := sample.Compare(subject.Pose(i, seconds), subject.NodeOrigins)
			if !(off <= tolerance) {
				tb.Errorf("%s: clip %q at %.4g s: %s off by %.2g of the diagonal, want at most %g", r.Model, want.Name, seconds, what, off, tolerance)
			}
			worst = max(worst, off)
		}
	}
	return worst
}

// Compare returns what in a pose is furthest from the sample, and how far as a
// fraction of the diagonal. An axis of a node is measured against its own length.
// Whatever is missing or NaN is infinitely far.
func (s *Sample) Compare(p Pose, nodeOrigins bool) (what string, off float64) {
	note := func(name string, fraction float64) {
		if math.IsNaN(fraction) {
			fraction = math.Inf(1)
		}
		if fraction > off {
			what, off = name, fraction
		}
	}
	diagonal := s.Max.Sub(s.Min).Len()
	for axis := range 3 {
		low, high := math.Inf(1), math.Inf(-1)
		for _, v := range p.Positions {
			low, high = min(low, v[axis]), max(high, v[axis])
		}
		note("bounds", max(math.Abs(low-s.Min[axis]), math.Abs(high-s.Max[axis]))/diagonal)
	}
	for _, point := range s.Points {
		nearest := math.Inf(1)
		for _, v := range p.Positions {
			x, y, z := v[0]-point[0], v[1]-point[1], v[2]-point[2]
			if d := x*x + y*y + z*z; d < nearest {
				nearest = d
			}
		}
		note("a point", math.Sqrt(nearest)/diagonal)
	}
	if p.Nodes == nil {
		return what, off
	}
	for name, want := range s.Nodes {
		got, ok := p.Nodes[name]
		if !ok {
			return "missing node " + name, math.Inf(1)
		}
		note("origin of node "+name, got.Col(3).Sub(want.Col(3)).Len()/diagonal)
		if size := max(want.Col(0).Len(), want.Col(1).Len(), want.Col(2).Len()); !nodeOrigins {
			for axis := range 3 {
				note("axes of node "+name, got.Col(axis).Sub(want.Col(axis)).Len()/max(size, 1e-6))
			}
		}
	}
	return what, off
}
