package ebitenvat_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/ebitenvat"
	"github.com/ebitenvat/vat/graph"
)

func throughBytes(t *testing.T, s graph.State) (decoded graph.State) {
	t.Helper()
	if err := decoded.UnmarshalBinary(must(s.MarshalBinary())(t)); err != nil || decoded != s {
		t.Fatalf("the state changed on its way through bytes: %v", err)
	}
	return decoded
}

func TestASnapshotHoldsTheVisibleParts(t *testing.T) {
	a := ebitenvat.NewAnimator(squireModel(t), nil)
	dressed := a.State()
	a.SetPartVisible("Helmet", false)
	bare := a.State()
	if bare == dressed || len(must(bare.MarshalBinary())(t)) != len(must(dressed.MarshalBinary())(t)) {
		t.Error("hiding a part leaves the state equal, or changes its length")
	}
	a.SetPartVisible("Cape", false)
	for _, s := range []graph.State{dressed, bare} {
		if err := a.SetState(throughBytes(t, s)); err != nil || a.PartVisible("Helmet") != (s == dressed) || !a.PartVisible("Cape") || a.State() != s {
			t.Errorf("the helmet shows: %v, and the cape: %v; error %v", a.PartVisible("Helmet"), a.PartVisible("Cape"), err)
		}
	}
	if allocs := testing.AllocsPerRun(10, func() { _, _ = a.SetState(dressed), a.SetState(bare); bare = a.State() }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestAServersStateLeavesThePartsAlone(t *testing.T) {
	m := squireModel(t)
	a, server := ebitenvat.NewAnimator(m, nil), graph.NewPlayer(m.Graph())
	// The one puts the parts back and the other does not, so they must not be equal.
	own := a.State()
	if own == server.State() {
		t.Error("states that restore differently are equal")
	}
	if own.Parts = (graph.Parts{}); own != server.State() {
		t.Error("an animator and a player that are in step differ in more than their parts")
	}
	a.SetPartVisible("Helmet", false)
	server.Advance(0.1)
	if err := a.SetState(throughBytes(t, server.State())); err != nil || a.PartVisible("Helmet") || a.Progress() != server.Progress() {
		t.Errorf("the helmet is back, or the time is not: %v", err)
	}
	if _, err := a.Restore(must(server.Save())(t)); err != nil || a.PartVisible("Helmet") {
		t.Errorf("the helmet is back: %v", err)
	}
	if lost, err := server.Restore(must(a.Save())(t)); err != nil || lost != nil {
		t.Errorf("the server lost %v: %v", lost, err)
	}
}

func TestASaveCarriesOverToARebakedModel(t *testing.T) {
	old := ebitenvat.NewAnimator(squireModel(t), nil)
	old.Play("run", nil)
	old.Advance(0.2)
	old.SetPartVisible("Helmet", false)
	old.SetPartVisible("Cape", false)
	a := ebitenvat.NewAnimator(bakeModel(t, ownSource(t, "squire"), &bake.Options{
		Clips: clips("cheer", "run", "attack", "walk", "idle"), Graph: squireGraph, DropParts: []string{"Cape"}, NoLODs: true,
	}), nil)
	a.SetPartVisible("Sword", false)
	wantError(t, a.SetState(old.State()), "Restore")
	lost, err := a.Restore(must(old.Save())(t))
	if err != nil || !slices.Equal(lost, []string{`part "Cape"`}) || !a.InState("run") || a.Progress() != old.Progress() || a.PartVisible("Helmet") || !a.PartVisible("Sword") {
		t.Errorf("in %q at %v, having lost %v: %v", a.Current(), a.Progress(), lost, err)
	}
}

// playOldSquire plays for 10 s, and returns a hash of every pose on the way.
func playOldSquire(a *ebitenvat.Animator) string {
	record := sha256.New()
	var pose graph.Pose
	for i := range 600 {
		a.SetFloat("speed", float64(i%200)/64)
		a.SetBool("dead", i/50 == 7)
		if i%140 == 30 {
			a.SetTrigger("attack")
		}
		a.Advance(1.0 / 60)
		a.Pose(&pose)
		for entry := range pose.Len() {
			clip, seconds, weight := pose.At(entry)
			_, _ = fmt.Fprintln(record, clip, seconds, weight)
		}
	}
	a.SetPartVisible("Helmet", false)
	return fmt.Sprintf("%.8x", record.Sum(nil))
}

// The model, its state and its save are from the last release that wrote version 2 of the
// .vat, and so are the hashes: of the 10 s that led to that state, and of the 10 s after it.
func TestAnOldModelPlaysAsItDidAndTakesItsOldStateAndSave(t *testing.T) {
	const before, after = "83b07e07d06d3909", "b78b8085f5277186"
	files := os.DirFS("testdata")
	m := must(ebitenvat.Load(files, "squire-v2.vat"))(t)
	played := ebitenvat.NewAnimator(m, nil)
	fromState, fromSave := played, played
	if got := playOldSquire(&played); got != before {
		t.Errorf("the poses have the hash %s, want %s", got, before)
	}
	var s graph.State
	lost, err := fromSave.Restore(must(fs.ReadFile(files, "squire-v1.json"))(t))
	if err := errors.Join(err, s.UnmarshalBinary(must(fs.ReadFile(files, "squire-v2.state"))(t)), fromState.SetState(s)); err != nil || lost != nil {
		t.Fatal(lost, err)
	}
	for _, a := range []*ebitenvat.Animator{&fromState, &fromSave} {
		if a.State() != played.State() || a.PartVisible("Helmet") || playOldSquire(a) != after {
			t.Errorf("it goes on differently, to %s", must(a.Save())(t))
		}
	}
}
