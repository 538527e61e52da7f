package window

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/diagram"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
)

// clips lists the clips that states can play. A click plays one, and a drag carries it to the canvas.
func (e editor) clips(r ui.Rect) {
	bar := e.heading(&r, "Clips")
	search := ui.Field{ID: "clips/search", Text: e.at.search, Hint: "Search", Commit: func(text string) { e.at.search = text }}
	e.Field(ui.Pad(ui.Right(&bar, 130), margin, 4), search)
	wanted := strings.ToLower(e.Draft(search))
	rows := slices.DeleteFunc(slices.Clone(e.graph.Rows), func(row session.Row) bool {
		return !strings.Contains(strings.ToLower(row.BakedName()), wanted)
	})
	e.List("clips", ui.Pad(r, 0, 4), len(rows), ui.RowHeight, func(i int, r ui.Rect) {
		row := rows[i]
		name, style := row.BakedName(), plain
		id := "clips/" + name
		if e.Row(id, r, e.playsClip(e.model, name)) {
			e.play(e.model, name)
		}
		if t := e.Touch(id, r); t.Held && !e.Hovered(r) && !e.model.Baked() {
			e.at.carried = &row
		}
		if row.Skip {
			style = faint
			e.Tip(r, "Not exported yet. It will be once a state plays it.")
		}
		if !e.model.Baked() && e.iconButton(id+"/add", &r, ui.Plus, "Add a state that plays this clip") {
			clip := e.export(row)
			e.addState(graph.StateDefinition{Name: clip, Clip: clip}, e.diagram.FreePlace())
		}
		ui.Left(&r, margin)
		if !e.model.Baked() {
			e.Label(ui.Right(&r, 44), fmt.Sprintf("%.2f s", row.Duration()), faintRight)
		}
		e.Label(r, name, style)
	})
}

// dropped returns the clip that was let go over r in this tick, if any.
func (e editor) dropped(r ui.Rect) (clip string, ok bool) {
	row := e.at.carried
	if row == nil || !e.Input().Released || !e.Hovered(r) {
		return "", false
	}
	e.at.carried = nil
	return e.export(*row), true
}

// takeDrop makes a state of a clip that is let go over the canvas.
func (e editor) takeDrop(canvas ui.Rect) {
	if clip, ok := e.dropped(canvas); ok {
		e.addState(graph.StateDefinition{Name: clip, Clip: clip}, diagram.Snap(e.camera.Under(e.Input().Cursor)))
	}
}

// carry shows the clip that is being dragged.
func (e editor) carry() {
	if in := e.Input(); !in.Down {
		e.at.carried = nil
	} else if row := e.at.carried; row != nil {
		e.badge(in.Cursor.Add(image.Pt(10, 6)), row.BakedName(), ui.Ink)
	}
}
