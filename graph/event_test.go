package graph_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

// fired lists the last step's events, with the weight unless it is 1.
func fired(p *graph.Player) (list []string) {
	for _, e := range p.AppendEvents(nil) {
		list = append(list, strings.TrimSuffix(fmt.Sprintf("%s@%.3f", e.Name, e.Weight), "@1.000"))
	}
	return list
}

// wantEvents checks that any number of steps over the same time fire the same events.
func wantEvents(t *testing.T, start *graph.Player, seconds float64, want string) {
	t.Helper()
	for _, steps := range []int{1, 4, 7, 60, 600} {
		p := *start
		var got []string
		for range steps {
			p.Advance(seconds / float64(steps))
			got = append(got, fired(&p)...)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("in %d steps the events are %v, want [%s]", steps, got, want)
		}
	}
}

func TestEventsFireOncePerCrossingInOrder(t *testing.T) {
	for name, c := range map[string]struct {
		state   graph.StateDefinition
		seconds float64
		want    string
	}{
		"several loops":       {graph.StateDefinition{Clip: "walk"}, 2.5, "left right left right left"},
		"on the last tick":    {graph.StateDefinition{Clip: "walk"}, 0.75, "left right"},
		"backwards":           {graph.StateDefinition{Clip: "walk", Speed: new(-1.0)}, 1.5, "right left right"},
		"both ends, held":     {graph.StateDefinition{Clip: "attack"}, 3, "start hit end"},
		"both ends, looping":  {graph.StateDefinition{Clip: "attack", Loop: new(true)}, 2, "start hit end start hit end start"},
		"backwards, held":     {graph.StateDefinition{Clip: "attack", Speed: new(-1.0)}, 3, "end hit start"},
		"backwards, looping":  {graph.StateDefinition{Clip: "attack", Speed: new(-1.0), Loop: new(true)}, 1.5, "end hit start end hit"},
		"a pose, only once":   {graph.StateDefinition{Clip: "stand"}, 3, "posed"},
		"a tree, with weight": {locomotion(), 0.7, "left@0.400 thud@0.600 right@0.400"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlayer(t, only(c.state))
			p.SetFloat("speed", 3)
			wantEvents(t, &p, c.seconds, c.want)
		})
	}
}

func TestAClipWithoutWeightIsSilent(t *testing.T) {
	p := newPlayer(t, only(locomotion()))
	p.SetFloat("speed", 4)
	wantEvents(t, &p, 1, "thud thud")
}

func TestEventsInterleaveThroughAFade(t *testing.T) {
	p := newPlayer(t, machine(graph.Transition{From: "Walk", To: "Attack", ExitTime: 0.5, Duration: 0.8}))
	p.SetSpeed(2)
	wantEvents(t, &p, 1, "left start@0.000 right@0.688 hit@0.625 end")
}

func TestEventsSurviveManyTransitionsInOneStep(t *testing.T) {
	p := newPlayer(t, machine(
		graph.Transition{From: "Walk", To: "Attack", ExitTime: 0.5},
		graph.Transition{From: "Attack", To: "Walk", ExitTime: 1},
	))
	wantEvents(t, &p, 30.3, strings.Repeat("left start hit end ", 20)+"left")
}

func TestTheStartFiresOnAReplayButNotOnASeek(t *testing.T) {
	p := newPlayer(t, only(graph.StateDefinition{Clip: "attack"}))
	p.Advance(0)
	wantEvents(t, &p, 0.1, "start")
	p.Advance(2)
	p.Replay()
	wantEvents(t, &p, 0.1, "start")
	p.SetProgress(0)
	wantEvents(t, &p, 0.1, "")
	p.SetProgress(0.6)
	wantEvents(t, &p, 1, "end")
}

func TestEventsLastUntilTheNextStep(t *testing.T) {
	p := newPlayer(t, machine())
	p.Advance(10)
	want, moved := strings.Join(fired(&p), " "), p.RootMotion()
	twin := p
	p.Play("Attack", &graph.PlayOptions{Fade: 1})
	p.SetProgress(0.9)
	twin.Replay()
	twin.Advance(7)
	if got := strings.Join(fired(&p), " "); got != want || len(fired(&p)) != 20 || p.RootMotion() != moved {
		t.Errorf("after Play the events are %s and the motion %v, want %s and %v", got, p.RootMotion(), want, moved)
	}
	p.SetPaused(true)
	p.Advance(1)
	if fired(&p) != nil || p.RootMotion().Len() != 0 {
		t.Error("a paused step repeats the last one")
	}
}

