package window

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/viewer"
)

func (w *Window) resetView() ui.Button {
	const tip = "Drag to orbit, with the right button to pan. The wheel zooms."
	return ui.Button{Text: "Reset view", Tip: tip, Do: func() { w.viewer.Orbit = viewer.Orbit{} }}
}

func (w *Window) preview(r ui.Rect) {
	if !w.viewer.Ready() {
		w.heading(&r, "Preview")
		w.emptyPreview(r)
		return
	}
	w.transport(ui.Bottom(&r, transportHeight))
	if w.settingsTab != "Body" {
		w.inspector(w.panel(&r, ui.Right, min(max(r.Dx()*32/100, 200), 280)))
	}
	bar := w.heading(&r, "")
	if w.tabs(&bar, &w.previewTab, "Preview", "Pages") == "Pages" {
		w.Clipped(r, func() { w.page(r) })
		w.pageControls(ui.Pad(bar, 4, 4))
		return
	}
	w.barButtons(&bar, w.resetView())
	w.character(r, func(m marks) {
		m.body()
		// Many a socket lies on a joint, and would be in the way.
		for i := 0; i < len(w.viewer.Info.Sockets) && w.showSockets && w.settingsTab != "Body"; i++ {
			m.socket(w.viewer.Info.Sockets[i])
		}
	})
}

func (w *Window) emptyPreview(r ui.Rect) {
	w.Fill(r, ui.Sunken)
	title, text := "Drop a model here", "A glTF or FBX model, a recipe or a .vat"
	m := w.awaited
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
		recent = w.session.Recent
	}
	box := ui.Center(r, min(r.Dx()-2*margin, 480), min(120+len(recent)*ui.RowHeight, r.Dy()))
	w.Label(ui.Top(&box, 26), title, ui.Style{Bold: true, Align: ui.Middle})
	w.Paragraph(&box, text, ui.Style{Color: ui.Faint, Align: ui.Middle})
	if m == nil && !w.session.Opening() {
		w.Button(ui.Center(ui.Top(&box, 60), 100, 28), ui.Button{ID: "preview/open", Text: "Open…", Primary: true, Do: w.open})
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
	switch row, playing := w.playingRow(); {
	case w.awaited.Busy():
		text = "Updating…"
	case w.awaited.Err != nil:
		text, ink = "Out of date: see the log", ui.Amber
	case w.viewer.Outdated():
		text, ink = "Out of date: the graph has a problem", ui.Amber
	case playing && row.Skip:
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

// character shows the model on the ground, and then what mark draws over it.
func (w *Window) character(r ui.Rect, mark func(marks)) {
	v, in := w.viewer, w.Input()
	if drag := w.Drag("preview/picture", r); in.Secondary || in.Shift {
		v.Pan(drag, r)
	} else {
		v.Orbit.Turn(drag)
	}
	v.Orbit.Zoom(w.Wheel(r))
	picture, version, err := v.Picture(w.DeviceSize(r), in.Now)
	w.session.Report(err)
	w.pointed = cmp.Or(w.PointedOption(), w.pointed)
	w.Fill(r, viewer.Backdrop)
	w.Clipped(r, func() {
		m := marks{w, v.Lens(r), w.Touch("preview/picture", r)}
		grid := v.Ground(func(from, to mgl32.Vec3) { m.line(from, to, 1, groundInk) })
		w.Picture(r, picture, version)
		mark(m)
		w.status(r)
		w.Label(ui.Pad(ui.Bottom(&r, 26), ui.Gap, 0), fmt.Sprintf("Grid %.3g m", grid), faint)
	})
	w.pointed = ""
}

func (w *Window) page(r ui.Rect) {
	v := w.viewer
	v.MovePage(r, w.Input().Cursor, w.Drag("preview/page", r), w.Wheel(r))
	picture, version := v.PagePicture(w.DeviceSize(r))
	w.Picture(r, picture, version)
	w.status(r)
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
	var pages []ui.Command
	for i, size := range v.Info.Pages {
		text := fmt.Sprintf("%d of %d: %d×%d", i+1, len(v.Info.Pages), size.X, size.Y)
		pages = append(pages, ui.Command{Text: text, Do: func() { v.Page = viewer.Page{Index: i, Alpha: v.Page.Alpha} }})
	}
	c := w.cell("pages", bar)
	c.cut(ui.Right, "page", min(164, bar.Dx()-70)).pick(pages[v.Page.Index].Text, pages...)
	c.cut(ui.Right, "alpha", 66).tip("Shows each texel's fourth byte, and not its first three.").check("Alpha", &v.Page.Alpha)
}
