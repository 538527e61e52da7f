package graph_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

var forward, up = mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, 1, 0}

func wantVector(t *testing.T, what string, got, want mgl32.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 2e-4) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

// withTargets tries points all round the figure, and round its mirror image.
func withTargets(t *testing.T, try func(f *figure, p *graph.Player, offset mgl32.Vec3)) {
	t.Helper()
	random := rand.New(rand.NewPCG(5, 6))
	for _, f := range []*figure{newFigure(1), newFigure(-1)} {
		for range 100 {
			p := f.player(t, nil)
			if try(f, &p, mgl32.Vec3{random.Float32()*2 - 1, random.Float32()*2 - 1, random.Float32()*2 - 1}); p.Err() != nil {
				t.Fatal(p.Err())
			}
		}
	}
}

func TestAnAimedHeadFacesItsTargetAndStaysUpright(t *testing.T) {
	for _, from := range []string{"", "neck", "hips"} {
		withTargets(t, func(f *figure, p *graph.Player, offset mgl32.Vec3) {
			target, foot := offset.Mul(4), f.position(p, "foot")
			p.Aim("head", target, 1, &graph.AimOptions{From: from})
			wantVector(t, "the gaze", f.direction(p, "head", forward), target.Sub(f.position(p, "head")).Normalize())
			if tilt := f.direction(p, "head", mgl32.Vec3{1, 0, 0})[1]; math.Abs(float64(tilt)) > 1e-4 {
				t.Fatalf("the head tilts by %v", tilt)
			}
			if from != "hips" {
				wantVector(t, "the foot", f.position(p, "foot"), foot)
			}
		})
	}
}

func TestAnAimTakesAnAxisOfTheJoint(t *testing.T) {
	for _, axis := range []mgl32.Vec3{{2, 0, 0}, {0, 1, 0}, {0, 0, -1}} {
		withTargets(t, func(f *figure, p *graph.Player, offset mgl32.Vec3) {
			p.Aim("arm", offset, 1, &graph.AimOptions{Axis: axis})
			wantVector(t, "the axis", f.matrix(p, "arm").Mat3().Mul3x1(axis).Normalize(), offset.Sub(f.position(p, "arm")).Normalize())
		})
	}
}

func TestAnAimKeepsToItsLimitsAndIsShared(t *testing.T) {
	heading := func(yaw, pitch float64) mgl32.Vec3 {
		return mgl32.Vec3{float32(math.Sin(yaw) * math.Cos(pitch)), float32(math.Sin(pitch)), float32(math.Cos(yaw) * math.Cos(pitch))}
	}
	f := newFigure(1)
	p := f.player(t, nil)
	for _, weight := range []float64{1, 0.5, 1e-3} {
		p.Aim("head", mgl32.Vec3{-9, 9, -3}, weight, &graph.AimOptions{From: "spine", MaxYaw: 0.9, MaxPitch: 0.3})
		for i, joint := range []string{"spine", "neck", "head"} {
			share := weight * float64(i+1) / 3
			wantVector(t, joint, f.direction(&p, joint, forward), heading(-0.9*share, 0.3*share))
		}
	}
	if p.Aim("head", mgl32.Vec3{}, 0, nil); !content(&p).Plain() || p.State() != new(f.player(t, nil)).State() {
		t.Error("a weight of 0 leaves the aim behind")
	}
}

func TestAReachComesAsNearAsTheBonesAllow(t *testing.T) {
	for _, limb := range [][3]string{{"thigh", "shin", "foot"}, {"arm", "forearm", "hand"}} {
		withTargets(t, func(f *figure, p *graph.Player, offset mgl32.Vec3) {
			top, middle, end := f.position(p, limb[0]), f.position(p, limb[1]), f.position(p, limb[2])
			a, b := middle.Sub(top).Len(), end.Sub(middle).Len()
			p.Reach(limb[2], top.Add(offset), 1, &graph.ReachOptions{Middle: limb[1], Bend: forward, KeepRotation: true})
			line := offset.Normalize()
			wantVector(t, limb[2], f.position(p, limb[2]), top.Add(line.Mul(mgl32.Clamp(offset.Len(), mgl32.Abs(a-b), a+b))))
			wantVector(t, "its up", f.direction(p, limb[2], up), up)
			wantVector(t, "its front", f.direction(p, limb[2], forward), forward)
			if out := f.position(p, limb[1]).Sub(top).Cross(line); out.Len() > 0.05 {
				wantVector(t, "the bend", out.Normalize(), forward.Cross(line).Normalize())
			}
		})
	}
}

func TestAStraightLegBendsForwardAndSmoothlyWithTheWeight(t *testing.T) {
	f := newFigure(1)
	p := f.player(t, nil)
	last, target := f.position(&p, "foot"), mgl32.Vec3{0.1, 0.4, 0}
	for i := range 100 {
		p.Reach("foot", target, float64(i+1)/100, nil)
		foot := f.position(&p, "foot")
		if foot.Sub(last).Len() > 0.01 {
			t.Fatalf("at %d%% the foot jumps from %v to %v", i+1, last, foot)
		}
		last = foot
	}
	if wantVector(t, "the foot", last, target); f.position(&p, "shin")[2] < 0.3 {
		t.Errorf("the knee is at %v", f.position(&p, "shin"))
	}
}

