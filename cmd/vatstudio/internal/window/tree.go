package window

import (
	"slices"

	"github.com/ebitenvat/vat/body"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/lists"
)

// treeRow is the height of a row in a tree of joints.
const treeRow = 22

// unfolded returns the rows of a tree that are not below a folded joint.
func (w *Window) unfolded(tree session.Tree) (rows session.Tree) {
	for _, b := range tree {
		if n := len(rows); n == 0 || !w.folded[rows[n-1].Name] || b.Depth <= rows[n-1].Depth {
			rows = append(rows, b)
		}
	}
	return rows
}

// branch cuts the indent, and the arrow that folds a joint, off the left of its row.
// The joint under the cursor is marked on the model.
func (w *Window) branch(row *ui.Rect, b session.Branch) {
	if w.Hovered(*row) {
		w.pointed = b.Name
	}
	w.Indent(row, b.Depth)
	icon := map[bool]*ui.Icon{false: ui.Chevron, true: ui.Folded}[w.folded[b.Name]]
	if arrow := ui.Left(row, 16); !b.Leaf {
		w.Button(arrow, ui.Button{ID: "fold/" + b.Name, Icon: icon, Flat: true, Do: func() { w.folded[b.Name] = !w.folded[b.Name] }})
	}
}

// treeMenu offers each row of a tree.
func treeMenu(tree session.Tree, choose func(name string)) []ui.Command {
	return lists.Map(tree, func(b session.Branch) ui.Command {
		return ui.Command{Text: b.Name, Depth: b.Depth, Do: func() { choose(b.Name) }}
	})
}

// joints lists the skeleton.
func (w *Window) joints(r ui.Rect) {
	s, tree := &w.viewer.Skeleton, w.listedJoints()
	w.List("skeleton", r, len(tree), treeRow, func(i int, r ui.Rect) {
		name := tree[i].Name
		if w.Row("skeleton/"+name, r, name == w.joint) {
			w.joint, w.settingsTab = name, "Body"
		}
		w.Tip(r, "A blue dot marks a joint that has a hit capsule, and a pink dot one that swings.")
		r = ui.Pad(r, 6, 0)
		w.branch(&r, tree[i])
		if len(w.viewed.Capsules(name, s.Capsules[name])) > 0 {
			w.Icon(ui.Right(&r, 10).Inset(1), ui.Disc, capsuleInk)
		}
		if slices.ContainsFunc(s.Joints, func(j body.Joint) bool { return j.Name == name && j.Spring }) {
			w.Icon(ui.Right(&r, 10).Inset(1), ui.Disc, springInk)
		}
		w.Name(r, name, plain)
	})
}

// listedJoints returns the rows of the list of joints.
func (w *Window) listedJoints() session.Tree {
	return lists.Filter(w.unfolded(w.viewed.Graph().Joints), func(b session.Branch) bool { return w.found(b.Name) })
}
