package graph_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

func problemsOf(t *testing.T, def *graph.Definition, clips []graph.Clip) []graph.Problem {
	t.Helper()
	_, err := graph.New(def, clips, nil)
	check, ok := errors.AsType[*graph.CheckError](err)
	if !ok {
		t.Fatalf("the error is %v", err)
	}
	return check.Problems
}

func TestCheckingReportsEveryProblemWithItsPlace(t *testing.T) {
	def := &graph.Definition{
		Parameters: append(testParameters(), graph.Parameter{Name: "x", Type: graph.Int}, graph.Parameter{Name: "z", Type: "double"}),
		States: []graph.StateDefinition{
			{Name: "A", Clip: "wlak"},
			{Name: "A", Clip: "idle", SpeedParameter: "dead"},
			{Name: "B", Blend: []string{"x", "why"}, Motions: []graph.Motion{
				{Clip: "idle", At: []float64{0}},
				{At: []float64{1, 1}, Motions: []graph.Motion{{Clip: "idle"}, {Clip: "rnu", Weight: "x"}}},
			}},
		},
		Transitions: []graph.Transition{
			{From: "a", To: "BB", When: when("dead", "dead > 1"), Duration: -1},
		},
	}
	want := []struct {
		path graph.Path
		text string
	}{
		{graph.Path{Section: "parameters", Index: 8, Key: "name"}, `parameter "x": duplicate name`},
		{graph.Path{Section: "parameters", Index: 9, Key: "type"}, `"double" is not float, int, bool or trigger`},
		{graph.Path{Section: "state", Key: "clip"}, `state "A": no clip "wlak" (did you mean "walk"?)`},
		{graph.Path{Section: "state", Index: 1, Key: "name"}, `state "A": duplicate name`},
		{graph.Path{Section: "state", Index: 1, Key: "speed_parameter"}, `has type bool, but speed_parameter needs a float`},
		{graph.Path{Section: "state", Index: 2, Key: "blend", Item: 1}, `no parameter "why"`},
		{graph.Path{Section: "state", Index: 2, Motions: []int{0}, Key: "at"}, `at must hold two numbers`},
		{graph.Path{Section: "state", Index: 2, Motions: []int{1, 1}, Key: "clip"}, `motion 2: motion 2: no clip "rnu"`},
		{graph.Path{Key: "default"}, `no default state`},
		{graph.Path{Section: "transition", Key: "from"}, `no state "a" (did you mean "A"?)`},
		{graph.Path{Section: "transition", Key: "to"}, `no state "BB" (did you mean "B"?)`},
		{graph.Path{Section: "transition", Key: "when", Item: 1}, `"dead" has type bool`},
		{graph.Path{Section: "transition", Key: "duration"}, `duration is -1`},
	}
	got := problemsOf(t, def, testClips())
	if len(got) != len(want) {
		t.Fatalf("got %d problems, want %d: %q", len(got), len(want), got)
	}
	for i, w := range want {
		if !reflect.DeepEqual(got[i].Path, w.path) || !strings.Contains(got[i].String(), w.text) {
			t.Errorf("got %+v: %s\nwant %+v: %s", got[i].Path, got[i], w.path, w.text)
		}
	}
}

func TestEachFaultOfADefinitionIsNamed(t *testing.T) {
	endless := make([]graph.Motion, 2)
	endless[0].Motions, endless[1].Motions = endless, endless
	for want, spoil := range map[string]func(d *graph.Definition, move *graph.StateDefinition){
		`default: no state "Mvoe" (did`: func(d *graph.Definition, _ *graph.StateDefinition) { d.Default = "Mvoe" },
		"exit_time is NaN":              func(d *graph.Definition, _ *graph.StateDefinition) { d.Transitions[0].ExitTime = math.NaN() },
		"offset is 1.5":                 func(d *graph.Definition, _ *graph.StateDefinition) { d.Transitions[0].Offset = 1.5 },
		`no state "*"`:                  func(d *graph.Definition, _ *graph.StateDefinition) { d.Transitions[0].To = "*" },
		"257 conditions":                func(d *graph.Definition, _ *graph.StateDefinition) { d.Transitions[0].When = make([]string, 257) },
		"hold any of !<>=":              func(d *graph.Definition, _ *graph.StateDefinition) { d.Parameters[1].Name = "a>b" },
		"0.5 does not fit the type int": func(d *graph.Definition, _ *graph.StateDefinition) { d.Parameters[3].Default = 0.5 },
		"limit of 4096":                 func(d *graph.Definition, _ *graph.StateDefinition) { d.States = slices.Repeat(d.States, 2000) },
		"limit of 8192":                 func(d *graph.Definition, _ *graph.StateDefinition) { d.Transitions = make([]graph.Transition, 9000) },
		"the rest are not listed":       func(d *graph.Definition, _ *graph.StateDefinition) { d.Transitions = make([]graph.Transition, 8000) },
		"needs a name":                  func(_ *graph.Definition, s *graph.StateDefinition) { s.Name = "*" },
		"speed is +Inf":                 func(_ *graph.Definition, s *graph.StateDefinition) { s.Speed = new(math.Inf(1)) },
		"both a clip and motions":       func(_ *graph.Definition, s *graph.StateDefinition) { s.Clip = "idle" },
		"a blend but no motions":        func(_ *graph.Definition, s *graph.StateDefinition) { s.Motions = nil },
		"neither a clip nor motions":    func(_ *graph.Definition, s *graph.StateDefinition) { s.Motions[0].Clip = "" },
		"takes one or two":              func(_ *graph.Definition, s *graph.StateDefinition) { s.Blend = []string{"x", "y", "speed"} },
		"its tree has no blend":         func(_ *graph.Definition, s *graph.StateDefinition) { s.Blend = nil },
		"has a weight":                  func(_ *graph.Definition, s *graph.StateDefinition) { s.Motions[0].Weight = "x" },
		"at is NaN":                     func(_ *graph.Definition, s *graph.StateDefinition) { s.Motions[0].At[0] = math.NaN() },
		"same position as motion 1":     func(_ *graph.Definition, s *graph.StateDefinition) { s.Motions[2].At[0] = 0 },
		"limit of 64 clips":             func(_ *graph.Definition, s *graph.StateDefinition) { s.Motions = slices.Repeat(s.Motions, 22) },
		"deeper than the limit of 8":    func(_ *graph.Definition, s *graph.StateDefinition) { s.Motions = endless },
		"needs a weight parameter": func(_ *graph.Definition, s *graph.StateDefinition) {
			s.Blend, s.Motions = nil, []graph.Motion{{Clip: "idle"}, {Clip: "run"}}
		},
	} {
		def := knight()
		spoil(def, &def.States[0])
		_, err := graph.New(def, testClips(), nil)
		wantError(t, err, want)
	}
}