func TestAnEventNamesItsStateClipAndTime(t *testing.T) {
	p := newPlayer(t, machine())
	p.Advance(0.3)
	want := graph.FiredEvent{Event: graph.Event{Name: "left", Time: 0.25}, State: "Walk", Clip: walk, Weight: 1}
	if got := p.AppendEvents(make([]graph.FiredEvent, 1)); len(got) != 2 || got[1] != want {
		t.Errorf("got %v, want %v appended", got, want)
	}
}

func TestTooManyEventsAreReported(t *testing.T) {
	p := newPlayer(t, machine())
	p.Advance(1e9)
	if n := len(p.AppendEvents(nil)); n != 16384 {
		t.Errorf("%d events", n)
	}
	wantError(t, p.Err(), "the rest were dropped")
}

func TestABlendGivesOneEventOfAName(t *testing.T) {
	clips := numberedClips(4)
	for i := range 3 {
		clips[i].Events = []graph.Event{{Name: "hit", Time: 0.5}}
	}
	hits := func(p *graph.Player) (list []int) {
		for range 9 {
			p.Advance(0.1)
			for _, e := range p.AppendEvents(nil) {
				list = append(list, e.Clip)
			}
		}
		return list
	}
	tree := graph.StateDefinition{Motions: []graph.Motion{{Clip: "3"}, {Clip: "0", Weight: "x"}, {Clip: "1", Weight: "y"}, {Clip: "2", Weight: "speed"}}}
	for weights, want := range map[[3]float64]int{{0.5, 0.5, 0}: 0, {0.3, 0.7, 0}: 1, {1, 1, 1}: 0, {0, 0.2, 0.2}: 1, {0, 0, 0.1}: 2} {
		p := newPlayerOf(t, only(tree), clips)
		for i, name := range []string{"x", "y", "speed"} {
			p.SetFloat(name, weights[i])
		}
		if got := hits(&p); len(got) != 1 || got[0] != want {
			t.Errorf("at %v the hits are those of clips %v, want %d", weights, got, want)
		}
	}
	for fade, want := range map[float64]int{0.8: 1, 1: 1, 1.2: 1} {
		p := newPlayerOf(t, nil, clips)
		p.Play("1", &graph.PlayOptions{Fade: fade})
		if got := hits(&p); len(got) != 1 || got[0] != want {
			t.Errorf("in a fade of %v s the hits are those of clips %v, want %d", fade, got, want)
		}
	}
}

func TestAnInterruptedStateGivesNoMoreEvents(t *testing.T) {
	for name, leave := range map[string]graph.Transition{
		"from any state":      {From: "*", When: when("hurt")},
		"by a trigger":        {From: "Attack", When: when("hurt")},
		"by a bool":           {From: "Attack", When: when("dead")},
		"in a combo's window": {From: "Attack", When: when("hurt"), ExitTime: 0.45},
	} {
		t.Run(name, func(t *testing.T) {
			leave.To, leave.Duration = "Death", 0.5
			p := newPlayer(t, machine(leave))
			p.Play("Attack", nil)
			p.Advance(0.4)
			p.SetTrigger("hurt")
			p.SetBool("dead", true)
			wantEvents(t, &p, 1, "")
		})
	}
}

func TestAStateThatIsLeftAtItsExitTimeFinishesOneLap(t *testing.T) {
	for _, loop := range []bool{false, true} {
		for leave, want := range map[[2]float64]string{
			{1, 0}: "start hit end", {1, 0.8}: "start hit end", {0.8, 1}: "start hit end@0.800", {0.8, 0}: "start hit",
		} {
			def := machine(graph.Transition{From: "Attack", To: "Death", ExitTime: leave[0], Duration: leave[1]})
			def.Default, def.States[attack].Loop = "Attack", &loop
			p := newPlayer(t, def)
			wantEvents(t, &p, 3, want)
		}
	}
}

