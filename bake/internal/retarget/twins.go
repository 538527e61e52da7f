package retarget

import (
	"strings"

	"github.com/ebitenvat/vat/internal/lists"
)

// findTwins says of each node whether another has the same name but for its side, and for a number at its end.
func findTwins(names []string) []bool {
	keys, found := make([]string, len(names)), map[string][noSide + 1]bool{}
	for node, name := range names {
		key, s := withoutSide(appended.ReplaceAllString(name, ""))
		on := found[key]
		on[s] = true
		keys[node], found[key] = key, on
	}
	return lists.Map(keys, func(key string) bool { return found[key][leftSide] && found[key][rightSide] })
}

// withoutSide returns what a name has in common with its twin's.
func withoutSide(name string) (string, side) {
	words, s := tokensOf(name), noSide
	for i, w := range words {
		if found, ok := sides[w]; ok {
			words[i], s = "", found
		} else if l := runTogether(bare(w)); l.side != noSide {
			words[i], s = string(rune('A'+l.word)), l.side
		}
	}
	return strings.Join(words, " "), s
}
