package graph_test

import (
	"reflect"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

func marshal(t failer, s graph.State) []byte {
	t.Helper()
	data, err := s.MarshalBinary()
	if err != nil {
		t.Fatalf("%v", err)
	}
	return data
}

// roundTrip returns a new player, restored from p's bytes.
func roundTrip(t failer, p *graph.Player) graph.Player {
	t.Helper()
	var s graph.State
	if err := s.UnmarshalBinary(marshal(t, p.State())); err != nil {
		t.Fatalf("%v: %+v", err, p.State())
	}
	restored := graph.NewPlayer(p.Graph())
	if err := restored.SetState(s); err != nil || s != p.State() {
		t.Fatalf("restored %+v from %+v: %v", s, p.State(), err)
	}
	return restored
}

func midFade(t failer) graph.Player {
	p := newPlayer(t, knight())
	p.SetFloat("speed", 2)
	for _, name := range []string{"Attack", "run", "walk", "Death"} {
		p.Play(name, &graph.PlayOptions{Fade: 0.5})
		p.Advance(0.03)
	}
	return p
}

func TestStateIsSmallAndHasNoPointers(t *testing.T) {
	var visit func(reflect.Type)
	visit = func(typ reflect.Type) {
		switch kind := typ.Kind(); {
		case kind == reflect.Struct:
			for field := range typ.Fields() {
				visit(field.Type)
			}
		case kind == reflect.Array:
			visit(typ.Elem())
		case kind > reflect.Float64:
			t.Errorf("State holds a %v", typ)
		}
	}
	typ := reflect.TypeFor[graph.State]()
	if visit(typ); typ.Size() > 1776 {
		t.Errorf("State is %d bytes", typ.Size())
	}
}

func TestRollingBackForgetsTheLastStep(t *testing.T) {
	p := newPlayer(t, machine())
	start := p.State()
	p.Advance(0.5)
	if err := p.SetState(start); err != nil || fired(&p) != nil || p.RootMotion().Len() != 0 {
		t.Errorf("events %v, motion %v, error %v", fired(&p), p.RootMotion(), err)
	}
	wantPose(t, &p, entry{walk, 0, 1})
}

func TestAStateFitsOnlyGraphsWithTheSameNames(t *testing.T) {
	saved := midFade(t)
	retuned := knight()
	retuned.Transitions[0].Duration = 1
	p := newPlayer(t, retuned)
	if err := p.SetState(saved.State()); err != nil {
		t.Error(err)
	}
	p = newPlayer(t, machine())
	wantError(t, p.SetState(saved.State()), "not from a graph with these")
	wantError(t, p.SetState(graph.State{}), "not from a graph with these")
	wantError(t, new(graph.Player).SetState(saved.State()), "not from a graph with these")
	wantPose(t, &p, entry{walk, 0, 1})
}

func TestBytesOfTheWrongLengthOrVersionAreRefused(t *testing.T) {
	p := midFade(t)
	s := p.State()
	data := marshal(t, s)
	for n := range data {
		wantError(t, s.UnmarshalBinary(data[:n]), "bytes instead of")
	}
	wantError(t, s.UnmarshalBinary(append(data, 0)), "bytes instead of")
	data[0] = 9
	wantError(t, s.UnmarshalBinary(data), "version 9")
	if s != p.State() {
		t.Error("a refusal changed the state")
	}
}

// restoreAndPlay reports whether data was accepted, in which case it must play.
func restoreAndPlay(t *testing.T, g *graph.Graph, data []byte) bool {
	t.Helper()
	var s graph.State
	p := graph.NewPlayer(g)
	if s.UnmarshalBinary(data) != nil || p.SetState(s) != nil {
		return false
	}
	exercise(t, &p, 0.1, 1)
	return true
}

func TestDamagedBytesAreRefusedOrPlaySafely(t *testing.T) {
	p := midFade(t)
	refused := 0
	for i := range marshal(t, p.State()) {
		for _, b := range []byte{0, 1, 0x7f, 0xff} {
			data := marshal(t, p.State())
			if data[i] = b; !restoreAndPlay(t, p.Graph(), data) {
				refused++
			}
		}
	}
	if refused < 100 {
		t.Errorf("only %d were refused", refused)
	}
}

func FuzzState(f *testing.F) {
	p := midFade(f)
	for range 4 {
		f.Add(marshal(f, p.State()))
		p.Advance(0.2)
	}
	f.Fuzz(func(t *testing.T, data []byte) { restoreAndPlay(t, p.Graph(), data) })
}
