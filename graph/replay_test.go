package graph_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ebitenvat/vat/graph"
)

// replayDefinition uses every kind of tree and transition.
func replayDefinition() *graph.Definition {
	def := knight()
	strafe := plane(grid(3))
	for i := range strafe.Motions {
		strafe.Motions[i].Clip = testClips()[i%6].Name
		strafe.Motions[i].At[0] += float64(i) / 23
	}
	def.States = append(def.States,
		graph.StateDefinition{Name: "Strafe", Blend: strafe.Blend, Motions: strafe.Motions, Speed: new(1.3), SpeedParameter: "y"},
		graph.StateDefinition{Name: "Hurt", Speed: new(-0.7), Motions: []graph.Motion{
			{Blend: strafe.Blend, Motions: strafe.Motions}, {Blend: strafe.Blend, Motions: strafe.Motions, Weight: "speed"}, {Clip: "run", Weight: "x"},
		}},
	)
	def.Transitions = append(def.Transitions,
		graph.Transition{From: "*", To: "Hurt", When: when("hurt"), Duration: 0.37, Offset: 0.13, Reenter: true},
		graph.Transition{From: "Move", To: "Strafe", When: when("weapon == 1"), ExitTime: 0.3, Duration: 0.45, Interruptible: true},
		graph.Transition{From: "Strafe", To: "Move", When: when("weapon != 1", "x < 0.3"), Duration: 0.29},
		graph.Transition{From: "Hurt", To: "Move", ExitTime: 0.41, Duration: 0.21, Interruptible: true},
		graph.Transition{From: "Death", To: "Strafe", When: when("!dead"), ExitTime: 1.1},
	)
	return def
}

// replayInput takes only integers from the generator, and divides them, which no compiler fuses.
func replayInput(p *graph.Player, random *rand.PCG, step int) (seconds float64) {
	below := func(n uint64) int { return int(random.Uint64() % n) }
	p.SetFloat([]string{"speed", "x", "y"}[below(3)], float64(below(4000)-1300)/997)
	p.SetBool("dead", step%1000 > 950)
	switch n := below(100); {
	case n < 2:
		p.SetTrigger("attack")
	case n < 5:
		p.SetInt("weapon", below(2))
	case n < 45 && step%500 < 60:
		p.SetTrigger("hurt")
	case n == 99:
		return float64(below(5000)) / 1013
	}
	return float64(below(40)) / 1201
}

// The tests whose names start with TestReplay also run on arm64 and wasm. A hash changes
// only with a change of behavior, which breaks games' saved replays.

// The clips are as format 2 stores them, and the hash is the one that its release gives.
func TestReplayGivesTheRecordedBits(t *testing.T) {
	const want = "64471d3997f4489a7bfae1be6c866b54e4bffa88319c845ba7f623ef853a8384"
	p := newPlayer(t, replayDefinition())
	random := rand.NewPCG(1, 2)
	visited := map[string]bool{}
	var record []byte
	var crowded, full bool
	for step := range 5000 {
		p.Advance(replayInput(&p, random, step))
		pose := entries(t, &p)
		record = fmt.Appendf(record, "%v%v%v", pose, p.AppendLiveStates(nil), p.RootMotion())
		visited[p.Current()] = true
		crowded, full = crowded || len(p.AppendLiveStates(nil)) == 5, full || len(pose) == graph.PoseCapacity
	}
	if len(visited) != 5 || !crowded || !full || p.Err() != nil {
		t.Errorf("the replay misses cases: visited %v, crowded %v, full %v, error %v", visited, crowded, full, p.Err())
	}
	if got := fmt.Sprintf("%x", sha256.Sum256(record)); got != want {
		t.Errorf("the hash is %s, want %s", got, want)
	}
}

// A copy, a snapshot and a save, each some steps old, must come to the same bits.
func TestReplayOfAFighterGivesTheRecordedBits(t *testing.T) {
	const want = "f3e37fee14c524b4d646ef90f863694cdad590e78149c00446c4957b1980eaed"
	u, p := fighter(t)
	random, record := rand.NewPCG(1, 2), sha256.New()
	var twins [3]graph.Player
	for step := range 1500 {
		if step%8 == 0 {
			twins = [3]graph.Player{p, roundTrip(t, &p), graph.NewPlayer(p.Graph())}
			if _, err := twins[2].Restore(save(t, &p)); err != nil {
				t.Fatal(err)
			}
		}
		before := *random
		p.Advance(replayInput(&p, random, step))
		described := u.describe(&p)
		for i := range twins {
			twin, again := &twins[i], before
			if twin.Advance(replayInput(twin, &again, step)); twin.State() != p.State() || u.describe(twin) != described || p.Err() != nil {
				t.Fatalf("step %d: twin %d has %s, want %s: %v", step, i, u.describe(twin), described, p.Err())
			}
		}
		_, _ = fmt.Fprintf(record, "%v%s", marshal(t, p.State()), described)
	}
	if got := fmt.Sprintf("%x", record.Sum(nil)); got != want {
		t.Errorf("the hash is %s, want %s", got, want)
	}
}

func TestAFightersTicksDoNotAllocate(t *testing.T) {
	_, start := fighter(t)
	events, changes := make([]graph.FiredEvent, 0, 64), make([]graph.StateChange, 0, 64)
	if allocs := testing.AllocsPerRun(1, func() {
		p, random := start, rand.NewPCG(1, 2)
		var out graph.Pose
		for step := range 3000 {
			replayInput(&p, random, step)
			p.Advance(tick)
			p.Pose(&out)
			events, changes = p.AppendEvents(events[:0]), p.AppendStateChanges(changes[:0])
			_, _, _, _, _ = p.RootMotion(), p.RootRotation(), p.InEvent("hit"), p.HasTag("busy"), p.SetState(p.State())
		}
	}); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
