package motion

import (
	"math"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

const (
	// leastJump is the smallest change that counts as a step: a share of the model's size
	// for a position, and an absolute value for an axis or a morph weight. A smaller one is
	// not worth holding the whole model still for a frame.
	leastJump = 0.01
	// instant is the shortest interval searched, as a share of the time. It is finer than the float32 that playback uses.
	instant = 1e-8
	// searchSamples bounds the search of one interval. A step takes about fifty.
	searchSamples = 200
)

// StepFinder finds where a clip jumps. It looks at poses rather than at keys, so
// it serves every file type, and clips that were cut, overlaid or retargeted.
type StepFinder struct {
	scene  *scene.Scene
	nodes  []int
	size   float64
	motion scene.Motion
	poses  []*scene.Pose // one for each depth of the search
	budget int
}

// NewStepFinder returns a finder that watches some nodes of a model of the given size, and all morph weights.
func NewStepFinder(s *scene.Scene, nodes []int, size float64) *StepFinder {
	return &StepFinder{scene: s, nodes: nodes, size: size}
}

// Find returns the first jump, if any, between each two consecutive times. A jump
// is later than the first of the two and no later than the second, as float32s.
func (f *StepFinder) Find(m scene.Motion, times []float64) (steps []float32) {
	f.motion = m
	before, after := f.scene.NewPose(), f.scene.NewPose()
	m.Sample(times[0], after)
	for i, end := range times[1:] {
		before, after, f.budget = after, before, searchSamples
		m.Sample(end, after)
		if at, ok := f.search(times[i], end, before, after, 0); ok {
			steps = append(steps, max(float32(at), math.Nextafter32(float32(times[i]), math.MaxFloat32)))
		}
	}
	return steps
}

// search halves an interval for as long as its middle is off the blend of its
// ends. Smooth motion soon straightens out, and a jump never does.
func (f *StepFinder) search(start, end float64, before, after *scene.Pose, depth int) (float64, bool) {
	if f.budget--; f.budget < 0 {
		return 0, false
	}
	if depth == len(f.poses) {
		f.poses = append(f.poses, f.scene.NewPose())
	}
	half, middle := (start+end)/2, f.poses[depth]
	if f.motion.Sample(half, middle); !f.strays(before, middle, after) {
		return 0, false
	}
	if end-start < instant*max(end, 1) {
		return end, true
	}
	if at, ok := f.search(start, half, before, middle, depth+1); ok {
		return at, true
	}
	return f.search(half, end, middle, after, depth+1)
}

// strays reports whether middle is as far from halfway between a and b as a jump would put it.
func (f *StepFinder) strays(a, middle, b *scene.Pose) bool {
	for i, w := range middle.Weights {
		if math.Abs(a.Weights[i]+b.Weights[i]-2*w) > leastJump {
			return true
		}
	}
	for _, node := range f.nodes {
		from, m, to := &a.World[node], &middle.World[node], &b.World[node]
		for column := 0; column < 16; column += 4 {
			var gap, fromLength, toLength float64 // all squared
			for i := column; i < column+3; i++ {
				d := from[i] + to[i] - 2*m[i]
				gap, fromLength, toLength = gap+d*d, fromLength+from[i]*from[i], toLength+to[i]*to[i]
			}
			unit := max(fromLength, toLength)
			if column == 12 {
				unit = f.size * f.size
			}
			if gap > leastJump*leastJump*unit {
				return true
			}
		}
	}
	return false
}
