package scene

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/ebitenvat/vat/internal/lists"
)

// LODGroup is nodes that show the same thing, each with all below it, finest first.
type LODGroup []int

// LODPart is a part that stands for another from some level of detail on.
type LODPart struct {
	Part
	Level    int   // from 1
	Replaces int   // into Scene.Parts
	Group    []int // the parts of its group's finest level, none of which is shown with it
}

// lodMark is the end of a name such as Body_LOD1, by which Unity and Unreal find LODs. "Clod2" has none.
var lodMark = regexp.MustCompile(`(?:(?:^|[-_. ])(?i:lod)|LOD)[-_ ]?(\d{1,2})$`)

// groupsByName returns the sibling nodes whose names differ only in their marks. One without a mark is level 0.
func (s *Scene) groupsByName() (groups []LODGroup) {
	type family struct {
		parent int
		stem   string
	}
	levels := map[family]map[int]int{}
	var families []family
	for node, n := range s.Nodes {
		if mark := lodMark.FindStringSubmatchIndex(n.Name); mark != nil {
			f := family{n.Parent, n.Name[:mark[0]]}
			if levels[f] == nil {
				levels[f], families = map[int]int{}, append(families, f)
			}
			level, _ := strconv.Atoi(n.Name[mark[2]:]) // it is two digits at most
			levels[f][level] = node
		}
	}
	for node, n := range s.Nodes {
		if nodes := levels[family{n.Parent, n.Name}]; nodes != nil {
			if _, taken := nodes[0]; !taken {
				nodes[0] = node
			}
		}
	}
	for _, f := range families {
		groups = append(groups, lists.Map(slices.Sorted(maps.Keys(levels[f])), func(level int) int { return levels[f][level] }))
	}
	return groups
}

// groupLevel is one level of one group.
type groupLevel struct{ group, level int }

// groupLevels returns the group and the level of each node that lies in a group of at least two levels with parts.
func (s *Scene) groupLevels() map[int]groupLevel {
	filled := make([]bool, len(s.Nodes))
	for _, p := range s.Parts {
		for node := p.Node; node >= 0 && !filled[node]; node = s.Nodes[node].Parent {
			filled[node] = true
		}
	}
	levels := map[int]groupLevel{}
	for i, group := range slices.Concat(s.LODGroups, s.groupsByName()) {
		taken := map[int]bool{}
		group = slices.DeleteFunc(slices.Clone(group), func(node int) bool {
			_, known := levels[node]
			known, taken[node] = known || taken[node], true
			return known || !filled[node]
		})
		for level, node := range group {
			if len(group) > 1 {
				levels[node] = groupLevel{i, level}
			}
		}
	}
	for node, n := range s.Nodes { // of groups within groups, the outermost counts
		if above, ok := levels[n.Parent]; ok {
			levels[node] = above
		}
	}
	return levels
}

// SeparateLODs moves the parts of all but the finest level of each group from Parts to
// LODParts. Each replaces the part of the same name but for its mark, or else the one in the same place in its level.
func (s *Scene) SeparateLODs() {
	type namesake struct {
		group int
		stem  string
	}
	stem := func(p Part) string { return lodMark.ReplaceAllString(p.Name, "") }
	levels, all := s.groupLevels(), s.Parts
	finest, named := map[int][]int{}, map[namesake]int{}
	s.Parts = nil
	for _, p := range all {
		at, grouped := levels[p.Node]
		if grouped && at.level == 0 {
			finest[at.group], named[namesake{at.group, stem(p)}] = append(finest[at.group], len(s.Parts)), len(s.Parts)
		}
		if at.level == 0 {
			s.Parts = append(s.Parts, p)
		}
	}
	counts := map[groupLevel]int{}
	for _, p := range all {
		at := levels[p.Node]
		if at.level == 0 {
			continue
		}
		own := finest[at.group]
		if len(own) == 0 { // another group has taken its finest level
			s.Parts = append(s.Parts, p)
			continue
		}
		replaces, ok := named[namesake{at.group, stem(p)}]
		if !ok {
			replaces = own[min(counts[at], len(own)-1)]
		}
		counts[at]++
		s.LODParts = append(s.LODParts, LODPart{Part: p, Level: at.level, Replaces: replaces, Group: own})
	}
	slices.SortStableFunc(s.LODParts, func(a, b LODPart) int { return cmp.Compare(a.Level, b.Level) })
}
