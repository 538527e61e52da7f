package graph_test

import (
	"fmt"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

func tagged() *graph.Definition {
	def := archer()
	def.Transitions = knight().Transitions
	def.States[1].Tags, def.Layers[0].States[1].Tags = []string{"busy", "melee"}, []string{"upper"}
	return def
}

func wantChanges(t *testing.T, p *graph.Player, want string) {
	t.Helper()
	if got := fmt.Sprint(p.AppendStateChanges(nil)); got != want {
		t.Errorf("the changes are %s, want %s", got, want)
	}
}

func TestAStepSaysWhichStatesItLeftAndEntered(t *testing.T) {
	p := newFigure(1).player(t, tagged())
	ticks(&p, 2)
	wantChanges(t, &p, "[]")
	p.SetTrigger("attack")
	p.Advance(2)
	wantChanges(t, &p, "[{None Chop [] [upper] Upper} {Chop None [upper] [] Upper} {Move Attack [] [busy melee] } {Attack Move [busy melee] [] }]")
	p.Advance(tick)
	wantChanges(t, &p, "[]")
}

func TestPlayingCountsAsAChangeInTheNextStep(t *testing.T) {
	p := newFigure(1).player(t, tagged())
	p.Play("run", nil)
	p.SetProgress(0.5)
	for _, p := range []graph.Player{p, roundTrip(t, &p)} {
		p.Advance(tick)
		wantChanges(t, &p, "[{Move run [] [] }]")
		p.Play("run", nil)
		p.Advance(tick)
		wantChanges(t, &p, "[]")
		p.Replay()
		p.Advance(tick)
		wantChanges(t, &p, "[{run run [] [] }]")
	}
}

func TestTagsAreThoseOfTheCurrentStatesThatShow(t *testing.T) {
	p := newFigure(1).player(t, tagged())
	wantTags := func(want string) {
		t.Helper()
		if got := fmt.Sprint(p.HasTag("busy"), p.HasTag("melee"), p.HasTag("upper"), p.Err()); got != want+" <nil>" {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	wantTags("false false false")
	p.SetTrigger("attack")
	p.Advance(tick)
	wantTags("true true true")
	p.Layer("Upper").SetWeight(0)
	wantTags("true true false")
	p.Advance(0.9)
	wantTags("false false false")
	p.HasTag("bussy")
	wantError(t, p.Err(), `no tag "bussy" (did you mean "busy"?)`)
}
