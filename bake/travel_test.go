package bake

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake/internal/motion"
	"github.com/ebitenvat/vat/bake/internal/scene"
	"github.com/ebitenvat/vat/bake/internal/surface"
)

// moved adds a clip that moves the whole tube by a matrix.
func (t tube) moved(name string, duration float64, by func(seconds float64) mgl64.Mat4) tube {
	t.Clips = append(t.Clips, scene.Clip{Name: name, Duration: duration, Motion: motion.Func(func(seconds float64, p *scene.Pose) {
		copy(p.World, stance{bend: 0.5}.worlds())
		motion.Place(p, by(seconds))
	})})
	return t
}

func TestOnlyATrueTurnIsExtracted(t *testing.T) {
	turn, pitch := mgl64.HomogRotate3DY, mgl64.HomogRotate3DX
	ahead := func(seconds float64) mgl64.Mat4 { return mgl64.Translate3D(0.3, 0, 0.2+seconds) }
	for name, c := range map[string]struct {
		want float64
		by   func(seconds float64) mgl64.Mat4
	}{
		"a half turn on the spot": {math.Pi, func(s float64) mgl64.Mat4 { return ahead(0).Mul4(turn(math.Pi * s)) }},
		"two turns to the right":  {-4 * math.Pi, func(s float64) mgl64.Mat4 { return turn(-4 * math.Pi * s) }},
		"a gentle curve":          {0.05, func(s float64) mgl64.Mat4 { return turn(0.05 * s).Mul4(mgl64.Translate3D(-20, 0, 0)) }},
		"hips that swing":         {0, func(s float64) mgl64.Mat4 { return ahead(s).Mul4(turn(0.2 * math.Sin(6*s))) }},
		"a somersault":            {0, func(s float64) mgl64.Mat4 { return ahead(s).Mul4(pitch(2 * math.Pi * s)) }},
		"a twisting fall":         {0, func(s float64) mgl64.Mat4 { return ahead(s).Mul4(turn(s)).Mul4(pitch(1.5 * s)) }},
	} {
		m := smallTube().moved("move", 1, c.by).model()
		d, r := mustBake(t, m, &Options{Rate: 10, Precision: PrecisionFloat, Clips: []Clip{
			{Source: "move", RootMotion: RootMotionExtract}, {Source: "move", Name: "kept", RootMotion: RootMotionKeep},
		}})
		clip := d.Clips[0]
		if (clip.RootRotation != nil) != (c.want != 0) || len(r.Warnings) > 0 {
			t.Fatalf("%s: got the turns %v and warnings %q", name, clip.RootRotation, r.Warnings)
		}
		for frame, move := range clip.RootMotion {
			var angle float64
			if c.want != 0 {
				angle = float64(clip.RootRotation[frame])
			}
			seconds := float64(frame) / 10
			wantNear(t, name+": the turn", angle, c.want*seconds, 1e-5)
			for i, p := range pointsAt(d, 0, seconds)[80:] {
				wantAt(t, name+": the tip", mgl64.Rotate3DY(angle).Mul3x1(p).Add(surface.Double(move)), pointsAt(d, 1, seconds)[80+i])
			}
		}
	}
}

func TestStrippingLeavesATurnUnlessALoopWouldJump(t *testing.T) {
	m := smallTube().moved("move", 1, func(s float64) mgl64.Mat4 { return mgl64.Translate3D(0, 0, s).Mul4(mgl64.HomogRotate3DY(math.Pi * s)) }).model()
	d, _ := mustBake(t, m, &Options{Clips: []Clip{
		{Source: "move", RootMotion: RootMotionStrip, Loop: LoopAsIs}, {Source: "move", Name: "once", RootMotion: RootMotionStrip, Loop: LoopNever},
	}})
	wantStance(t, d, 0, 1, stance{bend: 0.5})
	wantStance(t, d, 1, 1, stance{bend: -0.5})
}

