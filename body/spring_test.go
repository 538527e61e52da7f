package body

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/baked"
	"github.com/ebitenvat/vat/internal/pose"
)

func stillJoint(parent int, x, y, z float32) pose.Joint {
	return pose.Joint{Parent: parent, Rest: pose.Transform{Translation: [3]float32{x, y, z}, Rotation: [4]float32{3: 1}, Scale: [3]float32{1, 1, 1}}}
}

// stillAsset has one clip, which holds the rest pose.
func stillAsset(t testing.TB, s *pose.Skeleton) *asset.Asset {
	t.Helper()
	s.Keys, s.Strays = make([]byte, 4), []float32{0}
	if err := s.Validate(0, 1); err != nil {
		t.Fatal(err)
	}
	return baked.New[asset.Asset](&baked.Data{Skeleton: s, Clips: []graph.Clip{{Name: "rest", Rate: 1}}})
}

// chain hangs some links of one kind from a root that is 2 m up. Joint 0 is at the origin.
func chain(t testing.TB, links int, s pose.Spring, capsules ...pose.Capsule) *Body {
	skeleton := &pose.Skeleton{Joints: []pose.Joint{stillJoint(-1, 0, 0, 0), stillJoint(0, 0, 2, 0)}, Capsules: capsules}
	for i := range capsules {
		s.Colliders = append(s.Colliders, uint16(i))
	}
	for i := range links {
		if s.Joint = i + 1; i > 0 {
			skeleton.Joints = append(skeleton.Joints, stillJoint(i, s.Tail[0], s.Tail[1], s.Tail[2]))
		}
		skeleton.Springs = append(skeleton.Springs, s)
	}
	b, err := New(stillAsset(t, skeleton))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// play advances a body for some seconds, with the character where place says at each time.
func play(b *Body, step, seconds float64, place func(t float64) mgl32.Mat4, each ...func(t float64)) {
	for i := range int(math.Round(seconds / step)) {
		t := float64(i+1) * step
		b.Advance(step, place(t))
		for _, f := range each {
			f(t)
		}
	}
}

func standingStill(float64) mgl32.Mat4 { return mgl32.Ident4() }

func along(x func(t float64) float64) func(float64) mgl32.Mat4 {
	return func(t float64) mgl32.Mat4 { return mgl32.Translate3D(float32(x(t)), 0, 0) }
}

func weightsOf(b *Body) (list []vector) {
	for _, s := range b.AppendSprings(nil) {
		list = append(list, pose.VectorOf(s.To))
	}
	return list
}

func farthestApart(a, b *Body) (most float32) {
	others := weightsOf(b)
	for i, w := range weightsOf(a) {
		most = max(most, w.Minus(others[i]).Length())
	}
	return most
}

var (
	timeSteps = []float64{1.0 / 1000, 1.0 / 240, 1.0 / 60, 1.0 / 30, 1.0 / 7, 2}
	cape      = pose.Spring{Tail: [3]float32{0, -0.25, 0}, Stiffness: 30, Damping: 4, Gravity: [3]float32{0, -9.8, 0}}
)

func TestASpringSagsAndTrailsAsItsForcesBalance(t *testing.T) {
	const length, stiffness, gravity, damping, speed = 0.5, 40, 9.8, 4, 3
	for _, step := range timeSteps {
		b := chain(t, 1, pose.Spring{Tail: [3]float32{length}, Stiffness: stiffness, Damping: damping, Gravity: [3]float32{0, -gravity, 0}})
		play(b, step, 12, standingStill)
		if w := weightsOf(b)[0]; math.Abs(float64((2-w.Y)/w.X)-gravity/(stiffness*length)) > 0.01 {
			t.Errorf("in steps of %.3f s a level spring sags to %v", step, w)
		}
		b = chain(t, 1, pose.Spring{Tail: [3]float32{0, -length}, Stiffness: stiffness, Damping: damping, Gravity: [3]float32{0, -gravity, 0}})
		play(b, step, 12, along(func(t float64) float64 { return speed * t }))
		if w := weightsOf(b)[0]; math.Abs(float64(-w.X/(2-w.Y))-damping*speed/(stiffness*length+gravity)) > 0.01 {
			t.Errorf("in steps of %.3f s a hanging spring trails to %v", step, w)
		}
	}
}

func TestASpringSwingsWithAPendulumsPeriod(t *testing.T) {
	const length, stiffness, gravity = 0.5, 20, 9.8
	for _, step := range timeSteps[:4] {
		b := chain(t, 1, pose.Spring{Tail: [3]float32{0, -length}, Stiffness: stiffness, Gravity: [3]float32{0, -gravity, 0}})
		var rises []float64
		var last float32
		play(b, step, 5, along(func(t float64) float64 { return min(t, 0.2) / 4 }), func(t float64) {
			x := weightsOf(b)[0].X
			if last < 0 && x >= 0 && t > 0.3 {
				rises = append(rises, t-step*float64(x/(x-last)))
			}
			last = x
		})
		if want := 2 * math.Pi / math.Sqrt(stiffness+gravity/length); len(rises) < 4 || math.Abs((rises[3]-rises[0])/3/want-1) > 0.02 {
			t.Errorf("in steps of %.3f s it rises at %.3f, want every %.3f s", step, rises, want)
		}
	}
}

func TestAChainMovesAlikeAtAnyFrameRate(t *testing.T) {
	dance := func(t float64) mgl32.Mat4 {
		return pose.Placement(mgl32.Vec3{float32(0.6 * (1 - math.Cos(4*t))), 0, float32(0.3 * t * t)}, t*t/2, 1)
	}
	for _, seconds := range []float64{0.5, 1, 2} {
		fine := chain(t, 4, cape)
		play(fine, 1.0/1200, seconds, dance)
		for _, rate := range []float64{30, 60, 144} {
			b := chain(t, 4, cape)
			if play(b, 1/rate, seconds, dance); farthestApart(b, fine) > 0.06 || farthestApart(b, chain(t, 4, cape)) < 0.1 {
				t.Errorf("after %v s at %v Hz it is at %v, want %v", seconds, rate, weightsOf(b), weightsOf(fine))
			}
		}
	}
}

func TestAChainComesToRestAfterAnyShaking(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 60 {
		s := cape
		s.Stiffness, s.Damping = []float32{0, 30, 4000, 1e7}[i%4], []float32{2, 6, 20}[i%3]
		b := chain(t, 6, s, pose.Capsule{From: [3]float32{0.3, 0, 0}, To: [3]float32{0.3, 2, 0}, Radius: 0.2})
		for range 200 {
			m := pose.Placement(mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}.Mul(float32(i)/20), random.Float64()*float64(i%7), 1)
			b.Advance(random.Float64()*timeSteps[i%len(timeSteps)], m)
			for _, s := range b.AppendSprings(nil) {
				if length := s.To.Sub(s.From).Len(); !(mgl32.Abs(length-0.25) < 1e-3) {
					t.Fatalf("case %d: a link is %v m long", i, length)
				}
			}
		}
		if play(b, 0.1, 60, standingStill); farthestApart(b, chain(t, 6, s)) > 2e-3 {
			t.Errorf("case %d comes to rest at %v", i, weightsOf(b))
		}
	}
}

