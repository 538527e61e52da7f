package graph_test

import (
	"math"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

func TestStatesKeepTheirOwnTime(t *testing.T) {
	for name, c := range map[string]struct {
		state   graph.StateDefinition
		seconds float64
		want    entry
	}{
		"loops":                     {graph.StateDefinition{Clip: "idle"}, 4.5, entry{idle, 0.5, 1}},
		"holds the last frame":      {graph.StateDefinition{Clip: "death"}, 4, entry{death, 1.5, 1}},
		"loop overrides a hold":     {graph.StateDefinition{Clip: "death", Loop: new(true)}, 4, entry{death, 1, 1}},
		"hold overrides a loop":     {graph.StateDefinition{Clip: "idle", Loop: new(false)}, 4.5, entry{idle, 2, 1}},
		"speed":                     {graph.StateDefinition{Clip: "idle", Speed: new(3.0)}, 0.5, entry{idle, 1.5, 1}},
		"zero speed":                {graph.StateDefinition{Clip: "idle", Speed: new(0.0)}, 0.5, entry{idle, 0, 1}},
		"backwards from the end":    {graph.StateDefinition{Clip: "death", Speed: new(-1.0)}, 0.5, entry{death, 1, 1}},
		"backwards holds the start": {graph.StateDefinition{Clip: "death", Speed: new(-1.0)}, 4, entry{death, 0, 1}},
		"backwards loops":           {graph.StateDefinition{Clip: "idle", Speed: new(-1.0)}, 4.5, entry{idle, 1.5, 1}},
		"a parameter scales speed":  {graph.StateDefinition{Clip: "idle", Speed: new(2.0), SpeedParameter: "x"}, 1, entry{idle, 0.5, 1}},
		"no length is a pose":       {graph.StateDefinition{Clip: "stand", Speed: new(-2.0)}, 3, entry{stand, 0, 1}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, steps := range []int{1, 60} {
				p := newPlayer(t, only(c.state))
				p.SetFloat("x", 0.25)
				for range steps {
					p.Advance(c.seconds / float64(steps))
				}
				wantPose(t, &p, c.want)
			}
		})
	}
}

func TestLeftoverTimeCarriesThroughTransitions(t *testing.T) {
	for _, steps := range []int{1, 7, 60} {
		p := newPlayer(t, knight())
		p.SetTrigger("attack")
		for range steps {
			p.Advance(1 / float64(steps))
		}
		wantPose(t, &p, entry{idle, 0.1, 0.5}, entry{attack, 1, 0.5})
	}
}

func TestWhatIsDueOnATickHappensOnThatTick(t *testing.T) {
	for _, seconds := range []int{1, 3, 7, 100, 1000} {
		clips := testClips()
		clips[idle].Duration = float64(seconds)
		p := newPlayerOf(t, machine(graph.Transition{From: "Idle", To: "Run", ExitTime: 1, Duration: 0.1}), clips)
		p.Play("Idle", nil)
		ticks(&p, 60*seconds-1)
		wantState(t, &p, "Idle")
		ticks(&p, 1)
		wantState(t, &p, "Run")
		ticks(&p, 6)
		wantPose(t, &p, entry{run, 0.1, 1})
	}
}

func TestHugeStepsAndRingsEnd(t *testing.T) {
	for name, ring := range map[string]graph.Transition{
		"instant": {}, "timed": {ExitTime: 0.5}, "faded": {Duration: 0.1},
		"interruptible": {Duration: 0.1, Interruptible: true}, "almost instant": {ExitTime: 1.5e-11},
	} {
		t.Run(name, func(t *testing.T) {
			there, back := ring, ring
			there.From, there.To, back.From, back.To = "Walk", "Run", "Run", "Walk"
			p := newPlayer(t, machine(there, back))
			for _, seconds := range []float64{0, tick, 1e6, math.MaxFloat64, tick} {
				p.Advance(seconds)
				entries(t, &p)
				if n := len(p.AppendEvents(nil)); n > 16384 {
					t.Errorf("%d events", n)
				}
			}
		})
	}
}

func TestTimeDoesNotDriftInAWeek(t *testing.T) {
	const week, rate = 7 * 24 * 3600, 20
	clips := []graph.Clip{{Name: "odd", Duration: 1.1, Rate: 30, Loop: true}}
	p := newPlayerOf(t, nil, clips)
	for range week * rate {
		p.Advance(1.0 / rate)
	}
	if got, want := p.Progress(), float64(week*10%11)/11; math.Abs(got-want) > 1e-8 {
		t.Errorf("progress is %v, want %v", got, want)
	}
}

func TestABadStepChangesNothing(t *testing.T) {
	for _, seconds := range []float64{-1, math.NaN(), math.Inf(1)} {
		for _, speed := range []float64{1, -1} {
			p := newPlayer(t, nil)
			p.SetSpeed(speed)
			p.Advance(0.5)
			before := p.State()
			p.Advance(seconds)
			if p.State() != before {
				t.Errorf("a step of %v changed the state", seconds)
			}
			wantError(t, p.Err(), "step")
		}
	}
}
