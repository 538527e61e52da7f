package graph_test

import (
	"math"
	"slices"
	"testing"
	"unsafe"

	"github.com/ebitenvat/vat/graph"
)

func TestWithoutAGraphTheFirstClipPlays(t *testing.T) {
	p := newPlayer(t, nil)
	p.Advance(0.5)
	wantState(t, &p, "idle")
	wantPose(t, &p, entry{idle, 0.5, 1})
}

func TestPlayingEveryTickDoesNotRestart(t *testing.T) {
	p := newPlayer(t, nil)
	for range 15 {
		p.Play("walk", &graph.PlayOptions{Fade: 1, Offset: 0.5})
		p.Advance(tick)
	}
	wantPose(t, &p, entry{walk, 0.75, 0.25}, entry{idle, 0.25, 0.75})
	want := []graph.LiveState{{Name: "walk", Weight: 0.25, Progress: 0.75}, {Name: "idle", Weight: 0.75, Progress: 0.125}}
	if got := p.AppendLiveStates(nil); !p.Fading() || !slices.EqualFunc(got, want, func(a, b graph.LiveState) bool {
		return a.Name == b.Name && a.Weight == b.Weight && near(a.Progress, b.Progress)
	}) {
		t.Errorf("live states are %v, want %v", got, want)
	}
}

func TestPlayGivesANewPlayerItsOffset(t *testing.T) {
	p := newPlayer(t, nil)
	p.Play("idle", &graph.PlayOptions{Offset: 0.25})
	wantPose(t, &p, entry{idle, 0.5, 1})
}

func TestPlayOverridesLooping(t *testing.T) {
	p := newPlayer(t, nil)
	p.Play("walk", &graph.PlayOptions{Loop: new(false)})
	ticks(&p, 59)
	if p.Finished() {
		t.Error("finished early")
	}
	ticks(&p, 1)
	if !p.Finished() || p.Progress() != 1 {
		t.Errorf("not finished, at %v", p.Progress())
	}
	p.Play("walk", &graph.PlayOptions{Loop: new(true)})
	p.Advance(0.25)
	wantPose(t, &p, entry{walk, 0.25, 1})
}

func TestPlayPrefersAStateAndLeavesTransitionsInForce(t *testing.T) {
	def := knight()
	def.States = append(def.States, graph.StateDefinition{Name: "walk", Clip: "run"})
	p := newPlayer(t, def)
	p.Play("walk", nil)
	wantPose(t, &p, entry{run, 0, 1})
	p.Play("Attack", nil)
	p.Advance(2)
	wantState(t, &p, "Move")
	p.Play("attack", nil)
	p.Advance(2)
	wantState(t, &p, "attack")
	p.SetBool("dead", true)
	p.Advance(0)
	wantState(t, &p, "Death")
}

func TestPauseSpeedSeekAndReplay(t *testing.T) {
	p := newPlayer(t, knight())
	p.Advance(0.5)
	p.SetPaused(true)
	p.SetTrigger("attack")
	p.Advance(1)
	wantPose(t, &p, entry{idle, 0.5, 1})
	p.SetProgress(7)
	wantPose(t, &p, entry{idle, 2, 1})
	p.SetProgress(0.75)
	p.ResetTrigger("attack")
	p.SetPaused(false)
	p.SetSpeed(-2)
	p.Advance(0.25)
	wantPose(t, &p, entry{idle, 1, 1})
	if p.Progress() != 0.5 || p.Speed() != -2 || p.Paused() || p.Duration() != 2 {
		t.Errorf("progress %v, speed %v, paused %v, duration %v", p.Progress(), p.Speed(), p.Paused(), p.Duration())
	}
	p.Replay()
	wantPose(t, &p, entry{idle, 2, 1})
	p.SetSpeed(1)
	p.Replay()
	wantPose(t, &p, entry{idle, 0, 1})
}

func TestFadesRunForwardsAtANegativeSpeed(t *testing.T) {
	p := newPlayer(t, nil)
	p.SetSpeed(-2)
	p.Play("death", &graph.PlayOptions{Fade: 2})
	p.Advance(0.25)
	wantPose(t, &p, entry{death, 1, 0.25}, entry{idle, 1.5, 0.75})
}

