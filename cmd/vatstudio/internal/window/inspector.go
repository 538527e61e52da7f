package window

import (
	"fmt"
	"math"
	"strconv"

	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
)

// inspector steers the preview. Nothing in it changes the recipe.
func (w *Window) inspector(r ui.Rect) {
	bar := w.heading(&r, "")
	was := w.showGraph
	if w.tabs("inspector", &bar, "View", "Graph", &w.showGraph); w.showGraph && !was {
		w.viewer.Run()
	}
	id, layOut := "view", w.view
	if w.showGraph {
		id, layOut = "graph", w.graph
	}
	if w.showGraph && !w.viewer.HasGraph() {
		w.note(r, "This model has no graph. Write one in the saved recipe, and it runs here as soon as the file changes.")
		return
	}
	w.Scroll(id, r, func(column *ui.Rect) {
		ui.Left(column, margin)
		layOut(column)
		ui.Top(column, ui.Gap)
	})
}

func (w *Window) view(column *ui.Rect) {
	v := w.viewer
	row := func() ui.Rect { return ui.Top(column, 22) }
	w.section(column, "LOD")
	lod := func(i int) string {
		return fmt.Sprintf("%d:  %s", i, session.Count(v.Info.LODs[i].Triangles, "triangle"))
	}
	w.Choice("view/lod", row(), lod(v.LOD), func() (names []string) {
		for i := range v.Info.LODs {
			names = append(names, lod(i))
		}
		return names
	}, func(i int) { v.LOD = max(0, min(i, len(v.Info.LODs)-1)) })

	w.section(column, "Sockets")
	if n := len(v.Info.Sockets); n == 0 {
		w.Label(row(), "None are baked.", faint)
	} else if w.Check("view/sockets", row(), "Show "+session.Count(n, "socket"), v.ShowSockets) {
		v.ShowSockets = !v.ShowSockets
	}

	w.section(column, "Parts")
	for _, p := range v.Info.Parts {
		if r := row(); w.InView(r) {
			if visible := v.Animator.PartVisible(p.Name); w.Check("view/parts/"+p.Name, r, p.Name, visible) {
				v.SetPartVisible(p.Name, !visible)
			}
		}
	}
}

func (w *Window) graph(column *ui.Rect) {
	v := w.viewer
	if !v.Running() {
		ui.Top(column, ui.Gap)
		if w.Button(ui.Top(column, 26), ui.Button{Text: "Run the graph"}) {
			v.Run()
		}
		return
	}
	a := &v.Animator
	if parameters := a.Graph().Parameters(); len(parameters) > 0 {
		w.section(column, "Parameters")
		for _, p := range parameters {
			w.parameter(column, p)
		}
	}
	w.section(column, "States")
	live := a.AppendLiveStates(nil)
	for _, name := range a.Graph().States() {
		r, weight, style := ui.Top(column, 24), 0.0, faint
		for _, state := range live {
			if state.Name == name {
				weight, style = weight+float64(state.Weight), plain
			}
		}
		r.Min.X -= margin
		w.Tip(r, "Click to go to this state.")
		if w.Row("graph/states/"+name, r, name == a.Current()) {
			a.Play(name, &graph.PlayOptions{Fade: 0.2})
		}
		r = ui.Pad(r, 6, 0)
		ui.Left(&r, 4)
		w.Bar(ui.Center(ui.Right(&r, 56), 52, 6), weight, ui.Bright)
		w.Label(r, name, style)
	}
}

func (w *Window) parameter(column *ui.Rect, p graph.Parameter) {
	a, id, r := &w.viewer.Animator, "graph/"+p.Name, ui.Pad(ui.Top(column, ui.RowHeight), 0, 2)
	field := func(text string, commit func(string) error) {
		w.Field(ui.Right(&r, 56), ui.Field{ID: id, Text: text, Commit: func(text string) { w.session.Report(commit(text)) }})
	}
	switch p.Type {
	case graph.Bool:
		if w.Check(id, r, p.Name, a.Bool(p.Name)) {
			a.SetBool(p.Name, !a.Bool(p.Name))
		}
	case graph.Trigger:
		// A trigger stays set until a transition uses it.
		waiting := a.Trigger(p.Name)
		if clicked := w.Button(r, ui.Button{ID: id, Text: p.Name, Primary: waiting, Tip: "Set this trigger"}); clicked && waiting {
			a.ResetTrigger(p.Name)
		} else if clicked {
			a.SetTrigger(p.Name)
		}
	case graph.Int:
		field(strconv.Itoa(a.Int(p.Name)), func(text string) error {
			n, err := session.ParseNumber(p.Name, text, math.MinInt32, math.MaxInt32)
			if err == nil {
				a.SetInt(p.Name, n)
			}
			return err
		})
		w.Label(r, p.Name, plain)
	case graph.Float:
		field(strconv.FormatFloat(a.Float(p.Name), 'g', 4, 32), func(text string) error {
			x, err := session.ParseNumber(p.Name, text, -1e9, 1e9)
			if err == nil {
				a.SetFloat(p.Name, x)
			}
			return err
		})
		w.Label(r, p.Name, plain)
		low, high := w.viewer.Range(p)
		if share, held := w.Slider(id+"/slider", ui.Top(column, 20), (a.Float(p.Name)-low)/(high-low)); held {
			a.SetFloat(p.Name, low+share*(high-low))
		}
	}
}
