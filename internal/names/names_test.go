package names

import (
	"slices"
	"testing"
)

func TestNearestPrefersTyposThenLongerNames(t *testing.T) {
	valid := []string{"Idle", "hand.r", "hand.l", "Armature|Walk"}
	for name, want := range map[string]string{"hand_r": "hand.r", "idel": "Idle", "walk": "Armature|Walk"} {
		if got := Nearest(name, valid); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
	if got := Hint("x", nil); got != "" {
		t.Errorf("Hint with no names = %q", got)
	}
}

func TestUniqueKeepsFirstUses(t *testing.T) {
	got := Unique("clip", []string{"a", "", "a", "a_2", "clip1", "a", ""})
	want := []string{"a", "clip1_2", "a_3", "a_2", "clip1", "a_4", "clip6"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
