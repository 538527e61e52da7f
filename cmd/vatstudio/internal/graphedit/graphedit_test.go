package graphedit

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/recipe"
)

// everywhere uses each of STATE, CLIP, NUMBER, FLAG and LAYER in every place that one can be.
const everywhere = `model = "a.glb"
[graph]
default = "STATE"
parameters = { NUMBER = "float", NUMBER2 = "float", FLAG = "bool" }
state = [
  { name = "STATE", clip = "CLIP", speed_parameter = "NUMBER" },
  { name = "Tree", blend = ["NUMBER2", "NUMBER"], motions = [
    { at = [0, 0], clip = "CLIP" },
    { at = [0, 1], motions = [{ clip = "other" }, { clip = "CLIP", weight = "NUMBER" }] },
    { at = [1, 0], blend = "NUMBER", motions = [{ clip = "CLIP", at = 0 }] },
  ] },
]
transition = [
  { from = "STATE", to = "Tree", when = ["NUMBER>0.50", "NUMBER2 < 1", "! FLAG"] },
  { from = "*", to = "STATE", when = ["FLAG == true"] },
]
[[graph.layer]]
name = "LAYER"
weight = "NUMBER"
default = "Same"
state = [{ name = "Same", clip = "CLIP" }]
transition = [{ from = "Same", to = "Same", when = ["FLAG"] }]
[studio]
nodes = [{ state = "STATE", at = [1, 2] }, { layer = "LAYER", state = "Same", at = [3, 4] }]
`

func parse(t *testing.T, text string) *recipe.Model {
	t.Helper()
	r, err := recipe.Parse("r.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return &r.Models[0]
}

func dump(m *recipe.Model) string {
	text, _ := json.Marshal(m.Graph)
	return fmt.Sprint(string(text), m.Studio)
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got\n%v\nwant\n%v", what, got, want)
	}
}

func TestRenamingIsAsReplacingTheText(t *testing.T) {
	for old, rename := range map[string]func(*recipe.Model) error{
		"STATE":  func(m *recipe.Model) error { return Layers(m)[0].RenameState(0, "new") },
		"NUMBER": func(m *recipe.Model) error { return RenameParameter(m, 0, "new") },
		"FLAG":   func(m *recipe.Model) error { return RenameParameter(m, 2, "new") },
		"LAYER":  func(m *recipe.Model) error { return RenameLayer(m, 1, "new") },
		"CLIP":   func(m *recipe.Model) error { RenameClip(m, "CLIP", "new"); return nil },
	} {
		m := parse(t, everywhere)
		equal(t, "error", rename(m), nil)
		equal(t, old, dump(m), dump(parse(t, strings.NewReplacer("NUMBER2", "NUMBER2", old, "new").Replace(everywhere))))
	}
}

func TestAStateOfAnotherLayerKeepsItsName(t *testing.T) {
	m := parse(t, strings.ReplaceAll(everywhere, "STATE", "Same"))
	equal(t, "error", Layers(m)[0].RenameState(0, "STATE"), nil)
	equal(t, "graph", dump(m), dump(parse(t, everywhere)))
}

func TestANameThatCannotBeReferredToIsRefused(t *testing.T) {
	m := parse(t, everywhere)
	for _, name := range []string{"", "*", "Tree"} {
		equal(t, "state "+name, Layers(m)[0].RenameState(0, name) != nil, true)
	}
	for _, name := range []string{"", "FLAG", "a>b", "!a", "a=", " a"} {
		equal(t, "parameter "+name, RenameParameter(m, 0, name) != nil, true)
	}
	equal(t, "graph", dump(m), dump(parse(t, everywhere)))
}

func TestDeletingAStateTakesWhatRefersToIt(t *testing.T) {
	m := parse(t, everywhere)
	Layers(m)[0].DeleteState(0)
	equal(t, "rest", fmt.Sprint(m.Graph.Default, m.Graph.Transitions, m.Studio.Nodes), "Tree[] [{LAYER Same [3 4]}]")
	Edit(m, func() {
		Layers(m)[0].DeleteState(0)
		DeleteLayer(m, 1)
		m.Graph.Parameters = nil
	})
	equal(t, "nothing", dump(m), "null{[] []}")
}

