package graph_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

func holds(t *testing.T, set func(p *graph.Player), conditions ...string) bool {
	t.Helper()
	p := newPlayer(t, machine(graph.Transition{From: "Walk", To: "Run", When: conditions}))
	set(&p)
	p.Advance(tick)
	return p.InState("Run")
}

func compare(operator string, a, b float64) bool {
	return map[string]bool{"<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b, "==": a == b, "!=": a != b}[operator]
}

func TestComparisonsAgreeWithGo(t *testing.T) {
	floats := []float64{-3e38, -2.5, -0.1, math.Copysign(0, -1), 0, 1e-40, 0.1, 0.1000001, 3e38}
	ints := []int{math.MinInt32 + 1, -1, 0, 2, 1<<24 + 1, math.MaxInt32 - 1}
	for _, operator := range []string{"<", "<=", ">", ">=", "==", "!="} {
		for i := range len(floats) * len(floats) {
			a, b := floats[i/len(floats)], floats[i%len(floats)]
			if holds(t, func(p *graph.Player) { p.SetFloat("x", a) }, fmt.Sprint("x ", operator, " ", b)) != compare(operator, a, b) {
				t.Errorf("%v %s %v is wrong", a, operator, b)
			}
		}
		for i := range len(ints) * len(ints) {
			a, b := ints[i/len(ints)], ints[i%len(ints)]
			if holds(t, func(p *graph.Player) { p.SetInt("weapon", a) }, fmt.Sprint("weapon", operator, b)) != compare(operator, float64(a), float64(b)) {
				t.Errorf("%v %s %v is wrong", a, operator, b)
			}
		}
	}
}

func TestAllConditionsMustHold(t *testing.T) {
	for bits := range 32 {
		got := holds(t, func(p *graph.Player) {
			p.SetBool("dead", bits&1 == 0)
			p.SetBool("go", bits&2 != 0)
			p.SetFloat("x", float64(bits&4))
			p.SetFloat("y", float64(bits&8))
			p.SetInt("weapon", bits&16)
		}, " ! dead ", "go == true", "x > 1", "y > 1", "weapon == 16")
		if got != (bits == 31) {
			t.Errorf("with inputs %05b, holds is %v", bits, got)
		}
	}
}

var badConditions = map[string]string{
	"":               `write "name"`,
	"!":              `write "name"`,
	"> 1":            `write "name"`,
	"!x > 1":         `write "name"`,
	"x = 1":          `"=" is not one of`,
	"x => 1":         `"=>" is not one of`,
	"x > 1 && x < 2": "one by one",
	"x":              `has type float; compare it with a number, as in "x > 0"`,
	"!weapon":        "has type int; compare it with a number",
	"x > y":          "compare it with a number",
	"x > NaN":        "does not fit",
	"weapon == 1.5":  "has type int; 1.5 does not fit",
	"dead > 0":       `has type bool; write "dead" or "!dead"`,
	"!attack":        "a trigger can only be waited for",
	"sped > 1":       `no parameter "sped" (did you mean "speed"?)`,

	"weapon > 2147483647": "no value is beyond that",
}

func TestABadConditionIsExplained(t *testing.T) {
	for text, want := range badConditions {
		_, err := graph.New(machine(graph.Transition{From: "Walk", To: "Run", When: when(text)}), testClips(), nil)
		wantError(t, err, want)
	}
	_, err := graph.New(machine(graph.Transition{From: "Walk", To: "Run", When: when("go", "!go")}), testClips(), nil)
	wantError(t, err, "wants the opposite")
}

func FuzzCondition(f *testing.F) {
	for text := range badConditions {
		f.Add(text, 0.0)
	}
	f.Add("x <= -1e3", -1e4)
	f.Fuzz(func(t *testing.T, text string, x float64) {
		def := machine(graph.Transition{From: "Walk", To: "Run", When: when(text)})
		if _, err := graph.New(def, testClips(), nil); err != nil {
			return
		}
		set := func(p *graph.Player) { p.SetFloat("x", x) }
		if holds(t, set, text) != holds(t, set, " "+text, "y == 0", text+"\t") {
			t.Errorf("%q changes with spaces or repetition", text)
		}
	})
}
