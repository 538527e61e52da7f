package body

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

// The answers here come from a distance function in float64, and from small steps.

func wide(v vector) mgl64.Vec3 { return mgl64.Vec3{float64(v.X), float64(v.Y), float64(v.Z)} }

// outside returns how far a point is from a solid.
func outside(s *solid, p mgl64.Vec3) float64 {
	from, axis := wide(s.From), wide(s.To).Sub(wide(s.From))
	t := mgl64.Clamp(p.Sub(from).Dot(axis)/max(axis.LenSqr(), 1e-300), 0, 1)
	return from.Add(axis.Mul(t)).Sub(p).Len() - float64(s.Radius)
}

// scatter is some capsules on as many joints, placed in a world, and where they are there.
type scatter struct {
	*rand.Rand
	shape  *Shape
	world  mgl32.Mat4
	origin vector
	solids []solid
}

func (s *scatter) point(size float32) vector {
	return vector{X: s.Float32()*2 - 1, Y: s.Float32()*2 - 1, Z: s.Float32()*2 - 1}.Times(size)
}

func newScatter(t *testing.T, seed uint64) *scatter {
	s, skeleton := &scatter{Rand: rand.New(rand.NewPCG(seed, 0))}, &pose.Skeleton{}
	scale := 0.5 + s.Float32()
	world := mgl32.Translate3D(s.point(3).Vec3().Elem()).Mul4(mgl32.HomogRotate3D(6*s.Float32(), s.point(1).Unit().Vec3())).
		Mul4(mgl32.Scale3D(scale*float32(1-2*int(seed%2)), scale, scale))
	s.world, s.origin = world, pose.VectorOf(world.Col(3).Vec3())
	for i := range 5 {
		at, c := s.point(0.6), pose.Capsule{Joint: i, From: s.point(0.3).Vec3(), To: s.point(0.3).Vec3(), Radius: 0.05 + s.Float32()/5}
		if i == 0 {
			c.To = c.From // a ball
		}
		skeleton.Joints, skeleton.Capsules = append(skeleton.Joints, stillJoint(-1, at.X, at.Y, at.Z)), append(skeleton.Capsules, c)
		skeleton.Joints[i].Name = strconv.Itoa(i)
		placed := func(v mgl32.Vec3) vector { return pose.VectorOf(mgl32.TransformCoordinate(v.Add(at.Vec3()), world)) }
		s.solids = append(s.solids, solid{placed(c.From), placed(c.To), c.Radius * scale})
	}
	var err error
	if s.shape, err = NewShape(stillAsset(t, skeleton)); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *scatter) distance(p mgl64.Vec3) float64 {
	least := math.Inf(1)
	for i := range s.solids {
		least = min(least, outside(&s.solids[i], p))
	}
	return least
}

func (s *scatter) met(c *Hit) *solid { return &s.solids[c.Joint[0]-'0'] }

func (s *scatter) wantOnSurface(t *testing.T, c *Hit) {
	t.Helper()
	point := pose.VectorOf(c.Point)
	if on, off := outside(s.met(c), wide(point)), outside(s.met(c), wide(point.Plus(pose.VectorOf(c.Normal), 0.1))); math.Abs(on) > 1e-4 || math.Abs(off-0.1) > 1e-3 {
		t.Fatalf("%+v is %v from its capsule, and a tenth along its normal is %v", c, on, off)
	}
}

func eachScatter(t *testing.T, tries int, try func(s *scatter, p *graph.Pose) (hit bool)) {
	var hits int
	for seed := range uint64(20) {
		s, p := newScatter(t, seed), new(graph.ClipPose(0, 0))
		for range tries {
			if try(s, p) {
				hits++
			}
		}
	}
	if share := float64(hits) / float64(20*tries); share < 0.15 || share > 0.85 {
		t.Errorf("%.0f%% of the tries hit, which tests only one outcome", 100*share)
	}
}

