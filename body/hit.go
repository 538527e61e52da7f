package body

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// Hit is where a query meets a body.
type Hit struct {
	// Joint names the joint whose capsule was met.
	Joint string
	// Distance is in meters, and is 0 for a query that starts inside the body. For a ray it is
	// from the origin to Point, and for a sphere from the center. For a blade it is
	// how far the part that touches has moved.
	Distance float64
	// Point is on the capsule, and Normal is the unit vector that leads out of it there.
	// A ray that starts inside has its origin for Point.
	Point, Normal mgl32.Vec3
	// Fraction is how much of its way a blade has gone, from 0 to 1.
	Fraction float64
}

// split returns a character's matrix without its position, and the position. Queries
// measure from there, which keeps their precision far from the world's origin.
func split(world *mgl32.Mat4) (axes pose.Matrix, position vector) {
	axes = pose.Affine(world)
	position, axes.Origin = axes.Origin, vector{}
	return axes, position
}

// Raycast returns the first place where a ray meets the body. The direction may have any length but 0.
func (s *Shape) Raycast(p *graph.Pose, world mgl32.Mat4, origin, direction mgl32.Vec3) (Hit, bool) {
	axes, position := split(&world)
	from, along := pose.VectorOf(origin).Minus(position), pose.VectorOf(direction).Unit()
	if !s.takes(p) || along == (vector{}) || !s.bounds(pose.Of(p)).meets(axes.Pull(from), axes.Pull(along)) {
		return Hit{}, false
	}
	nearest, distance := s.least(p, axes, func(c solid, _ float32) float32 { return c.entry(from, along) })
	if distance == never {
		return Hit{}, false
	}
	at := from.Plus(along, distance)
	hit := nearest.hit(at, along.Times(-1), position)
	hit.Point, hit.Distance = at.Add(position).Vec3(), float64(distance)
	return hit, true
}

// Overlap reports whether a sphere touches the body, and returns the capsule that it reaches farthest into.
func (s *Shape) Overlap(p *graph.Pose, world mgl32.Mat4, center mgl32.Vec3, radius float64) (Hit, bool) {
	axes, position := split(&world)
	at := pose.VectorOf(center).Minus(position)
	if !s.near(p, &axes, &solid{at, at, float32(radius)}) {
		return Hit{}, false
	}
	nearest, gap := s.least(p, axes, func(c solid, _ float32) float32 { return c.nearest(at).Minus(at).Length() - c.Radius })
	if gap == never || gap > float32(radius) {
		return Hit{}, false
	}
	hit := nearest.hit(at, nearest.To.Minus(nearest.From).Perpendicular(), position)
	hit.Distance = float64(max(gap, 0))
	return hit, true
}

// Blade is all that is within Radius of the line from Base to Tip. With both in one place it is a ball.
type Blade struct {
	Base, Tip mgl32.Vec3
	Radius    float64
}

// BladeOn returns the blade that starts at a socket, given in the world, and
// goes along its +Y axis, as held props do. The sizes are in the model's meters.
func BladeOn(socket mgl32.Mat4, length, radius float64) Blade {
	m := pose.Affine(&socket)
	return Blade{m.Origin.Vec3(), m.Point(vector{Y: float32(length)}).Vec3(), float64(radius * float64(m.MeanScale()))}
}

func (b *Blade) from(position vector) solid {
	return solid{pose.VectorOf(b.Base).Minus(position), pose.VectorOf(b.Tip).Minus(position), float32(b.Radius)}
}

// Sweep returns the first place where a blade touches the body on its way from one
// place to another, such as where it was on the last tick and where it is now. Its base
// moves in a straight line, and its tip swings round that the shorter way.
func (s *Shape) Sweep(p *graph.Pose, world mgl32.Mat4, from, to Blade) (Hit, bool) {
	axes, position := split(&world)
	start, end := from.from(position), to.from(position)
	path := newSweep(start, end)
	if !s.near(p, &axes, &solid{start.From, end.From, path.length + max(path.growth, 0) + max(start.Radius, end.Radius)}) {
		return Hit{}, false
	}
	nearest, fraction := s.least(p, axes, path.touch)
	if fraction == never {
		return Hit{}, false
	}
	blade := path.at(fraction)
	_, touching := nearest.nearestPair(&blade)
	hit := nearest.hit(touching, start.To.Minus(end.To), position)
	along := clamp01(touching.Minus(blade.From).Length() / blade.To.Minus(blade.From).Length())
	hit.Distance, hit.Fraction = float64(touching.Minus(start.From.Lerp(start.To, along)).Length()), float64(fraction)
	return hit, true
}

// Capsule is all that is within Radius of the line from From to To. It moves with a joint.
type Capsule struct {
	Joint    string
	From, To mgl32.Vec3
	Radius   float64
}

// AppendCapsules appends the capsules, to show them or to give them to a physics engine.
func (s *Shape) AppendCapsules(dst []Capsule, p *graph.Pose, world mgl32.Mat4) []Capsule {
	if s.takes(p) {
		var b pose.Blend
		b.Set(s.rig, pose.Of(p))
		each(s.limbs, &b, pose.Affine(&world), func(joint int, c solid) {
			dst = append(dst, Capsule{s.rig.Joints[joint].Name, c.From.Vec3(), c.To.Vec3(), float64(c.Radius)})
		})
	}
	return dst
}

func (s *Shape) takes(p *graph.Pose) bool { return s != nil && p != nil && s.rig.Takes(pose.Of(p)) }

// near reports whether a solid may touch a capsule.
func (s *Shape) near(p *graph.Pose, axes *pose.Matrix, c *solid) bool {
	if !s.takes(p) || !(c.Radius >= 0) {
		return false
	}
	b := s.bounds(pose.Of(p))
	center, half := axes.Direction(b.low.Lerp(b.high, 0.5)), b.high.Minus(b.low).Times(0.5)
	// The slack covers the gap at which a blade touches.
	reach := 1.01 * (axes.X.Length()*half.X + axes.Y.Length()*half.Y + axes.Z.Length()*half.Z)
	return !(c.nearest(center).Minus(center).Length() > reach+c.Radius)
}

// target is a capsule that a query has met.
type target struct {
	solid
	joint string
}

// least returns the capsule with the least measure, which is never if none has a finite one.
func (s *Shape) least(p *graph.Pose, axes pose.Matrix, measure func(c solid, least float32) float32) (best target, least float32) {
	var b pose.Blend
	b.Set(s.rig, pose.Of(p))
	least = never
	each(s.limbs, &b, axes, func(joint int, c solid) {
		if m := measure(c, least); m < least {
			best, least = target{c, s.rig.Joints[joint].Name}, m
		}
	})
	return best, least
}

// hit returns the place on t that is nearest to p. If p is on its axis, that is the one toward a direction.
func (t *target) hit(p, toward, position vector) Hit {
	core := t.nearest(p)
	normal := cmp.Or(p.Minus(core).Unit(), toward.Unit())
	return Hit{Joint: t.joint, Point: core.Plus(normal, t.Radius).Add(position).Vec3(), Normal: normal.Vec3()}
}
