package frames

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/rig"
	"github.com/ebitenvat/vat/bake/internal/scene"
)

// An automatic rate is raised up to HighestRate. For want of room, it is lowered to LowCeiling or less.
const (
	HighestRate = 120
	LowCeiling  = 30
)

// RateUnder returns the highest multiple or even share of a rate that is no more than a ceiling.
func RateUnder(rate, ceiling float64) float64 {
	if rate > ceiling {
		return rate / math.Ceil(rate/ceiling)
	}
	return rate * math.Floor(ceiling/rate)
}

// Fewest returns how many frames there are if no automatic rate is over LowCeiling.
func (t *Timeline) Fewest() (count int) {
	for _, c := range t.Clips {
		if c.AutoRate {
			c.Rate = min(c.Rate, RateUnder(c.Rate, LowCeiling))
		}
		count += c.Frames()
	}
	return count
}

// RateFinder measures how well frames follow a clip. It serves one goroutine.
type RateFinder struct {
	Watch
	hull         *motion.Hull
	steps        *motion.StepFinder
	ends         [2]*scene.Pose
	locals       [2][]rig.Local
	exact, blend *scene.Pose
	world        []mgl64.Mat4
}

// NewRateFinder returns a finder for frames that blend by w's tree or, if it has none, in straight lines.
func NewRateFinder(w Watch, hull *motion.Hull) *RateFinder {
	s := w.Scene
	f := &RateFinder{
		Watch: w, hull: hull, steps: motion.NewStepFinder(s, hull.Nodes, w.Size),
		ends: [2]*scene.Pose{s.NewPose(), s.NewPose()}, exact: s.NewPose(), blend: s.NewPose(),
	}
	if w.Tree != nil {
		f.world = make([]mgl64.Mat4, len(w.Tree.Joints))
	}
	return f
}

// Find returns the lowest multiple of a clip's rate at which playback is within some
// meters of the clip between frames. Multiples keep the frames on the clip's keys.
func (f *RateFinder) Find(ctx context.Context, c Clip, tolerance float64) float64 {
	base := c.Rate
	f.sample(&c, 0)
	for frame := 0; frame+1 < c.Frames() && c.Rate < HighestRate-1 && ctx.Err() == nil; frame++ {
		if f.sample(&c, frame+1); f.follows(&c, frame, tolerance, nil) {
			continue
		}
		if steps := f.steps.Find(c.Motion, []float64{c.Time(frame), c.Time(frame + 1)}); steps != nil && f.follows(&c, frame, tolerance, steps) {
			continue
		}
		// What came before was close enough at the lower rate, so the search goes on from here.
		seconds := c.Time(frame)
		c.Rate = min(base*math.Round(c.Rate/base+1), HighestRate)
		frame = int(seconds*c.Rate) - 1
		f.sample(&c, frame+1)
	}
	return c.Rate
}

// sample makes a frame the later of the two ends.
func (f *RateFinder) sample(c *Clip, frame int) {
	slices.Reverse(f.ends[:])
	slices.Reverse(f.locals[:])
	if c.Motion.Sample(c.Time(frame), f.ends[1]); f.Tree != nil {
		f.locals[1] = f.Tree.AppendLocals(f.locals[1][:0], f.ends[1])
	}
}

// follows reports whether playback is close enough from a frame to the next, with a step there or none.
func (f *RateFinder) follows(c *Clip, frame int, tolerance float64, steps []float32) bool {
	start, end := c.Time(frame), c.Time(frame+1)
	stray := func(fraction float64) float64 {
		seconds := start + fraction*(end-start)
		if c.Motion.Sample(seconds, f.exact); steps == nil {
			return f.hull.Distance(f.exact, f.between(fraction))
		}
		if float32(seconds) < steps[0] {
			return f.hull.Distance(f.exact, f.ends[0])
		}
		return f.hull.Distance(f.exact, f.ends[1])
	}
	// Halfway tells most, but not all: a fast turn is exact there, and a key may lie to one side.
	const fast = 0.05 // of the model's size
	halfwayOff := stray(halfway)
	if halfwayOff < tolerance/4 && f.hull.Distance(f.ends[0], f.ends[1]) < fast*f.Size {
		return true
	}
	return !(halfwayOff > tolerance) && !slices.ContainsFunc([]float64{0.2, 0.8, 0.35, 0.65}, func(at float64) bool { return stray(at) > tolerance })
}

// between returns the pose that playback shows a fraction of the way from one end to the other.
func (f *RateFinder) between(fraction float64) *scene.Pose {
	a, b := f.ends[0], f.ends[1]
	for i := range f.blend.Weights {
		f.blend.Weights[i] = a.Weights[i] + fraction*(b.Weights[i]-a.Weights[i])
	}
	if f.Tree != nil {
		f.Tree.Blend(f.blend, f.locals[0], f.locals[1], fraction, f.world)
		return f.blend
	}
	for _, node := range f.hull.Nodes {
		f.blend.World[node] = a.World[node].Mul(1 - fraction).Add(b.World[node].Mul(fraction))
	}
	return f.blend
}
