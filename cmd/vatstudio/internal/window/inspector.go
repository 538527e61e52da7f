package window

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/graph"
	"github.com/ebitenvat/vat/recipe"
)

// The tabs beside the preview.
const (
	viewTab = iota
	graphTab
	clipTab
)

// inspector is the panel beside the preview.
func (w *Window) inspector(r ui.Rect) {
	bar := w.heading(&r, "")
	if w.tabs("inspector", &bar, &w.inspectorTab, "View", "Graph", "Clip") && w.inspectorTab == graphTab {
		w.runGraph()
	}
	switch w.inspectorTab {
	case viewTab:
		w.form("view", r, w.view)
	case graphTab:
		w.form("graph", r, w.runningGraph)
	case clipTab:
		w.form("clip", r, w.clip)
	}
}

func (w *Window) view(f form) {
	v := w.viewer
	row := func() ui.Rect { return ui.Top(f.column, 22) }
	f.title("LOD")
	var lods []string
	for i, lod := range v.Info.LODs {
		lods = append(lods, fmt.Sprintf("%d:  %s", i, session.Count(lod.Triangles, "triangle")))
	}
	w.Choice("view/lod", row(), lods[v.LOD], fixed(lods), func(i int) { v.LOD = max(0, min(i, len(v.Info.LODs)-1)) })

	if skins := v.Skins(); len(skins) > 0 {
		const own = "The model's own"
		f.title("Skin")
		w.Choice("view/skin", row(), cmp.Or(v.Skin, own), fixed(append([]string{own}, skins...)), func(i int) { v.Skin = append([]string{""}, skins...)[i] })
	}

	f.title("Sockets")
	if n := len(v.Info.Sockets); n == 0 {
		w.Label(row(), "None are baked.", faint)
	} else if w.Check("view/sockets", row(), "Show "+session.Count(n, "socket"), !w.hideSockets) {
		w.hideSockets = !w.hideSockets
	}
}

// runningGraph steers the graph while clips and settings are tuned.
func (w *Window) runningGraph(f form) {
	v := w.viewer
	if !v.Running() {
		if v.HasGraph() || w.shown != w.viewed {
			f.buttons(ui.Command{Text: "Run the graph", Do: w.runGraph})
		} else {
			f.hint("No graph is running.")
			f.buttons(ui.Command{Text: "Open the Animator", Do: func() { w.workspace = animatorWorkspace }})
		}
		return
	}
	a := &v.Animator
	if parameters := a.Graph().Parameters(); len(parameters) > 0 {
		f.title("Parameters")
		for _, p := range parameters {
			r := f.line()
			w.steer(f, &r, p)
			w.Label(r, p.Name, plain)
		}
	}
	f.title("States")
	live := a.AppendLiveStates(nil)
	for _, name := range a.Graph().States() {
		r, style := ui.Top(f.column, 24), faint
		weight, _ := liveState(live, name)
		if weight > 0 {
			style = plain
		}
		r.Min.X -= margin
		w.Tip(r, "Click to go to this state.")
		if w.Row("graph/states/"+name, r, name == a.Current()) {
			v.Jump("", name)
		}
		r = ui.Pad(r, 6, 0)
		ui.Left(&r, 4)
		w.Bar(ui.Center(ui.Right(&r, 56), 52, 6), weight, ui.Bright)
		w.Label(r, name, style)
	}
}

// liveState returns how much a state shows, and how far it has played.
func liveState(live []graph.LiveState, name string) (weight, progress float64) {
	for _, state := range slices.Backward(live) {
		if state.Name == name {
			weight, progress = weight+float64(state.Weight), state.Progress
		}
	}
	return min(weight, 1), progress
}

var rootMotions = []bake.RootMotion{bake.RootMotionAuto, bake.RootMotionKeep, bake.RootMotionStrip, bake.RootMotionExtract}

// clip edits what the table of actions has no column for.
func (w *Window) clip(f form) {
	row, ok := w.playingRow()
	if !ok {
		f.hint("Play a clip of a recipe's model to set its events and root motion.")
		return
	}
	f.title(row.BakedName())
	if row.Skip {
		f.buttons(ui.Command{Text: "Export this clip", Do: func() { w.session.Export(row) }})
		ui.Top(f.column, 4)
	}
	if !row.Listed() {
		return
	}
	edit := func(change func(*recipe.Clip)) { w.session.EditRow(row, change) }
	f.choice("Root motion", "keep leaves the travel in the frames, and strip removes it. extract removes it and gives it to the game.",
		row.RootMotion.String(), texts(rootMotions), func(i int) { edit(func(c *recipe.Clip) { c.RootMotion = rootMotions[i] }) })
	if row.RootMotion != bake.RootMotionKeep || row.RootNode != "" {
		f.optional("Root node", "The node whose travel is the root motion.", "auto", row.RootNode, row.Model.Info.Nodes, func(node string) {
			edit(func(c *recipe.Clip) { c.RootNode = node })
		})
	}
	f.number("Rate", "Frames a second, for this clip alone.", formatNumber(row.FrameRate()), row.Rate, 0.001, 1000, func(x float64) {
		edit(func(c *recipe.Clip) { c.Rate = x })
	})
	w.eventsOf(row).list(f)
}
