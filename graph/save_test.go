package graph_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/graph"
)

// busyArcher is in a fade in its base and its layer, with every kind of aim.
func busyArcher(t failer) graph.Player {
	p := newFigure(1).player(t, archer())
	p.SetFloat("speed", 2.1)
	p.SetInt("weapon", -3)
	p.SetBool("go", true)
	p.SetSpeed(0.9)
	p.Advance(0.31)
	p.Play("walk", &graph.PlayOptions{Fade: 1, Loop: new(false)})
	p.SetTrigger("attack")
	p.Advance(0.04)
	p.Layer("Upper").SetWeight(0.7)
	p.Aim("head", mgl32.Vec3{1, 2, 3}, 0.8, &graph.AimOptions{From: "neck", MaxYaw: 1})
	p.Reach("foot", mgl32.Vec3{0, 0.3, 0.1}, 1, &graph.ReachOptions{Bend: forward, KeepRotation: true})
	p.SetRotation("hand", mgl32.Quat{W: 0.8, V: mgl32.Vec3{0.6}}, 0.5)
	p.SetMorph("smile", 0.3)
	return p
}

// busyFighter is in a fade to a mirrored state, with a trigger waiting and a change not yet reported.
func busyFighter(t failer) graph.Player {
	_, p := fighter(t)
	p.SetFloat("speed", 0.5)
	p.Advance(0.25)
	p.SetTrigger("attack")
	p.Advance(0.0625)
	p.SetTrigger("attack")
	p.Layer("Lean").Play("run", &graph.PlayOptions{Fade: 0.5, Mirror: true})
	return p
}

func save(t failer, p *graph.Player) []byte {
	t.Helper()
	data, err := p.Save()
	if err != nil {
		t.Fatalf("%v", err)
	}
	return data
}

