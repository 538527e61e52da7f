package document

import "slices"

// PatchKey makes the fewest edits that change a table's value from before to
// after, either of which may be nil. The text may spell before in its own way:
// in short forms, or with defaults written out.
func (e *Editor) PatchKey(table Path, key string, before, after *Node) {
	switch p := e.Find(table, key); {
	case e.err != nil || Equal(before, after) || p == nil && after == nil:
	case p == nil:
		e.Add(table, key, after)
	case after == nil:
		e.Delete(p)
	case !e.patch(p, before, after):
		e.replace(table, key, after)
	}
}

// replace adds before it deletes, since a table without a header goes with its last key.
func (e *Editor) replace(table Path, key string, value *Node) {
	const aside = "replaced value"
	e.rename(e.Find(table, key), aside)
	e.Add(table, key, value)
	e.Delete(e.Find(table, aside))
}

// patch reports false if it cannot change the node where it stands.
func (e *Editor) patch(p Path, before, after *Node) bool {
	if before == nil {
		before = &Node{Kind: after.Kind}
	}
	switch n := e.Node(p); {
	case e.err != nil:
	case n.Kind == Table && before.Kind == Table && after.Kind == Table:
		return e.patchTable(p, before, after)
	case n.Kind == Array && after.Kind == Array && len(n.Children) == len(before.Children) && (n.style == inline || len(after.Children) > 0):
		e.patchArray(p, before.Children, after.Children)
	case n.style == inline:
		e.splice(n.value.start, n.value.end, formatInline(after))
		e.reparse()
	default:
		return false
	}
	return true
}

// patchTable reports false if the keys of an ordered table end up in another order.
func (e *Editor) patchTable(p Path, before, after *Node) bool {
	if after.Ordered {
		before = e.renameKeys(p, before, after)
	}
	// Adding comes first, as in replace.
	for _, child := range after.Children {
		e.PatchKey(p, child.Key, before.Get(child.Key), child)
	}
	for _, child := range before.Children {
		if after.Get(child.Key) == nil {
			e.PatchKey(p, child.Key, child, nil)
		}
	}
	return !after.Ordered || e.err != nil || slices.Equal(e.Node(p).keys(), after.keys())
}

// renameKeys treats a new key in the place of a removed one as a rename, so that the entry
// keeps its place and its comments. It returns before with the new names.
func (e *Editor) renameKeys(p Path, before, after *Node) *Node {
	renamed, next := &Node{Kind: Table}, 0
	for _, old := range before.Children {
		key := old.Key
		if kept := after.Get(key); kept != nil {
			next = slices.Index(after.Children, kept) + 1
		} else if n, at := after.Child(next), e.Find(p, key); n != nil && at != nil && before.Get(n.Key) == nil && renamed.Get(n.Key) == nil {
			key, next = n.Key, next+1
			e.rename(at, key)
		}
		copied := *old
		renamed.Add(key, &copied)
	}
	return renamed
}

// patchArray pairs the items that are most alike, keeping their order. It works
// from the end, so that the indices of those still to come hold.
func (e *Editor) patchArray(p Path, before, after []*Node) {
	// score[i][j] is the best for the first i items before and the first j after.
	score := make([][]int, len(before)+1)
	for i := range score {
		score[i] = make([]int, len(after)+1)
		for j := 1; i > 0 && j <= len(after); j++ {
			score[i][j] = max(score[i-1][j], score[i][j-1], score[i-1][j-1]+likeness(before[i-1], after[j-1]))
		}
	}
	for i, j := len(before), len(after); i+j > 0; {
		switch {
		case j > 0 && score[i][j] == score[i][j-1]:
			j--
			e.Insert(p, i, after[j])
		case score[i][j] == score[i-1][j]:
			i--
			e.Delete(p.Child(i))
		default:
			i, j = i-1, j-1
			if !Equal(before[i], after[j]) {
				e.patch(p.Child(i), before[i], after[j])
			}
		}
	}
}

func likeness(a, b *Node) int {
	if Equal(a, b) {
		return 64
	}
	same := slices.DeleteFunc(slices.Clone(a.Children), func(n *Node) bool { return !Equal(n, b.Get(n.Key)) })
	return 1 + 2*len(same)
}
