package body

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// Shape is the capsules of a model, which stand for its body in hit tests. All of the
// model's characters share one. It never changes, and is safe for concurrent use.
//
// Each query takes a pose of the model, and the character's matrix in the world, as from
// sockets.Placement. Its other arguments and its results are in the world. Nothing
// hits a nil Shape, or a pose of another model.
type Shape shape

type shape pose.Shape

var errNoCapsules = errors.New("body: the model has no capsules; bake it again with this version of vatbake, which fits them, or give it some in its recipe")

// NewShape returns a model's shape. The model needs a skeleton, but no pages.
// The first call for an asset measures its frames, which takes some milliseconds.
func NewShape(a *asset.Asset) (*Shape, error) {
	rig, err := rigOf(a)
	if err != nil {
		return nil, err
	}
	if rig.Shape() == nil {
		return nil, errNoCapsules
	}
	return (*Shape)(rig.Shape()), nil
}

func (s *Shape) content() *pose.Shape { return (*pose.Shape)(s) }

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

func (s *Shape) hit(c pose.Contact, ok bool) (Hit, bool) {
	if !ok {
		return Hit{}, false
	}
	return Hit{s.content().Rig().Joints[c.Joint].Name, float64(c.Distance), c.Point.Vec3(), c.Normal.Vec3(), float64(c.Fraction)}, true
}

// Raycast returns the first place where a ray meets the body. The direction may have any length but 0.
func (s *Shape) Raycast(p *graph.Pose, world mgl32.Mat4, origin, direction mgl32.Vec3) (Hit, bool) {
	if s == nil {
		return Hit{}, false
	}
	m := pose.Affine(&world)
	return s.hit(s.content().Raycast(pose.Of(p), &m, pose.VectorOf(origin), pose.VectorOf(direction)))
}

// Overlap reports whether a sphere touches the body, and returns the capsule that it reaches farthest into.
func (s *Shape) Overlap(p *graph.Pose, world mgl32.Mat4, center mgl32.Vec3, radius float64) (Hit, bool) {
	if s == nil {
		return Hit{}, false
	}
	m := pose.Affine(&world)
	return s.hit(s.content().Overlap(pose.Of(p), &m, pose.VectorOf(center), float32(radius)))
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
	return Blade{m.Origin.Vec3(), m.Point(pose.Vector{Y: float32(length)}).Vec3(), float64(radius * float64(m.MeanScale()))}
}

func (b *Blade) solid() pose.Solid {
	return pose.Solid{From: pose.VectorOf(b.Base), To: pose.VectorOf(b.Tip), Radius: float32(b.Radius)}
}

// Sweep returns the first place where a blade touches the body on its way from one
// place to another, such as where it was on the last tick and where it is now. Its base
// moves in a straight line, and its tip swings round that the shorter way.
func (s *Shape) Sweep(p *graph.Pose, world mgl32.Mat4, from, to Blade) (Hit, bool) {
	if s == nil {
		return Hit{}, false
	}
	m := pose.Affine(&world)
	return s.hit(s.content().Sweep(pose.Of(p), &m, from.solid(), to.solid()))
}

// Capsule is all that is within Radius of the line from From to To. It moves with a joint.
type Capsule struct {
	Joint    string
	From, To mgl32.Vec3
	Radius   float64
}

func capsuleOf(rig *pose.Rig, joint int, s pose.Solid) Capsule {
	return Capsule{rig.Joints[joint].Name, s.From.Vec3(), s.To.Vec3(), float64(s.Radius)}
}

// AppendCapsules appends the capsules, to show them or to give them to a physics engine.
func (s *Shape) AppendCapsules(dst []Capsule, p *graph.Pose, world mgl32.Mat4) []Capsule {
	if s != nil {
		m := pose.Affine(&world)
		s.content().Each(pose.Of(p), &m, func(joint int, solid pose.Solid) { dst = append(dst, capsuleOf(s.content().Rig(), joint, solid)) })
	}
	return dst
}
