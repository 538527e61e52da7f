package ebitenvat_test

import (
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
	if a.State() != server.State() {
		t.Error("an animator and a player that are in step have different states")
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
