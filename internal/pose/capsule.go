package pose

import "math"

// Solid is a capsule in some place: all that is within Radius of the line from From to To.
type Solid struct {
	From, To Vector
	Radius   float32
}

// place returns c in the space that m takes its joint to.
func (c *Capsule) place(m *Matrix) Solid {
	return Solid{m.Point(VectorOf(c.From)), m.Point(VectorOf(c.To)), float32(c.Radius * m.stretch())}
}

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
func (s *Solid) nearest(p Vector) Vector {
	axis := s.To.minus(s.From)
	return s.From.plus(axis, clamp01(p.minus(s.From).dot(axis)/axis.dot(axis)))
}

// nearestPair returns the points of two axes that are nearest to each other.
func (s *Solid) nearestPair(o *Solid) (own, other Vector) {
	u, v, w := s.To.minus(s.From), o.To.minus(o.From), o.From.minus(s.From)
	normal := u.cross(v)
	other = o.nearest(s.From.plus(u, clamp01(w.cross(v).dot(normal)/normal.dot(normal))))
	own = s.nearest(other)
	return own, o.nearest(own)
}

var never = float32(math.Inf(1))

// entry returns how far a ray with a unit direction goes before it is in s, or never.
func (s *Solid) entry(origin, direction Vector) float32 {
	// Measuring from where the ray passes keeps the precision of a distant origin.
	past := s.From.minus(origin).dot(direction)
	start, axis := origin.minus(s.From).plus(direction, past), s.To.minus(s.From)
	square, first, last := float32(s.Radius*s.Radius), never, -never
	for _, from := range [...]Vector{start, start.minus(axis)} {
		if half := square - from.across(direction).dot(from.across(direction)); half >= 0 {
			first, last = min(first, -from.dot(direction)-sqrt(half)), max(last, -from.dot(direction)+sqrt(half))
		}
	}
	if length := axis.length(); length > 0 {
		axis = axis.times(1 / length)
		p, d := start.across(axis), direction.across(axis)
		a, b := d.dot(d), p.dot(d)
		if half := float32(b*b) - float32(a*(p.dot(p)-square)); half >= 0 && a > 1e-12 {
			for _, t := range [...]float32{(-b - sqrt(half)) / a, (-b + sqrt(half)) / a} {
				if along := start.plus(direction, t).dot(axis); along >= 0 && along <= length {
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
	from, to        Solid
	direction, axis Vector
	angle           float64
	length, growth  float32
	// travel is the farthest that any point of it goes.
	travel float32
}

func newSweep(from, to Solid) sweep {
	a, b := from.To.minus(from.From), to.To.minus(to.From)
	s := sweep{from: from, to: to, direction: a.unit(), length: a.length(), growth: b.length() - a.length()}
	if s.direction == (Vector{}) {
		s.direction = b.unit()
	}
	if b.unit() != (Vector{}) {
		turn := swing(s.direction, b.unit())
		s.axis, s.angle = turn.axis().unit(), float64(2*atan2(turn.axis().length(), turn.w))
	}
	s.travel = to.From.minus(from.From).length() + float32(float32(s.angle)*max(a.length(), b.length())) + abs(s.growth) + abs(to.Radius-from.Radius)
	return s
}

func (s *sweep) at(t float32) Solid {
	base, direction := s.from.From.lerp(s.to.From, t), about(s.axis, float64(s.angle*float64(t))).rotate(s.direction)
	return Solid{base, base.plus(direction, s.length+float32(s.growth*t)), s.from.Radius + float32((s.to.Radius-s.from.Radius)*t)}
}

// touch returns the first fraction of the sweep, below limit, at which the blade
// touches a solid, or never. It steps as far as the gap between them allows, which
// is Mirtich's conservative advancement.
func (s *sweep) touch(solid *Solid, limit float32) float32 {
	// The blade touches at this share of the solid's radius. A graze then takes few steps.
	const near = 0.005
	const mostSteps = 4096
	for t := float32(0); t < limit; {
		blade := s.at(t)
		own, other := solid.nearestPair(&blade)
		gap := own.minus(other).length() - solid.Radius - blade.Radius
		if gap <= near*solid.Radius {
			return t
		}
		if t == 1 || !(gap <= float32(s.travel*(1-t))+float32(near*solid.Radius)) {
			break
		}
		t = min(t+max(gap/s.travel, 1.0/mostSteps), 1)
	}
	return never
}
