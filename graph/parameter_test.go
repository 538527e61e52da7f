package graph_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

func TestEveryParameterUpToTheLimitsKeepsItsOwnValue(t *testing.T) {
	def := only(graph.StateDefinition{Clip: "idle"})
	def.Parameters = nil
	name := func(kind graph.ParameterType, i int) string { return fmt.Sprintf("p%02d_long_%s_", i, kind) }
	for kind, n := range map[graph.ParameterType]int{graph.Float: 16, graph.Int: 16, graph.Bool: 32, graph.Trigger: 32} {
		for i := range n {
			def.Parameters = append(def.Parameters, graph.Parameter{Name: name(kind, i), Type: kind})
		}
	}
	p := newPlayer(t, def)
	for i := range 32 {
		p.SetFloat(name(graph.Float, i/2), float64(i/2)-7.5)
		p.SetInt(name(graph.Int, i/2), math.MinInt32+i/2)
		p.SetBool(name(graph.Bool, i), i%3 == 0)
		if i%2 == 0 {
			p.SetTrigger(name(graph.Trigger, i))
		}
	}
	for i := range 32 {
		if p.Float(name(graph.Float, i/2)) != float64(i/2)-7.5 || p.Int(name(graph.Int, i/2)) != math.MinInt32+i/2 ||
			p.Bool(name(graph.Bool, i)) != (i%3 == 0) || p.Trigger(name(graph.Trigger, i)) != (i%2 == 0) {
			t.Errorf("a parameter numbered %d or %d is wrong", i, i/2)
		}
	}
	if err := p.Err(); err != nil {
		t.Error(err)
	}

	def.Parameters = append(def.Parameters, graph.Parameter{Name: "f", Type: graph.Float}, graph.Parameter{Name: "b", Type: graph.Bool})
	_, err := graph.New(def, testClips(), nil)
	wantError(t, err, `"f": a graph has at most 32 float and int`, `"b": a graph has at most 64 bool and trigger`)
}

func TestParametersStartAtTheirDefaults(t *testing.T) {
	def := only(graph.StateDefinition{Clip: "idle"})
	def.Parameters = []graph.Parameter{{Name: "f", Type: graph.Float, Default: -1.5}, {Name: "i", Type: graph.Int, Default: -3}, {Name: "b", Type: graph.Bool, Default: 1}}
	if p := newPlayer(t, def); p.Float("f") != -1.5 || p.Int("i") != -3 || !p.Bool("b") {
		t.Errorf("got %v, %v, %v", p.Float("f"), p.Int("i"), p.Bool("b"))
	}
}

func TestHandlesDoWhatNamesDo(t *testing.T) {
	byName := newPlayer(t, knight())
	byHandle := byName
	handle := func(name string) graph.Handle {
		h, err := byName.Graph().Handle(name)
		if err != nil {
			t.Fatal(err)
		}
		return h
	}
	byName.SetFloat("y", 2)
	byName.SetInt("weapon", 3)
	byName.SetBool("go", true)
	byName.SetTrigger("hurt")
	byHandle.SetFloatByHandle(handle("y"), 2)
	byHandle.SetIntByHandle(handle("weapon"), 3)
	byHandle.SetBoolByHandle(handle("go"), true)
	byHandle.SetTriggerByHandle(handle("hurt"))

	byHandle.SetIntByHandle(handle("x"), 1)
	wantError(t, byHandle.Err(), `"x" has type float, not int`)
	byHandle.SetFloatByHandle(handle("y"), math.Inf(1))
	wantError(t, byHandle.Err(), `"y": the value is NaN, infinite`)
	if math.MaxInt > math.MaxInt32 {
		byHandle.SetInt("weapon", math.MaxInt)
		wantError(t, byHandle.Err(), "int32")
	}
	if byName.State() != byHandle.State() {
		t.Error("the states differ")
	}
	_, err := byName.Graph().Handle("wepon")
	wantError(t, err, `did you mean "weapon"?`)
}

func TestATriggerStaysSetUntilConsumed(t *testing.T) {
	p := newPlayer(t, machine(
		graph.Transition{From: "Walk", To: "Idle", When: when("attack", "dead")},
		graph.Transition{From: "Walk", To: "Run", When: when("go")},
		graph.Transition{From: "Run", To: "Attack", When: when("attack")},
	))
	p.SetTrigger("attack")
	p.SetTrigger("hurt")
	ticks(&p, 100)
	p.SetBool("go", true)
	ticks(&p, 1)
	wantState(t, &p, "Attack")
	if p.Trigger("attack") || !p.Trigger("hurt") || !p.Bool("go") {
		t.Error("the transition must consume its own trigger and nothing else")
	}
}

func TestAParameterThatOnlyScalesASpeedStartsAtOne(t *testing.T) {
	def := machine(graph.Transition{From: "Run", To: "Idle", When: when("y > 2")})
	def.Parameters = append(def.Parameters, graph.Parameter{Name: "still", Type: graph.Float, ZeroDefault: true}, graph.Parameter{Name: "slow", Type: graph.Float, Default: 0.5})
	for state, name := range map[int]string{walk: "x", run: "y", idle: "still", death: "slow"} {
		def.States[state].SpeedParameter = name
	}
	p := newPlayer(t, def)
	if got := fmt.Sprint(p.Float("x"), p.Float("y"), p.Float("still"), p.Float("slow"), p.Float("speed")); got != "1 0 0 0.5 0" {
		t.Errorf("the parameters start at %s", got)
	}
	p.Advance(0.25)
	wantPose(t, &p, entry{walk, 0.25, 1})
}
