package session

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ebitenvat/vat/recipe"
)

func TestAnEditLeavesEarlierSettingsAlone(t *testing.T) {
	b := newBench(t)
	m := b.openText(walker + "sockets = [\"head\"]\nhide_parts = [\"Cape\", \"Sword\"]\n")
	b.BeginGesture()
	b.SetUse(m, "Cape", Dropped)
	b.Edit(m, func(r *recipe.Model) {
		AddSocket(r, "head")
		r.Clips[0].Name = "rest"
	})
	b.settle()
	equal(t, "sockets", fmt.Sprint(m.Estimate.Sockets), "[head head_2]")
	equal(t, "the cape is baked", slices.Contains(m.Estimate.Parts, "Cape"), false)
	b.Undo()
	equal(t, "the cape after an undo", m.UseOf("Cape"), Hidden)
	equal(t, "table after an undo", table(m), "idle=idle:0-60")
}

func TestAPartThatTheFileHidesCanBeShown(t *testing.T) {
	b := newBench(t)
	m := b.openText(walker)
	m.Info.HiddenParts = []string{"Cape"}
	equal(t, "at first", m.UseOf("Cape"), Hidden)
	b.SetUse(m, "Cape", Shown)
	equal(t, "shown", fmt.Sprint(m.UseOf("Cape") == Shown, m.Settings.ShowParts), "true [Cape]")
	b.SetUse(m, "Cape", Hidden)
	equal(t, "modified once hidden again", b.Modified(), false)
}

func TestLODsAreReadAsTyped(t *testing.T) {
	for text, want := range map[string]string{
		"": "", " Auto ": "", "none": "none", ".5,0.25": "0.5, 0.25", "0.5 0.25": "0.5, 0.25", "low poly.glb, 0.1": "low poly.glb, 0.1",
		"2": "error", "50%": "error", "none, 0.5": "error", "0,5": "error",
	} {
		lods, err := ParseLODs(text)
		got := FormatLODs(lods)
		if err != nil {
			got = "error"
		}
		equal(t, text, got, want)
	}
}

func TestNumbersOutOfRangeAreRefused(t *testing.T) {
	for _, text := range []string{"x", "NaN", "Inf", "-1", "101", "1.5", "1e99"} {
		if n, err := ParseNumber("size", text, 0, 100); err == nil {
			t.Errorf("%q was read as %d", text, n)
		}
	}
	x, err := ParseNumber("rate", " 29.97 ", 1.0, 100)
	equal(t, "error", err, nil)
	equal(t, "rate", x, 29.97)
}

func FuzzParseLODs(f *testing.F) {
	for _, seed := range []string{"0.5, 0.25", "none", "a b.glb,.1 .2", `"x", ~/y`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lods, _ := ParseLODs(text)
		for _, lod := range lods {
			if none := lod == (recipe.LOD{}); none && len(lods) > 1 || !(lod.Ratio >= 0 && lod.Ratio < 1) {
				t.Errorf("%q gave %v, which a recipe cannot hold", text, lods)
			}
		}
	})
}
