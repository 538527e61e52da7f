package motion

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/scene"
)

// Stride is how a clip on the spot moves its feet.
type Stride struct {
	// Speed is how fast they push the ground back, in meters a second.
	Speed float64
	// Agreement is 1 if all that touches the ground pushes it that way, as in a walk, and near 0 for a dance.
	Agreement float64
}

// footfall is the lowest point of a foot at one time.
type footfall struct {
	height   float64
	velocity mgl64.Vec2 // over the ground
}

// lowest returns the lowest of some points under a matrix.
func lowest(points []mgl64.Vec3, m *mgl64.Mat4) (point *mgl64.Vec3, height float64) {
	for i := range points {
		if _, y, _ := transform(m, &points[i]); point == nil || y < height {
			point, height = &points[i], y
		}
	}
	return point, height
}

// footfalls follows the feet through a cycle, and returns how they move, lowest first.
// A foot is whatever stands on the ground at rest, unless it is held in a hand.
func (h *Hull) footfalls(s *scene.Scene, c scene.Clip, size float64, held []bool) (falls []footfall) {
	const samples, standing = 48, 0.02 // the latter is a share of the size
	soles := slices.Clone(h.soles)
	for k, node := range h.Nodes {
		if held[node] {
			soles[k] = math.Inf(1)
		}
	}
	floor := slices.Min(soles) + standing*size
	step, pose, next := min(c.Duration/samples, 1.0/60), s.NewPose(), s.NewPose()
	for i := range samples {
		seconds := c.Duration * float64(i) / samples
		c.Motion.Sample(seconds, pose)
		c.Motion.Sample(seconds+step, next)
		for k, node := range h.Nodes {
			if !(soles[k]-floor <= 0) {
				continue
			}
			point, height := lowest(h.points[k][:h.surface[k]], &pose.World[node])
			move := next.World[node].Sub(pose.World[node])
			if x, _, z := transform(&move, point); x != 0 || z != 0 {
				falls = append(falls, footfall{height, mgl64.Vec2{x / step, z / step}})
			}
		}
	}
	slices.SortStableFunc(falls, func(a, b footfall) int { return cmp.Compare(a.height, b.height) })
	return falls
}

// MeasureStride finds the speed at which the planted feet of a model of some size would stand still.
func (h *Hull) MeasureStride(s *scene.Scene, c scene.Clip, size float64, held []bool) Stride {
	falls := h.footfalls(s, c, size, held)
	if len(falls) == 0 {
		return Stride{}
	}
	// Feet often sink into the ground, so it is not taken from the lowest of all.
	const touching = 0.01 // of the size
	ground := falls[len(falls)/8].height + touching*size
	falls = slices.DeleteFunc(falls, func(f footfall) bool { return f.height > ground })
	// A swinging foot may skim the ground, but it is there for less time than a planted one.
	var back mgl64.Vec2
	for _, f := range falls {
		back = back.Add(f.velocity.Mul(1 / max(f.velocity.Len(), 1e-9*size)))
	}
	var speeds []float64
	for _, f := range falls {
		if f.velocity.Dot(back) >= 0 {
			speeds = append(speeds, f.velocity.Len())
		}
	}
	if len(speeds) == 0 { // the poses are not finite
		return Stride{}
	}
	slices.Sort(speeds)
	return Stride{speeds[len(speeds)/2], back.Len() / float64(len(falls))}
}
