package graph_test

import (
	"fmt"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

func TestAnyStateTransitionsComeFirstThenTheOrderWritten(t *testing.T) {
	def := machine(
		graph.Transition{From: "Walk", To: "Idle", When: when("x > 1")},
		graph.Transition{From: "Walk", To: "Run", When: when("x > 0")},
		graph.Transition{From: "*", To: "Death", When: when("x > 3")},
		graph.Transition{From: "*", To: "Attack", When: when("x > 2")},
	)
	for x, want := range []int{walk, run, idle, attack, death} {
		p := newPlayer(t, def)
		p.SetFloat("x", float64(x))
		ticks(&p, 15)
		wantPose(t, &p, entry{want, 0.25, 1})
	}
}

func TestAnAnyStateTransitionReentersOnlyIfItSaysSo(t *testing.T) {
	for reenter, seconds := range map[bool]float64{false: 0.75, true: 0.25} {
		p := newPlayer(t, machine(graph.Transition{From: "*", To: "Walk", When: when("hurt"), Reenter: reenter}))
		p.Advance(0.5)
		p.SetTrigger("hurt")
		p.Advance(0.25)
		wantPose(t, &p, entry{walk, seconds, 1})
		if p.Trigger("hurt") == reenter {
			t.Errorf("reenter %v: the trigger is %v", reenter, p.Trigger("hurt"))
		}
	}
}

func TestAStateMayLeadToItself(t *testing.T) {
	p := newPlayer(t, machine(graph.Transition{From: "Walk", To: "Walk", When: when("hurt"), Duration: 1}))
	p.Advance(0.5)
	p.SetTrigger("hurt")
	p.Advance(0.25)
	wantPose(t, &p, entry{walk, 0.25, 0.25}, entry{walk, 0.75, 0.75})
}

func TestExitTimes(t *testing.T) {
	for name, c := range map[string]struct {
		state                   graph.StateDefinition
		exitTime, goAt, leaveAt float64
	}{
		"in the first loop":        {graph.StateDefinition{Clip: "idle"}, 0.75, 0, 1.5},
		"comes round again":        {graph.StateDefinition{Clip: "idle"}, 0.75, 5.6, 7.5},
		"1 is the end of any loop": {graph.StateDefinition{Clip: "idle"}, 1, 2.5, 4},
		"above 1 counts loops":     {graph.StateDefinition{Clip: "idle"}, 2.5, 0, 5},
		"above 1 then holds":       {graph.StateDefinition{Clip: "idle"}, 2.5, 5.5, 5.5},
		"held, it holds from then": {graph.StateDefinition{Clip: "death"}, 0.5, 3, 3},
		"held, at the end":         {graph.StateDefinition{Clip: "death"}, 1, 0, 1.5},
		"held, beyond the end":     {graph.StateDefinition{Clip: "death"}, 2, 0, 3},
		"follows speed":            {graph.StateDefinition{Clip: "idle", Speed: new(2.0)}, 0.75, 0, 0.75},
		"backwards":                {graph.StateDefinition{Clip: "idle", Speed: new(-1.0)}, 0.75, 1.6, 3.5},
		"a pose leaves at once":    {graph.StateDefinition{Clip: "stand"}, 0.75, 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			def := machine(graph.Transition{From: "Walk", To: "Attack", When: when("go"), ExitTime: c.exitTime})
			c.state.Name = "Walk"
			def.States[walk] = c.state
			p := newPlayer(t, def)
			p.Advance(c.goAt)
			p.SetBool("go", true)
			p.Advance(c.leaveAt - c.goAt + 0.25)
			wantPose(t, &p, entry{attack, 0.25, 1})
		})
	}
}

func TestAnEarlierExitTimeBeatsTheOrderWritten(t *testing.T) {
	p := newPlayer(t, machine(
		graph.Transition{From: "Walk", To: "Run", ExitTime: 0.75},
		graph.Transition{From: "Walk", To: "Idle", ExitTime: 0.5},
		graph.Transition{From: "Walk", To: "Death", ExitTime: 0.5},
	))
	p.Advance(1)
	wantPose(t, &p, entry{idle, 0.5, 1})
}

func TestTheFadeIsLinearAndStartsAtTheOffset(t *testing.T) {
	p := newPlayer(t, machine(graph.Transition{From: "Walk", To: "Idle", Duration: 0.5, Offset: 0.25}))
	for i := 1.0; i < 30; i++ {
		p.Advance(tick)
		wantPose(t, &p, entry{idle, 0.5 + i/60, i / 30}, entry{walk, i / 60, 1 - i/30})
	}
	p.Advance(tick)
	wantPose(t, &p, entry{idle, 1, 1})
}

func TestInterruption(t *testing.T) {
	interrupted := []entry{{death, 0.5, 0.5}, {walk, 0.75, 0.375}, {idle, 0.75, 0.125}}
	for _, c := range []struct {
		interruptible bool
		from          string
		want          []entry
	}{
		{true, "Idle", interrupted},
		{false, "*", interrupted},
		{false, "Idle", []entry{{idle, 0.75, 0.75}, {walk, 0.75, 0.25}}},
	} {
		p := newPlayer(t, machine(
			graph.Transition{From: "Walk", To: "Idle", Duration: 1, Interruptible: c.interruptible},
			graph.Transition{From: c.from, To: "Death", When: when("dead"), Duration: 1},
		))
		p.Advance(0.25)
		p.SetBool("dead", true)
		p.Advance(0.5)
		wantPose(t, &p, c.want...)
		if p.InState("Idle") { // it waits for the end of the fade, and no longer
			p.Advance(0.5)
			wantPose(t, &p, entry{death, 0.25, 0.25}, entry{idle, 1.25, 0.75})
		}
	}
}

func TestEndlessInterruptionsNeverJump(t *testing.T) {
	const clips, fade = 40, 0.5
	for _, every := range []int{1, 2, 5, 13} {
		p := newPlayerOf(t, nil, numberedClips(clips))
		before := weights(t, &p)
		for i := range 600 {
			p.Play(fmt.Sprint(i/every%clips), &graph.PlayOptions{Fade: fade})
			wantWeights(t, &p, before)
			p.Advance(tick)
			after := weights(t, &p)
			// A crowded fade makes up for a wait of at most a quarter.
			if change := largestChange(before, after); change > tick/fade*4/3+1e-6 {
				t.Fatalf("every %d: a weight changed by %v on tick %d", every, change, i)
			}
			before = after
		}
		p.Advance(fade - tick)
		wantWeights(t, &p, map[int]float64{599 / every % clips: 1})
	}
}

func TestATransitionMayRecurAtOnceAfterATriggerIsConsumed(t *testing.T) {
	p := newPlayer(t, machine(
		graph.Transition{From: "Walk", To: "Idle"},
		graph.Transition{From: "Idle", To: "Walk", When: when("hurt")},
	))
	p.SetTrigger("hurt")
	p.Advance(0.25)
	wantPose(t, &p, entry{idle, 0.25, 1})
}
