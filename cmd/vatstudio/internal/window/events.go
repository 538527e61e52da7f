package window

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/recipe"
)

// events edits those of the clip that is previewed.
type events struct {
	*Window
	action session.Row
	baked  graph.Clip
	// trimmed is where the baked clip starts in the time that events are given in.
	trimmed float64
}

func (w *Window) eventsOf(row session.Row) events {
	clip, _ := w.viewer.Frame()
	e := events{Window: w, action: row, baked: w.viewer.Info.Clips[clip]}
	if report := w.shown.Report; report != nil {
		if i := slices.IndexFunc(report.Clips, func(c bake.ClipReport) bool { return c.Name == e.baked.Name }); i >= 0 {
			e.trimmed = report.Clips[i].Trimmed
		}
	}
	return e
}

// timeAt returns the time of the frame nearest to a share of the timeline, to a millisecond.
func (e events) timeAt(progress float64) float64 {
	frame := math.Round(min(max(progress, 0), 1) * e.baked.Duration * e.baked.Rate)
	return math.Round(1000*(e.trimmed+min(frame/e.baked.Rate, e.baked.Duration))) / 1000
}

func (e events) progressAt(time float64) float64 {
	return min(max((time-e.trimmed)/max(e.baked.Duration, 1e-9), 0), 1)
}

func (e events) edit(change func(*recipe.Clip)) { e.session.EditRow(e.action, change) }

// add adds an event, and has its name typed.
func (e events) add(progress float64) {
	event := recipe.Event{Name: "event", Time: e.timeAt(progress)}
	e.edit(func(c *recipe.Clip) { c.Events = append(c.Events, event) })
	e.viewer.Seek(e.progressAt(event.Time))
	e.event, e.inspectorTab = len(e.action.Events), clipTab
	e.Focus(fmt.Sprint("events/", e.event, "/name"))
}

// lane shows the events above the timeline, where they can be dragged.
func (e events) lane(r, track ui.Rect) {
	in := e.Input()
	under := float64(in.Cursor.X-track.Min.X) / float64(max(track.Dx(), 1))
	place := func(event recipe.Event) int { return track.Min.X + int(e.progressAt(event.Time)*float64(track.Dx())) }
	e.Describe("events/lane", r, "")
	adding := e.Touch("events/lane", r).Pressed && in.Double
	for i, event := range e.action.Events {
		id, marker := fmt.Sprint("events/", i), ui.Around(image.Pt(place(event), r.Max.Y-7), 12, 14)
		e.Describe(id, marker, event.Name)
		e.Tip(marker, fmt.Sprintf("%s, at %g s. Drag to move it.", event.Name, event.Time))
		t := e.Touch(id, marker.Inset(-2))
		switch {
		case t.Pressed:
			adding, e.event, e.inspectorTab = false, i, clipTab
			e.viewer.Seek(e.progressAt(event.Time))
		case t.Held && e.Moved().X != 0:
			e.edit(func(c *recipe.Clip) { c.Events[i].Time = e.timeAt(under) })
			e.viewer.Seek(e.progressAt(e.timeAt(under)))
		}
		ink, label := ui.Amber, r
		if i == e.event || t.Hovered {
			ink = ui.Ink
		}
		e.Icon(marker, ui.Diamond, ink)
		label.Min.X = marker.Max.X + 2
		for _, other := range e.action.Events {
			if x := place(other); x > place(event) {
				label.Max.X = min(label.Max.X, x-ui.Gap)
			}
		}
		if label.Dx() > 3*ui.Gap {
			e.Label(label.Add(image.Pt(0, 2)), event.Name, ui.Style{Color: ink, Size: smallText})
		}
	}
	if adding {
		e.add(under)
	}
}

func (e events) list(f form) {
	f.title("Events")
	if len(e.action.Events) == 0 {
		f.hint("Add one at the timeline, for a footstep or a hit.")
	}
	for i, event := range e.action.Events {
		id, r := fmt.Sprint("events/", i), f.line()
		if e.iconButton(id+"/delete", &r, ui.Cross, "Delete this event") {
			e.remove(i)
		}
		time := ui.Right(&r, 52)
		ui.Right(&r, 4)
		e.textField(id+"/name", r, event.Name, "", func(name string) error {
			if name == "" {
				return fmt.Errorf("event %q needs a name; to remove it, click its cross", event.Name)
			}
			e.edit(func(c *recipe.Clip) { c.Events[i].Name = name })
			return nil
		})
		e.Tip(time, "Seconds from the start of the clip.")
		e.numberField(id+"/time", time, "", event.Time, 0, max(e.timeAt(1), e.action.Duration()), func(x float64) {
			e.edit(func(c *recipe.Clip) { c.Events[i].Time = x })
		})
	}
}

func (e events) remove(i int) {
	e.edit(func(c *recipe.Clip) { c.Events = slices.Delete(c.Events, i, i+1) })
	e.event = -1
}