func TestAWalkOnTheSpotKeepsItsSway(t *testing.T) {
	sway := func(seconds float64) float64 { return 0.05 * math.Sin(2*math.Pi*seconds) }
	m := smallTube().clip("walk", 1, func(seconds float64) stance { return stance{at: mgl64.Vec3{sway(seconds), 0, seconds * seconds}} }).model()
	d, _ := mustBake(t, m, nil)
	wantStance(t, d, 0, 0.2, stance{at: mgl64.Vec3{sway(0.2), 0, 0}})
	wantAt(t, "the root", surface.Double(d.Clips[0].RootMotion[6]), mgl64.Vec3{0, 0, 0.04})
}

func TestOnlyASkinnedLoopLosesItsTravel(t *testing.T) {
	cart := smallTube().withSword().clip("drive", 1, walking)
	cart.Parts, cart.Skins = cart.Parts[1:], nil
	for name, m := range map[string]*Model{"a prop": cart.model(), "a dodge": smallTube().clip("dodge", 1, walking).model()} {
		if _, r := mustBake(t, m, nil); r.Clips[0].RootMotion != RootMotionKeep {
			t.Errorf("%s: got %+v", name, r.Clips[0])
		}
	}
}

// biped is a body with two feet, each of which a function places by the share of a cycle that has passed.
func biped(name string, seconds float64, foot func(phase float64) mgl64.Vec3) *Model {
	t := smallTube()
	sole := &scene.Mesh{Positions: []mgl32.Vec3{{0, 0, 0}, {0.1, 0, 0}, {0, 0, 0.2}}, Triangles: []scene.Triangle{{Vertices: [3]uint32{0, 1, 2}}}}
	t.Nodes = append(t.Nodes, scene.Node{Name: "left", Parent: -1}, scene.Node{Name: "right", Parent: -1})
	t.Rest.World = append(stance{at: mgl64.Vec3{0, 0.5, 0}}.worlds(), mgl64.Ident4(), mgl64.Ident4())
	for _, node := range []int{3, 4} {
		t.Parts = append(t.Parts, scene.Part{Name: t.Nodes[node].Name, Node: node, Mesh: sole, Skin: -1, Offset: mgl64.Ident4(), Materials: []int{-1}})
	}
	t.Clips = []scene.Clip{{Name: name, Duration: seconds, Motion: motion.Func(func(at float64, p *scene.Pose) {
		copy(p.World, t.Rest.World)
		for i := range 2 {
			p.World[3+i] = mgl64.Translate3D(foot(math.Mod(at/seconds+float64(i)/2, 1)).Elem())
		}
	})}}
	return t.model()
}

// stepping keeps a foot on the ground for a share of the cycle, in which it goes back by 0.6 m.
func stepping(planted float64) func(float64) mgl64.Vec3 {
	return func(phase float64) mgl64.Vec3 {
		if phase < planted {
			return mgl64.Vec3{0, 0, 0.3 - 0.6*phase/planted}
		}
		swing := (phase - planted) / (1 - planted)
		return mgl64.Vec3{0, 0.15 * math.Sin(math.Pi*swing), -0.3 + 0.6*swing}
	}
}

func TestAStrideOnTheSpotHasTheSpeedOfItsPlantedFeet(t *testing.T) {
	shuffle := func(phase float64) mgl64.Vec3 { return mgl64.Vec3{0.3 * math.Sin(2*math.Pi*phase), 0, 0} }
	stamp := func(phase float64) mgl64.Vec3 { return mgl64.Vec3{0, max(0.2*math.Sin(2*math.Pi*phase), 0), 0} }
	for _, c := range []struct {
		name    string
		seconds float64
		foot    func(float64) mgl64.Vec3
		want    float64
	}{
		{"Walk", 1, stepping(0.6), 1}, {"Run", 0.5, stepping(0.25), 4.8}, {"Take 001", 2, stepping(0.5), 0.6},
		{"Shuffle", 1, shuffle, 0}, {"March", 1, stamp, 0}, {"Attack", 1, stepping(0.6), 0}, {"Swim", 1, stepping(0.6), 0},
	} {
		for _, scale := range []float64{1, 2} {
			_, r := mustBake(t, biped(c.name, c.seconds, c.foot), &Options{Scale: scale, Yaw: scale})
			wantNear(t, c.name+"'s speed", r.Clips[0].Speed, scale*c.want, 0.01*c.want)
		}
	}
}
