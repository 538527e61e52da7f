package window

import (
	"fmt"
	"image"
	"image/color"
	"path/filepath"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/viewer"
)

var resetView = ui.Button{Text: "Reset view", Tip: "Drag to orbit, with the right button to pan. The wheel zooms."}

func (w *Window) preview(r ui.Rect) {
	w.Fill(r, ui.Panel)
	if !w.viewer.Ready() {
		w.heading(&r, "Preview")
		w.emptyPreview(r)
		return
	}
	w.transport(ui.Bottom(&r, transportHeight))
	w.inspector(ui.Right(&r, min(max(r.Dx()*32/100, 200), 280)))
	w.Fill(ui.Right(&r, 1), ui.Backdrop)
	bar := w.heading(&r, "")
	w.tabs("preview", &bar, &w.previewTab, "Preview", "Pages")
	showPages := w.previewTab == 1
	bar = ui.Pad(bar, 4, 4)
	w.Clipped(r, func() {
		if showPages {
			w.page(r)
		} else {
			w.character(r)
		}
		w.status(r)
	})
	if showPages {
		w.pageControls(bar)
	} else if w.Button(ui.Right(&bar, 84), resetView) {
		w.viewer.Orbit = viewer.Orbit{}
	}
}

func (w *Window) emptyPreview(r ui.Rect) {
	w.Fill(r, ui.Sunken)
	title, text := "Drop a model here", "A glTF or FBX model, a recipe or a .vat"
	m := w.shown
	switch {
	case w.session.Opening():
		title, text = "Opening…", ""
	case m != nil && m.Busy():
		title, text = "Baking the preview…", ""
	case m != nil && m.Err != nil:
		title, text = "No preview", m.Err.Error()
	case m != nil:
		title, text = "No preview", "The log says why."
	}
	var recent []string
	if m == nil && !w.session.Opening() {
		recent = w.session.Recent()
	}
	box := ui.Center(r, min(r.Dx()-2*margin, 480), min(120+len(recent)*ui.RowHeight, r.Dy()))
	w.Label(ui.Top(&box, 26), title, ui.Style{Bold: true, Align: ui.Middle})
	w.Paragraph(&box, text, ui.Style{Color: ui.Faint, Align: ui.Middle})
	if m == nil && !w.session.Opening() && w.Button(ui.Center(ui.Top(&box, 60), 100, 28), ui.Button{ID: "preview/open", Text: "Open…", Primary: true}) {
		w.open()
	}
	for _, path := range recent[:min(len(recent), box.Dy()/ui.RowHeight)] {
		row, name := ui.Top(&box, ui.RowHeight), filepath.Base(path)
		if w.Row("recent/"+name, row, false) {
			w.session.Open(path)
		}
		row = ui.Pad(row, margin, 0)
		w.Label(ui.Left(&row, w.Width(name, plain)+ui.Gap), name, plain)
		w.Label(row, filepath.Dir(path), faintRight)
	}
}

// status says when the picture is behind the settings.
func (w *Window) status(r ui.Rect) {
	text, ink := "", ui.Ink
	switch m := w.shown; {
	case m.Busy():
		text = "Updating…"
	case m.Err != nil:
		text, ink = "Out of date: see the log", ui.Amber
	case w.viewer.Outdated():
		text, ink = "Out of date: the graph has a problem", ui.Amber
	case m != w.viewed:
		text = "Not exported"
	}
	w.Describe("preview/status", r, text)
	w.badge(r.Min.Add(image.Pt(ui.Gap, ui.Gap)), text, ink)
}

// badge shows text that is legible over a picture.
func (w *Window) badge(corner image.Point, text string, ink color.RGBA) {
	if text == "" {
		return
	}
	r := ui.Rect{Min: corner, Max: corner.Add(image.Pt(w.Width(text, plain)+10, 20))}
	w.Round(r, 3, color.RGBA{0x0e, 0x10, 0x13, 0xb4})
	w.Label(r, text, ui.Style{Color: ink, Align: ui.Middle})
}

func (w *Window) wheel(r ui.Rect) float64 {
	if w.Hovered(r) {
		return w.Input().Wheel
	}
	return 0
}

func (w *Window) character(r ui.Rect) {
	v, in := w.viewer, w.Input()
	if drag := w.Drag("preview/picture", r); in.Secondary || in.Shift {
		v.Orbit.Pan(drag, r.Dy())
	} else {
		v.Orbit.Turn(drag)
	}
	v.Orbit.Zoom(w.wheel(r))
	// The Animator's picture is too small for sockets.
	v.ShowSockets = !w.hideSockets && w.workspace == modelWorkspace
	picture, version, err := v.Picture(w.DeviceSize(r), in.Now)
	w.session.Report(err)
	w.Picture(r, picture, version)
	for _, name := range v.Info.Sockets {
		if at, ok := v.Socket(name, r); ok && v.ShowSockets {
			w.badge(at.Add(image.Pt(8, 6)), name, ui.Ink)
		}
	}
	corner := ui.Pad(r, ui.Gap, 4)
	w.Label(ui.Bottom(&corner, ui.LineHeight), fmt.Sprintf("Grid %.3g m", v.GridStep()), faint)
}

func (w *Window) page(r ui.Rect) {
	v := w.viewer
	v.MovePage(r, w.Input().Cursor, w.Drag("preview/page", r), w.wheel(r))
	picture, version := v.PagePicture(w.DeviceSize(r))
	w.Picture(r, picture, version)
	if rows, ok := v.FrameRows(r); ok {
		rows = rows.Inset(-2)
		for _, side := range []func(*ui.Rect, int) ui.Rect{ui.Top, ui.Bottom, ui.Left, ui.Right} {
			w.Fill(side(&rows, 2), ui.Ink)
		}
	}
	if w.Hovered(r) {
		w.badge(image.Pt(r.Min.X+ui.Gap, r.Max.Y-28), v.DescribeTexel(r, w.Input().Cursor), ui.Ink)
	}
}

func (w *Window) pageControls(bar ui.Rect) {
	v := w.viewer
	name := func(i int) string {
		return fmt.Sprintf("%d of %d: %d×%d", i+1, len(v.Info.Pages), v.Info.Pages[i].X, v.Info.Pages[i].Y)
	}
	w.Choice("pages/page", ui.Right(&bar, min(164, bar.Dx()-70)), name(v.Page.Index), func() (names []string) {
		for i := range v.Info.Pages {
			names = append(names, name(i))
		}
		return names
	}, func(i int) { v.Page = viewer.Page{Index: i, Alpha: v.Page.Alpha} })
	alpha := ui.Right(&bar, 70)
	w.Tip(alpha, "Shows each texel's fourth byte, and not its first three.")
	if w.Check("pages/alpha", alpha, "Alpha", v.Page.Alpha) {
		v.Page.Alpha = !v.Page.Alpha
	}
}
