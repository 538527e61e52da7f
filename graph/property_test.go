package graph_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ebitenvat/vat/graph"
)

// check runs a property from a fixed seed, unless -rapid.seed gives another.
func check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "250", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

func oneOf[T any](t *rapid.T, values ...T) T { return rapid.SampledFrom(values).Draw(t, "choice") }

// upTo favors round numbers, so that exit times, fades and steps often coincide.
func upTo(t *rapid.T, most float64) float64 {
	parts := oneOf(t, 10, 997)
	return most * float64(rapid.IntRange(1, parts).Draw(t, "part")) / float64(parts)
}

func randomMotion(t *rapid.T, depth int, clips []string) graph.Motion {
	axes := oneOf(t, -1, -1, 0, 1, 1, 2)
	if axes < 0 || depth == 0 {
		return graph.Motion{Clip: oneOf(t, clips...)}
	}
	m := graph.Motion{Blend: rapid.Permutation([]string{"x", "y", "speed"}).Draw(t, "blend")[:axes]}
	for i := range oneOf(t, 1, 2, 3, 4) {
		child := randomMotion(t, depth-1, clips)
		if child.At = []float64{float64(i) - upTo(t, 0.5), upTo(t, 2)}[:axes]; axes == 0 {
			child.Weight = oneOf(t, "x", "y", "speed")
		}
		m.Motions = append(m.Motions, child)
	}
	return m
}

// randomDefinition has no ring of transitions that take no time, as no rate of
// steps can be right for one.
func randomDefinition(t *rapid.T, depth int, fades ...float64) *graph.Definition {
	def := &graph.Definition{Default: "0", Parameters: testParameters()}
	var states []string
	for i := range oneOf(t, 1, 3, 6) {
		m := randomMotion(t, depth, []string{"idle", "walk", "run", "attack", "death", "stand"})
		states = append(states, fmt.Sprint(i))
		def.States = append(def.States, graph.StateDefinition{
			Name: states[i], Clip: m.Clip, Blend: m.Blend, Motions: m.Motions, Loop: oneOf(t, nil, new(true), new(false)),
			Speed: oneOf(t, nil, new(-1.0), new(2.5)), SpeedParameter: oneOf(t, "", "", "speed"),
		})
	}
	for range oneOf(t, 2, 6, 12) {
		tr := graph.Transition{
			From: oneOf(t, append(states, "*")...), To: oneOf(t, states...), Duration: oneOf(t, fades...),
			When:     oneOf(t, nil, when("go"), when("x > 0.5", "!dead"), when("attack"), when("hurt", "weapon != 1")),
			ExitTime: oneOf(t, 0, 0, upTo(t, 1), upTo(t, 2)), Offset: oneOf(t, 0, upTo(t, 1)), Reenter: oneOf(t, false, true),
		}
		if tr.Interruptible = oneOf(t, false, true); tr.Interruptible || tr.From == "*" || tr.Duration == 0 {
			tr.When = when(oneOf(t, "attack", "hurt"))
		}
		def.Transitions = append(def.Transitions, tr)
	}
	return def
}

// randomInput returns a call that can be made on several players.
func randomInput(t *rapid.T) func(p *graph.Player) {
	name, value, on := oneOf(t, "x", "y", "speed"), upTo(t, 4)-1, oneOf(t, false, true)
	return oneOf(t,
		func(p *graph.Player) { p.SetFloat(name, value) },
		func(p *graph.Player) { p.SetBool("go", on); p.SetBool("dead", value > 2) },
		func(p *graph.Player) { p.SetSpeed(math.Copysign(1, value)); p.SetInt("weapon", int(value)) },
		func(p *graph.Player) { p.SetTrigger("attack") },
		func(p *graph.Player) { p.SetTrigger("hurt") },
		func(p *graph.Player) { p.Play("0", &graph.PlayOptions{Fade: 0.4}) },
		func(p *graph.Player) { p.Play("run", &graph.PlayOptions{Fade: 0.7}) },
	)
}

