package retarget

import (
	"slices"
	"strings"
)

// Mirror returns each node's partner on the other side of the body, or the node itself
// if it has none. A humanoid's limbs are paired by their roles, and all else by name.
func (r *Rig) Mirror() []int {
	partners := slices.Clone(r.twins())
	h := findHumanoid(r, r.labels)
	if h == nil {
		return partners
	}
	for i, l := range h.limbs[leftSide] {
		for j, left := range l {
			if right := h.limbs[rightSide][i][j]; left >= 0 && right >= 0 {
				a, b := partners[left], partners[right]
				partners[a], partners[b] = a, b
				partners[left], partners[right] = right, left
			}
		}
	}
	return partners
}

// twinsByName pairs the nodes whose names differ only in their side, or also in the number that Sketchfab appends.
func twinsByName(names []string) []int {
	twins := make([]int, len(names))
	for node := range twins {
		twins[node] = node
	}
	for _, numbered := range []bool{true, false} {
		groups := map[string][2][]int{}
		for node, name := range names {
			if !numbered {
				name = appended.ReplaceAllString(name, "")
			}
			if key, s := withoutSide(name); s != noSide && twins[node] == node {
				group := groups[key]
				group[s] = append(group[s], node)
				groups[key] = group
			}
		}
		for _, group := range groups {
			if left, right := group[leftSide], group[rightSide]; len(left) == len(right) {
				for i := range left {
					twins[left[i]], twins[right[i]] = right[i], left[i]
				}
			}
		}
	}
	return twins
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
