package window

import (
	"fmt"
	"image"
	"image/color"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/viewer"
)

// followSelection gives the viewer the selected model's latest asset.
func (w *Window) followSelection() {
	m, v := w.session.Selected(), w.viewer
	if m != w.viewed && w.browser == nil {
		// What is being typed belongs to the model that was shown.
		w.Commit()
	}
	switch {
	case m == nil && w.viewed != nil:
		w.session.Report(v.Show(nil, false))
	case m != nil && (m != w.viewed || m.Preview != v.Asset()):
		w.session.Report(v.Show(m.Preview, m == w.viewed))
	}
	w.viewed = m
	if w.wantedClip != "" && (m == nil || v.PlayClip(w.wantedClip) || !m.Busy()) {
		w.wantedClip = ""
	}
}

// play previews a clip, as soon as it has been baked, and scrolls to its action.
func (w *Window) play(m *session.Model, clip string) {
	w.session.Select(m)
	w.wantedClip, w.wantedRow = clip, rowName{m, clip}
}

func (w *Window) playsClip(m *session.Model, clip string) bool {
	return m == w.viewed && !w.viewer.Running() && w.viewer.Animator.Current() == clip
}

func (w *Window) preview(r ui.Rect) {
	w.Fill(r, ui.Panel)
	if !w.viewer.Ready() {
		w.heading(&r, "Preview")
		w.emptyPreview(r)
		return
	}
	w.transport(ui.Bottom(&r, 38))
	w.inspector(ui.Right(&r, min(max(r.Dx()*30/100, 180), 280)))
	w.Fill(ui.Right(&r, 1), ui.Backdrop)
	bar := w.heading(&r, "")
	w.tabs("preview", &bar, "Preview", "Pages", &w.showPages)
	bar = ui.Pad(bar, 4, 4)
	w.Clipped(r, func() {
		if w.showPages {
			w.page(r)
		} else {
			w.character(r)
		}
		w.status(r)
	})
	if w.showPages {
		w.pageControls(bar)
	} else if w.Button(ui.Right(&bar, 84), ui.Button{Text: "Reset view", Tip: "Drag to orbit, with the right button to pan. The wheel zooms."}) {
		w.viewer.Orbit = viewer.Orbit{}
	}
}

func (w *Window) emptyPreview(r ui.Rect) {
	w.Fill(r, ui.Sunken)
	title, text := "Drop a model here", "A glTF or FBX model, a recipe or a .vat"
	m := w.viewed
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
	box := ui.Center(r, min(r.Dx()-2*margin, 480), 120)
	w.Label(ui.Top(&box, 26), title, ui.Style{Bold: true, Align: ui.Middle})
	w.Paragraph(&box, text, ui.Style{Color: ui.Faint, Align: ui.Middle})
	if m == nil && !w.session.Opening() && w.Button(ui.Center(ui.Top(&box, 60), 100, 28), ui.Button{ID: "preview/open", Text: "Open…", Primary: true}) {
		w.open()
	}
}

// status says when the picture is behind the settings.
func (w *Window) status(r ui.Rect) {
	text, ink := "", ui.Ink
	switch m := w.viewed; {
	case m.Busy():
		text = "Updating…"
	case m.Err != nil:
		text, ink = "Out of date: see the log", ui.Amber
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

// theGraph is the graph's name among the clips to play.
const theGraph = "(graph)"

// transport is the row of playback controls.
func (w *Window) transport(r ui.Rect) {
	v := w.viewer
	w.Fill(r, ui.Heading)
	r = ui.Pad(r, ui.Gap, 7)
	icon := ui.Play
	if v.Playing() {
		icon = ui.Pause
	}
	if w.Button(ui.Left(&r, 32), ui.Button{ID: "play", Icon: icon, Tip: "Play or pause (Space). The arrow keys step by a frame."}) {
		v.SetPlaying(!v.Playing())
	}
	ui.Left(&r, ui.Gap)
	w.clipChoice(ui.Left(&r, min(r.Dx()/4, 200)))
	ui.Left(&r, ui.Gap)
	if !v.Running() && w.Check("loop", ui.Left(&r, 60), "Loop", v.Loop()) {
		v.SetLoop(!v.Loop())
	}

	a := &v.Animator
	clip, frame := v.Frame()
	position := fmt.Sprintf("frame %d of %d", frame, v.Info.Clips[clip].Frames()-1)
	if v.Running() {
		position = a.Current()
	}
	w.Describe("position", r, position)
	w.Label(ui.Right(&r, 54), fmt.Sprintf("%.2f s", a.Progress()*a.Duration()), faintRight)
	w.Label(ui.Right(&r, 112), position, ui.Style{Align: ui.End})
	if progress, held := w.Slider("timeline", r, a.Progress()); held {
		v.Seek(progress)
	}
}

func (w *Window) clipChoice(r ui.Rect) {
	v := w.viewer
	clips, current := v.Info.Clips, v.Animator.Current()
	var first []string
	if v.HasGraph() {
		first = []string{theGraph}
	}
	if v.Running() {
		current = theGraph
	}
	w.Choice("clip", r, current, func() []string {
		names := first
		for _, c := range clips {
			names = append(names, c.Name)
		}
		return names
	}, func(i int) {
		if i < len(first) {
			v.Run()
		} else {
			w.play(w.viewed, clips[i-len(first)].Name)
		}
	})
}
