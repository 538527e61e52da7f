package graph_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/pose"
)

func layersOf(p *graph.Player) (list []string) {
	for _, l := range content(p).Layers() {
		text := fmt.Sprintf("%.2f of", l.Weight)
		for _, e := range l.Entries() {
			text += fmt.Sprintf(" %.2f %s@%.2f", e.Weight, testClips()[e.Clip].Name, e.Seconds)
		}
		list = append(list, text)
	}
	return list
}

func wantLayers(t *testing.T, p *graph.Player, want ...string) {
	t.Helper()
	if got := layersOf(p); !slices.Equal(got, want) || p.Err() != nil {
		t.Fatalf("the layers are %q, want %q; error %v", got, want, p.Err())
	}
}

func TestALayerFadesInAndOutOverTheBase(t *testing.T) {
	p := newFigure(1).player(t, archer())
	p.SetFloat("speed", 1.5)
	if wantLayers(t, &p); !content(&p).Plain() {
		t.Error("an empty layer makes the pose more than plain")
	}
	p.SetTrigger("attack")
	p.Advance(0.05)
	wantLayers(t, &p, "0.50 of 1.00 attack@0.05")
	p.Advance(0.45)
	wantLayers(t, &p, "1.00 of 1.00 attack@0.50")
	wantPose(t, &p, entry{walk, 0.5, 1})
	if upper := p.Layer("Upper"); !upper.InState("Chop") || !near(upper.Progress(), 0.5) || !p.InState("Move") || p.Trigger("attack") {
		t.Errorf("the layer is in %q at %v, and the base in %q", upper.Current(), upper.Progress(), p.Current())
	}
	p.Advance(0.45)
	wantLayers(t, &p, "0.75 of 1.00 attack@0.95")
	p.Advance(0.2)
	wantLayers(t, &p)
}

func TestAMaskHoldsItsJointsAndAllBelow(t *testing.T) {
	f, def := newFigure(1), archer()
	def.Layers[0].Joints = []string{"shin", "forearm"}
	def.Layers = append(def.Layers, graph.LayerDefinition{Name: "Flinch", Additive: true})
	p := f.player(t, def)
	p.Layer("Upper").Play("Chop", nil)
	p.Layer("Flinch").Play("death", nil)
	layers := content(&p).Layers()
	var moved []string
	for i, name := range f.Joints() {
		if layers[0].Mask.Has(i) {
			moved = append(moved, name)
		}
	}
	if got := strings.Join(moved, " "); got != "forearm wrist hand shin foot" || layers[0].Additive || layers[1].Mask != nil || !layers[1].Additive {
		t.Errorf("the mask is %s, in %+v", got, layers)
	}
}

func TestLayersPlayClipsOnAModelWithoutAGraph(t *testing.T) {
	def := &graph.Definition{}
	for i := range graph.MaxLayers {
		def.Layers = append(def.Layers, graph.LayerDefinition{Name: fmt.Sprint(i)})
	}
	p := newFigure(1).player(t, def)
	p.Play("run", nil)
	for i, clip := range []string{"idle", "walk", "attack", "death"} {
		p.Layer(fmt.Sprint(i)).Play(clip, nil)
	}
	p.Layer("0").SetWeight(0.25)
	p.Layer("1").Stop(0.4)
	p.Layer("3").SetProgress(0.5)
	p.Advance(0.3)
	wantLayers(t, &p, "0.25 of 1.00 idle@0.30", "0.25 of 1.00 walk@0.30", "1.00 of 1.00 attack@0.30", "1.00 of 1.00 death@1.05")
	wantPose(t, &p, entry{run, 0.3, 1})
	if events := p.Layer("2").AppendEvents(nil); len(events) != 1 || events[0].Name != "start" || events[0].Layer != "2" {
		t.Errorf("the events are %v", events)
	}
}

func TestAWeightParameterScalesALayerAndItsEvents(t *testing.T) {
	def := archer()
	def.Layers[0].Weight, def.Layers[0].Default = "x", "Chop"
	for x, want := range map[float64]string{-1: "", 0: "", 0.4: "start@0.400 hit@0.400", 7: "start hit"} {
		p := newFigure(1).player(t, def)
		p.SetFloat("x", x)
		wantEvents(t, &p, 0.6, want)
		if shown := content(&p).Layers(); (len(shown) == 0) != (x <= 0) || x > 0 && !near(float64(shown[0].Weight), min(x, 1)) {
			t.Errorf("at %v the layers are %v", x, layersOf(&p))
		}
	}
}

