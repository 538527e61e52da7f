package window

import (
	"fmt"
	"math"
	"slices"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
)

// theGraph is the graph's name among the clips to play.
const theGraph = "(graph)"

// transportHeight has room for the controls, the events and the timeline.
const transportHeight = 72

// transport is the playback controls, over a timeline.
func (w *Window) transport(r ui.Rect) {
	v := w.viewer
	w.Fill(r, ui.Heading)
	r = ui.Pad(r, ui.Gap, 0)
	timeline := ui.Bottom(&r, 20)
	lane := ui.Bottom(&r, 18)
	ui.Top(&r, 7)
	r = ui.Top(&r, 24)
	w.playControls(&r, min(r.Dx()/4, 200))
	if !v.Running() && w.Check("loop", ui.Left(&r, 74), "Repeat", v.Loop()) {
		v.SetLoop(!v.Loop())
	}
	w.timeline(timeline)
	a := &v.Animator
	clip, frame := v.Frame()
	position := fmt.Sprintf("frame %d of %d", frame, v.Info.Clips[clip].Frames()-1)
	if row, ok := w.playingRow(); ok && row.Listed() {
		e := w.eventsOf(row)
		const tip = "Add an event at this frame. A double click above the timeline adds one there."
		w.Button(ui.Left(&r, 80), ui.Button{Text: "Add event", Tip: tip, Do: func() { e.add(a.Progress()) }})
		e.lane(lane, ui.Track(timeline))
		// These count as the table's Start and End do, whatever rate the bake chose.
		count := func(seconds float64) float64 {
			return float64(row.Start) + math.Round(10*(e.trimmed+seconds)*row.FrameRate())/10
		}
		position = fmt.Sprintf("frame %.6g of %.6g", count(min(float64(frame)/e.baked.Rate, e.baked.Duration)), count(e.baked.Duration))
	}
	if v.Running() {
		position = a.Current()
	}
	w.Label(ui.Right(&r, 54), fmt.Sprintf("%.2f s", a.Progress()*a.Duration()), faintRight)
	w.Readout("position", r, position, ui.Style{Align: ui.End})
}

// smallTransport is the same in one row, without events.
func (w *Window) smallTransport(r ui.Rect) {
	w.Fill(r, ui.Heading)
	r = ui.Pad(r, ui.Gap, 6)
	w.playControls(&r, r.Dx()*2/5)
	w.timeline(r)
}

func (w *Window) timeline(r ui.Rect) {
	if progress, held := w.Slider("timeline", r, w.viewer.Animator.Progress()); held {
		w.viewer.Seek(progress)
	}
}

// playControls cuts the play button and the choice of a clip off the left of a row.
func (w *Window) playControls(r *ui.Rect, choiceWidth int) {
	v, m := w.viewer, w.viewed
	icon, toggle := map[bool]*ui.Icon{false: ui.Play, true: ui.Pause}[v.Playing()], func() { v.SetPlaying(!v.Playing()) }
	w.Button(ui.Left(r, 32), ui.Button{ID: "play", Icon: icon, Tip: "Play or pause (Space). The arrow keys step by a frame.", Do: toggle})
	ui.Left(r, ui.Gap)
	commands, current := ui.Options(m.Graph().ClipNames(), func(clip string) { w.play(m, clip) }), v.Animator.Current()
	if m.Graph().HasStates() {
		commands = slices.Insert(commands, 0, ui.Command{Text: theGraph, Do: w.runGraph})
	}
	if v.Running() {
		current = theGraph
	}
	w.Pick("clip", ui.Left(r, choiceWidth), current, commands...)
	ui.Left(r, ui.Gap)
}
