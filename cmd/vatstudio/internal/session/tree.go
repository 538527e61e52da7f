package session

import "slices"

// Branch is a joint, or another node, in a Tree.
type Branch struct {
	Name  string
	Depth int
	Leaf  bool
}

// Tree is a hierarchy, row by row. Each row comes before those below it.
type Tree []Branch

// NewTree returns the tree of some of a file's nodes, given the index of each node's parent.
func NewTree(nodes []string, parents []int, chosen []string) (tree Tree) {
	children, kept := map[int][]int{}, map[string]bool{}
	for _, name := range chosen {
		kept[name] = true
	}
	for i, parent := range parents {
		children[parent] = append(children[parent], i)
	}
	var walk func(parent, depth int)
	walk = func(parent, depth int) {
		for _, i := range children[parent] {
			if !kept[nodes[i]] {
				walk(i, depth)
				continue
			}
			at := len(tree)
			tree = append(tree, Branch{Name: nodes[i], Depth: depth})
			walk(i, depth+1)
			tree[at].Leaf = at == len(tree)-1
		}
	}
	walk(-1, 0)
	return tree
}

// Nodes returns the tree of all the nodes of a model that has been read.
func (m *Model) Nodes() Tree { return NewTree(m.Info.Nodes, m.Info.Parents, m.Info.Nodes) }

// Mask tells for each row whether a layer with some joints moves it. One without any moves them all.
func (t Tree) Mask(roots []string) map[string]bool {
	found, within := map[string]bool{}, len(t)
	for _, b := range t {
		if b.Depth <= within {
			if within = len(t); slices.Contains(roots, b.Name) {
				within = b.Depth
			}
		}
		found[b.Name] = within < len(t) || len(roots) == 0
	}
	return found
}
