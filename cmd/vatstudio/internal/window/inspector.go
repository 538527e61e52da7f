package window

import (
	"cmp"
	"fmt"

	"github.com/ebitenvat/vat/bake"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/session"
	"github.com/ebitenvat/vat/cmd/vatstudio/internal/ui"
	"github.com/ebitenvat/vat/recipe"
)

// inspector is the panel beside the preview.
func (w *Window) inspector(r ui.Rect) {
	bar := w.heading(&r, "")
	if w.tabs(&bar, &w.inspectorTab, "View", "Clip") == "View" {
		w.form("view", r, w.view)
	} else {
		w.form("clip", r, w.clip)
	}
}

// view changes only the preview.
func (w *Window) view(f form) {
	v := w.viewer
	var lods []ui.Command
	for i, lod := range v.Info.LODs {
		text := fmt.Sprintf("%d: %s", i, session.Count(lod.Triangles, "triangle"))
		lods = append(lods, ui.Command{Text: text, Do: func() { v.LOD = max(0, min(i, len(v.Info.LODs)-1)) }})
	}
	f.title("Level of detail")
	f.within("lod").line().pick(lods[v.LOD].Text, lods...)
	if len(v.Info.Skins) > 0 {
		f.title("Skin")
		f.within("skin").line().optional("The model's own", &v.Skin, v.Info.Skins)
	}
	f.title("Show on the model")
	f.within("sockets").line().check("Sockets", &w.showSockets)
	f.within("skeleton").line().check("Skeleton", &w.showSkeleton)
	f.within("capsules").line().check("Hit capsules", &w.showCapsules)
	f.within("springs").line().check("Springs", &w.showSprings)
}

// clip edits what the table of actions has no column for.
func (w *Window) clip(f form) {
	row, ok := w.playingRow()
	if !ok {
		f.hint("Play a clip of a recipe's model to set its events and root motion.")
		return
	}
	f.title(row.BakedName())
	e := w.editRow(row)
	if e.export(f.row("Export", "A clip that is not exported is not baked."), "Bake it"); !row.Listed() {
		return
	}
	e.rootMotion(f.row("Root motion", "keep leaves the travel in the frames, and strip removes it. extract removes it and gives it to the game."))
	node := f.row("Root node", "The node whose travel is the root motion.").on(e.save)
	setNode := store(node, &e.edited.RootNode)
	node.pick(cmp.Or(row.RootNode, "auto"), append(option("auto", "", setNode), treeMenu(row.Model.Nodes(), setNode)...)...)
	e.rate(f.row("Rate", "Frames a second, for this clip alone. Its range keeps its place in time."))
	e.start(f.row("Start", "A clip starts at its first key, unless this keeps the still time before that."))
	const tip = "How fast the clip covers the ground. Move the character this fast, and its feet do not slide."
	f.row("Speed", tip).show(fmt.Sprintf("%.3g m/s", row.Report().Speed), plain)
	w.eventsOf(row).list(f)
}

// rowEditor has the controls of one row of the table of actions, which are shown in several places.
type rowEditor struct {
	*Window
	row    session.Row
	edited *recipe.Clip // a copy of the row's
}

func (w *Window) editRow(row session.Row) rowEditor { return rowEditor{w, row, new(row.Clip)} }

func (e rowEditor) save() { e.session.EditRow(e.row, func(c *recipe.Clip) { *c = *e.edited }) }

func (e rowEditor) name(c cell) {
	c.text(e.row.BakedName(), "", func(name string) error {
		if follow := e.playsClip(e.row.Model, e.row.BakedName()); e.session.RenameRow(e.row, name) && follow {
			e.play(e.row.Model, cmp.Or(name, e.row.SourceName()))
		}
		return nil
	})
}

func (e rowEditor) export(c cell, label string) {
	if clicked := e.Check(c.id, c.r, label, !e.row.Skip); clicked && e.row.Skip {
		e.session.Export(e.row)
	} else if clicked {
		e.session.EditRow(e.row, func(c *recipe.Clip) { c.Skip = true })
	}
}

// corrected is a menu whose first option leaves the choice to the bake.
func corrected[T comparable](e rowEditor, c cell, value *T, chosen string, options ...T) {
	text := fmt.Sprint(*value)
	if *value == options[0] {
		text = automatic(chosen, e.row.Report().Name != "")
	}
	c.pick(text, ui.Options(options, store(c.on(e.save), value))...)
}

func (e rowEditor) loop(c cell) {
	c.tip("as-is loops the frames as they are, and seamless also joins the end to the start. never plays once.")
	chosen := map[bool]string{true: "loops", false: "once"}[e.row.Report().Loop]
	corrected(e, c, &e.edited.Loop, chosen, bake.LoopAuto, bake.LoopAsIs, bake.LoopSeamless, bake.LoopNever)
}

func (e rowEditor) rootMotion(c cell) {
	chosen := e.row.Report().RootMotion.String()
	corrected(e, c, &e.edited.RootMotion, chosen, bake.RootMotionAuto, bake.RootMotionKeep, bake.RootMotionStrip, bake.RootMotionExtract)
}

func (e rowEditor) rate(c cell) {
	rate, chosen := e.row.Rate, e.row.Report().Rate
	number(c.on(func() { e.session.SetRowRate(e.row, rate) }), automatic(brief(chosen), chosen != 0), &rate, 0.001, 1000)
}

func (e rowEditor) start(c cell) { c.on(e.save).check("At time 0", &e.edited.KeepStart) }