func fixture(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestStatesOfEveryVersionLoad(t *testing.T) {
	for name, want := range map[string]graph.Player{"version1.state": midFade(t), "version2.state": busyArcher(t), "version3.state": busyFighter(t)} {
		var s graph.State
		p, data := graph.NewPlayer(want.Graph()), fixture(t, name)
		if err := s.UnmarshalBinary(data); err != nil || p.SetState(s) != nil || p.State() != want.State() {
			t.Errorf("%s: got %+v: %v", name, s, err)
		}
	}
	want := busyArcher(t)
	p := graph.NewPlayer(want.Graph())
	if lost, err := p.Restore(fixture(t, "save1.json")); lost != nil || err != nil || p.State() != want.State() {
		t.Errorf("the save lost %v: %v", lost, err)
	}
}

func TestAStateFromBeforeThereWereLayersStartsThem(t *testing.T) {
	old, p := midFade(t), busyArcher(t)
	if err := p.SetState(old.State()); err != nil || !content(&p).Plain() || !p.Layer("Upper").InState("None") {
		t.Errorf("the layers are %v: %v", layersOf(&p), err)
	}
	wantPose(t, &p, entries(t, &old)...)
}

func TestAStateFitsOnlyTheSameLayersAndSkeleton(t *testing.T) {
	s, def, f := new(busyArcher(t)).State(), archer(), newFigure(1)
	def.Layers[0].Name = "Arms"
	wantError(t, new(f.player(t, def)).SetState(s), "these layers", "Restore")
	wantError(t, new(f.player(t, knight())).SetState(s), "these layers")
	wantError(t, new(newPlayer(t, archer())).SetState(s), "another skeleton")
	f.bind("smile", "blink")
	wantError(t, new(f.player(t, archer())).SetState(s), "another skeleton")
}

func TestRestoringGoesByNames(t *testing.T) {
	old := busyArcher(t)
	def, f := archer(), newFigure(1)
	def.Parameters = append([]graph.Parameter{{Name: "new", Type: graph.Float, Default: 5}}, def.Parameters...)
	def.States = append([]graph.StateDefinition{{Name: "Jump", Clip: "jump"}}, def.States...)
	slices.Reverse(def.Layers[0].States)
	def.Layers = append([]graph.LayerDefinition{{Name: "Face"}}, def.Layers...)
	f.bind("frown", "blink", "smile")
	g, err := graph.New(def, append([]graph.Clip{{Name: "jump", Duration: 1, Rate: 30}}, testClips()...), f.Skeleton)
	if err != nil {
		t.Fatal(err)
	}
	p := graph.NewPlayer(g)
	if lost, err := p.Restore(save(t, &old)); lost != nil || err != nil || p.Float("new") != 5 || p.Int("weapon") != -3 || !p.Bool("go") {
		t.Fatalf("lost %v: %v", lost, err)
	}
	for range 80 {
		old.Advance(tick)
		p.Advance(tick)
		if !slices.Equal(p.AppendLiveStates(nil), old.AppendLiveStates(nil)) || !slices.Equal(fired(&p), fired(&old)) ||
			!slices.Equal(p.Layer("Upper").AppendLiveStates(nil), old.Layer("Upper").AppendLiveStates(nil)) ||
			!slices.Equal(content(&p).Turns(), content(&old).Turns()) || content(&p).Morphs()[0].Target != 2 {
			t.Fatalf("got %s, want %s", save(t, &p), save(t, &old))
		}
	}
}

func TestRestoringSaysWhatIsGone(t *testing.T) {
	old, def := busyArcher(t), only(graph.StateDefinition{Clip: "idle"})
	def.Parameters[0].Type = graph.Int
	p := newPlayer(t, def)
	lost, err := p.Restore(save(t, &old))
	const want = `[parameter "speed" state "Move" layer "Upper" rotation "hand" aim "head" reach "foot" morph target "smile"]`
	if fmt.Sprint(lost) != want || err != nil {
		t.Errorf("lost %v: %v", lost, err)
	}
	wantPose(t, &p, entry{walk, 0.036, 1})

	if lost, err := p.Restore(save(t, new(midFade(t)))); len(lost) != 3 || err != nil || !p.InState("Only") || p.Fading() {
		t.Errorf("in %q, having lost %v: %v", p.Current(), lost, err)
	}
}

func TestAClipDoesNotStandInForALostStateOfItsName(t *testing.T) {
	old := newPlayer(t, &graph.Definition{Default: "idle", States: []graph.StateDefinition{{Name: "idle", Clip: "idle"}}})
	p := newPlayer(t, knight())
	if lost, err := p.Restore(save(t, &old)); fmt.Sprint(lost) != `[state "idle"]` || err != nil || !p.InState("Move") {
		t.Errorf("in %q, having lost %v: %v", p.Current(), lost, err)
	}
}

func TestABadSaveChangesNothing(t *testing.T) {
	p := busyArcher(t)
	before, data := p.State(), save(t, &p)
	for _, c := range [][3]string{
		{`{`, `[`, "not from Save"}, {`"version":1`, `"version":7`, "version 7"}, {`"speed":0.9`, `"speed":1e9`, "damaged"},
		{`"progress":0.`, `"progress":2.`, "damaged"}, {`"value":-3`, `"value":0.5`, "damaged"}, {`"kind":"aim"`, `"kind":"x"`, "damaged"},
	} {
		_, err := p.Restore(bytes.Replace(data, []byte(c[0]), []byte(c[1]), 1))
		if wantError(t, err, c[2]); p.State() != before {
			t.Errorf("%s changed the state", c[1])
		}
	}
}

func FuzzRestore(f *testing.F) {
	start := busyArcher(f)
	f.Add(save(f, &start))
	f.Add(save(f, new(midFade(f))))
	f.Fuzz(func(t *testing.T, data []byte) {
		p := start
		if _, err := p.Restore(data); err == nil {
			roundTrip(t, &p)
			exercise(t, &p, 0.1, 1)
		}
	})
}

func FuzzLayeredState(f *testing.F) {
	p := busyArcher(f)
	data := marshal(f, p.State())
	f.Add(data)
	f.Add(data[:len(data)-1])
	f.Fuzz(func(t *testing.T, data []byte) { restoreAndPlay(t, p.Graph(), data) })
}

func TestDamagedLayersAndAimsAreRefusedOrPlaySafely(t *testing.T) {
	p := busyArcher(t)
	whole := marshal(t, p.State())
	for i := range whole {
		if restoreAndPlay(t, p.Graph(), whole[:i]) {
			t.Fatalf("%d bytes of %d were accepted", i, len(whole))
		}
		for _, b := range []byte{0, 1, 0x7f, 0xff} {
			data := slices.Clone(whole)
			data[i] = b
			restoreAndPlay(t, p.Graph(), data)
		}
	}
}

// TestReplayWithLayersGivesTheRecordedBits also runs on arm64 and wasm. It goes
// on from a snapshot or a save at every step, so neither may lose anything.
func TestReplayWithLayersGivesTheRecordedBits(t *testing.T) {
	const want = "b9dcd16166509015e480448e96e125b09bf0a5a44cf244cfccefa8e2c4911d7e"
	def, base := replayDefinition(), replayDefinition()
	def.Layers = archer().Layers
	def.Layers = append(def.Layers, graph.LayerDefinition{
		Name: "All", Weight: "x", Additive: true, Default: "Strafe", States: base.States, Transitions: base.Transitions,
	})
	p := newFigure(1).player(t, def)
	twin, random, record := p, rand.NewPCG(1, 2), sha256.New()
	number := func() float32 { return float32(int(random.Uint64()%2000)-1000) / 613 }
	for step := range 1000 {
		target, weight, again := mgl32.Vec3{number(), number(), number()}, float64(number()), *random
		for _, p := range []*graph.Player{&p, &twin} {
			p.Aim("head", target, weight, &graph.AimOptions{From: "spine", MaxPitch: 0.7})
			p.Reach("wrist", target, 1-weight, &graph.ReachOptions{Bend: up, KeepRotation: true})
			p.SetRotation("foot", mgl32.Quat{W: 1, V: target}, weight)
			p.SetMorph("blink", weight)
			*random = again
			p.Advance(replayInput(p, random, step))
		}
		if twin.State() != p.State() || !content(&twin).Equal(content(&p)) || p.Err() != nil {
			t.Fatalf("step %d: got %s, want %s: %v", step, save(t, &twin), save(t, &p), p.Err())
		}
		_, _ = fmt.Fprintf(record, "%v %v %v", marshal(t, p.State()), content(&p).Hash(), p.AppendEvents(nil))
		if twin = roundTrip(t, &p); step%2 == 0 {
			if _, err := twin.Restore(save(t, &p)); err != nil {
				t.Fatal(err)
			}
		}
	}
	if got := fmt.Sprintf("%x", record.Sum(nil)); got != want {
		t.Errorf("the hash is %s, want %s", got, want)
	}
}
