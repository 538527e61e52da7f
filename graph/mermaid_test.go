package graph_test

import (
	"strings"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

func TestMermaidShowsStatesTreesAndTransitions(t *testing.T) {
	p := newPlayer(t, knight())
	const want = `stateDiagram-v2
    state "Move" as s0
    s0 : by speed (idle, walk, run)
    state "Attack" as s1
    s1 : attack
    state "Death" as s2
    s2 : death
    [*] --> s0
    state "Any state" as any
    any --> s2 : dead, fade 0.2 s
    s0 --> s1 : attack, fade 0.1 s
    s1 --> s0 : exit time 0.9, fade 0.2 s
`
	if got := p.Graph().Mermaid(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestNamesStayTextInMermaid(t *testing.T) {
	const name = "é\"\n%%<b>;_a_ direction LR"
	p := newPlayer(t, &graph.Definition{Default: name, States: []graph.StateDefinition{{Name: name, Clip: "idle"}}})
	const want = `state "é#34;#10;#37;#37;#60;b#62;#59;#95;a_ direction#32;LR" as s0`
	if got := p.Graph().Mermaid(); !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
}