func TestAStateThatIsFinishingCanBeInterrupted(t *testing.T) {
	p := newPlayer(t, machine(graph.Transition{From: "Attack", To: "Idle", ExitTime: 0.3, Duration: 1}))
	p.Play("Attack", nil)
	p.Advance(0.4)
	p.Play("Death", &graph.PlayOptions{Fade: 1})
	wantEvents(t, &p, 1, "")
}

func TestAFadeBetweenGaitsGivesEachFootstepOnce(t *testing.T) {
	clips := testClips()
	clips[run].Events = []graph.Event{{Name: "left", Time: 0.125}, {Name: "right", Time: 0.375}}
	p := newPlayerOf(t, machine(graph.Transition{From: "Walk", To: "Run", ExitTime: 0.5, Duration: 0.5}), clips)
	wantEvents(t, &p, 1, "left left@0.250 right@0.750")
}

// ticksOpen counts the ticks, of n, after which a window is open.
func ticksOpen(p *graph.Player, name string, n int) (open int) {
	for range n {
		if p.Advance(tick); p.InEvent(name) {
			open++
		}
	}
	return open
}

func windowed(window graph.Event) []graph.Clip {
	clips := testClips()
	clips[attack].Events = []graph.Event{window}
	return clips
}

func TestAWindowIsOpenForItsDuration(t *testing.T) {
	for name, c := range map[string]struct {
		state          graph.StateDefinition
		time, duration float64
		want           int // ticks of 120
	}{
		"held":              {graph.StateDefinition{}, 0.2, 0.3, 18},
		"no duration":       {graph.StateDefinition{}, 0.2, 0, 0},
		"twice as fast":     {graph.StateDefinition{Speed: new(2.0)}, 0.2, 0.3, 9},
		"backwards":         {graph.StateDefinition{Speed: new(-1.0)}, 0.2, 0.3, 18},
		"past a held end":   {graph.StateDefinition{}, 0.9, 0.5, 6},
		"looping":           {graph.StateDefinition{Loop: new(true)}, 0.2, 0.3, 36},
		"over a loop's end": {graph.StateDefinition{Loop: new(true)}, 0.9, 0.2, 24},
		"to a rounded end":  {graph.StateDefinition{Loop: new(true)}, 0.9, 0.1001, 12},
	} {
		c.state.Clip = "attack"
		p := newPlayerOf(t, only(c.state), windowed(graph.Event{Name: "active", Time: c.time, Duration: c.duration}))
		if got := ticksOpen(&p, "active", 120); got != c.want || p.Err() != nil {
			t.Errorf("%s: open for %d ticks, want %d: %v", name, got, c.want, p.Err())
		}
	}
}

func TestAWindowOpensOnTheTickOfItsEventAndClosesOnAnInterruption(t *testing.T) {
	p := newPlayerOf(t, knight(), windowed(graph.Event{Name: "active", Time: 0.2, Duration: 0.5}))
	p.SetTrigger("attack")
	if ticksOpen(&p, "active", 12) != 1 || len(fired(&p)) != 1 || !new(roundTrip(t, &p)).InEvent("active") {
		t.Errorf("the twelfth tick gives %v", fired(&p))
	}
	p.SetBool("dead", true)
	if open := ticksOpen(&p, "active", 30); open != 0 {
		t.Errorf("open for %d ticks after the interruption", open)
	}
	p.InEvent("activ")
	wantError(t, p.Err(), `no event "activ" (did you mean "active"?)`)
}

func TestALayersWindowCountsWhileTheLayerShows(t *testing.T) {
	p := newPlayerOf(t, archer(), windowed(graph.Event{Name: "active", Time: 0.2, Duration: 0.8}))
	p.SetTrigger("attack")
	hidden := p
	hidden.Layer("Upper").SetWeight(0)
	// The state is left at 0.9 s, but by its exit time.
	if open, openHidden := ticksOpen(&p, "active", 90), ticksOpen(&hidden, "active", 90); open != 48 || openHidden != 0 {
		t.Errorf("open for %d ticks, and for %d at a weight of 0", open, openHidden)
	}
}
