package window

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/internal/lists"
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
	baked := w.viewer.Info.Clips[clip]
	report := lists.Find(w.shown.Report.Clips, func(c bake.ClipReport) bool { return c.Name == baked.Name })
	return events{w, row, baked, cmp.Or(report, &bake.ClipReport{}).Trimmed}
}

// timeAt returns the time of the frame nearest to a share of the timeline, to a millisecond.
func (e events) timeAt(progress float64) float64 {
	frame := math.Round(min(max(progress, 0), 1) * e.baked.Duration * e.baked.Rate)
	return mgl64.Round(e.trimmed+min(frame/e.baked.Rate, e.baked.Duration), 3)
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
	e.event, e.inspectorTab = len(e.action.Events), "Clip"
	e.Focus(fmt.Sprint("events/", e.event, "/name"))
}

// span returns when an event starts and how long it lasts, in seconds, however the recipe gives them.
func (e events) span(event recipe.Event) (time, duration float64) {
	if rate := e.action.FrameRate(); event.Frame != nil {
		return mgl64.Round(float64(*event.Frame)/rate, 3), mgl64.Round(float64(event.Frames)/rate, 3)
	}
	return event.Time, event.Duration
}

// setSpan leaves an event in the unit that it has.
func (e events) setSpan(i int, time, duration float64) {
	e.edit(func(c *recipe.Clip) {
		if event, rate := &c.Events[i], e.action.FrameRate(); event.Frame != nil {
			event.Frame, event.Frames = new(int(math.Round(time*rate))), int(math.Round(duration*rate))
		} else {
			event.Time, event.Duration = time, mgl64.Round(duration, 3)
		}
	})
}

// lane shows the events above the timeline, where they can be dragged, and drawn out into windows.
func (e events) lane(r, track ui.Rect) {
	in := e.Input()
	under := e.timeAt(float64(in.Cursor.X-track.Min.X) / float64(max(track.Dx(), 1)))
	place := func(time float64) int { return track.Min.X + int(e.progressAt(time)*float64(track.Dx())) }
	adding := e.Widget("events/lane", r, "").Pressed && in.Double
	for i, event := range e.action.Events {
		time, duration := e.span(event)
		id, marker := fmt.Sprint("events/", i), ui.Around(image.Pt(place(time), r.Max.Y-7), 12, 14)
		end := ui.Around(image.Pt(max(place(time+duration), marker.Max.X+4), r.Max.Y-7), 4, 14)
		e.Describe(id, marker, event.Name)
		e.Describe(id+"/end", end, "")
		e.Tip(marker, fmt.Sprintf("%s, at %.4g s. Drag to move it.", event.Name, time))
		e.Tip(end.Inset(-3), "Drag to make the event a window that stays open for a time.")
		tail, head := e.Touch(id+"/end", end.Inset(-3)), e.Touch(id, marker)
		switch moved := e.Moved().X != 0; {
		case head.Pressed || tail.Pressed:
			adding, e.event, e.inspectorTab = false, i, "Clip"
			e.viewer.Seek(e.progressAt(time))
		case head.Held && moved:
			e.setSpan(i, under, duration)
			e.viewer.Seek(e.progressAt(under))
		case tail.Held && moved:
			e.setSpan(i, time, max(under-time, 0))
			e.viewer.Seek(e.progressAt(under))
		}
		ink, label := ui.Amber, r
		if i == e.event || head.Hovered || tail.Hovered {
			ink = ui.Ink
		}
		if label.Min.X = end.Max.X + 4; duration > 0 {
			tint := ui.Mix(color.RGBA{}, ui.Amber, 0.3)
			e.Fill(image.Rect(place(time), end.Min.Y, end.Max.X, end.Max.Y), tint)
			// In a loop, what runs past the end comes round again.
			if over := time + duration - e.baked.Duration; e.baked.Loop {
				e.Fill(image.Rect(track.Min.X, end.Min.Y, place(over), end.Max.Y), tint)
			}
			if e.Width(event.Name, plain) < end.Min.X-marker.Max.X {
				label.Min.X = marker.Max.X + 2
			}
		}
		e.Icon(marker, ui.Diamond, ink)
		e.Round(ui.Pad(end, 1, 1), 1, ink)
		for _, other := range e.action.Events {
			if at, _ := e.span(other); place(at) > place(time) {
				label.Max.X = min(label.Max.X, place(at)-ui.Gap)
			}
		}
		if label.Dx() > 3*ui.Gap {
			e.Label(label.Add(image.Pt(0, 2)), event.Name, ui.Style{Color: ink, Size: smallText})
		}
	}
	if adding {
		e.add(e.progressAt(under))
	}
}

func (e events) list(f form) {
	f.title("Events")
	if len(e.action.Events) == 0 {
		f.hint("Add one at the timeline, for a footstep or a hit.")
	} else {
		f.hint("Name, start and length in seconds")
	}
	for i, event := range e.action.Events {
		c := e.cell(fmt.Sprint("events/", i), f.line().r)
		c.cross("event", func() { e.remove(i) })
		lasts, starts := c.cut(ui.Right, "duration", 46), c.cut(ui.Right, "time", 46)
		c.share("name", 1).text(event.Name, "", func(name string) error {
			if name == "" {
				return fmt.Errorf("event %q needs a name; to remove it, click its cross", event.Name)
			}
			e.edit(func(c *recipe.Clip) { c.Events[i].Name = name })
			return nil
		})
		time, duration := e.span(event)
		set := func() { e.setSpan(i, time, duration) }
		number(starts.tip("Seconds from the start of the clip.").on(set), "", &time, 0, max(e.timeAt(1), e.action.Duration()))
		number(lasts.tip("Seconds for which it stays open, as a window that the game asks about with InEvent.").on(set), "lasts", &duration, 0, longestTime)
	}
}

func (e events) remove(i int) {
	e.edit(func(c *recipe.Clip) { c.Events = slices.Delete(c.Events, i, i+1) })
	e.event = -1
}