func TestATriggerReachesEveryLayer(t *testing.T) {
	def := archer()
	def.Transitions = knight().Transitions
	p := newFigure(1).player(t, def)
	p.SetTrigger("attack")
	if p.Advance(tick); !p.InState("Attack") || !p.Layer("Upper").InState("Chop") || p.Trigger("attack") {
		t.Errorf("in %q and %q", p.Current(), p.Layer("Upper").Current())
	}
}

func TestALayerGivesNoRootMotion(t *testing.T) {
	p := newFigure(1).player(t, archer())
	p.SetFloat("speed", 1.5)
	p.Layer("Upper").Play("run", nil)
	if p.Advance(2); !near(float64(p.RootMotion()[2]), 3) {
		t.Errorf("two strides of 1.5 moved by %v", p.RootMotion())
	}
}

// The base, whose bits are on record, is the oracle.
func TestALayerRunsAsTheSameStatesDoInTheBase(t *testing.T) {
	def := replayDefinition()
	alone := newPlayer(t, def)
	layered := newFigure(1).player(t, &graph.Definition{Parameters: def.Parameters, Layers: []graph.LayerDefinition{
		{Name: "L", Default: def.Default, States: def.States, Transitions: def.Transitions},
	}})
	a, b := rand.NewPCG(3, 4), rand.NewPCG(3, 4)
	for step := range 2000 {
		alone.Advance(replayInput(&alone, a, step))
		layered.Advance(replayInput(&layered, b, step))
		events := layered.Layer("L").AppendEvents(nil)
		for i := range events {
			events[i].Layer = ""
		}
		if !slices.Equal(alone.AppendLiveStates(nil), layered.Layer("L").AppendLiveStates(nil)) || !slices.Equal(alone.AppendEvents(nil), events) {
			t.Fatalf("step %d: the layer has %v and %v, want %v and %v", step, layered.Layer("L").AppendLiveStates(nil), events, alone.AppendLiveStates(nil), alone.AppendEvents(nil))
		}
		layer, total := content(&layered).Layers()[0], 0.0
		for i, e := range layer.Entries() {
			if want := entries(t, &alone); len(want) <= pose.MaxLayerEntries && (int(e.Clip) != want[i].clip || !near(float64(e.Weight), want[i].weight)) {
				t.Fatalf("step %d: the layer blends %v, want %v", step, layer.Entries(), want)
			}
			total += float64(e.Weight)
		}
		if !near(total, 1) || layer.Weight != 1 {
			t.Fatalf("step %d: %v", step, layersOf(&layered))
		}
	}
}

func TestFaultsInALayerAreLocated(t *testing.T) {
	for want, c := range map[string]struct {
		change func(l *graph.LayerDefinition)
		path   graph.Path
	}{
		`layer "Upper": no joint "spin" (did you mean "spine"?)`: {func(l *graph.LayerDefinition) { l.Joints = []string{"head", "spin"} }, graph.Path{Key: "joints", Item: 1}},
		`needs a name`:                       {func(l *graph.LayerDefinition) { l.Name = "" }, graph.Path{Key: "name"}},
		`weight needs a float`:               {func(l *graph.LayerDefinition) { l.Weight = "dead" }, graph.Path{Key: "weight"}},
		`no default state`:                   {func(l *graph.LayerDefinition) { l.Default = "" }, graph.Path{Key: "default"}},
		`"Upper": state "Chop": no clip "x"`: {func(l *graph.LayerDefinition) { l.States[1].Clip = "x" }, graph.Path{Section: "state", Index: 1, Key: "clip"}},
		`no state "Move"`:                    {func(l *graph.LayerDefinition) { l.Transitions[1].To = "Move" }, graph.Path{Section: "transition", Index: 1, Key: "to"}},
	} {
		def := archer()
		c.change(&def.Layers[0])
		c.path.Layer = 1
		_, err := graph.New(def, testClips(), newFigure(1).Skeleton)
		wantError(t, err, want)
		if e, ok := errors.AsType[*graph.CheckError](err); !ok || len(e.Problems) != 1 || !reflect.DeepEqual(e.Problems[0].Path, c.path) {
			t.Errorf("%s: got %#v, want the path %+v", want, err, c.path)
		}
	}
	def := archer()
	def.Layers = slices.Repeat(def.Layers, 2)
	_, err := graph.New(def, testClips(), nil)
	wantError(t, err, "another layer has it")
	def.Layers = slices.Repeat(def.Layers, 3)
	_, err = graph.New(def, testClips(), nil)
	wantError(t, err, "6 layers are more than the limit of 4")
}

