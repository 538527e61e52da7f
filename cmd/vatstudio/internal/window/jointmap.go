package window

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/lists"
	"github.com/ebitenvat/vat/recipe"
)

// jointMap shows which joint of an animation file moves each of the model's, and lets that be corrected.
func (w *Window) jointMap(bar, r ui.Rect, m *session.Model) {
	w.mappedFile = min(w.mappedFile, len(m.Retargets)-1)
	file := &m.Retargets[w.mappedFile]
	w.jointMapHeading(bar, m, file)
	titles := ui.Top(&r, 24)
	ui.Right(&titles, margin)
	for i, cell := range jointColumns(titles) {
		w.Label(cell, []string{"Joint", "Follows", "Matched"}[i], faint)
	}
	joints := lists.Map(file.Joints, func(j bake.JointMatch) string { return j.Joint })
	// A model whose import has failed has only a list.
	tree := lists.Map(joints, func(name string) session.Branch { return session.Branch{Name: name, Leaf: true} })
	if m.Info != nil {
		tree = w.unfolded(session.NewTree(m.Info.Nodes, m.Info.Parents, joints))
	}
	nodes := session.NewTree(file.Nodes, file.Parents, file.Nodes)
	w.List("joints", r, len(tree), ui.RowHeight, func(i int, row ui.Rect) {
		cells := jointColumns(row)
		w.branch(&cells[0], tree[i])
		w.jointRow(cells, m, file, file.Joints[slices.Index(joints, tree[i].Name)], nodes)
	})
}

func jointColumns(r ui.Rect) [3]ui.Rect {
	ui.Left(&r, margin)
	return [3]ui.Rect{ui.Left(&r, r.Dx()*35/100), ui.Pad(ui.Left(&r, r.Dx()*2/5), 0, 2), ui.Pad(r, ui.Gap, 0)}
}

func (w *Window) jointMapHeading(bar ui.Rect, m *session.Model, file *bake.Retarget) {
	reset := func() { w.session.Edit(m, func(r *recipe.Model) { r.JointMap = nil }) }
	w.barButtons(&bar, ui.Button{ID: "joints/reset", Text: "Reset", Tip: "Drop every pair that you chose", Disabled: len(m.Settings.JointMap) == 0, Do: reset})
	var files []ui.Command
	for i, f := range m.Retargets {
		files = append(files, ui.Command{Text: filepath.Base(f.File), Do: func() { w.mappedFile = i }})
	}
	w.Pick("joints/file", ui.Pad(ui.Right(&bar, min(220, bar.Dx()/2)), 4, 4), files[w.mappedFile].Text, files...)
	matched := lists.Filter(file.Joints, func(j bake.JointMatch) bool { return j.From != "" })
	w.Readout("joints/matched", ui.Pad(bar, ui.Gap, 0), fmt.Sprintf("%d of %d matched", len(matched), len(file.Joints)), faintRight)
}

func (w *Window) jointRow(cells [3]ui.Rect, m *session.Model, file *bake.Retarget, j bake.JointMatch, nodes session.Tree) {
	const none = "(none)"
	w.Name(cells[0], j.Joint, plain)
	// Pairs for the nodes of other files stay.
	own := func(p recipe.JointPair) bool {
		return p.Joint == j.Joint && (p.From == "" || slices.Contains(file.Nodes, p.From))
	}
	set := func(pairs []recipe.JointPair) {
		w.session.Edit(m, func(r *recipe.Model) { r.JointMap = append(slices.DeleteFunc(r.JointMap, own), pairs...) })
	}
	follow := func(from string) { set([]recipe.JointPair{{Joint: j.Joint, From: from}}) }
	w.Pick("joints/"+j.Joint, cells[1], cmp.Or(j.From, none), slices.Concat(option("(automatic)", nil, set), option(none, "", follow), treeMenu(nodes, follow))...)
	text, style := "by "+string(j.By), faint
	switch {
	case slices.ContainsFunc(m.Settings.JointMap, own):
		text, style.Color = "by you", ui.Bright
	case j.From == "":
		text = "follows its parent"
	}
	if degrees := math.Round(j.Turn * 180 / math.Pi); degrees != 0 {
		text += fmt.Sprintf(", turned %g°", degrees)
	}
	if j.Doubt != "" {
		text, style.Color = text+": "+j.Doubt, ui.Amber
	}
	w.Readout("joints/"+j.Joint+"/matched", cells[2], text, style)
}