func TestARayStopsWhereMarchingDoes(t *testing.T) {
	eachScatter(t, 200, func(s *scatter, p *graph.Pose) bool {
		origin := s.origin.Add(s.point(3))
		direction := s.origin.Add(s.point(0.7)).Minus(origin).Times(0.1 + 9*s.Float32())
		if s.IntN(8) == 0 { // straight down a capsule's axis
			origin, direction = s.solids[1].From.Lerp(s.solids[1].To, -4), s.solids[1].To.Minus(s.solids[1].From)
		}
		want, closest := 0.0, math.Inf(1)
		for ; want < 20 && closest > 0; want += max(closest, 1e-5) {
			closest = s.distance(wide(origin).Add(wide(direction).Normalize().Mul(want)))
		}
		c, ok := s.shape.Raycast(p, s.world, origin.Vec3(), direction.Vec3())
		if ok != (want < 20) || ok && math.Abs(c.Distance-want) > 1e-3 {
			t.Fatalf("got %+v, %v; want a distance of %v", c, ok, want)
		}
		if ok && c.Distance > 0 {
			s.wantOnSurface(t, &c)
		}
		return ok
	})
}

func TestASphereMeetsTheNearestCapsule(t *testing.T) {
	eachScatter(t, 200, func(s *scatter, p *graph.Pose) bool {
		center, radius := s.origin.Add(s.point(1.2)), s.Float32()*0.6
		want := s.distance(wide(center))
		c, ok := s.shape.Overlap(p, s.world, center.Vec3(), float64(radius))
		if ok != (want <= float64(radius)) || ok && math.Abs(c.Distance-max(want, 0))+math.Abs(outside(s.met(&c), wide(center))-want) > 1e-4 {
			t.Fatalf("got %+v, %v; want a distance of %v within %v", c, ok, want, radius)
		}
		if ok {
			s.wantOnSurface(t, &c)
		}
		return ok
	})
}

func TestABladeStopsAtTheFirstTouchOfItsArc(t *testing.T) {
	const steps, points, slack = 200, 40, 0.02
	eachScatter(t, 15, func(s *scatter, p *graph.Pose) bool {
		base, moved, length := s.origin.Add(s.point(1.3)), s.point(0.5), 0.3+s.Float32()
		a, b := s.point(1).Unit().Times(length), s.point(1).Unit().Times(length)
		axis, angle := wide(a).Cross(wide(b)).Normalize(), math.Acos(wide(a).Normalize().Dot(wide(b).Normalize()))
		gap := func(fraction float64) float64 {
			least, blade := math.Inf(1), mgl64.QuatRotate(angle*fraction, axis).Rotate(wide(a))
			for i := range points + 1 {
				least = min(least, s.distance(wide(base).Add(wide(moved).Mul(fraction)).Add(blade.Mul(float64(i)/points))))
			}
			return least - 0.03
		}
		c, ok := s.shape.Sweep(p, s.world, Blade{base.Vec3(), base.Add(a).Vec3(), 0.03}, Blade{base.Add(moved).Vec3(), base.Add(moved).Add(b).Vec3(), 0.03})
		for i := 0.0; i <= steps && (!ok || i/steps < c.Fraction); i++ {
			if gap(i/steps) < -1e-4 {
				t.Fatalf("got %+v, %v; but the blade is inside at %v", c, ok, i/steps)
			}
		}
		if ok && gap(c.Fraction) > slack {
			t.Fatalf("got %+v, where the blade is %v away", c, gap(c.Fraction))
		}
		if ok {
			s.wantOnSurface(t, &c)
		}
		return ok
	})
}

func TestQueriesOfNonsenseHitNothing(t *testing.T) {
	s, p := newScatter(t, 1), new(graph.ClipPose(0, 0))
	in, nan := s.solids[0].From.Vec3(), float32(math.NaN())
	for _, bad := range []mgl32.Vec3{{nan}, {0, never}} {
		_, fromBad := s.shape.Raycast(p, s.world, bad, mgl32.Vec3{1})
		_, alongBad := s.shape.Raycast(p, s.world, in, bad)
		_, sphere := s.shape.Overlap(p, s.world, bad, 1)
		_, blade := s.shape.Sweep(p, s.world, Blade{bad, bad, 1}, Blade{in, in, 1})
		if fromBad || alongBad || sphere || blade {
			t.Errorf("%v hits: %v %v %v %v", bad, fromBad, alongBad, sphere, blade)
		}
	}
	_, nowhere := s.shape.Raycast(p, s.world, in, mgl32.Vec3{})
	_, negative := s.shape.Overlap(p, s.world, in, -1)
	_, flat := s.shape.Raycast(p, mgl32.Mat4{}, mgl32.Vec3{-1}, mgl32.Vec3{1})
	*p = graph.ClipPose(7, 0)
	if _, otherClip := s.shape.Overlap(p, s.world, in, 1); nowhere || negative || flat || otherClip {
		t.Errorf("hits: %v %v %v %v", nowhere, negative, flat, otherClip)
	}
}
