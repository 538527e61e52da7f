package graph_test

import (
	"testing"

	"github.com/ebitenvat/vat/graph"
)

// longIdle has an idle of 8 s, with a breath, in the tree of locomotion.
func longIdle(t failer) graph.Player {
	clips := measuredClips()
	clips[idle].Duration, clips[idle].Events = 8, []graph.Event{{Name: "breath", Time: 3, Duration: 1}}
	return newPlayerOf(t, knight(), clips)
}

func TestATreeMovesAtTheSpeedThatItIsGiven(t *testing.T) {
	for _, speed := range []float64{0, 0.125, 0.75, 1.5, 2, 3.5, 4} {
		p := longIdle(t)
		p.SetFloat("speed", speed)
		wantTravel(t, &p, 10, 10*speed)
	}
}

func TestStridesThatAreNotPlacedBySpeedTakeTheMeanLength(t *testing.T) {
	state := locomotion()
	state.Motions[1].At, state.Motions[2].At = []float64{2}, []float64{1}
	p := newPlayerOf(t, only(state), measuredClips())
	p.SetFloat("speed", 1.5)
	p.Advance(0.375)
	wantPose(t, &p, entry{walk, 0.5, 0.5}, entry{run, 0.25, 0.5})
	p.SetFloat("speed", 0.5)
	p.Advance(0.25)
	wantPose(t, &p, entry{idle, 0.625, 0.5}, entry{walk, 0.75, 0.5})
}

func TestAnIdleKeepsItsOwnClockInATree(t *testing.T) {
	p := longIdle(t)
	p.SetFloat("speed", 0.75)
	ticks(&p, 135)
	wantPose(t, &p, entry{idle, 2.25, 0.5}, entry{walk, 0.25, 0.5})
	p.SetFloat("speed", 4)
	p.Advance(6)
	p.SetFloat("speed", 0)
	wantPose(t, &p, entry{idle, 0.25, 1})
	p.SetSpeed(-2)
	p.Advance(1)
	wantPose(t, &p, entry{idle, 6.25, 1})
}

func TestASeekMovesTheOwnClockToo(t *testing.T) {
	p := longIdle(t)
	p.SetProgress(0.75)
	wantPose(t, &p, entry{idle, 6, 1})
}

func TestTheOwnClockGoesOnThroughAFade(t *testing.T) {
	p := longIdle(t)
	p.Advance(1)
	p.Play("Attack", &graph.PlayOptions{Fade: 1})
	p.Advance(0.25)
	wantPose(t, &p, entry{attack, 0.25, 0.25}, entry{idle, 1.25, 0.75})
}

func TestAClipWithItsOwnClockFiresItsEventsByThat(t *testing.T) {
	p := longIdle(t)
	wantEvents(t, &p, 20, "breath breath breath")
	p.SetFloat("speed", 0.75)
	p.Advance(2.5)
	wantEvents(t, &p, 1, "right@0.500 breath@0.500 left@0.500")
	if open := ticksOpen(&p, "breath", 120); open != 60 {
		t.Errorf("a window of 1 s was open for %d ticks", open)
	}
}

// Files from before speeds were measured have none.
func TestWithoutSpeedsATreeHasTheMeanLength(t *testing.T) {
	p := newPlayer(t, knight())
	p.SetFloat("speed", 0.75)
	p.Advance(0.75)
	wantPose(t, &p, entry{idle, 1, 0.5}, entry{walk, 0.5, 0.5})
}

func TestANestedMotionKeepsTheTreesSpeed(t *testing.T) {
	for i := range locomotion().Motions {
		state := locomotion()
		m := &state.Motions[i]
		m.Clip, m.Motions = "", []graph.Motion{{Clip: m.Clip}}
		p := newPlayerOf(t, only(state), measuredClips())
		p.SetFloat("speed", 2.5)
		wantTravel(t, &p, 10, 25)
	}
}

func TestFootstepsEndAsTheSpeedNearsZero(t *testing.T) {
	for speed, want := range map[float64]bool{0.01: false, 0.3: true} {
		p := newPlayerOf(t, only(locomotion()), measuredClips())
		p.SetFloat("speed", speed)
		if p.Advance(3); (len(p.AppendEvents(nil)) > 0) != want {
			t.Errorf("at %v m/s the events are %v", speed, p.AppendEvents(nil))
		}
	}
}
