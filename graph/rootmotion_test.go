package graph_test

import (
	"math"
	"testing"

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
