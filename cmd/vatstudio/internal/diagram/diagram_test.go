package diagram

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/graphedit"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/recipe"
)

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func randomLayer(seed uint64, states, transitions int) graphedit.Layer {
	r, g := rand.New(rand.NewPCG(seed, 0)), &graph.Definition{Default: "0"}
	for i := range states {
		g.States = append(g.States, graph.StateDefinition{Name: fmt.Sprint(i)})
	}
	for range transitions {
		g.Transitions = append(g.Transitions, graph.Transition{From: fmt.Sprint(r.IntN(states)), To: fmt.Sprint(r.IntN(states))})
	}
	return graphedit.Layers(&recipe.Model{Graph: g})[0]
}

func TestNoNodeHidesAnother(t *testing.T) {
	for seed := range uint64(50) {
		l := randomLayer(seed, 12, int(seed%20))
		if seed%2 == 0 {
			l.Move("3", image.Pt(300, 70))
			(*l.States)[4].Name = "3"
		}
		d := New(l)
		d.Nodes = append(d.Nodes, Node{Kind: State, At: d.FreePlace()})
		nodes := d.Nodes
		for i := range nodes {
			for j := range i {
				if nodes[i].Bounds().Overlaps(nodes[j].Bounds()) {
					t.Fatalf("seed %d: %v overlaps %v", seed, nodes[i], nodes[j])
				}
			}
		}
	}
}

func TestPinnedNodesStayWhenTheGraphChanges(t *testing.T) {
	l := randomLayer(1, 6, 4)
	before := New(l)
	before.Pin(l)
	*l.Transitions, *l.Default = nil, "5"
	for i, n := range New(l).Nodes {
		equal(t, n.Name, n.At, before.Nodes[i].At)
	}
}

func TestEveryArrowCanBeClickedAndMissesOtherNodes(t *testing.T) {
	l := randomLayer(0, 3, 0)
	for _, pair := range []string{"01", "12", "02", "20", "01", "10", "22", "22"} {
		l.Connect(pair[:1], pair[1:])
	}
	for i, name := range []string{"0", "1", "2"} {
		l.Move(name, image.Pt(270*i, 0))
	}
	d := New(l)
	for i, a := range d.Arrows {
		middle, _ := a.Path.Along(0.5)
		equal(t, "the arrow at its own head", d.ArrowAt(Point(middle), 8), i)
		for step := range 100 {
			p, _ := a.Path.Along(float32(step) / 100)
			if n := d.NodeAt(Point(p), 0); n >= 0 && n != a.From && n != a.To {
				t.Errorf("arrow %d passes under node %d", i, n)
			}
		}
	}
}

func TestProblemsLandOnWhatHasThem(t *testing.T) {
	def := &graph.Definition{
		Default: "Gone", States: []graph.StateDefinition{{Name: "A", Clip: "a"}, {Name: "B", Clip: "typo"}},
		Transitions: []graph.Transition{{From: "A", To: "B"}, {From: "A", To: "Gone"}},
	}
	_, err := graph.New(def, []graph.Clip{{Name: "a"}}, new(graph.Skeleton))
	problems := err.(*graph.CheckError).Problems //nolint:errorlint // New returns it as it is.
	d := New(graphedit.Layers(&recipe.Model{Graph: def})[0])
	d.Mark(1, problems, nil)
	d.Mark(0, problems, nil)
	got := ""
	for _, n := range d.Nodes {
		got += fmt.Sprint(n.Name, ":", len(n.Problems), " ")
	}
	equal(t, "nodes", got, ":1 *:0 A:0 B:1 Gone:0 ")
	equal(t, "the last node", d.Nodes[4].Kind, Missing)
	equal(t, "arrows", fmt.Sprint(len(d.Arrows[0].Problems), len(d.Arrows[1].Problems)), "0 1")
}

func TestTheCameraFitsAndZoomsAboutTheCursor(t *testing.T) {
	var c Camera
	d, view, cursor := New(randomLayer(2, 30, 40)), image.Rect(200, 50, 900, 650), image.Pt(300, 500)
	c.Aim(d, view)
	equal(t, "all is in view", c.ShowBox(d.Bounds()).In(view), true)
	under := Vector(c.Under(cursor))
	c.Zoom(cursor, 3)
	c.Pan(image.Pt(25, -10))
	c.Aim(d, view)
	equal(t, "what was under the cursor", c.Show(under).Sub(Vector(image.Pt(325, 490))).Len() < 1, true)
}

func TestAnAxisGivesRoundNumbers(t *testing.T) {
	a := NewAxis([]float64{0, 0.9, 2.5}, 400, 100)
	for _, x := range []float64{0, 0.3, 0.9, 2.5} {
		equal(t, "there and back", a.Value(a.Pixel(x)), x)
	}
	equal(t, "ticks", fmt.Sprint(a.Ticks(40)), "[0 0.5 1 1.5 2 2.5]")
	for _, values := range [][]float64{{}, {5}, {1e300, -1e300}, {1e20}, {0, 5e-324}} {
		a := NewAxis(values, 0, 300)
		if x := a.Value(150); !(x >= a.Low && x <= a.High) || len(a.Ticks(40)) == 0 {
			t.Errorf("the middle of %v is %v", a, x)
		}
	}
}

func BenchmarkTheLargestGraph(b *testing.B) {
	l := randomLayer(0, graph.MaxStates, graph.MaxTransitions)
	for b.Loop() {
		New(l)
	}
}
