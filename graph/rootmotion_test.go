package graph_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

func wantTravel(t *testing.T, start *graph.Player, seconds, want float64) {
	t.Helper()
	for _, steps := range []int{1, 7, 600} {
		p := *start
		var z float64
		for range steps {
			p.Advance(seconds / float64(steps))
			z += float64(p.RootMotion().Z())
		}
		if math.Abs(z-want) > 2e-7*max(math.Abs(want), 1) {
			t.Errorf("%d steps moved %v, want %v", steps, z, want)
		}
	}
}

func TestNLoopsMoveNStrides(t *testing.T) {
	clips := testClips()
	for k := range clips[walk].RootMotion { // an uneven pace
		clips[walk].RootMotion[k][2] = 1.5 * float32(k*k) / 900
	}
	p := newPlayerOf(t, machine(), clips)
	wantTravel(t, &p, 0.5, 0.375)
	p.SetProgress(0.3)
	wantTravel(t, &p, 1000, 1500)
	p.SetSpeed(-1)
	wantTravel(t, &p, 3, -4.5)
}

func TestAHeldClipMovesOneStride(t *testing.T) {
	p := newPlayer(t, only(graph.StateDefinition{Clip: "run", Loop: new(false)}))
	wantTravel(t, &p, 3, 2)
	p.Play("idle", &graph.PlayOptions{Fade: 2})
	wantTravel(t, &p, 3, 2*0.875)
}

func TestABlendMovesByTheWeightedSum(t *testing.T) {
	p := newPlayer(t, only(locomotion()))
	p.SetFloat("speed", 3)
	wantTravel(t, &p, 0.7*5, 5*(0.4*1.5+0.6*2))

	p = newPlayer(t, machine(graph.Transition{From: "Walk", To: "Run", ExitTime: 0.5, Duration: 1}))
	wantTravel(t, &p, 2, 0.5*1.5+1*(1.5+4)/2+0.5*4)
}

func TestASeekDoesNotMove(t *testing.T) {
	p := newPlayer(t, machine())
	p.SetProgress(0.9)
	wantTravel(t, &p, 0, 0)
}

// turningClips have a walk on a quarter of a circle of radius 1 to the left, and a
// half turn on the spot in place of the attack.
func turningClips() []graph.Clip {
	clips := testClips()
	for k := range clips[walk].RootMotion {
		angle := math.Pi / 2 * float64(k) / 30
		clips[walk].RootMotion[k] = mgl32.Vec3{float32(1 - math.Cos(angle)), 0, float32(math.Sin(angle))}
		clips[walk].RootRotation = append(clips[walk].RootRotation, float32(angle))
		clips[attack].RootMotion = append(clips[attack].RootMotion, mgl32.Vec3{})
		clips[attack].RootRotation = append(clips[attack].RootRotation, float32(2*angle))
	}
	return clips
}

// wantPlace moves a character as a game does, in steps of several lengths.
func wantPlace(t *testing.T, start *graph.Player, seconds, x, z, yaw float64) {
	t.Helper()
	for _, steps := range []int{1, 7, 240} {
		p := *start
		var got mgl32.Vec3
		var gotYaw float64
		for range steps {
			p.Advance(seconds / float64(steps))
			got = got.Add(mgl32.Rotate3DY(float32(gotYaw)).Mul3x1(p.RootMotion()))
			gotYaw += p.RootRotation()
		}
		if got.Sub(mgl32.Vec3{float32(x), 0, float32(z)}).Len() > 1e-4 || !near(gotYaw, yaw) {
			t.Errorf("%d steps end at %v facing %v, want (%v, %v) facing %v", steps, got, gotYaw, x, z, yaw)
		}
	}
}

func TestFourQuarterTurnsCloseACircle(t *testing.T) {
	p := newPlayerOf(t, machine(), turningClips())
	wantPlace(t, &p, 1, 1, 1, math.Pi/2)
	wantPlace(t, &p, 4, 0, 0, 2*math.Pi)
	p.SetProgress(0.4)
	wantPlace(t, &p, 6, 2, 0, 3*math.Pi)
	p.SetSpeed(-1)
	wantPlace(t, &p, 1, 1, -1, -math.Pi/2)
}

func TestAMirroredClipTurnsTheOtherWay(t *testing.T) {
	p := newPlayerOf(t, machine(), turningClips())
	p.Play("Walk", &graph.PlayOptions{Mirror: true})
	wantPlace(t, &p, 5, -1, 1, -5*math.Pi/2)
}

func TestAHalfTurnIsKeptThroughItsFade(t *testing.T) {
	def := machine(graph.Transition{From: "Attack", To: "Idle", ExitTime: 1, Duration: 0.3})
	def.Default = "Attack"
	p := newPlayerOf(t, def, turningClips())
	wantPlace(t, &p, 2, 0, 0, math.Pi)

	def.Transitions[0].To, def.Transitions[0].Duration = "Run", 0
	p = newPlayerOf(t, def, turningClips())
	wantPlace(t, &p, 2, 0, -4, math.Pi)
}

func TestFadesTakeNothingFromATurn(t *testing.T) {
	def := machine(
		graph.Transition{From: "Idle", To: "Attack", When: []string{"attack"}, Duration: 0.2},
		graph.Transition{From: "Attack", To: "Idle", ExitTime: 0.9, Duration: 0.2},
	)
	def.Default = "Idle"
	p := newPlayerOf(t, def, turningClips())
	p.SetTrigger("attack")
	wantPlace(t, &p, 2, 0, 0, math.Pi)
}
