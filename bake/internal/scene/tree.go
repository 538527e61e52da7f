package scene

import (
	"cmp"
	"slices"

	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/internal/names"
)

// ParentsFirst orders nodes so that each comes after its parent, and otherwise as they are numbered.
// If parents form a cycle, it returns one node of that, and else -1. It does not recurse, since a chain may be long.
func ParentsFirst(parents []int) (order []int, cyclic int) {
	reachedFrom := make([]int, len(parents)) // 1 + a node
	for node := range parents {
		first, n := len(order), node
		for ; n >= 0 && reachedFrom[n] == 0; n = parents[n] {
			reachedFrom[n], order = 1+node, append(order, n)
		}
		if n >= 0 && reachedFrom[n] == 1+node {
			return nil, n
		}
		slices.Reverse(order[first:])
	}
	return order, -1
}

// NameNodes makes the nodes' names unique. Of several with one name, the one of the lowest rank keeps it.
func (s *Scene) NameNodes(rank func(node int) int) {
	order := lists.Count[int](len(s.Nodes))
	ranks := lists.Map(order, rank)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })
	Rename("node", order, func(node *int) *string { return &s.Nodes[*node].Name })
}

// Rename makes the names of some things unique, as [names.Unique] does.
func Rename[T any](kind string, things []T, name func(*T) *string) {
	given := lists.Map(things, func(thing T) string { return *name(&thing) })
	for i, unique := range names.Unique(kind, given) {
		*name(&things[i]) = unique
	}
}

// NodeNames returns the name of each node.
func (s *Scene) NodeNames() []string {
	return lists.Map(s.Nodes, func(n Node) string { return n.Name })
}

// Parents returns the parent of each node.
func (s *Scene) Parents() []int { return lists.Map(s.Nodes, func(n Node) int { return n.Parent }) }

// Joints reports, for each node, whether a skin lists it.
func (s *Scene) Joints() []bool {
	joints := make([]bool, len(s.Nodes))
	for _, skin := range s.Skins {
		for _, node := range skin.Joints {
			joints[node] = true
		}
	}
	return joints
}
