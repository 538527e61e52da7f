package graph_test

import (
	"testing"

	"github.com/ebitenvat/vat/graph"
)

// buffered can attack again from 0.5 s into an attack, and remembers the button for 0.1 s.
func buffered() *graph.Definition {
	def := machine(graph.Transition{From: "Attack", To: "Death", When: when("attack"), ExitTime: 0.5})
	def.Default, def.Parameters[6].Expires = "Attack", 0.1
	return def
}

func TestATriggerExpires(t *testing.T) {
	for pressed, want := range map[int]string{0: "Attack", 23: "Attack", 24: "Death", 29: "Death", 45: "Death"} {
		for _, steps := range []int{1, 60} {
			p := newPlayer(t, buffered())
			ticks(&p, pressed)
			p.SetTrigger("attack")
			for range steps {
				p.Advance(1 / float64(steps))
			}
			if !p.InState(want) || p.Trigger("attack") {
				t.Errorf("pressed on tick %d, and in %d steps, it is in %s, want %s", pressed, steps, p.Current(), want)
			}
		}
	}
}

func TestATriggerWaitsInThePlayersOwnTime(t *testing.T) {
	p := newPlayer(t, buffered())
	p.Play("Walk", nil) // which has no transition
	p.SetTrigger("attack")
	p.SetTrigger("hurt")
	ticks(&p, 5)
	p.SetTrigger("attack") // starts its time anew
	ticks(&p, 5)
	p.SetPaused(true)
	ticks(&p, 100)
	p.SetPaused(false)
	restored := graph.NewPlayer(p.Graph())
	if _, err := restored.Restore(save(t, &p)); err != nil || restored.State() != new(roundTrip(t, &p)).State() || !p.Trigger("attack") {
		t.Fatalf("the trigger is lost: %v", err)
	}
	if ticks(&p, 1); p.Trigger("attack") || !p.Trigger("hurt") {
		t.Error("only the trigger that expires should be gone")
	}
}

func TestOnlyATriggerCanExpire(t *testing.T) {
	def := machine()
	def.Parameters[0].Expires, def.Parameters[6].Expires = 1, -1
	_, err := graph.New(def, testClips(), nil)
	wantError(t, err, `"speed": only a trigger can expire`, `"attack": expires is -1`)
}