func TestWeightsSumToOneAndNeverJump(t *testing.T) {
	check(t, func(t *rapid.T) {
		const shortestFade = 0.3
		p := newPlayer(t, randomDefinition(t, 1, shortestFade, 1))
		for range 60 {
			randomInput(t)(&p)
			before, dt := weights(t, &p), oneOf(t, 0, 0.001, tick, 0.05)
			p.Advance(dt)
			if change := largestChange(before, weights(t, &p)); change > dt/shortestFade*4/3+1e-6 {
				t.Fatalf("a weight changed by %v in %v s", change, dt)
			}
		}
	})
}

func TestNestedWeightsVaryContinuously(t *testing.T) {
	check(t, func(t *rapid.T) {
		p := newPlayer(t, randomDefinition(t, 3, 0.3))
		for range 20 {
			randomInput(t)(&p)
			p.Advance(0.05)
			before, name := weights(t, &p), oneOf(t, "x", "y", "speed")
			p.SetFloat(name, p.Float(name)-1e-5)
			if change := largestChange(before, weights(t, &p)); change > 2e-3 {
				t.Fatalf("a weight changed by %v", change)
			}
		}
	})
}

// sameStates allows for rounding, even at the seam of a loop.
func sameStates(a, b *graph.Player) bool {
	visible := func(p *graph.Player) []graph.LiveState {
		return slices.DeleteFunc(p.AppendLiveStates(nil), func(s graph.LiveState) bool { return s.Weight < 1e-6 })
	}
	rest := visible(b)
	for _, x := range visible(a) {
		i := slices.IndexFunc(rest, func(y graph.LiveState) bool {
			return x.Name == y.Name && near(float64(x.Weight), float64(y.Weight)) && near(math.Remainder(x.Progress-y.Progress, 1), 0)
		})
		if i < 0 {
			return false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	return len(rest) == 0 && a.Current() == b.Current()
}

func eventCounts(players ...*graph.Player) map[int]float64 {
	counts := map[int]float64{}
	for _, p := range players {
		for _, e := range p.AppendEvents(nil) {
			counts[e.Clip*100+int(e.Time*20)] += 1 + float64(e.Weight)
		}
	}
	return counts
}

func TestAStepSplitInTwoGivesTheSamePoseAndEvents(t *testing.T) {
	check(t, func(t *rapid.T) {
		whole := newPlayer(t, randomDefinition(t, 2, 0, 0.1, 0.25, 1))
		for range 30 {
			randomInput(t)(&whole)
			seconds := upTo(t, oneOf(t, 0.1, 1, 5))
			first, cut := whole, seconds*upTo(t, 1)
			first.Advance(cut)
			second := first
			second.Advance(max(seconds-cut, 0))
			whole.Advance(seconds)
			if !sameStates(&whole, &second) || !near(largestChange(weights(t, &whole), weights(t, &second)), 0) {
				t.Fatalf("%v s gives %v, but cut at %v it gives %v", seconds, whole.AppendLiveStates(nil), cut, second.AppendLiveStates(nil))
			}
			if largestChange(eventCounts(&whole), eventCounts(&first, &second)) > 1e-4 {
				t.Fatalf("%v s fires %v, but cut at %v it fires %v, %v", seconds, fired(&whole), cut, fired(&first), fired(&second))
			}
		}
	})
}

func TestASnapshotReplaysBitForBit(t *testing.T) {
	check(t, func(t *rapid.T) {
		p := newPlayer(t, randomDefinition(t, 2, 0, 0.1, 1))
		restored := p
		for range 30 {
			if oneOf(t, false, true) {
				restored = roundTrip(t, &p)
			}
			input, seconds := randomInput(t), upTo(t, oneOf(t, 0.05, 2))
			for _, each := range []*graph.Player{&p, &restored} {
				input(each)
				each.Advance(seconds)
			}
			if p.State() != restored.State() || p.RootMotion() != restored.RootMotion() ||
				!slices.Equal(entries(t, &p), entries(t, &restored)) || !slices.Equal(p.AppendEvents(nil), restored.AppendEvents(nil)) {
				t.Fatalf("%+v\ndiffers from\n%+v", p.State(), restored.State())
			}
		}
	})
}