func TestBadClipsAreRefused(t *testing.T) {
	for want, clips := range map[string][]graph.Clip{
		"no clips":                       nil,
		"duration is NaN":                {{Duration: math.NaN()}},
		"outside the clip":               {{Duration: 1, Events: []graph.Event{{Name: "late", Time: 2}}}},
		"2 frames, but the clip has 31":  {{Duration: 1, Rate: 30, RootMotion: make([]mgl32.Vec3, 2)}},
		"not finite":                     {{RootMotion: []mgl32.Vec3{{0, float32(math.Inf(1)), 0}}}},
		"too many events":                {{Events: make([]graph.Event, 70000)}},
		"40000 clips are more than the ": make([]graph.Clip, 40000),
	} {
		_, err := graph.New(nil, clips, nil)
		wantError(t, err, want)
	}
}

func TestAnUnreachableStateIsAWarning(t *testing.T) {
	p := newPlayer(t, machine(
		graph.Transition{From: "Walk", To: "Run"}, graph.Transition{From: "*", To: "Death"},
		graph.Transition{From: "Death", To: "Stand"}, graph.Transition{From: "Idle", To: "Attack"},
	))
	got := p.Graph().Warnings()
	if len(got) != 2 || got[0].Path.Index != idle || !strings.Contains(got[1].Message, `state "Attack": unreachable`) {
		t.Errorf("warnings are %q, want Idle and Attack", got)
	}
}

func TestALargeGraphRunsAndDescribesItself(t *testing.T) {
	def := &graph.Definition{Default: "s0", Parameters: testParameters()}
	for i := range 1000 {
		def.States = append(def.States, graph.StateDefinition{Name: fmt.Sprint("s", i), Clip: fmt.Sprint(i)})
		def.Transitions = append(def.Transitions, graph.Transition{From: fmt.Sprint("s", i), To: fmt.Sprint("s", (i+1)%1000), ExitTime: 1})
	}
	p := newPlayerOf(t, def, numberedClips(1000))
	p.Advance(777.5)
	wantPose(t, &p, entry{777, 0.5, 1})
	if g := p.Graph(); g.States()[999] != "s999" || len(g.States()) != 1000 || g.Clips()[5].Name != "5" || !slices.Equal(g.Parameters(), testParameters()) {
		t.Error("the graph does not list what it was made from")
	}
}

// storedKnight is the JSON in a .vat, which must always load.
const storedKnight = `{"default":"Move",
"parameters":[{"name":"speed","type":"float","default":1},{"name":"hit","type":"trigger"}],
"state":[{"name":"Move","blend":["speed"],"motions":[{"clip":"idle","at":[0]},
  {"motions":[{"clip":"walk"},{"clip":"run","weight":"speed"}],"at":[2]}],"speed":0,"speed_parameter":"speed","loop":false}],
"transition":[{"from":"*","to":"Move","when":["hit"],"exit_time":0.5,"duration":0.2,"offset":0.1,"interruptible":true,"reenter":true}]}`

func TestTheJSONNamesAreStable(t *testing.T) {
	var def graph.Definition
	if err := json.Unmarshal([]byte(storedKnight), &def); err != nil {
		t.Fatal(err)
	}
	newPlayer(t, &def)
	if got, err := json.Marshal(def); err != nil || string(got) != strings.Join(strings.Fields(storedKnight), "") {
		t.Errorf("got %s, %v", got, err)
	}
}

func FuzzDefinition(f *testing.F) {
	f.Add(storedKnight, 0.3, 1.0)
	f.Fuzz(func(t *testing.T, text string, seconds, value float64) {
		var def graph.Definition
		if json.Unmarshal([]byte(text), &def) != nil {
			return
		}
		if g, err := graph.New(&def, testClips(), nil); err == nil {
			g.Mermaid()
			p := graph.NewPlayer(g)
			exercise(t, &p, seconds, value)
		}
	})
}

// exercise plays on, and checks that the poses and states stay valid.
func exercise(t *testing.T, p *graph.Player, seconds, value float64) {
	t.Helper()
	for range 6 {
		entries(t, p)
		p.Advance(seconds)
		p.AppendEvents(nil)
		if moved := p.RootMotion(); math.IsNaN(float64(moved.Z())) {
			t.Fatalf("moved by %v", moved)
		}
		roundTrip(t, p)
		for _, parameter := range p.Graph().Parameters() {
			p.SetFloat(parameter.Name, value)
			p.SetTrigger(parameter.Name)
		}
	}
}