func TestSpringsKeepTheirShapeThroughATeleport(t *testing.T) {
	run := along(func(t float64) float64 { return 3 * t })
	for name, jump := range map[string]mgl32.Mat4{
		"a meter": mgl32.Translate3D(1, 0, 0), "far away": mgl32.Translate3D(-900, 30, 400),
	} {
		for _, step := range []float64{1.0 / 240, 1.0 / 60, 1.0 / 30} {
			b, steady := chain(t, 4, cape), chain(t, 4, cape)
			play(b, step, 1, run)
			play(steady, step, 1, run)
			for i := range 30 {
				now := func(float64) mgl32.Mat4 { return run(1 + float64(i+1)*step) }
				play(steady, step, step, now)
				if play(b, step, step, func(t float64) mgl32.Mat4 { return jump.Mul4(now(t)) }); farthestApart(b, steady) > 5e-3 {
					t.Fatalf("%d steps of %.3f s after going %s it is at %v, want %v", i, step, name, weightsOf(b), weightsOf(steady))
				}
			}
		}
	}
}

func TestSpringsKeepTheirShapeThroughASuddenTurnAndAPause(t *testing.T) {
	level := cape
	level.Tail = [3]float32{0, 0, -0.25}
	for name, m := range map[string]mgl32.Mat4{"a half turn": mgl32.HomogRotate3DY(math.Pi), "a flip": mgl32.Scale3D(1, 1, -1)} {
		b, steady := chain(t, 3, level), chain(t, 3, level)
		play(b, 1.0/60, 6, standingStill)
		play(steady, 1.0/60, 6, standingStill)
		play(b, 1.0/60, 0.5, func(float64) mgl32.Mat4 { return m }, func(float64) {
			if farthestApart(b, steady) > 1e-3 {
				t.Fatalf("after %s it is at %v, want %v", name, weightsOf(b), weightsOf(steady))
			}
		})
	}
	b, before := chain(t, 3, cape), chain(t, 3, cape)
	play(b, 1.0/60, 0.2, along(func(t float64) float64 { return 3 * t }))
	before.CopyFrom(b)
	if b.Advance(0, pose.Placement(mgl32.Vec3{5, 0, 0}, 0.3, 1)); farthestApart(b, before) > 1e-5 {
		t.Errorf("with no time it goes from %v to %v", weightsOf(before), weightsOf(b))
	}
}

func TestSpringsStayOutOfTheBodyAndAboveTheFloor(t *testing.T) {
	s := cape
	s.Radius = 0.05
	b, nearest := chain(t, 4, s, pose.Capsule{From: [3]float32{-0.3, 0, 0}, To: [3]float32{-0.3, 2, 0}, Radius: 0.2}), 1.0
	play(b, 1.0/60, 3, along(func(t float64) float64 { return 4 * t }), func(float64) {
		for _, w := range weightsOf(b) {
			nearest = min(nearest, math.Hypot(float64(w.X+0.3), float64(w.Z)))
		}
	})
	if math.Abs(nearest-0.25) > 2e-3 {
		t.Errorf("blown against a trunk, it comes within %v m of the axis, want 0.25", nearest)
	}

	b = chain(t, 4, s)
	crouched := b.Local(1)
	crouched.Translation[1] = 0.4
	b.SetLocal(1, crouched)
	play(b, 1.0/60, 3, standingStill)
	if w := weightsOf(b); mgl32.Abs(w[2].Y-0.05) > 1e-3 || mgl32.Abs(w[3].Y-0.05) > 1e-3 {
		t.Errorf("crouched, it lies at %v", w)
	}
	// A model that reaches below its origin, such as a hanging lamp, has no floor.
	b = chain(t, 10, s)
	if play(b, 1.0/60, 1, standingStill); mgl32.Abs(weightsOf(b)[9].Y+0.5) > 1e-3 {
		t.Errorf("a chain through the origin hangs to %v", weightsOf(b)[9])
	}
}
