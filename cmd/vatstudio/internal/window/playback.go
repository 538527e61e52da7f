package window

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/viewer"
	"github.com/ebitenvat/vat/graph"
)

// playback is what the user has asked the preview to show.
type playback struct {
	viewed *session.Model // the selected model, as of the last tick
	// awaited is viewed, or an audition of one of its clips. shown is the last of those that had a preview.
	awaited, shown *session.Model
	wantedClip     string // is played once the preview has it
	wantsGraph     bool   // and not single clips
}

// followSelection gives the viewer the selected model's latest asset, graph and props.
func (w *Window) followSelection() {
	m, v := w.session.Selected, w.viewer
	if m != w.viewed {
		if w.browser == nil {
			w.Commit() // what is being typed belongs to the model that was shown
		}
		w.playback = playback{m, m, m, w.wantedClip, w.wantedClip == ""}
		w.session.Report(v.Show(nil, nil))
	}
	if m == nil {
		return
	}
	runs := w.wantsGraph && m.Graph().HasStates() && !m.ExportsNothing()
	if w.awaited = m; !runs {
		w.awaited = w.audition(m)
	}
	if w.awaited.Preview != nil {
		w.shown = w.awaited
	}
	var def *graph.Definition
	if runs && w.shown == m {
		def = m.Graph().Definition
	}
	w.session.Report(v.Show(w.shown.Preview, def))
	w.session.Report(v.SetProps(w.props(m)))
	if w.wantedClip != "" && (v.PlayClip(w.wantedClip) || !w.awaited.Busy()) {
		w.wantedClip = ""
	}
}

// audition returns a model with only the clip to play, if m's preview lacks that or is behind
// the settings, and otherwise m. One clip without levels of detail is quick to bake.
func (w *Window) audition(m *session.Model) *session.Model {
	row, ok := m.Row(cmp.Or(w.wantedClip, w.viewer.Animator.Current(), m.Estimate.DefaultClip))
	switch {
	case ok && (row.Skip || m.Busy() && w.viewer.LOD == 0):
		return w.session.Audition(row)
	case m.ExportsNothing():
		return w.session.Audition(m.Rows()[0])
	}
	return m
}

func (w *Window) props(m *session.Model) (props []viewer.Prop) {
	for _, p := range m.Settings.Studio.Props {
		if a := w.session.Prop(m, p).Preview; a != nil {
			shift, _ := m.SocketShift(p.Socket, &w.shown.Previewed)
			_, k := w.session.PropScale(m, p)
			props = append(props, viewer.Prop{Socket: p.Socket, Asset: a, Offset: shift.Mul4(mgl32.Scale3D(float32(k), float32(k), float32(k)))})
		}
	}
	return props
}

// play previews a clip, exported or not, as soon as it has been baked, and scrolls to its action.
func (w *Window) play(m *session.Model, clip string) {
	w.session.Selected = m
	w.wantedClip, w.wantedRow, w.wantsGraph, w.event = clip, rowName{m, clip}, false, -1
}

func (w *Window) runGraph() { w.wantedClip, w.wantsGraph = "", true }

// runs reports whether the preview runs a model's graph.
func (w *Window) runs(m *session.Model) bool { return m == w.shown && w.viewer.Running() }

func (w *Window) playsClip(m *session.Model, clip string) bool {
	return m == w.viewed && !w.viewer.Running() && w.viewer.Animator.Current() == clip
}

// playingRow returns the row of the clip that is previewed, if it is a recipe's.
func (w *Window) playingRow() (session.Row, bool) {
	if w.viewed == nil || !w.viewer.Ready() || w.viewer.Running() {
		return session.Row{}, false
	}
	return w.viewed.Row(w.viewer.Animator.Current())
}
