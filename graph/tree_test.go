package graph_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

// plane is a 2D tree of numberedClips.
func plane(positions [][]float64) graph.StateDefinition {
	state := graph.StateDefinition{Blend: []string{"x", "y"}}
	for i, at := range positions {
		state.Motions = append(state.Motions, graph.Motion{Clip: fmt.Sprint(i), At: at})
	}
	return state
}

func grid(side int) (positions [][]float64) {
	for i := range side * side {
		positions = append(positions, []float64{float64(i%side - side/2), float64(i/side - side/2)})
	}
	return positions
}

func ring(n int, radius float64) (positions [][]float64) {
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		positions = append(positions, []float64{radius * cos, radius * sin})
	}
	return positions
}

func steer(p *graph.Player, x, y float64) *graph.Player {
	p.SetFloat("x", x)
	p.SetFloat("y", y)
	return p
}

func TestA1DTreeBlendsItsNeighbors(t *testing.T) {
	p := newPlayer(t, only(locomotion()))
	for speed, want := range map[float64]map[int]float64{
		-1: {idle: 1}, 0: {idle: 1}, 0.375: {idle: 0.75, walk: 0.25}, 1.5: {walk: 1},
		3: {walk: 0.4, run: 0.6}, 4: {run: 1}, 3e38: {run: 1},
	} {
		p.SetFloat("speed", speed)
		wantWeights(t, &p, want)
	}
}

func TestChildrenShareAPhaseOverTheMeanLength(t *testing.T) {
	p := newPlayer(t, only(locomotion()))
	p.SetFloat("speed", 3) // 0.4*1 + 0.6*0.5 = 0.7 s
	p.Advance(0.7 * 2.25)
	wantPose(t, &p, entry{walk, 0.25, 0.4}, entry{run, 0.125, 0.6})
	if !near(p.Duration(), 0.7) {
		t.Errorf("the length is %v", p.Duration())
	}
}

func TestAPoseDoesNotShortenATree(t *testing.T) {
	state := locomotion()
	state.Motions[0].Clip = "stand"
	p := newPlayer(t, only(state))
	p.Advance(0.3)
	wantPose(t, &p, entry{stand, 0, 1})
	p.SetFloat("speed", 0.15)
	p.Advance(0.3)
	wantPose(t, &p, entry{stand, 0, 0.9}, entry{walk, 0.3, 0.1})
}

func TestA2DTreeIsExactAtItsMotionsAndContinuous(t *testing.T) {
	for name, positions := range map[string][][]float64{
		"one": {{1, 1}}, "grid": grid(3), "large grid": grid(8), "ring": ring(8, 1),
		"ring wider than a pose": ring(24, 1.5),
		"two rings":              append(append(ring(8, 0.7), ring(8, 2.1)...), []float64{0, 0}),
		"collinear":              {{-1, -1}, {0.1, 0.1}, {0.7, 0.7}, {2, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlayerOf(t, only(plane(positions)), numberedClips(len(positions)))
			for i, at := range positions {
				if got := entries(t, steer(&p, at[0], at[1])); len(got) != 1 || got[0] != (entry{i, 0, 1}) {
					t.Errorf("at motion %d the pose is %v", i, got)
				}
			}
			before := weights(t, steer(&p, 0, 0))
			for i := range 3000 { // a spiral, in steps of under 0.015
				sin, cos := math.Sincos(float64(i) / 250)
				after := weights(t, steer(&p, cos*float64(i)/1000, sin*float64(i)/1000))
				if change := largestChange(before, after); change > 0.06 {
					t.Fatalf("a weight jumped by %v at step %d", change, i)
				}
				before = after
			}
			entries(t, steer(&p, 3e38, -3e38))
		})
	}
}

func TestGradientBandsMatchTheFormula(t *testing.T) {
	p := newPlayerOf(t, only(plane([][]float64{{0, 0}, {1, 0}, {0, 1}})), numberedClips(3))
	// The influences are min(1/2, 3/4), min(1/2, 5/8) and min(1/4, 3/8).
	wantWeights(t, steer(&p, 0.5, 0.25), map[int]float64{0: 0.4, 1: 0.4, 2: 0.2})

	p = newPlayerOf(t, only(plane([][]float64{{0, 0}, {1, 0}, {3, 0}})), numberedClips(3))
	wantWeights(t, steer(&p, 1.5, 9), map[int]float64{1: 0.75, 2: 0.25})
}

func TestADirectTreeGivesTheRestToItsFirstMotion(t *testing.T) {
	p := newPlayer(t, only(graph.StateDefinition{Motions: []graph.Motion{
		{Clip: "idle"}, {Clip: "walk", Weight: "x"}, {Clip: "run", Weight: "y"},
	}}))
	wantWeights(t, steer(&p, 0, 0), map[int]float64{idle: 1})
	wantWeights(t, steer(&p, 1, -5), map[int]float64{walk: 1})
	wantWeights(t, steer(&p, 0.2, 0.3), map[int]float64{idle: 0.5, walk: 0.2, run: 0.3})
	wantWeights(t, steer(&p, 3, 1), map[int]float64{walk: 0.75, run: 0.25})
	wantWeights(t, steer(&p, 3e38, 3e38), map[int]float64{walk: 0.5, run: 0.5})
}

func TestTreesNest(t *testing.T) {
	p := newPlayer(t, only(graph.StateDefinition{Blend: []string{"x"}, Motions: []graph.Motion{
		{At: []float64{1}, Motions: []graph.Motion{{Clip: "attack"}, {Clip: "death", Weight: "y"}}},
		{At: []float64{0}, Blend: locomotion().Blend, Motions: locomotion().Motions},
	}}))
	p.SetFloat("speed", 3)
	wantWeights(t, steer(&p, 0.25, 0.2), map[int]float64{walk: 0.3, run: 0.45, attack: 0.2, death: 0.05})
	p.Advance(0.1)
	if want := 0.1 / (0.3*1 + 0.45*0.5 + 0.2*1 + 0.05*1.5); !near(p.Progress(), want) {
		t.Errorf("progress is %v, want %v", p.Progress(), want)
	}
}

func TestAFadeBetweenWideTreesFitsThePoseWithoutAJump(t *testing.T) {
	def := &graph.Definition{Default: "A", Parameters: testParameters(), States: []graph.StateDefinition{{Name: "A"}, {Name: "B"}}}
	for i := range 24 {
		def.States[i/12].Motions = append(def.States[i/12].Motions, graph.Motion{Clip: fmt.Sprint(i), Weight: "x"})
	}
	p := newPlayerOf(t, def, numberedClips(24))
	before := weights(t, steer(&p, 1, 0))
	p.Play("B", &graph.PlayOptions{Fade: 1})
	for i := range 1000 {
		p.Advance(0.001)
		after := weights(t, &p)
		if change := largestChange(before, after); change > 0.003 || len(after) > graph.PoseCapacity {
			t.Fatalf("step %d: %d clips, and a weight changed by %v", i, len(after), change)
		}
		before = after
	}
}
