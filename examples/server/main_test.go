package main

import (
	"strings"
	"testing"
)

func TestTheDuelHasMissesHitsAndOneWinner(t *testing.T) {
	var out strings.Builder
	if err := run(&out); err != nil {
		t.Fatal(err)
	}
	// Red's first swing starts 2.4 m away, which no arm and blade can cover.
	if first, _, _ := strings.Cut(out.String(), "\n"); !strings.HasSuffix(first, "Red misses") {
		t.Errorf("the duel starts with %q", first)
	}
	for _, once := range []string{"who has 0 left", "enters Death", "enters Cheer"} {
		if strings.Count(out.String(), once) != 1 {
			t.Errorf("want %q once in\n%s", once, out.String())
		}
	}
}
