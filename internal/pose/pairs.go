package pose

import (
	"regexp"
	"slices"
	"strings"
)

// sides holds the marks of left and right in a lowercase name.
var sides = [...][2]string{{"left", "right"}, {"l", "r"}, {"左", "右"}}

// serial is the number that Sketchfab appends to every joint, which differs within a pair.
var serial = regexp.MustCompile(`[_. ]\d+$`)

// pairNames calls pair with each two names that differ only in one mark of their side.
// The names are those of some indices.
func pairNames(indices []int, name func(int) string, pair func(left, right int)) {
	const longest = 200 // no scheme has longer names, and each letter may cost a look-up
	for _, plain := range [...]func(string) string{
		strings.ToLower, func(s string) string { return serial.ReplaceAllString(strings.ToLower(s), "") },
	} {
		byName := map[string][]int{}
		for _, i := range indices {
			byName[plain(name(i))] = append(byName[plain(name(i))], i)
		}
		for _, left := range indices {
			s := plain(name(left))
			n := slices.Index(byName[s], left) // of several with one name, the first goes with the first
			for at := range min(len(s), longest) {
				for _, side := range sides {
					if rest, ok := strings.CutPrefix(s[at:], side[0]); ok {
						if rights := byName[s[:at]+side[1]+rest]; n < len(rights) {
							pair(left, rights[n])
						}
					}
				}
			}
		}
	}
}

// unpaired marks a joint on one side that has no counterpart on the other.
const unpaired = -1

// pairJoints returns the counterpart of each joint, which is itself for one in the
// middle. The parents of a pair are a pair too. Joints are paired by their names,
// and then by whether they are opposite, if that is not nil.
func pairJoints(joints []Joint, opposite func(a, b int) bool) []int {
	pairs := slices.Repeat([]int{unpaired}, len(joints))
	children := childrenOf(joints)
	var match func(a, b int)
	match = func(a, b int) {
		ours, theirs := children[1+a], children[1+b]
		all := ours
		if a != b {
			all = slices.Concat(ours, theirs)
		}
		free := func(i, k int) bool {
			return i != k && pairs[i] == unpaired && pairs[k] == unpaired && (a == b || joints[i].Parent != joints[k].Parent)
		}
		link := func(i, k int) {
			if free(i, k) {
				pairs[i], pairs[k] = k, i
			}
		}
		pairNames(all, func(i int) string { return joints[i].Name }, link)
		for _, i := range ours {
			for _, k := range theirs {
				if free(i, k) && (len(ours)+len(theirs) == 2 || opposite != nil && opposite(i, k)) {
					link(i, k)
				}
			}
		}
		for _, i := range ours {
			if a == b && pairs[i] == unpaired {
				pairs[i] = i
			}
			if k := pairs[i]; k != unpaired && (a != b || i <= k) {
				match(i, k)
			}
		}
	}
	match(-1, -1)
	return pairs
}

// childrenOf lists the roots, and then the children of each joint.
func childrenOf(joints []Joint) [][]int {
	children := make([][]int, 1+len(joints))
	for i := range joints {
		children[1+joints[i].Parent] = append(children[1+joints[i].Parent], i)
	}
	return children
}
