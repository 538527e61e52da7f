package window

import (
	"fmt"
	"image"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
)

// figures are what an estimate and a .vat both tell.
type figures struct {
	mode, precision string
	bones           int
	clips, frames   int
	triangles       []int
	pages           []image.Point
	gpuBytes        int64
	extent          mgl32.Vec3
}

func (w *Window) figuresOf(m *session.Model) (f figures, ok bool) {
	switch {
	case m != nil && m.Estimate != nil:
		e := m.Estimate
		f = figures{mode: e.Mode.String(), precision: e.Precision.String(), bones: e.Bones, clips: len(e.Clips), pages: e.Pages, gpuBytes: e.GPUBytes, extent: e.Extent}
		for _, c := range e.Clips {
			f.frames += c.Frames
		}
		for _, lod := range e.LODs {
			f.triangles = append(f.triangles, lod.Triangles)
		}
	case m != nil && m.Baked() && m == w.viewed && w.viewer.Ready():
		i := &w.viewer.Info
		f = figures{mode: i.Mode, precision: i.Precision, bones: i.Bones, clips: len(i.Clips), pages: i.Pages, gpuBytes: i.GPUBytes, extent: w.viewer.Extent()}
		for _, c := range i.Clips {
			f.frames += c.Frames()
		}
		for _, lod := range i.LODs {
			f.triangles = append(f.triangles, lod.Triangles)
		}
	}
	return f, len(f.pages) > 0
}

func (w *Window) estimate(r ui.Rect, m *session.Model) {
	title, style := "Estimate", plain
	if m != nil && m.Baked() {
		title = "Contents"
	}
	if bar := w.heading(&r, title); m != nil && m.Estimating() {
		w.Label(bar, "updating…", faint)
		style = faint
	} else if m != nil && m.Err != nil {
		style.Color = ui.Red
	}
	f, ok := w.figuresOf(m)
	if !ok {
		w.note(r, "The size of a bake shows here before it is made.")
		return
	}
	storage := f.mode + ", " + f.precision
	if f.bones > 0 {
		storage += ", " + session.Count(f.bones, "bone")
	}
	pages := fmt.Sprintf("%d×%d", f.pages[0].X, f.pages[0].Y)
	if len(f.pages) > 1 {
		pages = "up to " + pages
	}
	r = ui.Pad(r, margin, ui.Gap/2)
	for _, line := range [][2]string{
		{"Size", fmt.Sprintf("%.3g m tall, %.3g × %.3g", f.extent.Y(), f.extent.X(), f.extent.Z())},
		{"Storage", storage},
		{"Frames", fmt.Sprint(f.frames, " in ", session.Count(f.clips, "clip"))},
		{"Triangles", strings.ReplaceAll(strings.Trim(fmt.Sprint(f.triangles), "[]"), " ", ", ")},
		{"Pages", fmt.Sprintf("%d (%s)", len(f.pages), pages)},
		{"GPU memory", session.Bytes(f.gpuBytes)},
	} {
		row := ui.Top(&r, ui.LineHeight)
		w.Describe("estimate/"+line[0], row, line[1])
		w.Label(ui.Left(&row, 96), line[0], faint)
		w.Label(row, line[1], style)
	}
}

// bakeButton cuts what it needs off the bottom of a panel.
func (w *Window) bakeButton(panel *ui.Rect) {
	const height, mostLines = 36, 5
	s := w.session
	cut := func(height int) ui.Rect { return ui.Bottom(panel, height+2*margin).Inset(margin) }
	if stage, done, ok := s.Progress(); ok {
		r := cut(height)
		if w.Button(ui.Pad(ui.Right(&r, 72), 0, 4), ui.Button{ID: "bake/cancel", Text: "Cancel"}) {
			s.Cancel()
		}
		ui.Right(&r, ui.Gap)
		w.Bar(ui.Pad(ui.Bottom(&r, 14), 0, 4), done, ui.Bright)
		w.Label(ui.Right(&r, 38), fmt.Sprintf("%.0f%%", 100*done), faintRight)
		w.Label(r, stage, plain)
		return
	}
	err := s.CanBake()
	if err == nil {
		if w.Button(cut(height), ui.Button{ID: "bake", Text: "Bake", Primary: true, Tip: "Bake every model of the recipe (Ctrl+B)"}) {
			s.Bake()
		}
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