// refusals are calls that must change nothing, with what Err then says.
func refusals(t testing.TB) map[string]func(p *graph.Player) {
	other := newPlayer(t, &graph.Definition{Parameters: testParameters()[:1], Layers: []graph.LayerDefinition{{Name: "Upper"}}})
	foreign, _ := other.Graph().Handle("speed")
	return map[string]func(p *graph.Player){
		`no parameter "sped" (did you mean "speed"?)`:       func(p *graph.Player) { p.SetFloat("sped", 1) },
		`no parameter "" (`:                                 func(p *graph.Player) { p.SetTrigger("") },
		`"speed" has type float, not bool`:                  func(p *graph.Player) { p.SetBool("speed", true) },
		`"dead" has type bool, not trigger`:                 func(p *graph.Player) { p.SetTrigger("dead") },
		`"attack" has type trigger, not int`:                func(p *graph.Player) { p.SetInt("attack", 1) },
		`"weapon" has type int, not float`:                  func(p *graph.Player) { p.Float("weapon") },
		`"speed": the value is NaN`:                         func(p *graph.Player) { p.SetFloat("speed", math.NaN()) },
		`"x": the value is NaN, infinite or too large`:      func(p *graph.Player) { p.SetFloat("x", -1e39) },
		`no state or clip "Atack" (did you mean "Attack"?)`: func(p *graph.Player) { p.Play("Atack", nil) },
		`no state or clip "move" (did you mean "Move"?)`:    func(p *graph.Player) { p.InState("move") },
		`play "Attack": Fade`:                               func(p *graph.Player) { p.Play("Attack", &graph.PlayOptions{Fade: math.NaN()}) },
		`Offset from 0 to 1`:                                func(p *graph.Player) { p.Play("Attack", &graph.PlayOptions{Offset: 2}) },
		`no event "hti" (did you mean "hit"?)`:              func(p *graph.Player) { p.InEvent("hti") },
		`no tag "busy"; no state has any`:                   func(p *graph.Player) { p.HasTag("busy") },
		`a speed is NaN`:                                    func(p *graph.Player) { p.SetSpeed(math.NaN()) },
		`progress is NaN`:                                   func(p *graph.Player) { p.SetProgress(math.NaN()) },
		`handle is not from`:                                func(p *graph.Player) { p.SetFloatByHandle(foreign, 1) },
		`this player's graph`:                               func(p *graph.Player) { p.SetTriggerByHandle(graph.Handle{}) },
	}
}

func TestARefusedCallChangesNothingAndIsReported(t *testing.T) {
	for want, call := range refusals(t) {
		p := newPlayer(t, knight())
		before := p.State()
		if allocs := testing.AllocsPerRun(3, func() { call(&p) }); allocs != 0 || p.State() != before {
			t.Errorf("%s: changed the state, or made %v allocations", want, allocs)
		}
		p.Advance(tick)
		wantError(t, p.Err(), want)
		if p.ClearErr(); p.Err() != nil {
			t.Errorf("%s: not cleared", want)
		}
	}
}

func TestTheZeroPlayerDoesNothing(t *testing.T) {
	p := graph.NewPlayer(nil)
	for _, call := range refusals(t) {
		call(&p)
	}
	p.Advance(1)
	p.Replay()
	p.SetSpeed(2)
	p.SetPaused(true)
	p.SetProgress(0.5)
	pose := graph.ClipPose(1, 1)
	p.Pose(&pose)
	if p != (graph.Player{}) || pose.Len() != 0 || p.Err() != nil || p.Current() != "" || p.Finished() || p.Duration() != 0 ||
		p.AppendEvents(nil) != nil || p.AppendLiveStates(nil) != nil || p.RootMotion().Len() != 0 || p.RootRotation() != 0 ||
		p.AppendStateChanges(nil) != nil || p.SetState(p.State()) != nil {
		t.Errorf("the zero player did something: %+v", p)
	}
}

func TestPlayingDoesNotAllocate(t *testing.T) {
	p := newPlayer(t, knight())
	var pose graph.Pose
	events := make([]graph.FiredEvent, 0, 256)
	if allocs := testing.AllocsPerRun(1, func() {
		for i := range 1000 {
			p.SetFloat("speed", float64(i%50)/10)
			p.SetBool("dead", i%200 == 150)
			if i%200 == 170 {
				p.Play("Move", &graph.PlayOptions{Fade: 0.3, Loop: new(true)})
			}
			if i%70 == 0 {
				p.SetTrigger("attack")
			}
			p.Advance(tick)
			if i%333 == 0 {
				p.Advance(20)
			}
			p.Pose(&pose)
			p.RootMotion()
			events = p.AppendEvents(events[:0])
		}
	}); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestAPlayerLeavesRoomInAnAnimatorOf1536Bytes(t *testing.T) {
	if size := unsafe.Sizeof(graph.Player{}); size > 1496 {
		t.Errorf("a Player is %d bytes", size)
	}
}

func TestReversingBeforeTheFirstStepStartsFromTheEnd(t *testing.T) {
	p := newPlayer(t, nil)
	p.Play("death", nil)
	p.SetSpeed(-1)
	p.Advance(0.25)
	wantPose(t, &p, entry{death, 1.25, 1})
}

func TestRestartPlaysAFinishedClipAgainWithAFade(t *testing.T) {
	p := newPlayer(t, nil)
	p.Play("attack", nil)
	p.Advance(2)
	p.Play("attack", &graph.PlayOptions{Fade: 0.4, Restart: true})
	wantEvents(t, &p, 0.6, "start@0.000 hit")
	p.Advance(0.1)
	wantPose(t, &p, entry{attack, 0.1, 0.25}, entry{attack, 1, 0.75})
}

func TestAClipIsFoundWithoutItsArmature(t *testing.T) {
	clips := testClips()
	clips[walk].Name, clips[run].Name, clips[attack].Name, clips[death].Name = "Armature|Walk", "Armature|idle", "A|Hit", "B|Hit"
	p := newPlayerOf(t, only(graph.StateDefinition{Clip: "Walk"}), clips)
	wantPose(t, &p, entry{walk, 0, 1})
	p.Play("idle", nil)
	wantPose(t, &p, entry{idle, 0, 1})
	if p.Play("Walk", nil); !p.InState("Walk") || p.Current() != "Armature|Walk" || p.Err() != nil {
		t.Errorf("in %q: %v", p.Current(), p.Err())
	}
	p.Play("Hit", nil)
	wantError(t, p.Err(), `"A|Hit" or "B|Hit"`)
}