func TestMisusingALayerChangesNothing(t *testing.T) {
	p := newFigure(1).player(t, archer())
	before := p.State()
	for want, call := range map[string]func(){
		`no layer "upper" (did you mean "Upper"?)`:                   func() { p.Layer("upper").Play("Chop", nil) },
		`layer "Upper": no state or clip "Chp" (did you mean "Chop"`: func() { p.Layer("Upper").Play("Chp", nil) },
		`layer "Upper": no state or clip "Move"`:                     func() { p.Layer("Upper").InState("Move") },
		`graph: no state or clip "Chop"`:                             func() { p.Play("Chop", nil) },
		`are for layers`:                                             func() { p.Layer("").Stop(0) },
		`Fade must be`:                                               func() { p.Layer("Upper").Stop(-1) },
	} {
		call()
		if wantError(t, p.Err(), want); p.State() != before {
			t.Errorf("%s: the state changed", want)
		}
	}
}

func TestWithoutASkeletonTheErrorSaysHowToRebake(t *testing.T) {
	_, err := graph.New(archer(), testClips(), nil)
	wantError(t, err, `layer "Upper"`, "no skeleton", "--mode bone")
	p := new(figure).player(t, knight())
	for _, call := range []func(){
		func() { p.Aim("head", [3]float32{}, 1, nil) }, func() { p.Reach("head", [3]float32{}, 1, nil) },
		func() { p.SetRotation("head", quat([4]float32{3: 1}), 1) }, func() { p.SetMorph("head", 1) },
	} {
		p.ClearErr()
		call()
		wantError(t, p.Err(), `"head"`, "no skeleton", "--mode bone")
	}
}

func TestLayersAndAimsDoNotAllocateAndCopiesAreIndependent(t *testing.T) {
	start := newFigure(1).player(t, archer())
	before, events := start.State(), make([]graph.FiredEvent, 0, 16)
	if allocs := testing.AllocsPerRun(3, func() {
		p := start
		var out graph.Pose
		for i := range 100 {
			p.SetTrigger("attack")
			p.SetFloat("speed", float64(i)/25)
			p.Layer("Upper").SetWeight(0.5)
			p.Aim("head", [3]float32{float32(i), 1, 1}, 1, &graph.AimOptions{From: "spine"})
			p.Reach("foot", [3]float32{0, 0.3, 0.2}, 1, nil)
			p.SetMorph("blink", float64(i)/100)
			p.Advance(tick)
			p.Pose(&out)
			events = p.Layer("Upper").AppendEvents(events[:0])
			if p.SetState(p.State()) != nil || p.Err() != nil {
				t.Fatal(p.Err())
			}
		}
	}); allocs != 0 || start.State() != before {
		t.Errorf("%v allocations, or the original changed", allocs)
	}
}

func TestMermaidBoxesALayer(t *testing.T) {
	p := newFigure(1).player(t, archer())
	const want = `    state "Layer Upper" as layer1 {
        state "None" as s9
        s9 : no clip
        state "Chop" as s10
        s10 : attack
        [*] --> s9
        s9 --> s10 : attack, fade 0.1 s
        s10 --> s9 : exit time 0.9, fade 0.2 s
    }
`
	if got := p.Graph().Mermaid(); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestAGraphKeepsItsOwnCopyOfTheDefinition(t *testing.T) {
	def := archer()
	p := newPlayer(t, def)
	def.Layers[0].Joints[0], def.States[0].Motions[0].At[0] = "x", 9
	p.Graph().Definition().Layers[0].Transitions[0].When[0] = "x"
	if got := p.Graph().Definition(); !reflect.DeepEqual(got, archer()) {
		t.Errorf("got %+v", got)
	}
}

func TestAFadeSaysWhereItsClipsAreAtItsMiddle(t *testing.T) {
	p := newPlayer(t, machine())
	p.Play("Attack", &graph.PlayOptions{Fade: 0.8, Offset: 0.75})
	for range 3 {
		p.Advance(0.08)
		e := content(&p).Entries()
		if !near(float64(e[0].Seconds+e[0].Ahead), 1) || !near(float64(e[1].Seconds+e[1].Ahead), 0.4) || e[0].State == e[1].State {
			t.Errorf("got %+v", e)
		}
	}
	p = newPlayerOf(t, only(plane(grid(3))), numberedClips(9))
	if c := content(&p); len(c.Entries()) != 1 || len(c.Unseen()) != 8 {
		t.Errorf("a tree of nine clips has %v and the unseen %v", c.Entries(), c.Unseen())
	}
}
