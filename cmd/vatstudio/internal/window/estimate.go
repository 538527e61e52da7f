package window

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/internal/lists"
)

func (w *Window) estimate(r ui.Rect, m *session.Model) {
	title, style := "Estimate", plain
	if m = cmp.Or(m, &session.Model{}); m.Baked() {
		title = "Contents"
	}
	e, bar := m.Estimate, w.heading(&r, title)
	switch {
	case len(e.Pages) == 0:
		w.note(r, "The size of a bake shows here before it is made.")
		return
	case m.Baked():
		e.Extent = w.viewer.Extent()
	case m.Estimating():
		w.Label(bar, "updating…", faint)
		style = faint
	case m.Err != nil:
		style.Color = ui.Red
	}
	storage, pages, frames := fmt.Sprint(e.Mode, ", ", e.Precision), fmt.Sprintf("%d×%d", e.Pages[0].X, e.Pages[0].Y), 0
	if e.Bones > 0 {
		storage += ", " + session.Count(e.Bones, "bone")
	}
	if len(e.Pages) > 1 {
		pages = "up to " + pages
	}
	for _, c := range e.Clips {
		frames += c.Frames
	}
	r = ui.Pad(r, margin, ui.Gap/2)
	for _, line := range [][2]string{
		{"Size", fmt.Sprintf("%.3g m tall, %.3g m wide", e.Extent.Y(), e.Extent.X())},
		{"Storage", storage},
		{"Frames", fmt.Sprint(frames, " in ", session.Count(len(e.Clips), "clip"))},
		{"Triangles", strings.Join(lists.Map(e.LODs, func(l bake.LODReport) string { return strconv.Itoa(l.Triangles) }), ", ")},
		{"Pages", fmt.Sprintf("%d (%s)", len(e.Pages), pages)},
		{"GPU memory", session.Bytes(e.GPUBytes)},
	} {
		row := ui.Top(&r, ui.LineHeight)
		w.Label(ui.Left(&row, 96), line[0], faint)
		w.Readout("estimate/"+line[0], row, line[1], style)
	}
}

// bakeButton cuts what it needs off the bottom of a panel.
func (w *Window) bakeButton(panel *ui.Rect) {
	const height, mostLines = 36, 5
	s := w.session
	cut := func(height int) ui.Rect { return ui.Bottom(panel, height+2*margin).Inset(margin) }
	if p := s.Progress(); p != nil {
		r := cut(height)
		w.Button(ui.Pad(ui.Right(&r, 72), 0, 4), ui.Button{ID: "bake/cancel", Text: "Cancel", Do: s.Cancel})
		ui.Right(&r, ui.Gap)
		w.Bar(ui.Pad(ui.Bottom(&r, 14), 0, 4), p.Done, ui.Bright)
		w.Label(ui.Right(&r, 38), fmt.Sprintf("%.0f%%", 100*p.Done), faintRight)
		w.Label(r, p.Stage, plain)
		return
	}
	err := s.CanBake()
	if err == nil {
		w.Button(cut(height), ui.Button{ID: "bake", Text: "Bake", Primary: true, Tip: "Bake every model of the recipe (Ctrl+B)", Do: s.Bake})
		return
	}
	// The cause and the first remedy. The log has the others.
	clauses := strings.SplitN(err.Error(), "; ", 3)
	reason := "Cannot bake: " + strings.Join(clauses[:min(len(clauses), 2)], "; ")
	lines := min(len(w.Wrap(reason, panel.Dx()-2*margin-2*ui.Gap)), mostLines)
	r := cut(lines*ui.LineHeight + height - ui.LineHeight)
	w.Button(r, ui.Button{ID: "bake", Disabled: true})
	w.Describe("bake/reason", r, reason)
	text := ui.Center(r, r.Dx()-2*ui.Gap, lines*ui.LineHeight)
	w.Paragraph(&text, reason, ui.Style{Color: ui.Amber, Align: ui.Middle})
	w.Tip(r, err.Error())
}