func TestARotationReplacesTheJointsOwn(t *testing.T) {
	f := newFigure(1)
	p := f.player(t, nil)
	own, set := quat(f.joints[4].Rest.Rotation), mgl32.QuatRotate(1, up)
	for _, weight := range []float32{1, 0.3} {
		p.SetRotation("head", set.Scale(-2), float64(weight))
		want := f.matrix(&p, "neck").Mul4(mgl32.QuatSlerp(own, set, weight).Mat4())
		for axis := range 3 {
			wantVector(t, "an axis", f.matrix(&p, "head").Col(axis).Vec3().Mul(100), want.Col(axis).Vec3().Mul(100))
		}
	}
}

func TestAimsHoldTogetherInAnyOrderOfCalls(t *testing.T) {
	f, grip, foe := newFigure(1), mgl32.Vec3{0.2, 1.3, -0.1}, mgl32.Vec3{3, 1, 2}
	calls := []func(p *graph.Player){
		func(p *graph.Player) { p.Reach("wrist", grip, 1, nil) },
		func(p *graph.Player) { p.Aim("head", foe, 1, &graph.AimOptions{From: "spine"}) },
		func(p *graph.Player) { p.SetRotation("neck", mgl32.QuatRotate(0.2, up), 1) },
	}
	a, b := f.player(t, nil), f.player(t, nil)
	for i := range calls {
		calls[i](&a)
		calls[len(calls)-1-i](&b)
	}
	if a.State() != b.State() {
		t.Error("the states differ")
	}
	wantVector(t, "the wrist", f.position(&a, "wrist"), grip)
	wantVector(t, "the gaze", f.direction(&a, "head", forward), foe.Sub(f.position(&a, "head")).Normalize())
}

func TestDegenerateAimsGiveRotations(t *testing.T) {
	for _, f := range []*figure{newFigure(1), newFigure(0)} {
		p := f.player(t, nil)
		for _, target := range []mgl32.Vec3{f.position(&p, "head"), f.position(&p, "thigh"), {0.1, 9, 0}, {0, 1.6, -9}, {3e38, -3e38, 3e38}} {
			p.Aim("head", target, 1, nil)
			p.Reach("foot", target, 1, &graph.ReachOptions{Bend: up, KeepRotation: true})
			for _, turn := range content(&p).Turns() {
				if !near(float64(quat(turn.Rotation).Len()), 1) {
					t.Errorf("aiming at %v gives %v", target, turn)
				}
			}
		}
	}
}

func TestABadAimChangesNothing(t *testing.T) {
	f, nan := newFigure(1), float32(math.NaN())
	p := f.player(t, nil)
	p.Aim("hand", up, 1, &graph.AimOptions{From: "root"})
	p.Aim("head", up, 1, &graph.AimOptions{From: "root"})
	before := p.State()
	for want, call := range map[string]func(){
		`no joint "Head" (did you mean "head"?)`:         func() { p.Aim("Head", up, 1, nil) },
		`From must be that joint or one above`:           func() { p.Aim("head", up, 1, &graph.AimOptions{From: "hand"}) },
		`needs a middle joint`:                           func() { p.Reach("hips", up, 1, nil) },
		`not finite`:                                     func() { p.Reach("foot", mgl32.Vec3{nan}, 1, nil) },
		`a limit is negative`:                            func() { p.Aim("head", up, 1, &graph.AimOptions{MaxYaw: -1}) },
		`the rotation is zero`:                           func() { p.SetRotation("head", mgl32.Quat{}, 1) },
		`weight is NaN`:                                  func() { p.Aim("head", up, math.NaN(), nil) },
		`16 joints in all`:                               func() { p.Aim("foot", up, 1, &graph.AimOptions{From: "root"}) },
		`no morph target "blnk" (did you mean "blink"?)`: func() { p.SetMorph("blnk", 1) },
		`"blink": the weight is NaN or out of range`:     func() { p.SetMorph("blink", 100) },
	} {
		call()
		if wantError(t, p.Err(), want); p.State() != before {
			t.Errorf("%s: the state changed", want)
		}
	}
	p.ClearAims()
	for _, joint := range f.Joints()[:graph.MaxAims+1] {
		p.Aim(joint, up, 1, nil)
	}
	wantError(t, p.Err(), `joint "hand"`, "holds 8 aims")
}

func TestMorphWeightsLastUntilTheyAreCleared(t *testing.T) {
	f := newFigure(1)
	var names []string
	for i := range graph.MaxMorphs + 1 {
		names = append(names, fmt.Sprint("m", i))
	}
	f.bind(names...)
	p := f.player(t, nil)
	p.SetMorph("m3", 0.2)
	p.SetMorph("m1", 0)
	p.SetMorph("m2", 1)
	p.SetMorph("m3", 0.5)
	p.ClearMorph("m2")
	if w, set := p.Morph("m3"); w != 0.5 || !set || !slices.Equal(content(&p).Morphs(), []pose.MorphWeight{{Target: 1}, {Target: 3, Weight: 0.5}}) {
		t.Errorf("got %v", content(&p).Morphs())
	}
	for _, name := range names {
		p.SetMorph(name, 1)
	}
	wantError(t, p.Err(), `"m16"`, "ClearMorph")
}
