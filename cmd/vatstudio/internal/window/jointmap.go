package window

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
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
	w.List("joints", r, len(file.Joints), ui.RowHeight, func(i int, row ui.Rect) { w.jointRow(jointColumns(row), m, file, file.Joints[i]) })
}

func jointColumns(r ui.Rect) [3]ui.Rect {
	ui.Left(&r, margin)
	return [3]ui.Rect{ui.Left(&r, r.Dx()/4), ui.Pad(ui.Left(&r, r.Dx()*2/5), 0, 2), ui.Pad(r, ui.Gap, 0)}
}

func (w *Window) jointMapHeading(bar ui.Rect, m *session.Model, file *bake.Retarget) {
	if _, clicked := w.barButton(&bar, ui.Button{
		ID: "joints/reset", Text: "Reset", Tip: "Drop every correction", Disabled: len(m.Settings.JointMap) == 0,
	}); clicked {
		w.session.Edit(m, func(r *recipe.Model) { r.JointMap = nil })
	}
	var files []string
	for _, f := range m.Retargets {
		files = append(files, filepath.Base(f.File))
	}
	w.Choice("joints/file", ui.Pad(ui.Right(&bar, min(220, bar.Dx()/2)), 4, 4), files[w.mappedFile], fixed(files), func(i int) { w.mappedFile = i })
	matched := 0
	for _, j := range file.Joints {
		if j.From != "" {
			matched++
		}
	}
	text := fmt.Sprintf("%d of %d matched", matched, len(file.Joints))
	w.Describe("joints/matched", bar, text)
	w.Label(bar, text, faint)
}

func (w *Window) jointRow(cells [3]ui.Rect, m *session.Model, file *bake.Retarget, j bake.JointMatch) {
	const automatic, none = "(automatic)", "(none)"
	w.Label(cells[0], j.Joint, plain)
	w.Choice("joints/"+j.Joint, cells[1], cmp.Or(j.From, none), func() []string { return append([]string{automatic, none}, file.Nodes...) }, func(i int) {
		w.session.Edit(m, func(r *recipe.Model) {
			if i == 0 {
				session.UnmapJoint(r, file, j.Joint)
			} else {
				session.MapJoint(r, file, j.Joint, append([]string{""}, file.Nodes...)[i-1])
			}
		})
	})
	text, style := "by "+string(j.By), faint
	switch {
	case session.IsMapped(&m.Settings, file, j.Joint):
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
	w.Describe("joints/"+j.Joint+"/matched", cells[2], text)
	w.Label(cells[2], text, style)
}