func TestTheFirstConditionReplacesOnlyTheExitTimeThatWasNotChosen(t *testing.T) {
	l, attack := Layers(parse(t, everywhere))[0], graph.Parameter{Name: "attack", Type: graph.Trigger}
	l.Connect("Tree", "STATE")
	fresh, chosen := (*l.Transitions)[2], graph.Transition{ExitTime: 0.5}
	equal(t, "waits at first", fresh.ExitTime > 0, true)
	AddCondition(&fresh, attack)
	AddCondition(&chosen, attack)
	equal(t, "after", fmt.Sprint(fresh.When, fresh.ExitTime, chosen.ExitTime), "[attack] 0 0.5")
}

func TestPromotingPassesOnlyTheStatesOwnTransitions(t *testing.T) {
	l := Layers(parse(t, everywhere))[0]
	l.Connect("STATE", "STATE")
	l.Promote(2)
	l.Promote(0)
	got := ""
	for _, t := range *l.Transitions {
		got += t.From + ">" + t.To + " "
	}
	equal(t, "order", got, "STATE>STATE *>STATE STATE>Tree ")
}

func TestNoEditLeavesAProblem(t *testing.T) {
	clips := []graph.Clip{{Name: "a", Duration: 1, Rate: 1}}
	for seed := range uint64(100) {
		r, m := rand.New(rand.NewPCG(seed, 0)), &recipe.Model{Graph: &graph.Definition{}}
		g, l := m.Graph, Layers(m)[0]
		l.AddState(graph.StateDefinition{Clip: "a"}, image.Point{})
		AddParameter(g, "p", graph.Bool)
		for range 25 {
			i := r.IntN(len(g.States))
			edits := []func(){
				func() { l.AddState(graph.StateDefinition{Name: "a", Clip: "a"}, image.Point{}) },
				func() { l.Duplicate([]int{i}, image.Point{}) },
				func() { _ = l.RenameState(i, fmt.Sprint(r.IntN(3))) },
				func() { _ = RenameParameter(m, r.IntN(len(g.Parameters)), fmt.Sprint("p", r.IntN(3))) },
				func() {
					l.Connect(g.States[i].Name, g.Default)
					AddCondition(&g.Transitions[len(g.Transitions)-1], g.Parameters[0])
				},
				func() {
					Visit(&g.States[i], make([]int, r.IntN(2)), func(tree *graph.Motion) {
						if SetKind(g, tree, Kind(r.IntN(4))); KindOf(tree) != Clip {
							AddMotion(g, tree, graph.Motion{Clip: "a"})
						}
					})
				},
				func() { SetParameterType(m, 0, []graph.ParameterType{graph.Int, graph.Bool, graph.Trigger}[r.IntN(3)]) },
				func() { l.DeleteState(i) },
			}
			edits[r.IntN(len(edits)-1+min(len(g.States)-1, 1))]()
			if _, err := graph.New(g, clips, new(graph.Skeleton)); err != nil {
				t.Fatalf("seed %d: %v\n%s", seed, err, dump(m))
			}
			// As the session does, so that copies share nothing.
			*g = *g.Clone()
		}
	}
}

func TestATypeChangeLeavesConditionsThatFit(t *testing.T) {
	m := parse(t, everywhere)
	SetParameterType(m, 2, graph.Trigger)
	SetParameterType(m, 0, graph.Int)
	equal(t, "conditions", fmt.Sprintf("%q", m.Graph.Transitions[0].When), `["NUMBER == 1" "NUMBER2 < 1" "FLAG"]`)
}

func TestWeightsAreThoseOfEachMotion(t *testing.T) {
	tree := graph.Motion{Blend: []string{"x"}, Motions: []graph.Motion{{Clip: "a", At: []float64{4}}, {Clip: "a", At: []float64{0}}, {At: []float64{9}}}}
	for i, weight := range Weights(&tree, []float64{1}) {
		equal(t, fmt.Sprint("motion ", i), math.Round(100*weight), []float64{25, 75, 0}[i])
	}
}
