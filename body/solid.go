package body

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/internal/pose"
)

type vector = pose.Vector

// solid is a capsule in some place: all that is within Radius of the line from From to To.
type solid struct {
	From, To vector
	Radius   float32
}

// solidOf returns c in the space that m takes its joint to.
func solidOf(c *pose.Capsule, m *pose.Matrix) solid {
	return solid{m.Point(pose.VectorOf(c.From)), m.Point(pose.VectorOf(c.To)), float32(c.Radius * m.Stretch())}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func clamp01(x float32) float32 {
	if !(x > 0) { // also for the NaN of a line that has no length
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}

// nearest returns the point of s's axis that is nearest to p.
func (s *solid) nearest(p vector) vector {
	axis := s.To.Minus(s.From)
	return s.From.Plus(axis, clamp01(p.Minus(s.From).Dot(axis)/axis.Dot(axis)))
}

// nearestPair returns the points of two axes that are nearest to each other.
func (s *solid) nearestPair(o *solid) (own, other vector) {
	u, v, w := s.To.Minus(s.From), o.To.Minus(o.From), o.From.Minus(s.From)
	normal := u.Cross(v)
	other = o.nearest(s.From.Plus(u, clamp01(w.Cross(v).Dot(normal)/normal.Dot(normal))))
	own = s.nearest(other)
	return own, o.nearest(own)
}

var never = float32(math.Inf(1))

// entry returns how far a ray with a unit direction goes before it is in s, or never.
func (s *solid) entry(origin, direction vector) float32 {
	// Measuring from where the ray passes keeps the precision of a distant origin.
	past := s.From.Minus(origin).Dot(direction)
	start, axis := origin.Minus(s.From).Plus(direction, past), s.To.Minus(s.From)
	square, first, last := float32(s.Radius*s.Radius), never, -never
	for _, from := range [...]vector{start, start.Minus(axis)} {
		if half := square - from.Across(direction).Dot(from.Across(direction)); half >= 0 {
			first, last = min(first, -from.Dot(direction)-sqrt(half)), max(last, -from.Dot(direction)+sqrt(half))
		}
	}
	if length := axis.Length(); length > 0 {
		axis = axis.Times(1 / length)
		p, d := start.Across(axis), direction.Across(axis)
		a, b := d.Dot(d), p.Dot(d)
		if half := float32(b*b) - float32(a*(p.Dot(p)-square)); half >= 0 && a > 1e-12 {
			for _, t := range [...]float32{(-b - sqrt(half)) / a, (-b + sqrt(half)) / a} {
				if along := start.Plus(direction, t).Dot(axis); along >= 0 && along <= length {
					first, last = min(first, t), max(last, t)
				}
			}
		}
	}
	if !(past+last >= 0) {
		return never
	}
	return max(past+first, 0)
}

// sweep is a blade between two places. Its base moves in a straight line while it
// turns about that, so its tip follows an arc.
type sweep struct {
	from, to        solid
	direction, axis vector
	angle           float64
	length, growth  float32
	// travel is the farthest that any point of it goes.
	travel float32
}

func newSweep(from, to solid) sweep {
	a, b := from.To.Minus(from.From), to.To.Minus(to.From)
	s := sweep{from: from, to: to, direction: cmp.Or(a.Unit(), b.Unit()), length: a.Length(), growth: b.Length() - a.Length()}
	normal := s.direction.Cross(b.Unit())
	s.axis, s.angle = cmp.Or(normal.Unit(), s.direction.Perpendicular()), pose.Atan2(normal.Length(), s.direction.Dot(b.Unit()))
	s.travel = to.From.Minus(from.From).Length() + float32(float32(s.angle)*max(a.Length(), b.Length())) + mgl32.Abs(s.growth) + mgl32.Abs(to.Radius-from.Radius)
	return s
}

func (s *sweep) at(t float32) solid {
	base, direction := s.from.From.Lerp(s.to.From, t), pose.About(s.axis, float64(s.angle*float64(t))).Rotate(s.direction)
	return solid{base, base.Plus(direction, s.length+float32(s.growth*t)), s.from.Radius + float32((s.to.Radius-s.from.Radius)*t)}
}

// touch returns the first fraction of the sweep, below limit, at which the blade
// touches a solid, or never. It steps as far as the gap between them allows, which
// is Mirtich's conservative advancement.
func (s *sweep) touch(c solid, limit float32) float32 {
	// The blade touches at this share of the solid's radius. A graze then takes few steps.
	const near = 0.005
	const mostSteps = 4096
	for t := float32(0); t < limit; {
		blade := s.at(t)
		own, other := c.nearestPair(&blade)
		gap := own.Minus(other).Length() - c.Radius - blade.Radius
		if gap <= near*c.Radius {
			return t
		}
		if t == 1 || !(gap <= float32(s.travel*(1-t))+float32(near*c.Radius)) {
			break
		}
		t = min(t+max(gap/s.travel, 1.0/mostSteps), 1)
	}
	return never
}
