package graph_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

// The indices of testClips.
const (
	idle = iota
	walk
	run
	attack
	death
	stand
)

const tick = 1.0 / 60

func testClips() []graph.Clip {
	return []graph.Clip{
		{Name: "idle", Duration: 2, Rate: 30, Loop: true},
		striding(graph.Clip{Name: "walk", Duration: 1, Rate: 30, Loop: true, Events: []graph.Event{{Name: "right", Time: 0.75}, {Name: "left", Time: 0.25}}}, 1.5),
		striding(graph.Clip{Name: "run", Duration: 0.5, Rate: 30, Loop: true, Events: []graph.Event{{Name: "thud", Time: 0.25}}}, 2),
		{Name: "attack", Duration: 1, Rate: 30, Events: []graph.Event{{Name: "start", Time: 0}, {Name: "hit", Time: 0.5}, {Name: "end", Time: 1}}},
		{Name: "death", Duration: 1.5, Rate: 30},
		{Name: "stand", Rate: 30, Loop: true, Events: []graph.Event{{Name: "posed", Time: 0}}},
	}
}

// striding gives a clip root motion along +Z at an even pace.
func striding(c graph.Clip, stride float64) graph.Clip {
	for k := range c.Frames() {
		c.RootMotion = append(c.RootMotion, mgl32.Vec3{0, 0, float32(stride * min(float64(k)/c.Rate/c.Duration, 1))})
	}
	return c
}

// numberedClips returns looping clips of one second, named "0", "1" and so on.
func numberedClips(n int) []graph.Clip {
	clips := make([]graph.Clip, n)
	for i := range clips {
		clips[i] = graph.Clip{Name: fmt.Sprint(i), Duration: 1, Rate: 30, Loop: true}
	}
	return clips
}

func testParameters() []graph.Parameter {
	return []graph.Parameter{
		{Name: "speed", Type: graph.Float}, {Name: "x", Type: graph.Float}, {Name: "y", Type: graph.Float},
		{Name: "weapon", Type: graph.Int}, {Name: "dead", Type: graph.Bool}, {Name: "go", Type: graph.Bool},
		{Name: "attack", Type: graph.Trigger}, {Name: "hurt", Type: graph.Trigger},
	}
}

// machine has a state for each of testClips, with a capital, and starts in Walk.
func machine(transitions ...graph.Transition) *graph.Definition {
	def := &graph.Definition{Default: "Walk", Parameters: testParameters(), Transitions: transitions}
	for _, c := range testClips() {
		def.States = append(def.States, graph.StateDefinition{Name: strings.ToUpper(c.Name[:1]) + c.Name[1:], Clip: c.Name})
	}
	return def
}

// only has the one state.
func only(state graph.StateDefinition) *graph.Definition {
	state.Name = "Only"
	return &graph.Definition{Default: "Only", Parameters: testParameters(), States: []graph.StateDefinition{state}}
}

func locomotion() graph.StateDefinition {
	return graph.StateDefinition{Name: "Move", Blend: []string{"speed"}, Motions: []graph.Motion{
		{Clip: "idle", At: []float64{0}}, {Clip: "run", At: []float64{4}}, {Clip: "walk", At: []float64{1.5}},
	}}
}

// knight is the graph of docs/graph.md.
func knight() *graph.Definition {
	return &graph.Definition{
		Default: "Move", Parameters: testParameters(),
		States: []graph.StateDefinition{locomotion(), {Name: "Attack", Clip: "attack"}, {Name: "Death", Clip: "death"}},
		Transitions: []graph.Transition{
			{From: "*", To: "Death", When: when("dead"), Duration: 0.2},
			{From: "Move", To: "Attack", When: when("attack"), Duration: 0.1},
			{From: "Attack", To: "Move", ExitTime: 0.9, Duration: 0.2},
		},
	}
}

func when(conditions ...string) []string { return conditions }

// failer is what testing.TB and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func newPlayer(t failer, def *graph.Definition) graph.Player {
	t.Helper()
	return newPlayerOf(t, def, testClips())
}

func newPlayerOf(t failer, def *graph.Definition, clips []graph.Clip) graph.Player {
	t.Helper()
	g, err := graph.New(def, clips, new(graph.Skeleton))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return graph.NewPlayer(g)
}

func ticks(p *graph.Player, n int) {
	for range n {
		p.Advance(tick)
	}
}

type entry struct {
	clip            int
	seconds, weight float64
}

// entries also checks what holds of every pose.
func entries(t failer, p *graph.Player) (list []entry) {
	t.Helper()
	var pose graph.Pose
	p.Pose(&pose)
	var total float64
	for i := range pose.Len() {
		clip, seconds, weight := pose.At(i)
		list = append(list, entry{clip, float64(seconds), float64(weight)})
		if total += float64(weight); !(weight > 0 && seconds >= 0) {
			t.Fatalf("bad entry in pose %v", list)
		}
	}
	if !near(total, 1) {
		t.Fatalf("the weights of %v sum to %v", list, total)
	}
	return list
}

func weights(t failer, p *graph.Player) map[int]float64 {
	t.Helper()
	byClip := map[int]float64{}
	for _, e := range entries(t, p) {
		byClip[e.clip] += e.weight
	}
	return byClip
}

// largestChange returns the most that any clip's weight differs.
func largestChange(a, b map[int]float64) (most float64) {
	for _, side := range []map[int]float64{a, b} {
		for clip := range side {
			most = max(most, math.Abs(a[clip]-b[clip]))
		}
	}
	return most
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-5 }

func wantPose(t failer, p *graph.Player, want ...entry) {
	t.Helper()
	got := entries(t, p)
	ok := len(got) == len(want)
	for i := 0; ok && i < len(got); i++ {
		ok = got[i].clip == want[i].clip && near(got[i].seconds, want[i].seconds) && near(got[i].weight, want[i].weight)
	}
	if !ok {
		t.Fatalf("pose is %v, want %v", got, want)
	}
}

func wantWeights(t failer, p *graph.Player, want map[int]float64) {
	t.Helper()
	if got := weights(t, p); len(got) != len(want) || !near(largestChange(got, want), 0) {
		t.Fatalf("weights are %v, want %v", got, want)
	}
}

func wantState(t testing.TB, p *graph.Player, name string) {
	t.Helper()
	if !p.InState(name) || p.Current() != name {
		t.Fatalf("in state %q, want %q", p.Current(), name)
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error is %v, want it to hold %s", err, part)
		}
	}
}

// measuredClips are testClips with the natural speeds that the baker gives them.
func measuredClips() []graph.Clip {
	clips := testClips()
	clips[walk].Speed, clips[run].Speed = 1.5, 4
	return clips
}
