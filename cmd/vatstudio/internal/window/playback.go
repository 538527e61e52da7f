package window

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/viewer"
	"github.com/ebitenvat/vat/graph"
)

// playback is what the user has asked the preview to show.
type playback struct {
	viewed *session.Model // the selected model, as of the last tick
	shown  *session.Model // whose asset the viewer has: viewed, or an audition of one of its clips
	// wantedClip is played once the preview has it, and wantsGraph runs the graph then.
	wantedClip string
	wantsGraph bool
	auditioned string // the last clip that was asked for and is not exported
}

// followSelection gives the viewer the selected model's latest asset, graph and props.
func (w *Window) followSelection() {
	m, v := w.session.Selected(), w.viewer
	same := m == w.viewed
	if !same && w.browser == nil {
		// What is being typed belongs to the model that was shown.
		w.Commit()
	}
	if w.viewed = m; m == nil {
		w.playback = playback{}
		w.session.Report(v.Show(nil, nil, same))
		return
	}
	if !same && w.wantedClip == "" {
		w.auditioned = ""
	}
	w.shown = w.audition(m)
	var def *graph.Definition
	if g := m.Graph(); w.shown == m && g.HasStates() {
		def = g.Definition
	}
	// An audition leaves the last picture up until it has its own.
	if w.shown.Preview != nil || w.shown == m || !same {
		w.session.Report(v.Show(w.shown.Preview, def, same))
	}
	w.session.Report(v.SetProps(w.props(m)))
	if w.wantsGraph {
		v.Run()
	}
	if w.wantsGraph = false; w.wantedClip != "" && (v.PlayClip(w.wantedClip) || !w.shown.Busy()) {
		w.wantedClip = ""
	}
}

// audition returns the model to show: m, unless the clip to play is not in its preview.
func (w *Window) audition(m *session.Model) *session.Model {
	// With nothing exported, the clip that was playing goes on alone.
	if w.auditioned == "" && m.ExportsNothing() {
		row, ok := m.Row(w.viewer.Animator.Current())
		if !ok {
			row = m.Rows()[0]
		}
		return w.session.Audition(row)
	}
	if w.auditioned == "" {
		return m
	}
	row, ok := m.Row(w.auditioned)
	// One that has just been exported goes on until m has it too.
	if ok && (row.Skip || m.Busy()) {
		return w.session.Audition(row)
	}
	w.wantedClip, w.auditioned = w.auditioned, ""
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
	w.session.Select(m)
	w.wantedClip, w.wantedRow, w.auditioned, w.event = clip, rowName{m, clip}, "", -1
	if row, ok := m.Row(clip); ok && row.Skip {
		w.auditioned = clip
	}
}

func (w *Window) runGraph() { w.wantedClip, w.auditioned, w.wantsGraph = "", "", true }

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
